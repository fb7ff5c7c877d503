package scoring

import (
	"cmp"
	"math"
	"slices"
)

// An entry is a player with their sort key for the step in hand; lower keys rank higher.
type entry struct {
	key    uint64
	player int
}

// descending is the key that puts higher values first.
func descending(value int64) uint64 { return uint64(value) ^ math.MaxInt64 }

type exactEntry struct {
	value  exact
	player int
}

// sorter orders players a step at a time, taking each step only within the groups that
// the earlier ones left tied. Direct encounter needs those groups, and it keeps exact
// arithmetic to the few who need it.
type sorter struct {
	*Standings
	entries []entry
	values  []float64 // each player's values in turn
	seed    uint64
	exactly exactly
	close   []exactEntry
	prepare func(group []entry, step int) // if set, works out a group's values when a step needs them
}

func newSorter(s *Standings, seed uint64) *sorter {
	players := len(s.splits)
	return &sorter{
		Standings: s, entries: make([]entry, players), values: make([]float64, players*len(s.Chain)),
		seed: seed, exactly: exactly{tally: s.tally},
	}
}

// order returns the players best first, and fills in the splits and direct encounter's values.
func (o *sorter) order(totals []int64) []entry {
	for player, total := range totals {
		o.entries[player] = entry{descending(total), player}
		o.splits[player] = len(o.Chain)
	}
	o.split(0, len(totals), pointsStep, 0)
	o.separateGroups()
	for step := 0; step <= len(o.Chain); step++ {
		for from := 0; from < len(totals); {
			to := o.groupEnd(from, step)
			if to-from > 1 {
				o.breakTie(from, to, step)
			}
			from = to
		}
	}
	return o.entries
}

// groupEnd is the first row after from that a step before this one set apart.
func (s *Standings) groupEnd(from, step int) int {
	to := from + 1
	for to < len(s.splits) && s.splits[to] >= step {
		to++
	}
	return to
}

// split sorts rows by key and marks where neighbours' keys differ by more than slack.
func (o *sorter) split(from, to, step int, slack uint64) {
	slices.SortFunc(o.entries[from:to], func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	for place := from + 1; place < to; place++ {
		if o.entries[place].key-o.entries[place-1].key > slack {
			o.splits[place] = step
		}
	}
}

func (o *sorter) breakTie(from, to, step int) {
	if settled := o.roughly(from, to, step); settled {
		return
	}
	for from < to {
		end := o.groupEnd(from, step+1)
		if end-from > 1 {
			o.byFraction(from, end, step)
		}
		from = end
	}
}

// roughly orders a group by a step. Unless it reports that this settles the step, those
// whom it leaves tied are only too close to call.
func (o *sorter) roughly(from, to, step int) (settled bool) {
	group := o.entries[from:to]
	if step == len(o.Chain) {
		for i := range group {
			group[i].key = o.lot(group[i].player)
		}
		o.split(from, to, step, 0)
		return true
	}
	if o.prepare != nil {
		o.prepare(group, step)
	}
	if o.formulas[step].method == Encounter {
		o.byEncounter(from, to, step)
		return true
	}
	o.byFigure(from, to, step)
	return false
}

// lot is a player's draw for the last tiebreak. It depends on nobody else, so it stays
// put as others join, and the mix (SplitMix64) never gives two players the same one.
func (o *sorter) lot(player int) uint64 {
	if o.tally.rules.TiesByEntry {
		return uint64(player)
	}
	return mix(mix(o.seed) + uint64(player+1)*0x9e3779b97f4a7c15)
}

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Figures are sorted as whole numbers of a small unit. Those that are not whole are means of at most a few hundred, or of whole
// numbers, so even over 100,000 terms rounding moves them by less than tooClose.
const (
	unit     = 1e8
	tooClose = 4
)

func (o *sorter) byFigure(from, to, step int) {
	for i := range o.entries[from:to] {
		e := &o.entries[from+i]
		e.key = descending(int64(o.values[e.player*len(o.Chain)+step] * unit))
		if o.Chain[step].LowerIsBetter {
			e.key = ^e.key
		}
	}
	o.split(from, to, step, tooClose)
}

func (o *sorter) byFraction(from, to, step int) {
	o.close = o.close[:0]
	for _, e := range o.entries[from:to] {
		o.close = append(o.close, exactEntry{o.exactly.value(o.formulas[step], e.player), e.player})
	}
	slices.SortFunc(o.close, func(a, b exactEntry) int { return b.value.compare(a.value) })
	if o.Chain[step].LowerIsBetter {
		slices.Reverse(o.close)
	}
	for i, e := range o.close {
		o.entries[from+i].player = e.player
		if i > 0 && e.value.compare(o.close[i-1].value) != 0 {
			o.splits[from+i] = step
		}
	}
}

func (o *sorter) byEncounter(from, to, step int) {
	group := o.entries[from:to]
	players := make([]int, len(group))
	for i, e := range group {
		players[i] = e.player
	}
	matches := o.tally.encounters(players)
	for i, between := range matches {
		points := 0
		for _, m := range between {
			points += int(m.points)
		}
		o.values[players[i]*len(o.Chain)+step] = float64(points)
		group[i].key = descending(int64(points))
	}
	if matches != nil {
		o.split(from, to, step, 0)
	}
}

// encounters lists each player's matches against the others of a tied group, or nothing
// unless each has met every other.
func (t *tally) encounters(group []int) [][]meeting {
	sorted := slices.Sorted(slices.Values(group))
	lastMetBy := make([]int, len(group))
	var matches [][]meeting
	for i, player := range group {
		var between []meeting
		met := 0
		for _, m := range t.history[player] {
			if other, tied := slices.BinarySearch(sorted, int(m.opponent)); tied {
				between = append(between, m)
				if lastMetBy[other] != i+1 {
					lastMetBy[other] = i + 1
					met++
				}
			}
		}
		if met < len(group)-1 {
			return nil
		}
		matches = append(matches, between)
	}
	return matches
}
