package bot_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/bot/sandbox"
)

// gameEnd is how a table ended. Without a winner it is a draw.
type gameEnd struct {
	winner    string
	won, lost int // games, in 1v1
}

var (
	noWinner  = gameEnd{winner: "nobody"}
	objection = gameEnd{winner: "disputed"} // the word of someone who has only pressed Dispute
)

// String is in the bot's words.
func (e gameEnd) String() string {
	games := ""
	if e.won > 0 {
		games = fmt.Sprintf(" %d-%d", e.won, e.lost)
	}
	if e.winner == "" {
		return "a" + games + " draw"
	}
	return e.winner + " won" + games
}

// drawEnd favours the first players, so that the same result comes up again and again.
func (m *model) drawEnd(g *realGame) gameEnd {
	players := slices.Sorted(slices.Values(g.came))
	winner, drawn := oneOf(m.random, append(players, players[0])...), m.chance(12)
	switch {
	case m.plan.pods && drawn:
		return gameEnd{}
	case m.plan.pods:
		return gameEnd{winner: winner}
	case drawn && g.stage != "playoff":
		return gameEnd{won: 1, lost: 1}
	}
	return gameEnd{winner, 2, m.random.IntN(2)}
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

// optionsFor lists the ways to type a result. Some leave the bot to ask for the rest.
func (e gameEnd) optionsFor(side string) []string {
	whole := " result:" + e.scoreFor(side)
	if e.winner == "" {
		return []string{whole}
	}
	named := " winner:" + e.winner
	return []string{whole, whole, named, " result:" + gameEnd{winner: e.winner}.scoreFor(side), whole + named, ""}
}

// labelFor is the button for a result.
func (e gameEnd) labelFor(side string) string {
	switch {
	case e.winner == "" && e.won > 0:
		return "Draw " + e.scoreFor(side)
	case e.winner == "":
		return "Draw"
	case e.winner == side:
		return "I" + strings.TrimPrefix(e.String(), side)
	case e.won > 0:
		return "I lost " + e.scoreFor(side)
	}
	return e.String()
}

// realGame is what happened at a table, and what its players and the bot have told each other of it.
type realGame struct {
	stage   string // as results.csv has it
	round   int
	titles  []string // the bot's names for it, the latest last
	queued  bool
	seated  []string
	came    []string
	result  gameEnd
	played  bool
	begun   bool // its players know of it
	void    bool // a correction has taken it out of the playoff
	created time.Time
	due     time.Time // its first deadline
	logged  time.Time // when it got its latest number in open play
	card    sandbox.Message

	words     []playerWord // that the bot has taken, and that stand
	ruled     bool         // a moderator has given its true result
	calledOff bool         // or has ruled that it has none
	absent    string       // who has owned up to not coming, or been ruled or marked absent
	claimed   string
	offered   map[string]bool
	tried     map[string]bool

	// When a ping reached each player: about the table, its report, and an offer or claim that they have not answered.
	told, toldOfReport, pressed map[string]time.Time

	rows      exportedTable   // as last exported
	bySilence string          // the rows that silence fairly gave it
	punished  map[string]bool // whose silence that was
}

type playerWord struct {
	by   string
	says gameEnd
}

func (m *model) addGame(stage string, seated []string) *realGame {
	g := &realGame{stage: stage, seated: seated, came: seated, created: m.Now()}
	g.offered, g.tried, g.punished = map[string]bool{}, map[string]bool{}, map[string]bool{}
	g.told, g.toldOfReport, g.pressed = map[string]time.Time{}, map[string]time.Time{}, map[string]time.Time{}
	m.games = append(m.games, g)
	return g
}

func (g *realGame) String() string {
	switch {
	case g == nil:
		return "the league"
	case !g.played:
		return fmt.Sprintf("%q of %v, not played", g.titles, g.seated)
	}
	return fmt.Sprintf("%q of %v, where %s among %v", g.titles, g.seated, g.result, g.came)
}

func (g *realGame) title() string {
	if len(g.titles) == 0 {
		return ""
	}
	return g.titles[len(g.titles)-1]
}

func (g *realGame) seats(player string) bool { return slices.Contains(g.seated, player) }

func (g *realGame) absentee() string {
	return cmp.Or(except(g.seated, g.came...)...)
}

func (g *realGame) isTrue(e gameEnd) bool { return g.played && e == g.result }

func (g *realGame) wordOf(player string) (gameEnd, bool) {
	if at := slices.IndexFunc(g.words, func(w playerWord) bool { return w.by == player }); at >= 0 {
		return g.words[at].says, true
	}
	return gameEnd{}, false
}

func (g *realGame) backers(e gameEnd) (players []string) {
	for _, w := range g.words {
		if w.says == e {
			players = append(players, w.by)
		}
	}
	return players
}

func (g *realGame) takeBack(player string) {
	g.words = slices.DeleteFunc(g.words, func(w playerWord) bool { return w.by == player })
}

func (g *realGame) say(player string, e gameEnd) {
	if said, has := g.wordOf(player); !has || said != e {
		g.takeBack(player)
		g.words = append(g.words, playerWord{player, e})
	}
	g.attempt(player)
}

// attempt notes that a player has shown themselves, unless the deadline has already decided the table.
func (g *realGame) attempt(player string) {
	if !g.punished[player] {
		g.tried[player] = true
		delete(g.pressed, player)
	}
}

// namedIn reports whether a text has one of the table's titles. As a playoff's are not unique, it must name a player too.
func (g *realGame) namedIn(text string) bool {
	named := g.stage != "playoff" || slices.ContainsFunc(playersIn(text), g.seats)
	return named && slices.ContainsFunc(tableTitle.FindAllString(text, -1), func(title string) bool {
		return title != queueTitle && slices.Contains(g.titles, title)
	})
}

const queueTitle = "Queue table"

var (
	playerName = regexp.MustCompile(`P\d\d`)
	tableTitle = regexp.MustCompile(`Round \d+, table \d+|Game \d+|` + queueTitle + `|Semifinal|Final`)
)

func playersIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(playerName.FindAllString(text, -1))))
}

func except(players []string, without ...string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(p string) bool { return slices.Contains(without, p) })
}

func samePlayers(a, b []string) bool { return len(a) == len(b) && len(except(a, b...)) == 0 }

// exportedSeat is a row of results.csv.
type exportedSeat struct {
	stage, table, player, result string
	round, games                 int
}

type exportedTable []exportedSeat

func (m *model) exportedSeats() (seats []exportedSeat) {
	answer, err := m.try("Mod", "/league export")
	m.check(err)
	at := slices.IndexFunc(answer.Message.Files, func(f sandbox.File) bool { return f.Name == "results.csv" })
	if at < 0 {
		m.fatalf("seed %d: the export has no results.csv: %s", m.seed, answer.Message.Text())
	}
	records, err := csv.NewReader(strings.NewReader(string(answer.Message.Files[at].Data))).ReadAll()
	m.check(err)
	for _, record := range records[1:] {
		cell := func(heading string) string { return record[slices.Index(records[0], heading)] }
		seat := exportedSeat{stage: cell("stage"), table: cell("table"), player: cell("player"), result: cell("result")}
		seat.round, _ = strconv.Atoi(cell("round"))
		seat.games, _ = strconv.Atoi(cell("game_wins"))
		seats = append(seats, seat)
	}
	return seats
}

func (t exportedTable) with(results ...string) (players []string) {
	for _, seat := range t {
		if len(results) == 0 || slices.Contains(results, seat.result) {
			players = append(players, seat.player)
		}
	}
	return players
}

// end is the result that counts, if there is one.
func (t exportedTable) end() (e gameEnd, counts bool) {
	if len(t) == 0 || len(t.with("")) > 0 {
		return e, false
	}
	if len(t.with("win", "draw")) == 0 {
		return noWinner, true
	}
	for _, seat := range t {
		switch seat.result {
		case "win":
			e.winner, e.won = seat.player, seat.games
		case "loss":
			e.lost = seat.games
		case "draw":
			e.won, e.lost = seat.games, seat.games
		}
	}
	return e, true
}

func (t exportedTable) String() (text string) {
	for _, seat := range t {
		text += fmt.Sprintf("[%s %s %d]", seat.player, seat.result, seat.games)
	}
	return text
}
