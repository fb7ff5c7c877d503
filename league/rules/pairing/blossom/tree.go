package blossom

import "slices"

// label is where an outermost blossom stands in the tree.
type label uint8

const (
	outside label = iota
	even          // the root, or reached by a matched edge: the tree grows from these
	odd           // reached by an unmatched edge
)

// tree holds the alternating paths from one unmatched vertex.
type tree struct {
	root    int
	members []*blossom // some have since been enclosed or opened
	pending []arc      // leave an even blossom, and are yet to be looked at
	waiting []arc      // the same, but of no use until the duals change
	mark    int
}

// matchByTree grows a tree from root until it reaches another unmatched vertex.
func (m *Matching) matchByTree(root int) bool {
	t := &m.tree
	t.root, t.members, t.pending, t.waiting = root, t.members[:0], t.pending[:0], t.waiting[:0]
	m.join(m.outermost(root), even, link{})
	for !m.grow() {
		if !m.adjustDuals() {
			return false
		}
		t.pending, t.waiting = append(t.pending, t.waiting...), t.waiting[:0]
	}
	for _, b := range t.members {
		b.label = outside
		m.openSpent(b)
	}
	return true
}

func (m *Matching) join(b *blossom, l label, entry link) {
	b.label, b.entry = l, entry
	m.tree.members = append(m.tree.members, b)
	if l == even {
		m.queueArcs(b)
	}
}

func (m *Matching) queueArcs(b *blossom) {
	m.eachVertex(b, func(v int) { m.tree.pending = append(m.tree.pending, m.arcs[v]...) })
}

// grow follows every arc without slack, and reports whether that matched the root.
func (m *Matching) grow() bool {
	t := &m.tree
	for i := 0; i < len(t.pending); i++ {
		a := t.pending[i]
		if m.leader[a.from] == m.leader[a.to] {
			continue
		}
		l := link{int(a.from), int(a.to)}
		switch b := m.outermost(l.to); {
		case b.label == odd || !m.slack(a).isZero():
			t.waiting = append(t.waiting, a)
		case b.label == even:
			m.shrink(l)
		case m.Mate[b.base] == unmatched:
			m.augment(l)
			return true
		default:
			mate := m.Mate[b.base]
			m.join(b, odd, l)
			m.join(m.outermost(mate), even, link{b.base, mate})
		}
	}
	t.pending = t.pending[:0]
	return false
}

// above returns a blossom's parent in the tree, or nil for the root.
func (m *Matching) above(b *blossom) *blossom {
	if b.base == m.tree.root {
		return nil
	}
	return m.outermost(b.entry.from)
}

func (m *Matching) commonAncestor(a, b *blossom) *blossom {
	m.tree.mark++
	for ; ; a, b = b, a {
		if a == nil {
			continue
		}
		if a.mark == m.tree.mark {
			return a
		}
		a.mark = m.tree.mark
		a = m.above(a)
	}
}

// shrink encloses the odd cycle that l closes.
func (m *Matching) shrink(l link) {
	from, to := m.outermost(l.from), m.outermost(l.to)
	top := m.commonAncestor(from, to)
	children, links := make([]*blossom, 0, 3), append(make([]link, 0, 3), l)
	for b := from; b != top; b = m.above(b) {
		children, links = append(children, b), append(links, b.entry)
	}
	children = append(children, top)
	slices.Reverse(children)
	slices.Reverse(links)
	for b := to; b != top; b = m.above(b) {
		children, links = append(children, b), append(links, b.entry.reversed())
	}
	for _, child := range children {
		if child.label == odd {
			m.queueArcs(child)
		}
		child.label = outside
	}
	b := m.enclose(children, links)
	b.label, b.entry = even, top.entry
	m.tree.members = append(m.tree.members, b)
}

// augment matches l, and flips the path from there to the root.
func (m *Matching) augment(l link) {
	for {
		b := m.outermost(l.from)
		parent := m.above(b)
		m.rebase(b, l.from)
		m.rebase(m.outermost(l.to), l.to)
		m.Mate[l.from], m.Mate[l.to] = l.to, l.from
		if parent == nil {
			return
		}
		l = parent.entry
	}
}

// adjustDuals raises the even blossoms and lowers the odd ones as far as they can go. It returns
// false if there is no limit, which means that there is no perfect matching.
func (m *Matching) adjustDuals() bool {
	t := &m.tree
	t.mark++
	t.members = slices.DeleteFunc(t.members, func(b *blossom) bool {
		stale := b.label == outside || b.mark == t.mark
		b.mark = t.mark
		return stale
	})
	step, limited := m.longestStep()
	if !limited {
		return false
	}
	for _, b := range t.members {
		change := step
		if b.label == odd {
			change = Cost{}.minus(step)
		}
		if b.children != nil {
			b.dual = b.dual.plus(change)
		}
		m.eachVertex(b, func(v int) { m.dual[v] = m.dual[v].plus(change) })
	}
	// Expanding adds members, which may need expanding in turn.
	for i := 0; i < len(t.members); i++ {
		if b := t.members[i]; b.label == odd && b.children != nil && b.dual.isZero() {
			m.expand(b)
		}
	}
	return true
}

func (m *Matching) longestStep() (step Cost, limited bool) {
	limit := func(c Cost) {
		if !limited || c.less(step) {
			step, limited = c, true
		}
	}
	for _, a := range m.tree.waiting {
		switch b := m.outermost(int(a.to)); {
		case b.label == outside:
			limit(m.slack(a))
		case b.label == even && b.leader != m.leader[a.from]:
			limit(m.slack(a).half())
		}
	}
	for _, b := range m.tree.members {
		if b.label == odd && b.children != nil {
			limit(b.dual)
		}
	}
	return step, limited
}

// expand opens an odd blossom. The children on the way from its entry to its base stay in the tree.
func (m *Matching) expand(b *blossom) {
	cycle, entry := blossom{children: b.children, links: b.links}, b.entry
	m.open(b)
	for i := cycle.faceBase(m.outermost(entry.to)); ; i -= 2 {
		m.join(cycle.children[i], odd, entry)
		if i == 0 {
			return
		}
		m.join(cycle.children[i-1], even, cycle.links[i-1].reversed())
		entry = cycle.links[i-2].reversed()
	}
}
