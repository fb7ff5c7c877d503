package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"sync/atomic"
	"time"

	"podium"

	"github.com/bwmarrin/discordgo"

	"podium/bot"
	"podium/bot/discord"
)

const (
	connectTime = 30 * time.Second
	mentionStep = "bring a member in by a mention"
	checkText   = "Podium is checking this channel. This message will be removed."
)

// Check tries each thing that the bot relies on in one channel, prints what worked and how to fix
// what did not, and removes what it made. It mentions the user with the id member, if any, in its
// thread. It needs no database, and fails if anything did.
func Check(ctx context.Context, config Config, channel, member string) error {
	if !isID(channel) || member != "" && !isID(member) {
		return errors.New("an ID is a long number. Turn on Developer Mode under Discord's User Settings, Advanced, then right-click " +
			"the channel or member and copy its ID")
	}
	client, err := discord.New(discord.Config{Token: config.Token, URL: config.DiscordURL, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	defer client.Close()
	c := &checkup{config: config, client: client, channel: channel}
	if c.reach(ctx) {
		c.tryPosts(ctx)
		c.tryThread(ctx, member)
		c.cleanUp(context.WithoutCancel(ctx))
	}
	if c.failed {
		return errors.New("the check failed. Fix what is marked above, and run it again")
	}
	_, err = fmt.Fprintln(config.Out, "Everything works. In that channel, run /league create while `podium serve` is running.")
	return err
}

func isID(text string) bool {
	_, err := strconv.ParseUint(text, 10, 64)
	return err == nil
}

// checkup is one run of Check.
type checkup struct {
	config          Config
	client          *discord.Client
	channel, thread string
	made            []string // the ids of its posts in the channel
	pinned          string
	leftOver        error // why one of them could not be removed
	failed          bool
}

// advice is what to do about each kind of failure of one step.
type advice map[discord.ErrorKind]string

func allow(permission discord.Permissions) advice {
	fix := fmt.Sprintf("Allow the bot %s in the channel's permissions.", permission)
	return advice{discord.NoPermission: fix, discord.EmbedsDropped: fix}
}

var generalAdvice = advice{
	discord.RetryLater:       "Check the network and PODIUM_DISCORD_URL, or try again later.",
	discord.Uncertain:        "Try again later, and delete by hand whatever this try has left.",
	discord.Refused:          "Exempt the bot from AutoMod, and make sure that the channel has room for a pin.",
	discord.ThreadCap:        "Archive some of the server's threads. Until then, tables share the channel.",
	discord.WrongChannelType: "Use an ordinary text channel. In this kind, tables would share the channel.",
}

// report prints how a step went, and returns whether it worked.
func (c *checkup) report(step string, err error, fixes advice) bool {
	if err == nil {
		fmt.Fprintf(c.config.Out, "ok      %s\n", step)
		return true
	}
	c.failed = true
	fmt.Fprintf(c.config.Out, "FAILED  %s\n        %v\n", step, err)
	if fix := cmp.Or(fixes[discord.KindOf(err)], generalAdvice[discord.KindOf(err)]); fix != "" {
		fmt.Fprintf(c.config.Out, "        %s\n", fix)
	}
	return false
}

func (c *checkup) skip(steps ...string) {
	for _, step := range steps {
		fmt.Fprintf(c.config.Out, "skipped %s\n", step)
	}
}

// reach goes from the token to the channel, and reports whether there is a channel to try.
func (c *checkup) reach(ctx context.Context) bool {
	application, err := c.client.Application(ctx)
	if !c.report("sign in", err, nil) {
		return false
	}
	switch err := checkDelivery(c.config, application); {
	case err != nil:
		c.report("connect", err, nil)
	case c.config.PublicKey != "":
		c.skip("connect, as interactions arrive over HTTP")
	default:
		c.report("connect", c.connect(ctx), nil)
	}
	c.report("register the commands", c.client.RegisterCommands(ctx, application.ID, podium.Commands), nil)
	channel, err := c.client.Channel(ctx, c.channel)
	if err == nil && channel.IsThread() {
		err = errors.New("that is a thread, and a league lives in a channel")
	}
	return c.report("find the channel", err, advice{
		discord.Gone:         "Copy the channel's ID again: a server's or a message's looks the same.",
		discord.NoPermission: allow(discord.ViewChannel)[discord.NoPermission] + " If it is not in the server yet, add it: " + application.InviteURL(bot.Permissions),
	})
}

// connect opens the gateway until it is ready; of many shards, one is proof enough.
// It leaves interactions to a bot that may be running.
func (c *checkup) connect(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, connectTime)
	defer stop()
	var ready atomic.Bool
	gateway := c.client.Gateway(discord.GatewayConfig{Listed: func(func(string) bool) { ready.Store(true) }})
	go func() {
		select {
		case <-gateway.Ready():
			stop()
		case <-ctx.Done():
		}
	}()
	if err := gateway.Run(ctx, func(context.Context, *discord.Interaction) {}); err != nil || ready.Load() {
		return err
	}
	return errors.New("the gateway did not answer. Let this machine open WebSocket connections to discord.gg on port 443")
}

func (c *checkup) send(ctx context.Context, content discord.Message) (string, error) {
	id, err := c.client.Send(ctx, c.channel, "", content)
	if id != "" {
		c.made = append(c.made, id)
	}
	return id, err
}

func (c *checkup) tryPosts(ctx context.Context) {
	post, err := c.send(ctx, discord.Message{Content: checkText})
	if !c.report("post", err, allow(discord.SendMessages)) {
		c.skip("read the history", "edit", "pin", "post a card", "attach a file")
		return
	}
	found, err := c.client.FindMessage(ctx, c.channel, "", discord.Message{Content: checkText}.Fingerprint(), time.Time{})
	if err == nil && found == "" { // Discord shows an empty history, and no error
		err = &discord.Error{Kind: discord.NoPermission, Op: "read history", Message: "the post is not in it"}
	}
	c.report("read the history", err, allow(discord.ReadMessageHistory))
	c.report("edit", c.client.Edit(ctx, c.channel, post, discord.Message{Content: checkText + " It has been edited."}), nil)
	if c.report("pin", c.client.Pin(ctx, c.channel, post), allow(discord.PinMessages)) {
		c.pinned = post
	}

	_, err = c.send(ctx, discord.Message{Content: checkText, Embeds: []*discordgo.MessageEmbed{{Title: "A card"}}})
	c.report("post a card", err, allow(discord.EmbedLinks))
	_, err = c.send(ctx, discord.Message{Content: checkText, Files: []discord.File{{Name: "check.txt", Data: []byte(checkText)}}})
	c.report("attach a file", err, allow(discord.AttachFiles))
}

func (c *checkup) tryThread(ctx context.Context, member string) {
	var err error
	c.thread, err = c.client.CreateThread(ctx, c.channel, "Podium check")
	if !c.report("open a private thread", err, allow(discord.CreatePrivateThreads)) {
		c.skip("post in the thread", mentionStep, "add a member", "archive the thread")
		return
	}
	message := discord.Message{Content: checkText}
	if member != "" {
		message.Content, message.PingUsers = "<@"+member+"> "+checkText, []string{member}
	}
	post, err := c.client.Send(ctx, c.thread, "", message)
	if c.report("post in the thread", err, allow(discord.SendMessagesInThreads)) {
		c.tryMention(ctx, member)
		c.remove(context.WithoutCancel(ctx), c.thread, post) // now, since an archived thread cannot be changed
	} else {
		c.skip(mentionStep)
	}
	self, err := c.client.Self(ctx)
	if err == nil {
		err = c.client.AddThreadMember(ctx, c.thread, cmp.Or(member, self))
	}
	c.report("add a member", err, advice{
		discord.NoPermission: allow(discord.SendMessagesInThreads)[discord.NoPermission] + " The member needs View Channel there.",
		discord.Gone:         "Give the ID of someone who is in the server.",
	})
	c.report("archive the thread", c.client.Archive(context.WithoutCancel(ctx), c.thread), nil)
}

// tryMention reads back whether the thread's post has brought a member in, as a table's card has to.
func (c *checkup) tryMention(ctx context.Context, member string) {
	if member == "" {
		c.skip(mentionStep + ", as there is no --member")
		return
	}
	const retries, pause = 3, 500 * time.Millisecond // Discord does not promise to have added them by the time it answers
	err := c.client.CheckThreadMember(ctx, c.thread, member)
	for try := 0; try < retries && discord.KindOf(err) == discord.Gone; try++ {
		time.Sleep(pause)
		err = c.client.CheckThreadMember(ctx, c.thread, member)
	}
	c.report(mentionStep, err, advice{discord.Gone: "Give the ID of someone who is in the server and can view the channel. " +
		"If they can, players would not find their threads: run /league set setting:threads value:off."})
}

func (c *checkup) remove(ctx context.Context, channel, id string) {
	if err := c.client.Delete(ctx, channel, id); discord.KindOf(err) != discord.Gone {
		c.leftOver = cmp.Or(c.leftOver, err)
	}
}

func (c *checkup) cleanUp(ctx context.Context) {
	if c.pinned != "" {
		if notice, _ := c.client.FindPinNotice(ctx, c.channel, c.pinned); notice != "" {
			c.made = append(c.made, notice)
		} else {
			defer fmt.Fprintln(c.config.Out, "        Discord's line about the pin is left. Delete it by hand.")
		}
	}
	for _, id := range c.made {
		c.remove(ctx, c.channel, id)
	}
	c.report("clean up", c.leftOver, nil)
	if c.thread != "" && c.client.DeleteThread(ctx, c.thread) != nil {
		fmt.Fprintln(c.config.Out,
			"        The empty private thread \"Podium check\" is left, as deleting it takes Manage Threads, which Podium does not need.")
	}
}
