//go:build linux

package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
)

// playRound proves that the bot hears the club and posts for it, and does each thing once.
func (c *club) playRound(bot *process) {
	c.Helper()
	c.run(c.moderator, "/pair")
	c.reportRound()
	bot.drain()
	l := c.league()
	if len(l.Rounds()) != 1 || l.LastReport != len(l.Tables()) {
		c.Errorf("there are %d rounds, %d tables and %d reports", len(l.Rounds()), len(l.Tables()), l.LastReport)
	}
	c.checkPosts(l)
}

func TestTheBotReconnectsByItself(t *testing.T) {
	for name, disruption := range map[string]sandbox.Disruption{
		"dropped socket": sandbox.DropSocket, "asked to": sandbox.Reconnect, "closed": sandbox.CloseCode(4000), "silence": sandbox.Silence,
	} {
		t.Run(name, func(t *testing.T) {
			w := newTest(t, sandbox.Config{Heartbeat: time.Second})
			bot := w.serve()
			c := w.newClub(4).found("preset:swiss")
			w.box.Disrupt(disruption)
			c.playRound(bot) // the first command waits for a resume
			if counters := w.box.Counters(); counters.Resumes != 1 || counters.Identifies != 1 {
				t.Errorf("%d resumes and %d identifies", counters.Resumes, counters.Identifies)
			}
		})
	}
}

func TestADeadlineInAnOutageCostsNobodyAMatch(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	c := w.newClub(4).found("preset:swiss")
	c.schedule()
	c.run(c.moderator, "/pair")
	c.run(c.reportOf(c.league().Tables()[0]))
	bot.drain()

	w.box.Inject(sandbox.Fault{Route: sandbox.GetGateway, Status: http.StatusBadGateway, Times: -1})
	w.box.Disrupt(sandbox.InvalidSession)
	w.expect(bot.awaitHealth(http.StatusServiceUnavailable), "gateway")
	c.edit(endRoundAt(time.Now().Add(time.Second)))
	w.await("the deadline", func() bool { return bot.metric("podium_due_leagues") == 1 })
	tries := func() int { return w.box.Counters().ByRoute[sandbox.GetGateway] }
	w.await("some seconds of tries to reconnect", func() bool { return tries() > 4 })
	if bot.metric("podium_due_leagues") != 1 {
		t.Error("the deadline did not wait for the connection")
	}

	w.box.ClearFaults()
	bot.awaitHealth(http.StatusOK)
	w.await("the deadline to be met", func() bool { return bot.metric("podium_due_leagues") == 0 })
	if l := c.league(); len(l.Rounds()) != 1 || len(l.Unreported(1)) != 1 || !l.Rounds()[0].Deadline.After(time.Now()) {
		t.Errorf("the round was not extended: %+v", l.Rounds()[0])
	}
}

func TestRepeatedEventsChangeNothing(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	w.box.RepeatEvents(1000)
	w.newClub(4).found("preset:swiss").playRound(bot)
}

func TestEveryShardIsServed(t *testing.T) {
	w := newTest(t, sandbox.Config{Shards: 2})
	bot := w.serve()
	clubs := map[uint64]*club{}
	for len(clubs) < 2 {
		c := w.newClub(2)
		id, err := strconv.ParseUint(c.channel.Guild.ID, 10, 64)
		w.check(err)
		clubs[id>>22%2] = c // by shard
	}
	w.box.Disrupt(sandbox.DropSocket)
	for _, c := range clubs {
		c.found("preset:swiss").playRound(bot)
	}
	if counters := w.box.Counters(); counters.Identifies != 2 || counters.Resumes != 2 {
		t.Errorf("%d identifies and %d resumes", counters.Identifies, counters.Resumes)
	}
}

func TestFailedRequestsAreMadeGoodAndCounted(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	w.box.Inject(sandbox.Fault{Route: sandbox.GetApplication, Status: http.StatusServiceUnavailable})
	bot := w.serve()
	c := w.newClub(4).found("preset:swiss")
	bot.drain()
	for _, fault := range []sandbox.Fault{
		{Route: sandbox.AnswerInteraction},
		{Route: sandbox.AnswerInteraction, Status: http.StatusBadGateway},
		{Route: sandbox.SendMessage, Status: http.StatusTooManyRequests, RetryAfter: 100 * time.Millisecond, Global: true},
		{Route: sandbox.SendMessage, Status: http.StatusBadGateway, After: true},
		{Route: sandbox.CreateThread, After: true},
	} {
		w.box.Inject(fault)
	}
	c.playRound(bot)

	// An answer that cannot be given is logged, and its address holds the interaction's token.
	w.box.Inject(sandbox.Fault{Route: sandbox.AnswerInteraction, Times: 3, After: true})
	c.run(c.moderator, "/help")
	w.await("the warning", func() bool { return strings.Contains(bot.output(), "an answer did not arrive") })
	_, metrics := bot.get("/metrics")
	w.expect(metrics, `podium_discord_errors_total{kind="`)
}

func TestMetricsShowPostsThatWait(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	w.box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: http.StatusServiceUnavailable, Times: -1})
	c := w.newClub(0).found("preset:swiss")
	if bot.metric("podium_outbox_posts") != 1 {
		t.Error("the opening post does not show as waiting")
	}
	w.await("the post to age", func() bool { return bot.metric("podium_outbox_age_seconds") > 0 })
	w.await("the command to be counted", func() bool { return bot.metric("podium_acknowledge_seconds_count") == 1 })
	w.box.ClearFaults()
	bot.drain()
	if bot.metric("podium_outbox_posts")+bot.metric("podium_outbox_age_seconds") != 0 || len(c.channel.Messages(nil)) != 1 {
		t.Error("the post has not gone out")
	}
}

func TestOverHTTPTheBotFindsOutWhichServersItIsIn(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	c := w.newClub(2).found("preset:swiss")
	bot.stop()
	w.env["DISCORD_PUBLIC_KEY"] = w.box.PublicKey()
	away := func() int { return w.count("SELECT count(*) FROM outages WHERE ended = 0") }

	c.channel.Guild.RemoveBot()
	bot = w.serve()
	w.await("the removal to be noticed", func() bool { return away() == 1 })
	bot.stop()

	c.channel.Guild.RestoreBot()
	w.serve()
	w.await("the return to be noticed", func() bool { return away() == 0 })
}
