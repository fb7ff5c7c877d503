// Package discord is Podium's one door to Discord. It drives discordgo v0.28.1
// and guards against that version's faults, so no other package imports the
// library. It knows nothing of leagues.
//
// A [Client] makes the REST calls. Interactions reach a [Handler] through a
// [Gateway] or, with several processes, an [Endpoint]; either way the handler
// answers through the Client:
//
//	client, err := discord.New(discord.Config{Token: token})
//	...
//	err = client.Gateway(discord.GatewayConfig{}).Run(ctx, func(ctx context.Context, in *discord.Interaction) {
//		err := client.Reply(ctx, in, discord.Message{Content: "Hello"})
//		...
//	})
//
// # Answering
//
// An interaction takes exactly one first answer, within three seconds:
// [Client.Reply], [Client.Update], [Client.DeferReply], [Client.DeferUpdate],
// [Client.OpenModal] or [Client.Suggest]. For 15 minutes after that,
// [Client.EditReply] and [Client.FollowUp] work. Replies are always private.
// A message pings only those named in PingUsers and PingRoles.
//
// # Errors
//
// A failed call returns an [*Error], whose [ErrorKind] says what to do next.
// No error and no log line holds a token. A post that may have arrived is never
// repeated: it fails as [Uncertain], and [Client.FindMessage] or
// [Client.FindThread] tells whether it did.
//
// # The gateway
//
// Each connection gets a fresh discordgo Session, which identifies, heartbeats
// and dispatches. A relay between it and the socket keeps from it the frames
// that it mishandles, so that a lost link is resumed at once and a fatal close
// ends [Gateway.Run] with advice.
//
// # Rate limits
//
// Calls wait their turn, for as long as their context allows. A limit that
// lasts more than a few seconds comes back as [RetryLater], so that one slow
// channel holds no caller. Answers to interactions never queue behind posts.
package discord
