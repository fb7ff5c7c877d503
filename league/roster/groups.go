package roster

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// JoinGroup gives a late entrant the group that a moderator chose for them, or else the smallest.
func JoinGroup(e *league.Edit, p *league.Entrant) {
	phase := e.PairedPhase()
	d := &phase.Draw
	if d.Groups == nil || d.Groups.Of(p.ID) != 0 || !e.InField(p) {
		return
	}
	members, g := e.MembersOf(phase), d.Placed.Of(p.ID)
	if !lists.Between(int(g), 1, d.Groups.Count()) {
		g = 1
		for other := range members[1:] {
			if len(members[other+1]) < len(members[g]) {
				g = league.Group(other + 1)
			}
		}
	}
	d.Groups = d.Groups.With(p.ID, g)
	e.Note("%s joins group %s.", p, g)
}

// letIn adds an entrant to those who went on, if the league has left anyone behind.
func letIn(e *league.Edit, p *league.Entrant) {
	if narrowed := e.NarrowedBy(e.PairedPhase()); !e.InField(p) {
		p.Next = league.Plays
		narrowed.Draw.Field = slices.Sorted(slices.Values(append([]int{p.ID}, narrowed.Draw.Field...)))
	}
}

// checkInField refuses someone who has been left behind, or who would join once others have been. p is nil for a newcomer.
func checkInField(l *league.League, p *league.Entrant) error {
	if narrowed := l.NarrowedBy(l.PairedPhase()); narrowed != nil && (p == nil || !l.InField(p)) {
		return phrase.Refuse("Only those who went on to %s have any more rounds. A moderator can let another player in with `/player add`.",
			narrowed.Name)
	}
	return nil
}

// PlaceInGroup puts a player in a group: of the phase under way if they have not played in it, or
// else of the next to be drawn, for which off leaves them to the draw. It returns that phase.
func PlaceInGroup(e *league.Edit, p *league.Entrant, name string) (*league.Phase, error) {
	if err := e.CheckHasRounds(); err != nil {
		return nil, err
	}
	g, valid := league.ReadGroup(name)
	if settings.IsOff(phrase.Lower(name)) {
		g, valid = 0, true
	}
	current := e.CurrentPhase()
	undrawn := lists.Filter(e.Phases()[current.ID-1:], func(phase *league.Phase) bool {
		return phase.Settings.GroupSize > 0 && e.RoundsIn(phase) == 0
	})
	played := e.SelectTablesOf(p.ID).Where(func(t *league.Table) bool {
		return t.Phase == current.ID && !t.Solo() && (!t.Unreported() || !e.Round(t.Round).Open)
	})
	switch drawn := current.Draw.Groups != nil; {
	case !drawn && len(undrawn) == 0:
		return nil, phrase.Refuse("%s has no groups. Set group-size with `/league set` before a phase's first round.", e.Name)
	case !valid:
		return nil, phrase.Refuse("\"%s\" is not a group. Give a letter, such as B.", phrase.Clip(name))
	case p.Status != league.Active:
		return nil, phrase.Refuse("%s is not playing in %s at the moment, and has to join first.", p, e.Name)
	case !e.InField(p):
		return nil, checkInField(e.League, p)
	case drawn && len(played) == 0:
		return current, moveToGroup(e, current, p, g)
	case len(undrawn) == 0:
		return nil, phrase.Refuse("%s has already played in group %s (%s), so they cannot move.", p, e.GroupOf(p), e.Title(played[0]))
	}
	return undrawn[0], placeBeforeDraw(e, undrawn[0], p, g)
}

func placeBeforeDraw(e *league.Edit, phase *league.Phase, p *league.Entrant, g league.Group) error {
	placed := phase.Draw.Placed.With(p.ID, g)
	if most := phase.Settings.GroupSize; g != 0 &&
		lists.Count(e.WithStatus(league.Active), func(other *league.Entrant) bool { return placed.Of(other.ID) == g }) > most {
		return phrase.Refuse("Group %s already has %s {player|players} placed in it, which is the group-size.", g, most)
	}
	phase.Draw.Placed = placed
	if g == 0 {
		e.Note("Left %s to the draw of %s.", p, phase.Name)
	} else {
		e.Note("Placed %s in group %s of %s.", p, g, phase.Name)
	}
	return nil
}

// moveToGroup is for a player who has been drawn. Their opponents have byes in their place, and they play whoever has one in the new group.
func moveToGroup(e *league.Edit, phase *league.Phase, p *league.Entrant, g league.Group) error {
	d, s := &phase.Draw, &phase.Settings
	switch groups := d.Groups.Count(); {
	case !lists.Between(int(g), 1, groups):
		return phrase.Refuse("The groups have been drawn, and the last is %s. Name one of them.", league.Group(groups))
	case g == d.Groups.Of(p.ID):
		return phrase.Refuse("%s is already in group %s.", p, g)
	case len(e.MembersOf(phase)[d.Groups.Of(p.ID)]) <= s.SmallestTable():
		return phrase.Refuse("That would leave group %s too few players for a table. Move someone into it first.", d.Groups.Of(p.ID))
	}
	own := e.SelectTablesOf(p.ID).Where(func(t *league.Table) bool { return t.Phase == phase.ID })
	paired := lists.Filter(own, func(t *league.Table) bool { return !t.Solo() })
	if len(paired) > 0 {
		cost := phrase.Say("Anyone left without a table gets a bye, and %s misses any round in which group %s has nobody free.", p, g)
		if phase.IsRoundRobin() {
			cost = phrase.Say("They then meet everyone in group %s, which may take more rounds.", g)
		}
		question := phrase.Say("Moving %s takes them from these tables:\n%s\n%s To pair both groups afresh, use `/round undo` first.",
			p, e.ListTables(paired), cost)
		if err := e.Ask(league.AskGroup, phrase.Say("Move them"), question); err != nil {
			return err
		}
	}
	notice := league.Post{Players: []int{p.ID}, Text: phrase.Say("%s moved %s to group %s. `/status` shows your tables.", e.Actor, p, g)}
	changeField(e, func() {
		d.Groups, d.Placed = d.Groups.With(p.ID, g), d.Placed.With(p.ID, g)
		e.RemoveTables(lists.Filter(own, func(t *league.Table) bool { return !t.Solo() || t.PairedOut() })...)
		for _, t := range paired {
			reseat(e, e.Round(t.Round), t.Number, lists.Without(t.Present(), p.ID), &notice)
			for _, absent := range slices.DeleteFunc(lists.Without(t.Seated(), p.ID), t.Plays) {
				AddSolo(e, e.Round(t.Round), absent, scoring.Missed, league.ByRuling)
			}
		}
		seatWithFree(e, p, &notice)
		FillAbsences(e, p, scoring.Missed)
	})
	e.Tell(notice)
	return nil
}
