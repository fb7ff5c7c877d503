package league

import (
	"cmp"
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

// PhaseFor returns the phase that a setting is changed in when none is named.
func (l *League) PhaseFor(setting settings.Setting) *Phase {
	switch {
	case setting.Scope == settings.OfLeague || setting.Scope == settings.OfTables:
		return l.CurrentPhase()
	case setting.Scope == settings.OfLast && setting.Effect == settings.Replans:
		return l.LastPhase()
	}
	return l.ScoredPhase()
}

// CheckEffect refuses a setting that can no longer change anything in a phase.
func (l *League) CheckEffect(setting settings.Setting, phase *Phase) error {
	usual := l.PhaseFor(setting)
	switch {
	case setting.Scope == settings.OfLeague:
	case phase.Playoff != nil && phase != usual:
		return phrase.Refuse("%s has no effect in the playoff. Leave phase out.", setting.Key)
	case setting.Scope == settings.OfLast && phase.ID < usual.ID:
		return phrase.Refuse("Only the %s of %s counts now. Leave phase out.", setting.Key, usual.Name)
	case setting.Effect == settings.Rescores || phase.ID >= l.CurrentPhase().ID:
	case l.Playoff() != nil:
		return phrase.Refuse("%s has no effect now that the playoff has begun. `/round undo` takes the cut back.", setting.Key)
	default:
		return phrase.Refuse("%s is over, so its %s has no effect. Leave phase out.", phase.Name, setting.Key)
	}
	return nil
}

// Set changes a setting, in a named phase or the usual one, and reports whether that is news. It asks
// first if results are rescored or anything is lost.
func (e *Edit) Set(key, text, phaseName string) (changed bool, err error) {
	setting, err := settings.Lookup(key)
	if err := cmp.Or(e.checkRunning(), err); err != nil {
		return false, err
	}
	phase := e.PhaseFor(setting)
	if phaseName != "" {
		if phase, err = e.FindPhase(phaseName); err != nil {
			return false, err
		}
	}
	before := phase.Settings
	after, err := e.assign(setting, before, text)
	if err != nil {
		return false, err
	}
	if err := cmp.Or(e.CheckEffect(setting, phase), e.checkFits(phase, &after)); err != nil || setting.Value(&before) == setting.Value(&after) {
		return false, err
	}
	change := phrase.Say("%s from %s to %s", setting.Key, setting.Shown(&before), setting.Shown(&after))
	if len(e.phases.list) > 1 && setting.Scope != settings.OfLeague {
		change = phrase.Say("%s in %s", change, phase.Name)
	}
	rescores := e.rescores(setting, phase)
	if err := e.askToSet(change, rescores, &before, &after); err != nil {
		return false, err
	}
	for _, other := range e.Phases() {
		if other == phase || setting.Scope == settings.OfLeague {
			setting.Copy(&other.Settings, &after)
		}
	}
	newEnd := e.followSettings(&before, &after)
	switch {
	case rescores:
		e.announce(nil, phrase.Say("%s changed %s. The standings are rescored.", e.Actor, change))
		e.checkSeeds(phase.ID)
	case setting.Effect == settings.Replans && e.Begun():
		e.tell(Post{Season: newEnd, Text: phrase.Say("%s changed %s.", e.Actor, change)})
	default: // the opening post says so, and nobody has played on other terms
		e.note("Changed %s.", change)
		e.Season.Told = e.Season.Told || newEnd
	}
	e.admitWaiting()
	return true, e.seatQueue(0)
}

func (e *Edit) assign(setting settings.Setting, s settings.Settings, text string) (settings.Settings, error) {
	if setting.Takes == settings.Date && setting.Applies(&s) && !settings.IsOff(phrase.Lower(text)) {
		end, err := e.readEnd(text)
		if err != nil {
			return s, err
		}
		text = end.Format(time.RFC3339)
	}
	return s.With(settings.Assignment{Key: setting.Key, Value: text})
}

func (l *League) rescores(setting settings.Setting, phase *Phase) bool {
	everywhere := setting.Scope == settings.OfLeague || setting.Scope == settings.OfLast && !phase.Planned
	return setting.Effect == settings.Rescores && l.tables.count(l.tables.list, func(t *Table) bool {
		return t.Settled() && t.Kind != InPlayoff && (everywhere || t.Phase == phase.ID)
	}) > 0
}

func (e *Edit) askToSet(change phrase.Phrase, rescores bool, before, after *settings.Settings) error {
	var cost phrase.Phrase
	switch {
	case rescores:
		cost = phrase.Say("Changing %s rescores the results so far, and is announced.", change)
	case after.OpenPlay() && !before.OpenPlay() && e.PairingSchedule != "":
		cost = phrase.Say("Changing %s ends the schedule of pairings.", change)
	case e.Hold == Overdue && after.Unplayed != before.Unplayed:
		cost = phrase.Say("%s\nChanging %s closes that round now.", e.listUnreported(e.OpenRound()), change)
	default:
		return nil
	}
	return e.ask(AskSetting, phrase.Say("Change it"), cost)
}

// followSettings brings the calendar into line with changed settings, and reports whether the season has a new end.
func (e *Edit) followSettings(before, after *settings.Settings) (newEnd bool) {
	if after.OpenPlay() == before.OpenPlay() && after.SeasonEnds.Equal(before.SeasonEnds) {
		return false
	}
	if after.OpenPlay() != before.OpenPlay() {
		e.PairingSchedule = ""
		e.closeQueue()
	}
	e.openSeason()
	e.run()
	return !e.Season.Ends.IsZero()
}

func (e *Edit) openSeason() {
	e.Season = Window{}
	if s := e.Settings(); s.OpenPlay() && !s.SeasonEnds.IsZero() {
		e.Season = e.windowUntil(s.SeasonEnds)
	}
}

var errOpenPlayFixed = phrase.Refuse("A league cannot change between rounds and open play once it has begun. Finish it, and create another.")

// checkFits refuses settings that what has already happened rules out.
func (l *League) checkFits(phase *Phase, s *settings.Settings) error {
	switch played := l.RoundsIn(phase); {
	case s.OpenPlay() != phase.Settings.OpenPlay() && (l.Begun() || len(l.phases.list) > 1):
		return errOpenPlayFixed
	case s.Rounds != phase.Settings.Rounds && s.Rounds > 0 && s.Rounds < played:
		return phrase.Refuse("This phase already has %s, so rounds cannot be less. `/round undo` takes the latest back.", phrase.Count(played, "round"))
	case s.Rounds == 0 && phase.Settings.Rounds > 0 && phase.ID < l.LastPhase().ID:
		return phrase.Refuse("%s needs a number of rounds, as %s is to follow it.", phase.Name, l.Phase(phase.ID+1).Name)
	case s.ModRole != "" && s.ModRole == l.Server:
		return phrase.Refuse("That role is everyone in the server. Choose one that only moderators have.")
	}
	return nil
}
