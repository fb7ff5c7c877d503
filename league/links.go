package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// Linkable reports whether the entrant is a name from a file that no member has been linked to.
func (p *Entrant) Linkable() bool { return p.FileName != "" && p.Account == "" }

// Claimed reports whether a member says that the imported record is theirs.
func (p *Entrant) Claimed() bool { return p.Claim.Account != "" }

// Linkable lists the imported names that have no member, claimed or not, in entry order.
func (l *League) Linkable() []*Entrant { return l.SelectEntrants().Where((*Entrant).Linkable) }

// Claimed lists the records whose claims wait for a moderator.
func (l *League) Claimed() []*Entrant { return l.SelectEntrants().Where((*Entrant).Claimed) }

// ClaimOf returns the record that an account has claimed, or nil.
func (l *League) ClaimOf(account string) *Entrant {
	claimed := l.SelectEntrants().Where(func(p *Entrant) bool { return p.Claimed() && p.Claim.Account == account })
	if len(claimed) == 0 {
		return nil
	}
	return claimed[0]
}

// IsCalled reports whether an imported name is a member's, but for case and accents.
func (m Member) IsCalled(name string) bool {
	fold := func(text string) string { return phrase.Fold(phrase.Plain(text)) }
	name = fold(name)
	return name == fold(m.Name) || name == fold(m.Username)
}

// namesake returns the record that a member has claimed, or else the one unclaimed record with their name, or nil.
func (l *League) namesake(m Member) *Entrant {
	if p := l.ClaimOf(m.Account); p != nil || m.Account == "" {
		return p
	}
	found := l.SelectEntrants().Where(func(p *Entrant) bool {
		return p.Linkable() && !p.Claimed() && p.Status != Barred && m.IsCalled(p.FileName)
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// enterAs has a member's place kept by the record that they claim, until a moderator says whether it is theirs.
func (e *Edit) enterAs(record *Entrant, m Member) {
	e.claim(record, m)
	e.note("%s joined, and claims the imported record of %s.", m, record)
	if record.Status != Active {
		e.givePlace(record)
	}
}

// claim calls the moderators for the first of the claims that wait.
func (e *Edit) claim(record *Entrant, m Member) {
	first := !e.SelectEntrants().Any((*Entrant).Claimed)
	e.withdrawClaim(m.Account)
	if record.Claim = m; first {
		e.post(Post{Kind: PostLinks, Moderators: true})
	}
}

// offerLinks posts the imported names after all else. Whoever imported them is a moderator, and needs no call.
func (e *Edit) offerLinks() {
	e.unpost(func(p Post) bool { return p.Kind == PostLinks })
	if e.SelectEntrants().Any((*Entrant).Linkable) {
		e.post(Post{Kind: PostLinks})
	}
}

// ClaimName records that the actor says an imported record is theirs, in place of any that they claimed before.
func (e *Edit) ClaimName(p *Entrant) error {
	switch {
	case p == nil || !p.Linkable():
		return phrase.Refuse("That name has been linked to a member already. If it is yours, ask a moderator.")
	case p.Claimed() && p.Claim.Account != e.Actor.Account:
		return phrase.Refuse("%s has claimed %s. If it is yours, ask a moderator to turn that down.", p.Claim, p)
	}
	if own := e.ByAccount(e.Actor.Account); own != nil && own.Status == Barred {
		return e.refuseBarred()
	} else if own != nil && own.FileName != "" {
		return phrase.Refuse("You are linked to the imported name %s already. If that is wrong, ask a moderator.", own.FileName)
	}
	if err := e.checkFree(e.Actor, p); err != nil {
		return err
	}
	e.claim(p, e.Actor)
	e.note("%s claims the imported record of %s.", e.Actor, p)
	return nil
}

func (e *Edit) withdrawClaim(account string) {
	if p := e.ClaimOf(account); p != nil {
		p.Claim = Member{}
	}
}

// AcceptClaims links records to those who claim them, but for claimants who have since played as themselves, or been barred.
func (e *Edit) AcceptClaims() (linked, unmerged []int) {
	for _, p := range e.Claimed() {
		if own := e.ByAccount(p.Claim.Account); e.checkFree(p.Claim, p) != nil || own != nil && own.Status == Barred {
			p.Claim, unmerged = Member{}, append(unmerged, p.ID)
			continue
		}
		e.note("%s moved the record of %s to %s.", e.Actor, p, p.Claim)
		e.link(p, p.Claim)
		linked = append(linked, p.ID)
	}
	if len(linked) > 0 {
		e.post(Post{Kind: PostNotice, Players: linked, Text: phrase.Say("Your imported record in %s is now yours. `/status` shows it.", e.Name)})
		e.welcome(linked...)
	}
	return linked, unmerged
}

// RejectClaim turns the claim to a record down.
func (e *Edit) RejectClaim(p *Entrant) error {
	e.announce(nil, phrase.Say("%s turned down the claim of %s to the imported name %s.", e.Actor, p.Claim, p))
	return e.unclaim(p)
}

// Disown withdraws the actor's claim.
func (e *Edit) Disown() error {
	p := e.ClaimOf(e.Actor.Account)
	if p == nil {
		return phrase.Refuse("You have no claim waiting in %s. If a record was linked to you by mistake, ask a moderator.", e.Name)
	}
	e.note("%s withdrew their claim to the imported record of %s.", e.Actor, p)
	return e.unclaim(p)
}

// unclaim ends a claim. A namesake is entered as themselves, as joining would only claim the record again.
func (e *Edit) unclaim(p *Entrant) error {
	m := p.Claim
	if p.Claim = (Member{}); !m.IsCalled(p.FileName) || e.ByAccount(m.Account) != nil || e.PastRegularPlay() {
		return nil
	}
	_, err := e.enterAnew(m, bySelf)
	return err
}

// Transfer moves a player's record to another account, which must have played nothing here.
func (e *Edit) Transfer(p *Entrant, to Member) error {
	if e.ByAccount(to.Account) == p {
		return phrase.Refuse("That record already belongs to %s.", p)
	}
	if err := e.checkFree(to, p); err != nil {
		return err
	}
	was := *p
	e.link(p, to)
	e.announce([]int{p.ID}, phrase.Say("%s moved the record of %s to %s.", e.Actor, &was, p))
	e.welcome(p.ID)
	return nil
}

// checkFree refuses a record to a member who has another of their own.
func (l *League) checkFree(m Member, record *Entrant) error {
	own := l.ByAccount(m.Account)
	if own == nil || !slices.ContainsFunc(l.TablesOf(own), func(t *Table) bool { return !t.Solo() }) && (l.Playoff() == nil || l.Playoff().SeedOf(own.ID) == 0) && !l.TableOnly() {
		return l.checkNotForgotten(m, record)
	}
	return phrase.Refuse("%s already has tables of their own here, and two records cannot be merged. %s", own, l.wayToFree(own))
}

// wayToFree says how a moderator can leave a record with no tables, or else what to do instead.
func (l *League) wayToFree(p *Entrant) phrase.Phrase {
	earlier := slices.ContainsFunc(l.TablesOf(p), func(t *Table) bool { return !t.Solo() && !l.LastBatch().Has(t.Round) })
	switch {
	case l.PastRegularPlay():
		return phrase.Say("Both stay as they are.")
	case l.OpenPlay():
		return phrase.Say("A moderator can take those games out with `/result clear` and log them again afterwards, or drop one of the two records.")
	case earlier:
		return phrase.Say("A moderator can drop one of the two with `/player drop`.")
	}
	return phrase.Say("They are all in %s, so a moderator can take that back with `/round undo` first.", l.LastBatch().Name())
}

// link gives a record to a member, in place of their own empty one. It must be followed by welcome.
func (e *Edit) link(p *Entrant, to Member) {
	if own := e.ByAccount(to.Account); own != nil {
		playing := own.Status == Active
		e.takeOut(own, Dropped)
		e.removeTables(e.TablesOf(own)...)
		p.takeOver(own)
		*own = Entrant{ID: own.ID, Member: Member{Name: own.Handle()}, Status: Dropped}
		if playing && p.Status == Dropped && !e.PastRegularPlay() {
			e.givePlace(p)
		}
	}
	if !e.reachable(p.ID) { // they had no way to try until now, so no earlier round is a strike
		p.Returned = e.LastRound()
	}
	e.withdrawClaim(to.Account)
	p.Member, p.Unseen, p.WalkIn, p.Claim = e.distinct(to, p.ID), false, false, Member{}
	if p.wasOf(to.Account) {
		p.Mark = ""
	}
}

// takeOver keeps what a player had said or been given under a record that goes.
func (p *Entrant) takeOver(old *Entrant) {
	p.Deck, p.ScreenName, p.Next = cmp.Or(old.Deck, p.Deck), cmp.Or(old.ScreenName, p.ScreenName), cmp.Or(old.Next, p.Next)
	p.CheckedIn = p.CheckedIn || old.CheckedIn
	p.Adjustments = append(p.Adjustments, old.Adjustments...)
}

// welcome lets the members who have just been linked to records act on them.
func (e *Edit) welcome(entrants ...int) {
	e.NoteAccountsChanged()
	if e.Over() {
		return
	}
	for _, id := range entrants {
		e.tellNewcomer(e.Entrant(id))
	}
	e.admitWaiting()
}
