package sheet

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/rules/scoring"
)

// largeLeague is as wordy as a real one gets: every table was reminded, arranged, reported and
// confirmed, and every deck is a long link. In open play each round is a game.
func largeLeague(t testing.TB, kind string, players, rounds int) *league.League {
	random := rand.New(rand.NewPCG(1, 2))
	d := league.New(league.Header{Name: "Large", Seed: 7}, settingsOf(t, kind)).Data()
	s := &d.Phases[0].Settings
	for i := range players {
		d.Entrants = append(d.Entrants, &league.Entrant{ID: i + 1, Member: member(i + 100), Status: league.Active, Deck: fmt.Sprintf("https://example.com/%0180d", i)})
	}
	for round := 1; round <= rounds; round++ {
		paired := opening.AddDate(0, 0, 7*round)
		deadline, seated := paired.Add(168*time.Hour), random.Perm(players)
		sometime := func() time.Time { return paired.Add(time.Duration(random.IntN(500_000)) * time.Second) }
		if s.OpenPlay() {
			seated, d.LastGame = seated[:s.TableSize()], round
		} else {
			d.Rounds = append(d.Rounds, &league.Round{Number: round, Phase: 1, Paired: paired, Deadline: deadline})
		}
		number := 0
		for pod := range slices.Chunk(seated, s.TableSize()) {
			number, d.LastTable, d.LastReport = number+1, d.LastTable+1, d.LastReport+1
			table := &league.Table{
				ID: d.LastTable, Phase: 1, Round: round, Number: number, Created: paired, Basis: league.ByReport, Final: true,
				Deadline: league.Window{From: paired, Ends: deadline, Told: true}, Proceedings: league.Proceedings{Reminded: deadline.Add(-48 * time.Hour), Agreed: sometime().Truncate(time.Hour)},
			}
			if s.OpenPlay() {
				table.Kind, table.Round, table.Number = league.Logged, 0, round
			}
			for _, i := range pod {
				table.Seats = append(table.Seats, league.Seat{Score: league.Score{Entrant: i + 1, Outcome: scoring.Loss}, Deck: d.Entrants[i].Deck, Tried: true})
			}
			table.Seats[0].Outcome = scoring.Win
			if !s.Pods() {
				table.Seats[0].GameWins, table.Seats[1].GameWins = 2, random.IntN(2)
			}
			table.Reports = []league.Report{{ID: d.LastReport, Result: table.Result(), At: sometime(), Backers: []int{pod[0] + 1, pod[1] + 1}}}
			d.Tables = append(d.Tables, table)
		}
	}
	return league.FromData(d)
}

var keep = flag.String("keep", "", "a folder for the benchmarks' files, to time the program on")

func eachSize(b *testing.B, run func(b *testing.B, name string, l *league.League)) {
	for _, size := range []struct {
		kind            string
		players, rounds int
	}{{"swiss", 16, 4}, {"swiss", 1024, 10}, {"swiss", 4096, 64}, {"hareruya pairing=open", 256, 20000}} {
		name := fmt.Sprintf("%dx%d", size.players, size.rounds)
		b.Run(name, func(b *testing.B) { run(b, name, largeLeague(b, size.kind, size.players, size.rounds)) })
	}
}

// BenchmarkStandings is all that `podium standings` does.
func BenchmarkStandings(b *testing.B) {
	eachSize(b, func(b *testing.B, name string, l *league.League) {
		for format, write := range map[string]func(io.Writer, *league.League) error{"csv": WriteResults, "json": WriteLeague} {
			text := written(b, write, l)
			if *keep != "" {
				if err := os.WriteFile(filepath.Join(*keep, name+"."+format), []byte(text), 0o644); err != nil {
					b.Fatal(err)
				}
			}
			b.Run(format, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					file, err := Read(strings.NewReader(text), Options{Preset: string(l.Settings().Preset)})
					if err == nil {
						err = WriteStandings(new(bytes.Buffer), league.FromData(file.Data))
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	})
}

func BenchmarkExport(b *testing.B) {
	eachSize(b, func(b *testing.B, _ string, l *league.League) {
		for b.Loop() {
			if _, err := Export(l, 10<<20); err != nil {
				b.Fatal(err)
			}
		}
	})
}
