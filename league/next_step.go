package league

// This file reads the calendar that progress.go moves.

import "time"

// NextStep is when the season, the open round or the wait for the next one ends; zero if the clock does not say.
func (l *League) NextStep() time.Time {
	switch r := l.OpenRound(); {
	case l.OnBreak():
		return l.Break.Ends
	case l.Hold != Running || l.PastRegularPlay() || r.OnClock():
		return time.Time{}
	case l.OpenPlay():
		return l.Season.Ends
	case l.CheckingIn():
		return l.CheckIn.Ends
	case r != nil:
		return r.Deadline
	}
	return l.NextPairing
}

// stepDue is NextStep or the opening of a check-in, but what nobody has been told the end of does not end.
func (l *League) stepDue() time.Time {
	if l.OpenPlay() && !l.Season.Told || l.CheckingIn() && !l.CheckIn.Told {
		return time.Time{}
	}
	return sooner(l.CheckInOpens(), l.NextStep())
}

// inPlay reports whether players or a moderator have said how any of a round's tables ended.
func (l *League) inPlay(r *Round) bool {
	return l.tables.count(l.batchAsListed(r.Number), func(t *Table) bool {
		return len(t.Reports) > 0 || !t.Solo() && (t.Basis == ByRuling || t.Basis == ByImport)
	}) > 0
}

// posted reports whether any of a round's tables has been told of it.
func (l *League) posted(r *Round) bool {
	return l.tables.count(l.batchAsListed(r.Number), func(t *Table) bool { return t.Deadline.Told }) > 0
}

// timedTables lists the tables at which the current deadline has something to decide.
func (l *League) timedTables() []*Table {
	if r := l.OpenRound(); r != nil {
		return l.tables.where(l.batchAsListed(r.Number), func(t *Table) bool { return !t.Final })
	}
	return l.tables.where(l.playoffAsListed(), func(t *Table) bool { return !t.Settled() })
}

// Deadline is that of the open round, or of the playoff's latest open table.
func (l *League) Deadline() time.Time {
	if r := l.OpenRound(); r != nil {
		return r.Deadline
	}
	if tables := l.timedTables(); len(tables) > 0 {
		return tables[len(tables)-1].Deadline.Ends
	}
	return time.Time{}
}
