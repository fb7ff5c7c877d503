package calendar

import (
	"fmt"
	"math/bits"
	"strconv"
	"time"

	"podium/league/phrase"
)

// cronStar is the bit that cron sets in a field that was typed as "*".
const cronStar = 1 << 63

// Describe says when the schedule fires, without its zone: "every 2 weeks on Sunday at 20:00".
func (s Schedule) Describe() phrase.Phrase {
	days, daily := s.days()
	hours, stepped := s.hours()
	switch {
	case !stepped:
		return phrase.Say("%s at %s", days, hours)
	case daily:
		return hours
	}
	return phrase.Join(", ", days, hours)
}

func (s Schedule) days() (days phrase.Phrase, daily bool) {
	// Monday leads, so Sunday moves from bit 0 to bit 7.
	weekdays := named(s.times.Dow|s.times.Dow&1<<7, 1, 7, func(n int) phrase.Phrase { return phrase.Weekday(time.Weekday(n % 7)) })
	dates := named(s.times.Dom, 1, 31, strconv.Itoa)
	months := named(s.times.Month, 1, 12, func(n int) phrase.Phrase { return phrase.Month(time.Month(n)) })
	allWeekdays, allDates, allMonths := len(weekdays) == 7, len(dates) == 31, len(months) == 12

	everyDay, onWeekdays := phrase.Say("every day"), phrase.Say("every %s", all(weekdays))
	onDates := phrase.Say("on day %s of every month", all(dates))
	if !allMonths {
		everyDay, onWeekdays = phrase.Say("every day in %s", all(months)), phrase.Say("every %s in %s", all(weekdays), all(months))
		onDates = phrase.Say("on day %s of %s", all(dates), all(months))
	}
	// Cron fires on either kind of day when neither field is a star.
	either := (s.times.Dom|s.times.Dow)&cronStar == 0
	switch {
	case s.cycle.count > 1 && s.cycle.days == 1:
		return phrase.Say("every %s {day|days}", s.cycle.count), false
	case s.cycle.count > 1:
		return phrase.Say("every %s {week|weeks} on %s", s.cycle.count, all(weekdays)), false
	case allWeekdays && allDates, either && (allWeekdays || allDates):
		return everyDay, allMonths
	case either:
		return all([]phrase.Phrase{onWeekdays, onDates}), false
	case allDates:
		return onWeekdays, false
	}
	return onDates, false
}

// hours lists the times of day or, if they are stepped, says how often they come.
func (s Schedule) hours() (times phrase.Phrase, stepped bool) {
	const mostListed = 6
	hours := named(s.times.Hour, 0, 23, func(hour int) string { return fmt.Sprintf("%02d", hour) })
	minutes := named(s.times.Minute, 0, 59, func(minute int) string { return fmt.Sprintf(":%02d", minute) })
	if len(hours) < 24 && (len(minutes) == 1 || len(hours)*len(minutes) <= mostListed) {
		var listed []string
		for _, hour := range hours {
			for _, minute := range minutes {
				listed = append(listed, hour+minute)
			}
		}
		return all(listed), false
	}
	switch step := s.minuteStep(); {
	case !step.Empty() && len(hours) == 24:
		return step, true
	case !step.Empty():
		return phrase.Say("%s for an hour from %s o'clock", step, all(hours)), true
	case len(hours) == 24:
		return phrase.Say("%s past each hour", all(minutes)), false
	}
	return phrase.Say("%s past %s o'clock", all(minutes), all(hours)), false
}

// minuteStep describes minutes that divide the hour evenly from :00, and is empty for any others.
func (s Schedule) minuteStep() phrase.Phrase {
	minutes := s.times.Minute &^ cronStar
	count := bits.OnesCount64(minutes)
	if count == 1 || 60%count != 0 {
		return phrase.Phrase{}
	}
	step := 60 / count
	for minute := 0; minute < 60; minute += step {
		if minutes&(1<<minute) == 0 {
			return phrase.Phrase{}
		}
	}
	if step == 1 {
		return phrase.Say("every minute")
	}
	return phrase.Say("every %s {minute|minutes}", step)
}

func all[Name string | phrase.Phrase](names []Name) phrase.Phrase {
	return phrase.List(phrase.And, names)
}

// named names each of the bits first to last that is set in a cron field.
func named[Name string | phrase.Phrase](field uint64, first, last int, name func(int) Name) []Name {
	var names []Name
	for n := first; n <= last; n++ {
		if field&(1<<n) != 0 {
			names = append(names, name(n))
		}
	}
	return names
}
