package simulate

import (
	"podium/league/rules/scoring"
)

// An openRound is the tables of one round whose results are ours to make up.
type openRound struct {
	index  int // in the event
	tables []scoring.Supposed
	menus  []*menu // of the first tables; any after them have their ending already
}

// A pantry keeps one menu for each kind of table.
type pantry struct {
	allowed model
	menus   map[tableKind]*menu
}

type tableKind struct {
	rules         *scoring.Rules
	seats, absent int // a bit for each absentee
}

func newPantry(allowed model) pantry { return pantry{allowed, map[tableKind]*menu{}} }

func (p pantry) menu(rules *scoring.Rules, seats []scoring.Seat) *menu {
	kind := tableKind{rules: rules, seats: len(seats)}
	for i, seat := range seats {
		if seat.Outcome == scoring.Missed {
			kind.absent |= 1 << i
		}
	}
	if p.menus[kind] == nil {
		p.menus[kind] = newMenu(p.allowed, rules, seats)
	}
	return p.menus[kind]
}

// openRounds lists the unsettled tables, earliest first, with the endings that a model allows them.
func (f *forecast) openRounds(allowed model) (open []openRound) {
	menus := newPantry(allowed)
	for index, round := range f.event.Rounds {
		r := openRound{index: index}
		for _, table := range round.Tables {
			if table.Settled() {
				continue
			}
			players := make([]int, len(table.Seats))
			for i, seat := range table.Seats {
				players[i] = seat.Player
			}
			r.tables = append(r.tables, scoring.Supposed{Players: players})
			r.menus = append(r.menus, menus.menu(f.rulesOf(index), table.Seats))
		}
		if r.tables != nil {
			open = append(open, r)
		}
	}
	return open
}

// restart begins a future.
func (f *forecast) restart() {
	f.projection.Restart()
	clear(f.outcomes)
	f.unanswered = f.askers
}

// suppose gives the projection a round's endings, and notes the outcomes that were asked about.
// A bye puts a player's question off to their next table.
func (f *forecast) suppose(r *openRound) {
	f.projection.Suppose(r.index, r.tables)
	if f.unanswered == 0 {
		return
	}
	asked, outcomes, answered := f.asked, f.outcomes, 0
	for _, t := range r.tables[:len(r.menus)] {
		seats := t.Ending.Table.Seats
		for i, player := range t.Players {
			if round := asked[player]; round > 0 && round <= r.index+1 && outcomes[player] == anyOutcome && seats[i].Outcome != scoring.Missed {
				outcomes[player] = seats[i].Outcome
				answered++
			}
		}
	}
	f.unanswered -= answered
}

// futureSteps is the work of one future. A round costs more the more opponents there are to
// avoid and to add up, and twice as much where the pairer needs a ranking first.
func (f *forecast) futureSteps(open []openRound) int {
	const stepsWithNoOpponents = 6
	roundSteps := func(index int) int { return stepsWithNoOpponents + (index+1)*f.rulesOf(index).TableSize/2 }
	steps := 0
	for _, r := range open {
		steps += roundSteps(r.index) + f.scoringSteps(r.index)
	}
	for i, format := range f.toCome {
		index := f.paired() + i
		steps += roundSteps(index) + f.scoringSteps(index)
		if f.finalRules().Wagers || f.pairsByRank(format) {
			steps += roundSteps(max(0, index-1))
		}
	}
	return steps * len(f.players)
}

// scoringSteps is what a round costs for each player beyond adding up fixed points.
func (f *forecast) scoringSteps(index int) (steps int) {
	const stepsToRate, stepsToAward, stepsToSort = 16, 8, 6
	switch rules := f.finalRules(); {
	case rules.RankBy == scoring.ByRating:
		return stepsToRate * f.rulesOf(index).TableSize
	case !rules.Additive() && !rules.Wagers:
		steps = stepsToSort * (index + 1)
	}
	if f.bonuses == BonusesAsSoFar {
		steps += stepsToAward
	}
	return steps
}

// The most futures that are weighed for an estimate, which sampling can give sooner, and for a proof, which nothing else can.
const (
	mostToWeigh = 20_000
	mostToProve = 70_000
)

// canEnumerate reports whether the tables are all that is left, and have few enough endings.
// Rounds that are still to be paired are never enumerated, because chance has a part in pairing.
func (f *forecast) canEnumerate(open []openRound, mostFutures int) bool {
	futures, limit := 1, min(mostFutures, stepBudget/f.futureSteps(open))
	for _, r := range open {
		for _, m := range r.menus {
			futures *= len(m.endings)
			if futures > limit {
				return false
			}
		}
	}
	return len(f.toCome) == 0
}

// enumerate puts every combination of the tables' endings into the projection,
// and visits each with its chance until a visit returns false.
func (f *forecast) enumerate(open []openRound, visit func(chance float64) bool) (err error) {
	var walk func(round, table int, chance float64) bool
	walk = func(round, table int, chance float64) bool {
		switch {
		case round == len(open):
			f.restart()
			for i := range open {
				f.suppose(&open[i])
			}
			err = f.spend(f.futureSteps(open))
			return err == nil && visit(chance)
		case table == len(open[round].tables):
			return walk(round+1, 0, chance)
		}
		m := open[round].menus[table]
		for i, e := range m.endings {
			open[round].tables[table].Ending = e
			if !walk(round, table+1, chance*m.chances[i]) {
				return false
			}
		}
		return true
	}
	walk(0, 0, 1)
	return err
}
