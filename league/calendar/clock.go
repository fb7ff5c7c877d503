package calendar

import (
	"regexp"
	"time"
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

func offsetAt(moment time.Time, zone *time.Location) time.Duration {
	_, seconds := moment.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

var (
	noonPattern     = regexp.MustCompile(`\b(?:12 ?)?(?:noon|midday)\b`)
	midnightPattern = regexp.MustCompile(`\bmidnight\b`)
	eveningPattern  = regexp.MustCompile(`\b(?:in the )?(?:afternoon|evening|night)s?\b`)
	// Each has the groups hour, minute and a or p, and the surest comes first.
	clockPatterns = []*regexp.Regexp{
		regexp.MustCompile(`\b(\d\d?)(?:[:.]?(\d\d))? ?([ap])\.?m?\b`),
		regexp.MustCompile(`\b(\d\d?)[:.h](\d\d)(?::00)?(?: ?h)?()\b`),
		regexp.MustCompile(`\b(\d\d?)(\d\d)?h?()\b`),
	}
)

// takeClock takes a time of day out of the phrase, as the time since midnight.
// In the evening, 8 means 20:00.
func (p *phrase) takeClock(evening bool) (clock time.Duration, found bool, err error) {
	if p.take(midnightPattern) != nil {
		return 0, false, refusal("Midnight could be either end of the day. Type `23:59` for its end or `00:00` for its start.")
	}
	if p.take(noonPattern) != nil {
		return 12 * time.Hour, true, nil
	}
	evening = p.take(eveningPattern) != nil || evening
	if parts := p.takeFirst(clockPatterns); parts != nil {
		clock, err = readClock(parts[1], parts[2], parts[3], evening)
		return clock, true, err
	}
	if evening {
		return 0, false, refusal("Add the time of day, such as `8pm` or `20:00`.")
	}
	return 0, false, nil
}

func readClock(hours, minutes, half string, evening bool) (time.Duration, error) {
	hour, minute := number(hours), number(minutes)
	couldBeEither := half == "" && hour >= 1 && hour <= 12
	switch {
	case hour > 23 || minute > 59 || half == "a" && hour > 12 || half == "p" && hour == 0:
		return 0, refusal("There is no such time of day. Type one from `00:00` to `23:59`, or such as `7:30pm`.")
	case evening && (half == "a" || hour == 0 || half == "" && hour == 12):
		return 0, refusal("That time could fall on either of two days. Name its own day, such as `sat 00:30`.")
	case half == "p" || evening && couldBeEither:
		hour = hour%12 + 12
	case half == "a":
		hour %= 12
	case couldBeEither && minutes == "":
		return 0, refusef("%d could be morning or evening. Type `%[1]dam` or `%[1]dpm`.", hour)
	}
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute, nil
}
