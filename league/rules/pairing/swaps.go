package pairing

import "math"

// effort bounds a search by swaps.
type effort struct {
	steps  int // swaps to consider in all
	tables int // with a repeat, to consider for one move
	reach  int // tables on either side of each
}

// swap exchanges the players at two seats.
type swap struct {
	table, seat, otherTable, otherSeat int
	change                             cost
}

// swapper is a tabu search: it always makes the best swap of a player with a repeat, even one that
// does harm, and then leaves those two alone for a while so as not to walk in circles.
type swapper struct {
	*field
	effort
	seating     seating
	costs       []cost  // by table
	own         []int64 // by player: the weight of their repeats
	restsUntil  []int   // by player
	move        int
	total, best cost
}

// swapRepeatsAway returns the best seating met on the way. It stops at the first without repeats.
func (f *field) swapRepeatsAway(s seating, e effort) seating {
	total := f.costOf(s)
	if total.repeats == 0 || len(s) == 1 {
		return s
	}
	w := swapper{
		field: f, effort: e, seating: f.clone(s), total: total, best: total,
		costs: make([]cost, len(s)), own: make([]int64, len(f.entrants)), restsUntil: make([]int, len(f.entrants)),
	}
	for t := range s {
		w.recount(t)
	}
	for ; w.steps > 0 && w.total.repeats > 0; w.move++ {
		w.makeBestSwap()
		if w.total.less(w.best) {
			w.best = w.total
			for t := range s {
				copy(s[t], w.seating[t])
			}
		}
	}
	return s
}

func (w *swapper) recount(t int) {
	w.costs[t] = w.costAt(w.places[t], w.seating[t])
	for _, p := range w.seating[t] {
		w.own[p] = w.weightAt(p, t)
	}
}

func (w *swapper) weightAt(p, t int) int64 {
	if w.places[t].bye {
		return 0
	}
	return w.weightWith(p, w.seating[t])
}

func (w *swapper) makeBestSwap() {
	best := swap{change: cost{repeats: math.MaxInt64}}
	count := len(w.seating)
	first, left := w.rng.IntN(count), w.tables
	for i := 0; i < count && left > 0; i++ {
		t := (first + i) % count
		if w.costs[t].repeats == 0 {
			continue
		}
		left--
		for u := max(0, t-w.reach); u < min(count, t+w.reach+1); u++ {
			if u != t {
				w.considerSwaps(t, u, &best)
			}
		}
	}
	if best.table == best.otherTable {
		return
	}
	p, q := &w.seating[best.table][best.seat], &w.seating[best.otherTable][best.otherSeat]
	*p, *q = *q, *p
	w.restsUntil[*p], w.restsUntil[*q] = w.move+2+w.rng.IntN(3), w.move+2+w.rng.IntN(3)
	w.total = w.total.plus(best.change)
	w.recount(best.table)
	w.recount(best.otherTable)
}

func (w *swapper) considerSwaps(t, u int, best *swap) {
	here, there := w.seating[t], w.seating[u]
	var comingHere [largestTable]int64
	for j, q := range there {
		comingHere[j] = w.weightAt(q, t) - w.own[q]
	}
	w.steps -= len(here) * len(there)
	for i, p := range here {
		if w.own[p] == 0 {
			continue
		}
		goingThere := w.weightAt(p, u) - w.own[p]
		for j, q := range there {
			if w.places[u].bye && w.entrants[p].Byes != w.entrants[q].Byes {
				continue
			}
			// Each was counted as sitting with the other, who in fact leaves.
			between := w.met.weight(p, q)
			repeats := goingThere + comingHere[j] - between
			if !w.places[u].bye {
				repeats -= between
			}
			resting := w.restsUntil[p] > w.move || w.restsUntil[q] > w.move
			if repeats > best.change.repeats || resting && w.total.repeats+repeats >= w.best.repeats {
				continue
			}
			here[i], there[j] = q, p
			change := w.costAt(w.places[t], here).plus(w.costAt(w.places[u], there)).minus(w.costs[t]).minus(w.costs[u])
			here[i], there[j] = p, q
			if change.less(best.change) {
				*best = swap{t, i, u, j, change}
			}
		}
	}
}
