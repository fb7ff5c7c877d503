package blossom

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// cheapest tries every perfect matching, sharing the work on equal sets of vertices.
func cheapest(n int, edges []Edge) (Cost, bool) {
	best, possible := make([]Cost, 1<<n), make([]bool, 1<<n)
	possible[0] = true
	for set := range best {
		if !possible[set] {
			continue
		}
		lowest := bits.TrailingZeros(^uint(set))
		for _, e := range edges {
			if e.U != lowest || set>>e.V&1 == 1 {
				continue
			}
			next, c := set|1<<e.U|1<<e.V, best[set].plus(e.Cost)
			if !possible[next] || c.less(best[next]) {
				best[next], possible[next] = c, true
			}
		}
	}
	return best[1<<n-1], possible[1<<n-1]
}

func randomGraph(rng *rand.Rand, n int) []Edge {
	density := 0.15 + rng.Float64()
	spreads := []int64{1, 1, 2, 4, 30, 1 << 50}
	first, second, gap := spreads[rng.IntN(5)], spreads[rng.IntN(5)], spreads[rng.IntN(6)]
	var edges []Edge
	for v := range n {
		for u := range v {
			if rng.Float64() < density {
				edges = append(edges, Edge{u, v, NewCost(rng.Int64N(first), rng.Int64N(second), rng.Int64N(gap))})
			}
		}
	}
	return edges
}

func total(t *testing.T, m *Matching, edges []Edge) Cost {
	t.Helper()
	var sum Cost
	pairs := 0
	for _, e := range edges {
		if m.Mate[e.U] == e.V && m.Mate[e.V] == e.U {
			sum = sum.plus(e.Cost)
			pairs++
		}
	}
	if 2*pairs != len(m.Mate) {
		t.Fatalf("%v is not a perfect matching of %v", m.Mate, edges)
	}
	return sum
}

func TestMatchEqualsBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 6000 {
		n := 1 + rng.IntN(14)
		edges := randomGraph(rng, n)
		want, possible := cheapest(n, edges)
		m, ok := Match(n, edges)
		if ok != possible {
			t.Fatalf("found a matching: %v, want %v, in %v", ok, possible, edges)
		}
		if ok && total(t, m, edges) != want {
			t.Fatalf("cost %v, want %v, in %v", total(t, m, edges), want, edges)
		}
	}
}

// Graphs too large for brute force nest blossoms more deeply.
func TestAddingTheEdgesThatUndercutReachesTheOptimum(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		n := 20 + 2*rng.IntN(25)
		all := randomGraph(rng, n)
		whole, ok := Match(n, all)
		if !ok {
			continue
		}
		var some []Edge
		for v := 0; v < n; v += 2 {
			some = append(some, Edge{v, v + 1, NewCost(1<<20, 0, 0)})
		}
		for {
			m, _ := Match(n, some)
			known := len(some)
			for _, e := range all {
				if !Undercuts(m.Group(e.U), m.Group(e.V), e.Cost) {
					continue
				}
				if wider := m.Group(rng.IntN(n)).With(m.Group(e.U)); !Undercuts(wider, m.Group(e.V), e.Cost) {
					t.Fatalf("%v undercuts, but not as part of a group", e)
				}
				if len(some) < known+n {
					some = append(some, e)
				}
			}
			if len(some) > n/2+len(all) {
				t.Fatal("an edge that was offered still undercuts")
			}
			if len(some) == known {
				if got, want := total(t, m, all), total(t, whole, all); got != want {
					t.Fatalf("cost %v, want %v", got, want)
				}
				break
			}
		}
	}
}

func TestHugeGapsStayExact(t *testing.T) {
	// (g+1)² + (g-1)² exceeds 2g² by 2, in a number of 105 bits.
	const g = 1 << 52
	m, _ := Match(4, []Edge{
		{0, 2, NewCost(0, 0, g)}, {1, 3, NewCost(0, 0, g)},
		{0, 1, NewCost(0, 0, g+1)}, {2, 3, NewCost(0, 0, g-1)},
	})
	if m.Mate[0] != 2 {
		t.Errorf("mates are %v, want 0 with 2", m.Mate)
	}
}
