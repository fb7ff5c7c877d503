package calendar

import (
	"cmp"
	"regexp"
	"time"

	"podium/league/phrase"
)

const day = 24 * time.Hour

// wallClock returns what the zone's clocks show at a moment, as a time in UTC,
// where every day has 24 hours.
func wallClock(moment time.Time, zone *time.Location) time.Time {
	return moment.UTC().Add(offsetAt(moment, zone))
}

// momentOf returns when the zone's clocks show wall. A time that they show
// twice is its first showing, and one that they skip comes as much later as
// they jumped. time.Date promises neither.
func momentOf(wall time.Time, zone *time.Location) time.Time {
	byOldOffset := wall.Add(-offsetAt(wall.Add(-day), zone))
	byNewOffset := wall.Add(-offsetAt(wall.Add(day), zone))
	if !wallClock(byOldOffset, zone).Equal(wall) && wallClock(byNewOffset, zone).Equal(wall) {
		return byNewOffset.In(zone)
	}
	return byOldOffset.In(zone)
}

// checkShownOnce asks about a time that the zone's clocks skip or show twice.
func checkShownOnce(wall time.Time, zone *time.Location) error {
	first := momentOf(wall, zone)
	second := wall.Add(-offsetAt(wall.Add(day), zone)).In(zone)
	switch {
	case !wallClock(first, zone).Equal(wall):
		return phrase.Refuse("The clocks go forward on %s and skip %s. Type an earlier or a later time.", phrase.Day(wall), wall.Format("15:04"))
	case !second.Equal(first) && wallClock(second, zone).Equal(wall):
		return phrase.Refuse("The clocks go back on %s, so %s comes twice. Add `UTC%s` for the first or `UTC%s` for the second.",
			phrase.Day(wall), wall.Format("15:04"), first.Format("-07:00"), second.Format("-07:00"))
	}
	return nil
}

func offsetAt(moment time.Time, zone *time.Location) time.Duration {
	_, seconds := moment.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

var (
	noonPattern     = regexp.MustCompile(`\b(?:12 ?)?(?:noon|midday)\b`)
	midnightPattern = regexp.MustCompile(`\bmidnight\b`)
	dayPartPattern  = regexp.MustCompile(`\b(?:in the )?(morning|afternoon|evening|night)s?\b`)
	// Each has the groups hour, minute and a or p, and the surest comes first.
	clockPatterns = []*regexp.Regexp{
		regexp.MustCompile(`\b(\d\d?)(?:[:.]?(\d\d))? ?([ap])\.?m?\b`),
		regexp.MustCompile(`\b(\d\d?)[:.h](\d\d)(?::00)?(?: ?h)?()\b`),
		regexp.MustCompile(`\b(\d\d?)(\d\d)?h?()\b`),
	}
)

// A clock is a time of day as it was typed.
type clock struct {
	hours, minutes string
	half           string // "a", "p" or neither
	dayPart        string // such as "evening"
}

// takeClock takes a time of day out of the text, or returns nil if it has none.
func (r *reader) takeClock() (*clock, error) {
	if r.take(midnightPattern) != nil {
		return nil, errMidnight
	}
	if r.take(noonPattern) != nil {
		return &clock{hours: "12", half: "p"}, nil
	}
	var dayPart string
	if parts := r.take(dayPartPattern); parts != nil {
		dayPart = parts[1]
	}
	if parts := r.takeFirst(clockPatterns); parts != nil {
		return &clock{parts[1], parts[2], parts[3], dayPart}, nil
	}
	if dayPart != "" {
		return nil, errNoClock
	}
	return nil, nil
}

var (
	errMidnight = phrase.Refuse("Midnight could be either end of the day. Type `23:59` for its end or `00:00` for its start.")
	errNoClock  = phrase.Refuse("Add the time of day, such as `8pm` or `20:00`.")
)

// A time with minutes, but with no am, pm or leading zero, is trusted to be on the 24-hour clock
// from some hour on. Before that hour it is asked about.
const (
	trustAnyHour   = 1
	trustTwoDigits = 10
	trustFromNoon  = 12
)

// sinceMidnight reads the clock, or asks which half of the day is meant.
func (c clock) sinceMidnight(trustedFrom int) (time.Duration, error) {
	const dawn = 6
	hour, minute := number(c.hours), number(c.minutes)
	onEitherClock := c.half == "" && hour >= 1 && hour <= 12
	late := c.dayPart != "" && c.dayPart != "morning"
	switch {
	case hour > 23 || minute > 59 || c.half == "a" && hour > 12 || c.half == "p" && hour == 0,
		c.dayPart == "morning" && (c.half == "p" || hour > 12):
		return 0, phrase.Refuse("There is no such time of day. Type one from `00:00` to `23:59`, or such as `7:30pm`.")
	case late && (c.half == "a" || hour == 0), c.dayPart != "" && onEitherClock && hour == 12,
		c.dayPart == "night" && onEitherClock && hour < min(dawn, trustedFrom):
		return 0, phrase.Refuse("That time could fall on either of two days. Name its own day, such as `sat 00:30`.")
	case c.half == "p" || late && onEitherClock:
		hour = hour%12 + 12
	case c.half == "a" || c.dayPart == "morning":
		hour %= 12
	case onEitherClock && c.minutes == "":
		return 0, askWhichHalf(hour, "")
	case onEitherClock && hour < trustedFrom && c.hours[0] != '0':
		return 0, askWhichHalf(hour, ":"+c.minutes)
	}
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute, nil
}

func askWhichHalf(hour int, minutes string) error {
	return phrase.Refuse("%s%s could be morning or evening. Type `%[1]s%[2]sam` or `%[1]s%[2]spm`.", hour, minutes)
}

// isTwelveAM reports whether the clock is midnight as people say it of either end of a day.
func (c clock) isTwelveAM() bool {
	return c.hours == "12" && cmp.Or(c.minutes, "00") == "00" && c.half == "a"
}
