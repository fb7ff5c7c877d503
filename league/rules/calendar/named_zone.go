package calendar

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/league/phrase"
)

const mostZoneWords = 4

var (
	joinedZonePattern = regexp.MustCompile(`(?i)(\d|\d[ap]m)(utc|gmt|z$|\+\d\d:?\d\d$)`)
	// A bare "-21:00" may end a range of times, and a bare "+1" may be anything.
	sureOffsetPattern = regexp.MustCompile(`^(?:utc|gmt|\+\d\d:?\d\d$)`)
	// After a time these are days, though an island's zone has the name too.
	holidays = []string{"christmas", "easter"}
)

// cutZone takes the name of a zone out of a time or a schedule, if it has one.
func cutZone(text string) (rest, named string) {
	words := strings.Fields(joinedZonePattern.ReplaceAllString(text, "$1 $2"))
	for size := mostZoneWords; size > 0; size-- {
		for from := len(words) - size; from > 0; from-- {
			named = strings.Trim(tidy(strings.Join(words[from:from+size], " ")), "(),.")
			if !namesZone(named) {
				continue
			}
			before := strings.TrimSuffix(strings.Join(words[:from], " "), " in")
			return strings.Join(append([]string{before}, words[from+size:]...), " "), named
		}
	}
	return text, ""
}

func namesZone(text string) bool {
	if _, ok := readOffset(text); ok {
		return sureOffsetPattern.MatchString(text)
	}
	return len(zonesCalled(text)) > 0 && !slices.Contains(holidays, text)
}

// isCalled reports whether a zone, which may be nil, is one that goes by a name.
func isCalled(zone *time.Location, name string) bool {
	return zone != nil && (abbreviates(name, zone) || slices.Contains(zonesCalled(name), zone.String()))
}

func abbreviates(name string, zone *time.Location) bool {
	seasons := seasonsOf(zone)
	return seasons[0].abbreviation == name || seasons[1].abbreviation == name
}

// inNamedZone reads a time in the zone that was named with it. A name that fits the typist's own
// zone means that one; any other must give the same moment in each zone that it may mean.
func inNamedZone(named string, own *time.Location, read func(*time.Location) (time.Time, error)) (time.Time, error) {
	if offset, ok := readOffset(named); ok {
		return read(time.FixedZone("", offset))
	}
	zones := []*time.Location{own}
	if !isCalled(own, named) {
		zones = nil
		for _, name := range zonesCalled(named) {
			zone, err := location(name)
			if err != nil {
				return time.Time{}, err
			}
			zones = append(zones, zone)
		}
	}
	moment, err := read(zones[0])
	if err != nil {
		return time.Time{}, err
	}
	for _, zone := range zones[1:] {
		if other, _ := read(zone); !other.Equal(moment) {
			return time.Time{}, askWhichZone(zonesCalled(named))
		}
	}
	// Some say EST all year for New York's clocks, and others mean just what it says.
	if abbreviates(named, zones[0]) && seasonAt(moment).abbreviation != named {
		return time.Time{}, phrase.Refuse("On %s those clocks are on %s, an hour off %s. "+
			"Type `%[2]s` if you mean them, or give the time in `UTC`.",
			phrase.Day(moment), moment.Format("MST"), strings.ToUpper(named))
	}
	return moment, nil
}
