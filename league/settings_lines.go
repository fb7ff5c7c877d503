package league

import (
	"cmp"

	"podium/league/settings"
)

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
			changed = append(changed, settings.Assignment{Key: setting.Key, Value: l.typedValue(setting, s)})
		}
	}
	return changed
}

// typedValue writes a setting as a moderator would: a date is by the league's own clock.
func (l *League) typedValue(setting settings.Setting, s *settings.Settings) string {
	if at := setting.Shown(s).Args[0].Time; !at.IsZero() && l.Zone != "" {
		return at.In(l.Location()).Format("2006-01-02 15:04")
	}
	return setting.Value(s)
}
