package league

// This file says when an evening is between two rounds or two stages. progress.go acts on that.

import (
	"podium/league/bracket"
)

// OnBreak reports whether an evening is waiting out the minutes before its next round or playoff stage.
func (l *League) OnBreak() bool { return !l.Break.due().IsZero() }

// OnBreakAfter reports whether a round is the one that a break follows.
func (l *League) OnBreakAfter(r *Round) bool {
	return l.OnBreak() && l.Playoff() == nil && r.Number == l.LastRound()
}

// RoundsOver reports whether the last round has been paired: the last that is planned, or the last that there
// are enough for once limits have ended their seasons or in an evening, which cannot wait for more players.
func (l *League) RoundsOver() bool {
	next := l.NextPhase()
	return l.PlayedOut() || l.limitsLeaveTooFew(next) || next.Settings.OnClock() && l.LastRound() > 0 && l.fieldSize(next) < next.Settings.SmallestTable()
}

// allSettled reports whether each of some tables has a result.
func allSettled(tables TableSelection) bool {
	return !tables.Any(func(t *Table) bool { return !t.Settled() })
}

// betweenRounds reports whether an evening has every result so far, and nothing being played.
func (l *League) betweenRounds() bool {
	switch {
	case !l.Settings().OnClock() || l.Hold != Running:
		return false
	case l.Playoff() == nil:
		return l.LastRound() > 0 && l.OpenRound() == nil
	case l.SelectPlayoff().Len() == 0 || !allSettled(l.SelectPlayoff()):
		return false
	}
	b := l.bracketWith((*Table).Settled)
	return b != nil && b.Champion() == 0
}

// breakMinutes is none where only the finish is to come, unless the last table may have bonuses to record.
func (l *League) breakMinutes() int {
	if l.Playoff() == nil && l.RoundsOver() && l.cutSize() == 0 && len(l.Settings().Bonuses) == 0 {
		return 0
	}
	return l.Settings().BreakMinutes
}

// mayBegin reports whether a slot that is ready can have its table. An evening plays its stages one at a time.
func (l *League) mayBegin(slot bracket.Slot) bool {
	tables, s := l.SelectPlayoff(), l.Settings()
	begun := tables.Len() == 0 || tables.Any(func(t *Table) bool { return t.Round >= l.LastRound()+slot.Stage })
	return !s.OnClock() || begun || allSettled(tables) && (l.Break.Over || s.BreakMinutes == 0)
}

// unsettledInBreak lists the tables of the last round that this edit has taken the result from.
func (e *Edit) unsettledInBreak() []*Table {
	if r := e.Round(e.LastRound()); !r.OnClock() || !e.OnBreakAfter(r) || r.Open {
		return nil
	}
	return filter(e.TablesInHand(), func(t *Table) bool {
		was := e.Before().Table(t.ID)
		return t.Round == e.LastRound() && !t.Settled() && was != nil && was.Settled()
	})
}
