// Package bracket lays out playoffs: who meets whom, given who has advanced.
//
// A bracket is never stored. It is built again from its style, its size and
// the winners so far, so a corrected result cannot leave it half changed.
package bracket

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// Style is a kind of playoff.
type Style string

// The styles of playoff.
const (
	Single Style = "single"
	Double Style = "double"
	Pods   Style = "pods"
)

const largestCut = 64

// Bracket is a playoff among the seeds 1 to Size.
type Bracket struct {
	Style Style
	Size  int
	// Slots is ordered by stage, so feeders come first. Byes make no slot.
	Slots []Slot
}

// Slot is one playoff table.
type Slot struct {
	// ID is the slot's index plus one, and depends only on style and size.
	ID int
	// Stage counts from 1 and exceeds that of every feeder, so nobody plays
	// twice in a stage.
	Stage int
	// Name is shared by the slots of a round, such as "Quarterfinal".
	Name phrase.Phrase
	// Losers marks the losers' side of a double elimination.
	Losers bool
	// Joins marks the final in which the two sides of a double elimination first meet.
	Joins bool
	// Seeds has one entry a seat, best first. Seats that are not yet known
	// come last, as 0.
	Seeds []int
	// Winner is the seed that advanced, or 0.
	Winner int
	// Feeders are the slots whose results decide who sits here.
	Feeders []int
}

// Ready reports whether everyone who sits at the slot is known.
func (s Slot) Ready() bool { return !slices.Contains(s.Seeds, 0) }

// SameRound reports whether two slots are of one round, and so share a name.
func (s Slot) SameRound(other Slot) bool { return s.Stage == other.Stage && s.Losers == other.Losers }

// Sizes returns the cuts that a style allows, in ascending order.
func Sizes(style Style) []int {
	switch style {
	case Single, Double:
		return seedRange(2, largestCut)
	case Pods:
		return []int{4, 7, 10, 13, 16, 40, 64}
	}
	return nil
}

// Build lays out a playoff whose size is one of Sizes(style). Winners maps a
// slot's ID to the seed that advanced from it. An entry is ignored unless that
// slot is ready and seats that seed.
func Build(style Style, size int, winners map[int]int) *Bracket {
	b := &builder{Bracket: &Bracket{Style: style, Size: size}, winners: winners}
	switch style {
	case Single:
		b.singleElimination()
	case Double:
		b.doubleElimination()
	case Pods:
		b.podStages()
	}
	return b.Bracket
}

// Champion returns the seed that won the playoff, or 0 until it is decided.
func (b *Bracket) Champion() int { return b.Slots[len(b.Slots)-1].Winner }

// Badge returns Champion, Finalist, or Top(N) for a seed that went out at
// a stage that began with N players still in. It is empty for a seed that is
// still in, or never was.
func (b *Bracket) Badge(seed int) Badge {
	if seed != 0 && seed == b.Champion() {
		return Champion
	}
	for _, slot := range b.Slots {
		lost := slot.Winner != 0 && slot.Winner != seed && slices.Contains(slot.Seeds, seed)
		switch {
		case !lost || !b.eliminates(slot):
		case slot.ID == len(b.Slots):
			return Finalist
		default:
			return Top(b.stillIn(slot.Stage))
		}
	}
	return ""
}

// Dependents returns, in ascending order, the slots whose seats follow from
// the result of slot id, directly or through other slots.
func (b *Bracket) Dependents(id int) []int {
	var dependents []int
	follows := func(feeder int) bool { return feeder == id || slices.Contains(dependents, feeder) }
	for _, slot := range b.Slots {
		if slices.ContainsFunc(slot.Feeders, follows) {
			dependents = append(dependents, slot.ID)
		}
	}
	return dependents
}

// EarliestMeetings gives, for each two seeds less one, the first stage at which they can share a table without having lost.
func (b *Bracket) EarliestMeetings() [][]int {
	stages := make([][]int, b.Size)
	for i := range stages {
		stages[i] = make([]int, b.Size)
	}
	reach := make([][]int, len(b.Slots)) // by slot, the seeds that can sit there
	for i, slot := range b.Slots {
		if slot.Losers {
			continue
		}
		reach[i] = slices.DeleteFunc(slices.Clone(slot.Seeds), func(seed int) bool { return seed == 0 })
		for _, feeder := range slot.Feeders {
			reach[i] = append(reach[i], reach[feeder-1]...)
		}
		reach[i] = slices.Compact(slices.Sorted(slices.Values(reach[i])))
		for _, one := range reach[i] {
			for _, other := range reach[i] {
				stages[one-1][other-1] = cmp.Or(stages[one-1][other-1], slot.Stage)
			}
		}
	}
	return stages
}

func (b *Bracket) eliminates(slot Slot) bool {
	return b.Style != Double || slot.Losers || slot.ID == len(b.Slots)
}

func (b *Bracket) stillIn(stage int) int {
	players := b.Size
	for _, slot := range b.Slots {
		if slot.Stage < stage && b.eliminates(slot) {
			players -= len(slot.Seeds) - 1
		}
	}
	return players
}

type builder struct {
	*Bracket
	winners map[int]int
}

// add numbers a slot, orders its seats and fills in its winner.
func (b *builder) add(slot Slot) Slot {
	slot.ID = len(b.Slots) + 1
	sortSeeds(slot.Seeds)
	if winner := b.winners[slot.ID]; slot.Ready() && slices.Contains(slot.Seeds, winner) {
		slot.Winner = winner
	}
	b.Slots = append(b.Slots, slot)
	return slot
}

// sortSeeds puts the best seed first and the unknown ones last.
func sortSeeds(seeds []int) {
	slices.SortFunc(seeds, func(a, b int) int {
		if a == 0 || b == 0 {
			return b - a
		}
		return a - b
	})
}

func seedRange(first, last int) []int {
	var seeds []int
	for seed := first; seed <= last; seed++ {
		seeds = append(seeds, seed)
	}
	return seeds
}

// roundName names a round by how many more follow it.
func roundName(roundsLeft int) phrase.Phrase {
	switch roundsLeft {
	case 0:
		return phrase.Say("Final")
	case 1:
		return phrase.Say("Semifinal")
	case 2:
		return phrase.Say("Quarterfinal")
	}
	return phrase.Say("Round of %s", 2<<roundsLeft)
}

// Largest returns the largest size of a style that is no more than most, or 0.
func Largest(style Style, most int) int {
	largest := 0
	for _, size := range Sizes(style) {
		if size <= most {
			largest = size
		}
	}
	return largest
}
