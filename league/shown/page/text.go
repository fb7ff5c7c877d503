package page

import (
	"html"
	"html/template"
	"regexp"
	"strings"

	"podium/league/phrase"
)

// say writes a sentence as HTML. Only our own words can be bold or break a line: its values stay text.
func say(printer phrase.Printer, p phrase.Phrase) template.HTML {
	marked := printer.Render(p, func(value phrase.Arg) (string, bool) {
		const firstRightToLeft = 0x590
		if !value.Time.IsZero() {
			value.Text = printer.Text(phrase.InItsZone(value.Time))
		} else if !value.IsText() {
			return "", false
		}
		text := strings.ReplaceAll(template.HTMLEscapeString(value.Text), "*", "&#42;")
		if strings.ContainsFunc(text, func(r rune) bool { return r >= firstRightToLeft }) {
			return "<bdi>" + text + "</bdi>", true // or it could turn the rest of the line around
		}
		return text, true
	})
	marked = strings.ReplaceAll(marked, "\n", "<br>")
	for strings.Contains(marked, "**") {
		marked = strings.Replace(strings.Replace(marked, "**", "<b>", 1), "**", "</b>", 1)
	}
	return template.HTML(marked)
}

// lines writes some sentences, each on a line of its own.
func lines(printer phrase.Printer, all []phrase.Phrase) template.HTML {
	said := make([]string, len(all))
	for i, p := range all {
		said[i] = string(say(printer, p))
	}
	return template.HTML(strings.Join(said, "<br>"))
}

var ourTags = strings.NewReplacer("<b>", "", "</b>", "", "<bdi>", "", "</bdi>", "", "<br>", " ")

// Plain writes a sentence for where nothing can be bold.
func Plain(printer phrase.Printer, p phrase.Phrase) string {
	return html.UnescapeString(ourTags.Replace(string(say(printer, p))))
}

// discordMarkup is what Discord puts into text that people type, each with an id in it, and what stands in for it.
var discordMarkup = func() (all []markup) {
	escape := strings.NewReplacer("<", "&lt;", ">", "&gt;", "&", "&amp;")
	for _, m := range [][2]string{
		{`<@!?\d{17,20}>`, "@member"},
		{`<@&\d{17,20}>`, "@role"},
		{`<#\d{17,20}>`, "#channel"},
		{`<a?(:\w+:)\d{17,20}>`, "$1"},
		{`<(/[\w -]+):\d{17,20}>`, "$1"},
	} {
		all = append(all, markup{regexp.MustCompile(m[0]), m[1]}, markup{regexp.MustCompile(escape.Replace(m[0])), m[1]})
	}
	return append(all, markup{
		regexp.MustCompile(`(discord(?:app)?\.(?:com|net))/(?:channels|users|events|attachments)(?:/\d{17,20})+`), "$1/…",
	})
}()

type markup struct {
	pattern *regexp.Regexp
	standIn string
}

// WithoutIDs takes Discord's ids out of text or HTML. A whole page goes through it, so that no piece can be overlooked.
func WithoutIDs(text string) string {
	if !hasLongNumber(text) {
		return text
	}
	for _, m := range discordMarkup {
		text = m.pattern.ReplaceAllString(text, m.standIn)
	}
	return text
}

func hasLongNumber(text string) bool {
	const shortestID = 17
	digits := 0
	for i := 0; i < len(text) && digits < shortestID; i++ {
		digits++
		if text[i] < '0' || text[i] > '9' {
			digits = 0
		}
	}
	return digits == shortestID
}
