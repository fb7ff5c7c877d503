package games

import (
	"slices"
	"strings"
	"unicode"

	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// findLayout works out what a grid's columns are, from the columns option or else from its headings.
func findLayout(g *grid, option string) (*layout, error) {
	if option != "" {
		return givenLayout(g, option)
	}
	var final *layout
	doubt, mostKnown := (*Question)(nil), 1
	for i, r := range g.head {
		columns := readHeadings(r)
		known := count(columns, func(c column) bool { return c.role != unused })
		if known < 2 && !slices.ContainsFunc(columns, func(c column) bool { return c.role == order }) {
			continue
		}
		g.examined += len(columns) * (len(g.head) - i)
		l, err := ownLayout(g, i)
		if l != nil || err != nil {
			return l, err
		}
		l = &layout{grid: g, start: r.line + 1, headings: r, width: len(r.cells), body: g.head[i+1:]}
		l.columns = l.body.mainTable(columns)
		switch why := l.resolve(); {
		case why.Empty() && l.kind != finalTable:
			return l, nil
		case why.Empty() && final == nil:
			final = l // unless matches follow below it
		case l.doubted && l.kind == gameRows: // reading on from later headings would lose these games
			return nil, l.ask(why)
		case !why.Empty() && known > mostKnown:
			doubt, mostKnown = l.ask(why), known
		}
	}
	switch {
	case final != nil:
		return final, nil
	case doubt != nil:
		return nil, doubt
	}
	return nil, g.ask(phrase.Say("I found no headings that I know, so I cannot tell what the columns are."), 0, nil)
}

func readHeadings(r row) []column {
	columns := make([]column, len(r.cells))
	for i, cell := range r.cells {
		columns[i] = readHeading(cell)
		columns[i].at = i + 1
	}
	return columns
}

// ownLayout knows Podium's results.csv by its headings. No other column then counts, but for one of points.
func ownLayout(g *grid, headingRow int) (*layout, error) {
	r := g.head[headingRow]
	l := &layout{grid: g, kind: seatRows, native: true, start: r.line + 1, headings: r, width: len(r.cells), body: g.head[headingRow+1:]}
	twice, opponents := "", 0
	for i, cell := range r.cells {
		c := column{term: term{role: ownRole(cell)}, at: i + 1, heading: cell}
		if c.role == unused && l.at[points] == 0 && readHeading(cell).role == points {
			c.role = points
		}
		if c.role != unused && l.at[c.role] != 0 {
			twice = phrase.Plain(cell)
		}
		l.at[c.role], l.columns = c.at, append(l.columns, c)
		if readHeading(cell).role == opponent {
			opponents = c.at
		}
	}
	beatsBye := func(r row) bool { // which only the opponent's column explains
		outcome, _ := readOutcome(r.cell(l.at[result]))
		return outcome == scoring.Win && byeName.MatchString(phrase.Plain(r.cell(opponents)))
	}
	switch {
	case l.at[round] == 0 || l.at[table] == 0 || l.at[player] == 0 || l.at[result]+l.at[place] == 0:
		return nil, nil
	case opponents != 0 && (!l.gamesRepeat() || !l.body.mostly(l.at[result], isOutcome) || slices.ContainsFunc(l.body, beatsBye)):
		return nil, nil
	case twice != "":
		return nil, Spot{Sheet: g.name, Line: r.line}.Refuse("there are two columns called %s.", twice)
	}
	l.at[unused], l.seats = 0, []seatColumns{{at: l.at}}
	return l, nil
}

// mainTable leaves out what stands beside the games, past an empty column: standings, or a box of remarks.
func (s sample) mainTable(columns []column) []column {
	var blocks [][]column
	from := 0
	for i := range len(columns) + 1 {
		if i == len(columns) || columns[i].heading == "" && len(s.values(i+1)) == 0 {
			blocks, from = append(blocks, columns[from:i]), i+1
		}
	}
	names := func(block []column) int { return count(block, func(c column) bool { return c.role.names() }) }
	if !slices.ContainsFunc(blocks, func(block []column) bool { return names(block) > 1 }) {
		return columns
	}
	for _, block := range blocks {
		standings := names(block) == 1 && slices.ContainsFunc(block, func(c column) bool { return c.role == player && c.owner.number == 0 })
		remarks := names(block) == 0 && slices.ContainsFunc(block, func(c column) bool {
			return s.mostly(c.at, func(cell string) bool { return strings.HasSuffix(cell, ":") })
		})
		for i := range block {
			if standings || remarks {
				block[i].role, block[i].aside = unused, true
			}
		}
	}
	return columns
}

// givenLayout takes the columns at their owner's word, and passes over any title and headings.
func givenLayout(g *grid, option string) (*layout, error) {
	columns, err := givenColumns(option)
	if err != nil {
		return nil, err
	}
	l := &layout{grid: g, given: true, columns: columns, width: len(columns), body: g.head}
	for len(l.body) > 1 && l.body[0].filled() == 1 && len(columns) > 1 {
		l.body = l.body[1:]
	}
	if len(l.body) > 1 && l.looksLikeHeadings(l.body[0], l.body[1:]) {
		l.headings, l.body = l.body[0], l.body[1:]
	}
	if len(l.body) > 0 {
		l.start = l.body[0].line
	}
	why := l.resolve()
	if wider := count(l.body, l.overflows); g.separator != 0 && 2*wider > len(l.body) || l.body.width() < min(2, l.width) {
		why = phrase.Say("The file has %s {column|columns}, and columns has %s {word|words}.", l.body.width(), l.width)
	}
	if !why.Empty() {
		return nil, l.ask(why)
	}
	return l, nil
}

// looksLikeHeadings holds a row to be headings if its players never play, and it has our words or lacks the figures of the rows below.
func (l *layout) looksLikeHeadings(r row, below sample) bool {
	figure := func(cell string) bool { return cell != "" && unicode.IsDigit(rune(cell[0])) }
	lacksFigures := false
	for _, c := range l.columns {
		cell := r.cell(c.at)
		if c.role.names() && cell != "" && slices.ContainsFunc(below, func(other row) bool {
			return slices.Contains(other.cells, cell) && !slices.Equal(other.cells, r.cells)
		}) {
			return false
		}
		lacksFigures = lacksFigures || c.role != unused && cell != "" && below.mostly(c.at, figure)
	}
	known := count(readHeadings(r), func(c column) bool { return c.role != unused && (c.role == order || !isOutcome(c.heading)) })
	return lacksFigures && !slices.ContainsFunc(r.cells, figure) || 2*known >= r.filled() && !slices.ContainsFunc(r.cells, isScore)
}
