package pairing

import (
	"math"
	"math/bits"
	"slices"
)

// shuffle takes three swaps from each random number, whose 64 bits are ample for a field's.
func (r *Rehearsal) shuffle(line []int) {
	for last := len(line) - 1; last > 0; {
		random := r.rng.Uint64()
		for stop := max(0, last-3); last > stop; last-- {
			var pick uint64
			pick, random = bits.Mul64(random, uint64(last+1))
			line[last], line[pick] = line[pick], line[last]
		}
	}
}

// sortByPoints is a radix sort, highest first, that keeps the order of equals.
func (r *Rehearsal) sortByPoints(line []int, points []int64) {
	const digitBits, digitMask = 6, 1<<6 - 1
	highest, lowest := points[0], points[0]
	for _, own := range points {
		highest, lowest = max(highest, own), min(lowest, own)
	}
	sorted, digits := r.spare[:len(line)], r.digits[:len(line)]
	for shift, width := 0, highest-lowest; width>>shift > 0; shift += digitBits {
		for i, id := range line {
			digits[i] = uint8((highest - points[id]) >> shift & digitMask)
		}
		var next [digitMask + 1]int32
		for _, digit := range digits {
			next[digit&digitMask]++
		}
		var start int32
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for i, digit := range digits {
			at := next[digit&digitMask]
			next[digit&digitMask], sorted[at] = at+1, line[i]
		}
		copy(line, sorted)
	}
}

// leaveOver moves those who are due a bye or a short pod to the end of the line: the lowest
// placed of those who have had fewest.
func (round *RehearsedRound) leaveOver() {
	line, had := round.line, round.rehearsal.had
	if !round.places[len(round.places)-1].leftover {
		return
	}
	burden := func(id int) int32 {
		if len(round.Byes) > 0 {
			return had[id].byes<<16 + had[id].missed
		}
		return had[id].shortPods
	}
	for last, full := len(line)-1, round.fullSeats; last >= full; last-- {
		pick, least := last, burden(line[last])
		for i := last - 1; i >= 0 && least > 0; i-- {
			if b := burden(line[i]); b < least {
				pick, least = i, b
			}
		}
		id := line[pick]
		copy(line[pick:last], line[pick+1:])
		line[last] = id
	}
}

// repeats weighs a player's earlier meetings with some others.
func (r *Rehearsal) repeats(id int, others []int) (weight int) {
	met := r.met[id*len(r.had):]
	for _, other := range others {
		times := int(met[other])
		weight += times * times
	}
	return weight
}

// fill has each table take the first player left, and then each time the next who adds the fewest repeats.
func (round *RehearsedRound) fill() {
	const reach = 32
	r, line := round.rehearsal, round.line
	start, end := 0, round.fullSeats
	r.crowded = r.crowded[:0]
	for t, table := range round.Tables {
		if start >= end {
			end = len(line) - len(round.Byes)
		}
		repeats := 0
		for seat := start + 1; seat < start+len(table); seat++ {
			pick, least := seat, r.repeats(line[seat], line[start:seat])
			for i := seat + 1; least > 0 && i < min(end, seat+reach); i++ {
				if weight := r.repeats(line[i], line[start:seat]); weight < least {
					pick, least = i, weight
				}
			}
			for ; pick > seat; pick-- {
				line[pick], line[pick-1] = line[pick-1], line[pick]
			}
			repeats += least
		}
		start += len(table)
		if repeats > 0 {
			r.crowded = append(r.crowded, t)
		}
	}
}

// tight reports whether the field is so small that repeats decide much of the seating. Then it
// is worth trying every swap at a table with a repeat, and not only the first that removes it.
func (round *RehearsedRound) tight() bool { return len(round.Tables) <= 5 }

// mend makes the best swap that it finds for each player who was left with a repeat, over and over.
// Its tries are enough to see a small field through, and the last tables of a large one.
func (round *RehearsedRound) mend(points []int64) {
	r := round.rehearsal
	r.tries = 48 + len(round.Tables)
	for len(r.crowded) > 0 && r.tries > 0 {
		t := r.crowded[len(r.crowded)-1]
		r.crowded = r.crowded[:len(r.crowded)-1]
		table := round.Tables[t]
		for seat := range table {
			table[0], table[seat] = table[seat], table[0]
			if !round.tight() && r.repeats(table[0], table[1:]) == 0 {
				continue
			}
			if u, swapped := round.swapOut(t, points); swapped {
				r.crowded = append(slices.Insert(r.crowded, 0, u), t)
				break
			}
		}
	}
}

// swapOut moves a table's first player to a table nearby, if that leaves fewer repeats, or as
// many and fairer short pods or closer points. Of equal swaps it takes the nearest.
func (round *RehearsedRound) swapOut(t int, points []int64) (to int, swapped bool) {
	const reach = 8
	r, here := round.rehearsal, round.Tables[t]
	own, best, seat := r.repeats(here[0], here[1:]), cost{}, 0
	for step := 1; step <= 2*reach; step++ {
		u := t + (step+1)/2*(1-step%2*2) // one above, one below, two above...
		if u < 0 || u >= len(round.Tables) {
			continue
		}
		r.tries--
		there := round.Tables[u]
		joining := r.repeats(here[0], there) - own
		for i, other := range there {
			between := r.repeats(here[0], there[i:i+1])
			change := cost{repeats: int64(joining - between + r.repeats(other, here[1:]) - r.repeats(other, there))}
			if round.places[t].leftover != round.places[u].leftover {
				change.burden = int64(r.had[other].shortPods - r.had[here[0]].shortPods)
				if round.places[u].leftover {
					change.burden = -change.burden
				}
			}
			if round.format.Mode == Swiss && !best.less(cost{change.repeats, change.burden, math.MinInt64}) {
				change.spread = spreadWith(points, here, 0, other) + spreadWith(points, there, i, here[0]) -
					spreadWith(points, here, 0, here[0]) - spreadWith(points, there, i, other)
			}
			if change.less(best) {
				best, to, seat = change, u, i
			}
		}
		if !round.tight() && best.repeats == -int64(own) {
			break
		}
	}
	if best == (cost{}) {
		return 0, false
	}
	here[0], round.Tables[to][seat] = round.Tables[to][seat], here[0]
	return to, true
}

// spreadWith is a table's highest points minus its lowest, with a player in one of its seats.
func spreadWith(points []int64, table []int, seat, player int) int64 {
	highest, lowest := points[player], points[player]
	for i, id := range table {
		if i != seat {
			highest, lowest = max(highest, points[id]), min(lowest, points[id])
		}
	}
	return highest - lowest
}
