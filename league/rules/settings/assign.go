package settings

import (
	"slices"

	"podium/league/phrase"
)

// Assignment gives a setting a value, both as typed.
type Assignment struct{ Key, Value string }

// With returns the settings after some assignments, which are judged together. Whatever their order, they
// are made in that of the table: a setting that moves others is listed above them, and so gives way to them.
func (s Settings) With(assignments ...Assignment) (Settings, error) {
	before, typed := s, map[string]string{}
	var faults []error
	for _, a := range assignments {
		setting, err := Lookup(a.Key)
		if earlier, twice := typed[setting.Key]; err == nil && twice && earlier != a.Value {
			err = phrase.Refuse("%s is given twice, as \"%s\" and \"%s\". Keep one.", setting.Key, phrase.Clip(earlier), phrase.Clip(a.Value))
		}
		typed[setting.Key], faults = a.Value, append(faults, err)
	}
	given := slices.DeleteFunc(All(), func(setting Setting) bool { _, named := typed[setting.Key]; return !named })
	unread := make([]error, len(given))
	for i, setting := range given {
		tried := s.Clone()
		unread[i] = setting.assign(&tried, typed[setting.Key])
		if unread[i] == nil {
			s = tried
		}
		if setting.moves != nil {
			setting.moves(&s, &before)
		}
	}
	for i, setting := range given {
		if reason := setting.inapplicable(&s); !reason.Empty() && (unread[i] != nil || !setting.retires(&before, &s)) {
			unread[i] = setting.refuse(reason)
		}
	}
	if err := phrase.RefuseAll(append(faults, unread...)...); err != nil {
		return Settings{}, err
	}
	return s, s.Check()
}

// retires reports whether a setting that has just ceased to apply was only left as it was, or put back to its default.
func (s Setting) retires(before, after *Settings) bool {
	return s.Applies(before) && (!s.Differs(before, after) || !s.Changed(after))
}

// Changed reports whether the setting differs from the preset's default, which for some is another on a clock.
func (s Setting) Changed(settings *Settings) bool {
	defaults, _ := New(string(settings.Preset))
	if settings.OnClock() {
		defaults.changePace(weekly, evening)
	}
	return s.Differs(&defaults, settings)
}

// Differs reports whether the setting has two values, under presets that both have it.
func (s Setting) Differs(a, b *Settings) bool {
	return s.fits(a) && s.fits(b) && s.Value(a) != s.Value(b)
}
