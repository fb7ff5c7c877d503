package league

import (
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

// PhaseFor returns the phase that a setting is changed in when none is named.
func (l *League) PhaseFor(setting settings.Setting) *Phase {
	switch {
	case setting.Scope == settings.OfLeague || setting.Scope == settings.OfTables:
		return l.CurrentPhase()
	}
	return l.ScoredPhase()
}

// Set changes a setting, in a named phase or the usual one. If that rescores results, it asks first.
func (e *Edit) Set(key, text, phaseName string) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	setting, err := settings.Lookup(key)
	if err != nil {
		return err
	}
	phase, err := e.phaseToSet(setting, phaseName)
	if err != nil {
		return err
	}
	if setting.Key == "season-ends" && e.OpenPlay() && !settings.IsOff(phrase.Lower(text)) {
		end, err := e.readEnd(text)
		if err != nil {
			return err
		}
		text = end.Format(time.RFC3339)
	}
	before := phase.Settings
	after, err := before.With(settings.Assignment{Key: key, Value: text})
	if err != nil {
		return err
	}
	if err := e.checkFits(phase, &after); err != nil {
		return err
	}
	if setting.Value(&before) == setting.Value(&after) {
		return nil
	}
	change := phrase.Say("%s from %s to %s", setting.Key, setting.Shown(&before), setting.Shown(&after))
	if len(e.Phases) > 1 && setting.Scope != settings.OfLeague {
		change = phrase.Say("%s in %s", change, phase.Name)
	}
	rescores := setting.Effect == settings.Rescores && phase.Playoff == nil && slices.ContainsFunc(e.Tables, func(t *Table) bool {
		return t.Settled() && (t.Phase == phase.ID || setting.Scope == settings.OfLast || setting.Scope == settings.OfLeague)
	})
	if rescores {
		if err := e.ask("Change it", phrase.Say("Changing %s rescores the results so far, and is announced.", change)); err != nil {
			return err
		}
		e.announce(nil, phrase.Say("%s changed %s. The standings are rescored.", e.Actor.Name, change))
	} else {
		e.log("Changed %s.", change)
	}
	e.changePhase(phase).Settings = after
	if setting.Scope == settings.OfLeague { // these hold for the league, not for a phase
		for _, other := range e.Phases {
			setting.Copy(&e.changePhase(other).Settings, &after)
		}
	}
	if after.OpenPlay() != before.OpenPlay() {
		e.PairingSchedule, e.NextPairing = "", time.Time{}
		e.closeQueue()
	}
	if setting.Key == "season-ends" && e.Hold == Paused && e.Playoff() == nil {
		e.Hold = Running
	}
	e.rescore()
	if rescores {
		e.checkSeeds(phase.ID)
	}
	e.refreshOpening()
	e.admitWaiting()
	return nil
}

func (l *League) phaseToSet(setting settings.Setting, name string) (*Phase, error) {
	usual := l.PhaseFor(setting)
	if name == "" {
		return usual, nil
	}
	phase, err := l.FindPhase(name)
	if err == nil && phase.Playoff != nil && phase != usual {
		return nil, phrase.Refuse("%s has no effect in the playoff. Leave phase out.", setting.Key)
	}
	return phase, err
}

var errOpenPlayFixed = phrase.Refuse("A league cannot change between rounds and open play once it has begun. Finish it, and create another.")

// checkFits refuses settings that what has already happened rules out.
func (l *League) checkFits(phase *Phase, s *settings.Settings) error {
	switch played := l.RoundsIn(phase); {
	case s.OpenPlay() != phase.Settings.OpenPlay() && (len(l.Tables) > 0 || len(l.Phases) > 1):
		return errOpenPlayFixed
	case s.Rounds != phase.Settings.Rounds && s.Rounds > 0 && s.Rounds < played:
		return phrase.Refuse("This phase already has %s, so rounds cannot be less. `/round undo` takes the latest back.", phrase.Count(played, "round"))
	case s.ModRole != "" && s.ModRole == l.Server:
		return phrase.Refuse("That role is everyone in the server. Choose one that only moderators have.")
	}
	return nil
}
