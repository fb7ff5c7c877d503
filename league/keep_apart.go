package league

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league/rules/bracket"
)

// KeepApart exchanges seeds until groupmates meet as late as the bracket allows. Nobody gains or loses a bye by it.
func (s *Standings) KeepApart(seeds []Standing, style bracket.Style) []Standing {
	if !s.Grouped || style == "" || !slices.Contains(bracket.Sizes(style), len(seeds)) {
		return seeds
	}
	b := bracket.Build(style, len(seeds), nil)
	layout := seedLayout{seeds: seeds, meet: b.EarliestMeetings(), stages: b.Slots[len(b.Slots)-1].Stage, opens: map[int]bool{},
		heads: map[int]bool{}}
	for _, slot := range lists.Filter(b.Slots, func(slot bracket.Slot) bool { return slot.Stage == 1 }) {
		layout.heads[slot.Seeds[0]-1] = true
		for _, seed := range slot.Seeds {
			layout.opens[seed-1] = true
		}
	}
	for layout.improve() {
	}
	return seeds
}

// seedLayout is some seeds in a bracket, which it knows by their index.
type seedLayout struct {
	seeds  []Standing
	meet   [][]int // the earliest stage at which two can
	stages int
	opens  map[int]bool // plays in the first stage
	heads  map[int]bool // and is the best seed at their table
}

// exchange is two seeds that could change places, and what that would upset.
type exchange struct {
	a, b   int
	places int // the gap between their places in their groups
	heads  int // how many of them are the best seed at their table
}

// improve makes the least upsetting exchange that has groupmates meet later, or failing that two in a row. It reports whether it could.
func (l seedLayout) improve() bool {
	const pairsWorthTrying = 16 // seeds; past that there are too many, and single exchanges have room enough
	exchanges, none := l.exchanges(), make([]int, l.stages)
	helps := func(x exchange, since []int) bool { return slices.Compare(l.effect(x, slices.Clone(since)), none) < 0 }
	if at := slices.IndexFunc(exchanges, func(x exchange) bool { return helps(x, none) }); at >= 0 {
		l.apply(exchanges[at])
		return true
	}
	if len(l.seeds) > pairsWorthTrying {
		return false
	}
	for _, first := range exchanges {
		since := l.effect(first, slices.Clone(none))
		l.apply(first)
		if at := slices.IndexFunc(exchanges, func(x exchange) bool { return helps(x, since) }); at >= 0 {
			l.apply(exchanges[at])
			return true
		}
		l.apply(first)
	}
	return false
}

func (l seedLayout) apply(x exchange) { l.seeds[x.a], l.seeds[x.b] = l.seeds[x.b], l.seeds[x.a] }

// exchanges lists those that move no bye, the least upsetting first.
func (l seedLayout) exchanges() (all []exchange) {
	for a, x := range l.seeds {
		for b, y := range l.seeds[:a] {
			if l.opens[a] == l.opens[b] {
				heads := lists.Count([]int{a, b}, func(seed int) bool { return l.heads[seed] })
				all = append(all, exchange{a: a, b: b, places: max(x.Place-y.Place, y.Place-x.Place), heads: heads})
			}
		}
	}
	slices.SortStableFunc(all, func(x, y exchange) int {
		return cmp.Or(x.places-y.places, x.heads-y.heads, (x.a-x.b)-(y.a-y.b), y.a-x.a)
	})
	return all
}

// effect adds, to a count by stage, how many more pairs of groupmates could first meet there after an exchange.
func (l seedLayout) effect(x exchange, byStage []int) []int {
	for other, row := range l.seeds {
		for _, move := range [][2]int{{x.a, x.b}, {x.b, x.a}} {
			if from, to := move[0], move[1]; other != from && other != to && row.Group == l.seeds[from].Group {
				byStage[l.meet[from][other]-1]--
				byStage[l.meet[to][other]-1]++
			}
		}
	}
	return byStage
}
