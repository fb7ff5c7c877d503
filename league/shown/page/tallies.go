package page

import (
	"podium/league/phrase"
	"podium/league/shown/stats"
)

// Tally is how often each of some things won: each seat, or each deck.
type Tally struct {
	Title, Of phrase.Phrase
	Shares    []Share
}

// Share is one bar of a Tally.
type Share struct {
	Label          phrase.Phrase
	Percent, Games int
}

const mostDecks = 10

func talliesOf(o stats.Overview) (tallies []Tally) {
	if len(o.Decks) > 0 {
		decks := Tally{Title: phrase.Say("Wins by deck"), Of: phrase.Say("Deck")}
		if len(o.Decks) > mostDecks {
			decks.Title = phrase.Say("Wins by deck: the %s most played", mostDecks)
		}
		for _, deck := range o.Decks[:min(mostDecks, len(o.Decks))] {
			decks.Shares = append(decks.Shares, Share{phrase.Say("%s", deckOf(deck.Name).Name), deck.Percent(), deck.Games()})
		}
		tallies = append(tallies, decks)
	}
	for _, seating := range o.Seats {
		seats := Tally{Title: phrase.Say("Wins by seat, in pods of %s", len(seating)), Of: phrase.Say("Seat")}
		if len(seating) == 2 {
			seats.Title = phrase.Say("Wins by seat, in 1v1")
		}
		for i, seat := range seating {
			seats.Shares = append(seats.Shares, Share{phrase.Say("%s to play", phrase.Ordinal(i+1)), seat.Percent(), seat.Games()})
		}
		tallies = append(tallies, seats)
	}
	return tallies
}
