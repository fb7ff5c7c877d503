package scoring

import (
	"math"
	"math/big"
	"slices"
)

// reference reads the rules page literally, in exact fractions and with no thought for speed.
type reference struct {
	Event
	numbers []int // of the rounds that are kept, which are those with a result
	soFar   int   // rounds, up to the latest with a result
	latest  Rules
	turns   [][]turn // by player
}

// A turn is one player's round.
type turn struct {
	Seat
	round     int
	rules     Rules
	table     Table
	opponents []int
}

func settledTables(round Round) []Table {
	return slices.DeleteFunc(slices.Clone(round.Tables), func(t Table) bool {
		return slices.ContainsFunc(t.Seats, func(s Seat) bool { return s.Outcome == Unsettled })
	})
}

func newReference(e Event) *reference {
	r := &reference{Event: e, latest: e.Phases[len(e.Phases)-1], turns: make([][]turn, e.Players)}
	r.Rounds = slices.DeleteFunc(slices.Clone(e.Rounds), func(round Round) bool { return len(settledTables(round)) == 0 })
	for number, round := range e.Rounds {
		if len(settledTables(round)) > 0 {
			r.numbers = append(r.numbers, number)
		}
		for _, table := range settledTables(round) {
			r.soFar = number + 1
			for _, seat := range table.Seats {
				t := turn{Seat: seat, round: number, rules: e.Phases[round.Phase], table: table}
				for _, other := range table.Seats {
					if other != seat && other.Outcome != Missed && seat.Outcome != Missed {
						t.opponents = append(t.opponents, other.Player)
					}
				}
				r.turns[seat.Player] = append(r.turns[seat.Player], t)
			}
		}
	}
	return r
}

func ratio(num, den int) *big.Rat {
	if den == 0 {
		return new(big.Rat)
	}
	return big.NewRat(int64(num), int64(den))
}

func sum(values []*big.Rat) *big.Rat {
	total := new(big.Rat)
	for _, value := range values {
		total.Add(total, value)
	}
	return total
}

func meanOr(none *big.Rat, values []*big.Rat) *big.Rat {
	if len(values) == 0 {
		return none
	}
	return new(big.Rat).Quo(sum(values), ratio(len(values), 1))
}

func (r *reference) floor() *big.Rat { return big.NewRat(r.latest.Floor.Num, r.latest.Floor.Den) }

func (r *reference) floored(value *big.Rat) *big.Rat {
	return slices.MaxFunc([]*big.Rat{value, r.floor()}, (*big.Rat).Cmp)
}

func (r *reference) count(player int, outcomes ...Outcome) int {
	n := 0
	for _, t := range r.turns[player] {
		if slices.Contains(outcomes, t.Outcome) {
			n++
		}
	}
	return n
}

func (r *reference) pointsUpTo(player, round int) int {
	points := 0
	for _, t := range r.turns[player] {
		if t.round <= round {
			points += t.points()
		}
	}
	return points
}

func (r *reference) opponents(player int) (opponents []int) {
	for _, t := range r.turns[player] {
		opponents = append(opponents, t.opponents...)
	}
	return opponents
}

func (r *reference) each(key string, players []int) (values []*big.Rat) {
	for _, player := range players {
		values = append(values, r.value(key, player))
	}
	return values
}

func (r *reference) matchRatios(player int) (win, loss *big.Rat) {
	points, possible, rounds := 0, 0, 0
	for _, t := range r.turns[player] {
		if t.Outcome != Bye || !r.latest.ExcludeByes {
			points, possible, rounds = points+t.points(), possible+t.rules.Win, rounds+1
		}
	}
	return ratio(max(0, min(points, possible)), possible), ratio(r.count(player, Loss, Missed), rounds)
}

func (r *reference) omw(player int) *big.Rat {
	var values []*big.Rat
	for _, t := range r.turns[player] {
		for _, opponent := range t.opponents {
			win, _ := r.matchRatios(opponent)
			values = append(values, r.floored(win))
		}
		if t.rules.Phantoms == PhantomsPerBye && t.Outcome == Bye || t.rules.Phantoms == PhantomPerEmptySeat && t.opponents != nil {
			for seat := len(t.opponents) + 1; seat < t.rules.TableSize; seat++ {
				values = append(values, r.floor())
			}
		}
	}
	return meanOr(r.floor(), values)
}

func (r *reference) gw(player int) *big.Rat {
	points, games := 0, 0
	for _, t := range r.turns[player] {
		if t.Outcome == Bye {
			needed := (t.rules.BestOf + 1) / 2
			points, games = points+3*needed, games+needed
		} else if t.Outcome != Missed {
			points, games = points+3*t.GameWins+t.table.GameDraws, games+t.table.GameDraws
			for _, seat := range t.table.Seats {
				games += seat.GameWins
			}
		}
	}
	return r.floored(ratio(points, 3*games))
}

func (r *reference) value(key string, player int) *big.Rat {
	opponents, zero := r.opponents(player), new(big.Rat)
	switch key {
	case "mp":
		return ratio(r.pointsUpTo(player, r.soFar), 1)
	case "mwp":
		win, _ := r.matchRatios(player)
		if r.latest.TableSize == 2 {
			return r.floored(win)
		}
		return win
	case "mlp":
		_, loss := r.matchRatios(player)
		return loss
	case "omw":
		return r.omw(player)
	case "gw":
		return r.gw(player)
	case "ogw", "oomw":
		return meanOr(r.floor(), r.each(key[1:], opponents))
	case "ocmp", "omlp", "oppg":
		return meanOr(zero, r.each(key[1:], opponents))
	case "ppg":
		return ratio(r.pointsUpTo(player, r.soFar), len(r.turns[player]))
	case "cmp":
		total := 0
		for round := range r.soFar {
			total += r.pointsUpTo(player, round)
		}
		return ratio(total, 1)
	case "wins":
		return ratio(r.count(player, Win, Bye), 1)
	case "oamp":
		slices.Sort(opponents)
		return meanOr(zero, r.each("mp", slices.Compact(opponents)))
	}
	points := r.each("mp", opponents)
	slices.SortFunc(points, (*big.Rat).Cmp)
	switch {
	case key == "bh":
		return sum(points)
	case key == "bh-c1" && len(points) > 0:
		return sum(points[1:])
	case key == "bh-m1" && len(points) > 2:
		return sum(points[1 : len(points)-1])
	}
	return zero
}

func (r *reference) encounter(player int, tied []int) *big.Rat {
	for _, a := range tied {
		for _, b := range tied {
			if a != b && !slices.Contains(r.opponents(a), b) {
				return new(big.Rat)
			}
		}
	}
	points := 0
	for _, t := range r.turns[player] {
		if t.opponents != nil && slices.Contains(tied, t.opponents[0]) {
			points += t.points()
		}
	}
	return ratio(points, 1)
}

// figures gives each player's score followed by their value at each step of a chain.
func (r *reference) figures(chain []string) [][]*big.Rat {
	figures := make([][]*big.Rat, r.Players)
	scores := r.scores()
	for player := range figures {
		figures[player] = []*big.Rat{scores[player]}
	}
	for step, key := range chain {
		for player := range figures {
			if key != "de" {
				figures[player] = append(figures[player], r.value(key, player))
				continue
			}
			var tied []int
			for other := range figures {
				if slices.CompareFunc(figures[player][:step+1], figures[other][:step+1], (*big.Rat).Cmp) == 0 {
					tied = append(tied, other)
				}
			}
			figures[player] = append(figures[player], r.encounter(player, tied))
		}
	}
	return figures
}

// meanScores replays every ordering that keeps phases in place and unshuffled rounds still.
func (r *reference) meanScores() []*big.Rat {
	finals := make([][]*big.Rat, r.Players)
	var extend func(order []int)
	extend = func(order []int) {
		if len(order) == len(r.Rounds) {
			for player, score := range r.replay(order) {
				finals[player] = append(finals[player], big.NewRat(score, 1))
			}
			return
		}
		phase := r.Rounds[len(order)].Phase
		for next, round := range r.Rounds {
			if round.Phase == phase && !slices.Contains(order, next) && (r.Phases[phase].Shuffle || next == len(order)) {
				extend(append(order, next))
			}
		}
	}
	extend(nil)
	means := make([]*big.Rat, r.Players)
	for player := range means {
		means[player] = meanOr(nil, finals[player])
	}
	return means
}

func (r *reference) replay(order []int) []int64 {
	scores := slices.Repeat([]int64{r.Phases[0].StartPoints}, r.Players)
	changes, tables := make([]int64, r.Players), make([]int64, r.Players)
	given := 0 // the adjustments after fewer rounds than this have been applied
	giveUpTo := func(after int) {
		for ; given <= after; given++ {
			for _, a := range r.Adjustments {
				if a.After == given {
					scores[a.Player] = max(0, scores[a.Player]+a.Points)
				}
			}
		}
	}
	defer giveUpTo(math.MaxInt8)
	for position, number := range order {
		giveUpTo(r.numbers[position])
		rules := r.Phases[r.Rounds[number].Phase]
		for _, table := range settledTables(r.Rounds[number]) {
			var pot int64
			var takers []int
			for _, seat := range table.Seats {
				p := seat.Player
				wager := scores[p] * rules.WagerPercent / 100
				switch {
				case seat.Outcome == Missed:
					scores[p] -= wager
				case seat.Outcome == Bye && !rules.AverageBye:
					scores[p] += min(2*wager, MaxByeGain)
				case seat.Outcome == Bye:
					scores[p] += min(max(changes[p], 0)/max(tables[p], 1), MaxByeGain)
				default:
					scores[p], changes[p], tables[p], pot = scores[p]-wager, changes[p]-wager, tables[p]+1, pot+wager
					if seat.Outcome != Loss {
						takers = append(takers, p)
					}
				}
			}
			for i, p := range takers {
				share := pot / int64(len(takers))
				if i == 0 {
					share += pot % int64(len(takers))
				}
				scores[p], changes[p] = scores[p]+share, changes[p]+share
			}
		}
	}
	return scores
}
