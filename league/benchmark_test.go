package league_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"podium/league"
	"podium/league/scoring"
)

// swissSeason has played all of its rounds but the last, which is open.
func swissSeason(t testing.TB, players, rounds int) *season {
	s := startSeeded(t, players, "swiss", 1, nil).weekly()
	for range rounds - 1 {
		s.playRound()
		s.untilDeadline()
	}
	return s
}

// openSeason has 40 players, and a game every ten minutes.
func openSeason(t testing.TB, games int) *season {
	s := startSeeded(t, 40, "hareruya pairing=open max-games-per-week=1000", 1, nil)
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		at := random.Perm(40)
		s.game(nameOf(at[0]), nameOf(at[1]), nameOf(at[2]), nameOf(at[3]))
		s.now = s.now.Add(10 * time.Minute)
		s.forget()
	}
	return s
}

// timeReports times a report and its confirmation, with the rollback that makes room for the next.
func timeReports(b *testing.B, s *season, table func() *league.Table, who string, reporting operation) {
	for b.Loop() {
		_, first, err := s.Apply(member(who), s.now, reporting)
		if err != nil {
			b.Fatal(err)
		}
		other := s.Entrant(table().Others(s.player(who).ID)[0])
		_, second, err := s.Apply(other.Member, s.now, confirm(table().Report))
		if err != nil {
			b.Fatal(err)
		}
		second()
		first()
	}
}

func BenchmarkReport(b *testing.B) {
	for _, size := range [][2]int{{16, 4}, {1024, 10}} {
		b.Run(fmt.Sprintf("%d players, round %d", size[0], size[1]), func(b *testing.B) {
			s := swissSeason(b, size[0], size[1])
			table, a, _ := s.match(1)
			timeReports(b, s, func() *league.Table { return table }, a, report(table, "2-1"))
		})
	}
	for _, games := range []int{1000, 5000, league.MaxGames - 1} {
		b.Run(fmt.Sprint(games, " open games"), func(b *testing.B) {
			s := openSeason(b, games)
			timeReports(b, s, s.lastGame, "A", logGame("win", "B", "C", "D"))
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
					_, rollback, _ := s.Apply(member(mod), s.now, deck("A", "Elves"))
					rollback() // empties the cache
					s.Standings()
				}
			})
			b.Run("scoring", func(b *testing.B) {
				event := s.Event(len(s.Rounds))
				for b.Loop() {
					scoring.Rank(event)
				}
			})
		})
	}
	compare("1024 players, round 10", func(t testing.TB) *season { return swissSeason(t, 1024, 10) })
	for _, games := range []int{1000, 5000, league.MaxGames} {
		compare(fmt.Sprint(games, " open games"), func(t testing.TB) *season { return openSeason(t, games) })
	}
}
