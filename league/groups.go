package league

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// GroupOf is an entrant's group in the latest round, or 0.
func (l *League) GroupOf(p *Entrant) Group { return l.PairedPhase().Draw.Groups.Of(p.ID) }

// MembersOf lists a phase's active players by group, in entry order. Group 0 is the field of a phase that has no groups, or no draw yet.
func (l *League) MembersOf(phase *Phase) [][]int {
	groups, field := phase.Draw.Groups, &phase.Draw
	if narrowed := l.NarrowedBy(phase); field.Field == nil && narrowed != nil {
		field = &narrowed.Draw
	}
	members := make([][]int, groups.Count()+1)
	for p := range l.entrants.look(l.entrants.list) {
		if g := groups.Of(p.ID); p.Status == Active && (g != 0 || groups == nil && (field.Field == nil || field.Advanced(p.ID))) {
			members[g] = append(members[g], p.ID)
		}
	}
	return members
}

// LargestGroup counts the players of a phase's largest group, or before its draw those that it is likely to have.
func (l *League) LargestGroup(phase *Phase) int {
	largest := len(slices.MaxFunc(l.MembersOf(phase), func(a, b []int) int { return len(a) - len(b) }))
	if l.RoundsIn(phase) > 0 || phase.Draw.Groups != nil {
		return largest
	}
	largest = min(largest, cmp.Or(phase.Advance, largest))
	if most := phase.Settings.GroupSize; most > 0 && largest > 0 {
		groups := (largest + most - 1) / most
		return (largest + groups - 1) / groups
	}
	return largest
}

// Split sorts some rows into their groups, with those of no group first.
func (g Groups) Split(rows []Standing) [][]Standing {
	groups := make([][]Standing, g.Count()+1)
	for _, row := range rows {
		own := g.Of(row.Entrant.ID)
		groups[own] = append(groups[own], row)
	}
	return groups
}

// AdvancesNext reports whether the next pairing is for only the best.
func (l *League) AdvancesNext() bool {
	next := l.NextPhase()
	return !l.PlayedOut() && next.Advance > 0 && l.RoundsIn(next) == 0
}

// EntrantIDs lists the entrants of some rows.
func EntrantIDs(rows []Standing) []int {
	ids := make([]int, len(rows))
	for i, row := range rows {
		ids[i] = row.Entrant.ID
	}
	return ids
}

// Sizes counts the members of each group, from A.
func (groups Groups) Sizes() []int {
	sizes := make([]int, groups.Count()+1)
	for _, g := range groups {
		sizes[g]++
	}
	return sizes[1:]
}

// RoundsAsked is the phase's number of rounds before any draw fitted it to the field.
func (p *Phase) RoundsAsked() int {
	if p.Draw.Fitted {
		return p.Draw.Asked
	}
	return p.Settings.Rounds
}

// HasDivisions reports whether a phase's groups stand one above another. Tiers that chance drew do not.
func (l *League) HasDivisions(phase *Phase) bool {
	d := &phase.Draw
	if phase.Settings.GroupBy != settings.Tiers || d.Groups == nil {
		return false
	}
	drawn := lists.Filter(l.Entrants(), func(p *Entrant) bool { return d.Groups.Of(p.ID) != 0 && p.Entered == 0 })
	seeded := slices.ContainsFunc(d.Seeding, func(account string) bool { return slices.Contains(drawn, l.ByAccount(account)) })
	allPlaced := !slices.ContainsFunc(drawn, func(p *Entrant) bool { return d.Placed.Of(p.ID) == 0 })
	return phase.ID > 1 || seeded || allPlaced
}

// InLadderOrder lists some rows of a table of divisions from the top, with each division's last and the next one's first exchanged.
func InLadderOrder(rows []Standing) []Standing {
	rows = slices.Clone(rows)
	slices.SortFunc(rows, func(a, b Standing) int {
		if a.Group != b.Group {
			return int(a.Group - b.Group)
		}
		return a.Rank - b.Rank
	})
	for i := 1; i < len(rows); i++ {
		if rows[i].Group != rows[i-1].Group {
			rows[i-1], rows[i] = rows[i], rows[i-1]
			i++ // nobody moves twice
		}
	}
	return rows
}

// FieldSize counts the players that a phase would have if it were paired now.
func (l *League) FieldSize(phase *Phase) int {
	players := l.SelectEntrants().Count(func(p *Entrant) bool { return p.Status == Active && l.InField(p) })
	if phase.Advance > 0 && l.RoundsIn(phase) == 0 {
		return min(players, phase.Advance)
	}
	return players
}

// GroupsPastTheCut warns of a planned cut that has no place for the winner of each group.
func (l *League) GroupsPastTheCut() phrase.Phrase {
	phase := l.LastPhase()
	groups := phase.Draw.Groups.Count()
	if size := phase.Settings.GroupSize; size > 0 && l.RoundsIn(phase) == 0 {
		groups = (l.FieldSize(phase) + size - 1) / size
	}
	if l.PastRegularPlay() {
		return phrase.Phrase{}
	}
	return TooManyGroups(groups, phase.Settings.Cut)
}

// TooManyGroups warns of a cut that has fewer places than there are groups. It is empty for any other.
func TooManyGroups(groups, cut int) phrase.Phrase {
	if cut == 0 || groups <= cut {
		return phrase.Phrase{}
	}
	return phrase.Say("There are %s groups and only a Top %s, so some who win their group do not make the cut.", groups, cut)
}
