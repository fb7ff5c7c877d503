package phrase

import (
	"strings"
	"unicode"
)

// OneLine trims users' text and puts it on one line.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Clip shortens what someone typed, for quoting back to them.
func Clip(typed string) string {
	const most = 61
	return Shorten(OneLine(typed), most)
}

// Shorten cuts text down to some number of characters, of which the last then shows the cut.
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// Lower is what someone typed, trimmed and in lower case.
func Lower(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// Keyword is Lower with hyphens for spaces and underscores, as our keys and values are spelt.
func Keyword(typed string) string { return hyphens.Replace(Lower(typed)) }

var hyphens = strings.NewReplacer(" ", "-", "_", "-")
