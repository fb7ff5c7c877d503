// Package sandbox is a strict stand-in for Discord, REST and gateway, on
// loopback. Tests and the demo play the users through its Go API, while a real
// bot connects to it as it would to Discord.
//
//	box, err := sandbox.Start(sandbox.Config{Unlimited: true})
//	defer box.Close()
//	// Start the bot with sandbox.Token and box.URL(), then:
//	guild := box.AddGuild("Friday Magic")
//	channel := guild.AddChannel("league")
//	ana := guild.AddMember("Ana", guild.AddRole("Judges", sandbox.ManageEvents))
//	answer, err := ana.Run(ctx, channel, "/league create name:Winter League preset:swiss")
//	err = box.WaitFor(ctx, func() bool { return len(channel.Messages(ana)) == 2 })
//	answer, err = ana.Press(ctx, channel.Messages(ana)[1], "Join")
//
// A member waits for a bot that has not connected yet. After a bot dies without
// closing its session, though, interactions are held for a resume as on Discord,
// and are lost if none comes: wait for [Sandbox.Connected] after a restart.
//
// # What it refuses
//
// It answers with Discord's statuses and codes to: anything over a size limit,
// malformed components and commands, a late, second or unsuitable first answer,
// an expired interaction token, a bad bot token, a missing permission, changes
// in an archived thread, too many threads or pins, and too many requests. It
// refuses a form in action rows too, which Discord has only deprecated. With
// [Config.Validate] it also checks each request against Discord's published
// description. Refusals that only a faulty bot can earn are kept as
// [Sandbox.Violations], which every test should find empty.
//
// It also does what Discord does unasked: it archives a silent thread, writes a
// system line for a pin and for a member added to a thread, pings that member,
// and adds to a thread whoever is pinged in it. The bot holds only the permissions
// of its invite link, and a new role cannot be mentioned.
//
// [Member.Run] and its siblings refuse what Discord's own client would not send,
// such as an unknown option or a command that is hidden from that member.
//
// # Faults
//
// [Sandbox.Inject] spoils REST requests. [Sandbox.Disrupt] and
// [Sandbox.DisruptNext] spoil gateway connections, [Sandbox.RepeatEvents]
// delivers twice, and [Channel.Deny] takes permissions away. [Sandbox.SetQuota]
// tightens the slow limits, [Guild.RemoveBot] kicks the bot, and
// [Sandbox.RemoveEmbeds] strips a post. [Sandbox.Counters] tells how the bot behaved meanwhile.
//
// # Limits of the likeness
//
// It follows Discord's documentation and has not been compared with Discord
// itself. It serves only the routes in [Route]. The sizes of its per-route rate
// limits are guesses, as Discord publishes none. To stay small under load, it
// forgets the oldest interactions, private replies and posts; see [Config.Keep].
//
// Every method is safe for concurrent use. Exported fields never change, and a
// [Message] is a snapshot whose slices are for reading only.
package sandbox
