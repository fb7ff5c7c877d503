package pairing

import (
	"slices"
	"testing"
)

func TestDesignsSeatEveryoneAndNeverRepeat(t *testing.T) {
	for _, d := range designs {
		var tables [][]int
		for _, round := range d.rounds {
			if got := slices.Sorted(slices.Values(slices.Concat(round...))); !slices.Equal(got, upTo(d.roles)) {
				t.Errorf("%d roles: a round seats %v", d.roles, got)
			}
			tables = append(tables, round...)
		}
		for pair, times := range timesMet(tables) {
			if times > 1 {
				t.Errorf("%d roles: %v meet %d times", d.roles, pair, times)
			}
		}
	}
}

func TestSeasonsThatNeedADesignStayClean(t *testing.T) {
	for _, c := range []struct{ players, size, rounds int }{{24, 4, 7}, {22, 4, 7}, {18, 3, 8}} {
		l := newLeague(c.players, c.size, 1)
		l.playPlanned(t, c.rounds)
		if total, _ := l.repeats(); total > 0 {
			t.Errorf("%+v: %d repeats", c, total)
		}
	}
}

func TestADesignSurvivesADrop(t *testing.T) {
	l := newLeague(24, 4, 1)
	for round := range 7 {
		if round == 3 {
			l.Players = l.Players[:23]
		}
		l.RoundsAfter = 6 - round
		l.play(t, 1)
	}
	if total, _ := l.repeats(); total > 0 {
		t.Errorf("%d repeats", total)
	}
}
