package league

import (
	"slices"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

func (v validation) checkDraws() error {
	for _, p := range v.Phases() {
		if err := fault(phrase.Say("Phase %s", p.ID), v.drawFault(p)); err != nil {
			return err
		}
	}
	if groups := v.PairedPhase().Draw.Groups; groups != nil && v.Playoff() == nil {
		for _, p := range v.Entrants() {
			if p.Status == Active && v.InField(p) && groups.Of(p.ID) == 0 {
				return fault(phrase.Say("Entrant %s", p.ID), "%s is playing, and is in none of the groups.")
			}
		}
	}
	return nil
}

func (v validation) drawFault(p *Phase) flaw {
	d, entrants := p.Draw, len(v.Entrants())
	possible := func(groups Groups) bool {
		return len(groups) <= entrants && !slices.ContainsFunc(groups, func(g Group) bool { return g < 0 || g > MaxGroups })
	}
	switch later := p.ID > 1 && p.Playoff == nil; {
	case !lists.Between(p.Advance, 0, MaxPlayers) || !later && (p.Fresh || p.Advance > 0 || d.Field != nil):
		return "%s is the first or the playoff, and has a fresh table or players who advance; or too many do."
	case !possible(d.Placed) || !possible(d.Groups) || d.Groups != nil && d.Groups.Count() == 0:
		return "%s has an unknown group, or groups for more entrants than there are."
	case d.Field != nil && (len(d.Field) == 0 || !slices.IsSorted(d.Field) || d.Field[0] < 1 || d.Field[len(d.Field)-1] > entrants):
		return "%s needs its field to be entrants, in the order of their ids."
	case (d.Groups != nil || d.Field != nil || d.Fitted) && v.RoundsIn(p) == 0, !lists.Between(d.Asked, 0, MaxRounds):
		return "%s has a draw that no round has made."
	}
	accounts := lists.Count(d.Seeding, IsAccount) == len(d.Seeding)
	return unless(accounts && len(d.Seeding) <= MaxPlayers && (p.ID == 1 || d.Seeding == nil),
		"%s has a seeding, which is a list of accounts and only for the first.")
}

func (v validation) groupFault(t *Table) flaw {
	groups := v.Phase(t.Phase).Draw.Groups
	return unless(!slices.ContainsFunc(t.Seats, func(seat Seat) bool {
		return groups.Of(seat.Entrant) != v.GroupAt(t)
	}), "%s seats players of different groups.")
}

func rotationsFault(p *Phase) flaw {
	last := 0
	for _, r := range p.Rotations {
		if !lists.Between(r.Period, last+1, maxWeeks) || len(r.Bonuses) > settings.MaxBonuses ||
			len(slices.Compact(slices.Sorted(slices.Values(r.Bonuses)))) < len(r.Bonuses) {
			return "%s has rotating bonuses that are out of order, too many or drawn twice."
		}
		last = r.Period
	}
	return ""
}

// maxWeeks is a little over as many as a time.Duration holds.
const maxWeeks = 15_300
