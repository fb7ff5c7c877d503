package settings_test

import (
	"fmt"
	"strings"
	"testing"

	"podium/league/rules/settings"
)

func withBonuses(t *testing.T, preset, typed string, more ...settings.Assignment) (settings.Settings, error) {
	return mustSettings(t, preset).With(append(more, settings.Assignment{Key: "bonuses", Value: typed})...)
}

func TestBonusesAsTyped(t *testing.T) {
	setting, _ := settings.Lookup("bonuses")
	for typed, want := range map[string]string{
		"First blood +1; Elimination +1 each; Early kill -4; Play of the game +2 vote": "First blood +1; Elimination +1 each; Early kill -4; Play of the game +2 vote",
		"  First  blood +1 ;\nScoop −2 ; ":                                             "First blood +1; Scoop -2",
		"First blood +1, Veni, vidi, vici +3 Once, rotating, Scoop –2":                 "First blood +1; Veni, vidi, vici +3 once rotating; Scoop -2",
		"Win by turn 5: 2 points (each)":                                               "Win by turn 5 +2 each",
		"Ten +1/+1 counters +2; Top-8 (+1); Mill+3 pts":                                "Ten +1/+1 counters +2; Top-8 +1; Mill +3",
		"None": "off",
	} {
		s, err := withBonuses(t, "mmta", typed)
		if err != nil || setting.Value(&s) != want {
			t.Errorf("%q reads as %q, %v; want %q", typed, setting.Value(&s), err, want)
		}
		checkRoundTrip(t, s)
	}
}

func TestBonusRefusals(t *testing.T) {
	var many []string
	for i := range settings.MaxBonuses + 1 {
		many = append(many, fmt.Sprintf("Feat %d +1", i))
	}
	for typed, saying := range map[string]string{
		"First blood":                   "whole points with their sign",
		"Win by turn 5":                 "whole points with their sign",
		"Combo - 2":                     "whole points with their sign",
		"Half +0.5":                     "whole points with their sign",
		"+1":                            "needs a name",
		";":                             "1 to 100 bonuses",
		"First blood +1 Scoop -2":       "semicolon",
		"Nothing +0":                    "other than 0",
		"Jackpot +101":                  "from -100 to +100",
		"Kill +1 twice":                 `is marked "twice"`,
		"Kill +1 each vote":             "both each and vote",
		"Déjà vu +1; deja  VU +2":       "twice",
		strings.Repeat("x", 81) + " +1": "80 characters",
		strings.Join(many, "; "):        "that list has 101",
	} {
		wantRefusal(t, errorOf(withBonuses(t, "mmta", typed)), saying)
	}
	wantRefusal(t, errorOf(withBonuses(t, "hareruya", "Kill +1")), "scores by wagers")
	wantRefusal(t, errorOf(withBonuses(t, "mmta", "A +1 rotating; B +1", settings.Assignment{Key: "rotating-bonuses", Value: "2"})), "has 1 marked rotating")
}
