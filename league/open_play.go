package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// CheckOpenPlay refuses a league whose players cannot form their own tables now.
func (l *League) CheckOpenPlay() error {
	switch {
	case l.CheckInPlay() != nil:
		return l.CheckInPlay()
	case !l.OpenPlay():
		return phrase.Refuse("%s pairs its players, so there is no queue and no naming of opponents. `/status` shows your table.", l.Name)
	case l.Playoff() != nil:
		return phrase.Refuse("Open play in %s is over, and its playoff has begun. A playoff table is reported without naming opponents.", l.Name)
	}
	return nil
}

// CheckTakesGames refuses a league in which no new game can be logged.
func (l *League) CheckTakesGames() error { return cmp.Or(l.CheckOpenPlay(), l.CheckSeason()) }

// CheckSeason refuses a new game or a place in the queue once the season is over or full.
func (l *League) CheckSeason() error {
	if l.Season.Over {
		return phrase.Refuse("The season ended %s, so no new game counts.", l.Season.Ends)
	}
	return cmp.Or(l.CheckInPlay(), l.CheckGameCount())
}

// CheckGameCount refuses a season that has as many games as it can hold.
func (l *League) CheckGameCount() error {
	if l.SelectOpenPlay().Len() >= MaxGames {
		return phrase.Refuse("%s has %s games, which is the most that a season can hold. "+
			"A moderator can end it with `/cut` or `/league finish`.", l.Name, MaxGames)
	}
	return nil
}

// FullWeekLifts is when an entrant's last 7 days have room again under a limit on some of their tables, or the zero time if they have now.
func (l *League) FullWeekLifts(entrant, limit int, now time.Time, counts func(*Table) bool) time.Time {
	for _, listed := range slices.Backward(l.byEntrant.get(entrant)) {
		t := l.tables.peek(listed)
		if limit == 0 || now.Sub(t.Created) >= calendar.Week {
			break
		}
		if !counts(t) {
			continue
		}
		limit--
		if limit == 0 {
			return t.Created.Add(calendar.Week)
		}
	}
	return time.Time{}
}

// QueueTime is how long a place in the queue lasts.
const QueueTime = 2 * time.Hour

// Queue lists who is waiting for a table, longest first.
func (l *League) Queue() []*Entrant {
	queue := l.SelectEntrants().Where(func(p *Entrant) bool { return !p.Queued.IsZero() })
	slices.SortStableFunc(queue, func(a, b *Entrant) int { return a.Queued.Compare(b.Queued) })
	return queue
}

// QueueTable returns the table from the queue that a player has still to report, or nil.
func (l *League) QueueTable(p *Entrant) *Table {
	if tables := l.unplayedTablesOf(p); len(tables) > 0 && tables[0].Kind == FromQueue {
		return tables[0]
	}
	return nil
}
