package board

import (
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Pace states the rules of the clock, the check-in and the repeat, where a league has them.
func Pace(s *settings.Settings) (rules []phrase.Phrase) {
	switch {
	case s.OnClock() && s.OvertimeMinutes > 0:
		rules = append(rules, phrase.Say("Rounds last %s {minute|minutes}, with %s more at time.", s.RoundMinutes, s.OvertimeMinutes))
	case s.OnClock():
		rules = append(rules, phrase.Say("Rounds last %s {minute|minutes}.", s.RoundMinutes))
	}
	if s.CheckIn > 0 && !s.OpenPlay() {
		rules = append(rules, phrase.Say("Check-in opens %s {minute|minutes} before a scheduled round 1.", s.CheckIn))
	}
	switch {
	case !s.Repeat:
		return rules
	case s.OpenPlay() && !s.SeasonEnds.IsZero():
		return append(rules, phrase.Say("When this season finishes, the next opens, to end a month after it."))
	case s.OnClock():
		return append(rules, phrase.Say("When this evening finishes, the next opens."))
	}
	return append(rules, phrase.Say("When this season finishes, the next opens."))
}
