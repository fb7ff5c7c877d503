package pairing

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// graph holds, for each player, the opponents who would not be a repeat.
type graph []set

// position is what the rounds so far leave for the later ones.
type position struct {
	fresh graph
	byes  []int
}

func (p position) clone() position { return position{slices.Clone(p.fresh), slices.Clone(p.byes)} }

// mark records that some players went to a place, with a step of 1, or undoes that with -1.
func (p position) mark(players set, pl place, step int) {
	for s := players; s != 0; s = s.rest() {
		if pl.bye {
			p.byes[s.first()] += step
		} else {
			p.fresh[s.first()] ^= players &^ only(s.first())
		}
	}
}

// planner looks for several rounds in a row without a repeat, whatever the points.
type planner struct {
	kinds
	rng   *rand.Rand
	steps int // left for this attempt
	spent int // by the latest search

	position
	tables  []planned // so far
	deepest []planned // the most whole rounds that the latest search reached
}

type planned struct {
	players set
	kind    int
}

// search reports whether it could fit so many rounds after from. An early wrong turn is seldom undone
// by backtracking, so it starts afresh often, each time with a little more patience. The same
// question always gets the same search.
func (p *planner) search(from position, rounds, steps int) bool {
	p.rng, p.spent, p.deepest = rand.New(rand.NewPCG(1, 1)), 0, nil
	for patience := 30 * len(from.fresh) * (rounds + 1); p.spent < steps; patience += patience / 4 {
		allowed := min(patience, steps-p.spent)
		p.position, p.tables, p.steps = from.clone(), p.tables[:0], allowed
		found := p.startRound(rounds)
		p.spent += allowed - p.steps
		if found || p.steps > 0 {
			return found
		}
	}
	return false
}

// stage is a round being planned.
type stage struct {
	rounds int // left, this one included
	count  [2]int
	rota   rota
	owing  set // have too few new opponents left to sit at a usual table in every round
	spare  int // smaller seats in the rounds left, beyond those owed
}

// stageFor counts new opponents to see whether so many rounds could fit at all. It takes out of g
// the pairs that cannot be among them.
func (p *planner) stageFor(g graph, rounds int) (stage, bool) {
	usual, smaller := p.place[0], p.place[1]
	st := stage{rounds: rounds, count: p.count, spare: rounds * p.count[1] * smaller.size}
	saving := 1 // opponents saved by a smaller seat
	if smaller.bye {
		saving = usual.size - 1
	}
	var surplus [setLimit]int
	for i, opponents := range g {
		surplus[i] = opponents.size() - rounds*(usual.size-1)
		if surplus[i] < 0 {
			owed := (saving - 1 - surplus[i]) / saving
			surplus[i] += owed * saving
			st.spare -= owed
			if owed > rounds || st.spare < 0 {
				return st, false
			}
			st.owing |= only(i)
		}
	}
	return st, st.spare > 0 || g.trim(surplus[:len(g)])
}

// trim is for when each player must end with exactly their surplus of opponents unmet. Two can
// stay apart only if both have some, so a player with just enough such opponents meets none of
// them. It returns false if someone has too few.
func (g graph) trim(surplus []int) bool {
	var free set
	for i, s := range surplus {
		if s > 0 {
			free |= only(i)
		}
	}
	for s := free; s != 0; s = s.rest() {
		i := s.first()
		apart := g[i] & free
		if apart.size() < surplus[i] {
			return false
		}
		if apart.size() > surplus[i] {
			continue
		}
		g[i], surplus[i] = g[i]&^apart, 0
		for ; apart != 0; apart = apart.rest() {
			g[apart.first()] &^= only(i)
			surplus[apart.first()]--
		}
		return g.trim(surplus)
	}
	return true
}

// mostRounds is a ceiling on the rounds that fit into g, up to wanted.
func (p *planner) mostRounds(g graph, wanted int) int {
	for rounds := range wanted {
		if _, ok := p.stageFor(slices.Clone(g), rounds+1); !ok {
			return rounds
		}
	}
	return wanted
}

func (p *planner) startRound(rounds int) bool {
	if len(p.tables) > len(p.deepest) {
		p.deepest = slices.Clone(p.tables)
	}
	if rounds == 0 {
		return true
	}
	p.steps -= len(p.fresh) / 4
	var untrimmed [setLimit]set
	copy(untrimmed[:], p.fresh)
	st, ok := p.stageFor(p.fresh, rounds)
	st.rota = rotaFor(p.byes, p.place[1])
	if ok && p.seat(&st, everyone(len(p.fresh))) {
		return true
	}
	copy(p.fresh, untrimmed[:])
	return false
}

// seat finds a place for the player with the fewest options, and so on until the plan is whole.
func (p *planner) seat(st *stage, left set) bool {
	if left == 0 {
		return p.startRound(st.rounds - 1)
	}
	p.steps -= 1 + left.size()/4
	if st.count[1] > 0 && st.rota.allowedAt(p.place[1], left).size() < p.place[1].size {
		return false
	}
	next, fewest := 0, setLimit
	for s := left; s != 0; s = s.rest() {
		if options := (p.fresh[s.first()] & left).size(); options < fewest {
			next, fewest = s.first(), options
		}
	}
	// The smaller kind goes first about as often as it has seats.
	firstKind := 0
	if st.count[1] > 0 && p.rng.IntN(left.size()) < st.count[1]*p.place[1].size {
		firstKind = 1
	}
	for _, kind := range [2]int{firstKind, 1 - firstKind} {
		allowed := st.rota.allowedAt(p.place[kind], left)
		if st.count[kind] == 0 || allowed&only(next) == 0 {
			continue
		}
		candidates := allowed &^ only(next)
		if !p.place[kind].bye {
			candidates &= p.fresh[next]
		}
		if p.fill(st, left, planned{only(next), kind}, candidates) {
			return true
		}
	}
	return false
}

func (p *planner) fill(st *stage, left set, t planned, candidates set) bool {
	pl := p.place[t.kind]
	unowed := t.kind * (t.players &^ st.owing).size()
	if unowed > st.spare {
		return false
	}
	missing := pl.size - t.players.size()
	if missing == 0 {
		after := *st
		after.count[t.kind]--
		after.spare -= unowed
		p.tables = append(p.tables, t)
		p.mark(t.players, pl, 1)
		if p.seat(&after, left&^t.players) {
			return true
		}
		p.mark(t.players, pl, -1)
		p.tables = p.tables[:len(p.tables)-1]
		return false
	}
	if candidates.size() < missing {
		return false
	}
	start := p.rng.IntN(len(p.fresh))
	for candidates.size() >= missing && p.steps > 0 {
		p.steps--
		i := (start + bits.TrailingZeros64(bits.RotateLeft64(uint64(candidates), -start))) % setLimit
		candidates &^= only(i)
		others := candidates
		if !pl.bye {
			others &= p.fresh[i]
		}
		if p.fill(st, left, planned{t.players | only(i), t.kind}, others) {
			return true
		}
	}
	return false
}
