package settings

import (
	"slices"
	"strings"

	"podium/league/phrase"
)

// playoffPrefix marks the playoff's own values among the stored settings.
const playoffPrefix = "playoff."

// ForPlayoff returns the settings of a playoff that follows these, given its own values.
func (s Settings) ForPlayoff(own []Assignment) Settings {
	s = s.Clone()
	for _, a := range own {
		if changed, err := s.With(a); err == nil { // a 1v1 value means nothing after a phase of pods
			s = changed
		}
	}
	s.InPlayoff = nil
	return s
}

// PlanForPlayoff gives the playoff a value of its own, which it keeps whatever the rounds before it are changed to.
func (s *Settings) PlanForPlayoff(setting Setting, playoff *Settings) {
	own := slices.DeleteFunc(slices.Clone(s.InPlayoff), func(a Assignment) bool { return a.Key == setting.Key })
	s.InPlayoff = append(own, Assignment{setting.Key, setting.Value(playoff)})
	slices.SortFunc(s.InPlayoff, func(a, b Assignment) int { return strings.Compare(a.Key, b.Key) }) // as they are read back
}

// TakeCutFrom has these settings end as others do, when another phase becomes the last.
func (s *Settings) TakeCutFrom(other *Settings) {
	s.Cut, s.DoubleCut, s.InPlayoff = other.Cut, other.DoubleCut, slices.Clone(other.InPlayoff)
}

func (s *Settings) readPlayoffValue(key, value string) error {
	setting, err := Lookup(key)
	if err != nil {
		return err
	}
	if setting.Scope != OfTables {
		return phrase.Refuse("The playoff cannot have a %s of its own.", phrase.Key(setting.Key))
	}
	playoff := s.Clone()
	if err := setting.assign(&playoff, value); err != nil {
		return err
	}
	s.PlanForPlayoff(setting, &playoff)
	return nil
}
