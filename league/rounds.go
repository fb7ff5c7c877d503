package league

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Round is one pairing of the whole field. Numbers count from 1 across phases.
type Round struct {
	Number          int       `json:"number"`
	Phase           int       `json:"phase"`
	Minutes         int       `json:"minutes,omitempty"` // on its clock, if it has one
	Paired          time.Time `json:"paired,omitzero"`
	Deadline        time.Time `json:"deadline,omitzero"`
	Extended        bool      `json:"extended,omitempty"` // a moderator set the deadline
	Open            bool      `json:"open,omitempty"`
	Cards           bool      `json:"cards,omitempty"`  // each table has a message of its own
	Closed          bool      `json:"closed,omitempty"` // pairing it closed the round before, which undoing it takes back
	Began           bool      `json:"began,omitempty"`  // pairing it began a planned phase, which undoing it plans again
	InBatchWithLast bool      `json:"along,omitempty"`  // it is in a batch with the round before
	Prior           Prior     `json:"prior,omitzero"`
}

func (r *Round) key() int { return r.Number }

// Detached is a copy that shares nothing which an edit may write to.
func (r *Round) Detached() *Round {
	own := *r
	own.Prior.Entries = slices.Clone(r.Prior.Entries)
	if r.Prior.Calendar != nil {
		own.Prior.Calendar = new(*r.Prior.Calendar)
	}
	return &own
}

// ErrMostRounds refuses a round past the limit.
var ErrMostRounds = phrase.Refuse("A league can have %s rounds at most. Start the playoff with `/cut`, or end it with `/league finish`.",
	MaxRounds)

// Rounds lists the rounds that have been paired.
func (l *League) Rounds() []*Round { return l.rounds.handAll(l.rounds.list) }

// LastRound is the number of the latest round, or 0 before the first.
func (l *League) LastRound() int { return len(l.rounds.list) }

// Round returns a paired round, or nil.
func (l *League) Round(number int) *Round {
	if number < 1 || number > l.LastRound() {
		return nil
	}
	return l.rounds.hand(l.rounds.list[number-1])
}

// OpenRound returns the round being played, which is the last of its batch, or nil.
func (l *League) OpenRound() *Round {
	if r := l.Round(l.LastRound()); r != nil && r.Open {
		return r
	}
	return nil
}

// Unreported lists the tables of a round's batch that have no report and no result.
func (l *League) Unreported(round int) []*Table {
	return l.SelectBatch(round).Where((*Table).Unreported)
}

// CheckHasRounds refuses a league that is not being played in rounds now.
func (l *League) CheckHasRounds() error {
	switch {
	case l.Over():
		return l.CheckRunning()
	case l.Playoff() != nil:
		return phrase.Refuse("%s is in its playoff, whose tables are made as results become final. `/pairings` shows them.", l.Name)
	case l.OpenPlay():
		return phrase.Refuse("%s is open play, which has no rounds. Players log games with `/report`, or find a table with `/queue`.", l.Name)
	}
	return nil
}

// NextTableNumber is the number for a table that is added to a round.
func (l *League) NextTableNumber(r *Round) int {
	number := 1
	l.SelectRound(r.Number).Each(func(t *Table) { number = max(number, t.Number+1) })
	return number
}

// Meetings counts how often two entrants shared a table before a round, since any fresh table.
func (l *League) Meetings(a, b, before int) int {
	from := l.TableStart(min(before, l.LastRound()))
	return l.SelectTablesOf(a).Count(func(t *Table) bool { return lists.Between(t.Round, from, before-1) && t.Plays(a) && t.Plays(b) })
}

// ListUnreported names the tables of a round's batch that have no result.
func (l *League) ListUnreported(r *Round) phrase.Phrase {
	open := l.Unreported(r.Number)
	return phrase.Say("%s has %s {table|tables} with no result:\n%s", l.BatchOf(r.Number).Title(), len(open), l.ListTables(open))
}

// UnplayedCost says what becomes of a table that has no report when its round closes.
func (l *League) UnplayedCost() phrase.Phrase {
	switch l.Settings().Unplayed {
	case settings.UnplayedDraw:
		return phrase.Say("a table with no result is a draw")
	case settings.UnplayedHold:
		return phrase.Say("a table with no result waits for a moderator")
	case settings.UnplayedLoss:
	}
	return phrase.Say("a table with no result is a loss for everyone at it")
}

// HadTheirTime reports whether a round's close may decide a table that has no report: all its
// players were told of it and, where the clock closes it, not at the last moment.
func (l *League) HadTheirTime(t *Table) bool {
	r, w := l.Round(t.Round), t.Deadline
	enough := !w.Over || r.OnClock() || w.Ends.Sub(w.From) >= min(LastStretch, w.Ends.Sub(r.Paired)/2)
	return w.Told && enough && !slices.ContainsFunc(t.Present(), func(id int) bool { return !l.Reachable(id) })
}

// LargestPod is the most players that can be seated together. A file may have larger ones.
const LargestPod = 5

// TablesOfIn lists the tables that two entrants have in a round.
func (l *League) TablesOfIn(r *Round, a, b *Entrant) []*Table {
	tables := []*Table{l.TableIn(a, r.Number), l.TableIn(b, r.Number)}
	return slices.Compact(lists.Filter(tables, func(t *Table) bool { return t != nil }))
}
