package calendar

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"podium/league/phrase"
)

const longestCycleDays = 366

var scheduleHint = phrase.Say("Type a schedule such as `mon 19:00`, `every 2 weeks sunday 8pm` or `daily 09:00`.")

var (
	cronPattern     = regexp.MustCompile(`^[\d*?,/-]+ [\d*?,/-]+ [\d*?,/-]\S*(?: |$)`)
	cyclePattern    = regexp.MustCompile(`\bevery (\d+|other|second|two|third|three|four)(?:st|nd|rd|th)?(?: ?(day|week)s?)?\b`)
	biweeklyPattern = regexp.MustCompile(`\b(?:fortnight(?:ly)?|bi-?weekly)\b`)
	weeklyPattern   = regexp.MustCompile(`\bweek(?:ly)?\b`)
	dailyPattern    = regexp.MustCompile(`\b(?:daily|every ?day|each day)\b`)
	daySpanPattern  = regexp.MustCompile(`\b` + weekdayWords + `(?:(?: ?- ?| to )` + weekdayWords + `)?\b`)
	dayGroups       = strings.NewReplacer("weekdays", "mon-fri", "weekday", "mon-fri", "weekends", "sat-sun", "weekend", "sat-sun")
	countWords      = map[string]int{"other": 2, "second": 2, "two": 2, "third": 3, "three": 3, "four": 4}
)

// Parse reads a schedule in words ("Mondays at 7pm", "mon,thu 19:30", "every 2
// weeks sunday 8pm", "daily 09:00") or as five-field cron. It first fires at or
// after anchor, and every-N-weeks counts from that firing, so the same text,
// zone and anchor always give the same schedule.
//
// It is for schedules that are in force, in which "mon 7:30" has to stay 07:30.
// What someone has just typed goes through ReadSchedule first.
func Parse(text string, zone *time.Location, anchor time.Time) (Schedule, error) {
	return parseSchedule(text, zone, anchor, trustAnyHour)
}

// ReadSchedule checks a schedule that has just been typed for a league in the given zone, or in
// none yet if that is nil. It returns the text to keep for Parse, and the league's zone, which the
// schedule may supply but not contradict. With no zone from either, the error is ErrNoZone.
func ReadSchedule(typed string, zone *time.Location) (string, *time.Location, error) {
	if err := checkLength(typed); err != nil {
		return "", nil, err
	}
	text, named := cutZone(typed)
	if _, err := parseSchedule(text, time.UTC, time.Unix(0, 0), trustTwoDigits); err != nil {
		return "", nil, err
	}
	switch {
	case named == "" && zone == nil:
		return "", nil, ErrNoZone
	case named == "" || isCalled(zone, named):
		return text, zone, nil
	}
	stated, err := Zone(named)
	switch {
	case err != nil:
		return "", nil, err
	case zone != nil && seasonsOf(zone) != seasonsOf(stated):
		return "", nil, phrase.Refuse("The league's time zone is `%s`. Give the time on its clocks, or change the time zone to `%s` too.",
			zone, stated)
	}
	return text, cmp.Or(zone, stated), nil
}

func parseSchedule(text string, zone *time.Location, anchor time.Time, trustedFrom int) (Schedule, error) {
	if err := checkLength(text); err != nil {
		return Schedule{}, err
	}
	text = tidy(text)
	repeat := always
	var err error
	switch {
	case strings.Contains(text, "tz="):
		err = phrase.Refuse("Leave `TZ=` out of the schedule, and give the time zone on its own.")
	case strings.HasPrefix(text, "@"):
		err = phrase.Refuse("Shortcuts such as `@every` name no time of day. %s", scheduleHint)
	case !cronPattern.MatchString(text):
		text, repeat, err = wordsToCron(text, trustedFrom)
	}
	if err != nil {
		return Schedule{}, err
	}
	times, err := parseCron(text)
	if err != nil {
		return Schedule{}, err
	}
	s := Schedule{times: times, cycle: always, zone: zone}
	s.first = s.wallAfter(anchor.Add(-time.Nanosecond))
	s.cycle = repeat
	return s, nil
}

func parseCron(text string) (cron.SpecSchedule, error) {
	parsed, err := cron.ParseStandard(text)
	times, ok := parsed.(*cron.SpecSchedule)
	if err != nil || !ok {
		return cron.SpecSchedule{}, phrase.Refuse("Cron takes five fields: minute (0-59), hour (0-23), day (1-31), month (1-12) " +
			"and weekday (0-6, Sunday is 0), such as `0 19 * * 1`. Words work too: `mon 19:00`.")
	}
	times.Location = time.UTC
	// The years that cron searches from here hold every date there is.
	beforeLeapYear := time.Date(2023, time.December, 31, 0, 0, 0, 0, time.UTC)
	if times.Minute == 0 || times.Hour == 0 || times.Next(beforeLeapYear).IsZero() {
		return cron.SpecSchedule{}, phrase.Refuse("That schedule never fires: no date and time matches it. %s", scheduleHint)
	}
	return *times, nil
}

func wordsToCron(text string, trustedFrom int) (string, cycle, error) {
	r := &reader{dayGroups.Replace(text)}
	repeat, daily, err := r.takeCycle()
	if err != nil {
		return "", repeat, err
	}
	weekdays := r.takeWeekdays()
	typed, err := r.takeClock()
	if err := cmp.Or(err, r.finish(scheduleHint)); err != nil {
		return "", repeat, err
	}
	switch {
	case daily && weekdays != "":
		return "", repeat, phrase.Refuse("Count in days or name weekdays, but not both. %s", scheduleHint)
	case !daily && weekdays == "":
		return "", repeat, phrase.Refuse("The schedule needs a day. %s", scheduleHint)
	case typed == nil:
		return "", repeat, phrase.Refuse("The schedule needs a time of day. %s", scheduleHint)
	}
	clock, err := typed.sinceMidnight(trustedFrom)
	return fmt.Sprintf("%d %d * * %s", clock%time.Hour/time.Minute, clock/time.Hour, cmp.Or(weekdays, "*")), repeat, err
}

// takeCycle takes how often the schedule repeats, and whether that is in days.
func (r *reader) takeCycle() (repeat cycle, daily bool, err error) {
	parts := r.take(cyclePattern)
	if parts == nil {
		if r.take(biweeklyPattern) != nil {
			return cycle{count: 2, days: 7}, false, nil
		}
		return always, r.take(weeklyPattern) == nil && r.take(dailyPattern) != nil, nil
	}
	if parts[2] == "" && parts[1] != "other" {
		// "Every second Sunday" is fortnightly to some and monthly to others.
		return always, false, phrase.Refuse("Say how many weeks or days apart. %s", scheduleHint)
	}
	repeat = cycle{count: cmp.Or(countWords[parts[1]], number(parts[1])), days: 7}
	daily = parts[2] == "day"
	if daily {
		repeat.days = 1
	}
	if repeat.count < 1 || repeat.count > longestCycleDays/repeat.days {
		return always, false, phrase.Refuse("A schedule repeats every 1 to 52 weeks, or every 1 to 366 days.")
	}
	return repeat, daily, nil
}

// takeWeekdays takes every weekday and span of weekdays, as a cron field.
func (r *reader) takeWeekdays() string {
	var days []string
	for span := r.take(daySpanPattern); span != nil; span = r.take(daySpanPattern) {
		from, to := weekdayCalled(span[1]), weekdayCalled(cmp.Or(span[2], span[1]))
		for ahead := range (to-from+7)%7 + 1 {
			days = append(days, fmt.Sprintf("%d", (from+ahead)%7))
		}
	}
	return strings.Join(days, ",")
}
