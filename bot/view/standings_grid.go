package view

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"podium/league"
	"podium/league/rules/bracket"
	"podium/league/shown/board"
)

// grid lines figures up in code spans. Names stay outside them, where no script,
// emoji or length can push a column aside.
type grid struct {
	columns []gridColumn // the first is the rank
	room    int          // what the figures leave of a line on a phone
	inline  bool         // the figures leave room for the name on their line
}

// gridColumn is a heading and then a cell for each row, all of one width.
type gridColumn []string

const noRank = "–"

// perPage is about a phone screen of rows, and fits a message even with the longest names.
func (s ranking) perPage() int {
	switch columns := len(s.Columns()); {
	case columns <= 3 || !s.Played:
		return 20
	case columns <= 6:
		return 16 // a usual league, or the largest usual cut
	}
	return 6
}

func (s ranking) grid(shown []board.Line) grid {
	var columns []gridColumn
	add := func(heading string, cell func(league.Standing) string) {
		column := gridColumn{heading}
		for _, row := range shown {
			column = append(column, cell(row.Standing))
		}
		columns = append(columns, column)
	}
	add("#", func(row league.Standing) string {
		if row.Unranked {
			return noRank
		}
		return strconv.Itoa(row.Rank)
	})
	for _, column := range s.Columns() {
		add(s.Printer.Text(column.Heading), func(row league.Standing) string {
			if figure := column.Cell(row); figure != "100.0" { // it alone would widen the column
				return figure
			}
			return "100"
		})
	}
	return newGrid(columns, len(s.Lines), func(row int) int { return s.playerWidth(s.Lines[row]) })
}

// newGrid pads a page's columns. Names go beside the figures if three in four of the whole table's fit
// there. The odd long one hangs below them, which costs less than a second line for everyone.
func newGrid(columns []gridColumn, rows int, nameWidth func(row int) int) grid {
	g := grid{columns: columns, room: phoneWidth}
	for _, column := range columns {
		width := 0
		for _, text := range column {
			width = max(width, utf8.RuneCountInString(text))
		}
		for i, text := range column {
			column[i] = strings.Repeat(" ", width-utf8.RuneCountInString(text)) + text
		}
		g.room -= width + 1
	}
	sample, tooLong := min(rows, 64), 0 // the same on every page
	for row := range sample {
		if nameWidth(row) > g.room {
			tooLong++
		}
	}
	g.inline = tooLong*4 <= sample
	return g
}

func (w Writer) playerWidth(line board.Line) int { return textWidth(line.Entrant.Name + w.marks(line)) }

// textWidth is about how wide some text is set, in characters of a code span.
func textWidth(text string) int {
	const firstWideScript = 0x2E80
	quarters := 0
	for _, r := range text {
		switch {
		case r >= firstWideScript || unicode.Is(emoji, r):
			quarters += 10
		case strings.ContainsRune("mwMW▲▼", r):
			quarters += 7
		case unicode.IsUpper(r):
			quarters += 5
		case unicode.IsSpace(r) || strings.ContainsRune("ijl.,'·", r):
			quarters += 2
		default:
			quarters += 4
		}
	}
	return (quarters + 3) / 4
}

// legend spells out the headings and the marks.
func (s ranking) legend() string {
	var notes []string
	for _, column := range s.Columns() {
		if !column.Name.Empty() {
			notes = append(notes, s.say("-# %s: %s", column.Heading, column.Name))
		}
	}
	if s.MovedSince > 0 {
		notes = append(notes, s.say("-# ▲▼: Places moved since round %s", s.MovedSince))
	}
	for _, badge := range []bracket.Badge{bracket.Champion, bracket.Finalist} {
		if slices.ContainsFunc(s.Lines, func(line board.Line) bool { return line.Badge == badge }) {
			notes = append(notes, s.say("-# %s: %s", badgeSigns[badge], badge.Title()))
		}
	}
	if s.Shuffled {
		notes = append(notes, s.say("-# Shuffled: each score is the average over orders of the rounds."))
	}
	return lines(notes...)
}

func (g grid) heading() string {
	if g.inline {
		return codeSpans(g.columns, 0)
	}
	return codeSpans(g.columns[1:], 0)
}

func (g grid) line(row int, player string, width int, bold bool) string {
	if g.inline {
		figures, between := codeSpans(g.columns, row+1), " "
		if bold {
			figures = "**" + figures + "**"
		}
		if width > g.room { // left to wrap, it would look like a row of its own
			between = "\n└ "
		}
		return figures + between + player
	}
	if rank := strings.TrimSpace(g.columns[0][row+1]); rank != noRank {
		player = "**" + rank + ".** " + player
	}
	return player + "\n" + codeSpans(g.columns[1:], row+1)
}

// codeSpans writes one cell of each column, on as many lines as a phone needs.
func codeSpans(columns []gridColumn, index int) string {
	var out strings.Builder
	used := 0
	for i, column := range columns {
		width := utf8.RuneCountInString(column[index])
		switch {
		case i == 0:
			out.WriteString("`")
		case used+width > phoneWidth:
			out.WriteString("`\n`")
			used = 0
		default:
			out.WriteString(" ")
		}
		out.WriteString(column[index])
		used += width + 1
	}
	return out.String() + "`"
}
