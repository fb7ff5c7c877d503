package calendar

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A container image may have no zone files.
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:generate sh zones.sh
var (
	//go:embed zones.txt
	zoneNames string
	//go:embed aliases.txt
	aliasNames string
)

const mostSuggestions = 25

// commonZones are suggested first, and are the ones offered in place of an
// abbreviation or an offset.
var commonZones = []string{
	"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
	"Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Europe/Lisbon",
	"Europe/Athens", "America/Toronto", "America/Mexico_City", "America/Sao_Paulo",
	"America/Argentina/Buenos_Aires", "America/Santiago", "Africa/Johannesburg",
	"Asia/Kolkata", "Asia/Singapore", "Asia/Manila", "Asia/Shanghai", "Asia/Tokyo",
	"Australia/Perth", "Australia/Sydney", "Pacific/Auckland", "UTC",
	"America/Phoenix", "America/Halifax", "America/Anchorage", "Pacific/Honolulu",
	"America/Bogota", "Europe/Dublin", "Europe/Moscow", "Asia/Jerusalem", "Asia/Dubai",
	"Asia/Karachi", "Asia/Dhaka", "Asia/Jakarta", "Asia/Seoul", "Australia/Adelaide",
	"Australia/Brisbane",
}

// otherCities are large cities, and old spellings, that name no zone themselves.
var otherCities = map[string]string{
	"atlanta": "America/New_York", "boston": "America/New_York", "miami": "America/New_York",
	"nyc": "America/New_York", "philadelphia": "America/New_York", "montreal": "America/Toronto",
	"dallas": "America/Chicago", "houston": "America/Chicago", "seattle": "America/Los_Angeles",
	"san francisco": "America/Los_Angeles", "rio de janeiro": "America/Sao_Paulo",
	"barcelona": "Europe/Madrid", "milan": "Europe/Rome", "munich": "Europe/Berlin",
	"kiev": "Europe/Kyiv", "calcutta": "Asia/Kolkata", "delhi": "Asia/Kolkata",
	"new delhi": "Asia/Kolkata", "mumbai": "Asia/Kolkata", "beijing": "Asia/Shanghai",
	"osaka": "Asia/Tokyo", "saigon": "Asia/Ho_Chi_Minh", "wellington": "Pacific/Auckland",
}

// spokenZones are everyday names that the zone database has no abbreviation for.
var spokenZones = map[string]string{
	"et": "est", "eastern": "est", "ct": "cst", "central": "cst", "mt": "mst", "mountain": "mst",
	"pt": "pst", "pacific": "pst", "brt": "-03", "sgt": "+08",
}

type zoneEntry struct{ name, key string }

// offeredZones lists every zone that is suggested, the common ones first.
var offeredZones = sync.OnceValue(func() []zoneEntry {
	rest := slices.DeleteFunc(strings.Fields(zoneNames), func(name string) bool { return slices.Contains(commonZones, name) })
	var entries []zoneEntry
	for _, name := range slices.Concat(commonZones, rest) {
		entries = append(entries, zoneEntry{name, zoneKey(name)})
	}
	return entries
})

// zonesByKey maps all that Zone accepts to a name in the zone database.
var zonesByKey = sync.OnceValue(func() map[string]string {
	names := map[string]string{"etc/utc": "UTC"}
	for _, name := range strings.Fields(aliasNames) {
		names[zoneKey(name)] = name
	}
	for city, name := range otherCities {
		names[city] = name
	}
	for _, zone := range offeredZones() {
		names[zone.key], names[city(zone.key)] = zone.name, zone.name
	}
	return names
})

var locations sync.Map // zone name to *time.Location

// Zone finds a time zone by its IANA name or its city, in any letter case. It
// refuses abbreviations and offsets, which do not say when the clocks change.
func Zone(text string) (*time.Location, error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	if name, ok := zonesByKey()[zoneKey(text)]; ok {
		return location(name)
	}
	if meant := zonesCalled(text); len(meant) > 0 {
		return nil, refusef("An abbreviation or offset does not say when your clocks change. Type a city's zone, such as %s.", someOf(meant))
	}
	if near := SuggestZones(text); len(near) > 0 && zoneKey(text) != "" {
		return nil, refusef("That is not a whole time zone. Type one such as %s.", someOf(near))
	}
	return nil, refusal("That is not a time zone I know. Type the nearest large city or its zone, such as `Europe/Berlin` or `America/New_York`.")
}

// SuggestZones returns up to 25 zone names for what has been typed so far,
// the likeliest first.
func SuggestZones(typed string) []string {
	if checkLength(typed) != nil {
		return nil
	}
	key := zoneKey(typed)
	names := zonesCalled(typed)
	if name, ok := zonesByKey()[key]; ok {
		names = slices.Insert(names, 0, name)
	}
	for _, matches := range []func(zone string) bool{
		func(zone string) bool { return strings.HasPrefix(city(zone), key) },
		func(zone string) bool { return strings.Contains(zone, key) },
	} {
		for _, zone := range offeredZones() {
			if len(names) < mostSuggestions && matches(zone.key) && !slices.Contains(names, zone.name) {
				names = append(names, zone.name)
			}
		}
	}
	return slices.Compact(names)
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

var offsetPattern = regexp.MustCompile(`^(?:etc/)?(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?$`)

// zonesCalled returns the common zones that go by an abbreviation or an offset
// in winter or in summer.
func zonesCalled(text string) []string {
	text = strings.TrimSuffix(strings.TrimSuffix(tidy(text), " time"), " standard")
	if abbreviation, ok := spokenZones[text]; ok {
		text = abbreviation
	}
	if parts := offsetPattern.FindStringSubmatch(text); parts != nil {
		text = fmt.Sprintf("%s%02d%02d", parts[1], number(parts[2]), number(parts[3]))
	}
	var names []string
	for _, name := range commonZones {
		zone, err := location(name)
		goesBy := func(month time.Month) bool {
			day := time.Date(2026, month, 15, 0, 0, 0, 0, zone)
			return strings.EqualFold(day.Format("MST"), text) || day.Format("-0700") == text
		}
		if err == nil && (goesBy(time.January) || goesBy(time.July)) {
			names = append(names, name)
		}
	}
	return names
}

func someOf(zones []string) string {
	var quoted []string
	for _, name := range zones[:min(len(zones), 4)] {
		quoted = append(quoted, "`"+name+"`")
	}
	return list(quoted, "or")
}
