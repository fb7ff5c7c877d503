package simulate

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"podium/league"
	"podium/league/rules/scoring"
)

func TestWinningScores(t *testing.T) {
	for needed, want := range map[int][]float64{1: {1}, 2: {0.5, 0.5}, 3: {0.25, 0.375, 0.375}} {
		var got []float64
		for _, score := range winningScores(needed) {
			got = append(got, score.chance)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("first to %d: got %v, want %v", needed, got, want)
		}
	}
}

func TestScoredEndingsAreAllThatALeagueTakes(t *testing.T) {
	for _, bestOf := range []int{1, 3, 5} {
		l := seasonAfter(t, fmt.Sprint("swiss rounds=1 best-of=", bestOf), 2, 0, 1).League
		want, got := map[string]bool{"0 loss 0 loss 0": true}, map[string]bool{}
		for n := range 5 * 5 * 12 {
			typed := league.Typed{Side: 1, Text: fmt.Sprintf("%d-%d-%d", n%5, n/5%5, n/25)}
			if result, err := l.ReadResult(l.Settings(), []int{1, 2}, typed); err == nil {
				a, b := result.Scores[0], result.Scores[1]
				want[fmt.Sprint(result.GameDraws, a.Outcome, a.GameWins, b.Outcome, b.GameWins)] = true
			}
		}
		rules := l.Settings().Rules()
		for _, e := range scoredEndings(&rules, 2) {
			table := e.at(make([]scoring.Seat, 2))
			a, b := table.Seats[0], table.Seats[1]
			got[fmt.Sprint(table.GameDraws, a.Outcome, a.GameWins, b.Outcome, b.GameWins)] = true
		}
		if !maps.Equal(got, want) {
			t.Errorf("best of %d: got %v, want %v", bestOf, got, want)
		}
	}
}

func TestAWheelHoldsEveryChanceExactly(t *testing.T) {
	for _, c := range []struct{ tableSize, bestOf, lists, present int }{
		{2, 1, 0, 2}, {2, 3, 0, 2}, {2, 5, 0, 2}, {4, 1, 0, 1}, {4, 1, 0, 2}, {4, 1, 0, 3}, {4, 1, 0, 4}, {4, 1, 0, 5}, {4, 1, 1, 3}, {4, 1, 1, 4}, {4, 1, 1, 5},
	} {
		rules := &scoring.Rules{TableSize: c.tableSize, BestOf: c.bestOf, Places: slices.Repeat([][]int{{2, 1}}, c.lists)}
		m := newMenu(likelyEndings, rules, make([]scoring.Seat, c.present))
		shares := map[*scoring.Ending]float64{}
		for slot := range uint64(wheelSize) {
			e, _ := m.spin((2*slot + 1) * (math.MaxUint64 / 2 / wheelSize))
			shares[e] += 1.0 / wheelSize
		}
		for i, e := range m.endings {
			if math.Abs(shares[e]-m.chances[i]) > 1e-9 {
				t.Errorf("%+v: %+v came up %v of the time, want %v", c, e.Table, shares[e], m.chances[i])
			}
		}
	}
}
