package view

import (
	"strings"
	"unicode"
)

// maxElements is the Markdown that one message may hold. Discord takes more, but its clients stop drawing at the 200th element.
const maxElements = 150

// The shares of maxElements past which a part of a message gives up its emoji pictures.
const (
	textElements = maxElements / 2
	partElements = maxElements / 12 // a title, a field or a line of the log
)

var emoji = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x231A, Hi: 0x23FA, Stride: 1}, {Lo: 0x2600, Hi: 0x27BF, Stride: 1}, {Lo: 0x2B05, Hi: 0x2B55, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x1F000, Hi: 0x1FAFF, Stride: 1}},
}

// elements counts the Markdown in our own text, where users' marks are escaped. It errs on the high side.
func elements(text string) int {
	const whole = 4 // as many marks as a bold or underlined span has
	marks, escaped := 0, false
	for i, r := range text {
		switch startsLine := i == 0 || text[i-1] == '\n'; {
		case escaped || r == '\\':
			escaped = !escaped
		case r == '*' || r == '_':
			marks++
		case r == '`':
			marks += whole / 2
		case r == '<' || r == '[' || unicode.Is(emoji, r), startsLine && (r == '-' || unicode.IsDigit(r)):
			marks += whole
		}
	}
	return (marks + whole - 1) / whole
}

// plainEmoji escapes emoji, which Discord then leaves to the reader's font and does not count. They
// are the only elements that users' text can add.
func plainEmoji(text string) string {
	var out strings.Builder
	escaped := false
	for _, r := range text {
		if !escaped && unicode.Is(emoji, r) {
			out.WriteByte('\\')
		}
		escaped = !escaped && r == '\\'
		out.WriteRune(r)
	}
	return out.String()
}

// fit clips Markdown to a length, and makes its emoji plain text if it has more elements than its share.
func fit(text string, length, share int) string {
	if elements(text) > share {
		text = plainEmoji(text)
	}
	return clip(text, length)
}
