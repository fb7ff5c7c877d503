package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// AddWalkIn enters someone who has no account, by name. A name that the league has is that player's, and brings them back.
func (e *Edit) AddWalkIn(name string) (*Entrant, error) {
	name = phrase.OneLine(name)
	if err := cmp.Or(e.checkEntry(), checkName("player", name)); err != nil {
		return nil, err
	}
	namesakes := e.entrants.where(e.entrants.list, func(p *Entrant) bool { return p.Status != StandIn && phrase.Fold(p.Name) == phrase.Fold(name) })
	if at := slices.IndexFunc(namesakes, func(p *Entrant) bool { return p.Account != "" }); at >= 0 {
		return nil, phrase.Refuse("%s is the name of a member in %s. If that is who you mean, use the user option; if not, add something to the name.", namesakes[at], e.Name)
	}
	if len(namesakes) == 0 {
		p, err := e.entrantFor(Member{Name: name})
		if err != nil {
			return nil, err
		}
		namesakes = append(namesakes, p)
	}
	p := namesakes[0]
	p.WalkIn = true
	return p, e.admit(p, false)
}
