package league

import (
	"math/rand/v2"
	"slices"

	"podium/league/pairing"
)

// StandingsHidden reports whether ranks, points and records are kept from all but the moderators.
func (l *League) StandingsHidden() bool { return l.Settings().HiddenStandings && !l.PastRegularPlay() }

// outOfRankOrder shuffles a round's tables and sorts its byes, since the pairer puts the leaders first.
func outOfRankOrder(seating pairing.Round, seed uint64) pairing.Round {
	moved, tables := rand.New(rand.NewPCG(seed, 0)).Perm(len(seating.Tables)), slices.Clone(seating.Tables)
	for from, to := range moved {
		seating.Tables[to] = tables[from]
	}
	for i, note := range seating.Quality.Notes {
		seating.Quality.Notes[i].Table = moved[note.Table]
	}
	slices.Sort(seating.Byes)
	return seating
}
