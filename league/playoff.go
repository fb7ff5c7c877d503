package league

import (
	"slices"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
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
	return l.BracketWith(func(t *Table) bool { return t.Final })
}

// BracketWith is Bracket with the results of the tables that pass a test.
func (l *League) BracketWith(counts func(*Table) bool) *bracket.Bracket {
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

// FinalTable returns the table that decided the playoff, or nil.
func (l *League) FinalTable() *Table {
	if b := l.Bracket(); b != nil && b.Champion() != 0 {
		return lists.Filter(l.PlayoffTables(), func(t *Table) bool { return t.Slot == len(b.Slots) })[0]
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

// Contenders lists who could make a cut, best first.
func (l *League) Contenders() []Standing { return l.Standings().Contenders() }

// Contends reports whether the line's player could make a cut.
func (row Standing) Contends() bool { return row.InRunning() && row.Excluded == Eligible }

// InRunning reports whether the line's player is ranked, and there for the tables to come.
func (row Standing) InRunning() bool { return !row.Unranked && !row.Behind && row.Entrant.Contends() }

// PlannedSeeds lists whom the planned cut would take from some standings: fewer than planned, if too few contend.
func (l *League) PlannedSeeds(standings *Standings) []Standing {
	s, contenders := &l.LastPhase().Settings, standings.Contenders()
	return contenders[:bracket.Largest(s.CutStyle(), min(s.Cut, len(contenders)))]
}

// CutSettings gives the style of a cut made now: the planned one's, unless it comes early, in a phase of another kind.
func (l *League) CutSettings() *settings.Settings {
	if last := &l.LastPhase().Settings; last.SameKind(l.Settings()) {
		return last
	}
	return l.Settings()
}

// CutSize is that of the planned cut, if it is made now.
func (l *League) CutSize() int {
	return bracket.Largest(l.CutSettings().CutStyle(), len(l.PlannedSeeds(l.Standings())))
}

// Contested reports whether anyone has won or drawn against anyone. Without that there is no title and no place.
func (l *League) Contested() bool {
	return l.TableOnly() || l.SelectTables().Any(func(t *Table) bool {
		return slices.ContainsFunc(t.Seats, func(seat Seat) bool { return seat.Outcome == scoring.Win || seat.Outcome == scoring.Draw })
	})
}
