package page

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
)

// Side is a playoff's stages, or those of its losers.
type Side []Stage

// Stage is a column of a bracket. Its forks share its height evenly, and so do the places of a fork.
type Stage struct {
	Name  phrase.Phrase
	Forks []Fork
}

// Fork is the places whose winners meet at one table of the next stage.
type Fork []Place

// Place is a card, or the gap that a bye leaves.
type Place struct {
	*Card
	Feeds, Fed bool // a line leaves it, and a line reaches it
	slot       bracket.Slot
}

func sidesOf(l *league.League) []Side {
	if l.Bracket() == nil {
		return nil
	}
	return layOut(l.Bracket(), func(slot bracket.Slot) *Card { return slotCard(l, slot) })
}

func layOut(b *bracket.Bracket, cardOf func(bracket.Slot) *Card) (sides []Side) {
	for _, losers := range []bool{false, true} {
		var stages [][]Place
		for _, slot := range b.Slots {
			if slot.Losers != losers {
				continue
			}
			if len(stages) == 0 || !stages[len(stages)-1][0].slot.SameRound(slot) {
				stages = append(stages, nil)
			}
			stages[len(stages)-1] = append(stages[len(stages)-1], Place{Card: cardOf(slot), slot: slot})
		}
		if len(stages) > 0 {
			sides = append(sides, arrange(stages))
		}
	}
	return sides
}

// arrange works back from the last stage, and sets each table level with the one that its winner goes to.
func arrange(stages [][]Place) Side {
	side := make(Side, len(stages))
	var next []Fork
	for i, places := range slices.Backward(stages) {
		forks := feeding(next, places)
		if forks == nil {
			for _, place := range places {
				forks = append(forks, Fork{place})
			}
		}
		side[i], next = Stage{places[0].slot.Name, forks}, forks
	}
	return side
}

// feeding gives a fork for each place of the next stage, and marks those that it feeds.
// It is nil where the winners are seeded anew, and so no line can be drawn.
func feeding(next []Fork, places []Place) (forks []Fork) {
	var fed []*Place
	widest, feeders := 0, 0
	for _, targets := range next {
		for i := range targets {
			var fork Fork
			for _, place := range places {
				place.Feeds = slices.Contains(targets[i].slot.Feeders, place.slot.ID)
				if place.Feeds {
					fork, fed = append(fork, place), append(fed, &targets[i])
				}
			}
			forks, widest, feeders = append(forks, fork), max(widest, len(fork)), feeders+len(fork)
		}
	}
	if feeders != len(places) {
		return nil
	}
	for _, place := range fed {
		place.Fed = true
	}
	for i, fork := range forks {
		forks[i] = append(make(Fork, widest-len(fork)), fork...)
	}
	return forks
}

func slotCard(l *league.League, slot bracket.Slot) *Card {
	for _, t := range l.PlayoffTables() {
		if t.Slot == slot.ID {
			card := cardOf(l, t)
			card.Title = phrase.Phrase{}
			for i, seat := range card.Seats {
				card.Seats[i].Won = seat.Won || seat.Seed == slot.Winner
			}
			return &card
		}
	}
	card := &Card{Seats: make([]Seat, len(slot.Seeds))}
	for i, seed := range slot.Seeds {
		if seed != 0 {
			card.Seats[i] = Seat{Seed: seed, Name: l.Entrant(l.Playoff().Seeds[seed-1]).Name}
		}
	}
	return card
}
