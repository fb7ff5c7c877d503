package scoring

import "slices"

// projectedWagers replays real and supposed rounds in their order, since each wager builds on
// the results before it. It starts from the first round that has an unsettled table.
type projectedWagers struct {
	start, now purses
	real       []wagerRound // those that start has not been through
	played     int          // of real
	averaged   []bool
	round      wagerRound
	table      Table
}

func projectWagers(e Event, scored []int) *projectedWagers {
	averageByes := slices.ContainsFunc(e.Phases, func(r Rules) bool { return r.AverageBye })
	averaged := slices.Repeat([]bool{averageByes}, e.Players)
	w := newWagers(e, scored, averaged)
	p := &projectedWagers{start: w.opening(), now: w.opening(), real: w.rounds, averaged: averaged}
	for number, round := range e.Rounds {
		p.playUpTo(number)
		if slices.ContainsFunc(round.Tables, func(t Table) bool { return !t.Settled() }) {
			break
		}
	}
	p.start.copyFrom(p.now)
	p.real = p.real[p.played:]
	return p
}

func (p *projectedWagers) restart() {
	p.now.copyFrom(p.start)
	p.played = 0
}

// playUpTo plays the real results of a round and of those before it.
func (p *projectedWagers) playUpTo(round int) {
	for ; p.played < len(p.real) && p.real[p.played].number <= round; p.played++ {
		p.real[p.played].play(p.now)
	}
}

func (p *projectedWagers) suppose(round int, rules *Rules, tables []Supposed) {
	p.playUpTo(round)
	r := &p.round
	*r = wagerRound{
		rate: newRate(rules.WagerPercent), averageBye: rules.AverageBye, payments: r.payments[:0], draws: r.draws[:0],
		noWinner: r.noWinner[:0], missed: r.missed[:0], byes: r.byes[:0], averaged: r.averaged[:0],
	}
	for _, t := range tables {
		p.table.Seats = append(p.table.Seats[:0], t.Ending.Table.Seats...)
		for seat, player := range t.Players {
			p.table.Seats[seat].Player = player
		}
		r.add(p.table, p.averaged, int32(len(p.averaged)))
	}
	r.play(p.now)
}
