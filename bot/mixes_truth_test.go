package bot_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/settings"
)

var rankShown = regexp.MustCompile(`Rank \*\*\d|\d pts|\*\*\d+(st|nd|rd|th)\*\*|\x60 *\d+ +-?\d`)

// auditHidden is for what a player sees. A second season has the ranks of the first to show.
func (m *mix) auditHidden(text string) {
	if m.seasons == 1 && rankShown.MatchString(text) && m.league().StandingsHidden() {
		m.fatalf("this gives away hidden standings:\n%s", text)
	}
}

// seatKey finds a row of results.csv.
type seatKey struct {
	Playoff bool
	Round   int
	Player  string
}

// trueSeat is how a table really ended for one player.
type trueSeat struct {
	Result              string
	Games, Place, Bonus int
}

// An ending is a table's result, with its players in the order in which they finished.
type ending struct {
	players []*league.Entrant
	seats   []trueSeat
}

func (m *mix) drawEnding(s *settings.Settings, players []*league.Entrant, mayDraw bool) ending {
	m.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	e, ahead := ending{players, make([]trueSeat, len(players))}, 1
	if mayDraw && m.chance(20) {
		ahead = 2 + m.random.IntN(len(players)-1)
	}
	named := m.random.IntN(league.NamedPlaces + 1) // the losers after these share a place
	for i := range e.seats {
		seat := &e.seats[i]
		switch {
		case i >= ahead && ahead > 1:
			*seat = trueSeat{Result: "loss", Place: ahead + 1}
		case i >= ahead:
			*seat = trueSeat{Result: "loss", Place: min(i, named+1) + 1, Games: m.random.IntN(s.WinsNeeded())}
		case ahead > 1:
			*seat = trueSeat{Result: "draw", Place: 1, Games: s.WinsNeeded() - 1}
		default:
			*seat = trueSeat{Result: "win", Place: 1, Games: s.WinsNeeded()}
		}
		if !s.ByPlace() {
			seat.Place = 0
		}
		if s.Pods() {
			seat.Games = 0
		}
	}
	return e
}

// options tell the ending from the side of its first player.
func (e ending) options() string {
	first := e.seats[0]
	if first.Games > 0 {
		return fmt.Sprintf(" result:%d-%d", first.Games, e.seats[1].Games)
	}
	typed, out := " result:"+first.Result, []string(nil)
	for i, seat := range e.seats[1:] {
		switch name := e.players[i+1].Name; {
		case seat.Result == "loss" && first.Result == "draw":
			out = append(out, name)
		case seat.Place > 1 && i+2 < len(e.seats) && e.seats[i+2].Place > seat.Place:
			typed += []string{" second:", " third:", " fourth:"}[i] + name
		}
	}
	if len(out) > 0 {
		typed += " out:" + strings.Join(out, ", ")
	}
	return typed
}

func (m *mix) playTable(t *league.Table) {
	l := m.league()
	var players []*league.Entrant
	for _, id := range t.Present() {
		players = append(players, l.Entrant(id))
	}
	e := m.drawEnding(l.SettingsOf(t), players, t.Kind != league.InPlayoff)
	if t.Kind == league.InRound {
		m.recordBonuses(t, e, t.Round)
	}
	who := players[0].Name
	switch batched := l.BatchOf(t.Round).Several() && t.Kind == league.InRound; {
	case players[0].WalkIn || players[1].WalkIn || batched && l.SettingsOf(t).Pods():
		round := ""
		if t.Kind == league.InRound {
			round = fmt.Sprint(" round:", t.Round)
		}
		who = "Mod"
		m.types(who, "/result set player:"+players[0].Name+e.options()+round)
	case batched:
		m.types(who, "/report opponent:@"+players[1].Name+e.options())
	default:
		m.types(who, "/report"+e.options())
	}
	m.chooseTable(who, "^"+l.Title(t).String()+" vs ")
	m.confirm(t.ID, e, seatKey{Playoff: t.Kind == league.InPlayoff, Round: t.Round})
}

// chooseTable answers the question of which table is meant, if it has been asked.
func (m *mix) chooseTable(who, pattern string) {
	buttons := m.reply(who).Components()
	if at := slices.IndexFunc(buttons, func(c sandbox.Component) bool { return regexp.MustCompile(pattern).MatchString(c.Label) }); at >= 0 {
		m.presses(who, buttons[at].Label)
	}
}

// logGame is refused once a limit is reached, and then the game is not played.
func (m *mix) logGame() {
	l := m.league()
	players := slices.DeleteFunc(l.WithStatus(league.Active), func(p *league.Entrant) bool { return p.WalkIn })
	if len(players) < l.Settings().TableSize() || l.CheckTakesGames() != nil {
		return
	}
	m.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	e := m.drawEnding(l.Settings(), players[:l.Settings().TableSize()], true)
	typed := "/report" + e.options()
	for i, p := range e.players[1:] {
		typed += " opponent" + []string{"", "2", "3", "4"}[i] + ":@" + p.Name
	}
	m.types(e.players[0].Name, typed)
	if m.chooseTable(e.players[0].Name, "(?i)new game|another game"); m.league().LastGame > l.LastGame {
		t := m.league().Table(m.league().LastTable)
		m.recordBonuses(t, e, t.Number)
		m.confirm(t.ID, e, seatKey{Round: t.Number})
	}
}

// recordBonuses has each player claim one now and then, which counts unless it is refused.
func (m *mix) recordBonuses(t *league.Table, e ending, round int) {
	l := m.league()
	for i, p := range e.players {
		on := l.BonusesAt(t)
		if len(on) == 0 || p.WalkIn || m.chance(60) {
			continue
		}
		bonus, earner := oneOf(m.random, on...), oneOf(m.random, i, 0)
		reply := m.types(p.Name, fmt.Sprintf("/bonus name:%s player:%s round:%d", bonus.Name, e.players[earner].Name, round))
		if strings.HasPrefix(reply, "Saved") {
			e.seats[earner].Bonus += bonus.Points
		} else if !strings.Contains(reply, "already") && !strings.Contains(reply, "yourself") {
			m.fatalf("a bonus is refused: %s", reply)
		}
	}
	for i, most := 0, l.SettingsOf(t).BonusCap; most > 0 && i < len(e.seats); i++ {
		e.seats[i].Bonus = min(e.seats[i].Bonus, most)
	}
}

// confirm has the others press Confirm on their own cards, and notes the truth.
func (m *mix) confirm(table int, e ending, key seatKey) {
	for i, p := range e.players {
		key.Player = p.Name
		m.truth[key] = e.seats[i]
		t := m.league().Table(table)
		if t.Unreported() {
			m.fatalf("the report was not taken")
		}
		if i == 0 || p.WalkIn || t.Final {
			continue
		}
		m.types(p.Name, "/status")
		if !hasButton(m.reply(p.Name), "Confirm") {
			m.chooseTable(p.Name, fmt.Sprint("^(R|Round |Game )", key.Round, `\b`))
		}
		if !hasButton(m.reply(p.Name), "Confirm") {
			m.fatalf("%s has no way to confirm", p.Name)
		}
		m.presses(p.Name, "Confirm")
	}
}

func (m *mix) export() map[string]sandbox.File {
	files := map[string]sandbox.File{}
	m.types("Mod", fmt.Sprint("/league export league:league#", m.league().ID))
	for _, file := range m.reply("Mod").Files {
		files[file.Name] = file
	}
	return files
}

// rowsOf gives the cells of each row by their headings.
func (m *mix) rowsOf(data []byte) (rows []map[string]string) {
	lines, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	m.check(err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, heading := range lines[0] {
			row[heading] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func number(cell string) int {
	n, _ := strconv.Atoi(cell)
	return n
}

// auditFiles holds a finished league's export against the truth, and reads it back.
func (m *mix) auditFiles() {
	if m.league().Circuit() != "" {
		m.auditCircuit()
		m.types("Mod", fmt.Sprint("/circuit remove league:league#", m.current)) // which would not take the copy below
	}
	files := m.export()
	seats, given := map[seatKey]trueSeat{}, map[string]int{}
	for _, row := range m.rowsOf(files["results.csv"].Data) {
		switch row["result"] {
		case "bye", "missed":
		case "points":
			given[row["player"]] += number(row["bonus"])
		default:
			seats[seatKey{row["stage"] == "playoff", number(row["round"]), row["player"]}] = trueSeat{row["result"], number(row["game_wins"]), number(row["place"]), number(row["bonus"])}
		}
	}
	if diff := cmp.Diff(m.truth, seats) + cmp.Diff(m.given, given); diff != "" {
		m.fatalf("results.csv is not what happened (-true +exported):\n%s", diff)
	}
	m.auditPoints(files)

	home, played := m.here, m.current
	m.channel(fmt.Sprint("copy", played))
	m.types("Mod", "/league import file:league.json", files["league.json"])
	m.current = 0
	for name, again := range m.export() {
		if diff := cmp.Diff(string(files[name].Data), string(again.Data)); diff != "" {
			m.fatalf("%s changes when league.json is imported:\n%s", name, diff)
		}
	}
	m.here, m.current = home, played
}
