package circuit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/settings"
	"podium/league/shown/recap"
)

// The limits of a circuit's rules.
const (
	MaxPoints      = 1_000_000 // for a place or for attending, or given or taken at once
	maxPlaces      = 128
	maxEvents      = 1000
	maxTiebreakers = 8
)

// Rules are a circuit's settings. The table below says what each means.
type Rules struct {
	EventPoints  bool
	FinishPoints []recap.Points
	Attendance   recap.Points
	CountBest    int
	MinEvents    int
	Tiebreakers  []Tiebreaker
}

// DefaultRules are those of a new circuit.
func DefaultRules() Rules {
	return Rules{EventPoints: true, Tiebreakers: slices.Clone(tiebreakers[:3])}
}

// Usual reports whether the rules are still the defaults.
func (r *Rules) Usual() bool {
	usual := DefaultRules()
	return !slices.ContainsFunc(settingsTable, func(s Setting) bool { return s.Value(r) != s.Value(&usual) })
}

// Setting is one key of `/circuit set`.
type Setting struct {
	Key           string
	Help, Allowed phrase.Phrase
	Examples      []string
	Value         func(*Rules) string       // as it can be typed
	set           func(*Rules, string) bool // gets its text as phrase.Plain leaves it
}

var settingsTable = []Setting{
	{Key: "event-points", Help: phrase.Say("An event gives the points scored in it"), Allowed: phrase.Say("on or off"),
		Examples: []string{"on", settings.Off},
		Value:    func(r *Rules) string { return map[bool]string{true: "on", false: settings.Off}[r.EventPoints] },
		set: func(r *Rules, text string) bool {
			r.EventPoints = slices.Contains([]string{"on", "yes", "true"}, text)
			return r.EventPoints || settings.IsOff(text)
		}},
	{Key: "finish-points", Help: phrase.Say("Points by final place, playoff first"),
		Examples: []string{"3", "25,18,15", "10,8,6,6,4,4,4,4", settings.Off},
		Allowed:  phrase.Say("points for up to %s places from first down, such as 25,18,15, none above the one before; or off", maxPlaces),
		Value:    func(r *Rules) string { return cmp.Or(listOf(r.FinishPoints, ","), settings.Off) },
		set:      setFinishPoints},
	{Key: "attendance", Help: phrase.Say("Points for playing in an event"), Allowed: phrase.Say("a number of points from 0 up"),
		Examples: []string{"0", "1", "2"},
		Value:    func(r *Rules) string { return r.Attendance.String() },
		set: func(r *Rules, text string) (ok bool) {
			r.Attendance, ok = ParsePoints(text)
			return ok && r.Attendance >= 0 || settings.IsOff(text)
		}},
	eventCount("count-best", phrase.Say("Only a player's best events add up"), func(r *Rules) *int { return &r.CountBest }),
	eventCount("min-events", phrase.Say("Events needed to be ranked"), func(r *Rules) *int { return &r.MinEvents }),
	{Key: "tiebreakers", Help: phrase.Say("What separates equal points, in order"),
		Examples: []string{"titles,events,wins", "events,wins,game-wins", "4-0,3-1,events", "none"},
		Allowed:  phrase.Say("up to %s of titles, events, wins, game-wins and records such as 4-0, each once; or none", maxTiebreakers),
		Value:    func(r *Rules) string { return cmp.Or(listOf(r.Tiebreakers, ","), "none") },
		set:      setTiebreakers},
}

func eventCount(key string, help phrase.Phrase, field func(*Rules) *int) Setting {
	return Setting{
		Key: key, Help: help, Allowed: phrase.Say("a whole number from 1 to %s, or off", maxEvents),
		Examples: []string{"3", "5", "7", settings.Off},
		Value: func(r *Rules) string {
			if *field(r) == 0 {
				return settings.Off
			}
			return strconv.Itoa(*field(r))
		},
		set: func(r *Rules, text string) bool {
			n, err := strconv.Atoi(text)
			*field(r) = n
			return err == nil && n >= 0 && n <= maxEvents || settings.IsOff(text)
		},
	}
}

func setFinishPoints(r *Rules, text string) bool {
	r.FinishPoints = nil
	if settings.IsOff(text) || text == "0" {
		return true
	}
	for i, item := range splitList(strings.ReplaceAll(text, "/", ",")) {
		points, ok := ParsePoints(item)
		if !ok || points < 0 || i == maxPlaces || i > 0 && points > r.FinishPoints[i-1] {
			return false
		}
		r.FinishPoints = append(r.FinishPoints, points)
	}
	return len(r.FinishPoints) > 0
}

var tiebreakerSpellings = strings.NewReplacer("game wins", "game-wins", "match wins", "wins", "match-wins", "wins", " - ", "-")

func setTiebreakers(r *Rules, text string) bool {
	r.Tiebreakers = nil
	if settings.IsOff(text) {
		return true
	}
	for i, key := range splitList(tiebreakerSpellings.Replace(strings.ReplaceAll(text, "_", "-"))) {
		t, known := tiebreakerFor(key)
		if !known || i == maxTiebreakers || slices.ContainsFunc(r.Tiebreakers, func(other Tiebreaker) bool { return other.Key == t.Key }) {
			return false
		}
		r.Tiebreakers = append(r.Tiebreakers, t)
	}
	return len(r.Tiebreakers) > 0
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;> ", r) })
}

func listOf[Item fmt.Stringer](items []Item, separator string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return strings.Join(words, separator)
}

// ParsePoints reads a number with two decimals at most, up to MaxPoints either way.
func ParsePoints(text string) (recap.Points, bool) {
	text = strings.Replace(phrase.Plain(text), ",", ".", 1)
	score, err := strconv.ParseFloat(text, 64)
	_, decimals, _ := strings.Cut(text, ".")
	if err != nil || strings.Trim(text, "+-.0123456789") != "" || len(decimals) > 2 || score < -MaxPoints || score > MaxPoints {
		return 0, false
	}
	return recap.PointsOf(score), true
}

// Settings lists every setting.
func Settings() []Setting { return slices.Clone(settingsTable) }

// Lookup finds a setting by its key, typed in any case and with spaces or underscores for hyphens.
func Lookup(key string) (Setting, error) {
	keys := make([]string, len(settingsTable))
	for i, setting := range settingsTable {
		keys[i] = setting.Key
		if setting.Key == phrase.Keyword(key) {
			return setting, nil
		}
	}
	return Setting{}, phrase.Refuse("A circuit has no setting called \"%s\". Its settings are %s.",
		phrase.Clip(key), phrase.Keys(phrase.Commas, keys))
}

// With returns the rules after some assignments.
func (r Rules) With(assignments ...settings.Assignment) (Rules, error) {
	for _, a := range assignments {
		setting, err := Lookup(a.Key)
		if err != nil {
			return Rules{}, err
		}
		if !setting.set(&r, phrase.Plain(a.Value)) {
			return Rules{}, phrase.Refuse("%s cannot be \"%s\". It takes %s.", setting.Key, phrase.Clip(a.Value), setting.Allowed)
		}
	}
	return r, nil
}

// MarshalJSON spells out every default, so that a later change of one never rescores a circuit.
func (r Rules) MarshalJSON() ([]byte, error) {
	values := map[string]string{}
	for _, setting := range settingsTable {
		values[setting.Key] = setting.Value(&r)
	}
	return json.Marshal(values)
}

// UnmarshalJSON reads what MarshalJSON wrote, checking every value.
func (r *Rules) UnmarshalJSON(data []byte) error {
	var values map[string]string
	err := json.Unmarshal(data, &values)
	*r = DefaultRules()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err == nil {
			*r, err = r.With(settings.Assignment{Key: key, Value: values[key]})
		}
	}
	return err
}

// Sentences states the rules.
func (r *Rules) Sentences() []phrase.Phrase {
	var gives, all []phrase.Phrase
	if r.EventPoints {
		gives = append(gives, phrase.Say("the points scored in it"))
	}
	switch places := len(r.FinishPoints); {
	case places == 1:
		gives = append(gives, phrase.Say("%s for first place", r.FinishPoints[0]))
	case places > 1:
		gives = append(gives, phrase.Say("%s for the first %s places", listOf(r.FinishPoints, "/"), places))
	}
	if r.Attendance > 0 {
		gives = append(gives, phrase.Say("%s for playing", r.Attendance))
	}
	if len(gives) == 0 {
		gives = append(gives, phrase.Say("no points"))
	}
	sum := gives[0]
	for _, more := range gives[1:] {
		sum = phrase.Say("%s, plus %s", sum, more)
	}
	all = append(all, phrase.Say("An event gives %s.", sum))
	if r.CountBest > 0 {
		all = append(all, phrase.Say("Each player counts their best %s {event|events}.", r.CountBest))
	}
	if r.MinEvents > 0 {
		all = append(all, phrase.Say("It takes %s {event|events} to be ranked.", r.MinEvents))
	}
	if len(r.Tiebreakers) == 0 {
		return append(all, phrase.Say("Equal points share a rank."))
	}
	order := r.Tiebreakers[0].Name
	for _, t := range r.Tiebreakers[1:] {
		order = phrase.Say("%s, then %s", order, t.Name)
	}
	return append(all, phrase.Say("Ties go to more %s, over all events.", order))
}
