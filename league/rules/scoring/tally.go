package scoring

import "slices"

// record is one player's totals.
type record struct {
	wins, losses, draws, byes int64
	points, possible          int64 // possible is what winning every round would have given
	byePoints, byePossible    int64
	gamePoints, games         int64
	cumulative                int64
}

func (r *record) rounds() int64 { return r.wins + r.losses + r.draws }

// add counts one round.
func (r *record) add(outcome Outcome, points int64, rules *Rules) {
	switch outcome {
	case Win:
		r.wins++
	case Draw:
		r.draws++
	case Bye:
		r.wins++
		r.byes++
		r.byePoints += points
		r.byePossible += int64(rules.Win)
	default:
		r.losses++
	}
	r.points += points
	r.possible += int64(rules.Win)
}

// join adds the totals of other rounds.
func (r *record) join(other *record) {
	r.wins, r.losses, r.draws, r.byes = r.wins+other.wins, r.losses+other.losses, r.draws+other.draws, r.byes+other.byes
	r.points, r.possible = r.points+other.points, r.possible+other.possible
	r.byePoints, r.byePossible = r.byePoints+other.byePoints, r.byePossible+other.byePossible
	r.gamePoints, r.games = r.gamePoints+other.gamePoints, r.games+other.games
	r.cumulative += other.cumulative
}

const pointsPerGame = 3

func (r *record) addGames(won, drawn, played int) {
	r.gamePoints += int64(pointsPerGame*won + drawn)
	r.games += int64(played)
}

// A meeting is one line of a player's history: an opponent, a phantom, a bye or a missed round.
type meeting struct {
	round    int32
	opponent int32 // nobody unless kind is OpponentTerm
	points   int16 // what the player earned in that round
	kind     TermKind
}

const nobody = -1

// tally is an event counted up, player by player.
type tally struct {
	rules    Rules // the latest phase's
	records  []record
	history  [][]meeting
	earnings [][]earning
	given    []int64 // by hand; like bonuses, they are no part of a record
	ratings  []int64 // nil unless the event ranks by them
	scored   []int   // the rounds that have a settled table
	columns  []column
	groups   *groups // nil for one field
}

func newTally(players int, rules Rules) *tally {
	rules.Floor = rules.Floor.orZero()
	return &tally{
		rules: rules, records: make([]record, players), history: make([][]meeting, players),
		earnings: make([][]earning, players), given: make([]int64, players),
	}
}

// Settled reports whether the table counts.
func (t Table) Settled() bool {
	for _, seat := range t.Seats {
		if seat.Outcome == Unsettled {
			return false
		}
	}
	return len(t.Seats) > 0
}

// Played reports whether a seat with this outcome faced the others at its table.
func (o Outcome) Played() bool { return o == Win || o == Loss || o == Draw }

// count adds up every settled table of the event.
func (t *tally) count(e Event) {
	t.reserve(e)
	t.groups = newGroups(e)
	for _, number := range t.scored {
		round := e.Rounds[number]
		for _, table := range round.Tables {
			if table.Settled() {
				t.countTable(table, &e.Phases[round.Phase], number)
			}
		}
	}
	for _, a := range e.Adjustments {
		t.given[a.Player] += a.Points
	}
	if t.rules.RankBy == ByRating {
		t.rate(e)
	}
}

// roundsSoFar runs to the latest round with a result, and takes in earlier ones that still wait for theirs.
func (t *tally) roundsSoFar() int {
	if len(t.scored) == 0 {
		return 0
	}
	return t.scored[len(t.scored)-1] + 1
}

// reserve finds the scored rounds and carves all histories out of one allocation, and all earnings out of another.
func (t *tally) reserve(e Event) {
	t.scored = make([]int, 0, len(e.Rounds))
	for number, round := range e.Rounds {
		if slices.ContainsFunc(round.Tables, Table.Settled) {
			t.scored = append(t.scored, number)
		}
	}
	if t.rules.Wagers {
		return
	}
	lines, seats := make([]int32, e.Players), make([]int32, e.Players)
	for _, round := range e.Rounds {
		size := e.Phases[round.Phase].TableSize
		for _, table := range round.Tables {
			most := max(len(table.Seats), size) - 1
			for _, seat := range table.Seats {
				need := most
				if !seat.Outcome.Played() {
					need++ // a bye's own line comes on top of its phantoms
				}
				lines[seat.Player] += int32(need)
				seats[seat.Player]++
			}
		}
	}
	carve(t.history, lines)
	carve(t.earnings, seats)
}

func carve[T any](lists [][]T, capacities []int32) {
	total := 0
	for _, n := range capacities {
		total += int(n)
	}
	all := make([]T, total)
	for i, n := range capacities {
		lists[i], all = all[:0:n], all[n:]
	}
}

// countTable adds one table. Its points stay in a running total for every round since.
func (t *tally) countTable(table Table, rules *Rules, round int) {
	present, games, hasResult := 0, table.GameDraws, table.hasResult()
	for _, seat := range table.Seats {
		if seat.Outcome.Played() {
			present++
			games += seat.GameWins
		}
	}
	for i, seat := range table.Seats {
		earned := rules.Earned(table, i)
		r, points := &t.records[seat.Player], earned.Result
		r.add(seat.Outcome, points, rules)
		if t.rules.Wagers {
			continue // wagers rank by score and wins alone
		}
		r.cumulative += points * int64(t.roundsFor(seat.Player)-round)
		t.earnings[seat.Player] = append(t.earnings[seat.Player], earning{
			round: int32(round), outcome: seat.Outcome, result: int16(points), bonus: int32(earned.Bonus),
		})
		history := t.history[seat.Player]
		note := func(kind TermKind, opponent int) {
			history = append(history, meeting{int32(round), int32(opponent), int16(points), kind})
		}
		phantoms := 0
		switch seat.Outcome {
		case Missed:
			note(MissedTerm, nobody)
		case Bye:
			note(ByeTerm, nobody)
			needed := rules.BestOf/2 + 1
			r.addGames(needed, 0, needed)
			if rules.Phantoms == PhantomsPerBye {
				phantoms = rules.TableSize - 1
			}
		default:
			for _, other := range table.Seats {
				if other.Player != seat.Player && other.Outcome.Played() {
					note(OpponentTerm, other.Player)
				}
			}
			if hasResult {
				r.addGames(seat.GameWins, table.GameDraws, games)
			}
			if rules.Phantoms == PhantomPerEmptySeat {
				phantoms = rules.TableSize - present
			}
		}
		for range phantoms {
			note(PhantomTerm, nobody)
		}
		t.history[seat.Player] = history
	}
}
