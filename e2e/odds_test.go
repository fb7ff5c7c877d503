//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league/rules/settings"
	"podium/league/shown/simulate"
)

// oddsCase is a league whose latest round has just been paired.
type oddsCase struct {
	preset                      string
	players, round, rounds, cut int
}

// results is the league as a file, which any release can read, and the names of those nearest the cut line.
func (c oddsCase) results(tb testing.TB) (file sandbox.File, askedOf []string) {
	plan, err := settings.New(c.preset)
	if err != nil {
		tb.Fatal(err)
	}
	plan.Rounds = c.round
	l, _, err := simulate.Play(plan, c.players, 1, nil)
	if err != nil {
		tb.Fatal(err)
	}
	data := []byte("round,table,player,result,game_wins,game_draws\n")
	for _, t := range l.Tables() {
		for _, seat := range t.Seats {
			result := fmt.Sprintf("%s,%d,%d", seat.Outcome, seat.GameWins, t.GameDraws)
			if t.Round == c.round {
				result = ",,"
			}
			data = fmt.Appendf(data, "%d,%d,%s,%s\n", t.Round, t.Number, l.Entrant(seat.Entrant).Name, result)
		}
	}
	for _, row := range l.StandingsAfter(c.round - 1).Rows[c.cut:][:8] {
		askedOf = append(askedOf, row.Entrant.Name)
	}
	return sandbox.File{Name: "results.csv", Data: data}, askedOf
}

// oddsCost is what one program takes to answer /odds.
type oddsCost struct {
	cpu     float64 // seconds, for the first player
	margin  float64 // that the first answer states
	further timings
}

func (c oddsCase) cost(b *testing.B, program string, further int) *oddsCost {
	w := newWorld(b, sandbox.Config{Unlimited: true})
	bot, club := w.spawn(program, "serve"), w.newClub(0)
	defer bot.kill()
	w.await("the bot to listen", func() bool { return listening.MatchString(bot.output()) })
	bot.address = "http://" + listening.FindStringSubmatch(bot.output())[1]
	bot.awaitHealth(http.StatusOK)

	file, askedOf := c.results(b)
	_, err := club.moderator.Run(b.Context(), club.channel, "/league import file:results.csv preset:"+c.preset, file)
	w.check(err)
	club.run(club.moderator, fmt.Sprint("/league set setting:rounds value:", c.rounds))
	ask := func(name string) (sandbox.Answer, error) {
		answer, err := club.moderator.Run(b.Context(), club.channel, fmt.Sprintf("/odds player:%s cut:%d", name, c.cut))
		w.expect(answer.Message.Text(), "Can "+name+" make")
		return answer, err
	}

	var cost oddsCost
	before := bot.cpuOnceIdle()
	first, err := ask(askedOf[0])
	w.check(err)
	cost.cpu = bot.cpuSeconds() - before
	cost.margin = w.numberAfter(strings.ReplaceAll(first.Message.Text(), "%", " "), "±")
	for _, name := range askedOf[1:][:further] {
		cost.further.measure(time.Now(), func() (sandbox.Answer, error) { return ask(name) })
	}
	return &cost
}

// cpuOnceIdle waits for the work that earlier commands left behind.
func (p *process) cpuOnceIdle() (seconds float64) {
	since := time.Now()
	p.await("the bot to be idle", func() bool {
		if now := p.cpuSeconds(); now != seconds {
			seconds, since = now, time.Now()
		}
		return time.Since(since) > 250*time.Millisecond
	})
	return seconds
}

// BenchmarkOdds times the first /odds of a league's state, and those of further players.
// PODIUM_COMPARE_WITH may name another release's binary, which then answers for the same leagues.
func BenchmarkOdds(b *testing.B) {
	other := os.Getenv("PODIUM_COMPARE_WITH")
	for _, c := range []oddsCase{
		{"swiss", 256, 6, 8, 8}, {"swiss", 256, 2, 8, 8}, {"swiss", 256, 8, 8, 8},
		{"mmta", 256, 4, 6, 16}, {"mmta", 256, 6, 6, 16}, {"hareruya", 256, 4, 6, 16}, {"hareruya", 256, 6, 6, 16},
		{"swiss", 16, 3, 5, 8}, {"mmta", 64, 3, 5, 16}, {"swiss", 4096, 10, 12, 64},
	} {
		b.Run(fmt.Sprintf("%s/%d/round-%d-of-%d", c.preset, c.players, c.round, c.rounds), func(b *testing.B) {
			own := c.cost(b, filepath.Join(binaries, "podium"), 7)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(own.cpu, "cpu-s")
			b.ReportMetric(own.margin, "±points")
			b.ReportMetric(own.further.percentile(100), "slowest-further-ms")
			if other != "" {
				theirs := c.cost(b, other, 0)
				b.ReportMetric(theirs.cpu, "other-cpu-s")
				b.ReportMetric(theirs.margin, "other-±points")
				b.ReportMetric(theirs.cpu/own.cpu, "times-less-cpu")
			}
		})
	}
}
