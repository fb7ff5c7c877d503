package bot_test

// This file has how a table can end: drawn by chance, typed, and read back from the bot's words and from the league.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/rules/settings"
)

// gameEnd is how a table ended. Without a winner it is a draw.
type gameEnd struct {
	winner    string
	won, lost int    // games, in 1v1
	next      string // who came second, third and fourth, where places score; the rest share the last place
	out       string // who was out before a draw
}

var (
	noWinner  = gameEnd{winner: "nobody"}
	objection = gameEnd{winner: "disputed"} // the word of someone who has only pressed Dispute
)

func (e gameEnd) String() string {
	return strings.TrimSpace(e.headline() + e.placeOptions())
}

// headline is in the bot's words.
func (e gameEnd) headline() string {
	games := ""
	if e.won > 0 {
		games = fmt.Sprintf(" %d-%d", e.won, e.lost)
	}
	if e.winner == "" {
		return "a" + games + " draw"
	}
	return e.winner + " won" + games
}

// drawEnd favours the first player, so that the same result comes up again and again.
func drawEnd(random *rand.Rand, s *settings.Settings, players []string, playoff bool) gameEnd {
	players = slices.Sorted(slices.Values(players))
	winner, drawn := oneOf(random, append(players, players[0])...), random.IntN(8) == 0
	rest := shuffled(random, except(players, winner))
	some := rest[:random.IntN(min(len(rest), league.NamedPlaces+1))]
	switch needed := s.WinsNeeded(); {
	case s.Pods() && drawn:
		return gameEnd{out: strings.Join(slices.Sorted(slices.Values(some)), ", ")}
	case s.ByPlace():
		return gameEnd{winner: winner, next: strings.Join(some, " ")}
	case s.Pods():
		return gameEnd{winner: winner}
	case drawn && !playoff:
		return gameEnd{won: needed - 1, lost: needed - 1}
	default:
		return gameEnd{winner: winner, won: needed, lost: random.IntN(needed)}
	}
}

// scoreFor is a result as the result option takes it, from one side.
func (e gameEnd) scoreFor(side string) string {
	switch {
	case e.won > 0 && e.winner == side:
		return fmt.Sprintf("%d-%d", e.won, e.lost)
	case e.won > 0:
		return fmt.Sprintf("%d-%d", e.lost, e.won)
	case e.winner == "":
		return "draw"
	case e.winner == side:
		return "win"
	}
	return "loss"
}

var placeNames = []string{"second", "third", "fourth"}

func (e gameEnd) placeOptions() (typed string) {
	for i, p := range strings.Fields(e.next) {
		typed += " " + placeNames[i] + ":" + p
	}
	if e.out != "" {
		typed += " out:" + e.out
	}
	return typed
}

// inFull is the options that leave the bot nothing to ask.
func (e gameEnd) inFull(side string) string {
	if e.winner != "" && e.winner != side && e.won == 0 {
		return " winner:" + e.winner + e.placeOptions()
	}
	return " result:" + e.scoreFor(side) + e.placeOptions()
}

// optionsFor lists the ways to type a result. Some leave the bot to ask for the rest.
func (e gameEnd) optionsFor(side string) []string {
	whole, named := " result:"+e.scoreFor(side), " winner:"+e.winner
	switch {
	case e.winner == "":
		return []string{e.inFull(side)}
	case e.next != "":
		return []string{e.inFull(side), e.inFull(side), ""}
	}
	return []string{whole, whole, named, " result:" + gameEnd{winner: e.winner}.scoreFor(side), whole + named, ""}
}

// labelsFor lists the buttons that lead to a result, for whichever question is asked.
func (e gameEnd) labelsFor(side string) []string {
	var labels []string
	for i, p := range strings.Fields(e.next) {
		labels = append(labels, p+" came "+placeNames[i])
	}
	labels = append(labels, "The rest went out together", "Everyone drew")
	switch {
	case e.out != "":
		return nil
	case e.winner == "" && e.won > 0:
		return append(labels, "Draw "+e.scoreFor(side))
	case e.winner == "":
		return append(labels, "Draw", "Intentional draw")
	case e.winner == side:
		return append(labels, "I"+strings.TrimPrefix(e.headline(), side))
	case e.won > 0:
		return append(labels, "I lost "+e.scoreFor(side))
	}
	return append(labels, e.headline())
}

// withLosers completes an end from its losers, who come in groups, the best first.
// It goes by those who came, as an absentee is only carried along.
func (e gameEnd) withLosers(groups [][]string, came []string) gameEnd {
	var present []string
	for _, group := range groups {
		group = except(group, except(group, came...)...)
		if len(group) > 0 {
			present = append(present, strings.Join(slices.Sorted(slices.Values(group)), ", "))
		}
	}
	if e.winner == "" {
		e.out = strings.Join(present, "; ")
	} else if len(present) > 0 {
		e.next = strings.Join(present[:len(present)-1], " ")
	}
	return e
}

var endInWords = regexp.MustCompile(`^(?:(P\d\d) won|an?) ?(?:(\d)-(\d))?[^(]*(?:\((.*)\))?`)

// readEnd understands a result in the bot's words.
func readEnd(words string, came []string) gameEnd {
	parts := endInWords.FindStringSubmatch(words)
	if parts == nil {
		return noWinner
	}
	var losers [][]string
	for group := range strings.SplitSeq(parts[4], ";") {
		losers = append(losers, playersIn(group))
	}
	return gameEnd{winner: parts[1], won: number(parts[2]), lost: number(parts[3])}.withLosers(losers, came)
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// countedSeat is what the league has for a player at a table.
type countedSeat struct {
	player, result string
	games, place   int
}

type countedTable []countedSeat

func countedAt(l *league.League, t *league.Table) (rows countedTable) {
	for _, seat := range t.Seats {
		rows = append(rows, countedSeat{l.Entrant(seat.Entrant).Name, seat.Outcome.String(), seat.GameWins, seat.Place})
	}
	return rows
}

func (t countedTable) with(results ...string) (players []string) {
	for _, seat := range t {
		if len(results) == 0 || slices.Contains(results, seat.result) {
			players = append(players, seat.player)
		}
	}
	return players
}

// end is the result that counts, if there is one.
func (t countedTable) end(came []string) (e gameEnd, counts bool) {
	if len(t) == 0 || len(t.with("")) > 0 {
		return e, false
	}
	if len(t.with("win", "draw")) == 0 {
		return noWinner, true
	}
	losers := make([][]string, league.MaxSeats+1)
	for _, seat := range t {
		switch seat.result {
		case "win":
			e.winner, e.won = seat.player, seat.games
		case "loss":
			place := cmp.Or(seat.place, league.MaxSeats)
			e.lost, losers[place] = seat.games, append(losers[place], seat.player)
		case "draw":
			e.won, e.lost = seat.games, seat.games
		}
	}
	return e.withLosers(losers, came), true
}

func (t countedTable) String() (text string) {
	for _, seat := range t {
		text += fmt.Sprintf("[%s %s, games %d, place %d]", seat.player, seat.result, seat.games, seat.place)
	}
	return text
}
