package games

import (
	"slices"

	"podium/league/phrase"
)

// meeting is a match as one of its two players would list it.
type meeting struct {
	event, day, table string
	stage             Stage
	round             int
	first, second     string
	ending            ending // only where no round says that two rows are the same match
}

type ending struct{ outcome, wins [2]int }

func (g *Game) ending(first int) ending {
	a, b := g.Seats[first], g.Seats[1-first]
	return ending{[2]int{int(a.Outcome), int(b.Outcome)}, [2]int{a.Wins, b.Wins}}
}

func (g *Game) meeting(first int) meeting {
	m := meeting{g.Event, g.Day, g.Table, g.Stage, g.Round, g.Seats[first].Player.Key, g.Seats[1-first].Player.Key, ending{}}
	if g.Round == 0 {
		m.ending = g.ending(first)
	}
	return m
}

// mergeMirrors counts a match once in a file that lists it from the side of each player.
func (r *reader) mergeMirrors(played []*Game) []*Game {
	inRounds := slices.ContainsFunc(played, func(g *Game) bool { return g.Round != 0 })
	waiting, mirrors, matches := map[meeting][]*Game{}, map[*Game]*Game{}, 0
	for _, g := range played {
		if len(g.Seats) != 2 || inRounds && g.Round == 0 && r.at[opponent] == 0 {
			continue
		}
		matches++
		if earlier := waiting[g.meeting(1)]; len(earlier) > 0 {
			mirrors[g], waiting[g.meeting(1)] = earlier[0], earlier[1:]
		} else {
			waiting[g.meeting(0)] = append(waiting[g.meeting(0)], g)
		}
	}
	// With no rounds, many a log has some rows that mirror others by chance.
	if paired := 2 * len(mirrors); paired == 0 || 2*paired <= matches || !inRounds && 10*paired < 9*matches {
		for _, g := range played {
			if mirrors[g] != nil && g.Round == 0 && g.Day != "" && r.at[opponent] != 0 {
				r.assume(mirrored, g.At)
			}
		}
		return played
	}
	if !inRounds && r.at[opponent] == 0 { // two columns of equal standing may be home and away
		for _, g := range played {
			if mirrors[g] != nil {
				r.assume(returnLeg, g.At)
			}
		}
		return played
	}
	for _, g := range played {
		earlier := mirrors[g]
		switch {
		case earlier == nil && !inRounds && len(g.Seats) == 2 && slices.Contains(waiting[g.meeting(0)], g):
			g.bad, r.Bad = true, append(r.Bad, *g.At.Fault("the other matches are listed from both sides, but no row of %s agrees with this one.", g.Seats[1].Player.Name))
		case earlier == nil:
		case earlier.ending(0) != g.ending(1):
			earlier.bad, r.Bad = true, append(r.Bad, *g.At.Fault("%s has the same match with another result.", earlier.At.Within()))
		case earlier.Seats[1].Deck == "":
			earlier.Seats[1].Deck = g.Seats[0].Deck
		}
	}
	r.Notes = append(r.Notes, phrase.Say("The file lists each match from both sides, and it is counted once."))
	return slices.DeleteFunc(played, func(g *Game) bool { return g.bad || mirrors[g] != nil })
}
