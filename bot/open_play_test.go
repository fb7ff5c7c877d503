package bot_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"podium/bot/rig"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/report"
	"podium/league/rules/settings"
	"podium/storage"
)

const hallPlayers = 40

// drawPod picks four players, the winner first.
func drawPod(random *rand.Rand) (pod []string) {
	for _, i := range random.Perm(hallPlayers)[:4] {
		pod = append(pod, fmt.Sprintf("P%02d", i+1))
	}
	return pod
}

func logGame(pod []string) string {
	return fmt.Sprintf("/report result:win opponent:@%s opponent2:@%s opponent3:@%s", pod[1], pod[2], pod[3])
}

func TestAHareruyaMonth(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *rig.Config) { c.MergeTime = 6 * time.Hour })
	w.run("Mod", "/league create name:January preset:hareruya pairing:open cut:16")
	w.run("Mod", "/league schedule timezone:UTC")
	w.run("Mod", "/league set setting:last-tiebreak value:entry") // a CSV has no seed to draw one with
	w.expect(w.run("Mod", "/league set setting:season-ends value:3 feb"), "Saved")
	for i := range hallPlayers {
		w.member(fmt.Sprintf("P%02d", i+1))
	}
	random := rand.New(rand.NewPCG(8, 0))
	games := make([][]string, 100)
	for i := range games {
		games[i] = drawPod(random)
		w.expect(w.run(games[i][0], logGame(games[i])), fmt.Sprintf("Game %d\\b", i+1))
		w.expect(w.shown(w.tryPress(games[i][1], "Confirm", fmt.Sprintf("^Game %d$", i+1))), "Confirmed")
		w.wait(7 * time.Hour)
	}
	w.expect(w.run("Mod", "/result set result:win round:7 player:"+games[6][2]), "Game 7: "+games[6][2]+" won")
	games[6][0], games[6][2] = games[6][2], games[6][0]

	w.wait(3 * day)
	w.expectPosts(1, "January · Playoff")
	w.expect(w.run("P01", "/queue"), "is over")
	for range 2 {
		w.play()
		w.wait(day)
	}
	w.wait(day)
	w.expectPosts(1, "is the champion")
	w.expectPosts(len(games)-1, `^✅ Game \d+`)

	// The wagers, replayed the obvious way.
	scores := map[string]int{}
	for _, pod := range games {
		for _, loser := range pod[1:] {
			wager := (1000 + scores[loser]) * 7 / 100
			scores[loser], scores[pod[0]] = scores[loser]-wager, scores[pod[0]]+wager
		}
	}
	badges := map[string]int{}
	w.read(func(l *league.League) {
		for _, row := range l.Standings().Rows {
			if badges[row.Entrant.Badge.String()]++; int(row.Points) != 1000+scores[row.Entrant.Name] {
				t.Errorf("%s has %v, want %d", row.Entrant.Name, row.Points, 1000+scores[row.Entrant.Name])
			}
		}
	})
	w.expect(fmt.Sprint(badges), `^map\[:24 Champion:1 Finalist:3 Top 16:12\]$`)

	w.run("Mod", "/league export")
	files := map[string][]byte{}
	for _, file := range w.answers[w.member("Mod").ID].Message.Files {
		files[file.Name] = file.Data
	}
	byEntry := []settings.Assignment{{Key: "last-tiebreak", Value: "entry"}}
	for name, options := range map[string]sheet.Options{"results.csv": {Preset: "hareruya", Set: byEntry}, "league.json": {}} {
		file, err := sheet.Read(bytes.NewReader(files[name]), options)
		w.check(err)
		var ranked bytes.Buffer
		w.check(sheet.WriteStandings(&ranked, league.FromData(file.Data)))
		if !bytes.Equal(ranked.Bytes(), files["standings.csv"]) {
			t.Errorf("%s ranks as\n%s\nwant\n%s", name, &ranked, files["standings.csv"])
		}
	}
}

// BenchmarkOpenPlay times whole interactions as a season grows. Each /standings follows a new
// result, so none is served from the cache. Its ns/op is the median of the command alone.
//
//	go test ./bot -run '^$' -bench OpenPlay -benchtime 200x
func BenchmarkOpenPlay(b *testing.B) {
	const room = 500 // for the games that the benchmark adds
	for _, games := range []int{200, 2000, league.MaxGames - room} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			w, random := newWorld(b, func(c *rig.Config) { c.Sandbox.Validate = nil }), rand.New(rand.NewPCG(8, 0))
			w.run("Mod", "/league create name:Hall preset:hareruya pairing:open")
			w.enrol(hallPlayers)
			w.fillSeason(games, random)
			timed := func(who, typed, want string) time.Duration {
				began := time.Now()
				answer, err := w.member(who).Run(w.ctx, w.here, typed)
				spent := time.Since(began)
				w.expect(w.shown(answer, err), want)
				return spent
			}
			for _, command := range []string{"report", "standings"} {
				b.Run(command, func(b *testing.B) {
					w.fatalf = b.Fatalf
					var times []time.Duration
					for b.Loop() {
						pod := drawPod(random)
						spent := timed(pod[0], logGame(pod), "Saved")
						w.change(func(e *league.Edit) error {
							e.Actor.Account = w.member(pod[1]).ID
							return report.Confirm(e, e.Table(e.LastTable), e.LastReport)
						})
						if command == "standings" {
							spent = timed(pod[0], "/standings", "Standings")
						}
						times = append(times, spent)
					}
					slices.Sort(times)
					b.ReportMetric(float64(times[len(times)/2]), "ns/op")
				})
			}
		})
	}
}

// fillSeason adds games that are confirmed and past dispute, and throws their tables' posts away.
func (w *world) fillSeason(games int, random *rand.Rand) {
	var id int64
	w.change(func(e *league.Edit) error {
		id = e.ID
		for range games {
			var pod []league.Member
			for _, name := range drawPod(random) {
				pod = append(pod, e.ByAccount(w.member(name).ID).Member)
			}
			e.Actor = pod[0]
			t, err := report.LogGame(e, report.Game{Opponents: pod[1:], Result: "win", Table: report.NewGame})
			for _, e.Actor = range pod[1:] {
				if err == nil {
					err = report.Confirm(e, t, t.Reports[0].ID)
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	posts, err := w.Store.Posts(w.ctx, id)
	w.check(err)
	var dropping errgroup.Group // together, so that they share commits
	for _, post := range slices.DeleteFunc(posts, func(p storage.Pending) bool { return p.Table == 0 }) {
		dropping.Go(func() error { return w.Store.Record(w.ctx, storage.Delivery{League: id, Pending: post, Done: true}) })
	}
	w.check(dropping.Wait())
	w.wait(2 * day)
}
