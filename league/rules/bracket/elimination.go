package bracket

import (
	"math/bits"
	"slices"

	"podium/league/phrase"
)

// A line is a place in the draw. The zero line is empty, which gives its
// opponent a bye.
type line struct {
	seed   int // 0 until the feeder has a result
	feeder int // 0 for a seed that has not played yet
}

func (l line) empty() bool { return l == line{} }

// draw returns the first round's lines in standard order (1-8, 4-5, 2-7, 3-6),
// padded with empty lines to a power of two.
func draw(size int) []line {
	order := []int{1}
	for len(order) < size {
		doubled := make([]int, 0, 2*len(order))
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)+1-seed)
		}
		order = doubled
	}
	lines := make([]line, len(order))
	for i, seed := range order {
		if seed <= size {
			lines[i].seed = seed
		}
	}
	return lines
}

func roundsFor(lines []line) int { return bits.Len(uint(len(lines))) - 1 }

func (b *builder) singleElimination() {
	lines := draw(b.Size)
	for stage := 1; len(lines) > 1; stage++ {
		lines, _ = b.round(Slot{Stage: stage, Name: roundName(roundsFor(lines) - 1)}, lines)
	}
}

func (b *builder) doubleElimination() {
	upper := draw(b.Size)
	var lower []line
	var dropped [][]line // each winners' round's losers, waiting to join the losers' side
	losersRounds, drops := 0, 0
	playLosers := func(stage int, winnersDone bool) {
		if len(dropped) > 0 && len(dropped[0]) == len(lower) {
			lower, dropped = dropIn(lower, dropped[0], drops), dropped[1:]
			drops++
		}
		name := phrase.Say("Losers' round %s", losersRounds+1)
		if len(lower) == 2 && len(dropped) == 0 && winnersDone {
			name = phrase.Say("Losers' final")
		}
		before := len(b.Slots)
		lower, _ = b.round(Slot{Stage: stage, Name: name, Losers: true}, lower)
		if len(b.Slots) > before {
			losersRounds++
		}
	}

	upper, lower = b.round(winnersRound(1, upper), upper)
	stage := 2
	for ; len(upper) > 1 || len(lower) > 1 || len(dropped) > 0; stage++ {
		var losers []line
		if len(upper) > 1 {
			upper, losers = b.round(winnersRound(stage, upper), upper)
		}
		playLosers(stage, losers == nil)
		if losers != nil {
			dropped = append(dropped, losers)
		}
	}

	winner, loser := b.match(Slot{Stage: stage, Name: phrase.Say("Final"), Joins: true}, upper[0], lower[0])
	if winner.seed != 0 && winner.seed == lower[0].seed {
		b.match(Slot{Stage: stage + 1, Name: phrase.Say("Second final")}, winner, loser)
	}
}

func winnersRound(stage int, lines []line) Slot {
	if len(lines) == 2 {
		return Slot{Stage: stage, Name: phrase.Say("Winners' final")}
	}
	return Slot{Stage: stage, Name: phrase.Say("Winners' round %s", stage)}
}

// dropIn sets each survivor of the losers' side against a player who has just
// lost for the first time. Every other drop is reversed, to put off rematches.
func dropIn(survivors, dropped []line, earlierDrops int) []line {
	if earlierDrops%2 == 0 {
		slices.Reverse(dropped)
	}
	var lines []line
	for i := range survivors {
		lines = append(lines, survivors[i], dropped[i])
	}
	return lines
}

// round plays neighbouring lines against each other, in slots like the one given.
func (b *builder) round(like Slot, lines []line) (winners, losers []line) {
	for pair := range slices.Chunk(lines, 2) {
		winner, loser := b.match(like, pair[0], pair[1])
		winners, losers = append(winners, winner), append(losers, loser)
	}
	return winners, losers
}

func (b *builder) match(slot Slot, one, other line) (winner, loser line) {
	if one.empty() {
		return other, line{}
	}
	if other.empty() {
		return one, line{}
	}
	slot.Seeds = []int{one.seed, other.seed}
	for _, feeder := range []int{min(one.feeder, other.feeder), max(one.feeder, other.feeder)} {
		if feeder != 0 && !slices.Contains(slot.Feeders, feeder) {
			slot.Feeders = append(slot.Feeders, feeder)
		}
	}
	slot = b.add(slot)
	winner, loser = line{seed: slot.Winner, feeder: slot.ID}, line{feeder: slot.ID}
	if slot.Winner != 0 {
		loser.seed = one.seed + other.seed - slot.Winner
	}
	return winner, loser
}
