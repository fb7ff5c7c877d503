package board

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// Working is some arithmetic, written out.
type Working struct {
	Title   phrase.Phrase
	Dated   bool            // its terms begin with when they were
	Columns []phrase.Phrase // the headings of the terms' figures, where they need any
	Terms   []Term
	Result  []phrase.Phrase
	Note    phrase.Phrase // small print
}

// Term is a line of a Working.
type Term struct {
	When    phrase.Phrase
	Figures []string
	Remark  phrase.Phrase
}

const noFigure = "–"

var gainHeading = phrase.Say("+/-")

// Room is how much of a Working can be shown. The terms past it are summed up.
type Room struct {
	Terms   int
	Length  int
	Measure func(Term) int // nil where length does not matter
}

// take makes room for a term, and reports whether there was any.
func (r *Room) take(t Term) bool {
	r.Terms--
	if r.Measure != nil {
		r.Length -= r.Measure(t)
	}
	return r.Length >= 0 && r.Terms >= 0
}

// Label names a line of arithmetic: when it was, and against whom.
type Label func(scoring.Term) (when, who phrase.Phrase)

// Arithmetic writes a tiebreaker's arithmetic out.
func Arithmetic(w scoring.Working, decimals int, label Label, room Room) Working {
	t := w.Tiebreaker
	working, value := Working{Title: phrase.Say("**%s**", t.Name), Dated: true}, figureWithUnit(t, w.Value, decimals)
	switch {
	case w.Method == scoring.Count:
		working.Title = phrase.Say("**%s**: **%s**", t.Name, value)
		return working
	case w.Method == scoring.Ratio:
		working.Result = ratio(w, decimals)
		return working
	case w.Method == scoring.Encounter && len(w.Terms) == 0:
		working.Result = sentences(phrase.Say("Not all of the tied players have met."))
		return working
	}
	s := sum{w, label, room}
	terms, result := s.print(decimals), phrase.Say("Total: **%s**", value)
	switch {
	case w.Floored:
		result = phrase.Say("No opponent yet, so the floor: **%s**", value)
	case w.Method == scoring.Mean && w.Counted == 0:
		result = phrase.Say("No opponent yet: **%s**", value)
	case w.Method == scoring.Mean:
		sign := "≈"
		if finer, exact := s.termsThatGive(terms); exact {
			terms, sign = finer, "="
		}
		result = phrase.Say("Average: %s ÷ %s %s **%s**", league.Rounded(terms.total, terms.decimals), w.Counted, sign, value)
	}
	working.Terms, working.Result = terms.shown, sentences(terms.rest, result)
	if at := slices.IndexFunc(w.Terms, func(term scoring.Term) bool { return term.Floored && term.Counted }); at >= 0 {
		working.Note = phrase.Say("Nobody counts as less than %s, the floor.", figureWithUnit(t, w.Terms[at].Value, terms.decimals))
	}
	return working
}

func ratio(w scoring.Working, decimals int) (result []phrase.Phrase) {
	t := w.Tiebreaker
	switch value := figureWithUnit(t, w.Value, decimals); {
	case w.Own.Den == 0 && w.Floored:
		result = sentences(phrase.Say("Nothing played, so the floor: **%s**", value))
	case w.Own.Den == 0:
		result = sentences(phrase.Say("Nothing played: **%s**", value))
	case w.Floored:
		result = sentences(
			phrase.Say("%s of %s %s = %s", w.Own.Num, w.Own.Den, t.Unit, figureWithUnit(t, w.Own.Float(), decimals)),
			phrase.Say("Raised to the floor: **%s**", value))
	default:
		result = sentences(phrase.Say("%s of %s %s = **%s**", w.Own.Num, w.Own.Den, t.Unit, value))
	}
	if w.BelowZero {
		result = append(result, phrase.Say("A total below 0 counts as 0."))
	}
	if w.ByesExcluded > 0 {
		result = append(result, phrase.Say("Left out: %s {bye|byes}", w.ByesExcluded))
	}
	return result
}

// sum is a tiebreaker that adds terms up, with what it takes to print them.
type sum struct {
	scoring.Working
	label Label
	room  Room
}

// printedTerms is the lines of a sum, and what their figures add up to as they are printed.
type printedTerms struct {
	shown    []Term
	rest     phrase.Phrase // those that there is no room for
	total    float64
	decimals int
}

// termsThatGive prints a mean's terms as coarsely as still gives the mean to their present decimals.
// None may do, if it lies on a half and its terms recur.
func (s sum) termsThatGive(terms printedTerms) (finer printedTerms, exact bool) {
	const mostExtra = 3
	decimals := terms.decimals
	for league.Rounded(terms.total/float64(s.Counted), decimals) != Figure(s.Tiebreaker, s.Value, decimals) {
		if terms.decimals == decimals+mostExtra {
			return terms, false
		}
		terms = s.print(terms.decimals + 1)
	}
	return terms, true
}

func (s sum) print(decimals int) printedTerms {
	var units float64 // of the last decimal, which add up exactly
	add := func(value float64) string {
		figure := Figure(s.Tiebreaker, value, decimals)
		digits, _ := strconv.ParseFloat(strings.Replace(figure, ".", "", 1), 64) // a figure is always a number
		units += digits
		return figure
	}
	printed := printedTerms{decimals: decimals}
	fits, rest, restCounted := true, 0.0, 0
	for _, term := range s.Terms {
		var line Term
		if fits { // a long season has thousands that do not
			when, who := s.label(term)
			line = Term{when, []string{noFigure}, s.remark(term, who, decimals)}
			if term.Counted {
				line.Figures[0] = Figure(s.Tiebreaker, term.Value, decimals)
			}
			fits = s.room.take(line)
		}
		switch {
		case fits:
			printed.shown = append(printed.shown, line)
			if term.Counted {
				add(term.Value)
			}
		case term.Counted:
			rest, restCounted = rest+term.Value, restCounted+1
		}
	}
	if restCounted > 0 {
		printed.rest = phrase.Say("…and %s more, worth %s", restCounted, add(rest))
	}
	printed.total = units / math.Pow10(decimals)
	return printed
}

func (s sum) remark(term scoring.Term, who phrase.Phrase, decimals int) phrase.Phrase {
	switch {
	case term.Kind == scoring.PhantomTerm:
		return phrase.Say("phantom, worth the floor")
	case term.Kind == scoring.ByeTerm:
		return phrase.Say("bye, left out")
	case term.Kind == scoring.MissedTerm:
		return phrase.Say("missed, left out")
	case term.Kind == scoring.TotalTerm:
		return phrase.Say("points so far")
	case !term.Counted && s.Method == scoring.Mean:
		return phrase.Say("%s · counted once", who)
	case !term.Counted:
		return phrase.Say("%s · %s is cut", who, Figure(s.Tiebreaker, term.Value, decimals))
	case term.Floored:
		return phrase.Say("%s · raised from %s", who, Figure(s.Tiebreaker, term.Raw, decimals))
	}
	return who
}
