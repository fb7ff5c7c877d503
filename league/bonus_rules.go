package league

import (
	"podium/league/phrase"
)

// The limits on what is recorded at one table.
const (
	MaxBonusTimes   = 99
	MaxTableBonuses = 500
)

// TakesBonuses reports whether a table's players can record bonuses now.
func (l *League) TakesBonuses(t *Table) bool {
	switch {
	case l.Over() || t.Solo() || t.Kind == InPlayoff || len(l.SettingsOf(t).Bonuses) == 0:
		return false
	case t.InOpenPlay():
		return t.Unreported() || !t.BonusTime.Ends.IsZero()
	}
	return l.Round(t.Round).Open || l.OnBreakAfter(l.Round(t.Round))
}

// LatestTable is the last that an entrant shared with others, or nil.
func (l *League) LatestTable(p *Entrant) *Table {
	if tables := l.RecentOf(p, func(t *Table) bool { return !t.Solo() }); len(tables) > 0 {
		return tables[0]
	}
	return nil
}

// CheckBonuses refuses a table at which nobody can record a bonus.
func (l *League) CheckBonuses(t *Table) error {
	switch {
	case l.Over():
		return l.CheckRunning()
	case t == nil:
		return phrase.Refuse("That table no longer exists. `/status` shows your current one.")
	case len(l.SettingsOf(t).Bonuses)+len(t.Bonuses) == 0:
		return l.RefuseNoBonuses()
	case t.Kind == InPlayoff:
		return phrase.Refuse("A playoff table gives no points, so it has no bonuses.")
	}
	return nil
}

// RefuseNoBonuses is for a league that has no list.
func (l *League) RefuseNoBonuses() error {
	return phrase.Refuse("%s has no bonuses. A moderator can list some in its bonuses setting.", l.Name)
}

// BonusWindows lists the times that are running to record or dispute the table's bonuses.
func (t *Table) BonusWindows() (windows []*Window) {
	if !t.BonusTime.Ends.IsZero() {
		windows = append(windows, &t.BonusTime)
	}
	for i, b := range t.Bonuses {
		if b.Pending() {
			windows = append(windows, &t.Bonuses[i].Change.Answer)
		}
	}
	return windows
}
