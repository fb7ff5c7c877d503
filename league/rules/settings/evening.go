package settings

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/league/phrase"
)

// OnClock reports whether rounds last some minutes, one after another.
func (s *Settings) OnClock() bool { return s.RoundMinutes > 0 }

// GivesStrikes reports whether silent rounds can drop a player.
func (s *Settings) GivesStrikes() bool { return s.Strikes > 0 && !s.OnClock() }

func onClock(s *Settings) phrase.Phrase {
	return unless(s.OnClock(), phrase.Say("it is for rounds on a clock; set round-minutes first"))
}

func offClock(s *Settings) phrase.Phrase {
	return unless(!s.OnClock(), phrase.Say("on a clock a table can run out of time with everyone playing, so nobody gets a strike"))
}

// pace is those settings whose defaults depend on whether a round takes days or minutes.
type pace struct {
	confirm   time.Duration
	reminders []time.Duration
	unplayed  Unplayed
	checkIn   int
}

var (
	weekly  = pace{24 * time.Hour, []time.Duration{48 * time.Hour, 12 * time.Hour}, UnplayedLoss, 0}
	evening = pace{5 * time.Minute, []time.Duration{10 * time.Minute}, UnplayedHold, 60}
)

// followClock moves what is still at the defaults of the other pace, if the clock has been turned on or off.
func followClock(s, before *Settings) {
	switch {
	case s.OnClock() && !before.OnClock():
		s.changePace(weekly, evening)
		s.AutoRounds = s.AutoRounds || s.Rounds == 0
	case before.OnClock() && !s.OnClock():
		s.changePace(evening, weekly)
	}
}

func (s *Settings) changePace(from, to pace) {
	if s.Confirm == from.confirm {
		s.Confirm = to.confirm
	}
	if slices.Equal(s.Reminders, from.reminders) {
		s.Reminders = slices.Clone(to.reminders)
	}
	if s.Unplayed == from.unplayed {
		s.Unplayed = to.unplayed
	}
	if s.CheckIn == from.checkIn {
		s.CheckIn = to.checkIn
	}
}

const (
	hoursText   = `(?:hours?|hrs?|h)`
	minutesText = `(?:minutes?|mins?|m)`
)

var (
	lengthText = regexp.MustCompile(`^(?:(\d{1,4})|(?:(\d{1,4}) ?` + hoursText + `)? ?(?:(\d{1,5}) ?` + minutesText + `)?)$`)
	listedText = regexp.MustCompile(`\d+(?: ?` + hoursText + `(?:\d+` + minutesText + `)?| ?` + minutesText + `)?|[^,;>\s]+`)
)

// readLength reads hours and minutes. A bare number is of some unit.
func readLength(text string, unit, least, most time.Duration) (length time.Duration, ok bool) {
	match := lengthText.FindStringSubmatch(text)
	if match == nil || text == "" {
		return 0, false
	}
	for i, unit := range []time.Duration{unit, time.Hour, time.Minute} {
		n, _ := strconv.Atoi(match[i+1])
		length += time.Duration(n) * unit
	}
	return length, length >= least && length <= most
}

func writeHours(length time.Duration) string {
	if length%time.Hour == 0 {
		return strconv.Itoa(int(length.Hours()))
	}
	return strconv.Itoa(int(length.Minutes())) + "m"
}

// sayLengths names the unit that writeHours leaves to be understood.
func sayLengths(lengths ...time.Duration) phrase.Phrase {
	if len(lengths) == 0 {
		return phrase.Say("%s", phrase.Key(Off))
	}
	said := make([]phrase.Phrase, len(lengths))
	for i, length := range lengths {
		said[i] = phrase.Length(length)
	}
	return phrase.List(phrase.Commas, said)
}

// minutes is a number of them, or off.
func minutes(least, most int, field func(*Settings) *int, examples ...string) value {
	v := number(least, most, field, examples...)
	v.allowed = always(phrase.Say("a number of minutes from %s to %s", least, most))
	v.set = func(s *Settings, text string) bool {
		length, ok := readLength(text, time.Minute, 0, time.Duration(most)*time.Minute)
		*field(s) = int(length.Minutes())
		return ok && (length == 0 || *field(s) >= least)
	}
	return v.or(Off, 0, field)
}

var confirmTime = value{
	get: func(s *Settings) string { return writeHours(s.Confirm) },
	set: func(s *Settings, text string) (ok bool) {
		s.Confirm, ok = readLength(text, time.Hour, time.Minute, 336*time.Hour)
		return ok
	},
	shown:    func(s *Settings) phrase.Phrase { return sayLengths(s.Confirm) },
	allowed:  always(phrase.Say("a number of hours from 1 to 336, or minutes such as 5m")),
	examples: byPace([]string{"12", "24", "48"}, []string{"3m", "5m", "10m"}),
}

var reminders = value{
	get: func(s *Settings) string {
		var items []string
		for _, before := range s.Reminders {
			items = append(items, writeHours(before))
		}
		return cmp.Or(strings.Join(items, ","), Off)
	},
	set: func(s *Settings, text string) bool {
		s.Reminders = nil
		if IsOff(text) || text == "0" {
			return true
		}
		items, unit := listedText.FindAllString(strings.ReplaceAll(text, "and", " "), -1), time.Hour
		for _, item := range slices.Backward(items) {
			before, ok := readLength(item, unit, time.Minute, 720*time.Hour)
			if !ok {
				return false
			}
			if len(s.Reminders) == 0 && strings.Contains(item, " m") { // as in "10 and 5 minutes"
				unit = time.Minute
			}
			s.Reminders = append(s.Reminders, before)
		}
		slices.SortFunc(s.Reminders, func(a, b time.Duration) int { return cmp.Compare(b, a) })
		s.Reminders = slices.Compact(s.Reminders)
		return len(s.Reminders) >= 1 && len(s.Reminders) <= 5
	},
	shown:    func(s *Settings) phrase.Phrase { return sayLengths(s.Reminders...) },
	allowed:  always(phrase.Say("up to five numbers of hours from 1 to 720, such as 48,12, or of minutes, such as 10m; or off")),
	examples: byPace([]string{"48,12", "24", "72,24,3", Off}, []string{"10m", "15m,5m", Off}),
}

func byPace(weekly, evening []string) func(*Settings) []string {
	return func(s *Settings) []string {
		if s.OnClock() {
			return evening
		}
		return weekly
	}
}

const auto = "auto"

var autoText = regexp.MustCompile(`^auto(?:matic)?(?: \((.+)\))?$`)

// orAuto lets a value follow the size of the field. What that has come to is written beside it.
func (v value) orAuto(follows func(*Settings) *bool) value {
	return value{
		get: func(s *Settings) string {
			switch {
			case !*follows(s):
				return v.get(s)
			case v.get(s) == Off:
				return auto
			}
			return auto + " (" + v.get(s) + ")"
		},
		set: func(s *Settings, text string) bool {
			match, followed := autoText.FindStringSubmatch(text), *follows(s)
			*follows(s) = match != nil
			if match == nil {
				return v.set(s, text)
			}
			return followed && match[1] == "" || v.set(s, cmp.Or(match[1], Off))
		},
		allowed: func(s *Settings) phrase.Phrase {
			return phrase.Say("%s; or auto, for the size of the field", v.allowed(s))
		},
		examples: func(s *Settings) []string { return append(slices.Clone(v.examples(s)), auto) },
	}
}
