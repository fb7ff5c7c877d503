package roster

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Forget takes the person with a key, and all that they have said of themselves, out of the league.
// Their results stay under another name, with a mark by which Podium can still tell if they come back.
func Forget(e *league.Edit, key string, gone league.Erasure, mark league.Mark) {
	e.Erasure = &gone
	forgetAccount(e, gone.Account)
	own, passedOn := e.ByPerson(key), e.SelectEntrants().Where(func(p *league.Entrant) bool { return hasBeenOf(p, key) })
	for _, p := range passedOn {
		eraseFromPast(p, key, league.Member{Name: gone.Becomes})
	}
	if own != nil {
		gone.RecordID, gone.Names = own.RecordID(), append(slices.Clip(gone.Names), own.Name, own.Username, own.FileName, own.Handle)
		eraseRecord(e, own, gone.Becomes, mark)
		gone.Becomes = own.Name
	}
	if own != nil || len(passedOn) > 0 || slices.Contains(gone.Leagues, e.ID) {
		scrubOthersWords(e, gone.TextScrubber())
	}
}

// hasBeenOf reports whether a record has come from the person with a key.
func hasBeenOf(p *league.Entrant, key string) bool {
	return league.Person{Formerly: p.Formerly}.Was(key) ||
		slices.ContainsFunc(p.Merges, func(m league.Merge) bool { return m.Giver.WithoutUsername().Key() == key })
}

// eraseFromPast gives someone another name in a record's merges, so that the others' can still be taken back.
func eraseFromPast(p *league.Entrant, key string, becomes league.Member) {
	p.Formerly, p.Merges = slices.Clone(p.Formerly), slices.Clone(p.Merges)
	for i, m := range p.Formerly {
		if m.Key() == key {
			p.Formerly[i] = becomes
		}
	}
	erased := func(was league.Entrant) league.Entrant {
		eraseFromPast(&was, key, becomes)
		if was.WithoutUsername().Key() == key {
			was.Member, was.Handle, was.Deck, was.Status = becomes, "", "", league.Dropped
		}
		if (league.Member{Name: was.FileName}).Key() == key {
			was.FileName = ""
		}
		return was
	}
	for i, merge := range p.Merges {
		p.Merges[i].Giver = erased(merge.Giver)
		if merge.Taker != nil {
			p.Merges[i].Taker = new(erased(*merge.Taker))
		}
	}
}

func forgetAccount(e *league.Edit, account string) {
	if account == "" {
		return
	}
	if e.Creator == account {
		e.Creator = ""
	}
	withdrawClaim(e, account)
	if d := &e.Phase(1).Draw; slices.Contains(d.Seeding, account) {
		d.Seeding = lists.Filter(d.Seeding, func(other string) bool { return other != account })
	}
}

const erasedReason = "The reason is no longer kept"

func eraseRecord(e *league.Edit, p *league.Entrant, becomes string, mark league.Mark) {
	rewriteRecord(e, p, func() { p.Member = league.Member{Name: becomes} })
	p.Mark, p.Formerly, p.Merges, p.ClaimedBy = mark, nil, nil, league.Member{}
	p.FileName, p.Handle, p.Deck = "", "", ""
	p.Unseen, p.WalkIn, p.StruckOut = false, false, 0
	for i := range p.Adjustments {
		p.Adjustments[i].Reason = erasedReason
	}
	for _, t := range e.TablesOf(p) {
		t.Seat(p.ID).Deck = ""
	}
	if !e.Over() && !p.Left() {
		dropNow(e, p, league.Dropped)
	}
	e.Note("%s asked to be forgotten.", p)
}

// scrubOthersWords takes a name out of the reasons for points by hand, and out of the league's description.
func scrubOthersWords(e *league.Edit, scrub func(string) string) {
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return len(p.Adjustments) > 0 }) {
		for i, a := range p.Adjustments {
			p.Adjustments[i].Reason = phrase.Shorten(scrub(a.Reason), league.MaxReasonLength)
		}
	}
	for _, phase := range e.Phases() {
		phase.Settings.About = phrase.Shorten(scrub(phase.Settings.About), settings.MaxAboutLength)
	}
}

// DropForgotten takes those who were forgotten after the finish out of a league that goes on again.
func DropForgotten(e *league.Edit) {
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return p.Former() && !p.WalkIn && !p.Left() }) {
		dropNow(e, p, league.Dropped)
	}
}

// checkNotForgotten keeps being forgotten from giving a fresh start. Only a moderator can hand back the old record.
func checkNotForgotten(l *league.League, m league.Member, taking *league.Entrant) error {
	wasTheirs := func(p *league.Entrant) bool { return p.Mark.Has(m.Account) && (taking == nil || p.ID != taking.ID) }
	if m.Account != "" && !l.Over() && l.SelectEntrants().Any(wasTheirs) {
		return phrase.Refuse("%s asked to be forgotten, and so cannot start afresh in %s. "+
			"A moderator can give them their old record back with `/player transfer`.", m, l.Name)
	}
	return nil
}
