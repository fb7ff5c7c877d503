package simulate

import (
	"fmt"
	"maps"
	"reflect"
	"testing"

	"podium/league"
	"podium/league/scoring"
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
		want, got := map[league.Result]bool{{}: true}, map[league.Result]bool{}
		for n := range 5 * 5 * 12 {
			typed := league.Typed{Side: 1, Text: fmt.Sprintf("%d-%d-%d", n%5, n/5%5, n/25)}
			if result, err := l.ReadResult(l.Settings(), []int{1, 2}, typed); err == nil {
				want[result] = true
			}
		}
		rules := l.Settings().Rules()
		for _, e := range scoredEndings(&rules, 2) {
			got[e.Result] = true
		}
		if !maps.Equal(got, want) {
			t.Errorf("best of %d: got %v, want %v", bestOf, got, want)
		}
	}
}

// Proofs leave game scores out on the strength of this list.
func TestReadsGamesNamesEveryTiebreakerThatDoes(t *testing.T) {
	l := seasonAfter(t, "swiss rounds=3", 8, 3, 1).League
	for _, tiebreaker := range scoring.Tiebreakers() {
		event := l.Event(3)
		event.Phases[0].Tiebreakers = []string{tiebreaker.Key}
		before := scoring.Rank(event)
		for _, round := range event.Rounds {
			round.Tables[0].GameDraws += 5
			round.Tables[1].Seats[0].GameWins++
		}
		if changed := !reflect.DeepEqual(before.Rows, scoring.Rank(event).Rows); changed != readsGames(tiebreaker) {
			t.Errorf("%s: changed by game scores is %t", tiebreaker.Key, changed)
		}
	}
}
