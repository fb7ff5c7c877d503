//go:build linux

package e2e

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/manage"
)

// Each benchmark does a fixed amount of work and prints a table. Run it with -benchtime=1x.

const reportsMade = "SELECT sum(last_report) FROM leagues"

// crowd acts in many leagues at a steady rate, however slowly the bot answers.
type crowd struct {
	clubs    []seeded
	random   *rand.Rand
	writes   int // in every hundred interactions
	reported int // seats, of all clubs in turn
}

// act keeps the rate up until done says so.
func (c *crowd) act(perSecond int, done func(made int) bool) *timings {
	sample, began := new(timings), time.Now()
	var acting sync.WaitGroup
	for n := 0; !done(n); n++ {
		due, interact := began.Add(time.Duration(n)*time.Second/time.Duration(perSecond)), c.next(n)
		time.Sleep(time.Until(due))
		acting.Go(func() { sample.measure(due, interact) })
	}
	acting.Wait()
	return sample
}

func (c *crowd) next(n int) func() (sandbox.Answer, error) {
	at := c.clubs[c.random.IntN(len(c.clubs))]
	member := at.players[c.random.IntN(len(at.players))]
	typed := []string{"/status", "/status", "/status", "/standings", "/standings", "/pairings", "/why", ""}[c.random.IntN(8)]
	if n*c.writes%100 < c.writes { // a report, or the opponent's that confirms it
		turn := c.reported / len(c.clubs)
		at = c.clubs[c.reported%len(c.clubs)]
		member, typed = at.player(at.open[turn/2].Seats[turn%2].Entrant), "/report result:"+[]string{"2-1", "1-2"}[turn%2]
		c.reported++
	}
	if typed == "" {
		return func() (sandbox.Answer, error) { return member.Autocomplete(at.Context(), at.channel, "/why player:pl") }
	}
	return func() (sandbox.Answer, error) { return member.Run(at.Context(), at.channel, typed) }
}

func BenchmarkIdle(b *testing.B) {
	w := newWorld(b, sandbox.Config{})
	w.seed(season{leagues: 1000, players: 32, rounds: 1})
	bot := w.serve()
	before := bot.cpuSeconds()
	time.Sleep(10 * time.Second)
	held := bot.megabytes("VmRSS")
	out := w.table("idle, with 1,000 leagues stored", "measured")
	out.row("memory\t%.1f MB", held)
	out.row("of which not mapped from files\t%.1f MB", bot.megabytes("RssAnon"))
	out.row("CPU\t%.1f%% of a core", (bot.cpuSeconds()-before)*10)
}

func BenchmarkThousandLeagues(b *testing.B) {
	const perSecond = 500
	w := newWorld(b, sandbox.Config{})
	players := &crowd{clubs: w.seed(season{leagues: 1000, players: 32, rounds: 5}), random: rand.New(rand.NewPCG(1, 0)), writes: 20}
	stored := w.count(reportsMade)
	bot := w.serve()
	out := w.table("1,000 leagues of 32 in round 5, 500/s", "interactions", "late", "median ms", "p99 ms", "slowest ms", "peak MB", "CPU", "0 late, p99 < 250 at the start, then < 25")
	for _, stage := range []struct {
		name    string
		seconds int
		p99     float64
	}{{"just started, no league in memory", 10, 250}, {"running", 30, 25}} {
		before, began := bot.cpuSeconds(), time.Now()
		sample := players.act(perSecond, func(made int) bool { return made == stage.seconds*perSecond })
		cpu, peak := (bot.cpuSeconds()-before)/time.Since(began).Seconds(), bot.megabytes("VmHWM")
		out.row("%s\t%d\t%d\t%.1f\t%.1f\t%.0f\t%.0f\t%.2f cores\t%s", stage.name, len(sample.waits), sample.missed,
			sample.percentile(50), sample.percentile(99), sample.percentile(100), peak, cpu, verdict(sample.missed == 0 && sample.percentile(99) < stage.p99))
	}
	counters := w.box.Counters()
	out.row("\n%d writes; %.0f posts still wait for Discord's limit; at most %d requests a second, %d invalid",
		players.reported, bot.metric("podium_outbox_posts"), counters.PeakRate, counters.Invalid)
	if saved := w.count(reportsMade) - stored; saved != players.reported/2 {
		b.Errorf("%d reports were saved, want %d", saved, players.reported/2)
	}
}

func BenchmarkOneDeadline(b *testing.B) {
	const leagues, rounds, longestDrain = 1000, 4, 150 * time.Second
	w := newWorld(b, sandbox.Config{})
	deadline := time.Now().Add(20 * time.Second).Truncate(time.Second) // leaves time to seed and start
	clubs := w.seed(season{leagues: leagues, players: 32, rounds: rounds, then: func(e *league.Edit) error {
		if err := manage.Schedule(e, manage.ScheduleChange{Pairings: "mon 19:00", Zone: "Europe/Berlin"}); err != nil {
			return err
		}
		if err := settle(e, e.Unreported(rounds)[1:], rand.New(rand.NewPCG(e.Seed, 1))); err != nil { // one table never plays
			return err
		}
		return endRoundAt(deadline)(e)
	}})
	bot := w.serve()
	if time.Until(deadline) < 0 {
		b.Fatal("the machine is too busy: the deadline passed before the bot had started")
	}
	time.Sleep(time.Until(deadline))

	before, paired, answered := bot.cpuSeconds(), make(chan struct{}), make(chan *timings, 1)
	go func() {
		readers := &crowd{clubs: clubs, random: rand.New(rand.NewPCG(1, 0))}
		answered <- readers.act(100, func(int) bool { return closed(paired) })
	}()
	w.await("the pairings", func() bool { return w.count("SELECT count(*) FROM rounds WHERE id = $1", rounds+1) == leagues })
	took, cpu := time.Since(deadline).Seconds(), bot.cpuSeconds()-before
	close(paired)
	sample := <-answered
	out := w.table("1,000 leagues of 32 with one deadline", "measured", "target", "")
	out.row("all paired after\t%.1f s, %.1f s of CPU\t10 s\t%s", took, cpu, verdict(took <= 10))
	out.row("100 commands a second meanwhile\t%d late, p99 %.0f ms\t0 late\t%s", sample.missed, sample.percentile(99), verdict(sample.missed == 0))

	// The threads take far longer, so the sample ends when every league has its pairings.
	announcement := pairingsOf(rounds + 1)
	waiting := slices.Clone(clubs)
	for len(waiting) > 0 && time.Since(deadline) < longestDrain {
		time.Sleep(time.Second)
		waiting = slices.DeleteFunc(waiting, func(c seeded) bool { return slices.ContainsFunc(c.channel.Messages(nil), announcement) })
	}
	took, counters := time.Since(deadline).Seconds(), w.box.Counters()
	var messages []int
	for _, c := range clubs {
		messages = append(messages, len(c.posts(func(sandbox.Message) bool { return true })))
	}
	limited := counters.Requests - counters.ByRoute[sandbox.AnswerInteraction] - counters.ByRoute[sandbox.EditReply]
	out.row("pairings posted\t%d leagues after %.0f s\tall\t%s", leagues-len(waiting), took, verdict(len(waiting) == 0))
	out.row("messages of a league by then\t%d to %d\t\t", slices.Min(messages), slices.Max(messages))
	out.row("requests a second\t%.1f, at most %d\tat most 50\t%s", float64(limited)/took, counters.PeakRate, verdict(counters.PeakRate <= 50))
	out.row("invalid requests\t%d\t0\t%s", counters.Invalid, verdict(counters.Invalid == 0))
	out.row("posts left\t%.0f\t\t", bot.metric("podium_outbox_posts"))
	out.row("the bot's peak memory and mean CPU\t%.0f MB, %.2f cores\t\t", bot.megabytes("VmHWM"), (bot.cpuSeconds()-before)/took)
}

func BenchmarkLeagueSize(b *testing.B) {
	const repeats = 400
	w := newWorld(b, sandbox.Config{})
	clubs := slices.Concat(w.seed(season{leagues: 1, players: 16, rounds: 10}), w.seed(season{leagues: 1, players: 1024, rounds: 10}))
	stored := w.count(reportsMade)
	w.serve()
	out := w.table("median ms in round 10", "16 players", "1,024 players", "ratio", "at most 2")
	for _, command := range []string{"/status", "/standings", "/report"} {
		var samples [2]timings
		for n := range repeats {
			for i, c := range clubs { // in turn, so that both meet the same noise
				member, typed := c.players[n*37%len(c.players)], command
				if command == "/report" { // each amends the one before it at its table
					member, _ = c.reportOf(c.open[n%len(c.open)])
					typed += " result:" + []string{"2-0", "2-1"}[n/len(c.open)%2]
				}
				samples[i].time(c.club, member, typed)
			}
		}
		small, large := samples[0].percentile(50), samples[1].percentile(50)
		out.row("%s\t%.2f\t%.2f\t%.2f\t%s", command, small, large, large/small, verdict(large <= 2*small))
	}
	if saved := w.count(reportsMade) - stored; saved != 2*repeats {
		b.Errorf("%d reports were saved, want %d", saved, 2*repeats)
	}
}
