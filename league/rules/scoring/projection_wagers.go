package scoring

import "slices"

// projectedWagers replays real and supposed rounds in their order, since each wager builds on
// the results before it. It starts from the first round that has an unsettled table.
type projectedWagers struct {
	start, now purses
	real       []wagerRound // those that start has not been through
	played     int          // of real
	given      []Adjustment // likewise, in the order in which they apply
	applied    int          // of given
	round      wagerRound
	seated     []int32 // backs the round's lists of tables
}

func projectWagers(e Event, scored []int) *projectedWagers {
	averageByes := slices.ContainsFunc(e.Phases, func(r Rules) bool { return r.AverageBye })
	w := newWagers(e, scored, slices.Repeat([]bool{averageByes}, e.Players))
	p := &projectedWagers{start: w.opening(), now: w.opening(), real: w.rounds, given: e.adjustmentsInOrder()}
	for number, round := range e.Rounds {
		p.playUpTo(number)
		if !round.complete() {
			break
		}
	}
	p.start.copyFrom(p.now)
	p.real, p.given = p.real[p.played:], p.given[p.applied:]
	return p
}

func (p *projectedWagers) restart() {
	p.now.copyFrom(p.start)
	p.played, p.applied = 0, 0
}

// playUpTo plays the real results of a round and of those before it.
func (p *projectedWagers) playUpTo(round int) {
	for ; p.played < len(p.real) && p.real[p.played].number <= round; p.played++ {
		p.giveBefore(p.real[p.played].number)
		p.real[p.played].play(p.now)
	}
	p.giveBefore(round)
}

func (p *projectedWagers) giveBefore(round int) {
	for ; p.applied < len(p.given) && p.given[p.applied].After <= round; p.applied++ {
		p.now.give(p.given[p.applied])
	}
}

func (p *projectedWagers) suppose(round int, rules *Rules, tables []Supposed) {
	p.playUpTo(round)
	r := &p.round
	*r = wagerRound{
		rate: newRate(rules.WagerPercent), averageBye: rules.AverageBye, payments: r.payments[:0], draws: r.draws[:0],
		noWinner: r.noWinner[:0], missed: r.missed[:0], byes: r.byes[:0], averaged: r.averaged[:0],
	}
	p.seated = p.seated[:0]
	for _, t := range tables {
		p.add(&t.Ending.wagered, t.Players)
	}
	r.play(p.now)
}

// add puts a table into the round, with its players in place of its seats.
func (p *projectedWagers) add(table *wagerRound, players []int) {
	r, emptyPurse := &p.round, int32(len(p.now.scores)-1)
	purse := func(seat int32) int32 {
		if int(seat) == len(players) {
			return emptyPurse
		}
		return int32(players[seat])
	}
	extend := func(purses, seats []int32) []int32 {
		for _, seat := range seats {
			purses = append(purses, purse(seat))
		}
		return purses
	}
	group := func(seats []int32) []int32 {
		p.seated = extend(p.seated, seats)
		return p.seated[len(p.seated)-len(seats):]
	}
	for _, paid := range table.payments {
		r.payments = append(r.payments, payment{purse(paid.to), [3]int32{purse(paid.from[0]), purse(paid.from[1]), purse(paid.from[2])}})
	}
	if len(table.draws)+len(table.noWinner)+len(table.missed)+len(table.byes) > 0 {
		for _, drawn := range table.draws {
			r.draws = append(r.draws, drawnTable{group(drawn.drew), group(drawn.lost)})
		}
		for _, unwon := range table.noWinner {
			r.noWinner = append(r.noWinner, group(unwon))
		}
		r.missed, r.byes = extend(r.missed, table.missed), extend(r.byes, table.byes)
	}
	if p.now.forms != nil {
		r.averaged = extend(r.averaged, table.averaged)
	}
}
