package bot_test

import (
	"bytes"
	"encoding/csv"
	"fmt"

	"github.com/google/go-cmp/cmp"

	"podium/bot/sandbox"
)

// seatKey finds a row of results.csv.
type seatKey struct {
	Playoff bool
	Round   int
	Player  string
}

// seatRow is what such a row says.
type seatRow struct {
	Result              string
	Games, Place, Bonus int
}

func (m *model) export() map[string]sandbox.File {
	files := map[string]sandbox.File{}
	for _, file := range m.orders(fmt.Sprint("/league export league:league#", m.league.ID)).Files {
		files[file.Name] = file
	}
	return files
}

// rowsOf gives the cells of each row by their headings.
func (m *model) rowsOf(data []byte) (rows []map[string]string) {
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

// auditFiles holds a finished league's export against the truth, and reads it back.
func (m *model) auditFiles() {
	if m.league.Circuit() != "" {
		m.auditCircuit()
		m.orders(fmt.Sprint("/circuit remove league:league#", m.league.ID)) // which would not take the copy below
	}
	files := m.export()
	m.auditResultsFile(files["results.csv"])
	m.auditPoints(files)

	home, played := m.here, m.league
	m.importCopy(files["league.json"])
	for name, again := range m.export() {
		if diff := cmp.Diff(string(files[name].Data), string(again.Data)); diff != "" {
			m.fault(nil, "wrong files", "%s changes when league.json is imported:\n%s", name, diff)
		}
	}
	m.here, m.league = home, played
}

// auditResultsFile wants the results that audit has passed, with the bonuses and the points that were given.
func (m *model) auditResultsFile(file sandbox.File) {
	want, got, given := map[seatKey]seatRow{}, map[seatKey]seatRow{}, map[string]int{}
	for _, g := range m.games {
		for _, seat := range g.rows {
			if !g.void && seat.result != "bye" && seat.result != "missed" {
				key := seatKey{g.stage == inPlayoff, g.round, seat.player}
				want[key] = seatRow{seat.result, seat.games, seat.place, g.bonusPoints(seat.player)}
			}
		}
	}
	for _, row := range m.rowsOf(file.Data) {
		switch key := (seatKey{row["stage"] == "playoff", number(row["round"]), row["player"]}); row["result"] {
		case "bye", "missed":
		case "points":
			given[row["player"]] += number(row["bonus"])
		default:
			got[key] = seatRow{row["result"], number(row["game_wins"]), number(row["place"]), number(row["bonus"])}
		}
	}
	if diff := cmp.Diff(want, got) + cmp.Diff(m.given, given); diff != "" {
		m.fault(nil, "wrong files", "results.csv is not what happened (-true +exported):\n%s", diff)
	}
}
