package pairing

import (
	"maps"
	"slices"
	"testing"
)

func (l *league) byes() map[int]int {
	byes := map[int]int{}
	for _, p := range l.Players {
		byes[p.ID] = p.Byes
	}
	return byes
}

func byesAfter(round Round, byes map[int]int) map[int]int {
	byes = maps.Clone(byes)
	for _, id := range round.Byes {
		byes[id]++
	}
	return byes
}

// evenByes reports whether nobody rests in a round while someone with fewer byes plays.
func evenByes(round Round, byes map[int]int) bool {
	return !slices.ContainsFunc(slices.Concat(round.Tables...), func(playing int) bool {
		return slices.ContainsFunc(round.Byes, func(resting int) bool { return byes[resting] > byes[playing] })
	})
}

func TestByesGoRoundBeforeAnyoneHasAnother(t *testing.T) {
	for _, mode := range []Mode{Swiss, Power, Random} {
		for i, c := range []struct{ players, size int }{{18, 4}, {7, 2}, {7, 4}, {11, 3}, {14, 5}, {35, 4}} {
			for _, rehearsed := range []bool{false, true} {
				l := newLeague(c.players, c.size, uint64(i))
				l.Mode, l.LeftoverByes, l.rehearsed = mode, true, rehearsed
				for l.RoundsAfter = 8; l.RoundsAfter >= 0; l.RoundsAfter-- {
					if i > 0 {
						l.churn(c.size, c.players)
					}
					if byes := l.byes(); !evenByes(l.play(t, 1)[0], byes) {
						t.Errorf("%s %+v, rehearsed %v: byes went from %v to %v", mode, c, rehearsed, byes, l.byes())
					}
				}
			}
		}
	}
}
