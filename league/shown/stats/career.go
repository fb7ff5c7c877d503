package stats

import (
	"slices"

	"podium/league"
	"podium/league/rules/scoring"
	"podium/league/shown/recap"
)

// Career is all that one person has done.
type Career struct {
	league.Person
	Leagues     int
	Titles      []string // the leagues that they won, latest first
	Record      Tally    // of all their games, and of final tables that came without any
	Duels, Pods Form
	Decks       []Tally // the most played first
	Opponents   []Tally // the most met first, each with the record of Rivalry
}

// Form is a record in 1v1 or in pods, and the rating that has come of it.
type Form struct {
	Tally
	Rating int
}

// Rivalry is how two people have done at the tables that they shared, as the first has it. A
// loss is a win of the second, and a draw is any table that neither won.
type Rivalry struct {
	Player, Versus league.Person
	Duels, Pods    Tally
	Latest         []Meeting // first
}

// Meeting is one table of a rivalry.
type Meeting struct {
	League  string
	At      int64 // Unix time
	Outcome scoring.TypedRecord
}

// gamesOf visits a person's games, with their seat and who is who in that league.
func (a *Archive) gamesOf(person int, visit func(l *recap.Recap, who []int, game *recap.Game, own recap.Seat)) {
	for i, l := range a.leagues {
		player := slices.Index(a.who[i], person)
		if player < 0 {
			continue
		}
		for j := range l.Games {
			for _, seat := range l.Games[j].Seats {
				if seat.Player == player {
					visit(l, a.who[i], &l.Games[j], seat)
				}
			}
		}
	}
}

// CareerOf works out the career of one of People, by their index.
func (a *Archive) CareerOf(person int) Career {
	c, decks, met := Career{Person: a.People[person]}, newDeckList(), map[int]*Tally{}
	forms := [formats]*Form{duels: &c.Duels, pods: &c.Pods}
	a.gamesOf(person, func(l *recap.Recap, who []int, game *recap.Game, own recap.Seat) {
		c.Record.add(own.Record())
		forms[formatOf(game)].add(own.Record())
		decks.add(l.Decks[own.Deck], own.Record())
		for _, seat := range game.Seats {
			if other := who[seat.Player]; other != person && other < len(a.People) {
				if met[other] == nil {
					met[other] = &Tally{Name: a.People[other].Name}
				}
				met[other].add(between(own, seat))
			}
		}
	})
	for i, l := range slices.Backward(a.leagues) {
		player := slices.Index(a.who[i], person)
		if player < 0 {
			continue
		}
		p := l.Players[player]
		c.Leagues++
		if p.Title {
			c.Titles = append(c.Titles, l.Name)
		}
		if p.Given {
			c.Record.add(p.Record)
			decks.add(l.Decks[p.Deck], p.Record)
		}
	}
	for format, form := range forms {
		form.Rating = int(a.ratings()[format][person])
	}
	c.Decks, c.Opponents = decks.mostPlayed(), mostPlayed(met)
	return c
}

// RivalryOf works out the head to head of two of People, by their indexes.
func (a *Archive) RivalryOf(person, versus int) Rivalry {
	r := Rivalry{Player: a.People[person], Versus: a.People[versus]}
	tallies := [formats]*Tally{duels: &r.Duels, pods: &r.Pods}
	a.gamesOf(person, func(l *recap.Recap, who []int, game *recap.Game, own recap.Seat) {
		for _, seat := range game.Seats {
			if who[seat.Player] == versus {
				tallies[formatOf(game)].add(between(own, seat))
				r.Latest = append(r.Latest, Meeting{l.Name, game.At, between(own, seat)})
			}
		}
	})
	slices.SortStableFunc(r.Latest, func(x, y Meeting) int { return int(x.At - y.At) })
	slices.Reverse(r.Latest)
	return r
}

func between(own, other recap.Seat) scoring.TypedRecord {
	switch scoring.Win {
	case own.Outcome:
		return scoring.TypedRecord{Wins: 1}
	case other.Outcome:
		return scoring.TypedRecord{Losses: 1}
	default:
		return scoring.TypedRecord{Draws: 1}
	}
}
