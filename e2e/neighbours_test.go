//go:build linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/manage"
	"podium/league/progress"
)

// load is what one server does to a bot. It prepares, and returns the part that is measured.
type load func(*world) (strain func())

var loads = []struct {
	name string
	load
}{
	{"nothing", func(*world) func() { return func() {} }},
	{"six /odds at 256 players", func(w *world) func() {
		c := w.newClub(0)
		c.bringIn(resultsFile(256, 4, 4), "preset:mmta")
		c.run(c.moderator, "/league set setting:rounds value:7")
		return c.together(6, func(n int) string { return fmt.Sprint("/odds player:Player 7 cut:", []int{4, 7, 10, 13, 16, 40}[n]) })
	}},
	{"150 /standings, shuffled 1,024 x 32", func(w *world) func() {
		c := w.newClub(0)
		c.bringIn(resultsFile(1024, 32, 4), "preset:hareruya")
		c.run(c.moderator, "/league set setting:shuffle value:on")
		return c.together(150, func(n int) string { return fmt.Sprint("/standings round:", 1+n%32) })
	}},
	{"four imports of 4,096 x 64", func(w *world) func() { return w.importTogether(4, resultsFile(4096, 64, 2)) }},
	{"four league.json of 4,096 x 64", func(w *world) func() { return w.importTogether(4, w.reportedLeague(resultsFile(4096, 64, 2))) }},
	{"ten gzips of 64 MB of blanks", func(w *world) func() {
		return w.importTogether(10, zipped([]byte("{"+strings.Repeat(" ", 64<<20))))
	}},
	{"4,096 x 64 with long decks", func(w *world) func() {
		file, err := sheet.Read(bytes.NewReader(resultsFile(4096, 64, 2).Data), sheet.Options{})
		w.check(err)
		deck := strings.Repeat("🂡", league.MaxDeckLength)
		for _, t := range file.Data.Tables {
			for i := range t.Seats {
				t.Seats[i].Deck, file.Data.Entrants[t.Seats[i].Entrant-1].Deck = deck, deck
			}
		}
		file.Data.Finished = time.Now().UTC()
		var text bytes.Buffer
		w.check(sheet.WriteLeague(&text, league.FromData(file.Data)))
		return w.importTogether(1, zipped(text.Bytes()))
	}},
	{"typing among 50 deleted channels", func(w *world) func() {
		c := w.newClub(1)
		lobby := c.channel
		for n := range 50 {
			c.channel = lobby.Guild.AddChannel(fmt.Sprint("gone-", n))
			c.run(c.moderator, "/league create name:Gone preset:swiss")
			c.channel.Delete()
		}
		return func() {
			for range 200 {
				_, err := c.players[0].Autocomplete(w.Context(), lobby, "/standings league:g")
				w.check(err)
			}
		}
	}},
	{"50 leagues that cannot post", func(w *world) func() {
		c := w.newClub(0)
		for n := range 50 {
			c.channel = c.channel.Guild.AddChannel(fmt.Sprint("shut-", n))
			c.bringIn(resultsFile(8, 1, 2), "")
			c.channel.Deny(sandbox.BotID, sandbox.SendMessages)
			c.run(c.moderator, "/league schedule standings:* * * * * timezone:UTC")
		}
		return func() { time.Sleep(time.Until(time.Now().Truncate(time.Minute).Add(65 * time.Second))) }
	}},
	{"200 readers of a changing page", floodPages},
	{"20,000 posts waiting", func(w *world) func() {
		c := w.newClub(2).found("preset:swiss")
		c.edit(func(e *league.Edit) error {
			for n := range 20_000 {
				e.Actor.Name = fmt.Sprint("Sharer ", n)
				progress.Share(e, league.PostStandings, 0)
			}
			return nil
		})
		return func() {}
	}},
}

// resultsFile has random tables, all won by their first seat.
func resultsFile(players, rounds, seats int) sandbox.File {
	random, data := rand.New(rand.NewPCG(1, 0)), []byte("round,table,player,result\n")
	for round := range rounds {
		for at, player := range random.Perm(players) {
			data = fmt.Appendf(data, "%d,%d,Player %d,%s\n", round+1, at/seats+1, player+1, []string{"win", "loss"}[min(at%seats, 1)])
		}
	}
	return sandbox.File{Name: "results.csv", Data: data}
}

func zipped(text []byte) sandbox.File {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text) // a buffer takes anything
	w.Close()
	return sandbox.File{Name: "league.json.gz", Data: packed.Bytes()}
}

func (c *club) tryImport(file sandbox.File, options string) string {
	answer, err := c.moderator.Run(c.Context(), c.channel, "/league import file:"+file.Name+" "+options, file)
	if err != nil {
		c.Error(err)
	}
	return answer.Message.Text()
}

func (c *club) bringIn(file sandbox.File, options string) {
	c.Helper()
	c.expect(c.tryImport(file, options), "Imported")
}

// importTogether has some servers import a file at once.
func (w *world) importTogether(servers int, file sandbox.File) func() {
	return func() {
		var all sync.WaitGroup
		for range servers {
			c := w.newClub(0)
			all.Go(func() { w.Logf("%.120s", c.tryImport(file, "")) })
		}
		all.Wait()
	}
}

// together has the moderator type some commands at once.
func (c *club) together(count int, typed func(n int) string) func() {
	return func() {
		var all sync.WaitGroup
		for n := range count {
			all.Go(func() {
				if answer, err := c.moderator.Run(c.Context(), c.channel, typed(n)); err != nil {
					c.Error(err)
				} else if len(answer.Message.Embeds) == 0 {
					c.Log(answer.Message.Text())
				}
			})
		}
		all.Wait()
	}
}

// BenchmarkNeighbours times a small league's commands, and its scheduled pairings, while another server strains the bot.
func BenchmarkNeighbours(b *testing.B) {
	for _, l := range loads {
		b.Run(l.name, func(b *testing.B) {
			w := newWorld(b, sandbox.Config{})
			quiet := &crowd{clubs: w.seed(season{leagues: 32, players: 32, rounds: 2}), random: rand.New(rand.NewPCG(1, 0)), writes: 4}
			scheduled := w.seed(season{leagues: 1, players: 8, rounds: 1, then: func(e *league.Edit) error {
				return manage.Schedule(e, manage.ScheduleChange{Pairings: "mon 19:00", Zone: "UTC"})
			}})[0]
			bot := w.serveWithPages()
			strain := l.load(w)

			over, answered, late := make(chan struct{}), make(chan *timings), make(chan time.Duration)
			go func() { answered <- quiet.act(50, func(int) bool { return closed(over) }) }()
			go func() { late <- scheduled.latestPairing(over) }()
			least := time.After(5 * time.Second)
			strain()
			<-least
			close(over)

			sample := <-answered
			stored, err := os.Stat(w.database())
			w.check(err)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(sample.percentile(99), "p99-ms")
			b.ReportMetric((<-late).Seconds(), "pairing-late-s")
			b.ReportMetric(bot.megabytes("VmHWM"), "peak-MB")
			b.ReportMetric(float64(stored.Size())/1e6, "database-MB")
			b.ReportMetric(float64(w.box.Counters().Invalid), "refused-requests")
		})
	}
}

// latestPairing has round after round come due, and returns the longest that one took to be paired.
func (c seeded) latestPairing(over <-chan struct{}) (latest time.Duration) {
	for round := 1; round < 20 && !closed(over); round++ {
		deadline := time.Now().Add(2 * time.Second).Truncate(time.Second)
		c.edit(func(e *league.Edit) error {
			if err := settle(e, e.Unreported(round), rand.New(rand.NewPCG(1, 0))); err != nil {
				return err
			}
			return endRoundAt(deadline)(e)
		})
		if saved := time.Now(); saved.After(deadline) { // this process has had to wait for the database too
			deadline = saved
		}
		c.await("a pairing", func() bool { return c.count("SELECT count(*) FROM rounds WHERE league_id = $1", c.id) > round })
		latest = max(latest, time.Since(deadline))
	}
	return latest
}
