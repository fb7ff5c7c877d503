package sheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/scoring"
)

// WriteResults writes results.csv: a row for each seat, round by round.
func WriteResults(w io.Writer, l *league.League) error {
	games := slices.DeleteFunc(slices.Clone(l.OpenTables()), func(t *league.Table) bool { return t.Number == 0 })
	slices.SortFunc(games, func(a, b *league.Table) int { return a.Number - b.Number })
	tables := games
	for round := 1; round <= l.LastRound()+league.MaxRounds; round++ {
		tables = append(tables, l.TablesIn(round)...)
	}
	players := make([][columns]string, len(l.Entrants()))
	for i, p := range l.Entrants() {
		players[i] = [columns]string{playerColumn: escape(p.Name), idColumn: p.Account, entryColumn: strconv.Itoa(p.ID)}
	}
	width := seedColumn
	if playoff := l.Playoff(); playoff != nil {
		width = columns
		for i, id := range playoff.Seeds {
			players[id-1][seedColumn] = strconv.Itoa(i + 1)
		}
	}
	out := csv.NewWriter(w)
	if err := out.Write(headings[:width]); err != nil {
		return err
	}
	var cells [columns]string
	for _, t := range tables {
		for _, seat := range t.Seats {
			cells = players[seat.Entrant-1]
			describeSeat(&cells, l, t, seat)
			if err := out.Write(cells[:width]); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

func describeSeat(cells *[columns]string, l *league.League, t *league.Table, seat league.Seat) {
	round, number, in := t.Round, t.Number, inRounds
	switch {
	case t.Kind == league.InPlayoff:
		in, cells[bracketColumn] = inPlayoff, string(l.Playoff().Style)
	case t.Open():
		round, number, in = t.Number, 1, inOpenPlay
	}
	cells[roundColumn], cells[resultColumn] = strconv.Itoa(round), seat.Outcome.String()
	cells[phaseColumn], cells[stageColumn] = escape(l.Phase(t.Phase).Name), stageNames[in]
	// An absentee stays with a table that is unsettled, so that their loss does not count
	// before the table does, and with one in the playoff, whose slot needs all its seats.
	satOut := seat.Outcome == scoring.Bye || seat.Outcome == scoring.Missed
	if !satOut || !t.Settled() || in == inPlayoff {
		cells[tableColumn] = strconv.Itoa(number)
	}
	switch s := l.SettingsOf(t); {
	case s.Pods() || !t.Settled() || seat.Outcome == scoring.Missed:
	case seat.Outcome == scoring.Bye:
		cells[gameWinsColumn], cells[gameDrawsColumn] = strconv.Itoa(s.WinsNeeded()), "0"
	default:
		cells[gameWinsColumn], cells[gameDrawsColumn] = strconv.Itoa(seat.GameWins), strconv.Itoa(t.GameDraws)
	}
}

// A cell also starts after a semicolon, where a spreadsheet's locale splits on those.
const formulaSigns, cellStart = "=+@＝＋－＠-", `(^|;[ "]*)`

var (
	formula        = regexp.MustCompile(cellStart + `('*[` + formulaSigns + `])`)
	escapedFormula = regexp.MustCompile(cellStart + `'('*[` + formulaSigns + `])`)
)

// escape keeps a spreadsheet from running text as a formula. Apostrophes that the text
// already has before the sign get one more, so that unescape can always take one off.
func escape(text string) string {
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}

func unescape(text string) string { return escapedFormula.ReplaceAllString(text, "$1$2") }
