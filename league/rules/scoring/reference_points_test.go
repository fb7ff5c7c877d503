package scoring

import (
	"math/big"
	"slices"
)

func (s Seat) present() bool { return s.Outcome != Missed && s.Outcome != Bye }

// above reports whether a seat finished higher than another.
func (s Seat) above(other Seat) bool {
	if s.Outcome != Loss || other.Outcome != Loss {
		return s.Outcome == Win && other.Outcome != Win || s.Outcome == Draw && other.Outcome == Loss
	}
	return s.Place != 0 && (other.Place == 0 || s.Place < other.Place)
}

func presentAt(table Table) []Seat {
	return slices.DeleteFunc(slices.Clone(table.Seats), func(s Seat) bool { return !s.present() })
}

func roundedDown(r *big.Rat) int { return int(new(big.Int).Div(r.Num(), r.Denom()).Int64()) }

func (t turn) points() int {
	present := presentAt(t.table)
	allLost := !slices.ContainsFunc(present, func(s Seat) bool { return s.Outcome != Loss })
	if t.rules.Places == nil || !t.present() || allLost || t.table.Forfeit && t.Outcome == Loss {
		return [...]int{Win: t.rules.Win, Draw: t.rules.Draw, Loss: t.rules.Loss, Bye: t.rules.Bye, Missed: min(0, t.rules.Loss)}[t.Outcome]
	}
	list := t.rules.Places[max(0, slices.IndexFunc(t.rules.Places, func(list []int) bool { return len(list) == len(present) }))]
	for len(list) < len(present) {
		list = append(slices.Clip(list), list[len(list)-1])
	}
	list = list[:len(present)]
	for _, other := range present {
		if other.above(t.Seat) {
			list = list[1:]
		} else if t.above(other) {
			list = list[:len(list)-1]
		}
	}
	total := 0
	for _, points := range list {
		total += points
	}
	return map[Sharing]int{
		AverageUp: -roundedDown(ratio(-total, len(list))), AverageDown: roundedDown(ratio(total, len(list))),
		Higher: slices.Max(list), Lower: slices.Min(list),
	}[t.rules.SharedPlaces]
}

// total is a player's points as the standings show them.
func (r *reference) total(player int) (total int) {
	var rounds []int
	for _, t := range r.turns[player] {
		if t.rules.BonusCap > 0 && t.Bonus > t.rules.BonusCap {
			t.Bonus = t.rules.BonusCap
		}
		rounds = append(rounds, t.points()+t.Bonus)
	}
	for slices.Sort(rounds); r.latest.CountBest > 0 && len(rounds) > r.latest.CountBest; {
		rounds = rounds[1:]
	}
	for _, points := range rounds {
		total += points
	}
	for _, a := range r.Adjustments {
		if a.Player == player {
			total += int(a.Points)
		}
	}
	return total
}

// scores is what sorts each player first.
func (r *reference) scores() (scores []*big.Rat) {
	switch {
	case r.latest.Wagers:
		return r.meanScores()
	case r.latest.RankBy == ByRating:
		return r.ratings()
	}
	for player := range r.Players {
		rounds := 1
		if r.latest.RankBy == ByAverage {
			rounds = len(r.turns[player])
		}
		scores = append(scores, ratio(r.total(player), rounds))
	}
	return scores
}

const ratingBits = 200

func long(n int) *big.Float { return new(big.Float).SetPrec(ratingBits).SetInt64(int64(n)) }

func power(base *big.Float, exponent int) *big.Float {
	if exponent < 0 {
		return long(1).Quo(long(1), power(base, -exponent))
	}
	result, square := long(1), long(0).Set(base)
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	return result
}

// rootOfTen is found by Newton's method.
func rootOfTen(n int) *big.Float {
	root := long(0).Quo(long(n+3), long(n))
	for range 12 {
		root.Add(long(0).Mul(root, long(n-1)), long(0).Quo(long(10), power(root, n-1))).Quo(root, long(n))
	}
	return root
}

// ratings works to sixty digits, where a float has sixteen.
func (r *reference) ratings() (final []*big.Rat) {
	elo := r.latest.Elo
	ratings, root := slices.Repeat([]int{elo.Start}, r.Players), rootOfTen(elo.Scale)
	for _, round := range r.Rounds {
		for _, table := range slices.DeleteFunc(settledTables(round), func(t Table) bool { return t.Forfeit }) {
			present, before, k := presentAt(table), slices.Clone(ratings), elo.K
			if k == AutoK {
				k = map[bool]int{true: 32, false: 16}[len(present) == 2]
			}
			for _, own := range present {
				change := long(0).SetMantExp(long(1), -150) // so that an exact half goes up
				for _, other := range present {
					halves := 1
					switch {
					case own.above(other):
						halves = 2
					case other.above(own):
						halves = 0
					case own == other || own.Outcome == Loss:
						continue
					}
					expected := long(0).Quo(long(k), long(0).Add(long(1), power(root, before[other.Player]-before[own.Player])))
					change.Add(change, long(0).Quo(long(k*halves), long(2))).Sub(change, expected)
				}
				exact, _ := change.Rat(nil)
				ratings[own.Player] += roundedDown(exact.Add(exact, ratio(1, 2)))
			}
		}
	}
	for _, rating := range ratings {
		final = append(final, ratio(rating, 1))
	}
	return final
}
