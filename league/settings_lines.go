package league

import (
	"cmp"

	"podium/league/phrase"
	"podium/league/rules/settings"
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
	case phase.Playoff != nil && setting.Scope != settings.OfTables:
		return phrase.Refuse("%s has no effect in the playoff. Leave phase out.", setting.Key)
	case setting.Scope == settings.OfLast && phase.ID < usual.ID && (setting.Effect != settings.Rescores || !l.Phase(phase.ID+1).Fresh):
		return phrase.Refuse("Only the %s of %s counts now. Leave phase out.", setting.Key, usual.Name)
	case setting.Effect == settings.Rescores || phase.ID >= l.CurrentPhase().ID:
	case l.Playoff() != nil:
		return phrase.Refuse("%s has no effect now that the playoff has begun. `/round undo` takes the cut back.", setting.Key)
	default:
		return phrase.Refuse("%s is over, so its %s has no effect. Leave phase out.", phase.Name, setting.Key)
	}
	return nil
}

// Spent reports whether a setting has done its work for this season, and so matters only to the next.
func (l *League) Spent(setting settings.Setting) bool {
	return setting.Lasts == settings.UntilStart && l.Begun() || setting.Lasts == settings.UntilCut && l.Playoff() != nil
}

// SettingsIn returns a copy of a phase's settings as moderators know them, with the league's name among them.
func (l *League) SettingsIn(phase *Phase) *settings.Settings {
	s := phase.Settings.Clone()
	s.Name = l.Name
	return &s
}

// Settable reports whether a setting can still change something in a phase.
func (l *League) Settable(setting settings.Setting, phase *Phase) bool {
	return setting.Applies(&phase.Settings) && l.CheckEffect(setting, phase) == nil
}

// ChangedSettings lists what differs from the preset and can still be set, in a named phase or with nil the usual ones.
func (l *League) ChangedSettings(named *Phase) (changed []settings.Assignment) {
	for _, setting := range settings.All() {
		phase := cmp.Or(named, l.PhaseFor(setting))
		if s := l.SettingsIn(phase); l.Settable(setting, phase) && setting.Changed(s) {
			changed = append(changed, settings.Assignment{Key: setting.Key, Value: l.TypedValue(setting, s)})
		}
	}
	return changed
}

// TypedValue writes a setting as a moderator would: a date is by the league's own clock.
func (l *League) TypedValue(setting settings.Setting, s *settings.Settings) string {
	if at := setting.Shown(s).Args[0].Time; !at.IsZero() && l.Zone != "" {
		return at.In(l.Location()).Format("2006-01-02 15:04")
	}
	return setting.Value(s)
}
