package league

import (
	"slices"

	"podium/league/bracket"
	"podium/league/phrase"
)

// Hurry makes the playoff's undisputed reports final, so that the next tables need not wait.
func (e *Edit) Hurry() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if !slices.ContainsFunc(e.PlayoffTables(), (*Table).awaitsObjection) {
		return phrase.Refuse("No playoff report is waiting out its time. A table with no result needs `/result set`.")
	}
	e.stopWaiting(e.PlayoffTables())
	return nil
}

// PlayoffTables lists the playoff's tables in the order in which they were made.
func (l *League) PlayoffTables() []*Table {
	if l.Playoff() == nil {
		return nil
	}
	from := len(l.Tables)
	for from > 0 && l.InPlayoff(l.Tables[from-1]) {
		from--
	}
	return l.Tables[from:]
}

// Bracket lays out the playoff with its final results, or returns nil if there is none.
func (l *League) Bracket() *bracket.Bracket {
	playoff := l.Playoff()
	if playoff == nil || playoff.Style == "" {
		return nil
	}
	winners := map[int]int{}
	for _, t := range l.PlayoffTables() {
		if t.Final {
			winners[t.Slot] = playoff.SeedOf(advancing(t))
		}
	}
	return bracket.Build(playoff.Style, len(playoff.Seeds), winners)
}

// SeedOf returns an entrant's seed, or 0.
func (p *Playoff) SeedOf(entrant int) int { return slices.Index(p.Seeds, entrant) + 1 }

// advancing is the winner or, from a drawn pod, the best seed, who sits first.
func advancing(t *Table) int {
	if winner := t.Result().Winner; winner != 0 || len(t.Present()) == 0 {
		return winner
	}
	return t.Present()[0]
}

// advancePlayoff makes the tables match the bracket, and finishes the league once it has a champion.
func (e *Edit) advancePlayoff() {
	if e.Playoff().Style == "" {
		return
	}
	for e.fitTablesToBracket() {
		e.refreshBracket()
	}
	switch {
	case e.Bracket().Champion() == 0: // a reopened playoff with matches to play needs no holding back
		e.Hold = Running
	case e.Hold != Paused && len(e.Undecided()) == 0:
		e.finish()
	}
}

// fitTablesToBracket takes one step, and reports whether there was one to take.
func (e *Edit) fitTablesToBracket() bool {
	slots, playoff := e.Bracket().Slots, e.Playoff()
	players := func(slot bracket.Slot) (ids []int) {
		for _, seed := range slot.Seeds {
			ids = append(ids, playoff.Seeds[seed-1])
		}
		return ids
	}
	stale := filter(e.PlayoffTables(), func(t *Table) bool {
		return t.Slot > len(slots) || !slots[t.Slot-1].Ready() || !slices.Equal(players(slots[t.Slot-1]), t.Seated())
	})
	if len(stale) > 0 {
		e.removeTables(stale)
		return true
	}
	made := false
	for _, slot := range slots {
		if !slot.Ready() || slices.ContainsFunc(e.PlayoffTables(), func(t *Table) bool { return t.Slot == slot.ID }) {
			continue
		}
		round := len(e.Rounds) + slot.Stage
		t := e.addTable(&Table{
			Phase: e.CurrentPhase().ID, Round: round, Slot: slot.ID, Deadline: e.deadlineFrom(e.Now),
			Number: count(slots[:slot.ID], func(other bracket.Slot) bool { return other.Stage == slot.Stage }),
		}, players(slot)...)
		for _, id := range slices.Backward(t.Present()) {
			if p := e.Entrant(id); p.Left() && !t.Settled() {
				e.concede(t, p)
			}
		}
		if !t.Settled() {
			e.openTable(t)
		}
		made = true
	}
	return made
}

// checkDependents refuses to change a playoff result that later ones rest on.
func (l *League) checkDependents(t *Table) error {
	if t.Slot == 0 {
		return nil
	}
	dependents := l.Bracket().Dependents(t.Slot)
	for _, other := range slices.Backward(l.PlayoffTables()) {
		walkover := other.Basis == ByConcession && slices.ContainsFunc(other.Seats, func(seat Seat) bool { return l.Entrant(seat.Entrant).Left() })
		if slices.Contains(dependents, other.Slot) && !other.Unreported() && !walkover {
			return phrase.Refuse("%s (%s) depends on that table, and has a result. Take that away first, with `/result clear` for %s%s.", l.Title(other), l.Names(other.Seated()), l.Entrant(other.Seats[0].Entrant), l.roundOption(other))
		}
	}
	return nil
}

// roundOption says which round to name to reach a table that is not its first player's latest.
func (l *League) roundOption(t *Table) phrase.Phrase {
	if tables := l.TablesOf(l.Entrant(t.Seats[0].Entrant)); tables[len(tables)-1] != t {
		return phrase.Say(" in round %s", t.Round)
	}
	return phrase.Phrase{}
}
