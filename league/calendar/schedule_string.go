package calendar

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"time"
)

// cronStar is the bit that cron sets in a field that was typed as "*".
const cronStar = 1 << 63

// String describes the schedule without its zone, such as "every 2 weeks on
// Sunday at 20:00".
func (s Schedule) String() string {
	days, hours := s.days(), s.hours()
	switch {
	case !strings.HasPrefix(hours, "every"):
		return days + " " + hours
	case days == "every day":
		return hours
	}
	return days + ", " + hours
}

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
	const mostListed = 6
	hours := named(s.times.Hour, 0, 23, func(hour int) string { return fmt.Sprintf("%02d", hour) })
	minutes := named(s.times.Minute, 0, 59, func(minute int) string { return fmt.Sprintf(":%02d", minute) })
	if len(hours) < 24 && (len(minutes) == 1 || len(hours)*len(minutes) <= mostListed) {
		var times []string
		for _, hour := range hours {
			for _, minute := range minutes {
				times = append(times, hour+minute)
			}
		}
		return "at " + list(times, "and")
	}
	switch step := s.minuteStep(); {
	case step != "" && len(hours) == 24:
		return step
	case step != "":
		return step + " for an hour from " + list(hours, "and") + " o'clock"
	case len(hours) == 24:
		return "at " + list(minutes, "and") + " past each hour"
	}
	return "at " + list(minutes, "and") + " past " + list(hours, "and") + " o'clock"
}

// minuteStep describes minutes that divide the hour evenly from :00, and is empty for any others.
func (s Schedule) minuteStep() string {
	minutes := s.times.Minute &^ cronStar
	count := bits.OnesCount64(minutes)
	if count == 1 || 60%count != 0 {
		return ""
	}
	step := 60 / count
	for minute := 0; minute < 60; minute += step {
		if minutes&(1<<minute) == 0 {
			return ""
		}
	}
	if step == 1 {
		return "every minute"
	}
	return fmt.Sprintf("every %d minutes", step)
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
