package games

import (
	"errors"
	"slices"
	"strings"

	"podium/league/phrase"
)

// ColumnWord is one answer to what a column is.
type ColumnWord struct {
	Word    string
	Meaning phrase.Phrase
	role    role
}

// LeftOut is the word for a column that is not read.
const LeftOut = "-"

// ColumnWords are the words of the columns option.
var ColumnWords = []ColumnWord{
	{"player", phrase.Say("A player's name, or a list of names"), player},
	{"wins", phrase.Say("One player's game wins"), wins},
	{"score", phrase.Say("Such as 2-1, the first player's games first"), score},
	{"winner", phrase.Say("The winner's name, or draw"), winner},
	{"loser", phrase.Say("A loser's name"), loser},
	{"place", phrase.Say("One player's finishing place"), place},
	{"result", phrase.Say("Win, loss, draw or bye"), result},
	{"draws", phrase.Say("Drawn games"), draws},
	{"round", phrase.Say("The round's number"), round},
	{"table", phrase.Say("The table within its round"), table},
	{"game", phrase.Say("What the rows of one game share"), game},
	{"date", phrase.Say("The day of the game"), date},
	{"deck", phrase.Say("One player's deck"), deck},
	{"order", phrase.Say("A player, in finishing order"), order},
	{"week", phrase.Say("The week or event, if rounds start again in each"), event},
	{"points", phrase.Say("One player's points"), points},
	{"losses", phrase.Say("Losses, in a final table"), losses},
	{LeftOut, phrase.Say("Leave this column out"), unused},
}

// Words lists the words of the columns option.
func Words() phrase.Phrase {
	var known []phrase.Key
	for _, w := range ColumnWords {
		known = append(known, phrase.Key(w.Word))
	}
	return phrase.List(phrase.Or, known)
}

// wordOf is the word that gives a column the same reading as its heading did.
func wordOf(r role) string {
	switch r {
	case opponent, givenName, familyName:
		r = player
	case games, record:
		r = score
	case rank:
		r = place
	default:
	}
	if at := slices.IndexFunc(ColumnWords, func(w ColumnWord) bool { return w.role == r }); at >= 0 {
		return ColumnWords[at].Word
	}
	return LeftOut
}

// Question is the error for a file that could be read in more than one way.
// It asks for one of its Choices or of its Sheets if it lists any, and otherwise what the columns are.
type Question struct {
	Why     phrase.Phrase
	Choices []Choice
	Sheets  []string
	OrAll   bool // AllSheets is an answer too

	Sheet string     // that the rows are from
	Rows  [][]string // the first few, all of one length
	Guess []string   // a word for each column, to correct

	ofGames bool // the rows are games, however they are to be read
}

func (q *Question) Error() string { return q.Why.String() }

func asksOfGames(err error) bool {
	q, asks := errors.AsType[*Question](err)
	return asks && q.ofGames
}

// Option is the guess as a value of Options.Columns.
func (q *Question) Option() string { return strings.Join(q.Guess, ",") }

// Answer corrects the guess for a column, counted from 0. Anything but one of ColumnWords changes nothing.
func (q *Question) Answer(column int, word string) {
	if column < len(q.Guess) && slices.ContainsFunc(ColumnWords, func(w ColumnWord) bool { return w.Word == word }) {
		q.Guess[column] = word
	}
}

// Unwrap lets a caller with no way to ask treat the question as a refusal.
func (q *Question) Unwrap() error { return phrase.Refuse("%s", q.Why) }

// ask shows the rows from a line on, and guesses from the columns where they are known, else from the cells.
func (g *grid) ask(why phrase.Phrase, from int, columns []column) *Question {
	const shown = 4
	rows := sample(slices.DeleteFunc(slices.Clone(g.head), func(r row) bool { return r.line < from }))
	for len(rows) > 1 && rows[0].filled() == 1 && rows.width() > 1 {
		rows = rows[1:]
	}
	q, width := &Question{Why: why, Sheet: g.name}, rows.width()
	for _, r := range rows[:min(shown, len(rows))] {
		cells := make([]string, width)
		for i := range cells {
			cells[i] = excerpt(r.cell(i + 1))
		}
		q.Rows = append(q.Rows, cells)
	}
	for at := 1; at <= width; at++ {
		guess := unused
		switch known := slices.IndexFunc(columns, func(c column) bool { return c.at == at }); {
		case known >= 0:
			guess = columns[known].role
		case rows.mostly(at, isScore):
			guess = score
		case rows.mostly(at, isDate):
			guess = date
		case rows.mostly(at, isOutcome):
			guess = result
		case rows.sharesNames(at):
			guess = player
		}
		q.Guess = append(q.Guess, wordOf(guess))
	}
	return q
}

func isOutcome(cell string) bool {
	_, ok := readOutcome(cell)
	return ok
}

func isNumber(cell string) bool {
	_, ok := readDecimal(cell)
	return ok
}

// sharesNames reports whether a column's text also turns up in other columns, as players' names do.
func (s sample) sharesNames(at int) bool {
	elsewhere := map[string]bool{}
	for _, r := range s {
		for i, cell := range r.cells {
			elsewhere[cell] = elsewhere[cell] || i+1 != at
		}
	}
	cells := s.values(at)
	return 3*count(cells, func(cell string) bool { return elsewhere[cell] && !isNumber(cell) }) > len(cells)
}

// givenColumns reads the columns option.
func givenColumns(option string) ([]column, error) {
	var columns []column
	for i, word := range strings.Split(option, ",") {
		word = phrase.Plain(word)
		c := column{at: i + 1, term: terms[word]}
		if at := slices.IndexFunc(ColumnWords, func(w ColumnWord) bool { return w.Word == word }); at >= 0 {
			c.role = ColumnWords[at].role
		} else if word != "" && c.role == unused {
			return nil, phrase.Refuse("\"%s\" is not a word for a column. Give one for each, with commas between: %s.", excerpt(word), Words())
		}
		c.priority = 0
		columns = append(columns, c)
	}
	return columns, nil
}
