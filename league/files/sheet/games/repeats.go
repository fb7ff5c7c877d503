package games

import (
	"fmt"
	"slices"

	"podium/league/phrase"
)

var (
	countOnce = NewChoice("repeats=once", phrase.Say("Count each game once"))
	countAll  = NewChoice("repeats=all", phrase.Say("Count every row"))
)

// occasion is all that a file says of when a game was played, but for the time of day, which two reports do not share.
type occasion struct {
	event, day string
	stage      Stage
	round      int
}

func (g *Game) occasion() occasion { return occasion{g.Event, g.Day, g.Stage, g.Round} }

// meeting is what two rows share if they could be of one game.
type meeting struct {
	occasion
	table, seats string
}

func (g *Game) meeting(describe func(Seat) string) meeting {
	seats := make([]string, len(g.Seats))
	for i, s := range g.Seats {
		seats[i] = describe(s)
	}
	slices.Sort(seats)
	return meeting{g.occasion(), g.Table, fmt.Sprint(seats)}
}

func (s Seat) who() string { return s.Player.Key + "\n" + s.Player.ID }

func (s Seat) whoAndHow() string {
	return fmt.Sprintln(s.who(), s.Outcome, s.Wins, s.Place, s.Earned())
}

// sameRecords groups the games that have the same occasion, players and result, in the file's order.
func sameRecords(played []*Game) (groups [][]*Game) {
	found := map[meeting]int{}
	for _, g := range played {
		key := g.meeting(Seat.whoAndHow)
		if _, known := found[key]; !known {
			found[key], groups = len(groups), append(groups, nil)
		}
		groups[found[key]] = append(groups[found[key]], g)
	}
	return groups
}

// mirrorsIn maps each row that tells of a game from another player's side to the row that is kept for that game.
// There were as many games as the player with the most rows has.
func mirrorsIn(groups [][]*Game) map[*Game]*Game {
	mirrors := map[*Game]*Game{}
	for _, group := range groups {
		sides, fullest := map[string][]*Game{}, group[0].Seats[0].who()
		for _, g := range group {
			side := g.Seats[0].who()
			sides[side] = append(sides[side], g)
			if len(sides[side]) > len(sides[fullest]) {
				fullest = side
			}
		}
		for side, rows := range sides {
			for i, g := range rows {
				if side != fullest {
					mirrors[g] = sides[fullest][i]
				}
			}
		}
	}
	return mirrors
}

// doublesIn maps every second row of a game to the one before, if all games are there twice, or most of those that say when they were.
// That is how both sides list a match under Winner and Loser, and how a sheet looks that was pasted in again.
func doublesIn(groups [][]*Game) map[*Game]*Game {
	doubles, odd, pairs, rows := map[*Game]*Game{}, 0, 0, 0
	for _, group := range groups {
		for i := 1; i < len(group); i += 2 {
			doubles[group[i]] = group[i-1]
		}
		if g := group[0]; g.hasOpponents() {
			odd, pairs, rows = odd+len(group)%2, pairs+flag(len(group) == 2 && g.occasion() != occasion{}), rows+len(group)
		}
	}
	if odd > 0 && 4*pairs <= rows {
		return nil
	}
	return doubles
}

// fromEverySide reports whether most rows are of games that each of their players lists equally often.
// In a long log some rows mirror others by chance, but not so evenly.
func fromEverySide(groups [][]*Game, mirrors map[*Game]*Game) bool {
	even, all := 0, 0
	for _, group := range groups {
		seats, kept := len(group[0].Seats), count(group, func(g *Game) bool { return mirrors[g] == nil })
		if seats > 1 {
			even, all = even+len(group)*flag(kept*seats == len(group)), all+len(group)
		}
	}
	return 2*even > all
}

// findRepeats maps the rows that may tell of a game again to the rows that are kept, and reports whether they surely do.
// A file is sided if it has a column for the opponent, and so tells each game from one player's side.
func findRepeats(played []*Game, sided bool) (repeats map[*Game]*Game, sure bool) {
	groups := sameRecords(played)
	mirrors, doubles, tables := mirrorsIn(groups), doublesIn(groups), filter(played, (*Game).hasOpponents)
	inRounds := !slices.ContainsFunc(tables, func(g *Game) bool { return g.Round == 0 })
	telling := func(g *Game) bool {
		return mirrors[g] != nil && (sided || len(g.Seats) == 2 && g.occasion() != occasion{})
	}
	doubled := count(tables, func(g *Game) bool { return doubles[g] != nil })
	if len(mirrors) >= doubled && (slices.ContainsFunc(tables, telling) || fromEverySide(groups, mirrors)) {
		return mirrors, 2*len(mirrors) == len(tables) && (sided || inRounds)
	}
	return doubles, false
}

// settleRepeats counts a game once where the file lists it again, and asks where the second row could be a rematch.
func (r *Results) settleRepeats(sided bool) {
	repeats, sure := findRepeats(r.Games, sided)
	again := filter(r.Games, func(g *Game) bool { return repeats[g] != nil && g.hasOpponents() })
	if len(again) == 0 {
		return
	}
	why := phrase.Say("Some rows have the same players and result as another: %s. Is one game listed twice there, or was it played again?",
		where(again))
	if !sure && r.Ask(why, countOnce, countAll) == countAll {
		return
	}
	paired := map[*Game]bool{}
	for _, g := range again {
		paired[g], paired[repeats[g]] = true, true
		repeats[g].takeDecks(g)
	}
	r.rejectDisagreements(filter(r.Games, func(g *Game) bool { return !paired[g] }))
	r.Games = slices.DeleteFunc(r.Games, func(g *Game) bool { return g.bad || repeats[g] != nil })
	r.Notes = append(r.Notes, phrase.Say("A game that the file lists twice is counted once."))
}

// takeDecks fills in the decks that only another row of the game has.
func (g *Game) takeDecks(other *Game) {
	for _, s := range other.Seats {
		if at := slices.IndexFunc(g.Seats, func(own Seat) bool { return own.who() == s.who() && own.Deck == "" }); at >= 0 {
			g.Seats[at].Deck = s.Deck
		}
	}
}

// rejectDisagreements turns down the games that two of their players list with different results.
func (r *Results) rejectDisagreements(alone []*Game) {
	first := map[meeting]*Game{}
	for _, g := range alone {
		key := g.meeting(Seat.who)
		switch earlier := first[key]; {
		case earlier == nil:
			first[key] = g
		case earlier.Seats[0].who() != g.Seats[0].who():
			earlier.bad, g.bad = true, true
			r.Bad = append(r.Bad, *g.At.Fault("%s has the same game with another result.", earlier.At.Within()))
			delete(first, key)
		}
	}
}
