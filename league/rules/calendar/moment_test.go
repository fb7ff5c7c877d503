package calendar

import (
	"testing"
	"time"
)

// typedOn is a Thursday.
const typedOn = "2027-03-11 18:00 +01"

var moments = map[string]string{
	"thu 8pm":               "2027-03-11 20:00 +01",
	"Thursday 5pm":          "2027-03-18 17:00 +01",
	"next thu 8pm":          "2027-03-18 20:00 +01",
	"8:30 PM on Sat":        "2027-03-13 20:30 +01",
	"fri night at 9":        "2027-03-12 21:00 +01",
	"thu":                   "2027-03-11 00:00 +01",
	"tomorrow 19:30":        "2027-03-12 19:30 +01",
	"tomorrow 19.05":        "2027-03-12 19:05 +01",
	"tonight 8pm":           "2027-03-11 20:00 +01",
	"tonight 8:30":          "2027-03-11 20:30 +01",
	"today 9am":             "2027-03-11 09:00 +01",
	"20:00":                 "2027-03-11 20:00 +01",
	"18:00":                 "2027-03-12 18:00 +01",
	"19h30":                 "2027-03-11 19:30 +01",
	"2027-03-14":            "2027-03-14 00:00 +01",
	"2027-03-14 19:00":      "2027-03-14 19:00 +01",
	"2027-03-14T19:00:00":   "2027-03-14 19:00 +01",
	"2027-03-28 02:30":      "2027-03-28 03:30 +02",
	"2027-10-31 02:30":      "2027-10-31 02:30 +02",
	"14 march":              "2027-03-14 00:00 +01",
	"14 march 20:30":        "2027-03-14 20:30 +01",
	"march 14 7pm":          "2027-03-14 19:00 +01",
	"7pm march 14":          "2027-03-14 19:00 +01",
	"19:00 march 14":        "2027-03-14 19:00 +01",
	"March 14th, 2028, 7pm": "2028-03-14 19:00 +01",
	"Sun, 14th of Mar noon": "2027-03-14 12:00 +01",
	"1 feb":                 "2028-02-01 00:00 +01",
	"29 feb":                "2028-02-29 00:00 +01",
	"14/03 7pm":             "2027-03-14 19:00 +01",
	"3/14/27":               "2027-03-14 00:00 +01",
	"14.03.2027 19.00":      "2027-03-14 19:00 +01",
	"14.3. 19:00":           "2027-03-14 19:00 +01",
	"5/5":                   "2027-05-05 00:00 +02",
	"fri 7pm EST":           "2027-03-12 19:00 -05",
	"13 jan 2030 8pm UTC+2": "2030-01-13 20:00 +02",
	"in 2 hours":            "2027-03-11 20:00 +01",
	"now":                   typedOn,
	"<t:1805050800:F>":      "2027-03-14 20:00 +01",
	"<t:1805050800>":        "2027-03-14 20:00 +01",
}

func TestParseTime(t *testing.T) {
	for text, want := range moments {
		got, err := ParseTime(text, mustZone(t, "Berlin"), at(t, typedOn))
		if err != nil || got.Format(layout) != want {
			t.Errorf("ParseTime(%q) = %s, %v, want %s", text, got.Format(layout), err, want)
		}
	}
}

func TestTodayIsTheZonesOwn(t *testing.T) {
	got, err := ParseTime("tomorrow 9am", mustZone(t, "Auckland"), at(t, typedOn))
	if want := "2027-03-13 09:00 +13"; err != nil || got.Format(layout) != want {
		t.Errorf("got %v, %v, want %s", got, err, want)
	}
}

func TestParseEnd(t *testing.T) {
	for text, want := range map[string]string{
		"2027-03-28":   "2027-03-28 23:59 +02",
		"11 march":     "2027-03-11 23:59 +01",
		"thu":          "2027-03-11 23:59 +01",
		"tomorrow":     "2027-03-12 23:59 +01",
		"14 march 7pm": "2027-03-14 19:00 +01",
	} {
		got, err := ParseEnd(text, mustZone(t, "Berlin"), at(t, typedOn))
		if err != nil || got.Format(layout) != want {
			t.Errorf("ParseEnd(%q) = %s, %v, want %s", text, got.Format(layout), err, want)
		}
	}
}

func TestParseTimeRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"":               "no day or time",
		"01/02":          "1 February or 2 January",
		"01.02.2028 7pm": "1 February or 2 January",
		"14.03":          "date or a time",
		"30 feb":         "no such date",
		"2027-13-01":     "no such date",
		"0/0":            "no such date",
		"thu 8":          "`8am` or `8pm`",
		"tonight 1am":    "either of two days",
		"fri evening":    "Add the time",
		"mon 14 march":   "is a Sunday",
		"thu 8pm XYZ":    "`xyz`",
		"thu or fri 8pm": "`or`",
		"march 7:30pm":   "`march`",
		"march 2028":     "`march`",
		"<@123>":         "cannot read",
		"in a while":     "length of time",
	} {
		_, err := ParseTime(text, time.UTC, at(t, typedOn))
		wantRefusal(t, text, err, cause)
	}
}

func lengthOf(text string) (time.Duration, error) {
	from := time.Unix(0, 0)
	to, err := Lengthen(from, text, nil)
	return to.Sub(from), err
}

func TestLengths(t *testing.T) {
	for text, hours := range map[string]float64{
		"2 days": 48, "36h": 36, "1 Week": 168, "1d 12h": 36, "1d12h": 36, "a day": 24, "+2d": 48,
		"1 day, 6 hours and 30 mins": 30.5, "1.5 days": 36, "1,5h": 1.5, "52 weeks": 8736,
	} {
		if got, err := lengthOf(text); err != nil || got.Hours() != hours {
			t.Errorf("%q is %v, %v, want %vh", text, got, err, hours)
		}
	}
	for text, cause := range map[string]string{
		"": "not a number of", "2": "not a number of", "-1d": "not a number of", "1 month": "not a number of",
		"1d 12": "not a number of", "1,000h": "not a number of", "0h": "a minute to a year",
		"53 weeks": "a minute to a year", "99999999999999999999d": "a minute to a year",
	} {
		_, err := lengthOf(text)
		wantRefusal(t, text, err, cause)
	}
}

func FuzzParseTime(f *testing.F) {
	for text := range moments {
		f.Add(text)
	}
	zone, now := mustZone(f, "Santiago"), at(f, typedOn)
	f.Fuzz(func(t *testing.T, text string) {
		start, err := ParseTime(text, zone, now)
		if err != nil {
			checkSentence(t, err)
			return
		}
		end, err := ParseEnd(text, zone, now)
		if err != nil { // A deadline is asked about more readily.
			checkSentence(t, err)
		} else if gap := end.Sub(start); start.IsZero() || gap < 0 || gap > 25*time.Hour {
			t.Fatalf("%q starts %v and ends %v", text, start, end)
		}
	})
}

func FuzzLengthen(f *testing.F) {
	for _, text := range []string{"2 days", "1d 12h", "1,5h", "an hour and 5m", "9999w"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if length, err := lengthOf(text); err != nil {
			checkSentence(t, err)
		} else if length < time.Minute || length > longestDuration {
			t.Fatalf("%q is %v", text, length)
		}
	})
}
