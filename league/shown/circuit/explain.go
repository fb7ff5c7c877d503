package circuit

import (
	"podium/league/phrase"
	"podium/league/shown/board"
	"podium/league/shown/recap"
)

// Arithmetic writes out a row's total, event by event. Past the most terms that there is room for, the earliest are summed up.
func (row *Row) Arithmetic(most int) board.Working {
	var terms []board.Term
	var worth []recap.Points
	w := board.Working{Title: phrase.Say("**Event by event**")}
	for i := range row.Results {
		r := &row.Results[i]
		figure, counted := r.Total().String(), r.Total()
		if !r.Counts {
			figure, counted, w.Note = "("+figure+")", 0, phrase.Say("Points in brackets are not among their best, and do not count.")
		}
		terms = append(terms, board.Term{
			Figures: []string{figure}, Remark: phrase.Join(" · ", phrase.Say("%s", r.Event.Name), r.outcome(), r.parts()),
		})
		worth = append(worth, counted)
	}
	for _, award := range row.Awards {
		remark := phrase.Say("By hand")
		if award.Reason != "" {
			remark = phrase.Say("By hand: %s", award.Reason)
		}
		if award.Points != 0 {
			terms, worth = append(terms, board.Term{Figures: []string{award.Points.Signed()}, Remark: remark}), append(worth, award.Points)
		}
	}
	if earlier := len(terms) - most + 1; earlier > 1 {
		var sum recap.Points
		for _, points := range worth[:earlier] {
			sum += points
		}
		terms = terms[earlier-1:]
		terms[0] = board.Term{Figures: []string{sum.String()}, Remark: phrase.Say("What counts of the %s before these", earlier)}
	}
	w.Terms, w.Result = terms, []phrase.Phrase{phrase.Say("Total: **%s**", row.Points)}
	return w
}

// outcome says how the event went: "1st, 4-0".
func (r *Result) outcome() phrase.Phrase {
	var parts []phrase.Phrase
	if r.Place > 0 {
		parts = append(parts, phrase.Say("%s", phrase.Ordinal(r.Place)))
	}
	if r.Record.Wins+r.Record.Losses+r.Record.Draws > 0 {
		parts = append(parts, phrase.Say("%s", r.Record))
	}
	if !r.Event.Over() {
		parts = append(parts, phrase.Say("under way"))
	}
	return phrase.Join(", ", parts...)
}

// parts is how the result's total comes about: "12 scored + 3 for 1st". It is empty where that is only the points scored.
func (r *Result) parts() phrase.Phrase {
	var parts []phrase.Phrase
	if r.ForScore != 0 && r.ForScore != r.Total() {
		parts = append(parts, phrase.Say("%s scored", r.ForScore))
	}
	if r.ForPlace != 0 {
		parts = append(parts, phrase.Say("%s for %s", r.ForPlace, phrase.Ordinal(r.Place)))
	}
	if r.ForComing != 0 {
		parts = append(parts, phrase.Say("%s for playing", r.ForComing))
	}
	return phrase.Join(" + ", parts...)
}

// Verdicts says why the row at an index has its rank: what sets it apart from its neighbours on equal points.
func (b *Board) Verdicts(at int) (verdicts []phrase.Phrase) {
	row := &b.Rows[at]
	if row.Rank == 0 {
		return []phrase.Phrase{phrase.Say("Unranked, with %s of the %s {event|events} needed.", row.Events, b.Rules.MinEvents)}
	}
	for _, beside := range []int{at - 1, at + 1} {
		if beside >= 0 && beside < len(b.Rows) && b.Rows[beside].Rank != 0 && b.Rows[beside].Points == row.Points {
			verdicts = append(verdicts, b.verdict(row, &b.Rows[beside]))
		}
	}
	return verdicts
}

func (b *Board) verdict(row, other *Row) phrase.Phrase {
	for step, t := range b.Rules.Tiebreakers {
		switch own, theirs := row.Values[step], other.Values[step]; {
		case own > theirs:
			return phrase.Say("Above %s on %s, %s to %s.", other.Person, t.Name, own, theirs)
		case own < theirs:
			return phrase.Say("Below %s on %s, %s to %s.", other.Person, t.Name, own, theirs)
		}
	}
	return phrase.Say("Shares the rank with %s, as nothing separates them.", other.Person)
}
