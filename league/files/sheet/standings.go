package sheet

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

const nameCell, statusHeading, groupHeading = 1, "status", "group"

var scoreHeadings = map[scoring.RankBy]phrase.Phrase{scoring.ByAverage: phrase.Say("Average"), scoring.ByRating: phrase.Say("Rating")}

// standingsGrid is the headings and then a row for each player. Every cell but the name and the group is
// a number, or empty for the rank of someone short of min-games.
func standingsGrid(l *league.League, heading func(scoring.Tiebreaker) string, figure func(scoring.Tiebreaker, float64) string) [][]string {
	s := l.Standings()
	grid := [][]string{{"rank", "player", "points", "wins", "losses", "draws", "byes"}}
	rankBy := s.Scoring.RankBy
	score := scoring.Tiebreaker{Key: string(rankBy), Short: scoreHeadings[rankBy]} // it is written as one is
	if rankBy != scoring.ByTotal {
		grid[0] = append(grid[0], heading(score))
	}
	for _, tiebreaker := range s.Scoring.Chain {
		if tiebreaker.Column {
			grid[0] = append(grid[0], heading(tiebreaker))
		}
	}
	if s.Grouped {
		grid[0] = append(grid[0], heading(scoring.Tiebreaker{Key: groupHeading, Short: phrase.Say("Group")}))
	}
	for _, row := range s.Rows {
		cells := append(make([]string, 0, len(grid[0])), strconv.Itoa(row.Rank), row.Entrant.Name, league.Rounded(row.Points, s.Decimals()),
			strconv.Itoa(row.Wins), strconv.Itoa(row.Losses), strconv.Itoa(row.Draws), strconv.Itoa(row.Byes))
		if row.Unranked {
			cells[0] = ""
		}
		switch rankBy {
		case scoring.ByAverage:
			cells = append(cells, figure(score, row.Score))
		case scoring.ByRating:
			cells = append(cells, league.Rounded(row.Score, 0))
		case scoring.ByTotal:
		}
		for step, tiebreaker := range s.Scoring.Chain {
			if tiebreaker.Column {
				cells = append(cells, figure(tiebreaker, row.Values[step]))
			}
		}
		if s.Grouped {
			cells = append(cells, row.Group.String())
		}
		grid = append(grid, cells)
	}
	return grid
}

func fileGrid(l *league.League) [][]string {
	grid := standingsGrid(l, func(t scoring.Tiebreaker) string { return t.Key }, func(t scoring.Tiebreaker, value float64) string {
		text := strconv.FormatFloat(value, 'f', 9, 64)
		if t.Percent {
			return text
		}
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	})
	if notes := statuses(l); slices.ContainsFunc(notes, func(note string) bool { return note != "" }) {
		grid[0] = append(grid[0], statusHeading)
		for i, note := range notes {
			grid[i+1] = append(grid[i+1], note)
		}
	}
	return grid
}

// WriteStandings writes standings.csv.
func WriteStandings(w io.Writer, l *league.League) error { return writeCSV(w, fileGrid(l)) }

func writeCSV(w io.Writer, grid [][]string) error {
	for _, cells := range grid {
		cells[nameCell] = games.Escape(cells[nameCell])
	}
	return csv.NewWriter(w).WriteAll(grid)
}

// WriteStandingsJSON writes the standings as a list of objects, with the keys of standings.csv.
func WriteStandingsJSON(w io.Writer, l *league.League) error { return writeJSON(w, fileGrid(l)) }

func writeJSON(w io.Writer, grid [][]string) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "[")
	for i, cells := range grid[1:] {
		for column, key := range grid[0] {
			if column == nameCell || (key == statusHeading || key == groupHeading) && cells[column] != "" {
				text, _ := json.Marshal(cells[column]) // a string cannot fail
				cells[column] = string(text)
			}
			cells[column] = `"` + key + `": ` + cmp.Or(cells[column], "null")
		}
		fmt.Fprintf(out, "%s\n  {%s}", commaBefore(i), strings.Join(cells, ", "))
	}
	fmt.Fprint(out, "\n]\n")
	return out.Flush()
}

// WriteStandingsText writes the standings in aligned columns, for a terminal.
func WriteStandingsText(w io.Writer, l *league.League) error {
	grid := standingsGrid(l, func(t scoring.Tiebreaker) string { return t.Short.String() }, func(t scoring.Tiebreaker, value float64) string {
		if t.Percent {
			value *= 100
		}
		return league.Rounded(value, 2)
	})
	copy(grid[0], []string{"Rank", "Player", "Points", "W", "L", "D", "Byes"})
	for i, note := range statuses(l) {
		cells := grid[i+1]
		cells[0], cells[nameCell] = cmp.Or(cells[0], "-"), strings.Map(printable, cells[nameCell])
		if note != "" {
			cells[nameCell] += " (" + note + ")"
		}
	}
	return writeAligned(w, grid)
}

func writeAligned(w io.Writer, grid [][]string) error {
	widths := make([]int, len(grid[0]))
	for _, cells := range grid {
		for i, cell := range cells {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	out := bufio.NewWriter(w)
	for _, cells := range grid {
		for i, cell := range cells {
			if i == nameCell {
				cells[i] = cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			} else {
				cells[i] = fmt.Sprintf("%*s", widths[i], cell)
			}
		}
		fmt.Fprintln(out, strings.Join(cells, "  "))
	}
	return out.Flush()
}

// statuses says of each row how far its player got in the playoff, or that they dropped or are out on losses, since none of
// that shows in the ranks.
func statuses(l *league.League) (notes []string) {
	bracketless := l.BracketlessBadges()
	for _, row := range l.Standings().Rows {
		p := row.Entrant
		badge := p.Badge
		if !l.Over() && l.Playoff() != nil && l.Playoff().SeedOf(p.ID) != 0 {
			badge = cmp.Or(l.PlayoffBadge(p), bracketless[p.ID])
		}
		note := badge.String()
		switch {
		case note != "":
		case p.Left():
			note = "dropped"
		case row.Excluded == league.OutOnLosses:
			note = "out"
		}
		notes = append(notes, note)
	}
	return notes
}

// printable drops what could move a terminal's cursor or turn the rest of the row around.
func printable(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return -1
	}
	return r
}
