package page

import (
	"fmt"

	"podium/league/board"
	"podium/league/stats"
)

// Tally is how often each of some things won: each seat, or each deck.
type Tally struct {
	Title, Of string
	Shares    []Share
}

// Share is one bar of a Tally.
type Share struct {
	Label          string
	Percent, Games int
}

const mostDecks = 10

func talliesOf(o stats.Overview) (tallies []Tally) {
	if len(o.Decks) > 0 {
		decks := Tally{Title: "Wins by deck", Of: "Deck"}
		if len(o.Decks) > mostDecks {
			decks.Title = fmt.Sprintf("Wins by deck: the %d most played", mostDecks)
		}
		for _, deck := range o.Decks[:min(mostDecks, len(o.Decks))] {
			decks.Shares = append(decks.Shares, Share{deckOf(deck.Name).Name, deck.Percent(), deck.Games()})
		}
		tallies = append(tallies, decks)
	}
	for _, seating := range o.Seats {
		seats := Tally{Title: fmt.Sprintf("Wins by seat, in pods of %d", len(seating)), Of: "Seat"}
		if len(seating) == 2 {
			seats.Title = "Wins by seat, in 1v1"
		}
		for i, seat := range seating {
			seats.Shares = append(seats.Shares, Share{board.Ordinal(i+1) + " to play", seat.Percent(), seat.Games()})
		}
		tallies = append(tallies, seats)
	}
	return tallies
}
