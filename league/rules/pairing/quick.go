package pairing

import "slices"

// quickSeating seats the players greedily, and swaps away the repeats that go easily.
func (f *field) quickSeating() seating {
	line := slices.Concat(f.inOrder()...)
	f.fillGreedily(line, f.places)
	return f.swapRepeatsAway(divide(line, f.places), quickEffort(len(line)))
}

func quickEffort(players int) effort {
	return effort{steps: 40 * players, tables: 1, reach: 8}
}

// fillGreedily reorders a line of players so that each place takes the first one left, and then
// each time the next who adds the fewest repeats. Those due a bye or a short pod stand last, and
// no full table takes them.
func (f *field) fillGreedily(line []int, places []place) {
	start, end := 0, fullSeats(places)
	for _, pl := range places {
		if pl.leftover {
			end = len(line)
		}
		for seat := start + 1; seat < start+pl.size; seat++ {
			pick, least := seat, f.weightWith(line[seat], line[start:seat])
			for i := seat + 1; i < end && least > 0; i++ {
				if w := f.weightWith(line[i], line[start:seat]); w < least {
					pick, least = i, w
				}
			}
			p := line[pick]
			copy(line[seat+1:], line[seat:pick])
			line[seat] = p
		}
		start += pl.size
	}
}

// weightWith is the weight of the repeats between p and the others.
func (f *field) weightWith(p int, others []int) int64 {
	var w int64
	for _, q := range others {
		if q != p {
			w += f.met.weight(p, q)
		}
	}
	return w
}
