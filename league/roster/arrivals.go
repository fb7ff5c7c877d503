package roster

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

// Arrival is someone whom a moderator enters.
type Arrival struct {
	league.Person
	As league.Member // the name that the moderator gave, which may be another of theirs
}

// UnderAnotherName reports whether the name that was given is one to remember them by. A forgotten person's must not come back.
func (a Arrival) UnderAnotherName() bool {
	return a.As.Name != "" && a.As.Key() != a.Key && !a.Former()
}

// Enter is Add for a person. Under another name of theirs, the record is that name's too, and a split gives it back.
func Enter(e *league.Edit, who Arrival, d Details) (*league.Entrant, error) {
	isNew := e.ByPerson(who.Key) == nil
	p, err := Add(e, who.Member, d)
	if err != nil || p.Claimed() && p.ClaimedBy.Account == who.Account {
		return p, err
	}
	p.Unseen, p.Mark = who.Unseen, cmp.Or(p.Mark, who.Mark) // a name on a list does not show that its account is in this server
	if !who.UnderAnotherName() {
		return p, nil
	}
	if isNew {
		person := p.Member
		p.Member, p.Unseen, p.WalkIn = who.As, false, true
		p.PassTo(league.Person{Member: person, Key: who.Key, Unseen: who.Unseen}, league.MaxCounter)
	} else {
		PlayedAs(e, p, who.As, nil)
	}
	return p, nil
}

// Arrive is Enter for those who have come: they are checked in and signed up, and it is no fault if they were already.
func Arrive(e *league.Edit, arrivals []Arrival) error {
	if err := CheckEntry(e.League); err != nil {
		return err
	}
	for _, who := range arrivals {
		p, err := findOrEnter(e, who)
		if err != nil {
			return err
		}
		p.CheckedIn = p.CheckedIn || e.LastRound() == 0 && e.Settings().CheckIn > 0
		signUp(e, p)
	}
	return nil
}

func findOrEnter(e *league.Edit, who Arrival) (*league.Entrant, error) {
	p := e.ByPerson(who.Key)
	if !isIn(e.League, p) {
		return Enter(e, who, Details{})
	}
	if e.Awaited(p) {
		e.Note("%s is here.", p)
	}
	if who.UnderAnotherName() && !slices.Contains(p.Formerly, who.As) {
		PlayedAs(e, p, who.As, nil)
	}
	return p, nil
}

// isIn reports whether a record, which may be nil, is that of someone who plays on, and is more than a name in a file.
func isIn(l *league.League, p *league.Entrant) bool {
	return p != nil && p.Status == league.Active && l.InField(p) && (p.Account != "" || p.WalkIn)
}

// Expected keeps those of some people whose coming would be news to the league.
func Expected(l *league.League, regulars []league.Person) []league.Person {
	ids := idsByKey(l.People())
	return lists.Filter(regulars, func(person league.Person) bool {
		p := l.Entrant(ids[person.Key])
		shutOut := p != nil && (p.Status == league.Barred || !l.InField(p))
		return !person.Unseen && !person.Former() && !shutOut && (!isIn(l, p) || l.Awaited(p))
	})
}

// addWalkIn enters someone who has no account, by name. A name that the league has is that player's, and brings them back.
func addWalkIn(e *league.Edit, name string) (p *league.Entrant, err error) {
	walkIn := league.Member{Name: phrase.OneLine(name)}
	if err := cmp.Or(CheckEntry(e.League), league.CheckName(phrase.Say("the player"), walkIn.Name)); err != nil {
		return nil, err
	}
	p = e.ByPerson(walkIn.Key())
	if p == nil {
		if p, err = EntrantFor(e, walkIn); err != nil {
			return nil, err
		}
	}
	wasOnlyAName := !p.WalkIn
	p.WalkIn = true
	play.CallAbout(e, e.RecentOf(p, (*league.Table).Undecided)) // a report may have been waiting for an imported name to be linked
	if wasOnlyAName && isIn(e.League, p) && !e.Awaited(p) {
		e.Note("%s is here.", p)
		return p, nil
	}
	return p, admit(e, p, byModerator)
}
