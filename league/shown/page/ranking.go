package page

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/shown/board"
)

// Ranking is one table: of the whole field, of a group, or of an earlier phase.
type Ranking struct {
	Title   phrase.Phrase // empty where it is the only one
	Past    bool          // of an earlier phase, or of those who did not go on
	Medals  bool          // its first three are the best, with no playoff to overturn them
	Columns []Column
	Rows    []Row
	Legend  []phrase.Phrase
}

// Column is the heading of a figure.
type Column struct{ Heading, Name phrase.Phrase }

// Row is a player's line, and what opens beneath it.
type Row struct {
	Rank    int // 0 for someone unranked
	Name    string
	Cells   []string
	Moved   int
	Mark    phrase.Phrase // "Champion", "Top 8" or "Seed 3"
	Titled  bool
	Dropped bool
	Deck    Deck
	Why     *board.Why
	Above   phrase.Phrase // a heading
	Below   phrase.Phrase // the line of the cut
}

// Number is the rank as a table has it.
func (r Row) Number() string {
	if r.Rank == 0 {
		return "–"
	}
	return strconv.Itoa(r.Rank)
}

// Fell is how many places the player has lost.
func (r Row) Fell() int { return -r.Moved }

// Width counts the table's columns.
func (r Ranking) Width() int { return len(r.Columns) + 2 }

// A phone shows a row's first few figures, and has the rest beneath it.
const phoneColumns = 3

// Hidden writes out the figures of a row that a narrow screen has no column for.
func (r Ranking) Hidden(row Row) phrase.Phrase {
	var figures []phrase.Phrase
	for i := phoneColumns; i < len(r.Columns); i++ {
		figures = append(figures, phrase.Say("%s\u00a0%s", r.Columns[i].Heading, row.Cells[i]))
	}
	return phrase.Join(" · ", figures...)
}

// Deck is a deck's name, or where its link leads.
type Deck struct{ Name, Link string }

func visibleDeck(l *league.League, text string) Deck {
	if !l.DecksVisible() {
		return Deck{}
	}
	return deckOf(text)
}

func deckOf(text string) Deck {
	if link, err := url.Parse(text); err == nil && link.Scheme == "https" && link.Host != "" && !strings.Contains(text, " ") {
		return Deck{strings.TrimPrefix(link.Host, "www."), text}
	}
	return Deck{Name: text}
}

// rankingsOf lays out a table, group by group.
func rankingsOf(l *league.League, s board.Standings, room room) (rankings []Ranking) {
	var columns []board.Column
	if s.Played {
		columns = s.Columns()
	}
	explained := 0
	for _, group := range s.Groups {
		first := group.Lines[0]
		r := Ranking{Title: phrase.Join(" · ", s.Title, group.Title), Past: !s.Current || first.Behind}
		r.Medals = !r.Past && !s.Frozen && first.Group == 0
		for _, column := range columns {
			r.Columns = append(r.Columns, Column{column.Heading, column.Name})
		}
		for i, line := range group.Lines {
			row := rowOf(l, s, line, columns)
			explained++
			if s.Played && !l.TableOnly() && explained <= mostExplained {
				row.Why = new(s.Why(l, line.Standing, s.Neighbours(line.Standing), room.rooms()))
			}
			if s.Played && line.Unranked && (i == 0 || !group.Lines[i-1].Unranked) {
				row.Above = phrase.Say("Unranked: under %s {game|games}", s.Settings.MinGames)
			}
			r.Rows = append(r.Rows, row)
		}
		rankings = append(rankings, r)
	}
	if len(rankings) > 0 && s.Played {
		rankings[len(rankings)-1].Legend = legendOf(l, s)
	}
	return rankings
}

func rowOf(l *league.League, s board.Standings, line board.Line, columns []board.Column) Row {
	row := Row{
		Name: line.Entrant.Name, Deck: visibleDeck(l, line.Entrant.Deck),
		Moved: line.Moved, Mark: markOf(line), Titled: line.Badge == bracket.Champion, Dropped: line.Dropped,
	}
	if s.Played && !line.Unranked {
		row.Rank = line.Rank
	}
	if s.Played && line.CutBelow {
		row.Below = s.CutTitle
	}
	for _, column := range columns {
		row.Cells = append(row.Cells, column.Cell(line.Standing))
	}
	return row
}

func markOf(line board.Line) phrase.Phrase {
	switch excluded := line.ExclusionMark(); {
	case line.Badge != "":
		return line.Badge.Title()
	case line.Seed != 0 && excluded.Empty():
		return phrase.Say("Seed %s", line.Seed)
	default:
		return excluded
	}
}

func legendOf(l *league.League, s board.Standings) (notes []phrase.Phrase) {
	for _, column := range s.Columns() {
		if !column.Name.Empty() {
			notes = append(notes, phrase.Say("**%s** %s", column.Heading, column.Name))
		}
	}
	if s.MovedSince > 0 {
		notes = append(notes, phrase.Say("**▲▼** Places moved since round %s", s.MovedSince))
	}
	if s.Frozen {
		notes = append(notes, phrase.Say("Frozen at the cut: playoff results change no rank."))
	}
	if !l.TableOnly() {
		notes = append(notes, hint(len(s.Lines)))
	}
	return notes
}

func hint(rows int) phrase.Phrase {
	if rows > mostExplained {
		return phrase.Say("Open any of the first %s rows to see why it has its rank.", mostExplained)
	}
	return phrase.Say("Open a row to see why it has its rank.")
}

// podiumOf is the first three of a table that has so many ranked, and all of them still in the running.
func podiumOf(r Ranking) []Row {
	const steps = 3
	if !r.Medals || len(r.Rows) < steps || slices.ContainsFunc(r.Rows[:steps], func(row Row) bool { return row.Rank == 0 || row.Dropped }) {
		return nil
	}
	return r.Rows[:steps]
}
