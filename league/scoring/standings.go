package scoring

// Row is one player's line in the standings.
type Row struct {
	Player int
	Rank   int     // from 1; no two players share one
	Points float64 // under wagers the score, or its mean when shuffled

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
	Rows  []Row // best first
	Chain []Tiebreaker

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

	var totals []uint64
	orderings := 1
	if s.tally.rules.Wagers {
		s.wagers = newWagers(e, s.tally.scored, averageByeTakers(e))
		totals, orderings = s.wagers.totals(), s.wagers.orderings
	} else {
		totals = make([]uint64, e.Players)
		for player := range totals {
			totals[player] = uint64(s.tally.records[player].points)
		}
	}

	steps := len(s.Chain)
	o := newSorter(s, e.Seed)
	values := o.values
	for step, f := range s.formulas {
		for player, value := range s.tally.column(f) {
			values[player*steps+step] = value
		}
	}
	for place, entry := range o.order(totals) {
		player := entry.player
		r := &s.tally.records[player]
		s.places[player] = place
		s.Rows[place] = Row{
			Player: player, Rank: place + 1, Points: mean(totals[player], uint64(orderings)),
			Wins: int(r.wins), Losses: int(r.losses), Draws: int(r.draws), Byes: int(r.byes), Rounds: int(r.rounds()),
			Values: values[player*steps : (player+1)*steps : (player+1)*steps],
		}
	}
	return s
}

// newStandings counts an event, and has no rows yet.
func newStandings(e Event) *Standings {
	rules := e.Phases[len(e.Phases)-1]
	s := &Standings{Chain: rules.Chain(), splits: make([]int, e.Players), tally: newTally(e.Players, rules)}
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
