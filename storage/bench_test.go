package storage

import (
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"testing"

	"podium/league"
	"podium/league/rules/scoring"
	"podium/storage/storagetest"
)

func benchBoth(b *testing.B, name string, bench func(*testing.B, subject)) {
	b.Run(name+"/sqlite", func(b *testing.B) { bench(b, open(b, storagetest.SQLite(b))) })
	b.Run(name+"/postgres", func(b *testing.B) { bench(b, open(b, storagetest.Postgres(b))) })
}

// played makes a league whose last round has just been paired, with the earlier ones reported and final.
func played(channel string, players, rounds int) *league.League {
	data := blank(channel, channel).Data()
	week := league.Window{From: start, Ends: start.AddDate(0, 0, 7), Told: true}
	for id := 1; id <= players; id++ {
		data.Entrants = append(data.Entrants, &league.Entrant{ID: id, Member: player(id), Status: league.Active, Placed: true})
	}
	for round := 1; round <= rounds; round++ {
		data.Rounds = append(data.Rounds, &league.Round{Number: round, Phase: 1, Paired: start, Open: round == rounds, Cards: true})
		for n := range players / 2 {
			data.LastTable++
			a, b := n+1, players/2+(n+round)%(players/2)+1
			t := &league.Table{ID: data.LastTable, Phase: 1, Round: round, Number: n + 1, Created: start, Deadline: week, Seats: []league.Seat{{Score: league.Score{Entrant: a}}, {Score: league.Score{Entrant: b}}}}
			data.Tables = append(data.Tables, t)
			if round < rounds {
				data.LastReport++
				t.Basis, t.Final = league.ByReport, true
				t.Seats[0].Outcome, t.Seats[0].GameWins, t.Seats[1].Outcome = scoring.Win, 2, scoring.Loss
				t.Reports = []league.Report{{ID: t.ID, Result: t.Result(), At: start, Backers: []int{a, b}}}
			}
		}
	}
	return league.FromData(data)
}

// seed saves and caches leagues made by played.
func (s subject) seed(leagues, players, rounds int) []int64 {
	ids := make([]int64, leagues)
	check(s.t, errors.Join(together(leagues, func(i int) (err error) {
		if ids[i], err = s.Create(s.ctx, by(0), played(strconv.Itoa(i), players, rounds), found(0)); err != nil {
			return err
		}
		return s.Read(s.ctx, ids[i], func(*league.League) error { return nil })
	})...))
	return ids
}

// reportAnew makes the nth report of a run. Each differs from the one before it at its table.
func (s subject) reportAnew(id int64, n int) error {
	w := by(id)
	w.Request = strconv.Itoa(1e18 + n)
	return s.Update(s.ctx, w, func(e *league.Edit) error {
		tables := e.TablesIn(e.LastRound())
		t, score := tables[e.LastReport%len(tables)], "2-0"
		if len(t.Reports) > 0 && t.Reports[0].Result.Games() == score {
			score = "2-1"
		}
		return reporting(t.ID, score)(e)
	})
}

func BenchmarkConcurrentReports(b *testing.B) {
	const clients, reports = 64, 4000
	for _, size := range []struct{ leagues, players int }{{1, 1024}, {200, 32}} {
		benchBoth(b, fmt.Sprint("leagues=", size.leagues), func(b *testing.B, s subject) {
			ids := s.seed(size.leagues, size.players, 1)
			var made atomic.Int64
			for b.Loop() {
				check(b, errors.Join(together(clients, func(int) (err error) {
					for i := 0; i < reports/clients && err == nil; i++ {
						n := int(made.Add(1))
						err = s.reportAnew(ids[n%len(ids)], n)
					}
					return err
				})...))
			}
			equal(b, s.number("SELECT count(*) FROM requests"), int(made.Load()))
			b.ReportMetric(float64(made.Load())/b.Elapsed().Seconds(), "reports/s")
		})
	}
}

func BenchmarkOneReport(b *testing.B) {
	for _, players := range []int{16, 1024, 4096} {
		benchBoth(b, fmt.Sprint("players=", players), func(b *testing.B, s subject) {
			id := s.seed(1, players, 10)[0]
			for n := 0; b.Loop(); n++ {
				check(b, s.reportAnew(id, n))
			}
		})
	}
}

func BenchmarkFindAndRead(b *testing.B) {
	benchBoth(b, "leagues=200", func(b *testing.B, s subject) {
		s.seed(200, 2, 0)
		for b.Loop() {
			check(b, s.Read(s.ctx, must(s.Leagues(s.ctx, "7"))[0].ID, func(*league.League) error { return nil }))
		}
	})
}

// BenchmarkPairing includes the pairing itself, of a first round.
func BenchmarkPairing(b *testing.B) {
	for _, size := range []struct{ leagues, players int }{{1, 4096}, {1000, 32}} {
		benchBoth(b, fmt.Sprintf("%dx%d", size.leagues, size.players), func(b *testing.B, s subject) {
			for b.Loop() {
				b.StopTimer()
				check(b, s.exec("DELETE FROM leagues"))
				ids := s.seed(size.leagues, size.players, 0)
				b.StartTimer()
				check(b, errors.Join(together(len(ids), func(i int) error { return s.Update(s.ctx, by(ids[i]), pair) })...))
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, size := range []struct{ players, rounds int }{{32, 5}, {4096, 64}} {
		benchBoth(b, fmt.Sprintf("%dx%d", size.players, size.rounds), func(b *testing.B, s subject) {
			id := s.seed(1, size.players, size.rounds)[0]
			for b.Loop() {
				s.cache.forget(id)
				check(b, s.Read(s.ctx, id, func(*league.League) error { return nil }))
			}
		})
	}
}
