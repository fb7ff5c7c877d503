package calendar

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A container image may have no zone files.
	"unicode"

	"golang.org/x/text/unicode/norm"

	"podium/league/phrase"
)

const mostSuggestions = 25

var locations sync.Map // zone name to *time.Location

// Zone finds a time zone by its IANA name, city, country or abbreviation, in any letter case. It
// asks about a name that covers different clocks, and about an offset, which does not say when
// the clocks change.
func Zone(text string) (*time.Location, error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	if meant := zonesCalled(text); len(meant) > 0 {
		return oneClock(meant)
	}
	if meant := zonesAtOffset(text); len(meant) > 0 {
		return nil, phrase.Refuse("An offset does not say when your clocks change. Type a city's zone, such as %s.", someOf(meant))
	}
	if near := SuggestZones(text); len(near) > 0 && zoneKey(text) != "" {
		return nil, phrase.Refuse("That is not a whole time zone. Type one such as %s.", someOf(near))
	}
	return nil, phrase.Refuse("That is not a time zone I know. " +
		"Type the nearest large city or its zone, such as `Europe/Berlin` or `America/New_York`.")
}

// oneClock returns the first of some zones if all keep the same time, and otherwise asks which.
func oneClock(names []string) (*time.Location, error) {
	var clocks [][2]season
	var distinct []string
	for _, name := range names {
		zone, err := location(name)
		if err != nil || len(names) == 1 {
			return zone, err
		}
		if clock := seasonsOf(zone); !slices.Contains(clocks, clock) {
			clocks, distinct = append(clocks, clock), append(distinct, name)
		}
	}
	if len(distinct) > 1 {
		return nil, askWhichZone(distinct)
	}
	return location(names[0])
}

func askWhichZone(names []string) error {
	return phrase.Refuse("That could be more than one time zone. Name yours, such as %s.", someOf(names))
}

// SuggestZones returns up to 25 zone names for what has been typed so far,
// the likeliest first.
func SuggestZones(typed string) []string {
	if checkLength(typed) != nil {
		return nil
	}
	key := zoneKey(typed)
	names := slices.Concat(zonesCalled(typed), zonesAtOffset(typed))
	if len(names) > 0 {
		return names[:min(len(names), mostSuggestions)]
	}
	for _, matches := range []func(zoneEntry) bool{
		func(zone zoneEntry) bool { return strings.HasPrefix(city(zone.key), key) },
		func(zone zoneEntry) bool { return startsWord(zone.country, key) },
		func(zone zoneEntry) bool { return startsWord(zone.key, key) },
	} {
		for _, zone := range offeredZones() {
			if len(names) < mostSuggestions && matches(zone) && !slices.Contains(names, zone.name) {
				names = append(names, zone.name)
			}
		}
	}
	return names
}

func startsWord(text, start string) bool {
	return strings.Contains(" "+text, " "+start) || strings.Contains(text, "/"+start)
}

func location(name string) (*time.Location, error) {
	if cached, ok := locations.Load(name); ok {
		return cached.(*time.Location), nil
	}
	loaded, err := time.LoadLocation(name)
	if err != nil {
		return nil, err
	}
	cached, _ := locations.LoadOrStore(name, loaded)
	return cached.(*time.Location), nil
}

// zoneKey drops the differences that typing makes: case, accents, and spaces
// for underscores or hyphens.
func zoneKey(text string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r == '_' || r == '-':
			return ' '
		case r == '.' || unicode.Is(unicode.Mn, r):
			return -1
		}
		return r
	}, norm.NFD.String(text))
	return tightSlashes.Replace(tidy(plain))
}

var tightSlashes = strings.NewReplacer(" / ", "/", " /", "/", "/ ", "/")

func city(key string) string { return key[strings.LastIndex(key, "/")+1:] }

// zonesCalled returns the zones that a name may mean. "UK time" is as good as "UK".
func zonesCalled(text string) []string {
	return zonesByKey()[strings.TrimSuffix(strings.TrimSuffix(zoneKey(text), " time"), " standard")]
}

// A season is how a zone's clocks are set in January or in July.
type season struct {
	abbreviation string
	offset       int // seconds
}

func seasonAt(moment time.Time) season {
	abbreviation, offset := moment.Zone()
	return season{strings.ToLower(abbreviation), offset}
}

func seasonsOf(zone *time.Location) [2]season {
	january := time.Date(2026, time.January, 15, 0, 0, 0, 0, zone)
	return [2]season{seasonAt(january), seasonAt(january.AddDate(0, 6, 0))}
}

var offsetPattern = regexp.MustCompile(`^(?:etc/)?(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?$`)

// readOffset reads the likes of "utc+2" and "-05:30", as seconds east of UTC.
func readOffset(text string) (seconds int, ok bool) {
	parts := offsetPattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	return number(parts[1]+"60") * (60*number(parts[2]) + number(parts[3])), true
}

// zonesAtOffset returns the common zones that have an offset in winter or in summer.
func zonesAtOffset(text string) []string {
	offset, ok := readOffset(tidy(text))
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(commonZones), func(name string) bool {
		zone, err := location(name)
		return err != nil || seasonsOf(zone)[0].offset != offset && seasonsOf(zone)[1].offset != offset
	})
}

func someOf(zones []string) phrase.Phrase {
	var quoted []phrase.Phrase
	for _, name := range zones[:min(len(zones), 4)] {
		quoted = append(quoted, phrase.Say("`%s`", phrase.Key(name)))
	}
	return phrase.List(phrase.Or, quoted)
}
