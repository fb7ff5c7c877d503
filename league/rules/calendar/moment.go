package calendar

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"podium/league/phrase"
)

var momentHint = phrase.Say("Type a time such as `thu 8pm`, `tomorrow 19:30` or `14 march 7pm`.")

// ErrNoZone means that a time was typed with no zone, and that none is known.
var ErrNoZone = phrase.Refuse("I need a time zone for that. Add one after the time, such as `UTC` or `Berlin`.")

var (
	timestampPattern = regexp.MustCompile(`^<t:(\d{1,11})(?::[a-z])?>$`)
	isoSeparator     = regexp.MustCompile(`(\d-\d\d)t(\d)`)
)

// A purpose is what a moment is for, which decides how much may be left unsaid.
type purpose int

const (
	// A start only says from when a schedule counts, so a near miss does no harm.
	start purpose = iota
	end
	appointment
)

// ParseTime reads when something starts, such as "thu 8pm", "tomorrow 19:30",
// "20:00", "14 march", "2027-03-14 19:00 UTC", "in 2 days" or a Discord
// timestamp. A date with no time is the start of that day. What is left unsaid
// is the next to come, but a stated date may be in the past: that is for the
// caller to judge.
//
// The time is on the given zone's clocks unless the text names another. If the
// zone is nil and the text needs one, the error is ErrNoZone.
func ParseTime(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return start.parse(text, zone, now)
}

// ParseEnd is like ParseTime for a deadline. A date with no time is 23:59 on that day. It also
// asks about "11:59", "fri 12am" and a time that a clock change skips or repeats.
func ParseEnd(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return end.parse(text, zone, now)
}

// ParseAppointment is like ParseEnd for a time to play, which needs a time of day.
func ParseAppointment(text string, zone *time.Location, now time.Time) (time.Time, error) {
	return appointment.parse(text, zone, now)
}

func (u purpose) parse(text string, zone *time.Location, now time.Time) (time.Time, error) {
	if err := checkLength(text); err != nil {
		return time.Time{}, err
	}
	text = tidy(text)
	if moment, ok := readInstant(text, now); ok {
		return moment.In(cmp.Or(zone, time.UTC)), nil
	}
	if rest, ok := strings.CutPrefix(text, "in "); ok {
		wait, err := parseLength(rest)
		if err != nil {
			return time.Time{}, err
		}
		if u == appointment && wait.rest == 0 {
			return time.Time{}, phrase.Refuse("Name the day and the time of day, such as `thu 8pm`.")
		}
		return wait.after(now, zone), nil
	}

	text, named := cutZone(text)
	read := func(zone *time.Location) (time.Time, error) { return u.onClocks(text, zone, now) }
	switch {
	case named != "":
		return inNamedZone(named, zone, read)
	case zone == nil:
		_, err := read(time.UTC)
		return time.Time{}, cmp.Or(err, ErrNoZone)
	}
	return read(zone)
}

// readInstant reads the forms that are the same moment everywhere.
func readInstant(text string, now time.Time) (time.Time, bool) {
	if text == "now" {
		return now, true
	}
	if parts := timestampPattern.FindStringSubmatch(text); parts != nil {
		return time.Unix(int64(number(parts[1])), 0), true
	}
	moment, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	return moment, err == nil
}

// onClocks reads a day, a time of day or both.
func (u purpose) onClocks(text string, zone *time.Location, now time.Time) (time.Time, error) {
	text = strings.ReplaceAll(isoSeparator.ReplaceAllString(text, "$1 $2"), "tonight", "today night")
	r := &reader{text}
	date, dateErr := r.takeDate(wallClock(now, zone).Truncate(day))
	typed, clockErr := r.takeClock()
	if err := cmp.Or(dateErr, clockErr, r.finish(momentHint)); err != nil {
		return time.Time{}, err
	}
	switch {
	case typed == nil:
		return u.wholeDay(date, zone)
	case u != start && date.named && typed.isTwelveAM():
		return time.Time{}, errMidnight
	}
	trustedFrom := trustFromNoon
	if u == start || yearFirstPattern.MatchString(text) {
		trustedFrom = trustTwoDigits
	}
	clock, err := typed.sinceMidnight(trustedFrom)
	if err != nil {
		return time.Time{}, err
	}
	wall := date.day.Add(clock)
	if !momentOf(wall, zone).After(now) {
		wall = wall.AddDate(0, 0, date.recurs)
	}
	if err := checkShownOnce(wall, zone); err != nil && u != start {
		return time.Time{}, err
	}
	return momentOf(wall, zone), nil
}

// wholeDay is the moment that a date stands for when it has no time of day.
func (u purpose) wholeDay(d date, zone *time.Location) (time.Time, error) {
	switch {
	case !d.named:
		return time.Time{}, phrase.Refuse("That names no day or time. %s", momentHint)
	case u == appointment:
		return time.Time{}, errNoClock
	case u == end:
		return momentOf(d.day.Add(day-time.Minute), zone), nil
	}
	return momentOf(d.day, zone), nil
}
