package games

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"podium/league/phrase"
)

var (
	timeOfDay = regexp.MustCompile(`(,? (at )?|t)\d{1,2}:\d\d.*$`)
	weekday   = regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? `)
	dayEnding = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
	dateMarks = regexp.MustCompile(`[-/., ]+`)
	serial    = regexp.MustCompile(`^(\d{5})([.,]\d+)?$`)
)

// dayOf is a date as written, without its time of day.
func dayOf(cell string) string {
	text := weekday.ReplaceAllString(timeOfDay.ReplaceAllString(phrase.Plain(cell), ""), "")
	return strings.Clone(serial.ReplaceAllString(text, "$1"))
}

var (
	certainDates = []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06"}
	dayFirst     = []string{"2 1 2006", "2 1 06"}
	monthFirst   = []string{"1 2 2006", "1 2 06"}
)

// readDay gives noon in UTC, which is on the same day nearly everywhere, or else the zero time.
func readDay(day string, uncertain []string, from1904 bool) time.Time {
	var at time.Time
	if serial.MatchString(day) {
		days, _ := strconv.ParseFloat(day, 64)
		at, _ = excelize.ExcelDateToTime(days, from1904)
	}
	if strings.Count(day, ".") >= 2 { // nobody writes the month first with dots
		uncertain = dayFirst
	}
	text := strings.TrimSpace(dateMarks.ReplaceAllString(dayEnding.ReplaceAllString(day, "$1"), " "))
	for _, layouts := range [][]string{certainDates, uncertain} {
		for _, layout := range layouts {
			if at.IsZero() {
				at, _ = time.Parse(layout, text)
			}
		}
	}
	if at.Year() < 1990 || at.Year() > 2100 {
		return time.Time{}
	}
	return at.Add(12 * time.Hour)
}

func isDate(cell string) bool {
	day := dayOf(cell)
	return !readDay(day, dayFirst, false).IsZero() || !readDay(day, monthFirst, false).IsZero()
}

var clockTime = regexp.MustCompile(`(\d{1,2}):(\d\d)(?::(\d\d))? ?([ap]m)?`)

// secondOf is the time of day that a date is written with, or 0.
func secondOf(cell string) int {
	const hour = 60 * 60
	text := phrase.Plain(excerpt(cell))
	if match := serial.FindStringSubmatch(text); match != nil {
		part, _ := strconv.ParseFloat(strings.Replace(match[2], ",", ".", 1), 64)
		return int(part * 24 * hour)
	}
	match := clockTime.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	second := 0
	for _, figure := range match[1:4] {
		n, _ := strconv.Atoi(figure) // seconds that are left out are 0
		second = 60*second + n
	}
	if match[4] != "" {
		return second%(12*hour) + 12*hour*flag(match[4] == "pm")
	}
	return second
}

var (
	dayComesFirst   = NewChoice("dates=day-first", phrase.Say("Day first"))
	monthComesFirst = NewChoice("dates=month-first", phrase.Say("Month first"))
)

// readDates dates the games. Whether the day or the month comes first is decided by the whole file, or else asked.
func (r *Results) readDates(from1904 bool) {
	readings, fits := map[string][2]time.Time{}, [2]bool{true, true}
	var twoWays *Game
	for _, g := range r.Games {
		if _, known := readings[g.Day]; known || g.Day == "" {
			continue
		}
		both := [2]time.Time{readDay(g.Day, dayFirst, from1904), readDay(g.Day, monthFirst, from1904)}
		for i := range both {
			fits[i] = fits[i] && (!both[i].IsZero() || both[1-i].IsZero())
		}
		if twoWays == nil && !both[0].Equal(both[1]) {
			twoWays = g
		}
		readings[g.Day] = both
	}
	way := flag(!fits[0])
	if twoWays != nil && fits[0] == fits[1] {
		why := phrase.Say("The file does not show how to read dates such as \"%s\" on %s. Does the day come first, or the month?",
			excerpt(twoWays.Day), twoWays.At.Within())
		way = flag(r.Ask(why, dayComesFirst, monthComesFirst) == monthComesFirst)
	}
	var unread []*Game
	for _, g := range r.Games {
		both := readings[g.Day]
		g.Date = cmp.Or(both[way], both[1-way])
		if g.Date.IsZero() && !isBlank(g.Day) {
			unread = append(unread, g)
		}
	}
	if len(unread) > 0 {
		r.Notes = append(r.Notes, phrase.Say(
			"The date is left off %s {game|games}, as \"%s\" (%s) does not name one day for certain. Write dates as 2026-01-31 to keep them.",
			len(unread), excerpt(unread[0].Day), unread[0].At.Within()))
	}
}
