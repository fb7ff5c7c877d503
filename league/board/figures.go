package board

import (
	"fmt"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Column is a figure that every row of the standings has.
type Column struct {
	Heading string
	Name    string // what the heading is short for, where it needs saying
	Cell    func(league.Standing) string
}

// Columns lists the figures of a row: first the one that ranks it, and last the tiebreakers.
func (s Standings) Columns() []Column {
	points := Column{Heading: "Pts", Cell: func(row league.Standing) string { return league.Rounded(row.Points, s.Decimals()) }}
	if s.Settings.Wagers() {
		points.Heading = "Score"
	}
	columns := []Column{points, {Heading: "W-L-D", Cell: RecordOf}}
	switch s.Scoring.RankBy {
	case scoring.ByAverage:
		columns = slices.Insert(columns, 0, Column{"Avg", "Average points", s.score})
	case scoring.ByRating:
		columns = slices.Insert(columns, 0, Column{"Elo", "Elo rating", s.score})
	case scoring.ByTotal:
	}
	for step, t := range s.Scoring.Chain {
		if t.Column {
			columns = append(columns, Column{t.Short, t.Name, func(row league.Standing) string { return Figure(t, row.Values[step], t.Decimals) }})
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
func Place(row league.Standing) string {
	if row.Unranked {
		return "unranked"
	}
	if row.Group != 0 {
		return Ordinal(row.Rank) + " in group " + row.Group.String()
	}
	return Ordinal(row.Rank)
}

// Ordinal is a number as a place: "1st" or "12th".
func Ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}

// sentences keeps those of its arguments that say something.
func sentences(all ...phrase.Phrase) []phrase.Phrase {
	return slices.DeleteFunc(all, phrase.Phrase.Empty)
}
