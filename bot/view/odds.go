package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/simulate"
)

// Odds shows a player's chances of making the cut, and what they rest on.
func (w Writer) Odds(l *league.League, player *league.Entrant, odds simulate.Odds) discord.Message {
	now := "On " + w.onScore(l, odds, odds.Points) + ": **" + w.chance(odds.Overall) + "**"
	colour := blue
	switch odds.Overall.Verdict {
	case simulate.Locked:
		now, colour = now+"\nNo result left can change that.", green
	case simulate.Out:
		now, colour = now+"\nNo result left can change that.", grey
	case simulate.Open:
	}
	title := fmt.Sprintf("Can %s make the Top %d?", player.Name, odds.Cut)
	return card(title, paragraphs(now, w.chancesByResult(odds), w.lastPlayerIn(l, odds), w.assumptions(odds)), colour)
}

// chance never rounds to a certainty: only a proof says "locked" or "out".
func (w Writer) chance(c simulate.Chance) string {
	switch {
	case c.Verdict == simulate.Locked:
		return "locked"
	case c.Verdict == simulate.Out:
		return "out"
	case c.Margin == 1:
		return "too rare to tell"
	case c.Probability > 0.99:
		return "over 99%"
	case c.Probability < 0.01:
		return "under 1%"
	}
	return league.Rounded(100*c.Probability, 0) + "%"
}

func (w Writer) onScore(l *league.League, odds simulate.Odds, score float64) string {
	switch {
	case l.LastPhase().Settings.Wagers():
		return "a score of " + scoreFigure(odds, score)
	case odds.RankBy == scoring.ByAverage:
		return "an average of " + scoreFigure(odds, score)
	case odds.RankBy == scoring.ByRating:
		return "a rating of " + scoreFigure(odds, score)
	}
	return phrase.Plural(int(score), "point")
}

func scoreFigure(odds simulate.Odds, score float64) string {
	return league.Rounded(score, odds.RankBy.Decimals())
}

func (w Writer) chancesByResult(odds simulate.Odds) string {
	if odds.Overall.Verdict != simulate.Open {
		return ""
	}
	if odds.Round == 0 {
		return "No table left: the others decide."
	}
	heading, bye := fmt.Sprintf("**Round %d**", odds.Round), ""
	if !odds.Paired {
		heading += ", not yet paired"
		if odds.Overall.Probability > odds.Win.Probability+odds.Win.Margin {
			bye = "The rest of the chance is a bye."
		}
	}
	return lines(heading, "`Win ` "+w.chance(odds.Win), "`Draw` "+w.chance(odds.Draw), "`Loss` "+w.chance(odds.Loss), bye)
}

func (w Writer) lastPlayerIn(l *league.League, odds simulate.Odds) string {
	if odds.Bonuses == simulate.BonusesLeftOut { // they would move it by who knows how much
		return ""
	}
	line := odds.Line
	text := "**The last player in**\nLikely on " + w.onScore(l, odds, line.Likely) + "."
	if line.Low != line.High {
		text += fmt.Sprintf("\n%s to %s, nine times in ten.", scoreFigure(odds, line.Low), scoreFigure(odds, line.High))
	}
	return text + fmt.Sprintf("\nOver %s is nearly always enough.", scoreFigure(odds, line.High))
}

var bonusAssumptions = map[simulate.Bonuses]string{
	simulate.BonusesAsSoFar: "Bonuses come as they have so far,\nso no place is certain.",
	simulate.BonusesLeftOut: "No bonuses, as there are none to go by.\nThey may come, so no place is certain.",
}

func (w Writer) assumptions(odds simulate.Odds) string {
	var left []string
	if odds.TablesLeft > 0 {
		left = append(left, phrase.Plural(odds.TablesLeft, "table")+" in play.")
	}
	if odds.RoundsLeft > 0 {
		left = append(left, phrase.Plural(odds.RoundsLeft, "round")+" to come.")
	}
	method := "Every outcome was counted."
	if !odds.Enumerated {
		margin := slices.Max([]float64{odds.Overall.Margin, odds.Win.Margin, odds.Draw.Margin, odds.Loss.Margin})
		method = fmt.Sprintf("Played out %d times: ±%.0f%%.", odds.Samples, max(1, math.Ceil(100*margin)))
	}
	if !odds.Enumerated && odds.Samples == 0 {
		method = ""
	}
	order := ""
	if odds.Unshuffled {
		order = "Rounds in order, not shuffled."
	}
	return lines("**Assuming**", fmt.Sprintf("Equal skill and %.0f%% draws.", 100*simulate.DrawRate), "Nobody joins, drops or skips.", order, bonusAssumptions[odds.Bonuses], strings.Join(left, " "), method)
}
