package league

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"podium/internal/lists"
	"podium/league/phrase"
)

// FormerPlayer, with a number after it, is the name that someone's results keep once they are forgotten.
const FormerPlayer = "Former player "

// Erasure takes one person out of a league's sentences.
type Erasure struct {
	Account  string   // empty if they had none
	RecordID string   // of their entrant, if they had one
	Becomes  string   // their name from now on
	Names    []string // all that they are known to have gone by
	Leagues  []int64  // those whose descriptions and reasons are searched for the names
	Others   []string // the names of everyone else, which may contain one of theirs
}

// OwnNames leaves out the names that cannot be told from other text: a number, or another player's.
func (g *Erasure) OwnNames() []string {
	return lists.Filter(slices.Compact(slices.Sorted(slices.Values(g.Names))), func(name string) bool {
		return strings.Trim(name, "0123456789") != "" && !g.isAnothers(name)
	})
}

func (g *Erasure) isAnothers(name string) bool {
	return slices.ContainsFunc(g.Others, func(other string) bool { return strings.EqualFold(other, name) })
}

// TextScrubber returns a function that writes the person out of someone's own words: where they are mentioned,
// and where a name of theirs stands as whole words, in any letter case.
func (g *Erasure) TextScrubber() func(string) string {
	own := g.OwnNames()
	all := append(lists.Filter(g.Others, func(other string) bool {
		return slices.ContainsFunc(own, func(name string) bool { return strings.Contains(strings.ToLower(other), strings.ToLower(name)) })
	}), own...)
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	for i, name := range all {
		all[i] = regexp.QuoteMeta(name)
	}
	names := regexp.MustCompile("(?i)" + strings.Join(append(all, "<@!?"+regexp.QuoteMeta(g.Account)+">"), "|"))
	return func(text string) string {
		for _, at := range slices.Backward(names.FindAllStringIndex(text, -1)) {
			before, name, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
			if !g.isAnothers(name) && !inWord(utf8.DecodeLastRuneInString(before)) && !inWord(utf8.DecodeRuneInString(after)) {
				text = before + g.Becomes + after
			}
		}
		return text
	}
}

// inWord reports whether a character beside a name makes that part of a longer word. Some scripts put no space after one.
func inWord(r rune, _ int) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// Scrubber is TextScrubber for a sentence, where it also knows the values that are marked as theirs.
func (g *Erasure) Scrubber() func(phrase.Phrase) phrase.Phrase {
	scrubText := g.TextScrubber()
	var scrub func(phrase.Phrase) phrase.Phrase
	scrub = func(p phrase.Phrase) phrase.Phrase {
		p.Args = slices.Clone(p.Args)
		for i, arg := range p.Args {
			switch {
			case arg.Clause != nil:
				p.Args[i].Clause = new(scrub(*arg.Clause))
			case arg.Of != "" && (arg.Of == g.Account || arg.Of == g.RecordID):
				p.Args[i] = phrase.Arg{Text: g.Becomes, Of: g.RecordID}
			case !arg.IsText() || arg.Key:
			case arg.Of == "" || strings.HasPrefix(arg.Of, recordIDPrefix): // a record that was theirs may have changed hands
				p.Args[i].Text = scrubText(arg.Text)
			}
		}
		return p
	}
	return scrub
}
