// Package blossom finds a cheapest perfect matching by Edmonds' primal-dual method.
//
// It is meant for a few likely edges of a graph too large to list: the dual values that prove the
// matching cheapest also tell which of the edges left out could improve on it.
package blossom

// Edge is a possible pair of vertices.
type Edge struct {
	U, V int
	Cost Cost
}

// Matching is a cheapest perfect matching, with its proof.
type Matching struct {
	Mate []int // by vertex

	edges    []Edge
	arcs     [][]arc   // by the vertex that they leave
	vertices []blossom // each vertex as a blossom of its own
	dual     []Cost    // by vertex, including the duals of the blossoms around it
	leader   []int     // by vertex: the leader of its outermost blossom
	led      []*blossom
	next     []int // chains the vertices of a blossom
	tree     tree
}

// link is an edge with a direction.
type link struct{ from, to int }

func (l link) reversed() link { return link{l.to, l.from} }

type arc struct{ from, to, edge int32 }

const unmatched = -1

// Match pairs off the vertices 0 to n-1, or returns false if the edges do not allow it. It works
// from the last vertex to the first, and is fastest when likely partners have nearby numbers.
func Match(n int, edges []Edge) (*Matching, bool) {
	m := &Matching{
		Mate: make([]int, n), edges: edges, arcs: arcsOf(n, edges), vertices: make([]blossom, n),
		dual: make([]Cost, n), leader: make([]int, n), led: make([]*blossom, n), next: make([]int, n),
	}
	for v := range n {
		m.vertices[v] = blossom{base: v, leader: v, first: v, last: v, size: 1}
		m.Mate[v], m.leader[v], m.led[v] = unmatched, v, &m.vertices[v]
	}
	for v := n - 1; v >= 0; v-- {
		if m.Mate[v] == unmatched && !m.matchDirectly(v) && !m.matchByTree(v) {
			return nil, false
		}
	}
	for v := range n {
		m.vertices[v].findShell()
	}
	return m, true
}

func arcsOf(n int, edges []Edge) [][]arc {
	degree := make([]int, n)
	for i := range edges {
		degree[edges[i].U]++
		degree[edges[i].V]++
	}
	all, arcs := make([]arc, 2*len(edges)), make([][]arc, n)
	for v, d := range degree {
		arcs[v], all = all[:0:d], all[d:]
	}
	for i := len(edges) - 1; i >= 0; i-- {
		u, v := int32(edges[i].U), int32(edges[i].V)
		arcs[u] = append(arcs[u], arc{u, v, int32(i)})
		arcs[v] = append(arcs[v], arc{v, u, int32(i)})
	}
	return arcs
}

// slack is what an arc between two outermost blossoms costs beyond the duals. Only arcs without
// slack may be matched.
func (m *Matching) slack(a arc) Cost {
	return m.edges[a.edge].Cost.minus(m.dual[a.from]).minus(m.dual[a.to])
}

func (m *Matching) matchDirectly(v int) bool {
	for _, a := range m.arcs[v] {
		if m.Mate[a.to] == unmatched && m.slack(a).isZero() {
			m.Mate[v], m.Mate[a.to] = int(a.to), v
			return true
		}
	}
	return false
}
