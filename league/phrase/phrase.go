// Package phrase holds sentences for users. A sentence is kept whole, with its values beside it,
// so that whoever shows it can escape users' text and localise times.
package phrase

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Phrase is a sentence of ours, or a clause that is a value of one.
type Phrase struct {
	Format string `json:"format"` // each %s stands for the next Arg
	Args   []Arg  `json:"args,omitempty"`
}

// Arg is a piece of plain text, a time or a clause.
type Arg struct {
	Text   string    `json:"text,omitempty"`
	Of     string    `json:"of,omitempty"`   // whose name Text is, so that it can be erased
	Role   string    `json:"role,omitempty"` // the ID of the role that Text stands in for
	Time   time.Time `json:"time,omitzero"`
	Clause *Phrase   `json:"clause,omitempty"`
}

// Person is someone whom a sentence can name.
type Person interface{ Named() Arg }

// Role is a role of the server, by its ID. Only the server knows its name.
type Role string

// Named lets a sentence name a role.
func (r Role) Named() Arg { return Arg{Text: "a role", Role: string(r)} }

// Say makes a phrase. A value may be a time, a person, another phrase or anything printable.
func Say(sentence string, values ...any) Phrase {
	p := Phrase{Format: sentence}
	for _, value := range values {
		switch value := value.(type) {
		case Phrase:
			p.Args = append(p.Args, Arg{Clause: &value})
		case time.Time:
			p.Args = append(p.Args, Arg{Time: value})
		case Person:
			p.Args = append(p.Args, value.Named())
		default:
			p.Args = append(p.Args, Arg{Text: fmt.Sprint(value)})
		}
	}
	return p
}

// Join puts those of some phrases that are not empty one after another, with a separator between.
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
func (p Phrase) Empty() bool { return p.Format == "" }

// Render writes the phrase out, passing each value that is not a clause through write.
func (p Phrase) Render(write func(Arg) string) string {
	var out strings.Builder
	for i, piece := range strings.Split(p.Format, "%s") {
		out.WriteString(piece)
		switch {
		case i >= len(p.Args):
		case p.Args[i].Clause != nil:
			out.WriteString(p.Args[i].Clause.Render(write))
		default:
			out.WriteString(write(p.Args[i]))
		}
	}
	return out.String()
}

// String is the phrase as plain text.
func (p Phrase) String() string {
	return p.Render(func(value Arg) string {
		if value.Time.IsZero() {
			return value.Text
		}
		return value.Time.UTC().Format("2 Jan 2006 15:04 UTC")
	})
}

// Count is a number of something whose plural takes an s.
func Count(n int, noun string) Phrase {
	if n != 1 {
		noun += "s"
	}
	return Say("%s "+noun, n)
}

// Length is a length of time, in hours if they are whole and otherwise in minutes.
func Length(length time.Duration) Phrase {
	if length%time.Hour == 0 {
		return Count(int(length.Hours()), "hour")
	}
	return Count(int(length.Minutes()), "minute")
}

// Plural is Count as plain text.
func Plural(n int, noun string) string { return Count(n, noun).String() }

// Or lists two or more choices.
func Or(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// OneLine trims users' text and puts it on one line.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Clip shortens what someone typed, for quoting back to them.
func Clip(typed string) string {
	const most = 60
	if runes := []rune(OneLine(typed)); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return OneLine(typed)
}

// Lower is what someone typed, trimmed and in lower case.
func Lower(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// Keyword is Lower with hyphens for spaces and underscores, as our keys and values are spelt.
func Keyword(typed string) string { return hyphens.Replace(Lower(typed)) }

var hyphens = strings.NewReplacer(" ", "-", "_", "-")
