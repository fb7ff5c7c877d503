package board

import (
	"reflect"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// Rule is some of a league's rules, under a heading.
type Rule struct {
	Name  phrase.Phrase
	Lines []phrase.Phrase
}

// RulesOf states how a league is played and scored.
func RulesOf(l *league.League) []Rule {
	s := &l.ScoredPhase().Settings
	return append([]Rule{{phrase.Say("Format"), slices.Concat(sentences(Format(s)), Shape(l), Pace(s), Limits(s))}}, Scoring(l)...)
}

// Format is "1v1, best of 3" or "Pods of 4".
func Format(s *settings.Settings) phrase.Phrase {
	if s.Pods() {
		return phrase.Say("Pods of %s", s.PodSize)
	}
	return phrase.Say("1v1, best of %s", s.BestOf)
}

// Scoring states the rules that make a league's table.
func Scoring(l *league.League) []Rule {
	points, ties := Rule{phrase.Say("Points"), byPhase(l, pointsRule)}, Rule{phrase.Say("Ties"), byPhase(l, tieRule)}
	return slices.Concat([]Rule{points}, bonusRules(l), []Rule{ties})
}

// PhasesAhead lists the phase that ranks the league, and those that are still to follow it before any playoff.
func PhasesAhead(l *league.League) []*league.Phase {
	if l.Over() {
		return []*league.Phase{l.ScoredPhase()}
	}
	return l.Phases()[l.ScoredPhase().ID-1 : l.LastPhase().ID]
}

// byPhase states a rule, and again for each planned phase that changes it.
func byPhase(l *league.League, rule func(*settings.Settings) []phrase.Phrase) (all []phrase.Phrase) {
	var before []phrase.Phrase
	for i, phase := range PhasesAhead(l) {
		lines := rule(&phase.Settings)
		if reflect.DeepEqual(lines, before) {
			continue
		}
		if i > 0 {
			all = append(all, phrase.Say("**Once %s begins:**", phase.Name))
		}
		all, before = append(all, lines...), lines
	}
	return all
}

func pointsRule(s *settings.Settings) []phrase.Phrase {
	if !s.Wagers() {
		return append(resultRule(s), totalRule(s)...)
	}
	rule := sentences(phrase.Say("Everyone starts on %s and wagers %s% of their score at each table. "+
		"The winner takes the wagers; a draw splits them.", s.StartPoints, s.Wager))
	if s.Shuffle {
		rule = append(rule, phrase.Say("Scores are averaged over every order of the rounds."))
	}
	return rule
}

func tieRule(s *settings.Settings) (steps []phrase.Phrase) {
	for i, key := range s.Tiebreakers {
		tiebreaker, _ := scoring.Lookup(key)
		steps = append(steps, phrase.Say("%s. %s", i+1, tiebreaker.Name))
	}
	if s.TiesByEntry {
		return append(steps, phrase.Say("A full tie goes to whoever registered first."))
	}
	return append(steps, phrase.Say("A full tie is broken by a random draw, made once."))
}

// Limits states who may join, how much they may play, and what the cut takes.
func Limits(s *settings.Settings) (limits []phrase.Phrase) {
	for _, limit := range []struct {
		applies bool
		number  int
		rule    phrase.Phrase
	}{
		{s.OpenPlay(), s.MinGames, phrase.Say("Ranked after %s {game|games}.", s.MinGames)},
		{s.OpenPlay(), s.RecentDays, phrase.Say("The cut takes a game in the last %s {day|days}.", s.RecentDays)},
		{true, s.MaxGames, phrase.Say("Your season ends after %s {game|games}.", s.MaxGames)},
		{true, s.MaxLosses, phrase.Say("You are out at your %s loss.", phrase.Ordinal(s.MaxLosses))},
		{s.OpenPlay(), s.MaxGamesPerWeek, phrase.Say("At most %s {game|games} in 7 days.", s.MaxGamesPerWeek)},
		{s.OpenPlay(), s.MaxMeetings, phrase.Say("At most %s {game|games} with the same opponent.", s.MaxMeetings)},
		{s.OpenPlay(), s.MaxMeetingsPerWeek, phrase.Say("At most %s {game|games} with the same opponent in 7 days.", s.MaxMeetingsPerWeek)},
	} {
		if limit.applies && limit.number > 0 {
			limits = append(limits, limit.rule)
		}
	}
	if s.LateEntry == settings.LateClosed && !s.OpenPlay() {
		limits = append(limits, phrase.Say("Entry closes when round 1 is paired."))
	}
	return sentences(append(limits, deckRules[s.DeckRule])...)
}

var deckRules = map[settings.DeckRule]phrase.Phrase{
	settings.DeckRequired: phrase.Say("You need a deck to join."),
	settings.DeckLocked:   phrase.Say("You need a deck to join, and keep it from your first table on."),
}
