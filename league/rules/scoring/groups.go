package scoring

import (
	"cmp"
	"slices"
)

// groupStep comes before the points: each group is ranked by itself.
const groupStep = pointsStep - 1

// groups is what an event that has several adds to its tally.
type groups struct {
	of      []int   // by player
	played  []int64 // by player, the settled tables at which they faced someone
	reached []int   // by group, roundsSoFar among its own tables
	seed    uint64
}

func newGroups(e Event) *groups {
	if e.Groups == nil {
		return nil
	}
	g := &groups{of: slices.Clone(e.Groups), played: make([]int64, e.Players), reached: make([]int, slices.Max(e.Groups)+1), seed: e.Seed}
	for number, round := range e.Rounds {
		for _, table := range round.Tables {
			if !table.Settled() {
				continue
			}
			for _, seat := range table.Seats {
				g.reached[g.of[seat.Player]] = number + 1
				if seat.Outcome.Played() {
					g.played[seat.Player]++
				}
			}
		}
	}
	return g
}

// roundsFor is roundsSoFar as a player's group has had them.
func (t *tally) roundsFor(player int) int {
	if t.groups == nil {
		return t.roundsSoFar()
	}
	return t.groups.reached[t.groups.of[player]]
}

// separateGroups brings each group's rows together, and keeps their order by points.
func (o *sorter) separateGroups() {
	if o.tally.groups == nil {
		return
	}
	of := o.tally.groups.of
	slices.SortStableFunc(o.entries, func(a, b entry) int { return of[a.player] - of[b.player] })
	for place := 1; place < len(o.entries); place++ {
		switch above, row := o.entries[place-1], o.entries[place]; {
		case of[above.player] != of[row.player]:
			o.splits[place] = groupStep
		case above.key != row.key:
			o.splits[place] = pointsStep
		default:
			o.splits[place] = len(o.Chain)
		}
	}
}

// Across compares players of different groups, for one goroutine.
type Across struct {
	sorter
	perTable map[int]float64
}

// Across returns a way to compare the groups of an event that has them.
func (s *Standings) Across() *Across {
	return &Across{sorter{Standings: s, seed: s.tally.groups.seed, exactly: exactly{tally: s.tally}}, map[int]float64{}}
}

// PerTable is a player's points for each table that they played, without byes. Under wagers it is what they gained.
func (x *Across) PerTable(player int) float64 {
	tables := x.tally.groups.played[player]
	if value, known := x.perTable[player]; known || tables == 0 {
		return value
	}
	row := x.Row(player)
	points := row.Points - float64(x.tally.records[player].byePoints)
	if x.wagers != nil {
		points = row.Points - float64(x.wagers.start)
	}
	if x.wagers != nil && row.Byes > 0 {
		ledger, _ := x.Ledger(player)
		for _, line := range ledger.Lines {
			if line.Outcome == Bye {
				points -= float64(line.Change)
			}
		}
	}
	x.perTable[player] = points / float64(tables)
	return x.perTable[player]
}

// Decide says which of two players with the same place in their groups is ahead: by PerTable where
// its Reason is ByPoints, and then by the chain. Direct encounter has no say, as they have not met.
func (x *Across) Decide(a, b int) Decision {
	d := Decision{Ahead: a, Behind: b, Reason: ByPoints, Step: pointsStep, AheadValue: x.PerTable(a), BehindValue: x.PerTable(b)}
	lead := cmp.Compare(d.AheadValue, d.BehindValue)
	for step := 0; lead == 0 && step < len(x.Chain); step++ {
		if f := x.formulas[step]; f.method != Encounter {
			d.Reason, d.Step, d.AheadValue, d.BehindValue = ByTiebreaker, step, x.Row(a).Values[step], x.Row(b).Values[step]
			lead = x.exactly.value(f, a).compare(x.exactly.value(f, b))
			if x.Chain[step].LowerIsBetter {
				lead = -lead
			}
		}
	}
	if lead == 0 {
		d.Reason, d.Step, d.AheadValue, d.BehindValue = ByLot, len(x.Chain), 0, 0
		lead = cmp.Compare(x.lot(b), x.lot(a))
		if x.tally.rules.TiesByEntry {
			d.Reason = ByEntry
		}
	}
	if lead < 0 {
		d.Ahead, d.Behind, d.AheadValue, d.BehindValue = b, a, d.BehindValue, d.AheadValue
	}
	return d
}
