package view

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"podium/bot/discord"
)

func TestText(t *testing.T) {
	for typed, want := range map[string]string{
		"Ana-Lu (2)":        "Ana-Lu (2)",
		"Table 2: at 19:00": "Table 2: at 19:00",
		"__a__ `b`":         "\\_\\_a\\_\\_ \\`b\\`",
		"@everyone <@1>":    `\@everyone \<\@1\>`,
		"[a](https://b)":    `\[a\](https\://b)`,
		":100: :8ball:":     `\:100: \:8ball:`,
		"# a #b":            `\# a #b`,
		"-# a":              `\-# a`,
		"12. a":             `12\. a`,
		"12.":               `12\.`,
		"discord.gg/x":      `discord\.gg/x`,
		"1.5":               "1.5",
		`a\`:                `a\\`,
		"a\nb":              "a b",
		"\u202ea":           "\u2060a",
		"שלום":              "\u2068שלום\u2069",
	} {
		if got := Text(typed); got != want {
			t.Errorf("Text(%q) = %q, want %q", typed, got, want)
		}
	}
}

var (
	// escaped is how Discord's markdown reads a backslash: it quotes anything but a letter, a digit or a space.
	escaped = regexp.MustCompile(`\\([^0-9A-Za-z\s])`)
	// markdown finds what would begin a style, a mention, a link, an emoji, a heading, a quote or a list.
	markdown = regexp.MustCompile("[*_~`|<>\\[\\\\@\n]|://|:(?:[a-z_]+|\\d{3,4}):|^(?:[#+-]|\\d+\\. )")
)

func FuzzText(f *testing.F) {
	for _, typed := range []string{"__a__", `\*`, `\\`, "```", ">>> a", "||a||", "1.", "1.\ta", "a:100:", "steam://a", "</a:1>", "+ a"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if !utf8.ValidString(typed) {
			t.Skip()
		}
		text := Text(typed)
		if read := escaped.ReplaceAllString(text, "$1"); read != isolate(typed) {
			t.Errorf("%q reads as %q", typed, read)
		}
		if live := markdown.FindString(escaped.ReplaceAllString(text, "\x00") + " won"); live != "" {
			t.Errorf("%q leaves %q live in %q", typed, live, text)
		}
		if strings.ContainsFunc(strings.Trim(text, "\u2068\u2069"), func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }) {
			t.Errorf("%q can turn its line around", text)
		}
	})
}

func TestClipKeepsWithinALimit(t *testing.T) {
	for limit := 1; limit < 12; limit++ {
		got := clip(Text("🂡*🂡**abc"), limit)
		if discord.Length(got) > limit || !utf8.ValidString(got) || strings.HasSuffix(got, `\…`) {
			t.Errorf("clipped to %d, it is %q", limit, got)
		}
	}
}

func FuzzParseAction(f *testing.F) {
	for _, id := range []string{"", ":", "join", "join:1", "result:1:2:3:2:1:0", "log:1:-1", "why:99999999999999999999"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		action := ParseAction(id)
		again := ParseAction(action.String())
		if again.Verb != action.Verb || again.League != action.League || !slices.Equal(again.Numbers, action.Numbers) {
			t.Errorf("%q is %v, which reads back as %v", id, action, again)
		}
		if action.League < 0 || slices.ContainsFunc(action.Numbers, func(n int) bool { return n < 0 }) {
			t.Errorf("%q has a negative number", id)
		}
	})
}

func stamp(at time.Time) string { return fmt.Sprintf("<t:%d:f>", at.Unix()) }

func stampWithWait(at time.Time) string { return fmt.Sprintf("%s (<t:%d:R>)", stamp(at), at.Unix()) }
