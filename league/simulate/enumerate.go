package simulate

import (
	"context"
	"iter"

	"podium/league/scoring"
)

// A future is one way for the league to end.
type future struct {
	standings *scoring.Standings
	outcome   scoring.Outcome // at the table in question, or anyOutcome
	chance    float64
}

// canEnumerate reports whether the tables are all that is left, and have few enough endings.
// Rounds that are still to be paired are never enumerated, because chance has a part in pairing.
func (o *Outlook) canEnumerate(open []openTable) bool {
	const mostFutures = 20_000
	futures, limit := 1, min(mostFutures, stepBudget/2/o.rankSteps(len(o.event.Rounds)))
	for _, t := range open {
		if futures *= len(t.endings); futures > limit {
			return false
		}
	}
	return o.roundsLeft == 0
}

// futures ranks a draft with every combination of its tables' endings. It stops early if ctx ends.
func (q question) futures(ctx context.Context, event scoring.Event, open []openTable) iter.Seq[future] {
	return func(yield func(future) bool) {
		var walk func(open []openTable, f future) bool
		walk = func(open []openTable, f future) bool {
			if len(open) == 0 {
				f.standings = scoring.Rank(event)
				return ctx.Err() == nil && yield(f)
			}
			t := open[0]
			for _, e := range t.endings {
				t.end(e)
				next := future{outcome: f.outcome, chance: f.chance * e.chance}
				if q.concerns(t) {
					next.outcome = e.OutcomeOf(t.seatOf(q.player))
				}
				if !walk(open[1:], next) {
					return false
				}
			}
			return true
		}
		walk(open, future{outcome: anyOutcome, chance: 1})
	}
}
