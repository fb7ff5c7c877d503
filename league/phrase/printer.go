package phrase

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Printer writes phrases out in one language. The zero Printer writes English.
type Printer struct {
	Language language.Tag
	// Translate gives the language's format for an English one, or "" if it has none. It is nil for English.
	Translate func(format string) string
}

// English writes each phrase as its own format has it.
var English Printer

// Tag is the printer's language.
func (p Printer) Tag() language.Tag {
	if p.Language.IsRoot() {
		return language.English
	}
	return p.Language
}

// Text is a phrase as plain text, with its times in UTC.
func (p Printer) Text(sentence Phrase) string {
	return p.Render(sentence, func(value Arg) (string, bool) { return value.Text, value.IsText() })
}

// IsText reports whether a value is text, which no language changes.
func (a Arg) IsText() bool { return a.Clause == nil && a.Number == nil && a.Time.IsZero() }

// Render writes a phrase out. write may show any value in its own way, as by escaping it, and has to show text.
func (p Printer) Render(sentence Phrase, write func(Arg) (shown string, handled bool)) string {
	show := func(value Arg) string {
		if shown, handled := write(value); handled {
			return shown
		}
		return p.Render(value.spelt(), write)
	}
	if sentence.List != "" {
		return p.renderList(sentence, show)
	}
	var out strings.Builder
	format, next, counted := p.formatOf(sentence.Format), 0, -1
	for format != "" {
		at := strings.IndexAny(format, "%{")
		if at < 0 {
			at = len(format)
		}
		out.WriteString(format[:at])
		format = format[at:]
		if index, rest, found := cutPlaceholder(format, next); found {
			if index < len(sentence.Args) {
				out.WriteString(p.showValue(sentence.Args[index], show))
				if sentence.Args[index].Number != nil {
					counted = index
				}
			}
			format, next = rest, index+1
		} else if forms, index, rest, found := cutForms(format, counted); found && index < len(sentence.Args) {
			out.WriteString(p.formFor(sentence.Args[index], forms))
			format = rest
		} else if format != "" {
			out.WriteByte(format[0])
			format = format[1:]
		}
	}
	return out.String()
}

func (p Printer) formatOf(english string) string {
	if p.Translate == nil || !strings.ContainsFunc(strings.ReplaceAll(english, "%s", ""), unicode.IsLetter) {
		return english
	}
	if format := p.Translate(english); format != "" {
		return format
	}
	return english
}

func (p Printer) showValue(value Arg, show func(Arg) string) string {
	if value.Number != nil && !value.Ordinal {
		value = Arg{Text: strconv.FormatInt(*value.Number, 10)}
	}
	return show(value)
}

// spelt is a phrase, a place or a time in words.
func (a Arg) spelt() Phrase {
	switch {
	case a.Clause != nil:
		return *a.Clause
	case a.Number != nil:
		return ordinalOf(*a.Number)
	case a.Style == Date:
		return Say("%s %s %s", a.Time.UTC().Day(), ShortMonth(a.Time.UTC().Month()), a.Time.UTC().Year())
	}
	return Say("%s %s UTC", At(a.Time, Date), a.Time.UTC().Format("15:04"))
}

func ordinalOf(n int64) Phrase {
	switch plural.Ordinal.MatchPlural(language.English, int(n), 0, 0, 0, 0) {
	case plural.One:
		return Say("%sst", n)
	case plural.Two:
		return Say("%snd", n)
	case plural.Few:
		return Say("%srd", n)
	default:
		return Say("%sth", n)
	}
}

func (p Printer) renderList(list Phrase, show func(Arg) string) string {
	items := make([]string, len(list.Args))
	for i, value := range list.Args {
		items[i] = p.showValue(value, show)
	}
	last := len(items) - 1
	if last < 1 || list.List == Commas {
		return strings.Join(items, ", ")
	}
	ending := Say("%s and %s", strings.Join(items[:last], ", "), items[last])
	if list.List == Or {
		ending = Say("%s or %s", strings.Join(items[:last], ", "), items[last])
	}
	return p.Text(ending) // its items have been shown already
}

// cutPlaceholder reads %s or %[2]s from the start of a format, and returns the index of its value.
func cutPlaceholder(format string, next int) (index int, rest string, found bool) {
	rest, found = strings.CutPrefix(format, "%s")
	if found {
		return next, rest, true
	}
	rest, found = strings.CutPrefix(format, "%[")
	if !found {
		return 0, format, false
	}
	digits, rest, found := strings.Cut(rest, "]s")
	number, err := strconv.Atoi(digits)
	return number - 1, rest, found && err == nil && number > 0
}

// cutForms reads {one|other} or {2:one|other} from the start of a format, and returns the index of the number that chooses.
func cutForms(format string, counted int) (forms []string, index int, rest string, found bool) {
	inside, opens := strings.CutPrefix(format, "{")
	inside, rest, closes := strings.Cut(inside, "}")
	if digits, after, numbered := strings.Cut(inside, ":"); numbered {
		if number, err := strconv.Atoi(digits); err == nil {
			inside, counted = after, number-1
		}
	}
	return strings.Split(inside, "|"), counted, rest, opens && closes && counted >= 0 && strings.Contains(inside, "|")
}

// formFor chooses between a singular and a plural, by a number or by the length of a list.
func (p Printer) formFor(value Arg, forms []string) string {
	n := int64(0)
	if value.Number != nil {
		n = max(*value.Number, -*value.Number)
	} else if value.Clause != nil {
		n = int64(len(value.Clause.Args))
	}
	if plural.Cardinal.MatchPlural(p.Tag(), int(n), 0, 0, 0, 0) == plural.One {
		return forms[0]
	}
	return forms[len(forms)-1]
}
