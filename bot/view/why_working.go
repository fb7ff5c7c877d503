package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// room is what is left of a message for some lines.
type room struct{ length, elements int }

// sumRoom is that of one sum, so that two fit a message beside the verdicts.
var sumRoom = room{length: 2000, elements: 55}

// take makes room for a line of a code span and some text, and reports whether there was any.
func (r *room) take(text string, cells ...string) bool {
	const padding = 4 // of each cell, and more than enough
	r.length -= discord.Length(text) + len(strings.Join(cells, "")) + padding*(len(cells)+1)
	r.elements--
	return r.length >= 0 && r.elements >= 0
}

// arithmetic writes a tiebreaker's arithmetic out. Label names each of its terms.
func arithmetic(w scoring.Working, decimals int, label func(scoring.Term) (when, who string)) string {
	t := w.Tiebreaker
	heading, value := "**"+t.Name+"**", "**"+figureWithUnit(t, w.Value, decimals)+"**"
	switch {
	case w.Method == scoring.Count:
		return heading + ": " + value
	case w.Method == scoring.Ratio:
		return lines(heading, ratioText(w, decimals))
	case w.Method == scoring.Encounter && len(w.Terms) == 0:
		return lines(heading, "Not all of the tied players have met.")
	}
	terms := termsOf(w, decimals, label)
	sum := "Total: " + value
	switch {
	case w.Floored:
		sum = "No opponent yet, so the floor: " + value
	case w.Method == scoring.Mean && w.Counted == 0:
		sum = "No opponent yet: " + value
	case w.Method == scoring.Mean:
		sign := "="
		if finer, exact := termsThatGive(w, decimals, label); exact {
			terms = finer
		} else {
			sign = "≈"
		}
		sum = fmt.Sprintf("Average: %s ÷ %d %s %s", league.Rounded(terms.total, terms.decimals), w.Counted, sign, value)
	}
	floor := ""
	if at := slices.IndexFunc(w.Terms, func(term scoring.Term) bool { return term.Floored && term.Counted }); at >= 0 {
		floor = "-# Nobody counts as less than " + figureWithUnit(t, w.Terms[at].Value, terms.decimals) + ", the floor."
	}
	return lines(heading, terms.text, sum, floor)
}

func ratioText(w scoring.Working, decimals int) string {
	t := w.Tiebreaker
	ratio := fmt.Sprintf("%d of %d %s = ", w.Own.Num, w.Own.Den, t.Unit)
	value := "**" + figureWithUnit(t, w.Value, decimals) + "**"
	switch {
	case w.Own.Den == 0 && w.Floored:
		ratio = "Nothing played, so the floor: " + value
	case w.Own.Den == 0:
		ratio = "Nothing played: " + value
	case w.Floored:
		ratio += figureWithUnit(t, w.Own.Float(), decimals) + "\nRaised to the floor: " + value
	default:
		ratio += value
	}
	if w.ByesExcluded > 0 {
		ratio += "\nLeft out: " + phrase.Plural(w.ByesExcluded, "bye")
	}
	return ratio
}

// printedTerms is the lines of a sum, and what their figures add up to as they are printed.
type printedTerms struct {
	text     string
	total    float64
	decimals int
}

// termsThatGive prints a mean's terms as coarsely as still gives the mean to so many decimals.
// None may do, if it lies on a half and its terms recur.
func termsThatGive(w scoring.Working, decimals int, label func(scoring.Term) (when, who string)) (terms printedTerms, exact bool) {
	const mostExtra = 3
	for extra := range mostExtra + 1 {
		terms = termsOf(w, decimals+extra, label)
		if league.Rounded(terms.total/float64(w.Counted), decimals) == tiebreakerFigure(w.Tiebreaker, w.Value, decimals) {
			return terms, true
		}
	}
	return terms, false
}

// termsOf has a line for each term. Those that there is no room for share the last line.
func termsOf(w scoring.Working, decimals int, label func(scoring.Term) (when, who string)) printedTerms {
	var units float64 // of the last decimal, which add up exactly
	add := func(value float64) string {
		figure := tiebreakerFigure(w.Tiebreaker, value, decimals)
		digits, _ := strconv.ParseFloat(strings.Replace(figure, ".", "", 1), 64) // a figure is always a number
		units += digits
		return figure
	}
	var cells [][]string
	var remarks []string
	left, fits, rest, restCounted := sumRoom, true, 0.0, 0
	for _, term := range w.Terms {
		var when, who, remark string
		if fits { // a long season has thousands that do not
			when, who = label(term)
			remark = termRemark(w, term, who, decimals)
			fits = left.take(remark, when, tiebreakerFigure(w.Tiebreaker, term.Value, decimals))
		}
		switch {
		case fits && term.Counted:
			cells, remarks = append(cells, []string{when, add(term.Value)}), append(remarks, remark)
		case fits:
			cells, remarks = append(cells, []string{when, "–"}), append(remarks, remark)
		case term.Counted:
			rest, restCounted = rest+term.Value, restCounted+1
		}
	}
	all := alignCells(cells, remarks)
	if restCounted > 0 {
		all = append(all, fmt.Sprintf("…and %d more, worth %s", restCounted, add(rest)))
	}
	return printedTerms{lines(all...), units / math.Pow10(decimals), decimals}
}

func termRemark(w scoring.Working, term scoring.Term, who string, decimals int) string {
	switch {
	case term.Kind == scoring.PhantomTerm:
		return "phantom, worth the floor"
	case term.Kind == scoring.ByeTerm:
		return "bye, left out"
	case term.Kind == scoring.MissedTerm:
		return "missed, left out"
	case term.Kind == scoring.TotalTerm:
		return "points so far"
	case !term.Counted && w.Method == scoring.Mean:
		return who + " · counted once"
	case !term.Counted:
		return who + " · " + tiebreakerFigure(w.Tiebreaker, term.Value, decimals) + " is cut"
	case term.Floored:
		return who + " · raised from " + tiebreakerFigure(w.Tiebreaker, term.Raw, decimals)
	}
	return who
}

// alignCells puts each row's cells in a code span, the first to the left and the rest to the right, before its remark.
func alignCells(cells [][]string, remarks []string) []string {
	widths := map[int]int{}
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	all := make([]string, len(cells))
	for n, row := range cells {
		span := fmt.Sprintf("%-*s", widths[0], row[0])
		for i, cell := range row[1:] {
			span += fmt.Sprintf(" %*s", widths[i+1], cell)
		}
		all[n] = strings.TrimSpace("`" + span + "` " + remarks[n])
	}
	return all
}
