package pairing

import (
	"cmp"
	"slices"
)

// The effort that a round of pods may take, in steps of some nanoseconds each.
const (
	swapSteps       = 3_000_000
	windowSteps     = 30_000     // for one window
	polishSteps     = 2_500_000  // for all of them
	stepsPerPlayer  = 2_000      // more in all, so that each part of a large field gets its turn
	exactSteps      = 4_000_000  // for the whole field
	smallFieldSteps = 15_000_000 // the same, for one that fits a window
)

const (
	easyLimit     = 16 // the largest field that is solved whole at once
	windowPlayers = 20 // reseated at a time
	exactLimit    = 32 // the largest field worth trying to solve whole
)

// bestPods returns the best seating that it finds, and whether there is provably none cheaper.
func (f *field) bestPods() (seating, bool) {
	n := len(f.entrants)
	s := f.quickSeating()
	ideal, reachable := f.idealCost()
	if reachable && f.costOf(s) == ideal {
		return s, true
	}
	e := &exact{field: f}
	if n > easyLimit {
		s = f.swapRepeatsAway(s, effort{steps: swapSteps, tables: 6, reach: 32})
	}
	steps := smallFieldSteps
	if n > windowPlayers {
		e.polish(s, ideal)
		steps = exactSteps
	}
	if n > exactLimit {
		return s, reachable && f.costOf(s) == ideal
	}
	e.steps = steps
	if better := e.solve(upTo(n), f.places, f.costOf(s)); better != nil {
		s = better
	}
	return s, e.steps > 0
}

// polish reseats a few tables at a time in the best way there is. It also takes seatings that are
// merely as good, which opens up others.
func (e *exact) polish(s seating, ideal cost) {
	total := e.costOf(s)
	budget := polishSteps + stepsPerPlayer*len(e.entrants)
	nextInLine := e.byFallingBurden()
	slices.Reverse(nextInLine)
	patience := 40 * len(s)
	for idle := 0; budget > 0 && idle < patience && total != ideal; {
		e.sortTables(s)
		for t := 0; t < len(s) && budget > 0 && total != ideal; t++ {
			idle++
			budget -= len(s[t])
			var window []int
			if e.places[t].leftover && total.burden > ideal.burden && e.rng.IntN(2) == 0 {
				window = e.burdenWindow(s, nextInLine)
			} else if c := e.costAt(e.places[t], s[t]); c.repeats > 0 || c.spread > 0 {
				window = e.windowAround(s, t)
			} else {
				continue
			}
			e.steps = windowSteps
			gain := e.reseat(s, window)
			budget -= windowSteps - e.steps
			total = total.minus(gain)
			if gain != (cost{}) {
				idle = 0
			}
		}
	}
}

// sortTables puts the tables of the usual kind in order of points.
func (f *field) sortTables(s seating) {
	for _, table := range s {
		slices.Sort(table)
	}
	slices.SortFunc(s[:kindsOf(f.places).count[0]], func(a, b []int) int {
		return cmp.Compare(a[0]+a[len(a)-1], b[0]+b[len(b)-1])
	})
}

// windowAround returns table t and some others, mostly with similar points.
func (f *field) windowAround(s seating, t int) []int {
	window := []int{t}
	size := min(len(s), windowPlayers/f.TableSize)
	centre := t
	if f.places[t] != f.places[0] {
		// The smaller tables stand last whatever their points.
		centre = s[t][f.rng.IntN(len(s[t]))] * len(s) / len(f.entrants)
	}
	reach := min(len(s), size/2+1+f.rng.IntN(size))
	for len(window) < size {
		u := centre - reach + f.rng.IntN(2*reach+1)
		if u < 0 || u >= len(s) || slices.Contains(window, u) {
			if f.rng.IntN(4*size) == 0 {
				reach++
			}
			continue
		}
		window = append(window, u)
	}
	return window
}

// burdenWindow returns the byes or short pods, and tables of players who are next in line for them.
func (f *field) burdenWindow(s seating, nextInLine []int) []int {
	tableOf := make([]int, len(f.entrants))
	var window []int
	for t, table := range s {
		for _, p := range table {
			tableOf[p] = t
		}
		if f.places[t].leftover {
			window = append(window, t)
		}
	}
	size := min(len(s), max(len(window)+2, windowPlayers/f.TableSize))
	for len(window) < size {
		for _, p := range nextInLine {
			if t := tableOf[p]; len(window) < size && !slices.Contains(window, t) && f.rng.IntN(3) > 0 {
				window = append(window, t)
			}
		}
	}
	return window
}

// reseat seats the players of some tables anew, and returns what that saved.
func (e *exact) reseat(s seating, window []int) cost {
	slices.Sort(window)
	var players []int
	var places []place
	var saved cost
	for _, t := range window {
		players, places = append(players, s[t]...), append(places, e.places[t])
		saved = saved.plus(e.costAt(e.places[t], s[t]))
	}
	better := e.solve(players, places, saved.plus(cost{spread: 1}))
	if better == nil {
		return cost{}
	}
	for i, t := range window {
		copy(s[t], better[i])
	}
	return saved.minus(e.toBeat)
}
