package simulate

import (
	"iter"
	"maps"
	"math"
	"slices"

	"podium/league/rules/scoring"
)

// A tally adds up futures for every player, overall and by the outcome at the table that they ask about.
type tally struct {
	outcomes []scoring.Outcome // by player, in the future in hand

	weight, made []byOutcome[float64]
	total        float64
	samples      int                 // 0 unless the futures were sampled
	lines        map[float64]float64 // the weight of each cut line
}

func newTally(outcomes []scoring.Outcome) *tally {
	return &tally{
		outcomes: outcomes, lines: map[float64]float64{},
		weight: make([]byOutcome[float64], len(outcomes)), made: make([]byOutcome[float64], len(outcomes)),
	}
}

// shares gives each player's part of a seat in a cut, if they have any. The tied share alike.
func shares(cut *scoring.Cut) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for _, player := range cut.In {
			if !yield(player, 1) {
				return
			}
		}
		for _, player := range cut.Tied {
			if !yield(player, float64(cut.Seats)/float64(len(cut.Tied))) {
				return
			}
		}
	}
}

// add counts a future for everyone.
func (t *tally) add(cut *scoring.Cut, line, weight float64) {
	credit := func(sums *byOutcome[float64], outcome scoring.Outcome, amount float64) {
		sums[anyOutcome] += amount
		if outcome != anyOutcome {
			sums[outcome] += amount
		}
	}
	for player, outcome := range t.outcomes {
		credit(&t.weight[player], outcome, weight)
	}
	for player, share := range shares(cut) {
		credit(&t.made[player], t.outcomes[player], weight*share)
	}
	t.lines[line] += weight
	t.total += weight
}

// addDraws counts a sampled future only for the draws of some players.
func (t *tally) addDraws(cut *scoring.Cut, counts func(player int) bool) {
	for player, outcome := range t.outcomes {
		if outcome == scoring.Draw && counts(player) {
			t.weight[player][scoring.Draw]++
		}
	}
	for player, share := range shares(cut) {
		if counts(player) {
			t.made[player][scoring.Draw] += share
		}
	}
}

// seated reports whether a player had a table in any future.
func (t *tally) seated(player int) bool {
	w := &t.weight[player]
	return w[scoring.Win]+w[scoring.Draw]+w[scoring.Loss] > 0
}

// rarest is the least weight behind any contender's chance, but for the draws that are not in doubt.
func (t *tally) rarest(contends, drawInDoubt []bool) float64 {
	least := t.total
	for player, w := range t.weight {
		if contends[player] && t.seated(player) {
			least = min(least, w[scoring.Win], w[scoring.Loss])
			if drawInDoubt[player] {
				least = min(least, w[scoring.Draw])
			}
		}
	}
	return least
}

func (t *tally) chance(player int, outcome scoring.Outcome) Chance {
	made, weight := t.made[player][outcome], t.weight[player][outcome]
	switch {
	case weight == 0:
		return Chance{Probability: 0.5, Margin: 1}
	case t.samples == 0:
		return Chance{Probability: made / weight}
	}
	return Chance{Probability: made / weight, Margin: margin(made/weight, weight)}
}

// certainties claims a verdict for each chance that no future has spoken against.
func (t *tally) certainties() verdicts {
	claims := make(verdicts, len(t.weight))
	for player := range claims {
		for outcome := range claims[player] {
			switch t.chance(player, scoring.Outcome(outcome)).Probability {
			case 1:
				claims[player][outcome] = Locked
			case 0:
				claims[player][outcome] = Out
			}
		}
	}
	return claims
}

// margin reaches the far end of Wilson's 95% interval, which stays honest for few samples
// and near 0 and 1.
func margin(p, samples float64) float64 {
	const z = 1.96
	pull := z * z / samples
	shift := pull * math.Abs(0.5-p)
	return (shift + z*math.Sqrt((p*(1-p)+pull/4)/samples)) / (1 + pull)
}

func (t *tally) line() Line {
	points := slices.Sorted(maps.Keys(t.lines))
	quantile := func(share float64) float64 {
		left := share * t.total
		for _, line := range points {
			left -= t.lines[line]
			if left <= 0 {
				return line
			}
		}
		return points[len(points)-1]
	}
	return Line{Low: quantile(0.05), Likely: quantile(0.5), High: quantile(0.95)}
}
