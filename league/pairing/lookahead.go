package pairing

// The effort that looking ahead may take, in the planner's steps.
const (
	checkSteps       = 1_500_000 // on whether the best round leaves the later ones clean
	planSteps        = 1_500_000 // on each try for one more clean round than that
	alternativeSteps = 40_000    // on each other round
	tightenSteps     = 5_000_000 // on all of those
)

// outlook is the best round found so far, and how many clean rounds are known to follow it.
type outlook struct {
	*field
	planner planner
	fresh   graph
	seating seating
	after   int
}

// lookAhead keeps the best round if it leaves as many later rounds clean as any other is found to.
// If not, it returns the best of those that do.
//
// Once every pair has met, second meetings count as clean, and so on. Fields past setLimit are
// left alone: they have new opponents to spare for longer than a league lasts.
func (f *field) lookAhead(c choice) choice {
	n := len(f.entrants)
	if f.RoundsAfter <= 0 || n > setLimit || len(f.places) == 1 || f.costOf(c.seating).repeats > 0 {
		return c
	}
	o := outlook{field: f, planner: planner{kinds: kindsOf(f.places), rng: f.rng}, fresh: f.freshGraph(), seating: c.seating}
	wanted := o.planner.mostRounds(o.fresh, min(f.RoundsAfter, n)+1) - 1
	if o.planner.search(o.without(c.seating), wanted, checkSteps) == possible {
		return c
	}
	o.after = o.reach(c.seating, wanted)
	kept := o.after
	for o.after < wanted && o.planner.search(o.fresh, o.after+2, planSteps) == possible {
		o.adopt(o.planner.plan())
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

func (f *field) freshGraph() graph {
	g := make(graph, len(f.entrants))
	for p := range g {
		for q := range g {
			if p != q && f.met.weight(p, q) == 0 {
				g[p] |= only(q)
			}
		}
	}
	return g
}

// without returns who could still meet after a round.
func (o *outlook) without(s seating) graph {
	g := append(graph(nil), o.fresh...)
	for t, table := range s {
		var players set
		for _, p := range table {
			players |= only(p)
		}
		g.toggle(players, o.places[t])
	}
	return g
}

// reach returns how many clean rounds, fewer than limit, it can find to follow s.
func (o *outlook) reach(s seating, limit int) int {
	rounds := len(o.planner.plan())
	for rounds+1 < limit && o.planner.search(o.without(s), rounds+1, checkSteps) == possible {
		rounds++
	}
	return rounds
}

// adopt takes the best round of a plan, as its rounds can be played in any order.
func (o *outlook) adopt(plan []seating) {
	for _, s := range plan {
		if after := len(plan) - 1; after > o.after || after == o.after && o.costOf(s).less(o.costOf(o.seating)) {
			o.seating, o.after = s, after
		}
	}
}

// tighten looks for a better round that as many clean ones can follow.
func (o *outlook) tighten() {
	e := &exact{field: o.field, steps: tightenSteps}
	e.accept = func(s seating) bool {
		before := o.planner.spent
		found := o.planner.search(o.without(s), o.after, alternativeSteps) == possible
		e.steps -= o.planner.spent - before + len(o.fresh)
		return found
	}
	if s := e.solve(upTo(len(o.fresh)), o.places, o.costOf(o.seating)); s != nil {
		o.seating = s
	}
}
