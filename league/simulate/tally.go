package simulate

import (
	"maps"
	"math"
	"slices"

	"podium/league/scoring"
)

// A tally adds up futures, by the outcome at the player's table and under anyOutcome.
type tally struct {
	weight, made [scoring.Draw + 1]float64
	samples      [scoring.Draw + 1]int // all 0 unless the futures were sampled
	lines        map[float64]float64   // the weight of each cut line
}

func (t *tally) add(outcome scoring.Outcome, weight, share, line float64) {
	for _, under := range slices.Compact([]scoring.Outcome{anyOutcome, outcome}) {
		t.weight[under] += weight
		t.made[under] += weight * share
	}
	t.lines[line] += weight
}

func (t *tally) chance(outcome scoring.Outcome) Chance {
	c := Chance{Probability: t.made[outcome] / t.weight[outcome]}
	if t.samples[outcome] > 0 {
		c.Margin = margin(c.Probability, float64(t.samples[outcome]))
	}
	return c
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
		left := share * t.weight[anyOutcome]
		for _, line := range points {
			if left -= t.lines[line]; left <= 0 {
				return line
			}
		}
		return points[len(points)-1]
	}
	return Line{Low: quantile(0.05), Likely: quantile(0.5), High: quantile(0.95)}
}
