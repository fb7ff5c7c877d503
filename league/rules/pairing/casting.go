package pairing

import (
	"slices"
	"strings"
)

const (
	roleLetters  = "abcdefghijklmnopqrstuvwxyzABCDEF"
	castingSteps = 4_000_000
	never        = -1
)

// design is a ready-made season, with roles in place of players.
type design struct {
	rounds []seating
	roles  int
	meet   [len(roleLetters)][len(roleLetters)]int // the round in which two roles meet, or never
}

func readDesign(text string) design {
	var d design
	for a := range d.meet {
		for b := range d.meet {
			d.meet[a][b] = never
		}
	}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		var round seating
		for word := range strings.FieldsSeq(line) {
			var table []int
			for _, letter := range word {
				role := strings.IndexRune(roleLetters, letter)
				for _, other := range table {
					d.meet[role][other], d.meet[other][role] = len(d.rounds), len(d.rounds)
				}
				table = append(table, role)
			}
			round = append(round, table)
		}
		d.rounds, d.roles = append(d.rounds, round), len(round)*len(round[0])
	}
	return d
}

// casting gives the players roles in a design such that the rounds they have played are rounds of
// it. Nothing is stored between rounds, so that is how a season finds its design again.
type casting struct {
	*field
	design *design
	steps  int

	cast    []int   // the IDs of all who have played or will
	tableIn [][]int // by index in cast, then by round played: the table, or never
	checks  [][]int // by index in cast: those before, opponents first as they rule out most
	roleOf  []int   // by index in cast
	roundOf []int   // by round played: the design's, or never while that is open
}

// plansFromDesign offers ways to go on by a design, if one fits the field and its history.
func (f *field) plansFromDesign(offer func(plan []seating)) {
	i := slices.IndexFunc(designs, func(d design) bool {
		return len(d.rounds[0]) == len(f.places) && len(d.rounds[0][0]) == f.places[0].size
	})
	if i < 0 || f.places[len(f.places)-1].bye || len(f.History) >= len(f.places)*len(designs[i].rounds) {
		return
	}
	c := casting{field: f, design: &designs[i]}
	if !c.readRounds() {
		return
	}
	c.sortCast()
	// Like the planner, it does better by starting afresh than by backtracking for long.
	for left, patience := castingSteps, castingSteps/200; left > 0; left -= patience - c.steps {
		c.steps, c.roleOf = patience, c.roleOf[:0]
		c.roundOf = slices.Repeat([]int{never}, len(c.tableIn[0]))
		if c.assign(everyone(len(c.cast))) {
			offer(c.plan())
			left -= 20 * len(c.cast) * len(c.design.rounds)
		} else if c.steps > 0 {
			return
		} else {
			patience += patience / 4
		}
	}
}

// readRounds splits the history into rounds, and reports whether the design has room for it.
func (c *casting) readRounds() bool {
	rounds := []map[int]int{{}}
	for t, table := range c.History {
		if slices.ContainsFunc(table, func(id int) bool { _, seated := rounds[len(rounds)-1][id]; return seated }) {
			rounds = append(rounds, map[int]int{})
		}
		for _, id := range table {
			rounds[len(rounds)-1][id] = t
		}
	}
	enlist := func(id int) {
		if !slices.Contains(c.cast, id) {
			c.cast = append(c.cast, id)
		}
	}
	for _, table := range c.History {
		for _, id := range table {
			enlist(id)
		}
	}
	for _, e := range c.entrants {
		enlist(e.ID)
	}
	for _, id := range c.cast {
		tables := make([]int, len(rounds))
		for r, tableOf := range rounds {
			t, seated := tableOf[id]
			tables[r] = t
			if !seated {
				tables[r] = never
			}
		}
		c.tableIn = append(c.tableIn, tables)
	}
	return len(c.cast) <= c.design.roles
}

// sortCast puts next, each time, whoever has met most of those before, so that a wrong role shows
// early.
func (c *casting) sortCast() {
	links := make([]int, len(c.cast))
	for i := range c.cast {
		next := i + slices.Index(links[i:], slices.Max(links[i:]))
		c.cast[i], c.cast[next] = c.cast[next], c.cast[i]
		c.tableIn[i], c.tableIn[next] = c.tableIn[next], c.tableIn[i]
		links[next] = links[i]
		for j := i + 1; j < len(links); j++ {
			links[j] += c.together(i, j)
		}
		checks := upTo(i)
		slices.SortStableFunc(checks, func(a, b int) int { return c.together(i, b) - c.together(i, a) })
		c.checks = append(c.checks, checks)
	}
}

func (c *casting) together(i, j int) (times int) {
	for r, table := range c.tableIn[i] {
		if table != never && table == c.tableIn[j][r] {
			times++
		}
	}
	return times
}

// assign casts the next player, and all after, in the roles that are free.
func (c *casting) assign(free set) bool {
	if free == 0 {
		return true
	}
	before := slices.Clone(c.roundOf)
	start := c.rng.IntN(len(c.cast))
	for i := 0; i < len(c.cast) && c.steps > 0; i++ {
		role := (start + i) % len(c.cast)
		if free&only(role) == 0 {
			continue
		}
		if c.suits(role) {
			c.roleOf = append(c.roleOf, role)
			if c.assign(free &^ only(role)) {
				return true
			}
			c.roleOf = c.roleOf[:len(c.roleOf)-1]
		}
		copy(c.roundOf, before)
	}
	return false
}

// suits reports whether a role agrees with whom the next player has and has not sat with. It
// settles which round is which as it goes.
func (c *casting) suits(role int) bool {
	for _, other := range c.checks[len(c.roleOf)] {
		otherRole := c.roleOf[other]
		c.steps--
		meet := c.design.meet[role][otherRole]
		for r, table := range c.tableIn[len(c.roleOf)] {
			otherTable := c.tableIn[other][r]
			switch together := table == otherTable; {
			case table == never || otherTable == never:
			case c.roundOf[r] != never:
				if together != (meet == c.roundOf[r]) {
					return false
				}
			case together && (meet == never || slices.Contains(c.roundOf, meet)):
				return false
			case together:
				c.roundOf[r] = meet
			}
		}
	}
	return true
}

// plan returns the design's unplayed rounds, but for those that absences leave the wrong shape.
func (c *casting) plan() []seating {
	playerAs := slices.Repeat([]int{never}, c.design.roles)
	for i, id := range c.cast {
		if p, active := c.position[id]; active {
			playerAs[c.roleOf[i]] = p
		}
	}
	var plan []seating
	for r, round := range c.design.rounds {
		s := make(seating, len(round))
		for t, roles := range round {
			s[t] = make([]int, 0, len(roles))
			for _, role := range roles {
				if playerAs[role] != never {
					s[t] = append(s[t], playerAs[role])
				}
			}
		}
		slices.SortStableFunc(s, func(a, b []int) int { return len(b) - len(a) })
		fits := slices.EqualFunc(s, c.places, func(table []int, pl place) bool { return len(table) == pl.size })
		if fits && !slices.Contains(c.roundOf, r) && c.costOf(s).repeats == 0 {
			plan = append(plan, s)
		}
	}
	return plan
}
