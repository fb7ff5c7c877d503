package view

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/pairing"
	"podium/league/shown/board"
)

// planLine is the shape of the league: "8 rounds, then a Top 8 from 14 March."
func (w Writer) planLine(l *league.League) string {
	if l.CalledOff() {
		return w.say("It was called off.")
	}
	plan := planOf(l)
	_, ends := l.Upcoming(0)
	_, limited := l.RoundsToCome()
	limited = limited || !slices.ContainsFunc(board.PhasesAhead(l), func(p *league.Phase) bool { return !p.Settings.Ends() })
	if l.OpenPlay() {
		ends, limited = l.Season.Ends, false
	}
	switch {
	case l.PastRegularPlay(), ends.IsZero() && limited:
		return w.say("%s.", plan)
	case ends.IsZero():
		return w.say("%s. It has no end yet.", plan)
	case l.LastPhase().Settings.Cut > 0:
		return w.say("%s from %s.", plan, ends)
	}
	return w.say("%s, ending %s.", plan, ends)
}

// planOf names the league's phases in order, the playoff last.
func planOf(l *league.League) (plan phrase.Phrase) {
	for _, phase := range board.PhasesAhead(l) {
		if plan.Empty() {
			plan = phaseLength(l, phase, firstLengths)
		} else {
			plan = phrase.Say("%s, then %s", plan, phaseLength(l, phase, laterLengths))
		}
	}
	if playoff := plannedPlayoff(l); !playoff.Empty() {
		return phrase.Say("%s, then %s", plan, playoff)
	}
	return plan
}

func plannedPlayoff(l *league.League) (playoff phrase.Phrase) {
	last := &l.LastPhase().Settings
	switch {
	case l.Playoff() != nil:
		playoff = phrase.Say("the %s", l.CurrentPhase().Name)
	case l.Over():
	case last.AutoCut && l.RoundsIn(l.LastPhase()) == 0:
		playoff = phrase.Say("a playoff to suit the field")
	case last.DoubleCut:
		playoff = phrase.Say("a Top %s (double elimination)", last.Cut)
	case last.Cut > 0:
		playoff = phrase.Say("a Top %s", last.Cut)
	}
	if bestOf := l.PlayoffPhase().Settings.BestOf; !playoff.Empty() && bestOf != last.BestOf {
		return phrase.Say("%s (best of %s)", playoff, bestOf)
	}
	return playoff
}

// lengthNames name the lengths of a phase that are no number.
type lengthNames struct{ byField, roundRobin, endless phrase.Phrase }

var (
	firstLengths = lengthNames{phrase.Say("As many rounds as the field needs"), phrase.Say("A round robin"), phrase.Say("Round after round")}
	laterLengths = lengthNames{phrase.Say("as many rounds as the field needs"), phrase.Say("a round robin"), phrase.Say("round after round")}
)

func phaseLength(l *league.League, phase *league.Phase, names lengthNames) phrase.Phrase {
	s := &phase.Settings
	byField := s.AutoRounds && l.RoundsIn(phase) == 0 && !l.PastRegularPlay()
	length := names.endless
	switch {
	case s.OpenPlay():
		return phrase.Say("Open play")
	case l.PastRegularPlay():
		length = phrase.Say("%s {round|rounds}", l.RoundsIn(phase))
	case byField, s.AutoRounds && s.Rounds == 0:
		length = names.byField
	case s.Rounds > 0:
		length = phrase.Say("%s {round|rounds}", s.Rounds)
	case s.Ends():
		length = names.roundRobin
	}
	switch {
	case l.LastPhase().ID == 1:
		return length
	case byField:
		return phrase.Say("%s in %s", length, phase.Name)
	}
	return phrase.Say("%s of %s", length, phase.Name)
}

func (w Writer) scheduleLine(l *league.League) string {
	var all []string
	if schedule, on := l.Calendar(l.PairingSchedule); on && l.Settings().OnClock() {
		all = append(all, w.say("Starts %s (%s).", schedule.Describe(), l.Zone))
	} else if on {
		all = append(all, w.say("Pairings %s (%s).", schedule.Describe(), l.Zone))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on {
		all = append(all, w.say("Standings %s (%s).", schedule.Describe(), l.Zone))
	}
	return lines(all...)
}

// suggestion is the usual length for a field of this size.
func (w Writer) suggestion(l *league.League) string {
	s, players := l.Settings(), l.CountStatus(league.Active)
	usual := pairing.Suggest(players, s.Pods())
	if usual.Rounds == 0 || s.OpenPlay() || l.PastRegularPlay() || s.GroupSize > 0 || l.CurrentPhase().Advance > 0 {
		return ""
	}
	switch points := pairing.PointsForCut(players, usual.Rounds, usual.Cut, s.TableSize(), s.Win, s.Draw); {
	case usual.Cut == 0:
		return w.say("Usual for %s players: %s {round|rounds}.", players, usual.Rounds)
	case points > 0 && s.ScoresByOutcome():
		return w.say("Usual for %s players: %s {round|rounds} and a Top %s, made on about %s {point|points}.",
			players, usual.Rounds, usual.Cut, points)
	}
	return w.say("Usual for %s players: %s {round|rounds} and a Top %s.", players, usual.Rounds, usual.Cut)
}
