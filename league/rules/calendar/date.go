package calendar

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"podium/league/phrase"
)

// A date is the day that a text names, or today if it names none.
type date struct {
	day   time.Time // midnight on the wall clock
	named bool
	// recurs is how many days later the same words apply again, if they do.
	recurs int
}

const (
	dayNumber = `(\d\d?)(?:st|nd|rd|th)?`
	// A year is 20xx, which leaves most times such as 1930 to the clock.
	optionalYear = `(?:,? (20\d\d))?`
	// notClock keeps the 7 of "march 7:30" from being read as a day.
	notClock = `(?:[.,]?(?: |$))`
)

var (
	yearFirstPattern  = regexp.MustCompile(`\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b`)
	dayMonthPattern   = regexp.MustCompile(`(?:^|[ ,])` + dayNumber + `\.? ?(?:of )?` + monthWords + `\b\.?` + optionalYear + `\b`)
	monthDayPattern   = regexp.MustCompile(`\b` + monthWords + `\.? ?(?:the )?` + dayNumber + optionalYear + notClock)
	allNumberPatterns = []*regexp.Regexp{
		regexp.MustCompile(`\b(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b`),
		regexp.MustCompile(`\b(\d\d?)/(\d\d?)` + optionalYear + `\b`),
		regexp.MustCompile(`^(\d\d?)\.(\d\d?)\.` + optionalYear + `(?: |$)`),
	}
	dateOrClockPattern = regexp.MustCompile(`^\d\d?\.(?:0[1-9]|1[0-2])$`)
	nearDayPattern     = regexp.MustCompile(`\b(?:(today)|tomorrow|tmrw?)\b`)
	looseYearPattern   = regexp.MustCompile(`[ ,]20[0-5]\d\b`)
	dayOrClockPattern  = regexp.MustCompile(`^[ ;,]*(\d\d?)(?:\.(\d\d))?[ ;.]*$`)
	weekdayPattern     = regexp.MustCompile(`\b(next )?` + weekdayWords + `\b`)
)

var errDateOrClock = phrase.Refuse("That could be a date or a time of day. Type a date as `14 march` and a time as `14:00`.")

func (r *reader) takeDate(today time.Time) (date, error) {
	if dateOrClockPattern.MatchString(r.rest) {
		return date{}, errDateOrClock
	}
	stated, found, err := r.takeCalendarDay(today)
	if err != nil {
		return date{}, err
	}
	if !found {
		near := r.take(nearDayPattern)
		stated, found = today, near != nil
		if found && near[1] == "" {
			stated = today.Add(day)
		}
	}
	parts := r.take(weekdayPattern)
	if parts == nil {
		if found {
			return date{day: stated, named: true}, nil
		}
		return date{day: today, recurs: 1}, nil
	}
	weekday := weekdayCalled(parts[2])
	if found {
		if stated.Weekday() != weekday {
			return date{}, phrase.Refuse("%s %s is a %s, not a %s. Type the one that you mean.",
				phrase.Day(stated), stated.Year(), phrase.Weekday(stated.Weekday()), phrase.Weekday(weekday))
		}
		return date{day: stated, named: true}, nil
	}
	coming := today.AddDate(0, 0, int(weekday-today.Weekday()+7)%7)
	switch next := parts[1] != ""; {
	case next && coming.Equal(today):
		coming = coming.AddDate(0, 0, 7)
	case next && (weekday > today.Weekday() || weekday == time.Sunday):
		// It is still to come this week, whether weeks start on Sunday or on Monday.
		return date{}, phrase.Refuse("Next %s could be `%s` or `%s`. Type the date that you mean.",
			phrase.Weekday(weekday), phrase.Day(coming), phrase.Day(coming.AddDate(0, 0, 7)))
	}
	if r.couldBeDateOf(coming) {
		return date{}, errDateOrClock
	}
	return date{day: coming, named: true, recurs: 7}, nil
}

// couldBeDateOf reports whether all that is left, as of "thu 14" or "thu 14.01", is both a time of
// day and the date of that weekday in the next few weeks.
func (r *reader) couldBeDateOf(coming time.Time) bool {
	parts := dayOrClockPattern.FindStringSubmatch(r.rest)
	if parts == nil || parts[2] == "" && number(parts[1]) <= 12 { // which is asked about as an hour
		return false
	}
	return slices.ContainsFunc([]int{0, 7, 14, 21}, func(days int) bool {
		then := coming.AddDate(0, 0, days)
		return then.Day() == number(parts[1]) && (parts[2] == "" || int(then.Month()) == number(parts[2]))
	})
}

// takeCalendarDay takes a day and month, with or without a year.
func (r *reader) takeCalendarDay(today time.Time) (stated time.Time, found bool, err error) {
	looseYear := looseYearPattern.MatchString(r.rest)
	var year string
	var month, dayOfMonth int
	if parts := r.take(yearFirstPattern); parts != nil {
		year, month, dayOfMonth, looseYear = parts[1], number(parts[2]), number(parts[3]), false
	} else if parts := r.take(dayMonthPattern); parts != nil {
		year, month, dayOfMonth = parts[3], monthCalled(parts[2]), number(parts[1])
	} else if parts := r.take(monthDayPattern); parts != nil {
		year, month, dayOfMonth = parts[3], monthCalled(parts[1]), number(parts[2])
	} else if parts := r.takeFirst(allNumberPatterns); parts != nil {
		one, other := number(parts[1]), number(parts[2])
		year, month, dayOfMonth = parts[3], min(one, other), max(one, other)
		if month >= 1 && month < dayOfMonth && dayOfMonth <= 12 {
			return stated, true, phrase.Refuse("That could be %s %s or %s %s. Type the month's name.",
				one, phrase.Month(time.Month(other)), other, phrase.Month(time.Month(one)))
		}
	} else {
		return stated, false, nil
	}
	if looseYear && r.couldBeClock(year, today) {
		return stated, true, phrase.Refuse("%s could be a year or a time of day. Type `20:%s` for the time, or `%s` for the date.",
			year, year[2:], fmt.Sprintf("%s-%02d-%02d", year, month, dayOfMonth))
	}
	stated, err = calendarDay(year, month, dayOfMonth, today)
	return stated, true, err
}

// couldBeClock reports whether a year such as 2030 may be the text's time of day: there is no
// other, and it is a round time or too far off to be a likely year.
func (r *reader) couldBeClock(year string, today time.Time) bool {
	other, _ := (&reader{r.rest}).takeClock()
	return len(year) == 4 && other == nil && (number(year)%5 == 0 || number(year) > today.Year()+1)
}

// calendarDay checks a date. Without a year it is the next one, from today.
func calendarDay(year string, month, dayOfMonth int, today time.Time) (time.Time, error) {
	if len(year) == 2 {
		year = "20" + year
	}
	stated := time.Date(number(year), time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if year == "" {
		stated = time.Date(today.Year(), time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
		if stated.Before(today) {
			stated = time.Date(today.Year()+1, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
		}
	}
	if int(stated.Month()) != month || stated.Day() != dayOfMonth || stated.Year()/100 != 20 {
		return time.Time{}, phrase.Refuse("There is no such date coming. Check the day, month and year, as in `14 march` or `2027-03-14`.")
	}
	if year == "" && stated.After(today.AddDate(0, 11, 0)) && stated.AddDate(-1, 0, 0).Day() == dayOfMonth {
		return time.Time{}, phrase.Refuse("%s has just passed. If you mean the next one, type `%s`.",
			phrase.Day(stated), stated.Format(time.DateOnly))
	}
	return stated, nil
}
