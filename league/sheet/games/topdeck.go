package games

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// topDeckEvent is a tournament of TopDeck.gg's API, or one round from its list of rounds.
type topDeckEvent struct {
	TournamentName string
	StartDate      scalar
	Data           *struct{ Name string }
	Rounds         []topDeckRound
	Standings      []topDeckPlayer
	topDeckRound
}

type topDeckRound struct {
	Round  scalar // a number, or a name such as "Top 8"
	Tables []topDeckTable
}

type topDeckTable struct {
	Table, Winner, Status scalar
	WinnerID              scalar `json:"winner_id"`
	WinnerGames           scalar `json:"winner_games"`
	LoserGames            scalar `json:"loser_games"`
	Players               []topDeckPlayer
}

type topDeckPlayer struct {
	Name, ID                    scalar
	DeckObj                     *struct{ Commanders map[string]present }
	Points, Wins, Losses, Draws scalar
}

func (p topDeckPlayer) deck() string {
	if p.DeckObj == nil {
		return ""
	}
	return strings.Join(slices.Sorted(maps.Keys(p.DeckObj.Commanders)), " / ")
}

func (r *Results) readTopDeck(text []byte) error {
	var events []topDeckEvent
	if err := decode(text, &events); err != nil {
		return err
	}
	for i, event := range events {
		for _, round := range append(event.Rounds, event.topDeckRound) {
			for _, table := range round.Tables {
				g := r.topDeckGame(round, table)
				if g.Date = event.StartDate.date(); len(event.Rounds) > 0 {
					g.Event = strconv.Itoa(i)
				}
				if err := g.keep(); err != nil {
					return err
				}
			}
		}
	}
	r.How = append(r.How, phrase.Say("Read as a tournament from TopDeck.gg."))
	if len(events) > 1 {
		return nil
	}
	if r.Name = events[0].TournamentName; events[0].Data != nil {
		r.Name = events[0].Data.Name
	}
	if len(r.Games)+len(r.Bad) > 0 {
		return nil
	}
	return r.readTopDeckStandings(events[0].Standings)
}

func (r *Results) topDeckGame(round topDeckRound, table topDeckTable) *platformGame {
	g := r.newPlatformGame(string(round.Round), string(table.Table))
	if g.Round = round.Round.number(); g.Round < 1 {
		l, _ := readLabel(string(round.Round))
		g.Round, g.Stage = l.number, l.stage
	}
	for _, p := range table.Players {
		g.seat(identified(string(p.Name), p.ID), p.deck())
	}
	won := slices.IndexFunc(table.Players, func(p topDeckPlayer) bool {
		return table.WinnerID != "" && p.ID == table.WinnerID || (table.WinnerID == "" || p.ID == "") && p.Name == table.Winner
	})
	switch said := cmp.Or(table.WinnerID, table.Winner); {
	case g.fault != nil:
	case table.Status == "Bye" || table.Table == "Byes":
		g.fillWith(scoring.Bye)
	case won >= 0:
		g.fill(func(at int) scoring.Outcome { return winIf(at == won) })
		if len(g.Seats) == 2 {
			g.Seats[won].Wins, g.Seats[1-won].Wins = table.WinnerGames.number(), table.LoserGames.number()
		}
	case said == "Draw":
		g.fillWith(scoring.Draw)
	case said != "":
		g.fail("the winner, \"%s\", is not one of the table's players.", excerpt(string(cmp.Or(table.Winner, said))))
	case table.Status == "Completed":
		g.fillWith(scoring.Draw)
		r.assume(agreedDraw, g.At)
	}
	return g
}

// readTopDeckStandings takes the final table of a tournament that was fetched without its rounds.
func (r *Results) readTopDeckStandings(players []topDeckPlayer) error {
	for i, p := range players {
		at := Spot{Part: "Standing " + strconv.Itoa(i+1)}
		line := Standing{At: at, Deck: deckName(p.deck()), Rank: i + 1, Wins: p.Wins.number(), Losses: p.Losses.number(), Draws: p.Draws.number()}
		if value, ok := readDecimal(string(p.Points)); ok {
			line.Points = &value
		}
		var fault *BadRow
		switch line.Player, fault = r.player(at, identified(string(p.Name), p.ID)); {
		case fault != nil:
			r.Bad = append(r.Bad, *fault)
		case line.Player.nobody, min(line.Wins, line.Losses, line.Draws) < Blank, max(line.Wins, line.Losses, line.Draws) > league.MaxGames:
			r.Bad = append(r.Bad, *at.Fault("the player has no name, or an impossible record."))
		default:
			r.Table = append(r.Table, line)
		}
		if err := r.checkSize(at); err != nil {
			return err
		}
	}
	return nil
}
