package phrase

import "time"

var (
	months = [...]Phrase{
		time.January: Say("January"), Say("February"), Say("March"), Say("April"), Say("May"), Say("June"),
		Say("July"), Say("August"), Say("September"), Say("October"), Say("November"), Say("December"),
	}
	shortMonths = [...]Phrase{
		time.January: Say("Jan"), Say("Feb"), Say("Mar"), Say("Apr"), Say("May"), Say("Jun"),
		Say("Jul"), Say("Aug"), Say("Sep"), Say("Oct"), Say("Nov"), Say("Dec"),
	}
	weekdays = [...]Phrase{
		Say("Sunday"), Say("Monday"), Say("Tuesday"), Say("Wednesday"), Say("Thursday"), Say("Friday"), Say("Saturday"),
	}
	shortWeekdays = [...]Phrase{Say("Sun"), Say("Mon"), Say("Tue"), Say("Wed"), Say("Thu"), Say("Fri"), Say("Sat")}
)

// Month is a month's name.
func Month(month time.Month) Phrase { return months[month] }

// ShortMonth is a month's name where there is little room.
func ShortMonth(month time.Month) Phrase { return shortMonths[month] }

// Weekday is a weekday's name.
func Weekday(day time.Weekday) Phrase { return weekdays[day] }

// Day is a date without its year: "14 March".
func Day(date time.Time) Phrase { return Say("%s %s", date.Day(), Month(date.Month())) }

// InItsZone is a time for a reader whose own zone is not known: "Sun 14 Mar 2027, 19:00 CET".
func InItsZone(at time.Time) Phrase {
	return Say("%s %s %s %s, %s", shortWeekdays[at.Weekday()], at.Day(), ShortMonth(at.Month()), at.Year(), Key(at.Format("15:04 MST")))
}
