package scoring

import (
	"cmp"
	"math"
	"slices"
)

// RankBy is what sorts the standings first.
type RankBy string

// The measures. Rules that name none rank by points.
const (
	ByTotal   RankBy = "points"
	ByAverage RankBy = "average" // points over all of a player's rounds
	ByRating  RankBy = "rating"
)

// Account is how a player's points and rating came about where there are no wagers.
type Account struct {
	Lines []AccountLine // in the order played
	Given int64         // by hand
}

// AccountLine is one settled table of an account.
type AccountLine struct {
	Round   int // index in Event.Rounds
	Outcome Outcome
	Earning
	Counted bool  // false where only the best rounds count, and this is not one
	Rating  int64 // after the table; 0 unless the event ranks by rating
}

// Account lists what a player earned, table by table.
func (s *Standings) Account(player int) Account {
	t := s.tally
	a := Account{Given: t.given[player]}
	for _, e := range t.earnings[player] {
		a.Lines = append(a.Lines, AccountLine{
			Round: int(e.round), Outcome: e.outcome, Earning: Earning{int64(e.result), int64(e.bonus)}, Rating: int64(e.rating),
		})
	}
	best := make([]*AccountLine, len(a.Lines))
	for i := range best {
		best[i] = &a.Lines[i]
	}
	slices.SortStableFunc(best, func(a, b *AccountLine) int { return cmp.Compare(b.Total(), a.Total()) })
	for _, line := range best[:t.rules.counting(len(best))] {
		line.Counted = true
	}
	return a
}

// RatingBefore is a player's rating as a round of an event that ranks by rating began.
func (s *Standings) RatingBefore(player, round int) int64 {
	earnings := s.tally.earnings[player]
	if earlier, _ := slices.BinarySearchFunc(earnings, round, func(e earning, round int) int { return int(e.round) - round }); earlier > 0 {
		return int64(earnings[earlier-1].rating)
	}
	return int64(s.tally.rules.Elo.Start)
}

// An earning is an AccountLine kept small.
type earning struct {
	round, bonus, rating int32
	result               int16
	outcome              Outcome
}

// counting is how many of a player's rounds add to their points.
func (r *Rules) counting(rounds int) int {
	if r.CountBest > 0 {
		return min(rounds, r.CountBest)
	}
	return rounds
}

// sumOfBest adds up those of a player's rounds that count, and spoils their order.
func (r *Rules) sumOfBest(rounds []int64) (total int64) {
	left := len(rounds) - r.counting(len(rounds))
	if left > 0 {
		slices.Sort(rounds)
	}
	for _, points := range rounds[left:] {
		total += points
	}
	return total
}

// roundTotals appends what a player earned at each of their tables.
func (t *tally) roundTotals(totals []int64, player int) []int64 {
	for _, e := range t.earnings[player] {
		totals = append(totals, int64(e.result)+int64(e.bonus))
	}
	return totals
}

// points is each player's total: their rounds that count, with their bonuses, and what they were given.
func (t *tally) points() []int64 {
	points := make([]int64, len(t.records))
	var rounds []int64
	for player := range points {
		rounds = t.roundTotals(rounds[:0], player)
		points[player] = t.rules.sumOfBest(rounds) + t.given[player]
	}
	return points
}

// rate runs Elo over every settled table, and notes each new rating beside what the seat earned.
func (t *tally) rate(e Event) {
	t.ratings = slices.Repeat([]int64{int64(t.rules.Elo.Start)}, e.Players)
	rated := make([]int, e.Players) // how many of each player's tables have been
	for _, number := range t.scored {
		for _, table := range e.Rounds[number].Tables {
			if !table.Settled() {
				continue
			}
			t.rules.Elo.Rate(t.ratings, table)
			for _, seat := range table.Seats {
				t.earnings[seat.Player][rated[seat.Player]].rating = int32(t.ratings[seat.Player])
				rated[seat.Player]++
			}
		}
	}
}

// averageUnit is how many of an average's sort key make a point. Two averages over at most 2^15
// rounds each differ by 2^-30 or more, so the keys order them exactly, and equal ones get equal keys.
const averageUnit = 1 << 30

func averageKey(points, rounds int64) int64 {
	if rounds == 0 {
		return 0
	}
	whole, part := points/rounds, points%rounds
	if part < 0 {
		whole, part = whole-1, part+rounds
	}
	return whole*averageUnit + part*averageUnit/rounds
}

// ForPairing is a row's Score as a whole number of PairingUnits.
func (by RankBy) ForPairing(score float64) int64 { return int64(math.Round(score * by.PairingUnits())) }

// PairingUnits is how many make one of a Score. An average has enough to tell any two over a league's rounds apart.
func (by RankBy) PairingUnits() float64 {
	if by == ByAverage {
		return 10_000
	}
	return 1
}

// Decimals is how finely a Score is usually shown.
func (by RankBy) Decimals() int {
	if by == ByAverage {
		return 2
	}
	return 0
}
