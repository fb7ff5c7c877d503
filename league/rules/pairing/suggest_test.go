package pairing

import (
	"slices"
	"testing"
)

func TestSuggest(t *testing.T) {
	for pods, rows := range map[bool]map[int]Suggestion{
		false: {
			0: {}, 1: {}, 2: {1, 0}, 3: {2, 0}, 4: {2, 4}, 8: {3, 4}, 9: {4, 4}, 15: {4, 4}, 16: {4, 8}, 17: {5, 8},
			128: {7, 8}, 129: {8, 8}, 409: {8, 8}, 410: {9, 8}, 672: {9, 8}, 673: {10, 8}, 1499: {10, 8}, 1500: {15, 8},
		},
		true: {
			2: {}, 3: {2, 0}, 4: {2, 4}, 16: {2, 4}, 17: {3, 7}, 24: {3, 7}, 25: {4, 10}, 32: {4, 10}, 40: {5, 13},
			41: {5, 16}, 64: {5, 16}, 128: {6, 16}, 129: {7, 40}, 256: {7, 40}, 512: {8, 40}, 513: {9, 64},
		},
	} {
		for players, want := range rows {
			if got := Suggest(players, pods); got != want {
				t.Errorf("%d players, pods %v: got %v, want %v", players, pods, got, want)
			}
		}
	}
}

func TestPointsForCutMatchesPlayedEvents(t *testing.T) {
	for _, c := range []struct{ players, rounds, cut, size, win int }{
		{8, 3, 4, 2, 3}, {16, 4, 8, 2, 3}, {32, 5, 8, 2, 3}, {64, 6, 8, 2, 3}, {200, 8, 8, 2, 3},
		{16, 2, 4, 4, 7}, {32, 4, 10, 4, 7}, {64, 5, 16, 4, 7},
	} {
		estimate := int64(PointsForCut(c.players, c.rounds, c.cut, c.size, c.win, 1))
		near := 0
		for seed := range uint64(40) {
			last := newLeague(c.players, c.size, seed).skip(t, c.rounds).Players[c.cut-1]
			if max(last.Points-estimate, estimate-last.Points) <= 1 {
				near++
			}
		}
		if near <= 20 {
			t.Errorf("%+v: %d was within a point in only %d of 40 events", c, estimate, near)
		}
	}
	if got := PointsForCut(8, 3, 8, 2, 3, 1); got != 0 {
		t.Errorf("a cut that takes everybody needs %d points", got)
	}
}

func TestSafePoints(t *testing.T) {
	for _, c := range []struct{ players, rounds, cut, size, win, want int }{
		{32, 5, 8, 2, 3, 12}, {8, 3, 4, 2, 3, 6}, {16, 4, 8, 2, 3, 9}, {64, 6, 8, 2, 3, 15}, {128, 7, 8, 2, 3, 18},
		{9, 4, 4, 2, 3, 12}, {16, 2, 4, 4, 7, 14}, {32, 4, 10, 4, 7, 21}, {8, 3, 8, 2, 3, 0}, {8, 3, 0, 2, 3, 0}, {64, 2, 8, 2, 3, 0},
	} {
		if got := SafePoints(c.players, c.rounds, c.cut, c.size, c.win, 1); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// mostOutsideCut plays every result of every table, with neighbours seated together, and returns
// the most points that the first player outside the cut ends with.
func mostOutsideCut(players, rounds, cut, tableSize, win int) (most int) {
	standings := [][]int{make([]int, players)}
	for range rounds {
		first := 0
		for _, pl := range layOut(players, tableSize, false) {
			var next [][]int
			for _, points := range standings {
				drawn := slices.Clone(points)
				for seat := first; seat < first+pl.size; seat++ {
					won := slices.Clone(points)
					won[seat] += win
					drawn[seat]++
					next = append(next, won)
				}
				next = append(next, drawn)
			}
			standings, first = next, first+pl.size
		}
		for _, points := range standings {
			slices.Sort(points)
			slices.Reverse(points)
		}
		slices.SortFunc(standings, slices.Compare)
		standings = slices.CompactFunc(standings, slices.Equal)
	}
	for _, points := range standings {
		most = max(most, points[cut])
	}
	return most
}

func TestNoResultsPutSafePointsOutsideTheCut(t *testing.T) {
	for size, win := range map[int]int{2: 3, 4: 7} {
		for players := 5; players <= 10; players++ {
			for cut := 1; cut <= 4; cut++ {
				safe := SafePoints(players, 3, cut, size, win, 1)
				if most := mostOutsideCut(players, 3, cut, size, win); safe != 0 && most >= safe {
					t.Errorf("%d players at tables of %d, Top %d: %d is called safe, and %d can miss", players, size, cut, safe, most)
				}
			}
		}
	}
}

// Real rounds part neighbours to avoid rematches, and move byes and short pods about.
func TestSafePointsMakeTheCutInPlayedEvents(t *testing.T) {
	for size, win := range map[int]int{2: 3, 4: 7} {
		for players := 5; players <= 70; players++ {
			usual := Suggest(players, size > 2)
			safe := int64(SafePoints(players, usual.Rounds, usual.Cut, size, win, 1))
			for seed := range uint64(10) {
				l := newLeague(players, size, seed)
				l.rehearsed = size > 2 // which parts neighbours more
				l.playPlanned(t, usual.Rounds)
				if outside := l.Players[usual.Cut].Points; outside >= safe {
					t.Errorf("%d players at tables of %d: %d is called safe, and %d missed", players, size, safe, outside)
				}
			}
		}
	}
}
