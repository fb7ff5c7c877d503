// Package discord is Podium's one door to Discord. It drives discordgo v0.28.1
// and guards against that version's faults. It knows nothing of leagues.
//
// A [Client] makes the REST calls. Interactions reach a [Handler] through a
// [Gateway] or, with several processes, an [Endpoint].
//
// An interaction takes exactly one first answer, within three seconds:
// [Client.Reply], [Client.Update], [Client.DeferReply], [Client.DeferUpdate],
// [Client.OpenModal] or [Client.Suggest]. For 15 minutes after that,
// [Client.EditReply] and [Client.FollowUp] work. Replies are always private.
//
// A failed call returns an [*Error], whose [ErrorKind] says what to do next.
// No error and no log line holds a token. A post that may have arrived is never
// repeated: it fails as [Uncertain], and [Client.FindMessage] or
// [Client.FindThread] tells whether it did.
//
// Calls wait their turn, for as long as their context allows. A rate limit that
// lasts more than a few seconds comes back at once as [RetryLater], and holds up
// no other route. Answers to interactions never queue behind posts.
package discord
