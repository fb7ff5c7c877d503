package league

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"podium/league/internal/lists"
	"podium/league/phrase"
)

// FormerPlayer, with a number after it, is the name that someone's results keep once they are forgotten.
const FormerPlayer = "Former player "

// Erasure takes one person out of a league's sentences.
type Erasure struct {
	Account  string
	RecordID string   // of their entrant, if they had one
	Becomes  string   // their name from now on
	Names    []string // all that they are known to have gone by
	Others   []string // the names of everyone else, which may contain one of theirs
}

// Scrubber returns a function that writes the person out of a sentence. Where a value is not
// marked as theirs, as in a moderator's own words, it goes by their names.
func (g *Erasure) Scrubber() func(phrase.Phrase) phrase.Phrase {
	own := g.OwnNames()
	all := append(lists.Filter(g.Others, func(other string) bool {
		return slices.ContainsFunc(own, func(name string) bool { return strings.Contains(other, name) })
	}), own...)
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	for i, name := range all {
		all[i] = regexp.QuoteMeta(name)
	}
	names := regexp.MustCompile(strings.Join(append(all, "<@!?"+regexp.QuoteMeta(g.Account)+">"), "|"))
	var scrub func(phrase.Phrase) phrase.Phrase
	scrub = func(p phrase.Phrase) phrase.Phrase {
		p.Args = slices.Clone(p.Args)
		for i, arg := range p.Args {
			switch {
			case arg.Clause != nil:
				p.Args[i].Clause = new(scrub(*arg.Clause))
			case arg.Of == g.Account || arg.Of == g.RecordID && g.RecordID != "":
				p.Args[i] = phrase.Arg{Text: g.Becomes, Of: g.RecordID}
			case !arg.IsText() || arg.Key:
			case arg.Of == "" || strings.HasPrefix(arg.Of, recordIDPrefix): // a record that was theirs may have changed hands
				p.Args[i].Text = g.rewrite(arg.Text, names)
			}
		}
		return p
	}
	return scrub
}

// OwnNames leaves out the names that cannot be told from other text: a number, or another player's.
func (g *Erasure) OwnNames() []string {
	return lists.Filter(slices.Compact(slices.Sorted(slices.Values(g.Names))), func(name string) bool {
		return strings.Trim(name, "0123456789") != "" && !slices.Contains(g.Others, name)
	})
}

func (g *Erasure) rewrite(text string, names *regexp.Regexp) string {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for _, at := range slices.Backward(names.FindAllStringIndex(text, -1)) {
		before, name, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		if !slices.Contains(g.Others, name) && !inWord(utf8.DecodeLastRuneInString(before)) && !inWord(utf8.DecodeRuneInString(after)) {
			text = before + g.Becomes + after
		}
	}
	return text
}
