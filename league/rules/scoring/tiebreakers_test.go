package scoring

import (
	"reflect"
	"slices"
	"testing"
)

// Settings, views and proofs go by these fields, so each is held against what the formula does.
func TestTiebreakersAreAsTheirEntriesSay(t *testing.T) {
	for _, tiebreaker := range Tiebreakers() {
		build := func() Event { return tidyEvent(swissRules(tiebreaker.Key), 9, 4) }
		before := Rank(build())
		changedBy := func(change func(Event)) bool {
			e := build()
			change(e)
			return !reflect.DeepEqual(before.Rows, Rank(e).Rows)
		}
		working, fractional, sameAsPoints := before.Explain(0, 0), false, true
		for _, row := range before.Rows {
			fractional = fractional || row.Values[0] != float64(int(row.Values[0]))
			sameAsPoints = sameAsPoints && row.Values[0] == row.Points
		}
		for field, agrees := range map[string]bool{
			"ReadsGames": tiebreaker.ReadsGames == changedBy(func(e Event) {
				for _, round := range e.Rounds {
					round.Tables[0].GameDraws += 5
					round.Tables[1].Seats[0].GameWins++
				}
			}),
			"NeedsRounds":  tiebreaker.NeedsRounds == changedBy(func(e Event) { slices.Reverse(e.Rounds) }),
			"SameAsPoints": tiebreaker.SameAsPoints == sameAsPoints,
			"Decimals":     tiebreaker.Decimals > 0 == fractional,
			"Unit":         !tiebreaker.Unit.Empty() == (working.Method == Ratio),
		} {
			if !agrees {
				t.Errorf("%s: %s is wrong", tiebreaker.Key, field)
			}
		}
	}
}
