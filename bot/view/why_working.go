package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"podium/bot/discord"
	"podium/league/phrase"
	"podium/league/shown/board"
)

// whyRooms lets two sums, or one ledger, fit an embed beside the verdicts.
func (w Writer) whyRooms() board.Rooms {
	return board.Rooms{
		Sum:    board.Room{Terms: 55, Length: 2000, Measure: w.termLength},
		Ledger: board.Room{Terms: 110, Length: 3600, Measure: w.termLength},
	}
}

func (w Writer) termLength(t board.Term) int {
	const padding = 4 // of each cell, and more than enough
	cells := append([]string{w.Printer.Text(t.When)}, t.Figures...)
	return discord.Length(w.Phrase(t.Remark)) + len(strings.Join(cells, "")) + padding*(len(cells)+1)
}

// working shows arithmetic, with its figures lined up.
func (w Writer) working(sum board.Working) string {
	terms, note := sum.Terms, ""
	if sum.Columns != nil {
		var headings board.Term
		for _, column := range sum.Columns {
			headings.Figures = append(headings.Figures, w.Printer.Text(column))
		}
		terms = slices.Concat([]board.Term{headings}, terms)
	}
	if !sum.Note.Empty() {
		note = "-# " + w.Phrase(sum.Note)
	}
	return lines(w.Phrase(sum.Title), lines(w.alignTerms(terms, sum.Dated)...), w.sentences(sum.Result), note)
}

// sentences gives each its own line.
func (w Writer) sentences(all []phrase.Phrase) string { return w.Phrase(phrase.Join("\n", all...)) }

// alignTerms puts each term's cells in a code span, the first to the left and the rest to the right, before its remark.
func (w Writer) alignTerms(terms []board.Term, dated bool) []string {
	cells, widths := make([][]string, len(terms)), map[int]int{}
	for n, term := range terms {
		if dated {
			cells[n] = []string{w.Printer.Text(term.When)}
		}
		cells[n] = append(cells[n], term.Figures...)
		for i, cell := range cells[n] {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	all := make([]string, len(terms))
	for n, term := range terms {
		span := fmt.Sprintf("%-*s", widths[0], cells[n][0])
		for i, cell := range cells[n][1:] {
			span += fmt.Sprintf(" %*s", widths[i+1], cell)
		}
		all[n] = strings.TrimSpace("`" + span + "` " + w.Phrase(term.Remark))
	}
	return all
}
