// Package settingstest draws mixes of settings for tests. It goes by the table of settings, so a new one joins by itself.
package settingstest

import (
	"math/rand/v2"
	"slices"

	"podium/league/rules/settings"
)

// smallValues replace the examples that a few players in a short season would never feel, or that leave a feature out.
var smallValues = map[string][]string{
	"about":        {"Bring *any* deck"},
	"circuit":      {"Tour"},
	"bonuses":      {"Blood +1; Kill +2 each; Early -4; Feat +3 once; Play +2 vote; Token +1 rotating; Mill +2 rotating", "Blood +1"},
	"count-best":   {"1", "2"},
	"rounds":       {"1", "2", "3", "4", "auto"},
	"cut":          {"2", "3", "4", "4", "7", "4 double", "auto"},
	"max-players":  {"6", "9"},
	"max-games":    {"2", "3"},
	"max-losses":   {"1", "2"},
	"min-games":    {"1", "3"},
	"recent-days":  {"2", "7"},
	"group-size":   {"3", "4", "5", "8"},
	"season-ends":  {"off"},
	"start-points": {"100", "1500"},
}

// Value draws one that a setting might take.
func Value(random *rand.Rand, setting settings.Setting, s *settings.Settings) string {
	values := smallValues[setting.Key]
	if values == nil {
		values = setting.Examples(s)
	}
	if len(values) == 0 {
		return "Winter"
	}
	return values[random.IntN(len(values))]
}

// Mix draws assignments to make one by one after a preset. Some do not go with those before them, and are to be refused.
func Mix(random *rand.Rand, preset settings.Preset) (mix []settings.Assignment) {
	s, _ := settings.New(string(preset))
	assign := func(a settings.Assignment) {
		if next, err := s.With(a); err == nil {
			s = next
		}
		mix = append(mix, a)
	}
	if random.IntN(4) == 0 { // first, as so much else rules it out
		assign(settings.Assignment{Key: "pairing", Value: string(settings.OpenPairing)})
	}
	all := slices.Concat(settings.All(), settings.All()) // twice, as some apply only once another is set
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for _, setting := range all {
		odds := 6
		if setting.Effect == settings.Replans {
			odds = 4
		}
		if setting.Applies(&s) && random.IntN(odds) == 0 {
			assign(settings.Assignment{Key: setting.Key, Value: Value(random, setting, &s)})
		}
	}
	return mix
}
