package scoring

import (
	"fmt"
	"slices"
)

var outcomeNames = []string{Unsettled: "", Win: "win", Loss: "loss", Draw: "draw", Bye: "bye", Missed: "missed"}

// String is the outcome as files spell it; Unsettled is empty.
func (o Outcome) String() string { return outcomeNames[o] }

// MarshalText stores the outcome by name, so that the constants may be reordered.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (o *Outcome) UnmarshalText(text []byte) error {
	at := slices.Index(outcomeNames, string(text))
	if at < 0 {
		return fmt.Errorf("%q is not an outcome", text)
	}
	*o = Outcome(at)
	return nil
}
