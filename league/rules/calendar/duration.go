package calendar

import (
	"cmp"
	"regexp"
	"strconv"
	"time"

	"podium/league/phrase"
)

const longestDuration = 366 * day

var durationHint = phrase.Say("Type a length of time such as `2 days`, `36h` or `1 week`.")

var (
	lengthPattern   = regexp.MustCompile(`^(?:[ ,+]|and )*(\d+(?:\.\d\d?)?|an? |one ) ?(weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)([^a-z].*)?$`)
	units           = map[byte]time.Duration{'w': 7 * day, 'd': day, 'h': time.Hour, 'm': time.Minute}
	minutesOrMonths = regexp.MustCompile(`^\d ?m$`)
	decimalComma    = regexp.MustCompile(`(\d),(\d)`)
)

// Lengthen returns the time that is a typed length after from, such as "2 days", "36h" or "1d 12h": a
// minute at least, and a year at most. Whole days and weeks keep the hour on the zone's clocks,
// even if those change; hours and minutes are exact. A nil zone is UTC.
func Lengthen(from time.Time, text string, zone *time.Location) (time.Time, error) {
	l, err := parseLength(text)
	if err != nil {
		return time.Time{}, err
	}
	return l.after(from, zone), nil
}

// A length is so many days on the calendar, and then the rest.
type length struct {
	days int
	rest time.Duration
}

func (l length) after(from time.Time, zone *time.Location) time.Time {
	zone = cmp.Or(zone, time.UTC)
	if l.days > 0 {
		from = momentOf(wallClock(from, zone).AddDate(0, 0, l.days), zone)
	}
	return from.Add(l.rest).In(zone)
}

func parseLength(text string) (length, error) {
	if err := checkLength(text); err != nil {
		return length{}, err
	}
	text = decimalComma.ReplaceAllString(tidy(text), "$1.$2")
	if minutesOrMonths.MatchString(text) {
		return length{}, phrase.Refuse("That could be minutes or months. Type `%s min`, or a number of weeks.", text[:1])
	}
	var minutes, days float64
	for rest, more := text, true; more; more = rest != "" && rest != "." {
		parts := lengthPattern.FindStringSubmatch(rest)
		if parts == nil {
			return length{}, phrase.Refuse("That is not a number of weeks, days, hours or minutes. %s", durationHint)
		}
		count, err := strconv.ParseFloat(parts[1], 64)
		if err != nil {
			count = 1 // "a", "an" or "one"
		}
		unit := units[parts[2][0]]
		minutes += count * unit.Minutes()
		days += count * float64(unit/day)
		rest = parts[3]
	}
	if minutes < 1 || minutes > longestDuration.Minutes() {
		return length{}, phrase.Refuse("The length of time must be from a minute to a year. %s", durationHint)
	}
	total := time.Duration(minutes * float64(time.Minute)).Round(time.Second)
	return length{int(days), total - time.Duration(days)*day}, nil
}
