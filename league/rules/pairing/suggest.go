package pairing

import (
	"maps"
	"math"
	"math/bits"
	"slices"
)

// Suggestion is a length for a league: the fewest rounds that separate the field, and a cut.
type Suggestion struct {
	Rounds int
	Cut    int // 0 if none fits
}

type suggestionRow struct {
	upTo int // players
	Suggestion
}

var (
	largeDuelSuggestions = []suggestionRow{
		{409, Suggestion{8, 8}}, {672, Suggestion{9, 8}}, {1499, Suggestion{10, 8}}, {math.MaxInt, Suggestion{15, 8}},
	}
	podSuggestions = []suggestionRow{
		{2, Suggestion{}}, {3, Suggestion{2, 0}}, {16, Suggestion{2, 4}}, {24, Suggestion{3, 7}},
		{32, Suggestion{4, 10}}, {40, Suggestion{5, 13}}, {64, Suggestion{5, 16}}, {128, Suggestion{6, 16}},
		{256, Suggestion{7, 40}}, {512, Suggestion{8, 40}}, {math.MaxInt, Suggestion{9, 64}},
	}
)

// Suggest returns the usual rounds and cut for a field, and nothing for one too small to pair.
func Suggest(players int, pods bool) Suggestion {
	rounds := bits.Len(uint(max(players, 1) - 1))
	rows := podSuggestions
	if !pods {
		rows = append([]suggestionRow{
			{3, Suggestion{rounds, 0}}, {15, Suggestion{rounds, 4}}, {128, Suggestion{rounds, 8}},
		}, largeDuelSuggestions...)
	}
	return rows[slices.IndexFunc(rows, func(r suggestionRow) bool { return players <= r.upTo })].Suggestion
}

// drawRate is the share of tables that PointsForCut expects to be drawn.
const drawRate = 0.05

// PointsForCut returns the points that the last player to make the cut usually has, if all are
// equally skilled and a loss earns nothing. Others on the same points may miss out on tiebreakers.
// It is 0 without a cut, or with one that takes everybody.
func PointsForCut(players, rounds, cut, tableSize, win, draw int) int {
	if cut <= 0 || cut >= players || tableSize < 2 {
		return 0
	}
	winRate := (1 - drawRate) / float64(tableSize)
	playersOn := map[int]float64{0: float64(players)}
	for range rounds {
		next := map[int]float64{}
		for _, points := range slices.Sorted(maps.Keys(playersOn)) {
			next[points+win] += playersOn[points] * winRate
			next[points+draw] += playersOn[points] * drawRate
			next[points] += playersOn[points] * (1 - winRate - drawRate)
		}
		playersOn = next
	}
	above := 0.0
	for _, points := range slices.Backward(slices.Sorted(maps.Keys(playersOn))) {
		above += playersOn[points]
		if math.Round(above) >= float64(cut) {
			return points
		}
	}
	return 0
}

// SafePoints returns points that make the cut whatever happens at the other tables, draws
// included, if each round seats neighbours in the standings and a loss earns nothing. It is 0 if
// there is no cut, if that takes everybody, or if even a perfect record is not safe.
func SafePoints(players, rounds, cut, tableSize, win, draw int) int {
	if cut <= 0 || cut >= players || players < min(tableSize, smallestPod) {
		return 0
	}
	if tableSize > 2 || players%2 == 1 {
		cut-- // Byes and the repeats of pods part neighbours often enough to need a place to spare.
	}
	// Nobody outside the cut does better than this many wins, with every other round drawn.
	wins := mostWinsByRank(players, rounds, tableSize)[cut]
	outside, safe := wins*win+(rounds-wins)*draw, 0
	for w := wins + 1; w <= rounds; w++ {
		for d := range rounds - w + 1 {
			if points := w*win + d*draw; points > outside && (safe == 0 || points < safe) {
				safe = points
			}
		}
	}
	return safe
}

// mostWinsByRank returns the most wins that each rank can end with. Whatever the number of wins,
// a table sends most players to it when its winner is the one who is just short, so each number
// is followed by itself.
func mostWinsByRank(players, rounds, tableSize int) []int {
	wins := make([]int, players)
	for range rounds {
		// By wins so far: the tables at which someone with so many could win.
		gain := make([]int, rounds+1)
		for _, table := range divide(wins, layOut(players, tableSize, false)) {
			for _, had := range slices.Compact(slices.Clone(table)) {
				gain[had]++
			}
		}
		for rank, had := range wins {
			if gain[had] > 0 {
				gain[had]--
				wins[rank]++
			}
		}
	}
	return wins
}
