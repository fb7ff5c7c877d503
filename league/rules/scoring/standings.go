package scoring

import (
	"cmp"
	"math"
)

// Row is one player's line in the standings.
type Row struct {
	Player int
	Rank   int     // from 1; no two players share one
	Points float64 // with bonuses and those given by hand; under wagers the score, or its mean when shuffled
	Score  float64 // what sorts first: the points, their average or the rating

	Wins   int // byes included
	Losses int // missed rounds included
	Draws  int
	Byes   int
	Rounds int

	Values []float64 // parallel to the chain
}

// Standings is an event's table. Nothing changes it once Rank returns, and it keeps
// no part of the event, so it is safe to share while the event moves on.
type Standings struct {
	Rows   []Row // best first, group by group
	Chain  []Tiebreaker
	RankBy RankBy

	places   []int // by player, the index in Rows
	splits   []int // by row, the step that put it below the row before
	formulas []*formula
	tally    *tally
	wagers   *wagers
}

// pointsStep comes before the chain's steps, and the last tiebreak, len(Chain), after.
const pointsStep = -1

// Rank works out the standings. Tables with an unsettled seat count for nothing, and
// keys that name no tiebreaker are passed over. The event needs at least one phase.
func Rank(e Event) *Standings {
	s := newStandings(e)
	s.Rows, s.places = make([]Row, e.Players), make([]int, e.Players)

	keys, score := s.measure(e)
	steps := len(s.Chain)
	o := newSorter(s, e.Seed)
	values := o.values
	for step, f := range s.formulas {
		for player, value := range s.tally.column(f) {
			values[player*steps+step] = value
		}
	}
	for place, entry := range o.order(keys) {
		player := entry.player
		r := &s.tally.records[player]
		s.places[player] = place
		s.Rows[place] = Row{
			Player: player, Rank: place + 1,
			Wins: int(r.wins), Losses: int(r.losses), Draws: int(r.draws), Byes: int(r.byes), Rounds: int(r.rounds()),
			Values: values[player*steps : (player+1)*steps : (player+1)*steps],
		}
		s.Rows[place].Points, s.Rows[place].Score = score(player)
	}
	return s
}

// measure gives the keys that sort the players before any tiebreaker, highest first, and the figures behind each.
func (s *Standings) measure(e Event) (keys []int64, figures func(player int) (points, score float64)) {
	t := s.tally
	if t.rules.Wagers {
		s.wagers = newWagers(e, t.scored, averageByeTakers(e))
		totals := s.wagers.totals()
		for _, total := range totals {
			keys = append(keys, int64(total+math.MaxInt64+1)) // a total may take all 64 bits
		}
		return keys, func(player int) (float64, float64) {
			score := mean(totals[player], uint64(s.wagers.orderings))
			return score, score
		}
	}
	points := t.points()
	switch s.RankBy {
	case ByAverage:
		for player, total := range points {
			keys = append(keys, averageKey(total, t.records[player].rounds()))
		}
		return keys, func(player int) (float64, float64) {
			return float64(points[player]), Fraction{points[player], t.records[player].rounds()}.Float()
		}
	case ByRating:
		keys = t.ratings
	default:
		keys = points
	}
	return keys, func(player int) (float64, float64) { return float64(points[player]), float64(keys[player]) }
}

// newStandings counts an event, and has no rows yet.
func newStandings(e Event) *Standings {
	rules := e.Phases[len(e.Phases)-1]
	s := &Standings{Chain: rules.Chain(), RankBy: cmp.Or(rules.RankBy, ByTotal), splits: make([]int, e.Players),
		tally: newTally(e.Players, rules)}
	s.tally.count(e)
	for _, t := range s.Chain {
		s.formulas = append(s.formulas, define(t.Key).formula)
	}
	return s
}

// mean divides in two parts because a total can be too long for a float.
func mean(total, count uint64) float64 {
	return float64(total/count) + float64(total%count)/float64(count)
}

// Row finds a player's row, or nil if the event has no such player.
func (s *Standings) Row(player int) *Row {
	if player < 0 || player >= len(s.places) {
		return nil
	}
	return &s.Rows[s.places[player]]
}

// Tied reports whether only the last tiebreak separates two players.
func (s *Standings) Tied(a, b int) bool {
	return s.decidingStep(s.places[a], s.places[b]) == len(s.Chain)
}

// decidingStep is the first step that tells two rows apart.
func (s *Standings) decidingStep(a, b int) int {
	step := len(s.Chain)
	for place := min(a, b) + 1; place <= max(a, b) && step > pointsStep; place++ {
		step = min(step, s.splits[place])
	}
	return step
}
