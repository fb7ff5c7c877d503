package calendar

import (
	"regexp"
	"strconv"
	"time"
)

const (
	durationHint    = "Type a length of time such as `2 days`, `36h` or `1 week`."
	longestDuration = 366 * day
)

var (
	lengthPattern = regexp.MustCompile(`^(?:[ ,+]|and )*(\d+(?:\.\d\d?)?|an? |one ) ?(weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)([^a-z].*)?$`)
	units         = map[byte]time.Duration{'w': 7 * day, 'd': day, 'h': time.Hour, 'm': time.Minute}
	decimalComma  = regexp.MustCompile(`(\d),(\d)`)
)

// ParseDuration reads a length of time in weeks, days, hours and minutes, such
// as "2 days", "36h" or "1d 12h". It is a minute at least and a year at most.
func ParseDuration(text string) (time.Duration, error) {
	if err := checkLength(text); err != nil {
		return 0, err
	}
	var minutes float64
	for rest, more := decimalComma.ReplaceAllString(tidy(text), "$1.$2"), true; more; more = rest != "" && rest != "." {
		parts := lengthPattern.FindStringSubmatch(rest)
		if parts == nil {
			return 0, refusal("That is not a number of weeks, days, hours or minutes. " + durationHint)
		}
		count, err := strconv.ParseFloat(parts[1], 64)
		if err != nil {
			count = 1 // "a", "an" or "one"
		}
		minutes += count * units[parts[2][0]].Minutes()
		rest = parts[3]
	}
	if minutes < 1 || minutes > longestDuration.Minutes() {
		return 0, refusal("The length of time must be from a minute to a year. " + durationHint)
	}
	return time.Duration(minutes * float64(time.Minute)).Round(time.Second), nil
}
