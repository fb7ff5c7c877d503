package calendar

import (
	"fmt"
	"math/bits"
	"strconv"
	"time"
)

// cronStar is the bit that cron sets in a field that was typed as "*".
const cronStar = 1 << 63

// String describes the schedule without its zone, such as "every 2 weeks on
// Sunday at 20:00".
func (s Schedule) String() string { return s.days() + " " + s.hours() }

func (s Schedule) days() string {
	// Monday leads, so Sunday moves from bit 0 to bit 7.
	weekdays := named(s.times.Dow|s.times.Dow&1<<7, 1, 7, func(n int) string { return time.Weekday(n % 7).String() })
	dates := named(s.times.Dom, 1, 31, strconv.Itoa)
	months := named(s.times.Month, 1, 12, func(n int) string { return time.Month(n).String() })
	inMonths, ofMonths := "", " of every month"
	if len(months) < 12 {
		inMonths, ofMonths = " in "+list(months, "and"), " of "+list(months, "and")
	}
	onWeekdays, onDates := list(weekdays, "and"), "on day "+list(dates, "and")+ofMonths

	// Cron fires on either kind of day when neither field is a star.
	either := (s.times.Dom|s.times.Dow)&cronStar == 0
	allWeekdays, allDates := len(weekdays) == 7, len(dates) == 31
	switch {
	case s.cycle.count > 1 && s.cycle.days == 1:
		return fmt.Sprintf("every %d days", s.cycle.count)
	case s.cycle.count > 1:
		return fmt.Sprintf("every %d weeks on %s", s.cycle.count, onWeekdays)
	case allWeekdays && allDates, either && (allWeekdays || allDates):
		return "every day" + inMonths
	case either:
		return "every " + onWeekdays + inMonths + " and " + onDates
	case allDates:
		return "every " + onWeekdays + inMonths
	}
	return onDates
}

func (s Schedule) hours() string {
	minute := bits.TrailingZeros64(s.times.Minute)
	times := named(s.times.Hour, 0, 23, func(hour int) string { return fmt.Sprintf("%02d:%02d", hour, minute) })
	if len(times) == 24 {
		return fmt.Sprintf("at :%02d past each hour", minute)
	}
	return "at " + list(times, "and")
}

// named names each of the bits first to last that is set in a cron field.
func named(field uint64, first, last int, name func(int) string) []string {
	var names []string
	for n := first; n <= last; n++ {
		if field&(1<<n) != 0 {
			names = append(names, name(n))
		}
	}
	return names
}
