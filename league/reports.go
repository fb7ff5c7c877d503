package league

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league/phrase"
)

// Report is one version of what happened at a table.
type Report struct {
	ID      int       `json:"id"`
	Result  Result    `json:"result"`
	At      time.Time `json:"at"`
	Backers []int     `json:"backers"` // its reporter, then those who agree
}

// Confirmation is the time to answer a table's report.
type Confirmation struct {
	Report int `json:"report"`
	Window
}

// By is the entrant whose report it is.
func (r *Report) By() int { return r.Backers[0] }

// BackedBy reports whether an entrant made or confirmed the report.
func (r *Report) BackedBy(entrant int) bool { return slices.Contains(r.Backers, entrant) }

// ReportWhere returns the first of the table's reports that passes a test, or nil.
func (t *Table) ReportWhere(test func(*Report) bool) *Report {
	for i := range t.Reports {
		if test(&t.Reports[i]) {
			return &t.Reports[i]
		}
	}
	return nil
}

// Report returns one of the table's versions, or nil if nobody backs it any more.
func (t *Table) Report(id int) *Report {
	return t.ReportWhere(func(r *Report) bool { return r.ID == id })
}

// ReportOf returns the version that an entrant backs, or nil.
func (t *Table) ReportOf(entrant int) *Report {
	return t.ReportWhere(func(r *Report) bool { return r.BackedBy(entrant) })
}

// ReportSaying returns the table's report of a result, or nil.
func (t *Table) ReportSaying(result Result) *Report {
	return t.ReportWhere(func(r *Report) bool { return r.Result.Equal(result) })
}

// TakesLateResult reports whether the players can still replace what the deadline gave a table.
func (l *League) TakesLateResult(t *Table) bool {
	return t.Basis == ByDeadline && len(t.Present()) > 1 && !l.PastRegularPlay()
}

// MayReport reports whether an entrant can still give, change or withdraw their word on a table's result.
func (l *League) MayReport(t *Table, entrant int) bool {
	if l.Over() || !t.Plays(entrant) || l.Entrant(entrant).Status == Barred {
		return false
	}
	switch t.State() {
	case Unplayed, Reported, Disputed:
		return true
	case Counted:
		r := &t.Reports[0]
		return !t.Confirmation.Over && (!r.BackedBy(entrant) || len(r.Backers) == 1)
	case Defaulted, ReportedLate:
		return l.TakesLateResult(t)
	case Decided:
	}
	return false
}

// SeatOf returns the entrant that an account plays as at a table, or a refusal for anyone else.
func (l *League) SeatOf(t *Table, account string) (*Entrant, error) {
	if err := l.CheckInPlay(); err != nil {
		return nil, err
	}
	if t == nil {
		return nil, phrase.Refuse("That table no longer exists. `/status` shows your current one.")
	}
	p := l.ByAccount(account)
	if p == nil || t.Seat(p.ID) == nil {
		return nil, phrase.Refuse("Only the players at that table can do that. `/status` shows your own.")
	}
	if p.Status == Barred {
		return nil, l.RefuseBarred()
	}
	if t.Solo() || !t.Plays(p.ID) {
		return nil, phrase.Refuse("You are not playing at that table. If that is wrong, ask a moderator.")
	}
	return p, nil
}

// RefuseSettled is the answer to a player who would change a result that is past dispute.
func (l *League) RefuseSettled(t *Table) error {
	return phrase.Refuse("%s is settled: %s. If that is wrong, ask a moderator to correct it.", l.Title(t), l.DescribeTable(t))
}

// RecordOf is what a report's post goes on saying once the report, or its whole table, has gone.
func (l *League) RecordOf(t *Table, r *Report) phrase.Phrase {
	return phrase.Say("%s (%s): %s reported: %s.", l.Title(t), l.Names(t.Present()), l.Entrant(r.By()), l.Describe(r.Result))
}

// Unanswered lists the players at a table who have not backed its report.
func (t *Table) Unanswered() []int { return slices.DeleteFunc(t.Present(), t.Reports[0].BackedBy) }

// SilenceSettles reports whether a table's report can count with no answer: it has reached someone who could object, and nobody has before.
func (l *League) SilenceSettles(t *Table) bool {
	return t.Confirmation.Told && !t.Opposed && slices.ContainsFunc(t.Unanswered(), l.Reachable)
}

// AwaitsObjection reports whether the table's report needs only time to become final.
func (t *Table) AwaitsObjection() bool {
	state := t.State()
	return (state == Reported || state == Counted) && (t.Kind != InPlayoff || len(t.OpenNoShows()) == 0)
}

// CheckResult refuses a result that a table cannot end in.
func (l *League) CheckResult(t *Table, r Result) error {
	if t.Kind == InPlayoff && r.Winner() == 0 && (!r.Drawn() || !l.SettingsOf(t).Pods()) {
		return phrase.Refuse("A playoff table must send someone on. Play until there is a winner, and give that result.")
	}
	return nil
}

// RuledAmong lists the players of a ruling that is told from one side. Ruling from an absentee's
// side brings them back, and a match always has both players.
func (l *League) RuledAmong(t *Table, side int) []int {
	return lists.Filter(t.Seated(), func(id int) bool { return t.Plays(id) || id == side || !l.SettingsOf(t).Pods() })
}

// Reportable lists the tables that an entrant could still report, confirm, dispute or report late, latest first.
func (l *League) Reportable(p *Entrant) []*Table {
	return l.RecentOf(p, func(t *Table) bool { return l.MayReport(t, p.ID) })
}

// WhichTable is the error of an operation that could be meant for several tables, or for one that
// is never the silent choice. The tables are in the order of likelihood.
type WhichTable struct{ Tables []*Table }

func (WhichTable) Error() string { return "the table is in doubt" }

// EchoTime is how soon after a result the same again is likely a slip, and how long a new table
// is too young to have been played.
const EchoTime = time.Hour

// quickestGame is how long a table of an evening is too young, as its rounds are shorter than EchoTime.
const quickestGame = 10 * time.Minute

// TooYoung reports whether a table was made too recently to have been played.
func (l *League) TooYoung(t *Table, now time.Time) bool {
	if l.TimingOf(t).AtOnce {
		return now.Sub(t.Created) < quickestGame
	}
	return now.Sub(t.Created) < EchoTime
}

// OnlyWalkInsCanConfirm reports whether a table's report has no member to answer it, so that a moderator has to.
func (l *League) OnlyWalkInsCanConfirm(t *Table) bool {
	if t.State() != Reported {
		return false
	}
	confirmers := t.Unanswered()
	if t.InOpenPlay() && len(t.Seats) > 2 {
		confirmers = lists.Without(confirmers, t.Reports[0].Result.Winner())
	}
	return len(confirmers) > 0 && lists.Count(confirmers, func(id int) bool { return l.Entrant(id).WalkIn }) == len(confirmers)
}

// WaitsForRuling reports whether a table is stuck until a moderator, or its players, act.
func (l *League) WaitsForRuling(t *Table) bool {
	ignored := len(l.IgnoredNoShows(t)) > 0
	switch t.State() {
	case Disputed:
		return true
	case Unplayed:
		return ignored || !t.InOpenPlay() && t.Deadline.Over || t.Kind == InRound && (l.Hold == Overdue || !l.Round(t.Round).Open)
	case Reported:
		return ignored || t.Confirmation.Over || l.OnlyWalkInsCanConfirm(t)
	case Counted: // only a claim keeps it from being final
		return ignored || t.Confirmation.Over && t.Kind == InRound && !l.Round(t.Round).Open && len(l.OwedAnswers(t)) == 0
	case Defaulted, ReportedLate, Decided:
	}
	return false
}
