package manage

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// relistCost says what a new list does to the bonuses that a phase has recorded, if anything.
func relistCost(l *league.League, p *league.Phase, after *settings.Settings) (cost phrase.Phrase) {
	if slices.Equal(p.Settings.Bonuses, after.Bonuses) {
		return cost
	}
	var repriced, left int
	oldList, newList := lookUp(&p.Settings), lookUp(after)
	l.SelectTables().Each(func(t *league.Table) {
		for _, b := range t.Bonuses {
			listed, stays := newList(b.Name)
			switch _, was := oldList(b.Name); {
			case t.Phase != p.ID || !t.BonusStands(b):
			case stays && listed.Points != b.Points:
				repriced++
			case was && !stays:
				left++
			}
		}
	})
	if repriced > 0 {
		cost = phrase.Say("The new list of bonuses rescores %s of those recorded so far.", repriced)
	}
	if left > 0 {
		cost = phrase.Join(" ", cost, phrase.Say("The new list of bonuses leaves out %s of those recorded so far, and their points stay.", left))
	}
	return cost
}

// relist is for a phase that is about to get a new list. What is recorded or drawn takes the points and the spelling that it has there.
func relist(e *league.Edit, p *league.Phase, after *settings.Settings) {
	if slices.Equal(p.Settings.Bonuses, after.Bonuses) {
		return
	}
	cost, newList := relistCost(e.League, p, after), lookUp(after)
	for _, t := range e.SelectTables().Where(func(t *league.Table) bool { return t.Phase == p.ID && len(t.Bonuses) > 0 }) {
		for i, b := range t.Bonuses {
			if listed, stays := newList(b.Name); stays {
				t.Bonuses[i].Name, t.Bonuses[i].Points = listed.Name, listed.Points
			}
		}
	}
	for _, r := range p.Rotations {
		for i, name := range r.Bonuses {
			if listed, stays := newList(name); stays {
				r.Bonuses[i] = listed.Name
			}
		}
	}
	if !cost.Empty() {
		e.Announce(nil, cost)
	}
}

// lookUp is Settings.Bonus for many records of few names.
func lookUp(s *settings.Settings) func(name string) (settings.Bonus, bool) {
	known := map[string]settings.Bonus{}
	return func(name string) (settings.Bonus, bool) {
		if _, asked := known[name]; !asked {
			known[name], _ = s.Bonus(name)
		}
		return known[name], known[name].Name != ""
	}
}
