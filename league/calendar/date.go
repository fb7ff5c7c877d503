package calendar

import (
	"regexp"
	"time"
)

// A date is the day that a phrase names, or today if it names none.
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
		regexp.MustCompile(`\b(\d\d?)/(\d\d?)()\b`),
		regexp.MustCompile(`^(\d\d?)\.(\d\d?)\.()(?: |$)`),
	}
	dateOrClockPattern = regexp.MustCompile(`^\d\d?\.(?:0[1-9]|1[0-2])$`)
	nearDayPattern     = regexp.MustCompile(`\b(?:(today|tonight)|tomorrow|tmrw?)\b`)
	weekdayPattern     = regexp.MustCompile(`\b(next )?` + weekdayWords + `\b`)
)

func (p *phrase) takeDate(today time.Time) (date, error) {
	if dateOrClockPattern.MatchString(p.rest) {
		return date{}, refusal("That could be a date or a time of day. Type a date as `14 march` and a time as `14:03`.")
	}
	stated, found, err := p.takeCalendarDay(today)
	if err != nil {
		return date{}, err
	}
	if !found {
		near := p.take(nearDayPattern)
		if stated, found = today, near != nil; found && near[1] == "" {
			stated = today.Add(day)
		}
	}
	parts := p.take(weekdayPattern)
	if parts == nil {
		if found {
			return date{day: stated, named: true}, nil
		}
		return date{day: today, recurs: 1}, nil
	}
	weekday := weekdayCalled(parts[2])
	if found {
		if stated.Weekday() != weekday {
			return date{}, refusef("%s is a %s, not a %s. Type the one that you mean.", stated.Format("2 January 2006"), stated.Weekday(), weekday)
		}
		return date{day: stated, named: true}, nil
	}
	ahead := int(weekday-today.Weekday()+7) % 7
	if ahead == 0 && parts[1] != "" {
		ahead = 7
	}
	return date{day: today.AddDate(0, 0, ahead), named: true, recurs: 7}, nil
}

// takeCalendarDay takes a day and month, with or without a year.
func (p *phrase) takeCalendarDay(today time.Time) (stated time.Time, found bool, err error) {
	var year string
	var month, dayOfMonth int
	if parts := p.take(yearFirstPattern); parts != nil {
		year, month, dayOfMonth = parts[1], number(parts[2]), number(parts[3])
	} else if parts := p.take(dayMonthPattern); parts != nil {
		year, month, dayOfMonth = parts[3], monthCalled(parts[2]), number(parts[1])
	} else if parts := p.take(monthDayPattern); parts != nil {
		year, month, dayOfMonth = parts[3], monthCalled(parts[1]), number(parts[2])
	} else if parts := p.takeFirst(allNumberPatterns); parts != nil {
		one, other := number(parts[1]), number(parts[2])
		year, month, dayOfMonth = parts[3], min(one, other), max(one, other)
		if month >= 1 && month < dayOfMonth && dayOfMonth <= 12 {
			return stated, true, refusef("That could be %d %s or %d %s. Type the month's name.", one, time.Month(other), other, time.Month(one))
		}
	} else {
		return stated, false, nil
	}
	stated, err = calendarDay(year, month, dayOfMonth, today)
	return stated, true, err
}

// calendarDay checks a date. Without a year it is the next one, from today.
func calendarDay(year string, month, dayOfMonth int, today time.Time) (time.Time, error) {
	if len(year) == 2 {
		year = "20" + year
	}
	stated := time.Date(number(year), time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	if year == "" {
		if stated = time.Date(today.Year(), time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC); stated.Before(today) {
			stated = time.Date(today.Year()+1, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
		}
	}
	if int(stated.Month()) != month || stated.Day() != dayOfMonth || stated.Year()/100 != 20 {
		return time.Time{}, refusal("There is no such date coming. Check the day, month and year, as in `14 march` or `2027-03-14`.")
	}
	return stated, nil
}
