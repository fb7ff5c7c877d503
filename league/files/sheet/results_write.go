package sheet

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"time"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/rules/scoring"
)

// resultRow is one row of results.csv.
type resultRow struct {
	*league.League
	table  *league.Table
	seat   league.Seat
	player *league.Entrant
}

// resultColumn is a column of results.csv. An optional one is written only where some row has a value for it.
type resultColumn struct {
	heading  string
	cell     func(resultRow) string
	optional bool
}

const deckHeading = "deck"

var resultColumns = []resultColumn{
	{heading: "round", cell: func(r resultRow) string {
		if r.table.InOpenPlay() {
			return strconv.Itoa(r.table.Number)
		}
		return strconv.Itoa(r.table.Round)
	}},
	{heading: "table", cell: resultRow.tableNumber},
	{heading: "player", cell: func(r resultRow) string { return games.Escape(r.player.Name) }},
	{heading: "result", cell: func(r resultRow) string { return r.seat.Outcome.String() }},
	{heading: "game_wins", cell: func(r resultRow) string { return r.games(r.seat.GameWins, r.SettingsOf(r.table).WinsNeeded()) }},
	{heading: "game_draws", cell: func(r resultRow) string { return r.games(r.table.GameDraws, 0) }},
	{heading: "player_id", cell: func(r resultRow) string { return r.player.Account }},
	{heading: "phase", cell: func(r resultRow) string { return games.Escape(r.Phase(r.table.Phase).Name) }},
	{heading: "stage", cell: func(r resultRow) string { return r.stage().String() }},
	{heading: "entry_order", cell: func(r resultRow) string { return strconv.Itoa(r.player.ID) }},
	{heading: groupHeading, optional: true, cell: func(r resultRow) string { return r.GroupAt(r.table).String() }},
	{heading: "preset", optional: true, cell: func(r resultRow) string {
		if !slices.ContainsFunc(r.Phases(), func(p *league.Phase) bool { return !p.Planned && p.Settings.Preset != r.Phase(1).Settings.Preset }) {
			return ""
		}
		return string(r.SettingsOf(r.table).Preset)
	}},
	{heading: "fresh_table", optional: true, cell: func(r resultRow) string {
		if !r.Phase(r.table.Phase).Fresh {
			return ""
		}
		return "yes"
	}},
	{heading: "playoff_seed", optional: true, cell: func(r resultRow) string {
		if r.Playoff() == nil {
			return ""
		}
		return unlessZero(r.Playoff().SeedOf(r.player.ID))
	}},
	{heading: "bracket", optional: true, cell: func(r resultRow) string {
		if r.table.Kind != league.InPlayoff {
			return ""
		}
		return string(r.Playoff().Style)
	}},
	{heading: "place", optional: true, cell: func(r resultRow) string { return unlessZero(r.seat.Place) }},
	{heading: "bonus", optional: true, cell: resultRow.bonus},
	{heading: "forfeit", optional: true, cell: resultRow.forfeit},
	{heading: "reason", optional: true, cell: func(resultRow) string { return "" }},
	{heading: deckHeading, optional: true, cell: func(r resultRow) string { return games.Escape(r.seat.Deck) }},
	{heading: "date", optional: true, cell: func(r resultRow) string {
		if day := r.PlayedOn(r.table); !day.IsZero() {
			return day.Format(time.DateOnly)
		}
		return ""
	}},
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func (r resultRow) stage() games.Stage {
	switch {
	case r.table.Kind == league.InPlayoff:
		return games.InPlayoff
	case r.table.InOpenPlay():
		return games.InOpenPlay
	}
	return games.InRounds
}

// tableNumber keeps an absentee with a table that is unsettled, so that their loss does not
// count before the table does, and with one in the playoff, whose slot needs all its seats.
func (r resultRow) tableNumber() string {
	switch satOut := r.seat.Outcome == scoring.Bye || r.seat.Outcome == scoring.Missed; {
	case satOut && r.table.Settled() && r.table.Kind != league.InPlayoff:
		return ""
	case r.table.InOpenPlay():
		return "1"
	}
	return strconv.Itoa(r.table.Number)
}

func (r resultRow) games(played, forBye int) string {
	switch {
	case r.SettingsOf(r.table).Pods() || !r.table.Settled() || r.seat.Outcome == scoring.Missed:
		return ""
	case r.seat.Outcome == scoring.Bye:
		return strconv.Itoa(forBye)
	}
	return strconv.Itoa(played)
}

// WriteResults writes results.csv: a row for each seat, round by round, and then one for each award of points by hand.
func WriteResults(w io.Writer, l *league.League) error {
	tables := slices.DeleteFunc(slices.Clone(l.OpenPlayTables()), func(t *league.Table) bool { return t.Number == 0 })
	slices.SortFunc(tables, func(a, b *league.Table) int { return a.Number - b.Number })
	for round := 1; round <= l.LastRound()+league.MaxRounds; round++ {
		tables = append(tables, l.TablesIn(round)...)
	}
	rows := func(yield func(resultRow) bool) {
		for _, t := range tables {
			for _, seat := range t.Seats {
				if !yield(resultRow{l, t, seat, l.Entrant(seat.Entrant)}) {
					return
				}
			}
		}
	}
	awards := awardRows(l)
	columns := slices.DeleteFunc(slices.Clone(resultColumns), func(c resultColumn) bool {
		if c.heading == deckHeading && !l.DecksFit() { // or the file would be too large to read back
			return true
		}
		for r := range rows {
			if !c.optional || c.cell(r) != "" {
				return false
			}
		}
		return c.optional && !slices.ContainsFunc(awards, func(award map[string]string) bool { return award[c.heading] != "" })
	})
	out, cells := csv.NewWriter(w), make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.heading
	}
	_ = out.Write(cells) // Error reports it, and those below
	for r := range rows {
		for i, c := range columns {
			cells[i] = c.cell(r)
		}
		_ = out.Write(cells)
	}
	for _, award := range awards {
		for i, c := range columns {
			cells[i] = award[c.heading]
		}
		_ = out.Write(cells)
	}
	out.Flush()
	return out.Error()
}
