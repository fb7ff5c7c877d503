package games

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
)

// reader goes through the rows of one grid.
type reader struct {
	*Results
	*layout
	row
	fault *BadRow // the first in the row

	section Game // what the rows above say of the round, the event and the day
	days    map[string]string
	remarks []column

	pastCut     bool // a title has said that the rest of the event is its playoff
	inStandings bool // that stand under the games
	lastLine    int  // of the last row that was read as a result
	gameRowsState
	seatRowsState
}

// readLayouts reads one grid, or several as events that follow one another.
func readLayouts(layouts []*layout, o Options, from1904 bool) (*Results, error) {
	r := &Results{Native: len(layouts) == 1 && layouts[0].native, answers: o.Answers}
	r.AbsentDropped = r.Native && layouts[0].at[entry] != 0 // an export, and no file that only has the same headings
	if first := layouts[0]; !first.native && !first.given {
		r.Misread = first.ask(phrase.Phrase{})
	}
	var ways []phrase.Phrase
	var sheets [][]string
	for _, l := range layouts {
		rows := &reader{Results: r, layout: l, days: map[string]string{}, remarks: l.remarkColumns()}
		if err := rows.read(len(layouts) > 1); err != nil {
			return nil, err
		}
		if way := l.describe(); len(ways) == 0 || way.String() != ways[len(ways)-1].String() {
			ways, sheets = append(ways, way), append(sheets, nil)
		}
		sheets[len(ways)-1] = append(sheets[len(ways)-1], l.name)
	}
	for i, way := range ways {
		if layouts[0].separator == 0 {
			way = phrase.Say("%s: %s", Some(sheets[i], 10, Quote), way)
		}
		r.How = append(r.How, way)
	}
	r.readDates(from1904)
	r.settleRemarks()
	if !r.Native && len(r.Games) > 0 {
		r.settleAlikeNames()
		r.settleJoinedNames()
		r.settleZeros()
	}
	if slices.ContainsFunc(layouts, func(l *layout) bool { return l.kind == gameRows }) {
		r.settleRepeats(slices.ContainsFunc(layouts, func(l *layout) bool { return l.at[opponent] != 0 }))
	}
	r.noteAssumptions()
	return r, nil
}

func (r *reader) spot() Spot { return Spot{Sheet: r.name, Line: r.line} }

func (r *reader) fail(cause string, values ...any) {
	if r.fault == nil {
		r.fault = r.spot().Fault(cause, values...)
	}
}

func (r *reader) read(oneOfSeveral bool) error {
	if oneOfSeveral {
		r.enterSection(r.name)
		if r.section.Round == 0 {
			r.section.Event = r.name
		}
	}
	r.readTitles()
	first := len(r.Games)
	for next, err := range r.rows {
		if err != nil {
			return err
		}
		r.row, r.fault = next, nil
		if r.line < r.start || r.passOver() || r.amongStandings() {
			continue
		}
		r.lastLine = r.line
		if slices.ContainsFunc(r.cells, r.swallowsRows) {
			return r.spot().Refuse("a quotation mark is opened and not closed.")
		}
		if r.separator != 0 && len(r.cells) > r.width {
			r.fail("the row has more cells than the heading row. Put a name that holds \"%s\" in quotation marks.", string(r.separator))
		}
		[...]func(){gameRows: r.readGameRow, seatRows: r.readSeatRow, finalTable: r.readStanding}[r.kind]()
		if r.fault != nil {
			r.Bad = append(r.Bad, *r.fault)
		}
		if err := r.checkSize(r.spot()); err != nil {
			return err
		}
	}
	played := slices.Clone(r.Games[first:])
	switch r.kind {
	case gameRows:
		played = r.checkScoreSides(played)
	case seatRows:
		played = r.closeTables(played)
	case finalTable:
	}
	r.Games = append(r.Games[:first], played...)
	return nil
}

// readTitles looks for the first round's name above the headings, or among them.
func (r *reader) readTitles() {
	for _, title := range r.head {
		if title.line < r.start && title.filled() == 1 && !r.native {
			r.enterSection(title.cells[len(title.cells)-1])
		}
	}
	r.enterSection(r.headings.cell(r.at[table]))
}

// enterSection takes a label such as "Round 2" for the rows that follow.
func (r *reader) enterSection(text string) bool {
	l, ok := readLabel(text)
	switch {
	case !ok:
	case l.role == event:
		r.section.Event, r.section.Round, r.pastCut = strings.Clone(text), 0, false
	default:
		r.section.Round, r.section.Stage = l.number, l.stage
	}
	r.inStandings = r.inStandings && !ok
	return ok
}

// amongStandings reports whether the row belongs to a table of standings that begins after a gap under the games.
func (r *reader) amongStandings() bool {
	if r.inStandings || r.native || r.kind == finalTable || r.lastLine == 0 || r.line == r.lastLine+1 {
		return r.inStandings
	}
	headings := readHeadings(r.row)
	figures := count(headings, func(c column) bool { return slices.Contains([]role{rank, points, record}, c.role) })
	r.inStandings = figures > 0 && count(headings, func(c column) bool { return c.role.names() }) == 1
	if r.inStandings {
		r.assume(standingsBelow, r.spot())
	}
	return r.inStandings
}

// subtitle is a row of its own that is no player with a bye.
var subtitle = regexp.MustCompile(`^((group|division|pool|pod|flight) \w{1,2}|swiss( rounds)?|(final )?standings|results|matches|` +
	`(jan|febr)uary \d+|(march|april|may|june|july|august|october) \d+|(sept|nov|dec)ember \d+)$`)

var remark = regexp.MustCompile("^(#[^0-9a-z]|//|```|(grand |sub)?totals?:?$|sum:?$|\\w+( \\w+)?: |(\\S+ ){5})")

// passOver reports whether the row is no result: blank, the headings again, a round's name or a remark.
func (r *reader) passOver() bool {
	first, filled, headings := "", 0, 0
	for _, c := range r.columns {
		if cell := r.cell(c.at); c.role != unused && cell != "" {
			first, filled = cmp.Or(first, cell), filled+1
			if strings.EqualFold(cell, r.headings.cell(c.at)) {
				headings++
			}
		}
	}
	switch {
	case filled == 0, r.blank():
		return true
	case filled > 1 && headings == filled,
		headings > 1 && headings == filled-1 && r.enterSection(r.cell(r.at[table])),
		r.native && squeezed(r.cell(r.at[round])) == "round" && squeezed(r.cell(r.at[player])) == "player":
		r.inStandings = false
		return true
	case r.native:
		return false
	case filled == 1 && r.kind != finalTable && r.enterSection(first):
		return true
	case filled == 1 && r.kind != finalTable && isPlayoff(first):
		r.pastCut, r.inStandings = true, false
		return true
	case filled == 1 && (remark.MatchString(phrase.Plain(first)) || subtitle.MatchString(phrase.Plain(first)) || isDate(first)),
		isTotal(first), isTotal(r.cell(1)):
		r.assume(notAGame, r.spot())
		return true
	}
	// A form's unused rows keep their numbers and formulas, but have no names.
	return !slices.ContainsFunc(r.columns, func(c column) bool {
		cell := r.cell(c.at)
		return cell != "" && (c.role.names() || c.role == result || c.role == score ||
			(c.role == wins || c.role == place) && cell != "0" && r.kind != finalTable)
	})
}

func isTotal(cell string) bool {
	return slices.ContainsFunc([]string{"total", "totals", "grand total", "sum", "average"}, func(word string) bool {
		return strings.EqualFold(strings.TrimSuffix(cell, ":"), word)
	})
}

// newGame places the row's game. A round, an event or a day that is left empty is that of the row above, as under merged cells.
func (r *reader) newGame() *Game {
	s := &r.section
	day := r.day()
	if text := r.cell(r.at[event]); text != "" && text != s.Event {
		s.Event, s.Round, s.Stage, r.pastCut = strings.Clone(text), 0, InRounds, false
	}
	if day != "" && day != s.Day {
		s.Day = day
		if r.at[round] != 0 {
			s.Round, s.Stage = 0, InRounds
		}
	}
	g := &Game{At: r.spot(), Draws: Blank, Event: s.Event, Day: s.Day, Table: strings.Clone(r.cell(r.at[table]))}
	number, _ := Number(r.cell(r.at[game]), "game")
	g.Second, g.Number = secondOf(r.cell(r.at[date])), max(0, number)
	if text := r.cell(r.at[round]); text != "" {
		n, isNumber := Number(text, "round")
		s.Round, s.Stage = max(0, n), InRounds
		if !isNumber && r.enterSection(text) {
			g.Event = s.Event
		}
	}
	g.Round, g.Stage = s.Round, s.Stage
	if text := r.cell(r.at[stage]); r.pastCut || text != "" && isPlayoff(text) {
		g.Stage = InPlayoff
	}
	return g
}

func (r *reader) day() string {
	cell := r.cell(r.at[date])
	day, known := r.days[cell]
	if !known {
		day = dayOf(cell[:min(len(cell), 60)])
		r.days[strings.Clone(cell)] = day
	}
	return day
}

// number reads a whole number from a column, or Blank.
func (r *reader) number(at, least, most int) int {
	cell, heading := r.cell(at), "#"
	if cell != "" && r.native {
		heading = ownHeadings[r.columns[at-1].role]
	}
	n, ok := Number(cell, heading)
	var name phrase.Phrase
	switch {
	case ok && least <= n && n <= most:
		return n
	case isBlank(cell):
		return Blank
	case r.native:
		name = Quote(heading)
	case r.given:
		name = phrase.Say("column %s", at)
	default:
		name = Quote(r.headings.cell(at))
	}
	if most == league.MaxCounter && n < least {
		r.fail("%s is \"%s\", and must be a whole number, %s or more.", name, excerpt(cell), least)
	}
	r.fail("%s is \"%s\", and must be a whole number from %s to %s.", name, excerpt(cell), least, most)
	return Blank
}

// seat reads what a row says of one player. Its Player is nil if the name is bad.
func (r *reader) seat(at *positions, name string) Seat {
	spelt := spelling{
		name: name, account: r.cell(at[account]), id: r.cell(at[playerID]),
		entry: r.number(at[entry], 1, league.MaxCounter), seed: r.number(at[seed], 1, league.MaxCounter),
	}
	if family := r.cell(at[familyName]); family != "" {
		spelt.name += " " + family
	}
	if spelt.id != "" && (isBlank(spelt.id) || spelt.id == "0" || byeName.MatchString(phrase.Plain(name))) {
		spelt.id = ""
	}
	p, fault := r.player(r.spot(), spelt)
	r.fault = cmp.Or(r.fault, fault)
	r.Results.seats++
	return Seat{Player: p, Line: r.line, Wins: Blank, Deck: deckName(r.cell(at[deck]))}
}

// readFigures reads a seat's games won, place, points and result.
func (r *reader) readFigures(s *Seat, at *positions) {
	s.Place = max(0, r.number(at[place], 1, league.MaxSeats))
	if cell := r.cell(at[points]); cell != "" {
		if earned, ok := readDecimal(cell); ok {
			s.Points = &earned
		}
	}
	if cell := r.cell(at[wins]); r.native || cell == "" || cell[0] <= '9' {
		s.Wins = r.number(at[wins], 0, league.MaxGameWins)
	} else if won, ok := readFlag(cell); ok {
		s.Outcome = winIf(won)
	} else if s.Outcome, ok = readOutcome(cell); !ok && !isUnreported(cell) {
		s.Wins = r.number(at[wins], 0, league.MaxGameWins)
	}
	switch cell := r.cell(at[result]); {
	case cell == "":
	case isOutcome(cell):
		s.Outcome, _ = readOutcome(cell)
	case !r.native && numberIn(ordinals, keyword(cell)) > 0:
		s.Place = numberIn(ordinals, keyword(cell))
	case r.native || !isUnreported(cell) && !isBlank(cell):
		r.fail("\"%s\" is not a result. Write win, loss, draw, bye or missed, or nothing for a table that is not settled.", excerpt(cell))
	}
}
