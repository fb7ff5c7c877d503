package pairing

import (
	"cmp"
	"slices"
)

const (
	// longestCount is the most rounds that RoundsToMeet counts exactly. No league has more.
	longestCount = 64
	// In a field past timetableLimit everyone has half of it still to meet after that many rounds,
	// so a round with no rematch and no extra bye is there without planning.
	timetableLimit = 2*longestCount + 2
)

// RoundsToMeet returns how many more rounds of a round robin it takes until each two of the
// request's Players have met, if nobody is away. Past 64 it may be too low, though still past 64.
func RoundsToMeet(r Request) int {
	if len(r.Players) < 2 {
		return 0
	}
	r.Away = nil
	c, perRound := newCycle(r), len(r.Players)/2
	floor := (c.met.pairsAt[0] + perRound - 1) / perRound
	if floor > longestCount || c.met.level() || len(r.Players) > timetableLimit {
		return floor
	}
	rounds := 0
	for ; c.met.pairsAt[0] > 0; rounds++ {
		for p, opponent := range c.nextRound() {
			if opponent == nobody {
				c.byes[p]++
			} else if p < opponent {
				c.met.add(p, opponent)
			}
		}
	}
	return rounds
}

// roundRobin seats only those who have met least, and gives everyone else a bye.
func (f *field) roundRobin() seating {
	var tables [][]int
	if len(f.entrants)+len(f.Away) > timetableLimit {
		tables, _ = f.tablesAndByes(f.swissDuels())
		tables = slices.DeleteFunc(tables, func(pair []int) bool { return f.met.weight(pair[0], pair[1]) > 0 })
	} else if c := newCycle(f.Request); c.met.level() && len(f.Away) == 0 {
		return f.inOrder() // Any round starts a cycle as well as another, so it is left to chance.
	} else {
		for p, opponent := range c.nextRound() {
			if p < opponent {
				tables = append(tables, []int{f.position[c.ids[p]], f.position[c.ids[opponent]]})
			}
		}
	}
	line := slices.Concat(tables...)
	bench := slices.DeleteFunc(upTo(len(f.entrants)), func(p int) bool { return slices.Contains(line, p) })
	f.places = slices.Repeat([]place{{size: 2}}, len(tables))
	if len(bench) > 0 {
		f.places = append(f.places, place{size: len(bench), bye: true, leftover: true})
	}
	return divide(append(line, bench...), f.places)
}

// cycle is a round robin under way. It knows players by the order of their IDs and ignores points
// and seeds, so that its rounds can be foreseen.
type cycle struct {
	ids  []int
	byes []int
	away []bool
	met  *meetings
}

func newCycle(r Request) *cycle {
	players := slices.Clone(r.Players)
	for _, id := range r.Away {
		players = append(players, Player{ID: id})
	}
	slices.SortFunc(players, func(a, b Player) int { return cmp.Compare(a.ID, b.ID) })
	c, position := &cycle{met: newMeetings(len(players))}, map[int]int{}
	for p, player := range players {
		c.ids, c.byes = append(c.ids, player.ID), append(c.byes, player.Byes)
		c.away = append(c.away, slices.Contains(r.Away, player.ID))
		position[player.ID] = p
	}
	for _, table := range r.History {
		for seat, id := range table {
			for _, other := range table[:seat] {
				p, active := position[id]
				if q, too := position[other]; active && too && p != q {
					c.met.add(p, q)
				}
			}
		}
	}
	return c
}

// due returns the pairs who have met least.
func (c *cycle) due() []match {
	least := slices.IndexFunc(c.met.pairsAt, func(pairs int) bool { return pairs > 0 })
	matches := make([]match, 0, c.met.pairsAt[least])
	for b := range c.ids {
		for a := range b {
			if c.met.times(a, b) == least {
				matches = append(matches, match{a, b})
			}
		}
	}
	return matches
}

// nextRound returns each player's opponent, or nobody. The rounds of a timetable can be played in
// any order, so it takes the one that shares the byes best.
func (c *cycle) nextRound() []int {
	due := c.due()
	rounds := timetableFor(len(c.ids), due)
	for _, round := range rounds {
		c.fill(round, due)
	}
	return slices.MinFunc(rounds, func(a, b []int) int { return slices.Compare(c.byesOnBench(a), c.byesOnBench(b)) })
}

// fill takes those who are away out of a round, and brings forward any match whose players are free.
func (c *cycle) fill(round []int, due []match) {
	for p, opponent := range round {
		if c.away[p] && opponent != nobody {
			round[p], round[opponent] = nobody, nobody
		}
	}
	for _, m := range due {
		if a, b := m[0], m[1]; round[a] == nobody && round[b] == nobody && !c.away[a] && !c.away[b] {
			round[a], round[b] = b, a
		}
	}
}

// byesOnBench lists the byes that those left out of a round have had, most first.
func (c *cycle) byesOnBench(round []int) []int {
	var byes []int
	for p, opponent := range round {
		if opponent == nobody && !c.away[p] {
			byes = append(byes, c.byes[p])
		}
	}
	slices.Sort(byes)
	slices.Reverse(byes)
	return byes
}
