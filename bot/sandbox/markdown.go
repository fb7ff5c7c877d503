package sandbox

import (
	"regexp"
	"strings"
)

// maxElements is where Discord's clients stop drawing, although its API takes more.
const maxElements = 200

var (
	// whole matches an escape, or an element that holds no other: code, a mention, a time, a link or an emoji.
	whole = regexp.MustCompile("(?s)\\\\.|```.*?```|``.+?``|`[^`]+`|" +
		`<(?:@[!&]?|#|t:|a?:\w+:|/[^<>:]+:)\d+(?::\w)?>|@everyone|@here|https?://[^\s)]+|` +
		`[\x{1F000}-\x{1FAFF}\x{2600}-\x{27BF}\x{2B50}\x{23E9}-\x{23FA}\x{231A}\x{231B}]`)
	// styles match the elements that can hold others, with the longer of two like marks first.
	styles = []*regexp.Regexp{
		regexp.MustCompile(`(?m)^(?:#{1,3}|-#|>>>|>|\s*[-*]|\s*\d+\.) (.*)`),
		regexp.MustCompile(`(?s)\*\*(.+?)\*\*`),
		regexp.MustCompile(`(?s)__(.+?)__`),
		regexp.MustCompile(`(?s)~~(.+?)~~`),
		regexp.MustCompile(`(?s)\|\|(.+?)\|\|`),
		regexp.MustCompile(`\*([^*\s][^*]*)\*`),
		regexp.MustCompile(`\b_([^_]+)_\b`),
	}
)

// Elements counts the Markdown elements in all of a message's text: each styled span, heading,
// quote, list item, piece of code, mention, time, link and emoji.
func (m Message) Elements() (count int) {
	text := whole.ReplaceAllStringFunc(m.Text(), func(match string) string {
		if !strings.HasPrefix(match, `\`) {
			count++
		}
		return "."
	})
	for _, style := range styles {
		count += len(style.FindAllStringIndex(text, -1))
		text = style.ReplaceAllString(text, "$1")
	}
	return count
}

func (s *Sandbox) checkMarkdown(c *call, m *Message) {
	// An element takes two bytes at the least, so most messages need no counting.
	if len(m.Text()) <= 2*maxElements {
		return
	}
	if count := m.Elements(); count > maxElements {
		s.violate("%s: %d Markdown elements, of which clients draw %d, in %.60q", c.route, count, maxElements, m.Text())
	}
}
