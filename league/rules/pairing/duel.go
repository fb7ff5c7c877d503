package pairing

import (
	"slices"

	"podium/league/rules/pairing/blossom"
)

// likelyOpponents is how many new opponents below each player the first attempt considers.
const likelyOpponents = 6

// duel is the search for the best 1v1 round among some players. Its vertices are indexes into
// players, and one more for the bye.
type duel struct {
	*field
	players []int
	edges   []blossom.Edge
}

// swissDuels returns the provably best 1v1 round. Usually that is neighbours in the standings,
// with a few swaps among equals: no round has smaller gaps than that.
func (f *field) swissDuels() seating {
	if f.squareShift == 0 {
		s := f.swapRepeatsAway(f.inOrder(), quickEffort(len(f.entrants)))
		if ideal, _ := f.idealCost(); f.costOf(s) == ideal {
			return s
		}
	}
	return divide(f.bestDuels(upTo(len(f.entrants))), f.places)
}

// bestDuels seats players, given in order, provably best: it matches them over the likely pairs,
// adds any other pair that undercuts the proof, and repeats until none does.
func (f *field) bestDuels(players []int) []int {
	d := duel{field: f, players: players}
	d.addLikelyPairs()
	n := len(players)
	for quota := likelyOpponents; ; quota *= 2 {
		// Neighbours are always among the pairs, even across the bye, so a matching exists.
		m, _ := blossom.Match(n+n%2, d.edges)
		if d.addUndercuttingPairs(m, quota) {
			continue
		}
		line := make([]int, 0, n)
		for u, v := range m.Mate {
			if u < v && v < n {
				line = append(line, players[u], players[v])
			}
		}
		if n%2 == 1 {
			line = append(line, players[m.Mate[n]])
		}
		return line
	}
}

// pair prices a table for u and v, who is further down, as if its repeats weighed so much.
func (d *duel) pair(u, v int, repeats int64) blossom.Edge {
	gap := d.points[d.players[u]] - d.points[d.players[v]]
	return blossom.Edge{U: u, V: v, Cost: blossom.NewCost(repeats, 0, gap)}
}

func (d *duel) repeats(u, v int) int64 {
	return d.met.weight(d.players[u], d.players[v])
}

func (d *duel) addLikelyPairs() {
	n := len(d.players)
	byes := d.byesOf(d.players)
	fewestByes := slices.Min(byes)
	d.edges = make([]blossom.Edge, 0, n*(likelyOpponents+2))
	for u := range n {
		for v, found := u+1, 0; v < n && found < likelyOpponents; v++ {
			repeats := d.repeats(u, v)
			if repeats == 0 {
				found++
			}
			if repeats == 0 || v <= u+1+n%2 {
				d.edges = append(d.edges, d.pair(u, v, repeats))
			}
		}
		if n%2 == 1 && byes[u] == fewestByes {
			d.edges = append(d.edges, blossom.Edge{U: u, V: n, Cost: blossom.NewCost(0, d.burden[d.players[u]], 0)})
		}
	}
}

// stretch is a run of neighbouring players, split in halves down to single ones.
type stretch struct {
	first, last  int
	group        blossom.Group
	upper, lower *stretch
}

// audit looks for pairs that undercut a matching. It rules most out two stretches at a time, by
// their gap in points alone.
type audit struct {
	*duel
	matching  *blossom.Matching
	stretches []stretch
	added     []int // by player
	quota     int
}

// addUndercuttingPairs adds up to quota pairs a player, and reports whether there were any.
func (d *duel) addUndercuttingPairs(m *blossom.Matching, quota int) bool {
	n, known := len(d.players), len(d.edges)
	a := audit{duel: d, matching: m, stretches: make([]stretch, 0, 2*n), added: make([]int, n), quota: quota}
	a.within(0, n-1)
	return len(d.edges) > known
}

func (a *audit) within(first, last int) *stretch {
	s := stretch{first: first, last: last, group: a.matching.Group(first)}
	if first < last {
		middle := (first + last) / 2
		s.upper, s.lower = a.within(first, middle), a.within(middle+1, last)
		s.group = s.upper.group.With(s.lower.group)
		a.between(s.upper, s.lower)
	}
	a.stretches = append(a.stretches, s)
	return &a.stretches[len(a.stretches)-1]
}

// between audits the pairs from one stretch to another further down, the closest first.
func (a *audit) between(s, t *stretch) {
	u, v := s.last, t.first
	switch {
	case s.first == u && a.added[u] >= a.quota, t.last == v && a.added[v] >= a.quota:
	case !blossom.Undercuts(s.group, t.group, a.pair(u, v, 0).Cost):
	case u-s.first > t.last-v:
		a.between(s.lower, t)
		a.between(s.upper, t)
	case t.last > v:
		a.between(s, t.upper)
		a.between(s, t.lower)
	default:
		if e := a.pair(u, v, a.repeats(u, v)); blossom.Undercuts(s.group, t.group, e.Cost) {
			a.edges = append(a.edges, e)
			a.added[u]++
			a.added[v]++
		}
	}
}
