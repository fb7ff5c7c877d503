package league

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"podium/league/phrase"
)

// FormerPlayer, with a number after it, is the name that someone's results keep once they are forgotten.
const FormerPlayer = "Former player "

// Erasure takes one person out of a league's sentences.
type Erasure struct {
	Account string
	Handle  string   // of their entrant, if they had one
	Becomes string   // their name from now on
	Names   []string // all that they are known to have gone by
	others  []string // the names of everyone else, which may contain one of theirs
}

// Forget takes an account, and all that it has said of itself, out of the league. Its results stay
// under another name. The key is a secret, by which the league can still tell if the account comes back.
func (e *Edit) Forget(account, becomes, key string) {
	gone := &Erasure{Account: account, Becomes: becomes}
	if e.erasure = gone; e.Creator == account {
		e.Creator = ""
	}
	e.withdrawClaim(account)
	if d := &e.Phase(1).Draw; slices.Contains(d.Seeding, account) {
		d.Seeding = filter(d.Seeding, func(other string) bool { return other != account })
	}
	own := e.ByAccount(account)
	e.SelectEntrants().Each(func(p *Entrant) {
		if p != own {
			gone.others = append(gone.others, p.Name)
		}
	})
	if own == nil {
		return
	}
	gone.Handle, gone.Names = own.Handle(), []string{own.Name, own.Username, own.FileName, own.ScreenName}
	if !e.Over() || own.Status == Barred { // a bar holds next season too
		own.Mark = markOf(key, account)
	}
	own.Member, own.FileName, own.ScreenName, own.Deck = e.distinct(Member{Name: becomes}, own.ID), "", "", ""
	own.Unseen, own.StruckOut, gone.Becomes = false, 0, own.Name
	for i := range own.Adjustments {
		own.Adjustments[i].Reason = erasedReason
	}
	for _, t := range e.TablesOf(own) {
		t.Seat(own.ID).Deck = ""
	}
	e.NoteAccountsChanged()
	if !e.Over() && !own.Left() {
		e.drop(own, Dropped)
	}
	e.note("%s asked to be forgotten.", own)
}

const erasedReason = "The reason is no longer kept"

func markOf(key, account string) string {
	hash := hmac.New(sha256.New, []byte(key))
	hash.Write([]byte(account))
	return key + ":" + hex.EncodeToString(hash.Sum(nil))
}

// wasOf reports whether the entrant is the record that an account left behind when it was forgotten.
func (p *Entrant) wasOf(account string) bool {
	key, _, marked := strings.Cut(p.Mark, ":")
	return marked && p.Mark == markOf(key, account)
}

// checkNotForgotten keeps being forgotten from giving a fresh start. Only a moderator can hand back the old record.
func (l *League) checkNotForgotten(m Member, taking *Entrant) error {
	if l.SelectEntrants().Any(func(p *Entrant) bool { return p != taking && p.wasOf(m.Account) }) {
		return phrase.Refuse("%s asked to be forgotten, and so cannot start afresh in %s. A moderator can give them their old record back with `/player transfer`.", m, l.Name)
	}
	return nil
}

// Scrubber returns a function that writes the person out of a sentence. Where a value is not
// marked as theirs, as in a moderator's own words, it goes by their names.
func (g *Erasure) Scrubber() func(phrase.Phrase) phrase.Phrase {
	own := g.OwnNames()
	all := append(filter(g.others, func(other string) bool {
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
			case arg.Of == g.Account || arg.Of == g.Handle && g.Handle != "":
				p.Args[i] = phrase.Arg{Text: g.Becomes, Of: g.Handle}
			case !arg.IsText() || arg.Key:
			case arg.Of == "" || strings.HasPrefix(arg.Of, handlePrefix): // a record that was theirs may have changed hands
				p.Args[i].Text = g.rewrite(arg.Text, names)
			}
		}
		return p
	}
	return scrub
}

// OwnNames leaves out the names that cannot be told from other text: a number, or another player's.
func (g *Erasure) OwnNames() []string {
	return filter(slices.Compact(slices.Sorted(slices.Values(g.Names))), func(name string) bool {
		return strings.Trim(name, "0123456789") != "" && !slices.Contains(g.others, name)
	})
}

func (g *Erasure) rewrite(text string, names *regexp.Regexp) string {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for _, at := range slices.Backward(names.FindAllStringIndex(text, -1)) {
		before, name, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		if !slices.Contains(g.others, name) && !inWord(utf8.DecodeLastRuneInString(before)) && !inWord(utf8.DecodeRuneInString(after)) {
			text = before + g.Becomes + after
		}
	}
	return text
}
