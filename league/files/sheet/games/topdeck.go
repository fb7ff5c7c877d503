package games

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// topDeckEvent is a tournament of TopDeck.gg's API, or one round from its list of rounds.
type topDeckEvent struct {
	TournamentName string
	StartDate      scalar
	EventData      struct{ Lng scalar }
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
	r.AbsentDropped = !slices.ContainsFunc(events[1:], func(later topDeckEvent) bool { return len(later.Rounds) > 0 })
	for i, event := range events {
		date := r.topDeckDate(event)
		for _, round := range append(event.Rounds, event.topDeckRound) {
			for _, table := range round.Tables {
				g := r.topDeckGame(round, table)
				g.Date = date
				if len(event.Rounds) > 0 {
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
	r.Name = events[0].TournamentName
	if events[0].Data != nil {
		r.Name = events[0].Data.Name
	}
	if len(r.Games)+len(r.Bad) > 0 {
		return nil
	}
	return r.readTopDeckStandings(events[0].Standings)
}

// topDeckDate is the day on which an event began. The sun's time at its venue is near enough to the clock's for that.
func (r *Results) topDeckDate(event topDeckEvent) time.Time {
	const perDegree = 24 * time.Hour / 360
	if degrees, located := readDegrees(event.EventData.Lng); located {
		return event.StartDate.date(time.Duration(degrees) * perDegree)
	}
	return event.StartDate.date(r.offsetOf(event.StartDate))
}

// readDegrees takes a longitude. An event with no venue may have 0.
func readDegrees(s scalar) (int, bool) {
	degrees, err := strconv.ParseFloat(string(s), 64)
	return int(degrees), err == nil && degrees != 0 && -180 <= degrees && degrees <= 180
}

func (r *Results) topDeckGame(round topDeckRound, table topDeckTable) *platformGame {
	g := r.newPlatformGame(string(round.Round), string(table.Table))
	g.Round = round.Round.number()
	if g.Round < 1 {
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
		g.scoreless = true
	}
	return g
}

// readTopDeckStandings takes the final table of a tournament that was fetched without its rounds.
func (r *Results) readTopDeckStandings(players []topDeckPlayer) error {
	for i, p := range players {
		at := Spot{match: new(phrase.Say("Standing %s", i+1))}
		line := Standing{At: at, Deck: deckName(p.deck()), Rank: i + 1, Wins: p.Wins.number(), Losses: p.Losses.number(), Draws: p.Draws.number()}
		if value, ok := readDecimal(string(p.Points)); ok {
			line.Points = &value
		}
		var fault *BadRow
		line.Player, fault = r.player(at, identified(string(p.Name), p.ID))
		switch {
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
