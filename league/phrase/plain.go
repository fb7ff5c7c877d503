package phrase

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Plain is text without the differences that keyboards and autocorrection make: letter case,
// spacing, Unicode forms, and the style of dashes and quotation marks.
func Plain(text string) string {
	return OneLine(strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		case r == '‘' || r == '’':
			return '\''
		case r == '“' || r == '”':
			return '"'
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text)))
}
