package manage

import (
	"cmp"
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// SettingChange is a setting that has a new value in a phase.
type SettingChange struct {
	settings.Setting
	Phase    *league.Phase
	text     phrase.Phrase // "win from 3 to 4"
	rescores bool
}

// SetAll changes some settings together, in a named phase or each in its usual one, and lists what is
// news. It asks first if results are rescored or anything is lost.
func SetAll(e *league.Edit, assignments []settings.Assignment, phaseName string) ([]SettingChange, error) {
	named, err := e.FindPhase(phaseName)
	if phaseName == "" {
		named, err = nil, nil
	}
	if err := cmp.Or(e.CheckRunning(), err); err != nil {
		return nil, err
	}
	proposed, err := propose(e, assignments, named)
	if err != nil {
		return nil, err
	}
	changes, err := changesTo(e.League, proposed, named)
	if err != nil {
		return nil, err
	}
	if named != nil && named.Playoff != nil && named.Planned {
		planPlayoff(e, assignments, proposed)
	}
	if len(changes) == 0 {
		return nil, nil
	}
	before, after := e.SettingsIn(e.CurrentPhase()), proposed[e.CurrentPhase().ID]
	costs, plan := costsOfSetting(e, changes, proposed, before, after), planAhead(e.League)
	for _, phase := range e.Phases() {
		relist(e, phase, proposed[phase.ID])
		was := phase.Settings
		phase.Settings = *proposed[phase.ID]
		phase.Settings.Name = ""
		if phase.Settings.Rounds != was.Rounds {
			phase.Draw.Fitted, phase.Draw.Asked = false, 0
		}
		roster.FitLate(e, phase, &was)
	}
	roster.EndRoundRobin(e)
	if err := Rename(e, after.Name); err != nil {
		return nil, err
	}
	tellChanges(e, lists.Filter(changes, func(c SettingChange) bool { return c.Key != "name" }), followSettings(e, before, after))
	followEvening(e, before, after)
	roster.FitToField(e)
	roster.AdmitWaiting(e)
	if cost := phrase.Join("\n", append(costs, lostSince(e.League, plan)...)...); !cost.Empty() {
		if err := e.Ask(league.AskSetting, phrase.Say("Change it"), cost); err != nil {
			return nil, err
		}
	}
	return changes, report.SeatQueue(e, 0)
}

// planPlayoff keeps the values that some assignments give a playoff that is still to come, even those that it has already.
func planPlayoff(e *league.Edit, assignments []settings.Assignment, proposed map[int]*settings.Settings) {
	last := e.LastPhase()
	for _, a := range assignments {
		if setting, _ := settings.Lookup(a.Key); setting.Scope == settings.OfTables { // propose has found each
			last.Settings.PlanForPlayoff(setting, proposed[last.ID+1])
		}
	}
	proposed[last.ID].InPlayoff = last.Settings.InPlayoff
}

// phasesAnd is Phases, with a named one that is not yet among them: the planned playoff.
func phasesAnd(l *league.League, named *league.Phase) []*league.Phase {
	if phases := l.Phases(); named != nil && named.ID > len(phases) {
		return append(slices.Clip(phases), named)
	}
	return l.Phases()
}

// propose works out every phase's settings, by its ID, after some assignments.
func propose(e *league.Edit, assignments []settings.Assignment, named *league.Phase) (map[int]*settings.Settings, error) {
	proposed, given := map[int]*settings.Settings{}, map[int][]settings.Assignment{}
	for _, phase := range phasesAnd(e.League, named) {
		proposed[phase.ID] = e.SettingsIn(phase)
	}
	var faults []error
	for _, a := range assignments {
		setting, err := settings.Lookup(a.Key)
		if err != nil {
			return nil, err
		}
		id := cmp.Or(named, e.PhaseFor(setting)).ID
		if a.Value, err = exactValue(e, setting, proposed[id], a.Value, assignments); err == nil {
			given[id] = append(given[id], a)
		}
		faults = append(faults, err)
	}
	// What holds for the whole league is given to this phase, and the others are judged beside it.
	home := cmp.Or(named, e.CurrentPhase())
	for _, phase := range append([]*league.Phase{home}, lists.Filter(e.Phases(), func(p *league.Phase) bool { return p != home })...) {
		s := proposed[phase.ID]
		for _, setting := range settings.All() {
			if setting.Scope == settings.OfLeague && setting.Differs(e.SettingsIn(home), proposed[home.ID]) {
				setting.Copy(s, proposed[home.ID])
			}
		}
		if after, err := s.With(given[phase.ID]...); err != nil {
			faults = append(faults, err)
		} else {
			*s = after
			faults = append(faults, checkFits(e.League, phase, s))
		}
	}
	return proposed, phrase.RefuseAll(faults...)
}

// exactValue turns a date as people type it into a time. A date that is left as it is may have passed.
func exactValue(e *league.Edit, setting settings.Setting, s *settings.Settings, text string, together []settings.Assignment) (string, error) {
	switch {
	case setting.Takes != settings.Date || settings.IsOff(phrase.Lower(text)):
		return text, nil
	case text == e.TypedValue(setting, s):
		return setting.Value(s), nil
	case len(together) == 1 && !setting.Applies(s):
		return "", setting.CheckApplies(s)
	}
	end, err := readEnd(e, text)
	return end.Format(time.RFC3339), err
}

// changesTo lists how some proposed settings differ from the present ones, unless any would have no effect.
func changesTo(l *league.League, proposed map[int]*settings.Settings, named *league.Phase) (changes []SettingChange, err error) {
	var faults []error
	for _, setting := range settings.All() {
		for _, phase := range phasesAnd(l, named) {
			before, after := l.SettingsIn(phase), proposed[phase.ID]
			if !setting.Differs(before, after) || setting.Scope == settings.OfLeague && phase != cmp.Or(named, l.CurrentPhase()) {
				continue
			}
			text := phrase.Say("%s from %s to %s", setting.Key, brief(setting.Shown(before)), brief(setting.Shown(after)))
			if len(proposed) > 1 && setting.Scope != settings.OfLeague {
				text = phrase.Say("%s in %s", text, phase.Name)
			}
			changes = append(changes, SettingChange{setting, phase, text, rescores(l, setting, phase)})
			faults = append(faults, l.CheckEffect(setting, phase))
		}
	}
	return changes, phrase.RefuseAll(faults...)
}

// brief keeps a long value from filling a post.
func brief(value phrase.Phrase) phrase.Phrase {
	value.Args[0].Text = phrase.Clip(value.Args[0].Text)
	return value
}

func listChanges(changes []SettingChange) phrase.Phrase {
	texts := make([]phrase.Phrase, len(changes))
	for i, change := range changes {
		texts[i] = change.text
	}
	return phrase.Join("; ", texts...)
}

func tellChanges(e *league.Edit, changes []SettingChange, newEnd bool) {
	var rescoring, replanning, quiet []SettingChange
	for _, change := range changes {
		switch {
		case change.rescores:
			rescoring = append(rescoring, change)
		case change.Effect == settings.Replans && e.Begun():
			replanning = append(replanning, change)
		default: // the opening post says so, and nobody has played on other terms
			quiet = append(quiet, change)
		}
	}
	if len(rescoring) > 0 {
		e.Announce(nil, phrase.Say("%s changed %s. The standings are rescored.", e.Actor, listChanges(rescoring)))
	}
	for _, phase := range e.Phases() {
		if slices.ContainsFunc(rescoring, func(c SettingChange) bool { return c.Scope == settings.OfLeague || c.Phase.ID == phase.ID }) {
			play.CheckSeeds(e, phase.ID)
		}
	}
	if len(replanning) > 0 {
		e.Tell(league.Post{Season: newEnd, Text: phrase.Say("%s changed %s.", e.Actor, listChanges(replanning))})
	} else {
		e.Season.Told = e.Season.Told || newEnd
	}
	for _, change := range quiet {
		e.Note("Changed %s.", change.text)
	}
}

func rescores(l *league.League, setting settings.Setting, phase *league.Phase) bool {
	everywhere := setting.Scope == settings.OfLeague || setting.Scope == settings.OfLast && !phase.Planned
	return setting.Effect == settings.Rescores && l.SelectTables().Any(func(t *league.Table) bool {
		return t.Settled() && t.Kind != league.InPlayoff && (everywhere || t.Phase == phase.ID)
	})
}

// followSettings brings the calendar into line with changed settings, and reports whether the season has a new end.
func followSettings(e *league.Edit, before, after *settings.Settings) (newEnd bool) {
	if after.OpenPlay() == before.OpenPlay() && after.SeasonEnds.Equal(before.SeasonEnds) {
		return false
	}
	if after.OpenPlay() != before.OpenPlay() {
		e.PairingSchedule = ""
		report.CloseQueue(e)
		keepAdjustments(e)
	}
	progress.OpenSeason(e)
	progress.SetGoing(e)
	return !e.Season.Ends.IsZero()
}

var errOpenPlayFixed = phrase.Refuse("A league cannot change between rounds and open play once it has begun. " +
	"Finish it, and create another.")

// checkFits refuses settings that what has already happened rules out.
func checkFits(l *league.League, phase *league.Phase, s *settings.Settings) error {
	switch played := l.RoundsIn(phase); {
	case s.OpenPlay() != phase.Settings.OpenPlay() && (l.Begun() || l.SelectPhases().Len() > 1):
		return errOpenPlayFixed
	case s.Rounds != phase.Settings.Rounds && s.Rounds > 0 && s.Rounds < played:
		return phrase.Refuse("This phase already has %s {round|rounds}, so rounds cannot be less. `/round undo` takes the latest back.", played)
	case played > 0 && (s.GroupSize != phase.Settings.GroupSize || s.GroupBy != phase.Settings.GroupBy):
		return phrase.Refuse("Groups are drawn at a phase's first pairing, which is past. " +
			"`/round undo` takes that back, and `/league phase` begins a phase that can have others.")
	case !s.Ends() && phase.Settings.Ends() && phase.ID < l.LastPhase().ID:
		return phrase.Refuse("%s needs a number of rounds, as %s is to follow it.", phase.Name, l.Phase(phase.ID+1).Name)
	case s.ModRole != "" && s.ModRole == l.Server:
		return phrase.Refuse("That role is everyone in the server. Choose one that only moderators have.")
	}
	return nil
}

// outOfTime lists the open round's tables whose clock has run out with no result.
func outOfTime(l *league.League) []*league.Table {
	return l.SelectRound(l.LastRound()).Where(func(t *league.Table) bool {
		return t.Clock != league.NoClock && t.Unreported() && t.Deadline.Over
	})
}

// followEvening brings an evening into line with changed settings.
func followEvening(e *league.Edit, before, after *settings.Settings) {
	if r := e.OpenRound(); r.OnClock() && after.Unplayed != before.Unplayed {
		progress.SettleOutOfTime(e, r, outOfTime(e.League))
	}
	if after.CheckIn == 0 {
		progress.CancelCheckIn(e)
	}
	if after.OnClock() != before.OnClock() && e.Hold == league.Running && e.LastRound() > 0 {
		progress.SetGoing(e)
	}
}
