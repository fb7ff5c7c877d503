package view

import (
	"fmt"

	"podium/league"
	"podium/league/scoring"
)

func record(wins, losses, draws int) string { return fmt.Sprintf("%d-%d-%d", wins, losses, draws) }

func recordOf(row league.Standing) string { return record(row.Wins, row.Losses, row.Draws) }

// tiebreakerFigure writes a value, a percentage without its sign.
func tiebreakerFigure(t scoring.Tiebreaker, value float64, decimals int) string {
	if t.Percent {
		value *= 100
	}
	return league.Rounded(value, decimals)
}

func figureWithUnit(t scoring.Tiebreaker, value float64, decimals int) string {
	if t.Percent {
		return tiebreakerFigure(t, value, decimals) + "%"
	}
	return tiebreakerFigure(t, value, decimals)
}

func place(row league.Standing) string {
	if row.Unranked {
		return "unranked"
	}
	return ordinal(row.Rank)
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = []string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}
