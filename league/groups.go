package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// GroupOf is an entrant's group in the latest round, or 0.
func (l *League) GroupOf(p *Entrant) Group { return l.pairedPhase().Draw.Groups.Of(p.ID) }

// membersOf lists a phase's active players by group, in entry order. Group 0 is the field of a phase that has no groups, or no draw yet.
func (l *League) membersOf(phase *Phase) [][]int {
	groups, field := phase.Draw.Groups, &phase.Draw
	if narrowed := l.narrowedBy(phase); field.Field == nil && narrowed != nil {
		field = &narrowed.Draw
	}
	members := make([][]int, groups.Count()+1)
	for p := range l.entrants.look(l.entrants.list) {
		if g := groups.Of(p.ID); p.Status == Active && (g != 0 || groups == nil && (field.Field == nil || field.advanced(p.ID))) {
			members[g] = append(members[g], p.ID)
		}
	}
	return members
}

// largestGroup counts the players of a phase's largest group, or before its draw those that it is likely to have.
func (l *League) largestGroup(phase *Phase) int {
	largest := len(slices.MaxFunc(l.membersOf(phase), func(a, b []int) int { return len(a) - len(b) }))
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

// joinGroup gives a late entrant the group that a moderator chose for them, or else the smallest.
func (e *Edit) joinGroup(p *Entrant) {
	phase := e.pairedPhase()
	d := &phase.Draw
	if d.Groups == nil || d.Groups.Of(p.ID) != 0 || !e.InField(p) {
		return
	}
	members, g := e.membersOf(phase), d.Placed.Of(p.ID)
	if !between(int(g), 1, d.Groups.Count()) {
		g = 1
		for other := range members[1:] {
			if len(members[other+1]) < len(members[g]) {
				g = Group(other + 1)
			}
		}
	}
	d.Groups = d.Groups.With(p.ID, g)
	e.note("%s joins group %s.", p, g)
}

// letIn adds an entrant to those who went on, if the league has left anyone behind.
func (e *Edit) letIn(p *Entrant) {
	if narrowed := e.narrowedBy(e.pairedPhase()); !e.InField(p) {
		p.Next = Plays
		narrowed.Draw.Field = slices.Sorted(slices.Values(append([]int{p.ID}, narrowed.Draw.Field...)))
	}
}

// checkInField refuses someone who has been left behind, or who would join once others have been. p is nil for a newcomer.
func (l *League) checkInField(p *Entrant) error {
	if narrowed := l.narrowedBy(l.pairedPhase()); narrowed != nil && (p == nil || !l.InField(p)) {
		return phrase.Refuse("Only those who went on to %s have any more rounds. A moderator can let another player in with `/player add`.", narrowed.Name)
	}
	return nil
}

// fillAbsences gives an entrant an outcome for each round of the present table that was played without them. A round robin has none to give.
func (e *Edit) fillAbsences(p *Entrant, outcome scoring.Outcome) {
	for _, r := range e.Rounds()[e.TableStart(e.LastRound())-1:] {
		if e.TableIn(p, r.Number) == nil && e.inFieldOf(e.Phase(r.Phase), p.ID) && !e.Phase(r.Phase).roundRobin() {
			e.addSolo(r, p.ID, outcome, ByAbsence)
		}
	}
}

// PlaceInGroup puts a player in a group: of the phase under way if they have not played in it, or
// else of the next to be drawn, for which off leaves them to the draw. It returns that phase.
func (e *Edit) PlaceInGroup(p *Entrant, name string) (*Phase, error) {
	if err := e.checkHasRounds(); err != nil {
		return nil, err
	}
	g, valid := ReadGroup(name)
	if settings.IsOff(phrase.Lower(name)) {
		g, valid = 0, true
	}
	current := e.CurrentPhase()
	undrawn := filter(e.Phases()[current.ID-1:], func(phase *Phase) bool { return phase.Settings.GroupSize > 0 && e.RoundsIn(phase) == 0 })
	played := e.SelectTablesOf(p.ID).Where(func(t *Table) bool {
		return t.Phase == current.ID && !t.Solo() && (!t.Unreported() || !e.Round(t.Round).Open)
	})
	switch drawn := current.Draw.Groups != nil; {
	case !drawn && len(undrawn) == 0:
		return nil, phrase.Refuse("%s has no groups. Set group-size with `/league set` before a phase's first round.", e.Name)
	case !valid:
		return nil, phrase.Refuse("\"%s\" is not a group. Give a letter, such as B.", phrase.Clip(name))
	case p.Status != Active:
		return nil, phrase.Refuse("%s is not playing in %s at the moment, and has to join first.", p, e.Name)
	case !e.InField(p):
		return nil, e.checkInField(p)
	case drawn && len(played) == 0:
		return current, e.moveToGroup(current, p, g)
	case len(undrawn) == 0:
		return nil, phrase.Refuse("%s has already played in group %s (%s), so they cannot move.", p, e.GroupOf(p), e.Title(played[0]))
	}
	return undrawn[0], e.placeBeforeDraw(undrawn[0], p, g)
}

func (e *Edit) placeBeforeDraw(phase *Phase, p *Entrant, g Group) error {
	placed := phase.Draw.Placed.With(p.ID, g)
	if most := phase.Settings.GroupSize; g != 0 && count(e.WithStatus(Active), func(other *Entrant) bool { return placed.Of(other.ID) == g }) > most {
		return phrase.Refuse("Group %s already has %s {player|players} placed in it, which is the group-size.", g, most)
	}
	if phase.Draw.Placed = placed; g == 0 {
		e.note("Left %s to the draw of %s.", p, phase.Name)
	} else {
		e.note("Placed %s in group %s of %s.", p, g, phase.Name)
	}
	return nil
}

// moveToGroup is for a player who has been drawn. Their opponents have byes in their place, and they play whoever has one in the new group.
func (e *Edit) moveToGroup(phase *Phase, p *Entrant, g Group) error {
	d, s := &phase.Draw, &phase.Settings
	switch groups := d.Groups.Count(); {
	case !between(int(g), 1, groups):
		return phrase.Refuse("The groups have been drawn, and the last is %s. Name one of them.", Group(groups))
	case g == d.Groups.Of(p.ID):
		return phrase.Refuse("%s is already in group %s.", p, g)
	case len(e.membersOf(phase)[d.Groups.Of(p.ID)]) <= s.SmallestTable():
		return phrase.Refuse("That would leave group %s too few players for a table. Move someone into it first.", d.Groups.Of(p.ID))
	}
	own := e.SelectTablesOf(p.ID).Where(func(t *Table) bool { return t.Phase == phase.ID })
	paired := filter(own, func(t *Table) bool { return !t.Solo() })
	if len(paired) > 0 {
		cost := phrase.Say("Anyone left without a table gets a bye, and %s misses any round in which group %s has nobody free.", p, g)
		if phase.roundRobin() {
			cost = phrase.Say("They then meet everyone in group %s, which may take more rounds.", g)
		}
		question := phrase.Say("Moving %s takes them from these tables:\n%s\n%s To pair both groups afresh, use `/round undo` first.",
			p, e.listTables(paired), cost)
		if err := e.ask(AskGroup, phrase.Say("Move them"), question); err != nil {
			return err
		}
	}
	notice := Post{Players: []int{p.ID}, Text: phrase.Say("%s moved %s to group %s. `/status` shows your tables.", e.Actor, p, g)}
	e.changeField(func() {
		d.Groups, d.Placed = d.Groups.With(p.ID, g), d.Placed.With(p.ID, g)
		e.removeTables(filter(own, func(t *Table) bool { return !t.Solo() || t.PairedOut() })...)
		for _, t := range paired {
			e.reseat(e.Round(t.Round), t.Number, without(t.Present(), p.ID), &notice)
			for _, absent := range slices.DeleteFunc(without(t.Seated(), p.ID), t.Plays) {
				e.addSolo(e.Round(t.Round), absent, scoring.Missed, ByRuling)
			}
		}
		e.seatWithFree(p, &notice)
		e.fillAbsences(p, scoring.Missed)
	})
	e.tell(notice)
	return nil
}

// reseat gives some players a table, or byes if they are too few, and has a notice tell them.
func (e *Edit) reseat(r *Round, number int, players []int, notice *Post) {
	notice.Players = append(notice.Players, players...)
	if len(players) >= e.Phase(r.Phase).Settings.SmallestTable() {
		notice.Tables = append(notice.Tables, e.seatInRound(r, number, players).ID)
		return
	}
	e.giveByes(r, players)
}

// giveByes is for those who have no opponent in a round. A round robin gives its own, by evenOutMatches.
func (e *Edit) giveByes(r *Round, players []int) {
	if e.Phase(r.Phase).roundRobin() {
		return
	}
	for _, id := range players {
		e.addSolo(r, id, scoring.Bye, ByPairing)
	}
}

// seatWithFree seats a player, in each open round of a 1v1 phase, with a groupmate who has nobody to play and whom they have not met.
func (e *Edit) seatWithFree(p *Entrant, notice *Post) {
	open := e.OpenRound()
	if open == nil || e.Phase(open.Phase).Settings.Pods() {
		return
	}
	phase := e.Phase(open.Phase)
	met := func(other int) bool {
		return e.SelectTablesOf(p.ID).Any(func(t *Table) bool { return t.Phase == phase.ID && t.Seat(other) != nil })
	}
	mates := without(e.membersOf(phase)[e.GroupOf(p)], p.ID)
	for _, r := range e.roundsWith(open) {
		at := slices.IndexFunc(mates, func(id int) bool {
			t := e.TableIn(e.Entrant(id), r.Number)
			return (e.SatOut(e.Entrant(id), r) || t != nil && t.PairedOut()) && !met(id)
		})
		own := e.TableIn(p, r.Number)
		if at < 0 || own != nil && (!own.Solo() || own.Basis == ByPlan) {
			continue
		}
		e.removeTables(e.tablesOfIn(r, p, e.Entrant(mates[at]))...)
		e.reseat(r, e.nextTableNumber(r), []int{mates[at], p.ID}, notice)
	}
}

// split sorts some rows into their groups, with those of no group first.
func (g Groups) split(rows []Standing) [][]Standing {
	groups := make([][]Standing, g.Count()+1)
	for _, row := range rows {
		own := g.Of(row.Entrant.ID)
		groups[own] = append(groups[own], row)
	}
	return groups
}
