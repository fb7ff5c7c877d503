package calendar

import (
	"cmp"
	"regexp"
	"strings"
	"time"
)

const momentHint = "Type a time such as `thu 8pm`, `tomorrow 19:30` or `14 march 7pm`."

var (
	timestampPattern = regexp.MustCompile(`^<t:(\d{1,11})(?::[a-z])?>$`)
	isoSeparator     = regexp.MustCompile(`(\d-\d\d)t(\d)`)
)

// ParseTime reads a moment on the zone's clocks, such as "thu 8pm", "tomorrow
// 19:30", "20:00", "14 march", "2027-03-14 19:00", "in 2 days" or a Discord
// timestamp. A date with no time is the start of that day. What is left unsaid
// is the next to come, but a stated date may be in the past: that is for the
// caller to judge.
func ParseTime(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return parseMoment(text, zone, now, 0)
}

// ParseEnd is like ParseTime, but a date with no time is 23:59 on that day.
func ParseEnd(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return parseMoment(text, zone, now, day-time.Minute)
}

func parseMoment(text string, zone *time.Location, now time.Time, usualClock time.Duration) (time.Time, error) {
	if err := checkLength(text); err != nil {
		return time.Time{}, err
	}
	text = tidy(text)
	if text == "now" {
		return now.In(zone), nil
	}
	if parts := timestampPattern.FindStringSubmatch(text); parts != nil {
		return time.Unix(int64(number(parts[1])), 0).In(zone), nil
	}
	if length, ok := strings.CutPrefix(text, "in "); ok {
		wait, err := ParseDuration(length)
		if err != nil {
			return time.Time{}, err
		}
		return now.Add(wait).In(zone), nil
	}

	p := &phrase{isoSeparator.ReplaceAllString(text, "$1 $2")}
	tonight := strings.Contains(text, "tonight")
	date, dateErr := p.takeDate(wallClock(now, zone).Truncate(day))
	clock, hasClock, clockErr := p.takeClock(tonight)
	if err := cmp.Or(dateErr, clockErr, p.finish(momentHint)); err != nil {
		return time.Time{}, err
	}
	switch {
	case !hasClock && !date.named:
		return time.Time{}, refusal("That names no day or time. " + momentHint)
	case !hasClock:
		return momentOf(date.day.Add(usualClock), zone), nil
	}
	if moment := momentOf(date.day.Add(clock), zone); moment.After(now) {
		return moment, nil
	}
	return momentOf(date.day.AddDate(0, 0, date.recurs).Add(clock), zone), nil
}
