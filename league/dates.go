package league

import "time"

// fromFile reports whether a table came with a file of results, and so was never paired or reported here.
func (t *Table) fromFile() bool {
	return t.Basis == ByImport || !t.Solo() && t.Deadline.From.IsZero() && len(t.Reports) == 0
}

// PlayedOn is the day of a table's game, as midnight in UTC: the day that its file gave, or else that of
// its first report in the league's time zone. It is zero where nothing says when the game was played.
func (l *League) PlayedOn(t *Table) time.Time {
	switch {
	case t.fromFile():
		return t.Created.UTC().Truncate(24 * time.Hour)
	case len(t.Reports) == 0 && !t.Open(), t.Created.IsZero():
		return time.Time{}
	}
	at := t.Created
	if len(t.Reports) > 0 {
		at = t.Reports[0].At
	}
	year, month, day := at.In(l.Location()).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
