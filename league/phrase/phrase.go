// Package phrase holds sentences for users. A sentence is kept whole, with typed values beside it, so that
// a Printer can put it into a language, and whoever shows it can escape users' text and localise times.
package phrase

import (
	"fmt"
	"strings"
	"time"
)

// Phrase is a sentence of ours, a list, or a name for something that is a value of a sentence.
//
// Its Format is English, and is what a translation is looked up by. In it, %s stands for the next value and
// %[2]s for the second. {round|rounds} is the form that goes with the number before it, and {2:is|are} with the second value.
type Phrase struct {
	Format string      `json:"format"`
	Args   []Arg       `json:"args,omitempty"`
	List   Conjunction `json:"list,omitempty"` // in place of a Format, for a list of its Args
}

// Arg is a value of a sentence: users' text, a number, a time or a phrase.
type Arg struct {
	Text    string    `json:"text,omitempty"`
	Of      string    `json:"of,omitempty"`   // whose name Text is, so that it can be erased
	Role    string    `json:"role,omitempty"` // the ID of the role that Clause stands in for
	Key     bool      `json:"key,omitempty"`  // Text is one of our words that are typed, and so the same in every language
	Number  *int64    `json:"number,omitempty"`
	Ordinal bool      `json:"ordinal,omitempty"` // Number is a place
	Time    time.Time `json:"time,omitzero"`
	Style   TimeStyle `json:"style,omitempty"`
	Clause  *Phrase   `json:"clause,omitempty"`
}

// Named lets a ready value be given to Say.
func (a Arg) Named() Arg { return a }

// Person is someone whom a sentence can name.
type Person interface{ Named() Arg }

// Role is a role of the server, by its ID. Only the server knows its name.
type Role string

// Named lets a sentence name a role.
func (r Role) Named() Arg { return Arg{Role: string(r), Clause: new(Say("a role"))} }

// Key is a word that people type to Podium, such as the key of a setting.
type Key string

// Named lets a sentence name a key.
func (k Key) Named() Arg { return Arg{Text: string(k), Key: true} }

// Keys lists some words that people type.
func Keys(conjunction Conjunction, words []string) Phrase {
	list := Phrase{List: conjunction}
	for _, word := range words {
		list.Args = append(list.Args, Key(word).Named())
	}
	return list
}

// Ordinal is a place: 1st, 2nd and so on.
type Ordinal int

// Named lets a sentence name a place.
func (o Ordinal) Named() Arg { return Arg{Number: new(int64(o)), Ordinal: true} }

// TimeStyle is how much a sentence says of a time.
type TimeStyle string

// The styles.
const (
	DateAndHour  TimeStyle = ""
	WithWait     TimeStyle = "wait"      // and how long that is from now, as for a deadline
	WithWeekday  TimeStyle = "weekday"   // for times that people plan by
	Hour         TimeStyle = "hour"      // for a time of this evening
	HourWithWait TimeStyle = "hour-wait" // both
	Date         TimeStyle = "date"
)

// At is a time in a style.
func At(at time.Time, style TimeStyle) Arg { return Arg{Time: at, Style: style} }

// Say makes a phrase. A value may be a whole number, a time, a person, another phrase or, as text, anything printable.
func Say(sentence string, values ...any) Phrase {
	p := Phrase{Format: sentence}
	for _, value := range values {
		p.Args = append(p.Args, argOf(value))
	}
	return p
}

func argOf(value any) Arg {
	switch value := value.(type) {
	case Phrase:
		return Arg{Clause: &value}
	case time.Time:
		return Arg{Time: value}
	case Person:
		return value.Named()
	case int:
		return Arg{Number: new(int64(value))}
	case int64:
		return Arg{Number: &value}
	}
	return Arg{Text: fmt.Sprint(value)}
}

// Conjunction is what joins the last two of a list.
type Conjunction string

// The conjunctions.
const (
	Commas Conjunction = "commas"
	And    Conjunction = "and"
	Or     Conjunction = "or"
)

// List makes a list of values of any kind that Say takes.
func List[Value any](conjunction Conjunction, values []Value) Phrase {
	list := Phrase{List: conjunction}
	for _, value := range values {
		list.Args = append(list.Args, argOf(value))
	}
	return list
}

// Join lays out those of some whole sentences, lines or labels that are not empty. The separator has no word in it.
func Join(separator string, parts ...Phrase) Phrase {
	var joined Phrase
	for _, part := range parts {
		if !part.Empty() {
			joined.Args = append(joined.Args, Arg{Clause: &part})
		}
	}
	if len(joined.Args) == 1 {
		return *joined.Args[0].Clause
	}
	joined.Format = strings.TrimSuffix(strings.Repeat("%s"+separator, len(joined.Args)), separator)
	return joined
}

// Empty reports whether the phrase says nothing.
func (p Phrase) Empty() bool { return p.Format == "" && len(p.Args) == 0 }

// String is the phrase in English, as plain text: for logs, errors and tests. What users read goes through a Printer.
func (p Phrase) String() string { return English.Text(p) }

// Length is a length of time, in hours if they are whole and otherwise in minutes.
func Length(length time.Duration) Phrase {
	if length%time.Hour == 0 {
		return Say("%s {hour|hours}", int(length.Hours()))
	}
	return Say("%s {minute|minutes}", int(length.Minutes()))
}
