package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/shown/circuit"
)

// leaderboardGrid is the headings and then a row for each person, as standingsGrid is.
func leaderboardGrid(b *circuit.Board, heading func(circuit.Tiebreaker) string) [][]string {
	grid := [][]string{{"rank", "player", "points", "events"}}
	for _, t := range b.Rules.Tiebreakers {
		if t.Key != circuit.EventsKey {
			grid[0] = append(grid[0], heading(t))
		}
	}
	for _, row := range b.Rows {
		cells := []string{"", row.Name, row.Points.String(), strconv.Itoa(row.Events)}
		if row.Rank > 0 {
			cells[0] = strconv.Itoa(row.Rank)
		}
		for step, t := range b.Rules.Tiebreakers {
			if t.Key != circuit.EventsKey {
				cells = append(cells, strconv.Itoa(row.Values[step]))
			}
		}
		grid = append(grid, cells)
	}
	return grid
}

func fileHeading(t circuit.Tiebreaker) string { return strings.Replace(t.Key, "game-", "game_", 1) }

// WriteLeaderboard writes a circuit's table as CSV.
func WriteLeaderboard(w io.Writer, b *circuit.Board) error {
	return writeCSV(w, leaderboardGrid(b, fileHeading))
}

// WriteLeaderboardJSON writes it as a list of objects, with the keys of the CSV.
func WriteLeaderboardJSON(w io.Writer, b *circuit.Board) error {
	return writeJSON(w, leaderboardGrid(b, fileHeading))
}

// WriteLeaderboardText writes it in aligned columns, for a terminal.
func WriteLeaderboardText(w io.Writer, b *circuit.Board) error {
	grid := leaderboardGrid(b, func(t circuit.Tiebreaker) string { return t.Heading.String() })
	copy(grid[0], []string{"Rank", "Player", "Points", "Events"})
	for _, cells := range grid {
		cells[0], cells[nameCell] = cmp.Or(cells[0], "-"), strings.Map(printable, cells[nameCell])
	}
	return writeAligned(w, grid)
}

// awardColumns is where a file of points by hand has what. A file with no headings has the first two.
type awardColumns struct{ player, points, reason int }

// ReadAwards reads rows of player,points. Under headings, those columns may be anywhere, with a reason beside them.
func ReadAwards(r io.Reader) (awards []circuit.Award, err error) {
	const mostBytes = 1 << 20
	data, err := io.ReadAll(io.LimitReader(r, mostBytes+1))
	if len(data) > mostBytes {
		return nil, phrase.Refuse("A file of points can have 1 MiB at most.")
	}
	if err == nil {
		data, err = decode(data)
	}
	if err != nil {
		return nil, err
	}
	reader, columns := csv.NewReader(bytes.NewReader(data)), awardColumns{0, 1, -1}
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	first, _, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	for _, separator := range ",;\t" { // the last that is there, as a comma may be in a name or a number
		if bytes.ContainsRune(first, separator) {
			reader.Comma = separator
		}
	}
	for headed := false; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return awards, nil
		} else if err != nil {
			return nil, phrase.Refuse("The file cannot be read: %s", phrase.Of(err))
		}
		if phrase.OneLine(strings.Join(cells, "")) == "" {
			continue
		}
		if named, found := awardHeadings(cells); found && !headed && len(awards) == 0 {
			columns, headed = named, true
			continue
		}
		line, _ := reader.FieldPos(0)
		award, err := columns.read(cells, line)
		if err != nil {
			return nil, err
		}
		awards = append(awards, award)
	}
}

func awardHeadings(cells []string) (columns awardColumns, found bool) {
	find := func(headings ...string) int {
		return slices.IndexFunc(cells, func(cell string) bool { return slices.Contains(headings, phrase.Plain(cell)) })
	}
	columns = awardColumns{find("player", "name"), find("points", "pts"), find("reason", "award", "note")}
	return columns, columns.player >= 0 && columns.points >= 0
}

func (c awardColumns) read(cells []string, line int) (circuit.Award, error) {
	cell := func(column int) string {
		if column < 0 || column >= len(cells) {
			return ""
		}
		return phrase.OneLine(games.Unescape(cells[column]))
	}
	points, isNumber := circuit.ParsePoints(cell(c.points))
	switch name := cell(c.player); {
	case name == "" || utf8.RuneCountInString(name) > league.MaxNameLength:
		return circuit.Award{}, refuseAt(line, "a player needs a name of 1 to %s characters.", league.MaxNameLength)
	case !isNumber:
		return circuit.Award{}, refuseAt(line, "\"%s\" is not a number of points. Each row is player,points.", phrase.Clip(cell(c.points)))
	default:
		return circuit.Award{Member: league.Member{Name: name}, Points: points, Reason: cell(c.reason)}, nil
	}
}

// EventName is what to call an event whose file gives it no name: the file's own, without its folder and its kind.
func EventName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".gz")
	name = phrase.OneLine(strings.ReplaceAll(strings.TrimSuffix(name, filepath.Ext(name)), "_", " "))
	if name == "" || name == "-" || utf8.RuneCountInString(name) > league.MaxNameLength {
		return "Event"
	}
	return name
}
