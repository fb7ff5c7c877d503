package roster

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

// enterAs has a member's place kept by the record that they claim, until a moderator says whether it is theirs.
func enterAs(e *league.Edit, record *league.Entrant, m league.Member) {
	claimRecord(e, record, m)
	e.Note("%s joined, and claims the imported record of %s.", m, record)
	if record.Status != league.Active {
		GivePlace(e, record)
	}
}

// claimRecord calls the moderators for the first of the claims that wait.
func claimRecord(e *league.Edit, record *league.Entrant, m league.Member) {
	first := !e.SelectEntrants().Any((*league.Entrant).Claimed)
	withdrawClaim(e, m.Account)
	record.ClaimedBy = m
	if first {
		e.Post(league.Post{Kind: league.PostLinks, Moderators: true})
	}
}

// OfferLinks posts the imported names after all else. Whoever imported them is a moderator, and needs no call.
func OfferLinks(e *league.Edit) {
	e.Unpost(func(p league.Post) bool { return p.Kind == league.PostLinks })
	if e.SelectEntrants().Any((*league.Entrant).Linkable) {
		e.Post(league.Post{Kind: league.PostLinks})
	}
}

// ClaimName records that the actor says an imported record is theirs, in place of any that they claimed before.
func ClaimName(e *league.Edit, p *league.Entrant) error {
	switch {
	case p == nil || !p.Linkable():
		return phrase.Refuse("That name has been linked to a member already. If it is yours, ask a moderator.")
	case p.Claimed() && p.ClaimedBy.Account != e.Actor.Account:
		return phrase.Refuse("%s has claimed %s. If it is yours, ask a moderator to turn that down.", p.ClaimedBy, p)
	}
	if own := e.ByAccount(e.Actor.Account); own != nil && own.Status == league.Barred {
		return e.RefuseBarred()
	} else if own != nil && own.FileName != "" {
		return phrase.Refuse("You are linked to the imported name %s already. If that is wrong, ask a moderator.", own.FileName)
	}
	if err := checkFree(e.League, e.Actor, p); err != nil {
		return err
	}
	claimRecord(e, p, e.Actor)
	e.Note("%s claims the imported record of %s.", e.Actor, p)
	return nil
}

func withdrawClaim(e *league.Edit, account string) {
	if p := e.ClaimOf(account); p != nil {
		p.ClaimedBy = league.Member{}
	}
}

// AcceptClaims links records to those who claim them, but for claimants who have since played as themselves, or been barred.
func AcceptClaims(e *league.Edit) (linked, unmerged []int) {
	for _, p := range e.Claimed() {
		if own := e.ByAccount(p.ClaimedBy.Account); checkFree(e.League, p.ClaimedBy, p) != nil || own != nil && own.Status == league.Barred {
			p.ClaimedBy, unmerged = league.Member{}, append(unmerged, p.ID)
			continue
		}
		e.Note("%s moved the record of %s to %s.", e.Actor, p, p.ClaimedBy)
		giveRecord(e, p, p.ClaimedBy)
		linked = append(linked, p.ID)
	}
	if len(linked) > 0 {
		e.Post(league.Post{Kind: league.PostNotice, Players: linked,
			Text: phrase.Say("Your imported record in %s is now yours. `/status` shows it.", e.Name)})
		welcome(e, linked...)
	}
	return linked, unmerged
}

// RejectClaim turns the claim to a record down.
func RejectClaim(e *league.Edit, p *league.Entrant) error {
	e.Announce(nil, phrase.Say("%s turned down the claim of %s to the imported name %s.", e.Actor, p.ClaimedBy, p))
	return unclaim(e, p)
}

// Disown withdraws the actor's claim.
func Disown(e *league.Edit) error {
	p := e.ClaimOf(e.Actor.Account)
	if p == nil {
		return phrase.Refuse("You have no claim waiting in %s. If a record was linked to you by mistake, ask a moderator.", e.Name)
	}
	e.Note("%s withdrew their claim to the imported record of %s.", e.Actor, p)
	return unclaim(e, p)
}

// unclaim ends a claim. A namesake is entered as themselves, as joining would only claim the record again.
func unclaim(e *league.Edit, p *league.Entrant) error {
	m := p.ClaimedBy
	p.ClaimedBy = league.Member{}
	if !m.IsCalled(p.FileName) || e.ByAccount(m.Account) != nil || e.PastRegularPlay() {
		return nil
	}
	_, err := enterAnew(e, m, bySelf)
	return err
}

// Transfer moves a player's record to another account, which must have played nothing here.
func Transfer(e *league.Edit, p *league.Entrant, to league.Member) error {
	if e.ByAccount(to.Account) == p {
		return phrase.Refuse("That record already belongs to %s.", p)
	}
	if err := checkFree(e.League, to, p); err != nil {
		return err
	}
	was := *p
	giveRecord(e, p, to)
	e.Announce([]int{p.ID}, phrase.Say("%s moved the record of %s to %s.", e.Actor, &was, p))
	welcome(e, p.ID)
	return nil
}

// checkFree refuses a record to a member who has another of their own.
func checkFree(l *league.League, m league.Member, record *league.Entrant) error {
	own := l.ByAccount(m.Account)
	if own == nil || !slices.ContainsFunc(l.TablesOf(own), func(t *league.Table) bool { return !t.Solo() }) &&
		(l.Playoff() == nil || l.Playoff().SeedOf(own.ID) == 0) && !l.TableOnly() {
		return checkNotForgotten(l, m, record)
	}
	return phrase.Refuse("%s already has tables of their own here, and two records cannot be merged. %s", own, wayToFree(l, own))
}

// wayToFree says how a moderator can leave a record with no tables, or else what to do instead.
func wayToFree(l *league.League, p *league.Entrant) phrase.Phrase {
	earlier := slices.ContainsFunc(l.TablesOf(p), func(t *league.Table) bool { return !t.Solo() && !l.LastBatch().Has(t.Round) })
	switch {
	case l.PastRegularPlay():
		return phrase.Say("Both stay as they are.")
	case l.OpenPlay():
		return phrase.Say("A moderator can take those games out with `/result clear` and log them again afterwards, or drop one of " +
			"the two records.")
	case earlier:
		return phrase.Say("A moderator can drop one of the two with `/player drop`.")
	}
	return phrase.Say("They are all in %s, so a moderator can take that back with `/round undo` first.", l.LastBatch().Name())
}

// giveRecord gives a record to a member, in place of their own empty one. It must be followed by welcome.
func giveRecord(e *league.Edit, p *league.Entrant, to league.Member) {
	if own := e.ByAccount(to.Account); own != nil {
		playing := own.Status == league.Active
		TakeOut(e, own, league.Dropped)
		e.RemoveTables(e.TablesOf(own)...)
		p.TakeOver(own)
		*own = league.Entrant{ID: own.ID, Member: league.Member{Name: own.RecordID()}, Status: league.Dropped}
		if playing && p.Status == league.Dropped && !e.PastRegularPlay() {
			GivePlace(e, p)
		}
	}
	if !e.Reachable(p.ID) { // they had no way to try until now, so no earlier round is a strike
		p.Returned = e.LastRound()
	}
	withdrawClaim(e, to.Account)
	p.Member, p.Unseen, p.WalkIn, p.ClaimedBy = e.WithUniqueName(to, p.ID), false, false, league.Member{}
	if wasOf(p, to.Account) {
		p.Mark = ""
	}
}

// welcome lets the members who have just been linked to records act on them.
func welcome(e *league.Edit, entrants ...int) {
	e.NoteAccountsChanged()
	if e.Over() {
		return
	}
	for _, id := range entrants {
		play.TellNewcomer(e, e.Entrant(id))
	}
	AdmitWaiting(e)
}

// Link is Transfer without the post, for a record that is one of many to be moved.
func Link(e *league.Edit, p *league.Entrant, to league.Member) error {
	if err := checkFree(e.League, to, p); err != nil {
		return err
	}
	e.Note("%s moved the record of %s to %s.", e.Actor, p, to)
	giveRecord(e, p, to)
	welcome(e, p.ID)
	return nil
}
