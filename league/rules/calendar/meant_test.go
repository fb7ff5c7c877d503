package calendar

import (
	"errors"
	"testing"
	"time"
)

type parser func(string, *time.Location, time.Time) (time.Time, error)

func TestDeadlinesAndAppointmentsAreReadAsMeant(t *testing.T) {
	for text, want := range map[string]string{
		"fri 07:30":                  "2027-03-12 07:30 +01",
		"fri 0730":                   "2027-03-12 07:30 +01",
		"fri 7.30pm":                 "2027-03-12 19:30 +01",
		"fri 19h30":                  "2027-03-12 19:30 +01",
		"fri 20":                     "2027-03-12 20:00 +01",
		"fri 12:30":                  "2027-03-12 12:30 +01",
		"fri 12:30am":                "2027-03-12 00:30 +01",
		"12am":                       "2027-03-12 00:00 +01",
		"noon":                       "2027-03-12 12:00 +01",
		"tomorrow morning at 7:30":   "2027-03-12 07:30 +01",
		"tonight at 9":               "2027-03-11 21:00 +01",
		"sat afternoon 3":            "2027-03-13 15:00 +01",
		"next tue 8pm":               "2027-03-16 20:00 +01",
		"2027-03-14 10:30":           "2027-03-14 10:30 +01",
		"13 apr 1930":                "2027-04-13 19:30 +02",
		"13 apr 2030h":               "2027-04-13 20:30 +02",
		"13 apr at 2030":             "2027-04-13 20:30 +02",
		"13 apr 2030 8pm":            "2030-04-13 20:00 +02",
		"13 apr 2027 2030":           "2027-04-13 20:30 +02",
		"Wednesday 19:00 UTC":        "2027-03-17 19:00 +00",
		"wed 19:00utc":               "2027-03-17 19:00 +00",
		"wed 19:00 GMT":              "2027-03-17 19:00 +00",
		"wed 7pm (UK time)":          "2027-03-17 19:00 +00",
		"wed 7pm in New York":        "2027-03-17 19:00 -04",
		"wed 7pm America/Sao_Paulo":  "2027-03-17 19:00 -03",
		"7pm ET on wed":              "2027-03-17 19:00 -04",
		"fri 7pm EST":                "2027-03-12 19:00 -05",
		"fri 7pm MST":                "2027-03-12 19:00 -07",
		"fri 7pm Central European":   "2027-03-12 19:00 +01",
		"fri 7pm UTC-3":              "2027-03-12 19:00 -03",
		"fri 7pm gmt + 2":            "2027-03-12 19:00 +02",
		"fri 19:00+02:00":            "2027-03-12 19:00 +02",
		"tomorrow 9am Auckland":      "2027-03-13 09:00 +13",
		"2027-03-14T19:00Z":          "2027-03-14 19:00 +00",
		"2027-03-14T19:00:00-05:00":  "2027-03-15 01:00 +01",
		"2027-10-31 02:30 UTC+01:00": "2027-10-31 02:30 +01",
		"in 90 minutes":              "2027-03-11 19:30 +01",
	} {
		for _, parse := range []parser{ParseEnd, ParseAppointment} {
			if got, err := parse(text, mustZone(t, "Berlin"), at(t, typedOn)); err != nil || got.Format(layout) != want {
				t.Errorf("%q is %s, %v, want %s", text, got.Format(layout), err, want)
			}
		}
	}
}

func TestDeadlinesAndAppointmentsInDoubtAreAskedAbout(t *testing.T) {
	for text, cause := range map[string]string{
		"thu 7:30":           "`7:30am` or `7:30pm`",
		"7.30":               "morning or evening",
		"thu 730":            "morning or evening",
		"thu 7h30":           "morning or evening",
		"sun 11:59":          "morning or evening",
		"2027-03-14 7:30":    "morning or evening",
		"tonight":            "Add the time",
		"tonight 2:30":       "either of two days",
		"fri morning 7pm":    "no such time",
		"fri 12am":           "either end of the day",
		"next fri 8pm":       "`12 March` or `19 March`",
		"next sun 8pm":       "`14 March` or `21 March`",
		"thu 18":             "date or a time",
		"thu 18.03":          "date or a time",
		"1/2 8pm":            "1 February or 2 January",
		"13 jan 2030":        "`20:30` for the time, or `2030-01-13`",
		"jan 13, 2045":       "year or a time",
		"13/1 2030 UTC":      "year or a time",
		"13 jan 2031":        "year or a time",
		"10 march 8pm":       "just passed",
		"28 march 02:30":     "skip 02:30",
		"31 oct 02:30":       "`UTC+02:00` for the first or `UTC+01:00`",
		"fri 8pm CST":        "Asia/Shanghai",
		"fri 8pm IST":        "Europe/Dublin",
		"fri 8pm Australia":  "more than one time zone",
		"1 july 8pm EST":     "`EDT`",
		"1 july 8pm CET":     "`CEST`",
		"1 july 8pm GMT":     "`Europe/London` or `UTC`",
		"fri 8pm UTC Berlin": "`utc`",
		"fri 13:00-14:00":    "cannot make sense",
		"fri 13:00 -14:00":   "cannot make sense",
		"fri 8pm UTC+25":     "cannot make sense",
		"8pm christmas":      "`christmas`",
		"in 2m":              "minutes or months",
	} {
		for _, parse := range []parser{ParseEnd, ParseAppointment} {
			_, err := parse(text, mustZone(t, "Berlin"), at(t, typedOn))
			if wantRefusal(t, text, err, cause); err != nil {
				checkSentence(t, err)
			}
		}
	}
}

func TestAnAppointmentNeedsATimeOfDay(t *testing.T) {
	for _, text := range []string{"thu", "tomorrow", "14 march", "14 march 2027", "14/3 2028", "2030-01-13", "13/1/2030", "fri UTC", "in 2 days"} {
		if _, err := ParseEnd(text, time.UTC, at(t, typedOn)); err != nil {
			t.Errorf("%q as a deadline: %v", text, err)
		}
		_, err := ParseAppointment(text, time.UTC, at(t, typedOn))
		wantRefusal(t, text, err, "time of day")
	}
}

func TestAnAbbreviationOfTheTypistsOwnZoneMeansThatZone(t *testing.T) {
	for zone, want := range map[string]string{"Winnipeg": "2027-03-12 20:00 -06", "Taipei": "2027-03-12 20:00 +08"} {
		if got, err := ParseAppointment("fri 8pm CST", mustZone(t, zone), at(t, typedOn)); err != nil || got.Format(layout) != want {
			t.Errorf("in %s: got %v, %v, want %s", zone, got, err, want)
		}
	}
}

func TestAZoneIsAskedForOnlyWhenItIsNeeded(t *testing.T) {
	for text, needed := range map[string]bool{
		"fri 8pm": true, "14 march": true, "fri 8pm UTC": false, "in 4 weeks": false, "<t:1805050800>": false, "2027-03-14T19:00:00Z": false,
	} {
		if _, err := ParseEnd(text, nil, at(t, typedOn)); errors.Is(err, ErrNoZone) != needed || !needed && err != nil {
			t.Errorf("%q: got %v", text, err)
		}
	}
	_, err := ParseAppointment("soon", nil, at(t, typedOn))
	wantRefusal(t, "soon", err, "`soon`")
}

func TestWholeDaysKeepTheLocalHour(t *testing.T) {
	from, berlin := at(t, "2027-10-29 23:00 +02"), mustZone(t, "Berlin")
	for text, want := range map[string]string{
		"1 week": "2027-11-05 23:00 +01", "2 days": "2027-10-31 23:00 +01", "48h": "2027-10-31 22:00 +01",
		"2d 30m": "2027-10-31 23:30 +01", "2.5 days": "2027-11-01 11:00 +01",
	} {
		got, err := Lengthen(from, text, berlin)
		if err != nil || got.Format(layout) != want {
			t.Errorf("%s later is %v, %v, want %s", text, got, err, want)
		}
		if end, err := ParseEnd("in "+text, berlin, from); err != nil || !end.Equal(got) {
			t.Errorf("in %s is %v, %v, want %s", text, end, err, want)
		}
	}
}

func TestReadSchedule(t *testing.T) {
	berlin, chicago := mustZone(t, "Berlin"), mustZone(t, "Chicago")
	for _, c := range []struct {
		typed      string
		zone       *time.Location
		text, want string
	}{
		{"Mon 19:00 UTC", nil, "Mon 19:00", "UTC"},
		{"mon 7pm EST", nil, "mon 7pm", "America/New_York"},
		{"mon 7pm CST", chicago, "mon 7pm", "America/Chicago"},
		{"mon 7pm Paris time", berlin, "mon 7pm", "Europe/Berlin"},
		{"daily 10:00", berlin, "daily 10:00", "Europe/Berlin"},
		{"30 7 * * 1 UTC", nil, "30 7 * * 1", "UTC"},
	} {
		if text, zone, err := ReadSchedule(c.typed, c.zone); err != nil || text != c.text || zone.String() != c.want {
			t.Errorf("%q is %q in %v, %v", c.typed, text, zone, err)
		}
	}
	for typed, cause := range map[string]string{
		"mon 7:30": "morning or evening", "mon night 2": "either of two days", "mon 19:00 UTC": "`Europe/Berlin`",
		"mon 19:00 UTC+2": "offset", "mon 7pm CST": "more than one",
	} {
		_, _, err := ReadSchedule(typed, berlin)
		wantRefusal(t, typed, err, cause)
	}
	if _, _, err := ReadSchedule("mon 19:00", nil); !errors.Is(err, ErrNoZone) {
		t.Errorf("with no zone: %v", err)
	}
}

func TestAScheduleInForceKeepsItsHour(t *testing.T) {
	if got := mustParse(t, "mon 7:30", "UTC", at(t, typedOn)).Describe().String(); got != "every Monday at 07:30" {
		t.Errorf("got %s", got)
	}
}
