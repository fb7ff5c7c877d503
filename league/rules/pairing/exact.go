package pairing

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// setLimit is the most players that a set can hold.
const setLimit = 64

// set has a bit for each of up to setLimit players.
type set uint64

func everyone(n int) set { return 1<<n - 1 }
func only(i int) set     { return 1 << i }
func (s set) first() int { return bits.TrailingZeros64(uint64(s)) }
func (s set) rest() set  { return s & (s - 1) }
func (s set) size() int  { return bits.OnesCount64(uint64(s)) }

// kinds describes some places as the two kinds that a round has at most: the usual one, and the
// smaller tables or the byes that follow it.
type kinds struct {
	place [2]place
	count [2]int
}

func kindsOf(places []place) kinds {
	k := kinds{place: [2]place{places[0], places[len(places)-1]}}
	for _, pl := range places {
		if pl == places[0] {
			k.count[0]++
		} else {
			k.count[1]++
		}
	}
	return k
}

// exact finds the cheapest way to seat a few players, by branch and bound. It knows them by their
// index in players, and always seats the one with the most points next.
type exact struct {
	*field
	kinds
	steps  int
	accept func(seating) bool // if set, has the last word on each seating

	players  []int
	total    [2]int // places of each kind; count is those still empty
	score    [setLimit]int64
	weight   [setLimit][setLimit]int64
	fresh    [setLimit]set
	byBurden []int
	rota     rota
	tables   [2][setLimit / 2]set // by kind, being built
	learned  map[remainder]cost   // the least that seating a remainder can cost
	toBeat   cost
	best     seating
}

type remainder struct {
	players set
	smaller int
}

// solve returns the cheapest seating of players at places that costs less than toBeat, or nil.
// That is certain only if steps are left afterwards.
func (e *exact) solve(players []int, places []place, toBeat cost) seating {
	shuffle(e.rng, players)
	slices.SortStableFunc(players, func(a, b int) int { return cmp.Compare(e.points[b], e.points[a]) })
	e.players, e.kinds, e.toBeat, e.best = players, kindsOf(places), toBeat, nil
	for i, p := range players {
		e.score[i], e.fresh[i] = e.points[p], 0
		for j, q := range players[:i] {
			w := e.met.weight(p, q)
			e.weight[i][j], e.weight[j][i] = w, w
			if w == 0 {
				e.fresh[i] |= only(j)
				e.fresh[j] |= only(i)
			}
		}
	}
	e.steps -= len(players) * len(players)
	if e.place[1].leftover {
		e.byBurden = upTo(len(players))
		slices.SortStableFunc(e.byBurden, func(i, j int) int { return cmp.Compare(e.burden[players[i]], e.burden[players[j]]) })
	}
	e.rota = rotaFor(e.byesOf(players), e.place[1])
	e.total, e.learned = e.count, map[remainder]cost{}
	e.seat(everyone(len(players)), cost{})
	return e.best
}

func (e *exact) seat(left set, spent cost) {
	e.steps -= 1 + left.size()/4
	if e.count[1] > 0 && e.rota.allowedAt(e.place[1], left).size() < e.place[1].size {
		return
	}
	least := e.leastCost(left)
	if !spent.plus(least).less(e.toBeat) {
		return
	}
	if left == 0 {
		if s := e.seating(); e.accept == nil || e.accept(s) {
			e.best, e.toBeat = s, spent
		}
		return
	}
	key := remainder{left, e.count[1]}
	remember := e.accept == nil && e.count[0]+e.count[1] > 1
	if remember {
		e.steps -= 8
		if known, ok := e.learned[key]; ok && !spent.plus(known).less(e.toBeat) {
			return
		}
	}
	top := left.first()
	for kind := range e.count {
		if allowed := e.rota.allowedAt(e.place[kind], left); e.count[kind] > 0 && allowed&only(top) != 0 {
			e.count[kind]--
			t := draft{kind: kind, top: top, left: left, spent: spent, least: spent.plus(least)}
			e.fill(&t, only(top), allowed.rest(), e.place[kind].size-1, 0)
			e.count[kind]++
		}
	}
	if remember {
		e.learned[key] = e.toBeat.minus(spent)
	}
}

// draft is a table being filled.
type draft struct {
	kind, top    int
	left         set  // to be seated, this table included
	spent, least cost // before this table; at the very best in the end
}

// fill tries every way to give a table its missing players from the candidates.
func (e *exact) fill(t *draft, table, candidates set, missing int, repeats int64) {
	pl := e.place[t.kind]
	if missing == 0 {
		c := cost{repeats: repeats}
		if pl.leftover {
			c.burden = e.burdenOf(table)
		}
		if !pl.bye {
			c.spread = e.spread(e.score[t.top] - e.score[bits.Len64(uint64(table))-1])
		}
		e.tables[t.kind][e.count[t.kind]] = table
		e.seat(t.left&^table, t.spent.plus(c))
		return
	}
	if !pl.bye && t.least.repeats+repeats == e.toBeat.repeats {
		for s := table; s != 0; s = s.rest() {
			candidates &= e.fresh[s.first()]
		}
	}
	for ; candidates.size() >= missing && e.steps > 0 && t.least.less(e.toBeat); candidates = candidates.rest() {
		e.steps--
		i, more := candidates.first(), repeats
		for s := table; s != 0 && !pl.bye; s = s.rest() {
			more += e.weight[i][s.first()]
		}
		if t.spent.repeats+more <= e.toBeat.repeats {
			e.fill(t, table|only(i), candidates.rest(), missing-1, more)
		}
	}
}

func (e *exact) burdenOf(s set) int64 {
	var sum int64
	for ; s != 0; s = s.rest() {
		sum += e.burden[e.players[s.first()]]
	}
	return sum
}

// leastCost is what seating the rest would cost if nobody had met.
func (e *exact) leastCost(left set) cost {
	usual, smaller := e.place[0], e.place[1]
	switch {
	case usual.leftover:
		return cost{burden: e.burdenOf(left), spread: e.leastSpread(left, usual.size)}
	case e.count[1] == 0:
		return cost{spread: e.leastSpread(left, usual.size)}
	case !smaller.leftover:
		return cost{spread: e.leastMixedSpread(left)}
	}
	var takers set
	for i := 0; takers.size() < e.count[1]*smaller.size; i++ {
		takers |= left & only(e.byBurden[i])
	}
	c := cost{burden: e.burdenOf(takers), spread: e.leastSpread(left&^takers, usual.size)}
	if !smaller.bye {
		c.spread += e.leastSpread(takers, smaller.size)
	}
	return c
}

func (e *exact) leastSpread(s set, size int) int64 {
	var sum int64
	for s != 0 {
		high := e.score[s.first()]
		for range size - 1 {
			s = s.rest()
		}
		sum += e.spread(high - e.score[s.first()])
		s = s.rest()
	}
	return sum
}

// leastMixedSpread is leastSpread for pods of three, up to two of which take a fourth player.
func (e *exact) leastMixedSpread(s set) int64 {
	scores := make([]int64, 0, setLimit)
	for ; s != 0; s = s.rest() {
		scores = append(scores, e.score[s.first()])
	}
	const never = math.MaxInt64 / 2
	least := [smallestPod]int64{0, never, never} // by the number of fourth players so far
	for t := range e.count[0] + e.count[1] {
		for extra := e.count[0]; extra >= 0; extra-- {
			start := t*smallestPod + extra
			low := scores[start+smallestPod-1]
			least[extra] += scores[start] - low
			if extra > 0 {
				least[extra] = min(least[extra], least[extra-1]+scores[start-1]-low)
			}
		}
	}
	return least[e.count[0]]
}

func (e *exact) seating() seating {
	var s seating
	line := make([]int, 0, len(e.players))
	for kind, count := range e.total {
		for _, table := range slices.Backward(e.tables[kind][:count]) {
			start := len(line)
			for ; table != 0; table = table.rest() {
				line = append(line, e.players[table.first()])
			}
			s = append(s, slices.Clip(line[start:]))
		}
	}
	return s
}
