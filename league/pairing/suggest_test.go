package pairing

import "testing"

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
