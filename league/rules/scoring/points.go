package scoring

import (
	"cmp"
	"math"
)

// Sharing is what players who cover several places together each get of them.
type Sharing string

// The ways of sharing.
const (
	AverageUp   Sharing = "average-up"
	AverageDown Sharing = "average-down"
	Higher      Sharing = "higher"
	Lower       Sharing = "lower"
)

// Earning is what a seat gets from a settled table.
type Earning struct {
	Result int64 // for the outcome or the place, which is all that tiebreakers see
	Bonus  int64 // after the cap
}

// Total is what the seat adds to its player's points.
func (e Earning) Total() int64 { return e.Result + e.Bonus }

// Earned is what a seat gets from a settled table where there are no wagers. Standings, their
// explanations and projections all take their points from here.
func (r *Rules) Earned(table Table, seat int) Earning {
	return Earning{Result: int64(r.forResult(table, seat)), Bonus: int64(r.Capped(table.Seats[seat].Bonus))}
}

// MaxBonus is the most that a seat's bonuses give or take. No list of bonuses reaches it.
const MaxBonus = 1_000_000

// Capped is how much of a seat's bonuses counts.
func (r *Rules) Capped(bonus int) int {
	return max(-MaxBonus, min(bonus, cmp.Or(r.BonusCap, MaxBonus)))
}

func (r *Rules) forResult(table Table, seat int) int {
	if r.paysPlace(table, seat) {
		return r.forPlaces(table.Finish(seat))
	}
	switch table.Seats[seat].Outcome {
	case Win:
		return r.Win
	case Draw:
		return r.Draw
	case Loss:
		return r.Loss
	case Bye:
		return r.Bye
	default:
		return min(0, r.Loss)
	}
}

// paysPlace reports whether a seat is paid by its place. A loss is not, if it was forfeited or nobody won.
func (r *Rules) paysPlace(table Table, seat int) bool {
	outcome := table.Seats[seat].Outcome
	return len(r.Places) > 0 && outcome.Played() && (outcome != Loss || !table.Forfeit && table.hasResult())
}

// hasResult reports whether anybody won or drew.
func (t Table) hasResult() bool {
	for _, seat := range t.Seats {
		if seat.Outcome == Win || seat.Outcome == Draw {
			return true
		}
	}
	return false
}

func (r *Rules) forPlaces(f Finish) int {
	list := r.Places[0]
	for _, other := range r.Places {
		if len(other) == f.Of {
			list = other
		}
	}
	worth := func(place int) int { return list[min(place, len(list))-1] }
	switch {
	case f.First == f.Last || r.SharedPlaces == Higher:
		return worth(f.First)
	case r.SharedPlaces == Lower:
		return worth(f.Last)
	}
	total := 0
	for place := f.First; place <= f.Last; place++ {
		total += worth(place)
	}
	average := float64(total) / float64(f.Last-f.First+1)
	if r.SharedPlaces == AverageDown {
		return int(math.Floor(average))
	}
	return int(math.Ceil(average))
}

// Finish is the places that a player covers, with those who finished level with them.
type Finish struct {
	First, Last int // from 1
	Of          int // how many played at the table
}

// Finish says where a seat that played came at its table.
func (t Table) Finish(seat int) Finish {
	f := Finish{First: 1}
	for _, other := range t.Seats {
		if !other.Outcome.Played() {
			continue
		}
		f.Of++
		switch cmp.Compare(other.depth(), t.Seats[seat].depth()) {
		case -1:
			f.First++
			f.Last++
		case 0:
			f.Last++
		}
	}
	return f
}

// depth orders those who played at a table: the winner, those who drew, losers by their places, and then the other losers.
func (s Seat) depth() int {
	switch {
	case s.Outcome == Win:
		return -1
	case s.Outcome == Draw:
		return 0
	case s.Place > 0:
		return s.Place
	}
	return math.MaxInt
}
