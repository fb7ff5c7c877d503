package league

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// Phrase is a sentence of ours with users' text and times kept apart from it, so that
// whoever shows it can escape the one and localise the other.
type Phrase struct {
	Format string `json:"format"` // each %s stands for the next Arg
	Args   []Arg  `json:"args,omitempty"`
}

// Arg is a piece of plain text, or a time.
type Arg struct {
	Text string    `json:"text,omitempty"`
	Time time.Time `json:"time,omitzero"`
}

// Say makes a phrase. An argument may be a time, an entrant, another phrase or anything printable.
func Say(sentence string, values ...any) Phrase {
	var phrase Phrase
	for i, piece := range strings.Split(sentence, "%s") {
		phrase.Format += piece
		if i >= len(values) {
			continue
		}
		inner := Phrase{Format: "%s"}
		switch value := values[i].(type) {
		case Phrase:
			inner = value
		case time.Time:
			inner.Args = []Arg{{Time: value}}
		case *Entrant:
			inner.Args = []Arg{{Text: value.Name}}
		default:
			inner.Args = []Arg{{Text: fmt.Sprint(value)}}
		}
		phrase.Format += inner.Format
		phrase.Args = append(phrase.Args, inner.Args...)
	}
	return phrase
}

// Render writes the phrase out, passing each argument through text or when.
func (p Phrase) Render(text func(string) string, when func(time.Time) string) string {
	var out strings.Builder
	for i, piece := range strings.Split(p.Format, "%s") {
		out.WriteString(piece)
		switch {
		case i >= len(p.Args):
		case p.Args[i].Time.IsZero():
			out.WriteString(text(p.Args[i].Text))
		default:
			out.WriteString(when(p.Args[i].Time))
		}
	}
	return out.String()
}

// String is the phrase as plain text.
func (p Phrase) String() string {
	return p.Render(
		func(text string) string { return text },
		func(at time.Time) string { return at.UTC().Format("2 Jan 2006 15:04 UTC") },
	)
}

// Refusal is an error meant for the user: what happened and what to do.
type Refusal struct{ Phrase }

func (r Refusal) Error() string { return r.String() }

// Refuse makes a Refusal from the arguments of Say.
func Refuse(sentence string, values ...any) error { return Refusal{Say(sentence, values...)} }

// Question is the error of an operation that needs a yes first. Asking again with Edit.Sure set goes ahead.
type Question struct {
	Phrase
	Action string // what the yes does, as a button would say it
}

func (q Question) Error() string { return q.String() }

// clip shortens what someone typed, for quoting back to them.
func clip(typed string) string {
	const most = 60
	if runes := []rune(CleanName(typed)); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return CleanName(typed)
}

// Plural counts a noun that takes an s.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// RefuseCalendar makes a Refusal of an error from package calendar, whose sentences are ours and need no escaping.
func RefuseCalendar(err error) error { return Refusal{Phrase{Format: err.Error()}} }

func phraseOf(err error) Phrase {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return refusal.Phrase
	}
	return Say("%s.", err)
}
