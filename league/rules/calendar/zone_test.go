package calendar

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func mustZone(t testing.TB, name string) *time.Location {
	t.Helper()
	zone, err := Zone(name)
	if err != nil {
		t.Fatalf("Zone(%q): %v", name, err)
	}
	return zone
}

func wantRefusal(t *testing.T, text string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%q: got error %v, want one with %q", text, err, cause)
	}
}

// checkSentence holds an error to being a short sentence that cannot carry a
// mention, a link or broken markup from what was typed.
func checkSentence(t *testing.T, err error) {
	t.Helper()
	text := strings.ReplaceAll(err.Error(), "`@every`", "")
	if !strings.HasSuffix(text, ".") || len(text) > 300 || strings.ContainsAny(text, "@<[\n") || strings.Count(text, "`")%2 != 0 {
		t.Fatalf("not a plain sentence: %q", err)
	}
}

func TestZone(t *testing.T) {
	for text, want := range map[string]string{
		"Europe/Berlin":      "Europe/Berlin",
		" EUROPE / berlin ":  "Europe/Berlin",
		"america/new york":   "America/New_York",
		"new york":           "America/New_York",
		"São Paulo":          "America/Sao_Paulo",
		"buenos aires":       "America/Argentina/Buenos_Aires",
		"port au prince":     "America/Port-au-Prince",
		"St. Johns":          "America/St_Johns",
		"amsterdam":          "Europe/Amsterdam",
		"kiev":               "Europe/Kyiv",
		"us/eastern":         "US/Eastern",
		"UK":                 "Europe/London",
		"U.K. time":          "Europe/London",
		"India":              "Asia/Kolkata",
		"germany":            "Europe/Berlin",
		"Argentina":          "America/Argentina/Buenos_Aires",
		"South Africa":       "Africa/Johannesburg",
		"Portugal":           "Portugal",
		"EST":                "America/New_York",
		"eastern time":       "America/New_York",
		"CEST":               "Europe/Berlin",
		"PST":                "America/Los_Angeles",
		"utc":                "UTC",
		"Etc/UTC":            "UTC",
		"Australia/Victoria": "Australia/Victoria",
	} {
		if got := mustZone(t, text).String(); got != want {
			t.Errorf("Zone(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestZoneRefusals(t *testing.T) {
	for text, cause := range map[string]string{
		"":                       "nearest large city",
		"Local":                  "nearest large city",
		"Mars/Olympus":           "nearest large city",
		"../zoneinfo/UTC":        "nearest large city",
		"USA":                    "America/Chicago",
		"Australia":              "Australia/Perth",
		"Spain":                  "`Europe/Madrid` or `Atlantic/Canary`",
		"Georgia":                "Asia/Tbilisi",
		"MST":                    "America/Phoenix",
		"CST":                    "Asia/Shanghai",
		"ist":                    "`Asia/Kolkata`, `Europe/Dublin` or `Asia/Jerusalem`",
		"GMT":                    "Europe/London",
		"UTC+2":                  "Europe/Berlin",
		"+05:30":                 "Asia/Kolkata",
		"gmt−8":                  "America/Los_Angeles",
		"utc+11:11":              "nearest large city",
		"berl":                   "Europe/Berlin",
		strings.Repeat("a", 999): "too long",
	} {
		_, err := Zone(text)
		wantRefusal(t, text, err, cause)
	}
}

func TestEveryListedZoneLoadsOnceUnderItsOwnName(t *testing.T) {
	for _, entry := range offeredZones() {
		name := entry.name
		zone := mustZone(t, name)
		if zone.String() != name || mustZone(t, city(name)) != zone {
			t.Errorf("%s or its city gives another zone", name)
		}
	}
	for _, names := range zonesByKey() {
		for _, name := range names {
			if got := mustZone(t, name).String(); got != name {
				t.Errorf("%s is stored as %s", name, got)
			}
		}
	}
}

func TestSuggestionsMatchOnlyTheStartOfAWord(t *testing.T) {
	for typed, want := range map[string]string{
		"UK": "Europe/London", "India": "Asia/Kolkata", "york": "America/New_York", "germ": "Europe/Berlin Europe/Busingen", "erlin": "",
	} {
		if got := strings.Join(SuggestZones(typed), " "); got != want {
			t.Errorf("SuggestZones(%q) = %s, want %s", typed, got, want)
		}
	}
}

func TestSuggestZones(t *testing.T) {
	for typed, first := range map[string]string{
		"": "America/New_York", "ber": "Europe/Berlin", "new y": "America/New_York", "pst": "America/Los_Angeles",
		"europe/": "Europe/London", "seattle": "America/Los_Angeles", "UTC": "UTC", "a": "Europe/Athens",
	} {
		got := SuggestZones(typed)
		distinct := slices.Compact(slices.Sorted(slices.Values(got)))
		if len(got) == 0 || len(got) > 25 || got[0] != first || len(distinct) != len(got) {
			t.Errorf("SuggestZones(%q) = %v, want up to 25 distinct zones from %s", typed, got, first)
		}
	}
}

func FuzzZone(f *testing.F) {
	for _, text := range []string{"berlin", "UTC+2", "EST", "Local", "São Paulo", "\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range SuggestZones(text) {
			mustZone(t, name)
		}
		if zone, err := Zone(text); err != nil {
			checkSentence(t, err)
		} else if zone == time.Local || mustZone(t, zone.String()) != zone {
			t.Fatalf("%q gives %v, which cannot be stored by name", text, zone)
		}
	})
}
