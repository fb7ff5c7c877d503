package scoring

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// MaxTypedRecords is the longest list that ParseRecords reads.
const MaxTypedRecords = 64

// TypedRecord is a record as players write it, of matches or of games.
type TypedRecord struct{ Wins, Losses, Draws int }

// String leaves out the draws when there are none.
func (r TypedRecord) String() string {
	if r.Draws == 0 {
		return fmt.Sprintf("%d-%d", r.Wins, r.Losses)
	}
	return fmt.Sprintf("%d-%d-%d", r.Wins, r.Losses, r.Draws)
}

// NotARecordError is the part of a text that could not be read as a record.
type NotARecordError struct{ Text string }

func (e NotARecordError) Error() string { return fmt.Sprintf("%q is not a record", e.Text) }

// ErrTooManyRecords is the error of a list longer than MaxTypedRecords.
var ErrTooManyRecords = fmt.Errorf("more than %d records", MaxTypedRecords)

var (
	recordDash = regexp.MustCompile(`\s*[\p{Pd}−/:]\s*`)
	recordText = regexp.MustCompile(`^(\d{1,3})-(\d{1,3})(?:-(\d{1,3}))?$`)
	listBreak  = regexp.MustCompile(`[\s,;、]+`)
)

// ParseRecords reads records such as 3-1, 3-1-1 or 3/1, split by commas, semicolons or spaces.
// Two or three bare numbers are one record, and a blank text is none.
func ParseRecords(text string) ([]TypedRecord, error) {
	text = recordDash.ReplaceAllString(norm.NFKC.String(text), "-")
	words := strings.Fields(listBreak.ReplaceAllString(text, " "))
	if bare := strings.Join(words, "-"); !strings.Contains(text, "-") && recordText.MatchString(bare) {
		words = []string{bare}
	}
	if len(words) > MaxTypedRecords {
		return nil, ErrTooManyRecords
	}
	var records []TypedRecord
	for _, word := range words {
		parts := recordText.FindStringSubmatch(word)
		if parts == nil {
			return nil, NotARecordError{word}
		}
		var counts [3]int
		for i, digits := range parts[1:] {
			counts[i], _ = strconv.Atoi(digits) // only the draws can be missing, and are then 0
		}
		records = append(records, TypedRecord{counts[0], counts[1], counts[2]})
	}
	return records, nil
}
