package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

func (l *League) called(name string) []*Entrant {
	name = phrase.Fold(phrase.OneLine(name))
	return l.SelectEntrants().Where(func(p *Entrant) bool { return p.Status != StandIn && phrase.Fold(p.Name) == name })
}

// walkInCalled returns the entrant with a name and no account, or nil.
func (l *League) walkInCalled(name string) *Entrant {
	namesakes := l.called(name)
	if at := slices.IndexFunc(namesakes, func(p *Entrant) bool { return p.Account == "" }); at >= 0 {
		return namesakes[at]
	}
	return nil
}

// addWalkIn enters someone who has no account, by name. A name that the league has is that player's, and brings them back.
func (e *Edit) addWalkIn(name string) (p *Entrant, err error) {
	if err := cmp.Or(e.checkEntry(), checkName(phrase.Say("the player"), phrase.OneLine(name))); err != nil {
		return nil, err
	}
	if p = e.walkInCalled(name); p == nil {
		if members := e.called(name); len(members) > 0 {
			return nil, phrase.Refuse("%s is the name of a member in %s. If that is who you mean, use the user option; if not, add something to the name.", members[0], e.Name)
		}
		if p, err = e.entrantFor(Member{Name: name}); err != nil {
			return nil, err
		}
	}
	p.WalkIn = true
	e.callAbout(e.recentOf(p, (*Table).undecided)) // a report may have been waiting for an imported name to be linked
	return p, e.admit(p, byModerator)
}

// OnlyWalkInsCanConfirm reports whether a table's report has no member to answer it, so that a moderator has to.
func (l *League) OnlyWalkInsCanConfirm(t *Table) bool {
	if t.State() != Reported {
		return false
	}
	confirmers := t.unanswered()
	if t.Open() && len(t.Seats) > 2 {
		confirmers = without(confirmers, t.Reports[0].Result.Winner())
	}
	return len(confirmers) > 0 && count(confirmers, func(id int) bool { return l.Entrant(id).WalkIn }) == len(confirmers)
}

// EntrantOf returns the entrant that a member plays as or, for a name alone, the one with that name. It is nil if there is none.
func (l *League) EntrantOf(m Member) *Entrant {
	if m.Account != "" {
		return l.ByAccount(m.Account)
	}
	p, _ := l.Find(m.Name)
	return p
}

// opponentFor is entrantFor, where a name alone is that of someone whom a moderator has added as a walk-in.
func (e *Edit) opponentFor(m Member) (*Entrant, error) {
	if m.Account != "" {
		return e.entrantFor(m)
	}
	switch p := e.EntrantOf(m); {
	case p == nil:
		return nil, phrase.Refuse("Nobody in %s is called %s. A moderator adds a walk-in with `/player add`.", e.Name, phrase.Clip(m.Name))
	case p.Account != "":
		return nil, phrase.Refuse("%s is a member. Name them with an opponent option.", p)
	case !p.WalkIn:
		return nil, phrase.Refuse("%s is not a walk-in. A moderator can make them one with `/player add`.", p)
	default:
		return p, nil
	}
}
