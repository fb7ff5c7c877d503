package blossom

// Group sums up what the proof of a matching says about some vertices.
type Group struct {
	highest Cost     // dual
	shell   *blossom // the smallest blossom with a dual that holds them all, if any
}

// Group returns the group of one vertex.
func (m *Matching) Group(v int) Group {
	return Group{m.dual[v], m.vertices[v].shell}
}

// With returns the union of two groups.
func (g Group) With(h Group) Group {
	if g.highest.less(h.highest) {
		g.highest = h.highest
	}
	return Group{g.highest, commonShell(g.shell, h.shell)}
}

// Undercuts reports whether an edge of cost c between two groups might break the proof. For single
// vertices the answer is exact. If none of the edges left out does, the matching is the cheapest
// with them too.
func Undercuts(g, h Group, c Cost) bool {
	duals := g.highest.plus(h.highest)
	if shell := commonShell(g.shell, h.shell); shell != nil {
		duals = duals.minus(shell.around).minus(shell.around)
	}
	return c.less(duals)
}

func commonShell(a, b *blossom) *blossom {
	for a != b {
		switch {
		case a == nil || b == nil:
			return nil
		case a.size < b.size:
			a = a.shell
		default:
			b = b.shell
		}
	}
	return a
}

func (b *blossom) findShell() {
	if b.known {
		return
	}
	b.known, b.around = true, b.dual
	if p := b.parent; p != nil {
		p.findShell()
		b.shell, b.around = p, b.dual.plus(p.around)
		if p.dual.isZero() {
			b.shell = p.shell
		}
	}
}
