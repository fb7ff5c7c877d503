package scoring

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var typedRecords = map[string]string{
	"":                   "[]",
	" , ":                "[]",
	"3-1":                "[3-1]",
	"3-1-1":              "[3-1-1]",
	"3/1/0":              "[3-1]",
	" 3 – 1 ":            "[3-1]",
	"3:1":                "[3-1]",
	"3 1 1":              "[3-1-1]",
	"３－１，２－２":            "[3-1 2-2]",
	"3-1,2-2;1/3  0-4-1": "[3-1 2-2 1-3 0-4-1]",
	"3 - 1, 2 - 2,":      "[3-1 2-2]",
}

func TestRecordsAreReadAsTyped(t *testing.T) {
	for text, want := range typedRecords {
		if got, err := ParseRecords(text); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestWhatIsNotARecordIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"3": "3", "3-1, two-2": "two-2", "-3-1": "-3-1", "1-2-3-4": "1-2-3-4", "1000-1": "1000-1", "3-1 2": "2", "3 1 2 2": "3", "2.5-1": "2.5-1",
	} {
		if _, err := ParseRecords(text); !errors.Is(err, NotARecordError{want}) {
			t.Errorf("%q gives %v, want %q named", text, err, want)
		}
	}
	if _, err := ParseRecords(strings.Repeat("1-0 ", MaxTypedRecords+1)); !errors.Is(err, ErrTooManyRecords) {
		t.Errorf("a long list gives %v", err)
	}
}

func FuzzParseRecords(f *testing.F) {
	for text := range typedRecords {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		records, err := ParseRecords(text)
		if err != nil {
			return
		}
		again, err := ParseRecords(strings.Trim(fmt.Sprint(records), "[]"))
		if err != nil || !slices.Equal(records, again) {
			t.Errorf("%q gives %v, which is read back as %v, %v", text, records, again, err)
		}
	})
}
