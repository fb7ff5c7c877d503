package pairing

import "podium/league/pairing/blossom"

// likelyOpponents is how many new opponents below each player the first attempt considers.
const likelyOpponents = 4

// duel is the search for the best 1v1 round among some players. Its vertices are indexes into
// players, and one more for the bye.
type duel struct {
	*field
	players []int
	edges   []blossom.Edge
}

// bestDuels seats players, given in order, provably best: it matches them over the likely pairs,
// adds any other pair that undercuts the proof, and repeats until none does.
func (f *field) bestDuels(players []int) []int {
	d := duel{field: f, players: players}
	d.addLikelyPairs()
	n := len(players)
	for quota := likelyOpponents; ; quota *= 2 {
		// Neighbours are always among the pairs, so a matching exists.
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

// pair prices a table as if seating u and v together weighed so much in repeats.
func (d *duel) pair(u, v int, repeats int64) blossom.Edge {
	gap := d.points[d.players[min(u, v)]] - d.points[d.players[max(u, v)]]
	return blossom.Edge{U: u, V: v, Cost: blossom.NewCost(repeats, 0, gap)}
}

func (d *duel) repeats(u, v int) int64 {
	return d.met.weight(d.players[u], d.players[v])
}

func (d *duel) addLikelyPairs() {
	n := len(d.players)
	d.edges = make([]blossom.Edge, 0, n*(likelyOpponents+2))
	for u := range n {
		for v, found := u+1, 0; v < n && found < likelyOpponents; v++ {
			repeats := d.repeats(u, v)
			if repeats == 0 {
				found++
			}
			if repeats == 0 || v == u+1 {
				d.edges = append(d.edges, d.pair(u, v, repeats))
			}
		}
		if n%2 == 1 {
			d.edges = append(d.edges, blossom.Edge{U: u, V: n, Cost: blossom.NewCost(0, d.burden[d.players[u]], 0)})
		}
	}
}

// run is a stretch of players that the proof cannot tell apart, often a whole score group.
type run struct{ start, end int }

// addUndercuttingPairs adds up to quota pairs a player, and reports whether there were any. It
// rules out most pairs a run at a time, without asking who has met.
func (d *duel) addUndercuttingPairs(m *blossom.Matching, quota int) bool {
	var runs []run
	for u, p := range d.players {
		if u == 0 || d.points[p] != d.points[d.players[u-1]] || !m.Alike(u, u-1) {
			runs = append(runs, run{start: u})
		}
		runs[len(runs)-1].end = u + 1
	}
	known := len(d.edges)
	added := make([]int, len(d.players))
	for i, a := range runs {
		for _, direction := range []int{1, -1} {
			for j := i + min(0, direction); j >= 0 && j < len(runs); j += direction {
				b := runs[j]
				atBest := d.pair(a.start, b.end-1, 0)
				if !m.Reaches(a.start, atBest.Cost) {
					break
				}
				seenFromB := j < i && m.Reaches(b.start, atBest.Cost)
				if !seenFromB && m.Undercuts(atBest) {
					d.addBetween(m, a, b, added, quota)
				}
			}
		}
	}
	return len(d.edges) > known
}

func (d *duel) addBetween(m *blossom.Matching, a, b run, added []int, quota int) {
	for u := a.start; u < a.end; u++ {
		for i := 0; i < b.end-b.start && added[u] < quota; i++ {
			// Each player starts elsewhere in the run, or they would all pick the same few.
			v := b.start + (u+i)%(b.end-b.start)
			if e := d.pair(u, v, d.repeats(u, v)); u != v && m.Undercuts(e) {
				d.edges = append(d.edges, e)
				added[u]++
			}
		}
	}
}
