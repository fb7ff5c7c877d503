// Package stats counts what has been played across leagues. It is pure, and renderers only draw its values.
// Only games that were played count: no bye, forfeit or missed round.
package stats

import (
	"cmp"
	"maps"
	"slices"

	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/recap"
)

// Tally is a record under a name: that of a deck, or of an opponent.
type Tally struct {
	Name string
	scoring.TypedRecord
}

// Games is the number behind the record.
func (t Tally) Games() int { return t.Wins + t.Losses + t.Draws }

// Percent is the share of the games that were won, with halves rounded up.
func (t Tally) Percent() int { return (200*t.Wins + t.Games()) / max(1, 2*t.Games()) }

func (t *Tally) add(record scoring.TypedRecord) { t.TypedRecord = recap.Sum(t.TypedRecord, record) }

// Overview is wins by deck and by seat.
type Overview struct {
	Leagues, Games int
	Decks          []Tally   // the most played first
	Seats          []Seating // for each size of table whose turn order is known, the smallest first
}

// Seating is how each seat did at tables of one size, from the one that goes first. Each has the same number of games.
type Seating []Tally

// Survey works out the overview of some leagues. That of one league is Survey(recap.Of(l)).
func Survey(leagues ...*recap.Recap) (o Overview) {
	decks, seatings := newDeckList(), map[int]Seating{}
	for _, l := range leagues {
		if slices.ContainsFunc(l.Players, func(p recap.Player) bool { return p.Played }) {
			o.Leagues, o.Games = o.Leagues+1, o.Games+len(l.Games)
		}
		for _, game := range l.Games {
			size := len(game.Seats)
			if game.Ordered && seatings[size] == nil {
				seatings[size] = make(Seating, size)
			}
			seating := seatings[size]
			for i, seat := range game.Seats {
				decks.add(l.Decks[seat.Deck], seat.Record())
				if game.Ordered {
					seating[i].add(seat.Record())
				}
			}
		}
		for _, p := range l.Players {
			if p.Given {
				decks.add(l.Decks[p.Deck], p.Record)
			}
		}
	}
	for _, size := range slices.Sorted(maps.Keys(seatings)) {
		o.Seats = append(o.Seats, seatings[size])
	}
	o.Decks = decks.mostPlayed()
	return o
}

// deckList counts as one deck those that differ only in how they were typed.
type deckList struct{ asTyped, byPlainName map[string]*Tally }

func newDeckList() deckList { return deckList{map[string]*Tally{}, map[string]*Tally{}} }

func (d deckList) add(deck string, record scoring.TypedRecord) {
	if deck == "" || record == (scoring.TypedRecord{}) {
		return
	}
	tally := d.asTyped[deck]
	if tally == nil {
		plain := phrase.Plain(deck)
		tally = cmp.Or(d.byPlainName[plain], &Tally{Name: deck})
		d.asTyped[deck], d.byPlainName[plain] = tally, tally
	}
	tally.add(record)
}

func (d deckList) mostPlayed() []Tally { return mostPlayed(d.byPlainName) }

func mostPlayed[Key comparable](tallies map[Key]*Tally) []Tally {
	all := make([]Tally, 0, len(tallies))
	for _, t := range tallies {
		all = append(all, *t)
	}
	slices.SortFunc(all, func(a, b Tally) int { return cmp.Or(b.Games()-a.Games(), b.Wins-a.Wins, cmp.Compare(a.Name, b.Name)) })
	return all
}
