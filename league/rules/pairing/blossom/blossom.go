package blossom

import "slices"

// blossom is one vertex, or an odd cycle of smaller blossoms that is treated as one.
type blossom struct {
	parent   *blossom
	children []*blossom // around the cycle, starting with the one that holds the base
	links    []link     // links[i] leads from children[i] to the next; the odd ones are matched
	base     int        // the one vertex that is not matched inside
	dual     Cost

	// The leader is that of the largest child, so nesting a blossom deeper rewrites few vertices.
	leader            int
	first, last, size int

	label label
	entry link // from its parent in the tree
	mark  int

	// Set once the matching is complete.
	shell  *blossom // the nearest blossom around it with a dual
	around Cost     // its dual and those of all blossoms around it
	known  bool
}

func (m *Matching) outermost(v int) *blossom {
	return m.led[m.leader[v]]
}

func (m *Matching) eachVertex(b *blossom, visit func(v int)) {
	for v, left := b.first, b.size; left > 0; v, left = m.next[v], left-1 {
		visit(v)
	}
}

// enclose makes a blossom of a cycle.
func (m *Matching) enclose(children []*blossom, links []link) *blossom {
	b := &blossom{children: children, links: links, base: children[0].base, first: children[0].first}
	largest := children[0]
	for i, child := range children {
		if i > 0 {
			m.next[b.last] = child.first
		}
		child.parent, b.last = b, child.last
		b.size += child.size
		if child.size > largest.size {
			largest = child
		}
	}
	b.leader, m.led[largest.leader] = largest.leader, b
	for _, child := range children {
		if child != largest {
			m.eachVertex(child, func(v int) { m.leader[v] = b.leader })
		}
	}
	return b
}

// open makes the children of an outermost blossom outermost themselves.
func (m *Matching) open(b *blossom) {
	for _, child := range b.children {
		child.parent, child.label, m.led[child.leader] = nil, outside, child
		if child.leader != b.leader {
			m.eachVertex(child, func(v int) { m.leader[v] = child.leader })
		}
	}
	b.children, b.label = nil, outside
}

// openSpent opens b and those inside it for as long as they have no dual to keep them closed.
func (m *Matching) openSpent(b *blossom) {
	children := b.children
	if b.parent != nil || children == nil || !b.dual.isZero() {
		return
	}
	m.open(b)
	for _, child := range children {
		m.openSpent(child)
	}
}

// faceBase turns the cycle over if need be, so that an even number of links leads from the base
// forward to the child. It returns that number.
func (b *blossom) faceBase(child *blossom) int {
	i := slices.Index(b.children, child)
	if i%2 == 0 {
		return i
	}
	slices.Reverse(b.children[1:])
	slices.Reverse(b.links)
	for j, l := range b.links {
		b.links[j] = l.reversed()
	}
	return len(b.children) - i
}

// rebase rematches the inside of top so that v becomes its base.
func (m *Matching) rebase(top *blossom, v int) {
	for child := &m.vertices[v]; child != top; child = child.parent {
		b := child.parent
		steps := b.faceBase(child)
		for i := 0; i < steps; i += 2 {
			l := b.links[i]
			m.rebase(b.children[i], l.from)
			m.rebase(b.children[i+1], l.to)
			m.Mate[l.from], m.Mate[l.to] = l.to, l.from
		}
		rotate(b.children, steps)
		rotate(b.links, steps)
		b.base = v
	}
}

// rotate moves s[start] to the front, keeping the cyclic order.
func rotate[T any](s []T, start int) {
	slices.Reverse(s[:start])
	slices.Reverse(s[start:])
	slices.Reverse(s)
}
