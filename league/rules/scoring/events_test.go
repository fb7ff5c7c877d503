package scoring

import (
	"math/rand/v2"
	"slices"
)

func swissRules(chain ...string) Rules {
	if chain == nil {
		chain = []string{"omw", "gw", "ogw"}
	}
	return Rules{TableSize: 2, BestOf: 3, Win: 3, Draw: 1, Bye: 3, Floor: Fraction{1, 3}, Tiebreakers: chain}
}

func mmtaRules() Rules {
	return Rules{TableSize: 4, Win: 7, Draw: 1, Bye: 7, Floor: Fraction{1, 7}, ExcludeByes: true,
		Phantoms: PhantomPerEmptySeat, Tiebreakers: []string{"mwp", "oamp", "omw"}}
}

func topdeckRules() Rules {
	return Rules{TableSize: 4, Win: 5, Draw: 1, Bye: 5, Floor: Fraction{1, 5}, Phantoms: PhantomsPerBye, Tiebreakers: []string{"omw"}}
}

func hareruyaRules() Rules {
	return Rules{TableSize: 4, Wagers: true, StartPoints: 1000, WagerPercent: 7}
}

func match(a, b, aGames, bGames int) Table {
	first, second := Draw, Draw
	if aGames > bGames {
		first, second = Win, Loss
	} else if aGames < bGames {
		first, second = Loss, Win
	}
	return Table{Seats: []Seat{{Player: a, Outcome: first, GameWins: aGames}, {Player: b, Outcome: second, GameWins: bGames}}}
}

func all(outcome Outcome, players ...int) Table {
	var table Table
	for _, player := range players {
		table.Seats = append(table.Seats, Seat{Player: player, Outcome: outcome})
	}
	return table
}

func pod(winner int, losers ...int) Table {
	return Table{Seats: append(all(Win, winner).Seats, all(Loss, losers...).Seats...)}
}

func event(rules Rules, players int, rounds ...[]Table) Event {
	e := Event{Players: players, Phases: []Rules{rules}}
	for _, tables := range rounds {
		e.Rounds = append(e.Rounds, Round{Tables: tables})
	}
	return e
}

// decide plays a table out between equals, with one in twenty drawn.
func decide(random *rand.Rand, players []int) Table {
	if len(players) == 1 {
		return all(Bye, players...)
	}
	if random.IntN(20) == 0 {
		table := all(Draw, players...)
		table.GameDraws = 1
		for i := range table.Seats {
			table.Seats[i].GameWins = 1
		}
		return table
	}
	table := all(Loss, players...)
	for i := range table.Seats {
		table.Seats[i].GameWins = random.IntN(2)
	}
	winner := &table.Seats[random.IntN(len(players))]
	winner.Outcome, winner.GameWins = Win, 2
	return table
}

// tidyEvent is a Swiss event in which everyone plays every round against their neighbours on wins.
func tidyEvent(rules Rules, players, rounds int) Event {
	random := rand.New(rand.NewPCG(1, 2))
	e, wins := event(rules, players), make([]int, players)
	for range rounds {
		field := random.Perm(players)
		slices.SortStableFunc(field, func(a, b int) int { return wins[b] - wins[a] })
		var round Round
		for seated := range slices.Chunk(field, rules.TableSize) {
			table := decide(random, seated)
			for _, seat := range table.Seats {
				if seat.Outcome == Win {
					wins[seat.Player]++
				}
			}
			round.Tables = append(round.Tables, table)
		}
		e.Rounds = append(e.Rounds, round)
	}
	return e
}

// openEvent is a season in which each game is a round of one table.
func openEvent(rules Rules, players, games int) Event {
	random := rand.New(rand.NewPCG(1, 2))
	e := event(rules, players)
	for len(e.Rounds) < games {
		var seated []int
		for len(seated) < rules.TableSize {
			if player := random.IntN(1 + random.IntN(players)); !slices.Contains(seated, player) {
				seated = append(seated, player)
			}
		}
		e.Rounds = append(e.Rounds, Round{Tables: []Table{decide(random, seated)}})
	}
	return e
}

// messyRounds adds rounds with drops, byes, absentees, odd pods, no winners and open tables.
func messyRounds(random *rand.Rand, e *Event, phase, rounds int) {
	size := e.Phases[phase].TableSize
	for range rounds {
		round, untouched := Round{Phase: phase}, random.IntN(15) == 0
		field := random.Perm(e.Players)[random.IntN(1+e.Players/4):]
		for len(field) > 0 {
			n := size
			if size > 2 {
				n += random.IntN(3) - 1
			}
			if random.IntN(12) == 0 {
				n = 1
			}
			n = min(n, len(field))
			table := decide(random, field[:n])
			switch luck := random.IntN(14); {
			case untouched || luck == 0:
				table.Seats[random.IntN(n)].Outcome = Unsettled
			case luck == 1 && n > 1:
				table = all(Loss, field[:n]...)
			case luck == 2 && n > 1:
				table = all(Draw, field[:n]...)
				table.GameDraws = 3
			case luck <= 4:
				table = all(Missed, field[0])
				if n > 1 {
					table = decide(random, field[1:n])
					table.Seats = slices.Insert(table.Seats, random.IntN(n), Seat{Player: field[0], Outcome: Missed})
				}
			}
			round.Tables, field = append(round.Tables, table), field[n:]
		}
		e.Rounds = append(e.Rounds, round)
	}
}

// addHouseRules gives an event's tables places, bonuses, forfeits and draws for some, and its players points by hand.
func addHouseRules(random *rand.Rand, e *Event) {
	for _, round := range e.Rounds {
		for i := range round.Tables {
			table := &round.Tables[i]
			won := slices.ContainsFunc(table.Seats, func(s Seat) bool { return s.Outcome == Win })
			drawn := won && len(presentAt(*table)) > 2 && random.IntN(6) == 0
			table.Forfeit = won && !drawn && random.IntN(10) == 0
			for j := range table.Seats {
				seat := &table.Seats[j]
				if random.IntN(3) == 0 {
					seat.Bonus = random.IntN(9) - 3
				}
				switch {
				case drawn && (seat.Outcome == Win || seat.Outcome == Loss && random.IntN(2) == 0):
					seat.Outcome = Draw
				case won && seat.Outcome == Loss:
					seat.Place = oneOf(random, 0, 2, 3, 4, 5)
				}
			}
		}
	}
	for range random.IntN(5) {
		e.Adjustments = append(e.Adjustments, Adjustment{random.IntN(e.Players), random.IntN(len(e.Rounds) + 1), oneOf[int64](random, -2000, -3, -1, 1, 2, 500)})
	}
}
