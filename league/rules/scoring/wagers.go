package scoring

import (
	"math"
	"math/bits"
	"slices"
)

// MaxByeGain is the most that one bye adds to a score. Byes are the only source of new points
// but the few given by hand, so with it 4,096 players hold under 2^48 between them after 64 rounds: a score
// is exact as a float, and its sum over every ordering fits in 64 bits.
const MaxByeGain = 1_000_000_000

// A payment moves three losers' wagers to a winner: a pod of four, which replays fastest
// in one piece. A larger pod takes two payments, and the empty purse fills any gap.
type payment struct {
	to   int32
	from [3]int32
}

// A drawnTable is those who shared a table's wagers, in seat order, and those who were out before the draw.
type drawnTable struct{ drew, lost []int32 }

// wagerRound is a round sorted by effect, so that replaying it takes no decisions.
// Nobody has two seats in a round, so the order of its tables does not matter.
type wagerRound struct {
	number     int // in Event.Rounds
	phase      int
	shuffled   bool
	rate       rate
	averageBye bool

	payments []payment
	draws    []drawnTable
	noWinner [][]int32
	missed   []int32
	byes     []int32
	averaged []int32 // those who played, of the players who ever get an average bye
}

// rate is a percentage as a fraction of 2^64, rounded up, which makes a wager one
// multiplication. It is exact for scores below 2^51.
type rate uint64

func newRate(percent int64) rate { return rate(uint64(percent) * (math.MaxUint64/100 + 1)) }

func (r rate) of(score int64) int64 {
	wager, _ := bits.Mul64(uint64(score), uint64(r))
	return int64(wager)
}

// take removes a wager from a score and returns it.
func (r rate) take(score *int64) int64 {
	wager := r.of(*score)
	*score -= wager
	return wager
}

// wagers is an event prepared for replay.
type wagers struct {
	players    int
	start      int64
	seed       uint64
	rounds     []wagerRound
	given      [][]Adjustment // by how many of those rounds come first
	averageBye bool           // somebody gets one
	orderings  int
	sampled    bool
}

// averageByeTakers marks the players who get an average bye. Only their form needs following.
func averageByeTakers(e Event) []bool {
	takers := make([]bool, e.Players)
	for _, round := range e.Rounds {
		for _, table := range round.Tables {
			for _, seat := range table.Seats {
				if seat.Outcome == Bye && e.Phases[round.Phase].AverageBye {
					takers[seat.Player] = true
				}
			}
		}
	}
	return takers
}

func newWagers(e Event, scored []int, averaged []bool) *wagers {
	w := &wagers{
		players: e.Players, start: e.Phases[0].StartPoints, seed: e.Seed,
		rounds: make([]wagerRound, len(scored)), averageBye: slices.Contains(averaged, true),
	}
	tables := 0
	for _, round := range e.Rounds {
		tables += len(round.Tables)
	}
	spare := make([]payment, 0, tables)
	for i, number := range scored {
		round := e.Rounds[number]
		rules, r := &e.Phases[round.Phase], &w.rounds[i]
		*r = wagerRound{
			number: number, phase: round.Phase, shuffled: rules.Shuffle,
			rate: newRate(rules.WagerPercent), averageBye: rules.AverageBye, payments: spare,
		}
		for _, table := range round.Tables {
			if table.Settled() {
				r.add(table, averaged, int32(e.Players))
			}
		}
		spare = r.payments[len(r.payments):]
	}
	w.given = make([][]Adjustment, len(scored)+1)
	for _, a := range e.adjustmentsInOrder() {
		played, _ := slices.BinarySearch(scored, a.After)
		w.given[played] = append(w.given[played], a)
	}
	w.orderings, w.sampled = w.countOrderings()
	return w
}

func (r *wagerRound) add(table Table, averaged []bool, emptyPurse int32) {
	winner := slices.IndexFunc(table.Seats, func(s Seat) bool { return s.Outcome == Win })
	var drawn, unwon []int32
	losers := make([]int32, 0, 8)
	for _, seat := range table.Seats {
		player := int32(seat.Player)
		if averaged[player] && seat.Outcome.Played() {
			r.averaged = append(r.averaged, player)
		}
		switch {
		case seat.Outcome == Bye:
			r.byes = append(r.byes, player)
		case seat.Outcome == Missed:
			r.missed = append(r.missed, player)
		case seat.Outcome == Draw:
			drawn = append(slices.Grow(drawn, len(table.Seats)-len(drawn)), player)
		case seat.Outcome == Loss && winner < 0:
			unwon = append(unwon, player)
		case seat.Outcome == Loss:
			losers = append(losers, player)
		}
	}
	for len(losers) > 0 {
		p := payment{int32(table.Seats[winner].Player), [3]int32{emptyPurse, emptyPurse, emptyPurse}}
		losers = losers[copy(p.from[:], losers):]
		r.payments = append(r.payments, p)
	}
	if drawn != nil {
		r.draws = append(r.draws, drawnTable{drawn, unwon})
	} else if unwon != nil {
		r.noWinner = append(r.noWinner, unwon)
	}
}

// purses is everyone's position partway through a replay.
type purses struct {
	scores []int64 // by player, and then the empty purse, which stays at 0
	forms  []form  // empty unless somebody gets an average bye
}

// form is what an average bye is worked out from.
type form struct {
	tables int64
	base   int64 // the score had no table changed it
}

func (w *wagers) opening() purses {
	p := purses{scores: slices.Repeat([]int64{w.start}, w.players+1)}
	p.scores[w.players] = 0
	if w.averageBye {
		p.forms = slices.Repeat([]form{{base: w.start}}, w.players)
	}
	return p
}

func (p purses) copyFrom(other purses) {
	copy(p.scores, other.scores)
	copy(p.forms, other.forms)
}

// adjust changes a score away from the tables.
func (p purses) adjust(player int32, change int64) {
	p.scores[player] += change
	if p.forms != nil {
		p.forms[player].base += change
	}
}

func (e Event) adjustmentsInOrder() []Adjustment {
	return slices.SortedStableFunc(slices.Values(e.Adjustments), func(a, b Adjustment) int { return a.After - b.After })
}

// give applies points by hand, which cannot take a score below 0.
func (p purses) give(adjustments ...Adjustment) {
	for _, a := range adjustments {
		p.adjust(int32(a.Player), max(a.Points, -p.scores[a.Player]))
	}
}

func (r *wagerRound) play(p purses) {
	scores, rate := p.scores, r.rate
	pay(scores, r.payments, rate)
	for _, table := range r.draws {
		drawn, pot := table.drew, int64(0)
		for _, player := range table.lost {
			pot += rate.take(&scores[player])
		}
		for _, player := range drawn {
			pot += rate.take(&scores[player])
		}
		share := pot / int64(len(drawn))
		for _, player := range drawn {
			scores[player] += share
			pot -= share
		}
		scores[drawn[0]] += pot
	}
	for _, unwon := range r.noWinner {
		for _, player := range unwon {
			rate.take(&scores[player])
		}
	}
	for _, player := range r.missed {
		p.adjust(player, -rate.of(scores[player]))
	}
	for _, player := range r.byes {
		p.adjust(player, min(r.byeGain(p, player), MaxByeGain))
	}
	for _, player := range r.averaged {
		p.forms[player].tables++
	}
}

func pay(scores []int64, payments []payment, rate rate) {
	for i := range payments {
		p := &payments[i]
		scores[p.to] += rate.take(&scores[p.from[0]]) + rate.take(&scores[p.from[1]]) + rate.take(&scores[p.from[2]])
	}
}

func (r *wagerRound) byeGain(p purses, player int32) int64 {
	if !r.averageBye {
		return 2 * r.rate.of(p.scores[player])
	}
	form := p.forms[player]
	if form.tables == 0 {
		return 0
	}
	return max(0, (p.scores[player]-form.base)/form.tables)
}
