package view

import (
	"math"
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/simulate"
)

// Odds shows a player's chances of making the cut, and what they rest on.
func (w Writer) Odds(l *league.League, player *league.Entrant, odds simulate.Odds) discord.Message {
	now := w.say("On %s: **%s**", oddsScore(l, odds, odds.Points), chance(odds.Overall))
	colour := blue
	switch odds.Overall.Verdict {
	case simulate.Locked:
		now, colour = lines(now, w.say("No result left can change that.")), green
	case simulate.Out:
		now, colour = lines(now, w.say("No result left can change that.")), grey
	case simulate.Open:
	}
	title := w.label("Can %s make the Top %s?", player, odds.Cut)
	return card(title, paragraphs(now, w.chancesByResult(odds), w.lastPlayerIn(l, odds), w.assumptions(odds)), colour)
}

// chance never rounds to a certainty: only a proof says "locked" or "out".
func chance(c simulate.Chance) phrase.Phrase {
	switch {
	case c.Verdict == simulate.Locked:
		return phrase.Say("locked")
	case c.Verdict == simulate.Out:
		return phrase.Say("out")
	case c.Margin == 1:
		return phrase.Say("too rare to tell")
	case c.Probability > 0.99:
		return phrase.Say("over 99%")
	case c.Probability < 0.01:
		return phrase.Say("under 1%")
	}
	return phrase.Say("%s%", league.Rounded(100*c.Probability, 0))
}

// oddsScore names a score in the unit that the league ranks by.
func oddsScore(l *league.League, odds simulate.Odds, score float64) phrase.Phrase {
	switch {
	case l.LastPhase().Settings.Wagers():
		return phrase.Say("a score of %s", scoreFigure(odds, score))
	case odds.RankBy == scoring.ByAverage:
		return phrase.Say("an average of %s", scoreFigure(odds, score))
	case odds.RankBy == scoring.ByRating:
		return phrase.Say("a rating of %s", scoreFigure(odds, score))
	}
	return phrase.Say("%s {point|points}", int(score))
}

func scoreFigure(odds simulate.Odds, score float64) phrase.Arg {
	return markup(league.Rounded(score, odds.RankBy.Decimals()))
}

func (w Writer) chancesByResult(odds simulate.Odds) string {
	if odds.Overall.Verdict != simulate.Open {
		return ""
	}
	if odds.Round == 0 {
		return w.say("No table left: the others decide.")
	}
	heading, bye := w.say("**Round %s**", odds.Round), ""
	if !odds.Paired {
		heading = w.say("**Round %s**, not yet paired", odds.Round)
		if odds.Overall.Probability > odds.Win.Probability+odds.Win.Margin {
			bye = w.say("The rest of the chance is a bye.")
		}
	}
	return lines(heading,
		w.say("`Win ` %s", chance(odds.Win)),
		w.say("`Draw` %s", chance(odds.Draw)),
		w.say("`Loss` %s", chance(odds.Loss)),
		bye)
}

func (w Writer) lastPlayerIn(l *league.League, odds simulate.Odds) string {
	if odds.Bonuses == simulate.BonusesLeftOut { // bonuses would move the line by an unknown amount
		return ""
	}
	low, high := scoreFigure(odds, odds.Line.Low), scoreFigure(odds, odds.Line.High)
	return lines(
		w.say("**The last player in**"),
		w.say("Likely on %s.", oddsScore(l, odds, odds.Line.Likely)),
		onlyIf(odds.Line.Low != odds.Line.High, w.say("%s to %s, nine times in ten.", low, high)),
		w.say("Over %s is nearly always enough.", high))
}

var bonusAssumptions = map[simulate.Bonuses]phrase.Phrase{
	simulate.BonusesAsSoFar: phrase.Say("Bonuses come as they have so far,\nso no place is certain."),
	simulate.BonusesLeftOut: phrase.Say("No bonuses, as there are none to go by.\nThey may come, so no place is certain."),
}

func (w Writer) assumptions(odds simulate.Odds) string {
	var left []string
	if odds.TablesLeft > 0 {
		left = append(left, w.say("%s {table|tables} in play.", odds.TablesLeft))
	}
	if odds.RoundsLeft > 0 {
		left = append(left, w.say("%s {round|rounds} to come.", odds.RoundsLeft))
	}
	method := w.say("Every outcome was counted.")
	if !odds.Enumerated {
		margin := slices.Max([]float64{odds.Overall.Margin, odds.Win.Margin, odds.Draw.Margin, odds.Loss.Margin})
		method = w.say("Played out %s {time|times}: ±%s%.", odds.Samples, max(1, int(math.Ceil(100*margin))))
	}
	if !odds.Enumerated && odds.Samples == 0 {
		method = ""
	}
	order := ""
	if odds.Unshuffled {
		order = w.say("Rounds in order, not shuffled.")
	}
	return lines(
		w.say("**Assuming**"),
		w.say("Equal skill and %s% draws.", league.Rounded(100*simulate.DrawRate, 0)),
		w.say("Nobody joins, drops or skips."),
		order, w.Phrase(bonusAssumptions[odds.Bonuses]), strings.Join(left, " "), method)
}
