package host_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"podium/bot/host"
	"podium/bot/sandbox"
	"podium/bot/sandbox/openapi"
)

const byMention = "bring a member in by a mention"

// trial is a check about to be run in a sandbox.
type trial struct {
	box        *sandbox.Sandbox
	channel    *sandbox.Channel
	id, member string
	config     host.Config
}

func newTrial(t *testing.T) *trial {
	t.Parallel()
	box, err := sandbox.Start(sandbox.Config{Unlimited: true, Validate: openapi.Reference()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(box.Close)
	channel := box.AddGuild("Friday Magic").AddChannel("league")
	return &trial{box: box, channel: channel, id: channel.ID, config: host.Config{Token: sandbox.Token, DiscordURL: box.URL()}}
}

// run returns the output, and fails unless just these steps did and no post is left.
func (c *trial) run(t *testing.T, wantFailed ...string) string {
	t.Helper()
	var out strings.Builder
	c.config.Out = &out
	err := host.Check(t.Context(), c.config, c.id, c.member)
	var failed []string
	for _, match := range regexp.MustCompile(`(?m)^FAILED  (.*)`).FindAllStringSubmatch(out.String(), -1) {
		failed = append(failed, match[1])
	}
	if !slices.Equal(failed, wantFailed) || (err != nil) != (len(wantFailed) > 0) || strings.Contains(out.String(), c.config.Token) {
		t.Errorf("want %q to fail, got %v after:\n%s", wantFailed, err, &out)
	}
	left := c.channel.Messages(nil)
	if !strings.Contains(out.String(), "line about the pin is left") {
		left = append(left, c.channel.SystemLines()...)
	}
	for _, thread := range c.channel.Threads() {
		if left = append(left, thread.Messages(nil)...); !thread.Archived() {
			t.Error("a thread is left open")
		}
	}
	if violations := c.box.Violations(); len(left)+len(violations) > 0 {
		t.Errorf("left behind: %v; violations: %q", left, violations)
	}
	return out.String()
}

func TestACheckPassesWithTheInviteLinksPermissions(t *testing.T) {
	c := newTrial(t)
	const want = `ok      sign in
ok      connect
ok      register the commands
ok      find the channel
ok      post
ok      read the history
ok      edit
ok      pin
ok      post a card
ok      attach a file
ok      open a private thread
ok      post in the thread
skipped bring a member in by a mention, as there is no --member
ok      add a member
ok      archive the thread
ok      clean up
        The empty private thread`
	if out := c.run(t); !strings.HasPrefix(out, want) {
		t.Error(out)
	}
	if c.box.Counters().Identifies != 1 || len(c.box.Commands()) == 0 {
		t.Errorf("it did not connect and register: %+v", c.box.Counters())
	}
}

func TestACheckMentionsANamedMemberAndDeletesItsThreadIfItMay(t *testing.T) {
	c := newTrial(t)
	ana := c.channel.Guild.AddMember("Ana")
	c.member = ana.ID
	c.channel.Allow(sandbox.BotID, sandbox.ManageThreads)
	if out := c.run(t); ana.Pings() != 1 || len(c.channel.Threads()) > 0 || !strings.Contains(out, "ok      "+byMention) {
		t.Errorf("%d pings and %d threads after:\n%s", ana.Pings(), len(c.channel.Threads()), out)
	}
}

func TestACheckNoticesAMentionThatBringsNobodyIn(t *testing.T) {
	for name, member := range map[string]func(*trial) string{
		"not in the server": func(*trial) string { return "1" },
		"cannot view the channel": func(c *trial) string {
			ana := c.channel.Guild.AddMember("Ana")
			c.channel.Deny(ana.ID, sandbox.ViewChannel)
			return ana.ID
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newTrial(t)
			c.member = member(c)
			if out := c.run(t, byMention, "add a member"); !strings.Contains(out, "who is in the server and can view the channel") {
				t.Error(out)
			}
		})
	}
}

func TestACheckAllowsForAMemberWhoIsAddedAMomentLate(t *testing.T) {
	c := newTrial(t)
	c.member = c.channel.Guild.AddMember("Ana").ID
	c.box.Inject(sandbox.Fault{Route: sandbox.GetThreadMember, Status: 404, Code: 10007})
	c.run(t)
	if reads := c.box.Counters().ByRoute[sandbox.GetThreadMember]; reads != 2 {
		t.Errorf("the thread's member was read %d times", reads)
	}
}

func TestACheckNamesEachMissingPermission(t *testing.T) {
	for name, failed := range map[string][]string{
		"View Channel":             {"find the channel"},
		"Send Messages":            {"post"},
		"Read Message History":     {"read the history"},
		"Pin Messages":             {"pin"},
		"Embed Links":              {"post a card"},
		"Attach Files":             {"attach a file"},
		"Create Private Threads":   {"open a private thread"},
		"Send Messages in Threads": {"post in the thread", "add a member"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newTrial(t)
			permission, err := sandbox.ParsePermissions(name)
			if err != nil {
				t.Fatal(err)
			}
			c.channel.Deny(sandbox.BotID, permission)
			if out := c.run(t, failed...); !strings.Contains(out, "Allow the bot "+name+" in the channel's") {
				t.Error(out)
			}
		})
	}
}

func TestACheckExplainsOtherFaults(t *testing.T) {
	for name, test := range map[string]struct {
		cause          func(*trial)
		failed, advice string
	}{
		"bad token":      {func(c *trial) { c.config.Token = "not.the.secret" }, "sign in", "Reset Token"},
		"Discord down":   {func(c *trial) { c.box.Inject(sandbox.Fault{Status: 503}) }, "sign in", "try again later"},
		"endpoint set":   {func(c *trial) { c.box.DeliverTo(c.box.URL()) }, "connect", "Interactions Endpoint URL"},
		"intent refused": {func(c *trial) { c.box.DisruptNext(sandbox.CloseCode(4014)) }, "connect", "Bot page"},
		"a server's ID":  {func(c *trial) { c.id = c.channel.Guild.ID }, "find the channel", "Copy the channel's ID"},
		"not invited":    {func(c *trial) { c.channel.Guild.RemoveBot() }, "find the channel", "oauth2/authorize"},
		"announcements": {func(c *trial) {
			c.channel = c.channel.Guild.AddAnnouncementChannel("news")
			c.id = c.channel.ID
		}, "open a private thread", "ordinary text channel"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newTrial(t)
			test.cause(c)
			if out := c.run(t, test.failed); !strings.Contains(out, test.advice) {
				t.Error(out)
			}
		})
	}
}

func TestACheckRefusesWhatIsNoID(t *testing.T) {
	c := newTrial(t)
	err := host.Check(t.Context(), c.config, "#league", "")
	if err == nil || !strings.Contains(err.Error(), "Developer Mode") || c.box.Counters().Requests > 0 {
		t.Errorf("got %v after %d requests", err, c.box.Counters().Requests)
	}
}
