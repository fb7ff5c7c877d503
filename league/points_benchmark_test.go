package league_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"podium/league"
	"podium/league/progress"
	"podium/league/rules/scoring"
)

// placedSeason has 1,024 players, in pods with places and three bonuses each. With no rounds they are games of open play.
func placedSeason(t testing.TB, rules string, rounds, tables int) *season {
	const players, podSize = 1024, 4
	s, random := startSeeded(t, players, rules, 1, unchecked), rand.New(rand.NewPCG(1, 2))
	data := s.Data()
	for round := 1; len(data.Tables) < tables; round++ {
		if round <= rounds {
			data.Rounds = append(data.Rounds, &league.Round{Number: round, Phase: 1, Paired: s.now})
		}
		for i, pod := range slices.Collect(slices.Chunk(random.Perm(players), podSize))[:min(players/podSize, tables-len(data.Tables))] {
			data.LastTable++
			table := &league.Table{ID: data.LastTable, Phase: 1, Round: round, Number: i + 1, Basis: league.ByImport, Final: true}
			if rounds == 0 {
				table.Kind, table.Round, table.Number = league.Logged, 0, table.ID
			}
			for place, player := range pod {
				table.Seats = append(table.Seats, league.Seat{Score: league.Score{Entrant: player + 1, Outcome: scoring.Loss, Place: place + 1}})
			}
			table.Seats[0].Outcome = scoring.Win
			for _, bonus := range s.Settings().Bonuses {
				table.Bonuses = append(table.Bonuses, league.Bonus{Entrant: pod[random.IntN(podSize)] + 1, Name: bonus.Name, Points: bonus.Points, Times: 1})
			}
			data.Tables = append(data.Tables, table)
		}
	}
	s.League = league.FromData(data)
	return s
}

// BenchmarkHouseRules ranks through League, as after a result.
func BenchmarkHouseRules(b *testing.B) {
	for _, rankBy := range []string{"points", "rating"} {
		for _, size := range []struct {
			pairing        string
			rounds, tables int
		}{{"swiss", 10, 2560}, {"open", 0, league.MaxGames}} {
			b.Run(fmt.Sprintf("%s/%d tables", rankBy, size.tables), func(b *testing.B) {
				s := placedSeason(b, "casual bonus-cap=2 rank-by="+rankBy+" pairing="+size.pairing, size.rounds, size.tables)
				for b.Loop() {
					_ = progress.Apply(s.League, member(mod), s.now, func(e *league.Edit) error { e.Seed++; return nil }) // so that no ranking is kept
					s.Standings()
				}
			})
		}
	}
}
