package settings_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"podium/league/phrase"
	"podium/league/rules/settings"
)

var typedSettings = []struct{ rules, key, typed, want string }{
	{"swiss", "name", " Winter  League ", "Winter League"},
	{"swiss", "about", "Pauper. Prizes: 3 Packs", "Pauper. Prizes: 3 Packs"},
	{"swiss about=Pauper", "about", "None", "off"},
	{"swiss", "late-entry", "closed", "closed"},
	{"swiss", "bonuses", "First Blood +1 EACH", "First Blood +1 each"},
	{"casual", "rotating-bonuses", "0", "off"},
	{"swiss", "deck rule", "Locked", "locked"},
	{"hareruya", "standings", "Hidden", "hidden"},
	{"swiss", "max-games", "6", "6"},
	{"mmta", "max-losses", "11", "11"},
	{"swiss pairing=open", "max-meetings-per-week", "1", "1"},
	{"swiss pairing=open", "recent-days", "10", "10"},
	{"swiss", "circuit", " Spring  Series ", "Spring Series"},
	{"swiss", "win", " 4 ", "4"},
	{"mmta", "WIN", "20", "20"},
	{"swiss", "draw", "0", "0"},
	{"swiss", "loss", "1", "1"},
	{"swiss", "bye", "2", "2"},
	{"swiss bye=2", "bye", "Auto", "auto"},
	{"mmta", "loss", "−1", "-1"},
	{"mmta", "win", "+100", "100"},
	{"swiss", "bye", "-1", "-1"},
	{"mmta", "places", "4/3/2/1", "4,3,2,1"},
	{"mmta", "places", "4-3-2-1; 3 - 2 - 1;", "4,3,2,1; 3,2,1"},
	{"topdeck", "places", "+3, 0, -1, –1", "3,0,-1,-1"},
	{"mmta", "places", "2 1 0 -1", "2,1,0,-1"},
	{"casual", "places", "None", "off"},
	{"casual", "shared places", "Average down", "average-down"},
	{"swiss", "bonus-cap", "3", "3"},
	{"swiss", "rank by", "Average", "average"},
	{"casual", "count-best", "7", "7"},
	{"swiss rank-by=rating", "rating-start", "1,000", "1000"},
	{"swiss rank-by=rating rating-k=40", "rating-k", "auto", "auto"},
	{"swiss rank-by=rating", "rating-scale", "2000", "2000"},
	{"swiss", "batch", "4", "4"},
	{"swiss pairing=round-robin", "batch", "All", "all"},
	{"swiss", "group size", "6", "6"},
	{"mmta group-size=8", "group-size", "None", "off"},
	{"swiss group-size=4", "group by", "Snake", "snake"},
	{"swiss", "best of", "Bo5", "5"},
	{"swiss", "best_of", "best of 1", "1"},
	{"swiss", "late-entry", "Byes", "byes"},
	{"swiss", "tiebreakers", "OMW%, GW% > de; bh-c1", "omw,gw,de,bh-c1"},
	{"swiss", "tiebreakers", "none", "none"},
	{"mmta", "tiebreakers", "oppg wins", "oppg,wins"},
	{"swiss", "floor", "1 / 4", "1/4"},
	{"swiss", "floor", "0,33", "0.33"},
	{"swiss", "floor", ".33", "0.33"},
	{"swiss", "floor", "20 %", "1/5"},
	{"swiss", "floor", "0", "0"},
	{"swiss", "floor", "0.000001", "0.000001"},
	{"swiss", "byes-in-mwp", "excluded", "excluded"},
	{"hareruya", "last-tiebreak", "entry", "entry"},
	{"hareruya", "start-points", "1,500", "1500"},
	{"hareruya", "wager", "10%", "10"},
	{"hareruya", "bye-method", "average", "average"},
	{"hareruya", "shuffle", "yes", "on"},
	{"swiss", "pairing", "Round Robin", "round-robin"},
	{"mmta", "pairing", "open", "open"},
	{"swiss", "rounds", "64", "64"},
	{"swiss rounds=3", "rounds", "0", "off"},
	{"topdeck", "pod-size", "5", "5"},
	{"mmta leftovers=byes", "leftovers", "short pods", "short-pods"},
	{"swiss", "toss", "no", "off"},
	{"swiss", "cut", "Top 8", "8"},
	{"swiss", "cut", "top6 double elimination", "6 double"},
	{"mmta", "cut", "13 pods", "13"},
	{"swiss cut=8double", "cut", "none", "off"},
	{"swiss", "confirm-hours", "48 hours", "48"},
	{"swiss", "confirm-hours", "5 min", "5m"},
	{"swiss", "confirm-hours", "1h 30m", "90m"},
	{"swiss", "confirm-hours", "120m", "2"},
	{"swiss", "reminders", "2, 10m", "2,10m"},
	{"swiss", "reminders", "15 and 5 minutes", "15m,5m"},
	{"swiss", "round-minutes", "1h20m", "80"},
	{"swiss round-minutes=50", "overtime-minutes", "0", "off"},
	{"swiss round-minutes=50", "break-minutes", "10 Minutes", "10"},
	{"swiss", "check-in", "2 hours", "120"},
	{"swiss", "repeat", "yes", "on"},
	{"swiss rounds=5", "rounds", "Auto", "auto"},
	{"mmta", "cut", "auto (10)", "auto (10)"},
	{"swiss", "unplayed", "HOLD", "hold"},
	{"swiss", "strikes", "0", "off"},
	{"swiss", "reminders", "12h, 72 h and 12 hours", "72,12"},
	{"swiss", "reminders", "off", "off"},
	{"swiss", "threads", "false", "off"},
	{"swiss", "mod-role", "1234567890", "1234567890"},
	{"swiss", "max-players", "4 096", "4096"},
	{"swiss", "decks", "public", "public"},
	{"mmta", "Sign up", "each round", "each-round"},
	{"mmta pairing=open", "min-games", "5", "5"},
	{"mmta pairing=open", "max games per week", "3", "3"},
	{"swiss pairing=open", "max-meetings", "2", "2"},
	{"swiss pairing=open", "season-ends", "2027-03-31T23:00:00+02:00", "2027-03-31T21:00:00Z"},
}

func TestSettingsAsTyped(t *testing.T) {
	tried := map[string]bool{}
	for _, c := range typedSettings {
		chosen, err := mustSettings(t, c.rules).With(settings.Assignment{Key: c.key, Value: c.typed})
		setting, _ := settings.Lookup(c.key)
		if tried[setting.Key] = true; err != nil {
			t.Errorf("%s=%s: %v", c.key, c.typed, err)
		} else if got := setting.Value(&chosen); got != c.want {
			t.Errorf("%s=%s is %s, want %s", c.key, c.typed, got, c.want)
		}
	}
	for _, setting := range settings.All() {
		if !tried[setting.Key] {
			t.Errorf("%s has no case", setting.Key)
		}
	}
}

func TestSettingRefusals(t *testing.T) {
	for rules, saying := range map[string]string{
		"modern":                                   "swiss, mmta, hareruya, topdeck or casual",
		"swiss points=3":                           "Did you mean start-points",
		"swiss win=101":                            "from -100 to 100",
		"mmta win=0 draw=-1 loss=-2":               "more than 0",
		"mmta places=0,-1 loss=-1":                 "more than 0",
		"casual loss=4":                            "more than a loss",
		"casual win=5":                             "a win is worth first place",
		"casual draw=2":                            "share the top places",
		"casual places=1,2,3,4":                    "none above the one before",
		"casual places=4":                          "2 to 10 whole numbers",
		"casual places=4,3;2,1":                    "one for each size",
		"casual places=4,2.5,1":                    "whole numbers",
		"swiss places=3,0":                         "for pod leagues",
		"mmta shared-places=higher":                "set places first",
		"swiss rating-k=40":                        "set rank-by to rating first",
		"swiss rank-by=average count-best=3":       "needs rank-by to be points",
		"hareruya places=4,3,2,1":                  "scores by wagers",
		"hareruya count-best=3":                    "scores by wagers",
		"hareruya rank-by=rating":                  "scores by wagers",
		"swiss win=0 draw=0":                       "more than a loss",
		"swiss batch=2 max-losses=2":               "nobody's season can end within one",
		"swiss batch=all":                          "needs pairing to be round-robin",
		"mmta batch=2 pairing=power":               "do not move within a batch",
		"swiss group-size=2":                       "from 3 to 64",
		"mmta group-size=3":                        "cannot fill a pod of 4",
		"swiss group-by=tiers":                     "set group-size first",
		"swiss group-size=4 count-best=2":          "points per table played",
		"swiss pairing=open group-size=4":          "open play has no rounds",
		"swiss draw=4":                             "from a loss (0) to a win (3)",
		"swiss win=4 win=5":                        "given twice",
		"swiss pairing=round-robin max-losses=2":   "everyone plays everyone",
		"swiss best-of=2":                          "1, 3 or 5",
		"swiss tiebreakers=omw,luck":               "bh-m1",
		"swiss tiebreakers=omw,omw":                "each key once",
		"mmta tiebreakers=gw":                      "in pods",
		"hareruya tiebreakers=omw":                 "breaks ties by wins",
		"swiss floor=33":                           "from 0 to 1",
		"swiss floor=4/3":                          "from 0 to 1",
		"swiss floor=1/0":                          "from 0 to 1",
		"swiss floor=010/30":                       "from 0 to 1",
		"mmta floor=1/4":                           "always 1 / win",
		"swiss wager=5":                            "hareruya preset",
		"hareruya wager=7.5":                       "whole number from 1 to 50",
		"hareruya start-points=99":                 "from 100 to 1000000",
		"mmta pairing=round-robin":                 "swiss, power, random or open",
		"swiss rounds=65":                          "0 to 64, or off",
		"swiss rounds=99999999999999999999999":     "0 to 64, or off",
		"swiss pod-size=4":                         "for pod leagues",
		"mmta toss=off":                            "for 1v1 leagues",
		"mmta cut=8":                               "4, 7, 10, 13, 16, 40, 64 or off",
		"mmta cut=4double":                         "4, 7, 10",
		"swiss cut=1":                              "from 2 to 64",
		"swiss unplayed=win":                       "loss, draw or hold",
		"swiss reminders=2d":                       "numbers of hours",
		"swiss mod-role=judges":                    "a role of this server",
		"swiss min-games=3":                        "set pairing to open first",
		"hareruya shuffle=on pairing=open":         "no rounds",
		"hareruya pairing=open bye-method=average": "no byes",
		"swiss pairing=open tiebreakers=cmp":       "open play has no rounds",
		"swiss pairing=open rounds=4":              "set season-ends",
		"swiss win=" + strings.Repeat("x", 6000):   "x…",
	} {
		t.Run(rules[:min(len(rules), 40)], func(t *testing.T) { wantRefusal(t, errorOf(settingsFrom(rules)), saying) })
	}
}

func TestSettingsAreJudgedTogether(t *testing.T) {
	mustSettings(t, "swiss draw=4 win=5")
	mustSettings(t, "mmta min-games=3 pairing=open")
}

func TestOfferedValuesAreWrittenAsTheyAreRead(t *testing.T) {
	for _, rules := range []string{"swiss win=10 draw=7", "mmta win=20 draw=7", "hareruya", "topdeck pairing=open", "casual"} {
		chosen := mustSettings(t, rules)
		for _, setting := range settings.All() {
			if !setting.Applies(&chosen) || setting.Area.Title().String() == "Points" || setting.Value(&chosen) == "" { // those depend on each other
				continue
			}
			for _, value := range append(setting.Examples(&chosen), setting.Value(&chosen)) {
				changed, err := chosen.With(settings.Assignment{Key: setting.Key, Value: value})
				if err != nil {
					t.Fatalf("%s: %v", rules, err)
				}
				checkRoundTrip(t, changed)
			}
		}
	}
}

func checkRoundTrip(t *testing.T, chosen settings.Settings) {
	t.Helper()
	text, err := json.Marshal(chosen)
	var read settings.Settings
	if err != nil || json.Unmarshal(text, &read) != nil || !reflect.DeepEqual(read, chosen) {
		t.Fatalf("%s reads back as %+v, want %+v", text, read, chosen)
	}
}

func TestStoredSettingsAreChecked(t *testing.T) {
	for text, saying := range map[string]string{
		`{}`:                                 "no preset",
		`{"preset":"swiss","win":"999"}`:     "-100 to 100",
		`{"preset":"swiss","wager":"5"}`:     "does not apply",
		`{"preset":"swiss","loss":"3"}`:      "more than a loss",
		`{"preset":"swiss","surprise":"on"}`: "no setting",
	} {
		wantRefusal(t, json.Unmarshal([]byte(text), new(settings.Settings)), saying)
	}
}

func FuzzSettings(f *testing.F) {
	for _, c := range typedSettings {
		f.Add(c.rules, c.key, c.typed)
	}
	f.Fuzz(func(t *testing.T, rules, key, typed string) {
		chosen, err := settingsFrom(rules + " decks=hidden")
		if err == nil {
			chosen, err = chosen.With(settings.Assignment{Key: key, Value: typed})
		}
		if err != nil {
			wantRefusal(t, err, ".")
			return
		}
		checkRoundTrip(t, chosen)
	})
}

func settingsFrom(rules string) (settings.Settings, error) {
	words := strings.Fields(rules)
	chosen, err := settings.New(words[0])
	if err != nil {
		return chosen, err
	}
	var assignments []settings.Assignment
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		assignments = append(assignments, settings.Assignment{Key: key, Value: value})
	}
	return chosen.With(assignments...)
}

func mustSettings(t testing.TB, rules string) settings.Settings {
	t.Helper()
	chosen, err := settingsFrom(rules)
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

func errorOf(_ settings.Settings, err error) error { return err }

func wantRefusal(t *testing.T, err error, saying string) {
	t.Helper()
	if _, refused := errors.AsType[phrase.Refusal](err); !refused || !strings.Contains(err.Error(), saying) {
		t.Fatalf("got %v, want a refusal saying %q", err, saying)
	}
}
