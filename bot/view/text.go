// Package view turns league values into Discord messages. Its functions are pure, and it is
// the one place that escapes users' text and keeps within Discord's size limits.
package view

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/text/unicode/bidi"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// The colours of an embed's edge.
const (
	blue  = 0x5865F2
	green = 0x3BA55D
	amber = 0xF0B232
	grey  = 0x80848E
)

// harmlessColon begins neither a link nor an emoji code: it ends a word, or is in a time.
var harmlessColon = regexp.MustCompile(`^:( |$|\d\d\b)`)

// addressDot ends the host of an address with no scheme, such as discord.gg/x, which Discord makes an invite of.
var addressDot = regexp.MustCompile(`^\.[A-Za-z]+/`)

// Text shows users' text as it was typed: it cannot format, link, mention or turn its line around.
func Text(text string) string {
	text = isolate(text)
	var out strings.Builder
	numberSoFar := true // "1. " would start a list
	for i, r := range text {
		switch {
		case strings.ContainsRune("\\*_~`|>[]<@", r),
			r == ':' && !harmlessColon.MatchString(text[i:]),
			r == '.' && addressDot.MatchString(text[i:]),
			i == 0 && strings.ContainsRune("#-+", r),
			i > 0 && numberSoFar && r == '.' && (text[i:] == "." || text[i+1] == ' '):
			out.WriteByte('\\')
		}
		numberSoFar = numberSoFar && unicode.IsDigit(r)
		out.WriteRune(r)
	}
	return out.String()
}

// isolates are what isolate puts around right-to-left text.
const isolates = "\u2068\u2069"

// isolate keeps text on one line, and right-to-left text from reordering what is around it.
func isolate(text string) string {
	rightToLeft := false
	text = strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return ' '
		case r < 0x590: // below Hebrew, the first right-to-left script
		case unicode.Is(unicode.Bidi_Control, r):
			return '\u2060' // as unseen, and a name of nothing else is not left empty
		default:
			properties, _ := bidi.LookupRune(r)
			rightToLeft = rightToLeft || properties.Class() == bidi.R || properties.Class() == bidi.AL
		}
		return r
	}, text)
	if rightToLeft {
		return "\u2068" + text + "\u2069"
	}
	return text
}

// Phrase shows a sentence, with users' text escaped and times in each reader's own zone.
func (w Writer) Phrase(p phrase.Phrase) string {
	return w.Printer.Render(p, func(value phrase.Arg) (string, bool) {
		switch {
		case !value.Time.IsZero():
			return strings.ReplaceAll(timestamps[value.Style], "#", strconv.FormatInt(value.Time.Unix(), 10)), true
		case value.Of == ourMarkup:
			return value.Text, true
		case value.Role != "":
			return "<@&" + value.Role + ">", true
		}
		return Text(value.Text), value.IsText()
	})
}

// timestamps has Discord's markup for each style of time, with # for the time in seconds.
var timestamps = map[phrase.TimeStyle]string{
	phrase.DateAndHour: "<t:#:f>", phrase.WithWait: "<t:#:f> (<t:#:R>)", phrase.WithWeekday: "<t:#:F>",
	phrase.Hour: "<t:#:t>", phrase.HourWithWait: "<t:#:t> (<t:#:R>)", phrase.Date: "<t:#:D>",
}

// Say is a reply of one sentence, with the arguments of phrase.Say.
func (w Writer) Say(sentence string, values ...any) discord.Message {
	return plain(w.say(sentence, values...))
}

func (w Writer) say(sentence string, values ...any) string {
	return w.Phrase(phrase.Say(sentence, values...))
}

// label is a sentence for where Discord shows no markdown: a button, a menu, a form or a title.
func (w Writer) label(sentence string, values ...any) string {
	return w.Printer.Text(phrase.Say(sentence, values...))
}

// markup makes a value of text that is already fit for Discord, such as a mention. It is shown as it is, and never stored.
func markup(rendered string) phrase.Arg { return phrase.Arg{Text: rendered, Of: ourMarkup} }

const ourMarkup = "markup"

func plain(content string, buttons ...discordgo.Button) discord.Message {
	return discord.Message{Content: fit(content, discord.MaxContent, textElements), Rows: rows(buttons...)}
}

// embed clips a title, which is users' text as it is, and a description, which is already escaped.
func embed(title, description string, colour int) *discordgo.MessageEmbed {
	return &discordgo.MessageEmbed{
		Title:       fit(Text(title), discord.MaxEmbedTitle, partElements),
		Description: fit(description, discord.MaxEmbedDescription, textElements),
		Color:       colour,
	}
}

func card(title, description string, colour int, buttons ...discordgo.Button) discord.Message {
	return discord.Message{Embeds: []*discordgo.MessageEmbed{embed(title, description, colour)}, Rows: rows(buttons...)}
}

func name(l *league.League, entrant int) string { return Text(l.Entrant(entrant).Name) }

func names(l *league.League, entrants []int) string {
	all := make([]string, len(entrants))
	for i, id := range entrants {
		all[i] = name(l, id)
	}
	return strings.Join(all, ", ")
}

// lines joins those of its arguments that are not empty.
func lines(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(line string) bool { return line == "" }), "\n")
}

// paragraphs is lines with an empty line between.
func paragraphs(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(part string) bool { return part == "" }), "\n\n")
}

// inLine is lines with a space between, for whole sentences that share a line.
func inLine(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(sentence string) bool { return sentence == "" }), " ")
}

// clip shortens text to a limit in Discord's units, and marks the cut.
func clip(text string, limit int) string {
	if len(text) <= limit || discord.Length(text) <= limit {
		return text
	}
	used := 0
	for i, r := range text {
		used += utf16.RuneLen(r)
		if used >= limit {
			return strings.TrimRight(text[:i], "\\") + "…"
		}
	}
	return text
}

// pack groups items, in order, into as few texts as fit a limit, with a separator between items.
func pack(items []string, separator string, limit int) []string {
	var texts []string
	from, used := 0, 0
	for i, item := range items {
		length := discord.Length(item) + len(separator)
		if used+length > limit && i > from {
			texts = append(texts, strings.Join(items[from:i], separator))
			from, used = i, 0
		}
		used += length
	}
	if from < len(items) {
		texts = append(texts, strings.Join(items[from:], separator))
	}
	return texts
}

const fieldSize = 900

func field(title, text string) []*discordgo.MessageEmbedField {
	if text == "" {
		return nil
	}
	return []*discordgo.MessageEmbedField{{Name: title, Value: fit(text, fieldSize, partElements)}}
}

// everyOne lists entrants with an "and" before the last.
func everyOne(l *league.League, entrants []int) phrase.Phrase {
	return phrase.List(phrase.And, l.Names(entrants).Args)
}
