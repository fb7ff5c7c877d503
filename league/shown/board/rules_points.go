package board

import (
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

var sharingRules = map[scoring.Sharing]phrase.Phrase{
	scoring.AverageUp:   phrase.Say("Those who finish level get the average of their places, rounded up."),
	scoring.AverageDown: phrase.Say("Those who finish level get the average of their places, rounded down."),
	scoring.Higher:      phrase.Say("Those who finish level get the highest of their places."),
	scoring.Lower:       phrase.Say("Those who finish level get the lowest of their places."),
}

// resultRule states what a table is worth where there are no wagers.
func resultRule(s *settings.Settings) (rule []phrase.Phrase) {
	bye := s.Rules().Bye
	switch {
	case s.ByPlace():
	case s.OpenPlay():
		return sentences(phrase.Say("Win %s, draw %s, loss %s.", s.Win, s.Draw, s.Loss))
	default:
		return sentences(phrase.Say("Win %s, draw %s, loss %s, bye %s.", s.Win, s.Draw, s.Loss, bye))
	}
	for i, list := range s.Places {
		worth := phrase.List(phrase.Commas, list)
		if i == 0 {
			rule = append(rule, phrase.Say("By finishing place: %s.", worth))
		} else {
			rule = append(rule, phrase.Say("In a pod of %s: %s.", len(list), worth))
		}
	}
	rule = append(rule, sharingRules[s.SharedPlaces])
	if !s.OpenPlay() {
		rule = append(rule, phrase.Say("A bye is worth %s.", bye))
	}
	return rule
}

// totalRule states what ranks the players, where that is not simply the sum of their results.
func totalRule(s *settings.Settings) (rule []phrase.Phrase) {
	if s.BonusCap > 0 {
		rule = append(rule, phrase.Say("Your bonuses at one table add up to %s at most.", s.BonusCap))
	}
	switch {
	case s.CountBest > 0 && s.OpenPlay():
		rule = append(rule, phrase.Say("Your points are those of your best %s {game|games}.", s.CountBest))
	case s.CountBest > 0:
		rule = append(rule, phrase.Say("Your points are those of your best %s {round|rounds}.", s.CountBest))
	case s.RankBy == scoring.ByAverage && s.OpenPlay():
		rule = append(rule, phrase.Say("Ranked by average points a game."))
	case s.RankBy == scoring.ByAverage:
		rule = append(rule, phrase.Say("Ranked by average points a round, with byes and missed rounds."))
	case s.RankBy == scoring.ByRating:
		rule = append(rule, phrase.Say("Ranked by Elo rating, from %s on a scale of %s. K is %s.",
			s.Elo.Start, s.Elo.Scale, eloK(s.Elo, s.Pods())))
	}
	return rule
}
