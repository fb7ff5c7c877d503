package calendar

import (
	"strings"
	"testing"
	"time"
)

const layout = "2006-01-02 15:04 -07"

func at(t testing.TB, text string) time.Time {
	t.Helper()
	moment, err := time.Parse(layout, text)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

func mustParse(t testing.TB, text, zone string, anchor time.Time) Schedule {
	t.Helper()
	s, err := Parse(text, mustZone(t, zone), anchor)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return s
}

var schedulesInWords = map[string]string{
	"mon 19:00":                    "every Monday at 19:00",
	"Mondays at 7pm":               "every Monday at 19:00",
	"  7 P.M. every Monday. ":      "every Monday at 19:00",
	"weekly on mon 19h":            "every Monday at 19:00",
	"monday evenings at 7":         "every Monday at 19:00",
	"mon 1900":                     "every Monday at 19:00",
	"mon,thu 19:30":                "every Monday and Thursday at 19:30",
	"Thurs & Mon @ 19.30":          "every Monday and Thursday at 19:30",
	"sun/tues/weds noon":           "every Tuesday, Wednesday and Sunday at 12:00",
	"fri–sun 12am":                 "every Friday, Saturday and Sunday at 00:00",
	"weekends 12pm":                "every Saturday and Sunday at 12:00",
	"every 2 weeks sunday 8pm":     "every 2 weeks on Sunday at 20:00",
	"every other Sunday at 8:15pm": "every 2 weeks on Sunday at 20:15",
	"fortnightly sat 10am":         "every 2 weeks on Saturday at 10:00",
	"every 1 week sat 10am":        "every Saturday at 10:00",
	"daily 09:00":                  "every day at 09:00",
	"every day at 9am":             "every day at 09:00",
	"every 3 days 18:00":           "every 3 days at 18:00",
	"0 19 * * 1":                   "every Monday at 19:00",
	"0 19 * * MON-WED":             "every Monday, Tuesday and Wednesday at 19:00",
	"30 8,20 1,15 * *":             "on day 1 and 15 of every month at 08:30 and 20:30",
	"0 9 29 feb *":                 "on day 29 of February at 09:00",
	"0 9 1 * 5":                    "every Friday and on day 1 of every month at 09:00",
	"0 9 * 6-7 0":                  "every Sunday in June and July at 09:00",
	"5 * * * *":                    "every day at :05 past each hour",
	"* * * * *":                    "every minute",
	"*/5 * * * *":                  "every 5 minutes",
	"*/15 * * * 6":                 "every Saturday, every 15 minutes",
	"*/5 19,20 * * 1":              "every Monday, every 5 minutes for an hour from 19 and 20 o'clock",
	"0,30 19 * * 1":                "every Monday at 19:00 and 19:30",
	"*/25 * * * *":                 "every day at :00, :25 and :50 past each hour",
	"10,40 9-12 * * *":             "every day at :10 and :40 past 09, 10, 11 and 12 o'clock",
}

func TestScheduleInWords(t *testing.T) {
	for text, want := range schedulesInWords {
		if got := mustParse(t, text, "UTC", at(t, "2027-01-02 09:00 +00")).Describe().String(); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestScheduleRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"":                         "needs a day",
		"19:00":                    "needs a day",
		"every 2 weeks 19:00":      "needs a day",
		"monday":                   "needs a time",
		"mon 7":                    "`7am` or `7pm`",
		"mon 25:00":                "no such time",
		"mon 19:60":                "no such time",
		"sun midnight":             "`23:59`",
		"mon 19:00 thu 20:00":      "`20:00`",
		"mon 7pm EST":              "`est`",
		"mondya 7pm":               "`mondya`",
		"first monday 7pm":         "`first`",
		"every second sunday 8pm":  "how many weeks",
		"daily mon 7pm":            "not both",
		"every 0 weeks mon 7pm":    "1 to 52",
		"every 53 weeks mon 7pm":   "1 to 52",
		"0 0 30 2 *":               "never fires",
		", 0 * * *":                "never fires",
		"0 0 , * *":                "never fires",
		"0 19 * *":                 "five fields",
		"0 0 19 * * 1":             "five fields",
		"0 19 * * 7":               "Sunday is 0",
		"TZ=UTC":                   "on its own",
		"CRON_TZ=UTC 0 19 * * 1":   "on its own",
		"@every 336h":              "Shortcuts",
		strings.Repeat("mon ", 99): "too long",
	} {
		_, err := Parse(text, time.UTC, at(t, "2027-01-02 09:00 +00"))
		wantRefusal(t, text, err, cause)
	}
}

func TestFirings(t *testing.T) {
	for _, c := range []struct{ name, text, zone, anchor, want string }{
		{"at the anchor", "mon 19:00", "Berlin", "2027-01-04 19:00 +01", "2027-01-04 19:00 +01, 2027-01-11 19:00 +01"},
		{"just missed", "mon 19:00", "Berlin", "2027-01-04 19:01 +01", "2027-01-11 19:00 +01"},
		{"fortnights keep the hour", "every 2 weeks sun 8pm", "Berlin", "2027-03-15 12:00 +01", "2027-03-21 20:00 +01, 2027-04-04 20:00 +02, 2027-04-18 20:00 +02"},
		{"two days a fortnight", "every 2 weeks mon,thu 9am", "UTC", "2027-12-22 12:00 +00", "2027-12-23 09:00 +00, 2027-12-27 09:00 +00, 2028-01-06 09:00 +00"},
		{"days across a month", "every 3 days 9am", "UTC", "2027-01-29 12:00 +00", "2027-01-30 09:00 +00, 2027-02-02 09:00 +00"},
		{"skipped time", "sun 02:30", "Berlin", "2027-03-22 00:00 +01", "2027-03-28 03:30 +02, 2027-04-04 02:30 +02"},
		{"repeated time", "sun 02:30", "Berlin", "2027-10-25 00:00 +02", "2027-10-31 02:30 +02, 2027-11-07 02:30 +01"},
		{"skipped time in the west", "30 2 * * 0", "New York", "2027-03-08 00:00 -05", "2027-03-14 03:30 -04, 2027-03-21 02:30 -04"},
		{"skipped midnight", "sun 00:00", "Santiago", "2027-09-01 00:00 -04", "2027-09-05 01:00 -03, 2027-09-12 00:00 -03"},
		{"repeated last hour", "sat 23:30", "Santiago", "2027-04-01 00:00 -03", "2027-04-03 23:30 -03, 2027-04-10 23:30 -04"},
		{"hourly over a gap", "30 * * * *", "Berlin", "2027-03-28 01:00 +01", "2027-03-28 01:30 +01, 2027-03-28 03:30 +02, 2027-03-28 04:30 +02"},
		{"minutes over a gap", "* * * * *", "Berlin", "2027-03-28 01:59 +01", "2027-03-28 01:59 +01, 2027-03-28 03:00 +02, 2027-03-28 03:01 +02"},
		{"twice an evening", "0,30 19 * * 1", "UTC", "2027-01-02 09:00 +00", "2027-01-04 19:00 +00, 2027-01-04 19:30 +00, 2027-01-11 19:00 +00"},
		{"no leap day in 2100", "0 0 29 2 *", "UTC", "2096-01-01 00:00 +00", "2096-02-29 00:00 +00, 2104-02-29 00:00 +00"},
	} {
		s := mustParse(t, c.text, c.zone, at(t, c.anchor))
		firing := at(t, c.anchor).AddDate(-1, 0, 0)
		for want := range strings.SplitSeq(c.want, ", ") {
			if firing = s.Next(firing); firing.Format(layout) != want {
				t.Errorf("%s: fires %s, want %s", c.name, firing.Format(layout), want)
			}
		}
	}
}

// The bot asks at any moment, and not only at the last firing.
func TestDailyFiresOnceADayWheneverAsked(t *testing.T) {
	for _, name := range []string{"Berlin", "New York", "Santiago", "Lord Howe", "Havana"} {
		for _, clock := range []string{"00:00", "00:30", "01:30", "02:00", "02:30", "23:30"} {
			start := time.Date(2027, 1, 1, 0, 0, 0, 0, mustZone(t, name))
			s := mustParse(t, "daily "+clock, name, start)
			firing := s.Next(start.Add(-time.Second))
			for days := range 365 {
				if firing.YearDay() != days+1 {
					t.Fatalf("%s in %s: firing %d is at %v", clock, name, days+1, firing)
				}
				next := s.Next(firing)
				for _, asked := range []time.Time{firing.Add(45 * time.Minute), next.Add(-time.Nanosecond)} {
					if got := s.Next(asked); !got.Equal(next) {
						t.Fatalf("%s in %s: Next(%v) = %v, want %v", clock, name, asked, got, next)
					}
				}
				firing = next
			}
		}
	}
}

func TestDeadline(t *testing.T) {
	for _, c := range []struct{ text, paired, want string }{
		{"mon 19:00", "2027-01-04 19:00 +00", "2027-01-11 19:00 +00"},
		{"mon 19:00", "2027-01-04 18:00 +00", "2027-01-11 19:00 +00"},
		{"mon 19:00", "2027-01-08 07:00 +00", "2027-01-11 19:00 +00"},
		{"mon 19:00", "2027-01-08 07:01 +00", "2027-01-18 19:00 +00"},
		{"mon 19:00", "2026-12-01 12:00 +00", "2027-01-04 19:00 +00"},
		{"* * * * *", "2027-01-04 19:00 +00", "2027-01-04 19:01 +00"},
		{"*/5 * * * *", "2027-01-04 19:02 +00", "2027-01-04 19:05 +00"},
		{"*/5 * * * *", "2027-01-04 19:03 +00", "2027-01-04 19:10 +00"},
		{"0,30 19 * * 1", "2027-01-04 19:00 +00", "2027-01-04 19:30 +00"},
		{"0,30 19 * * 1", "2027-01-04 19:30 +00", "2027-01-11 19:00 +00"},
		{"mon,tue 19:00", "2027-01-04 19:01 +00", "2027-01-05 19:00 +00"},
		{"mon,tue 19:00", "2027-01-05 19:01 +00", "2027-01-11 19:00 +00"},
		{"every 2 weeks mon 19:00", "2027-01-11 12:00 +00", "2027-01-18 19:00 +00"},
		{"every 2 weeks mon 19:00", "2027-01-12 12:00 +00", "2027-02-01 19:00 +00"},
		{"every 2 weeks mon 19:00", "2026-12-30 12:00 +00", "2027-01-18 19:00 +00"},
	} {
		s := mustParse(t, c.text, "UTC", at(t, "2027-01-02 09:00 +00"))
		if got := s.Deadline(at(t, c.paired)).Format(layout); got != c.want {
			t.Errorf("%s, paired %s: deadline %s, want %s", c.text, c.paired, got, c.want)
		}
	}
}

// A league parses its schedule each time that it needs it.
func BenchmarkParseAndNext(b *testing.B) {
	now := at(b, "2027-01-02 09:00 +00")
	for _, text := range []string{"mon 19:00", "every 2 weeks sunday 8pm", "* * * * *"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				mustParse(b, text, "Europe/Berlin", now).Next(now)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for text := range schedulesInWords {
		f.Add(text, uint32(1_800_000_000))
	}
	zone := mustZone(f, "Santiago")
	f.Fuzz(func(t *testing.T, text string, seconds uint32) {
		anchor := time.Unix(int64(seconds), 0)
		s, err := Parse(text, zone, anchor)
		if err != nil {
			checkSentence(t, err)
			return
		}
		first := s.Next(anchor.Add(-time.Hour))
		second := s.Next(first)
		if first.Before(anchor) || second.Sub(first) < time.Minute || !s.Deadline(first).Equal(second) {
			t.Fatalf("%q (%v) from %v fires at %v and %v", text, s, anchor, first, second)
		}
	})
}
