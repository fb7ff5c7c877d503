package league

import (
	"slices"

	"podium/league/bracket"
	"podium/league/phrase"
)

// Playoff is how a cut was seeded. Style is empty for imported playoff rows whose bracket is unknown.
type Playoff struct {
	Style  bracket.Style `json:"style"`
	Seeds  []int         `json:"seeds"` // entrant IDs, best first
	ByHand bool          `json:"by_hand,omitempty"`
	Named  bool          `json:"named,omitempty"`  // a moderator gave the seeds
	Closed bool          `json:"closed,omitempty"` // the cut closed the last round
}

// Playoff returns the cut, or nil before it.
func (l *League) Playoff() *Playoff { return l.Phase(len(l.phases.list)).Playoff }

// Hurry makes the playoff's undisputed reports final, and ends any break, so that the next tables need not wait.
func (e *Edit) Hurry() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if !e.OnBreak() && !slices.ContainsFunc(e.PlayoffTables(), (*Table).awaitsObjection) {
		return phrase.Refuse("No playoff report is waiting out its time. A table with no result needs `/result set`.")
	}
	e.stopWaiting(e.PlayoffTables())
	e.endBreak()
	return nil
}

// PlayoffTables lists the playoff's tables in the order in which they were made.
func (l *League) PlayoffTables() []*Table { return l.tables.handAll(l.playoffAsListed()) }

func (l *League) playoffAsListed() []*Table {
	if l.Playoff() == nil {
		return nil
	}
	all := l.tables.list
	from := len(all)
	for from > 0 && all[from-1].Kind == InPlayoff {
		from--
	}
	return all[from:]
}

// Bracket lays out the playoff with its final results, or returns nil if there is none.
func (l *League) Bracket() *bracket.Bracket {
	return l.bracketWith(func(t *Table) bool { return t.Final })
}

func (l *League) bracketWith(counts func(*Table) bool) *bracket.Bracket {
	playoff := l.Playoff()
	if playoff == nil || playoff.Style == "" {
		return nil
	}
	winners := map[int]int{}
	for t := range l.tables.look(l.playoffAsListed()) {
		if counts(t) {
			winners[t.Slot] = playoff.SeedOf(t.Advancing())
		}
	}
	return bracket.Build(playoff.Style, len(playoff.Seeds), winners)
}

// SeedOf returns an entrant's seed, or 0.
func (p *Playoff) SeedOf(entrant int) int { return slices.Index(p.Seeds, entrant) + 1 }

// Advancing is who goes through from a settled playoff table.
func (t *Table) Advancing() int { return t.AdvancingBy(t.Result()) }

// advancePlayoff makes the tables match the bracket, and returns that, or nil if there is none to play.
func (e *Edit) advancePlayoff() *bracket.Bracket {
	b := e.Bracket()
	for b != nil && e.fitTablesTo(b.Slots) {
		b = e.Bracket()
	}
	return b
}

// fitTablesTo takes one step, and reports whether there was one to take.
func (e *Edit) fitTablesTo(slots []bracket.Slot) bool {
	playoff := e.Playoff()
	players := func(slot bracket.Slot) (ids []int) {
		for _, seed := range slot.Seeds {
			ids = append(ids, playoff.Seeds[seed-1])
		}
		return ids
	}
	stale := e.SelectPlayoff().Where(func(t *Table) bool {
		return t.Slot > len(slots) || !slots[t.Slot-1].Ready() || !slices.Equal(players(slots[t.Slot-1]), t.Seated())
	})
	if len(stale) > 0 {
		e.announce(playersAt(stale), phrase.Say("A result before them has changed, so these tables are off:\n%s", e.listTables(stale)))
		e.removeTables(stale...)
		return true
	}
	made := false
	for _, slot := range slots {
		if !slot.Ready() || !e.mayBegin(slot) || e.SelectPlayoff().Any(func(t *Table) bool { return t.Slot == slot.ID }) {
			continue
		}
		round := e.LastRound() + slot.Stage
		t := e.addTable(&Table{
			Kind: InPlayoff, Phase: e.CurrentPhase().ID, Round: round, Slot: slot.ID, Deadline: e.windowUntil(e.playoffDeadline()),
			Number: count(slots[:slot.ID], func(other bracket.Slot) bool { return other.Stage == slot.Stage }),
		}, players(slot)...)
		for _, status := range []Status{Barred, Dropped} {
			for _, id := range slices.Backward(t.Present()) {
				if p := e.Entrant(id); p.Status == status && !t.Settled() {
					e.forfeit(t, p)
				}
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
		walkover := other.Basis == ByConcession && slices.ContainsFunc(other.Seated(), func(id int) bool { return l.Entrant(id).Left() })
		if slices.Contains(dependents, other.Slot) && !other.Unreported() && !walkover {
			return phrase.Refuse("%s (%s) depends on that table, and has a result. Take that away first, with `/result clear` for %s in round %s.", l.Title(other), l.Names(other.Seated()), l.Entrant(other.Seats[0].Entrant), other.Round)
		}
	}
	return nil
}

// FinalTable returns the table that decided the playoff, or nil.
func (l *League) FinalTable() *Table {
	if b := l.Bracket(); b != nil && b.Champion() != 0 {
		return filter(l.PlayoffTables(), func(t *Table) bool { return t.Slot == len(b.Slots) })[0]
	}
	return nil
}

// PlayoffBadge is how far a player has got in the bracket, once that is known. A barred player
// earns nothing, and nor is a title handed to one who had left before the final.
func (l *League) PlayoffBadge(p *Entrant) bracket.Badge {
	b := l.Bracket()
	if b == nil || p.Status == Barred {
		return ""
	}
	badge := b.Badge(l.Playoff().SeedOf(p.ID))
	if badge == bracket.Champion && p.Left() && l.FinalTable().Basis == ByConcession {
		return bracket.Finalist
	}
	return badge
}

// slotName names a slot of the bracket, even one that a correction has just taken out of it.
func (l *League) slotName(slot int) phrase.Phrase {
	slots := l.Bracket().Slots
	return slots[min(slot, len(slots))-1].Name
}
