package pairing

import (
	"cmp"
	"slices"
)

// The effort that looking ahead may take, in the planner's steps.
const (
	planSteps        = 1_500_000 // on one question: whether so many clean rounds fit
	alternativeSteps = 40_000    // on each round that might replace the one in hand
	tightenSteps     = 5_000_000 // on all of those
)

// outlook is the best round found so far, and how many clean rounds are known to follow it.
type outlook struct {
	*field
	seating       seating
	after, wanted int

	// The planner knows players by the order of their IDs, which results do not change. A plan
	// that it finds to follow this round, it therefore finds again when pairing the next.
	planner planner
	byID    []int
	vertex  []int // the inverse of byID
	now     position
}

// lookAhead keeps the best round if it leaves as many later rounds clean as any other is found to.
// If not, it returns the best of those that do.
//
// Once every pair has met, second meetings count as clean, and so on. Fields past setLimit are
// left alone: they have new opponents to spare in all but the longest leagues.
func (f *field) lookAhead(c choice) choice {
	n := len(f.entrants)
	// While all pairs have met equally often, one round leaves as much open as another.
	if f.RoundsAfter <= 0 || n > setLimit || f.met.level() || f.costOf(c.seating).repeats > 0 {
		return c
	}
	o := f.newOutlook(c.seating)
	if o.after == o.wanted {
		return c
	}
	kept := o.after
	f.plansFromDesign(o.adopt)
	for o.after < o.wanted && o.planner.search(o.now, o.after+2, planSteps) {
		o.adopt(o.plan())
	}
	if o.after == kept {
		return c
	}
	o.tighten()
	if f.costOf(o.seating) == f.costOf(c.seating) && f.squareShift == 0 {
		return choice{seating: o.seating, fewestRepeats: true, best: c.best}
	}
	return choice{seating: o.seating, fewestRepeats: true, passedOver: c.seating}
}

// newOutlook finds out how many clean rounds can follow s.
func (f *field) newOutlook(s seating) *outlook {
	n := len(f.entrants)
	o := &outlook{
		field: f, seating: s, planner: planner{kinds: kindsOf(f.places)},
		byID: upTo(n), vertex: make([]int, n),
	}
	slices.SortFunc(o.byID, func(p, q int) int { return cmp.Compare(f.entrants[p].ID, f.entrants[q].ID) })
	o.now = position{make(graph, n), f.byesOf(o.byID)}
	for v, p := range o.byID {
		o.vertex[p] = v
		for w, q := range o.byID {
			if p != q && f.met.weight(p, q) == 0 {
				o.now.fresh[v] |= only(w)
			}
		}
	}
	o.wanted = o.planner.mostRounds(o.now.fresh, min(f.RoundsAfter, n)+1) - 1
	rest := o.without(s)
	o.planner.search(rest, o.wanted, planSteps)
	o.after = len(o.plan())
	for o.after+1 < o.wanted && o.planner.search(rest, o.after+1, planSteps) {
		o.after++
	}
	return o
}

// without returns the position after a round.
func (o *outlook) without(s seating) position {
	rest := o.now.clone()
	for t, table := range s {
		var players set
		for _, p := range table {
			players |= only(o.vertex[p])
		}
		rest.mark(players, o.places[t], 1)
	}
	return rest
}

// plan returns the rounds that the planner's latest search reached.
func (o *outlook) plan() []seating {
	var rounds []seating
	for tables := range slices.Chunk(o.planner.deepest, len(o.places)) {
		slices.SortStableFunc(tables, func(a, b planned) int { return a.kind - b.kind })
		var line []int
		for _, table := range tables {
			for s := table.players; s != 0; s = s.rest() {
				line = append(line, o.byID[s.first()])
			}
		}
		rounds = append(rounds, divide(line, o.places))
	}
	return rounds
}

// adopt takes the best round of a plan, as its rounds can be played in any order until the byes
// have gone round.
func (o *outlook) adopt(plan []seating) {
	after := min(len(plan)-1, o.wanted)
	for _, s := range plan {
		if !o.sharesByesEvenly(s) {
			return
		}
		if after > o.after || after == o.after && o.costOf(s).less(o.costOf(o.seating)) {
			o.seating, o.after = s, after
		}
	}
}

// tighten looks for a better round that as many clean ones can follow.
func (o *outlook) tighten() {
	e := &exact{field: o.field, steps: tightenSteps}
	e.accept = func(s seating) bool {
		found := o.planner.search(o.without(s), o.after, alternativeSteps)
		e.steps -= o.planner.spent + len(o.byID)
		return found
	}
	if s := e.solve(upTo(len(o.byID)), o.places, o.costOf(o.seating)); s != nil {
		o.seating = s
	}
}
