package roster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"podium/league"
	"podium/league/internal/lists"
	"podium/league/phrase"
)

// Forget takes an account, and all that it has said of itself, out of the league. Its results stay
// under another name. The key is a secret, by which the league can still tell if the account comes back.
func Forget(e *league.Edit, account, becomes, key string) {
	gone := &league.Erasure{Account: account, Becomes: becomes}
	e.Erasure = gone
	if e.Creator == account {
		e.Creator = ""
	}
	withdrawClaim(e, account)
	if d := &e.Phase(1).Draw; slices.Contains(d.Seeding, account) {
		d.Seeding = lists.Filter(d.Seeding, func(other string) bool { return other != account })
	}
	own := e.ByAccount(account)
	e.SelectEntrants().Each(func(p *league.Entrant) {
		if p != own {
			gone.Others = append(gone.Others, p.Name)
		}
	})
	if own == nil {
		return
	}
	gone.RecordID, gone.Names = own.RecordID(), []string{own.Name, own.Username, own.FileName, own.Handle}
	if !e.Over() || own.Status == league.Barred { // a bar holds next season too
		own.Mark = markOf(key, account)
	}
	own.Member, own.FileName, own.Handle, own.Deck = e.WithUniqueName(league.Member{Name: becomes}, own.ID), "", "", ""
	own.Unseen, own.StruckOut, gone.Becomes = false, 0, own.Name
	for i := range own.Adjustments {
		own.Adjustments[i].Reason = erasedReason
	}
	for _, t := range e.TablesOf(own) {
		t.Seat(own.ID).Deck = ""
	}
	e.NoteAccountsChanged()
	if !e.Over() && !own.Left() {
		dropNow(e, own, league.Dropped)
	}
	e.Note("%s asked to be forgotten.", own)
}

const erasedReason = "The reason is no longer kept"

func markOf(key, account string) string {
	hash := hmac.New(sha256.New, []byte(key))
	hash.Write([]byte(account))
	return key + ":" + hex.EncodeToString(hash.Sum(nil))
}

// wasOf reports whether the entrant is the record that an account left behind when it was forgotten.
func wasOf(p *league.Entrant, account string) bool {
	key, _, marked := strings.Cut(p.Mark, ":")
	return marked && p.Mark == markOf(key, account)
}

// checkNotForgotten keeps being forgotten from giving a fresh start. Only a moderator can hand back the old record.
func checkNotForgotten(l *league.League, m league.Member, taking *league.Entrant) error {
	if l.SelectEntrants().Any(func(p *league.Entrant) bool { return p != taking && wasOf(p, m.Account) }) {
		return phrase.Refuse("%s asked to be forgotten, and so cannot start afresh in %s. "+
			"A moderator can give them their old record back with `/player transfer`.", m, l.Name)
	}
	return nil
}
