package manage

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/pairing"
	"podium/league/rules/settings"
)

// This file says what a change of settings costs, for the question that comes before it.

// costsOfSetting says what some changes, not yet made, would do to what has been played.
func costsOfSetting(e *league.Edit,
	changes []SettingChange, proposed map[int]*settings.Settings, before, after *settings.Settings,
) (costs []phrase.Phrase) {
	of := func(key string) phrase.Phrase {
		return listChanges(lists.Filter(changes, func(c SettingChange) bool { return c.Key == key }))
	}
	if rescoring := lists.Filter(changes, func(c SettingChange) bool { return c.rescores }); len(rescoring) > 0 {
		costs = append(costs, phrase.Say("Changing %s rescores the results so far, and is announced.", listChanges(rescoring)))
	}
	if after.OpenPlay() && !before.OpenPlay() && e.PairingSchedule != "" {
		costs = append(costs, phrase.Say("Changing %s ends the schedule of pairings.", of("pairing")))
	}
	if e.Hold == league.Overdue && after.Unplayed != before.Unplayed {
		costs = append(costs, phrase.Say("%s\nChanging %s closes that round now.", e.ListUnreported(e.OpenRound()), of("unplayed")))
	}
	for _, phase := range e.Phases() {
		if cost := relistCost(e.League, phase, proposed[phase.ID]); !cost.Empty() {
			costs = append(costs, cost)
		}
	}
	if out := outOfTime(e.League); len(out) > 0 && after.Unplayed != before.Unplayed && after.Unplayed != settings.UnplayedHold {
		costs = append(costs, phrase.Say("Changing %s decides these tables now, as they are out of time:\n%s", of("unplayed"), e.ListTables(out)))
	}
	phase := e.CurrentPhase()
	absences := e.SelectTables().Count(func(t *league.Table) bool { return t.Phase == phase.ID && t.Basis == league.ByAbsence })
	if absences > 0 && after.Pairing == pairing.RoundRobin && !phase.IsRoundRobin() {
		costs = append(costs, phrase.Say("A round robin scores only meetings, so changing %s takes away the rounds that late entrants missed.",
			of("pairing")))
	}
	return costs
}

// plan is what a league still has ahead of it.
type plan struct {
	rounds         int
	ends, over     bool // its rounds have an end; there is to be no further one
	cut            int
	seasonEnds     time.Time
	groupsOutOfCut bool
}

func planAhead(l *league.League) plan {
	rounds, ends := l.RoundsToCome()
	last := &l.LastPhase().Settings
	return plan{
		rounds: len(rounds), ends: ends, over: !l.OpenPlay() && l.RoundsOver(), cut: last.Cut, seasonEnds: last.SeasonEnds,
		groupsOutOfCut: !l.GroupsPastTheCut().Empty(),
	}
}

// lostSince says what of an earlier plan the league has given up. Before play begins nobody has counted on it.
func lostSince(l *league.League, was plan) (lost []phrase.Phrase) {
	is := planAhead(l)
	if is.groupsOutOfCut && !was.groupsOutOfCut {
		lost = append(lost, l.GroupsPastTheCut())
	}
	if !l.Begun() || l.PastRegularPlay() {
		return lost
	}
	switch {
	case is.over && !was.over:
		lost = append(lost, phrase.Say("That makes round %s the last.", l.LastRound()))
	case was.ends && is.ends && is.rounds < was.rounds:
		lost = append(lost, phrase.Say("That gives up %s {round|rounds} of those still planned.", was.rounds-is.rounds))
	}
	switch {
	case is.cut == 0 && was.cut > 0:
		lost = append(lost, phrase.Say("That gives up the Top %s, so %s ends with no playoff.", was.cut, l.Name))
	case is.cut < was.cut:
		lost = append(lost, phrase.Say("That makes the Top %s a Top %s.", was.cut, is.cut))
	}
	if !is.seasonEnds.IsZero() && is.seasonEnds.Before(was.seasonEnds) {
		lost = append(lost, phrase.Say("That brings the season's end forward from %s to %s.", was.seasonEnds, is.seasonEnds))
	}
	return lost
}
