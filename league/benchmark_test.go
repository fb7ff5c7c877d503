package league_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"podium/league"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/rules/scoring"
)

// swissSeason has played all of its rounds but the last, which is open.
func swissSeason(t testing.TB, players, rounds int) *season {
	s, random := startSeeded(t, players, "swiss", 1, unchecked), rand.New(rand.NewPCG(1, 2))
	data := s.Data()
	for round := 1; round <= rounds; round++ {
		open := round == rounds
		data.Rounds = append(data.Rounds, &league.Round{Number: round, Phase: 1, Paired: s.now, Open: open})
		for i, at := 0, random.Perm(players); i < players; i += 2 {
			data.LastTable++
			table := &league.Table{ID: data.LastTable, Phase: 1, Round: round, Number: i/2 + 1, Deadline: league.Window{Told: true}}
			for _, score := range league.Won([]int{at[i] + 1, at[i+1] + 1}, at[i]+1, 2, 0).Scores {
				if open {
					score = league.Score{Entrant: score.Entrant}
				} else {
					table.Basis, table.Final = league.ByImport, true
				}
				table.Seats = append(table.Seats, league.Seat{Score: score})
			}
			data.Tables = append(data.Tables, table)
		}
	}
	s.League = league.FromData(data)
	return s
}

// openSeason has 40 players, and a game every ten minutes.
func openSeason(t testing.TB, games int) *season {
	s := startSeeded(t, 40, "hareruya pairing=open max-games-per-week=1000", 1, unchecked)
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		at := random.Perm(40)
		s.game(nameOf(at[0]), nameOf(at[1]), nameOf(at[2]), nameOf(at[3]))
		s.wait(10 * time.Minute)
		s.forget()
	}
	s.wait(2 * day)
	return s
}

// timeEdit times an edit up to its commit, which is left out so that each finds the same league.
func timeEdit(b *testing.B, name string, s *season, who string, after time.Duration, op operation) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			e, err := progress.Draft(s.League, member(who), s.now.Add(after), op)
			if err != nil {
				b.Fatal(err)
			}
			if changes := e.Changes(); len(changes.Tables) != 1 {
				b.Fatalf("%d tables changed", len(changes.Tables))
			}
		}
	})
}

func BenchmarkRounds(b *testing.B) {
	for _, size := range [][2]int{{16, 4}, {1024, 10}, {league.MaxPlayers, league.MaxRounds}} {
		b.Run(fmt.Sprintf("%d players, round %d", size[0], size[1]), func(b *testing.B) {
			s := swissSeason(b, size[0], size[1])
			table, first, second := s.match(1)
			timeEdit(b, "report", s, first, 0, func(e *league.Edit) error {
				typed := league.Typed{Text: "2-1"}
				meant, err := report.TableToReport(e.League, entrant(e, first), typed, nil, e.Now)
				if err != nil {
					return err
				}
				return report.Submit(e, meant, typed)
			})
			s.do(first, reporting(table, "2-1"))
			timeEdit(b, "confirm", s, second, 0, confirm(version(table, 0)))
			timeEdit(b, "tick", s, bot, day, s.ticking)
		})
	}
}

func BenchmarkOpenPlay(b *testing.B) {
	for _, games := range []int{1000, league.MaxGames - 1} {
		b.Run(fmt.Sprint(games, " games"), func(b *testing.B) {
			s := openSeason(b, games)
			timeEdit(b, "log", s, "A", 0, logGame("win", "B", "C", "D"))
			s.do("A", logGame("win", "B", "C", "D"))
			timeEdit(b, "confirm", s, "B", 0, confirm(version(s.lastGame(), 0)))
			timeEdit(b, "expire", s, bot, day, s.ticking)
			s.do("B", confirm(version(s.lastGame(), 0)))
			timeEdit(b, "tick", s, bot, day, s.ticking)
		})
	}
}

// Each league is ranked through League, as after a result, and by scoring alone.
func BenchmarkStandings(b *testing.B) {
	compare := func(name string, build func(testing.TB) *season) {
		b.Run(name, func(b *testing.B) {
			s := build(b)
			b.Run("league", func(b *testing.B) {
				for b.Loop() {
					_ = progress.Apply(s.League, member(mod), s.now, func(e *league.Edit) error { e.Seed++; return nil }) // so that no ranking is kept
					s.Standings()
				}
			})
			b.Run("scoring", func(b *testing.B) {
				event := s.Event(s.LastRound())
				for b.Loop() {
					scoring.Rank(event)
				}
			})
		})
	}
	compare("1024 players, round 10", func(t testing.TB) *season { return swissSeason(t, 1024, 10) })
	for _, games := range []int{1000, league.MaxGames} {
		compare(fmt.Sprint(games, " open games"), func(t testing.TB) *season { return openSeason(t, games) })
	}
}
