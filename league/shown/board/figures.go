package board

import (
	"fmt"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// Column is a figure that every row of the standings has.
type Column struct {
	Heading phrase.Phrase
	Name    phrase.Phrase // what the heading is short for, where it needs saying
	Cell    func(league.Standing) string
}

// Columns lists the figures of a row: first the one that ranks it, and last the tiebreakers.
func (s Standings) Columns() []Column {
	points := Column{Heading: phrase.Say("Pts"), Cell: func(row league.Standing) string { return league.Rounded(row.Points, s.Decimals()) }}
	if s.Settings.Wagers() {
		points.Heading = phrase.Say("Score")
	}
	columns := []Column{points, {Heading: phrase.Say("W-L-D"), Cell: RecordOf}}
	switch s.Scoring.RankBy {
	case scoring.ByAverage:
		columns = slices.Insert(columns, 0, Column{phrase.Say("Avg"), phrase.Say("Average points"), s.score})
	case scoring.ByRating:
		columns = slices.Insert(columns, 0, Column{phrase.Say("Elo"), phrase.Say("Elo rating"), s.score})
	case scoring.ByTotal:
	}
	for step, t := range s.Scoring.Chain {
		if t.Column {
			cell := func(row league.Standing) string { return Figure(t, row.Values[step], t.Decimals) }
			columns = append(columns, Column{t.Short, t.Name, cell})
		}
	}
	return columns
}

// Record writes wins, losses and draws as players do.
func Record(wins, losses, draws int) string { return fmt.Sprintf("%d-%d-%d", wins, losses, draws) }

// RecordOf is a row's Record.
func RecordOf(row league.Standing) string { return Record(row.Wins, row.Losses, row.Draws) }

// Figure writes a tiebreaker's value, a percentage without its sign.
func Figure(t scoring.Tiebreaker, value float64, decimals int) string {
	if t.Percent {
		value *= 100
	}
	return league.Rounded(value, decimals)
}

func figureWithUnit(t scoring.Tiebreaker, value float64, decimals int) string {
	if t.Percent {
		return Figure(t, value, decimals) + "%"
	}
	return Figure(t, value, decimals)
}

// Place is a row's rank in words: "3rd" or "unranked".
func Place(row league.Standing) phrase.Phrase {
	switch {
	case row.Unranked:
		return phrase.Say("unranked")
	case row.Group != 0:
		return phrase.Say("%s in group %s", phrase.Ordinal(row.Rank), row.Group)
	}
	return phrase.Say("%s", phrase.Ordinal(row.Rank))
}

// sentences keeps those of its arguments that say something.
func sentences(all ...phrase.Phrase) []phrase.Phrase {
	return slices.DeleteFunc(all, phrase.Phrase.Empty)
}
