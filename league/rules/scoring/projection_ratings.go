package scoring

import "slices"

// projectedRatings rates real and supposed rounds in their order, since each change builds on the
// ratings before it. It starts from the first round that has an unsettled table.
type projectedRatings struct {
	elo        Elo
	rounds     []Round
	start, now []int64
	from, next int // the first round that start, and now, have not been through
	seats      []Seat
}

func projectRatings(e Event, elo Elo) *projectedRatings {
	p := &projectedRatings{elo: elo, rounds: e.Rounds, now: slices.Repeat([]int64{int64(elo.Start)}, e.Players)}
	for p.next < len(e.Rounds) && e.Rounds[p.next].complete() {
		p.rateUpTo(p.next)
	}
	p.start, p.from = slices.Clone(p.now), p.next
	return p
}

func (p *projectedRatings) restart() {
	copy(p.now, p.start)
	p.next = p.from
}

// rateUpTo rates the real results of a round and of those before it.
func (p *projectedRatings) rateUpTo(round int) {
	for ; p.next <= round; p.next++ {
		for _, table := range p.rounds[p.next].Tables {
			p.elo.Rate(p.now, table)
		}
	}
}

func (p *projectedRatings) suppose(round int, tables []Supposed) {
	p.rateUpTo(round)
	for _, t := range tables {
		table := t.Ending.Table
		p.seats = append(p.seats[:0], table.Seats...)
		for seat, player := range t.Players {
			p.seats[seat].Player = player
		}
		table.Seats = p.seats
		p.elo.Rate(p.now, table)
	}
}
