package roster

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
)

// enterAs has a member's place kept by the record that they claim, until a moderator says whether it is theirs.
func enterAs(e *league.Edit, record *league.Entrant, m league.Member) {
	claimRecord(e, record, m)
	e.Note("%s joined, and claims the imported record of %s.", m, record)
	if record.Status != league.Active {
		GivePlace(e, record)
	}
	signUp(e, record)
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
	if err := CheckMerge(e.League, p, e.ByAccount(e.Actor.Account), e.Actor); err != nil {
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

// Claim is a member's word that an imported record is theirs.
type Claim struct {
	Record, Claimant league.Person
	Obstacle         error // why it cannot be accepted, if it cannot
}

// Claims lists the claims that wait, with the obstacles that this league has for them.
func Claims(l *league.League) (claims []Claim) {
	people := l.People()
	for _, p := range l.Claimed() {
		own := l.ByAccount(p.ClaimedBy.Account)
		claim := Claim{people[p.ID-1], league.PersonOf(p.ClaimedBy), CheckMerge(l, p, own, p.ClaimedBy)}
		if own != nil && own.Status == league.Barred {
			claim.Obstacle = phrase.Refuse("A moderator has removed %s from %s.", own, l.Name)
		}
		claims = append(claims, claim)
	}
	return claims
}

// MergesFor gives the merges that some claims with no obstacle ask for, as Merge takes them.
func MergesFor(claims []Claim) map[string]league.Person {
	into := map[string]league.Person{}
	for _, claim := range claims {
		if claim.Obstacle == nil {
			into[claim.Record.Key] = claim.Claimant
		}
	}
	return into
}

// AcceptClaims makes the merges that some claims ask for, and tells the claimants.
func AcceptClaims(e *league.Edit, claims []Claim) error {
	into := MergesFor(claims)
	if err := Merge(e, into); err != nil || len(into) == 0 {
		return err
	}
	var linked []int
	for _, claimant := range into {
		linked = append(linked, e.ByAccount(claimant.Account).ID)
	}
	slices.Sort(linked)
	e.Post(league.Post{Kind: league.PostNotice, Players: linked,
		Text: phrase.Say("Your imported record in %s is now yours. `/status` shows it.", e.Name)})
	return nil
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
