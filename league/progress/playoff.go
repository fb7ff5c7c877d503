package progress

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/roster"
	"podium/league/rules/bracket"
)

// Hurry makes the playoff's undisputed reports final, and ends any break, so that the next tables need not wait.
func Hurry(e *league.Edit) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	if !e.OnBreak() && !slices.ContainsFunc(e.PlayoffTables(), (*league.Table).AwaitsObjection) {
		return phrase.Refuse("No playoff report is waiting out its time. A table with no result needs `/result set`.")
	}
	play.StopWaiting(e, e.PlayoffTables())
	endBreak(e)
	return nil
}

// advancePlayoff makes the tables match the bracket, and returns that, or nil if there is none to play.
func advancePlayoff(e *league.Edit) *bracket.Bracket {
	b := e.Bracket()
	for b != nil && fitTablesTo(e, b.Slots) {
		b = e.Bracket()
	}
	return b
}

// fitTablesTo takes one step, and reports whether there was one to take.
func fitTablesTo(e *league.Edit, slots []bracket.Slot) bool {
	playoff := e.Playoff()
	players := func(slot bracket.Slot) (ids []int) {
		for _, seed := range slot.Seeds {
			ids = append(ids, playoff.Seeds[seed-1])
		}
		return ids
	}
	stale := e.SelectPlayoff().Where(func(t *league.Table) bool {
		return t.Slot > len(slots) || !slots[t.Slot-1].Ready() || !slices.Equal(players(slots[t.Slot-1]), t.Seated())
	})
	if len(stale) > 0 {
		e.Announce(league.PlayersAt(stale), phrase.Say("A result before them has changed, so these tables are off:\n%s", e.ListTables(stale)))
		e.RemoveTables(stale...)
		return true
	}
	made := false
	for _, slot := range slots {
		if !slot.Ready() || !mayBegin(e.League, slot) || e.SelectPlayoff().Any(func(t *league.Table) bool { return t.Slot == slot.ID }) {
			continue
		}
		round := e.LastRound() + slot.Stage
		t := e.AddTable(&league.Table{
			Kind: league.InPlayoff, Phase: e.CurrentPhase().ID, Round: round, Slot: slot.ID, Deadline: e.WindowUntil(play.PlayoffDeadline(e)),
			Number: lists.Count(slots[:slot.ID], func(other bracket.Slot) bool { return other.Stage == slot.Stage }),
		}, players(slot)...)
		for _, status := range []league.Status{league.Barred, league.Dropped} {
			for _, id := range slices.Backward(t.Present()) {
				if p := e.Entrant(id); p.Status == status && !t.Settled() {
					roster.Forfeit(e, t, p)
				}
			}
		}
		if !t.Settled() {
			play.OpenTable(e, t)
		}
		made = true
	}
	return made
}

// mayBegin reports whether a slot that is ready can have its table. An evening plays its stages one at a time.
func mayBegin(l *league.League, slot bracket.Slot) bool {
	tables, s := l.SelectPlayoff(), l.Settings()
	begun := tables.Len() == 0 || tables.Any(func(t *league.Table) bool { return t.Round >= l.LastRound()+slot.Stage })
	return !s.OnClock() || begun || league.AllSettled(tables) && (l.Break.Over || s.BreakMinutes == 0)
}
