package phrase

import "time"

var months = [...]Phrase{
	time.January: Say("Jan"), Say("Feb"), Say("Mar"), Say("Apr"), Say("May"), Say("Jun"),
	Say("Jul"), Say("Aug"), Say("Sep"), Say("Oct"), Say("Nov"), Say("Dec"),
}

// Month is a month's short name.
func Month(month time.Month) Phrase { return months[month] }
