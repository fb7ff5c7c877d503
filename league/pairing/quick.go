package pairing

import "slices"

const (
	quickPasses = 4
	quickReach  = 16 // tables on either side
)

// quickSeating seats the players from the top, each with the next whom they have met least, and
// then swaps away what repeats it can.
func (f *field) quickSeating() seating {
	s := f.greedy()
	for range quickPasses {
		swapped := false
		for t := len(s) - 1; t >= 0; t-- {
			if f.costAt(f.places[t], s[t]).repeats > 0 && f.swapBest(s, t) {
				swapped = true
			}
		}
		if !swapped {
			break
		}
	}
	return s
}

func (f *field) greedy() seating {
	line := slices.Concat(f.inOrder()...)
	// Those due a bye or a short pod stand last, and are left there.
	full := 0
	for _, pl := range f.places {
		if !pl.leftover {
			full += pl.size
		}
	}
	start := 0
	for _, pl := range f.places {
		end := full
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
	return divide(line, f.places)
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

// swapBest makes the best swap between someone with a repeat at table t and a table nearby, if
// any helps.
func (f *field) swapBest(s seating, t int) bool {
	var best cost
	var x, y *int
	here := f.costAt(f.places[t], s[t])
	for u := max(0, t-quickReach); u < min(len(s), t+quickReach+1); u++ {
		if u == t {
			continue
		}
		before := here.plus(f.costAt(f.places[u], s[u]))
		for i, p := range s[t] {
			if f.weightWith(p, s[t]) == 0 {
				continue
			}
			for j, q := range s[u] {
				s[t][i], s[u][j] = q, p
				change := f.costAt(f.places[t], s[t]).plus(f.costAt(f.places[u], s[u])).minus(before)
				s[t][i], s[u][j] = p, q
				if change.less(best) {
					best, x, y = change, &s[t][i], &s[u][j]
				}
			}
		}
	}
	if x != nil {
		*x, *y = *y, *x
	}
	return x != nil
}
