package league

import (
	"time"

	"podium/league/rules/calendar"
)

// End is what happens to a table that has no report when its deadline passes.
type End int

// The ends.
const (
	WaitsForItsRound End = iota // the deadline is the round's, whose close decides the table
	FollowsUnplayed             // the unplayed setting decides it there and then
	CallsModerators
	Lapses // it is taken away, as if it had never been
)

// Timing is how time bears on one table. Here rounds, evenings, playoffs and open play differ.
type Timing struct {
	End      End
	Length   time.Duration // to play it in, where no round or schedule says
	Overtime time.Duration // that follows its time
	Patience time.Duration // with no deadline, how long until the moderators are called; zero for ever
	AtOnce   bool          // its players are in the room, so there is no time to agree on

	NoShowTime      time.Duration // to answer a no-show claim
	SilenceConfirms bool          // a report that nobody answers counts; otherwise it expires
	SilenceForfeits bool          // a claim or an offer that nobody answers costs the table; otherwise a moderator decides
}

const (
	// QueueTableTime is how long a table from the queue waits for a report.
	QueueTableTime = 24 * time.Hour
	// eveningNoShowTime is how long a no-show claim waits for players who should be in the room.
	eveningNoShowTime = 10 * time.Minute
)

// TimingOf says how time bears on a table.
func (l *League) TimingOf(t *Table) Timing {
	s := l.Settings()
	timing := Timing{NoShowTime: s.Confirm, SilenceConfirms: true, SilenceForfeits: !t.Opposed}
	switch t.Kind {
	case FromQueue, Logged:
		timing.End, timing.Length, timing.SilenceConfirms = Lapses, QueueTableTime, false
	case InPlayoff:
		timing.End, timing.AtOnce, timing.SilenceForfeits = CallsModerators, s.OnClock(), false
	case InRound:
		timing.AtOnce = l.Round(t.Round).OnClock()
	}
	if t.Clock != NoClock {
		timing.End, timing.Overtime = FollowsUnplayed, calendar.Minutes(s.OvertimeMinutes)
	}
	if timing.AtOnce { // after which the evening is long over, and the next may be waiting on it
		timing.Patience, timing.NoShowTime, timing.SilenceForfeits = calendar.SameDay, eveningNoShowTime, false
	}
	return timing
}

// WindowsOf lists the windows of a table that run by themselves, and not with its round's deadline.
func (l *League) WindowsOf(t *Table) []*Window {
	windows := t.AnswerWindows()
	if t.Unreported() && l.TimingOf(t).End != WaitsForItsRound {
		windows = append(windows, &t.Deadline)
	}
	return windows
}

// AnswerWindows lists the times that a table's players have to answer each other in.
func (t *Table) AnswerWindows() []*Window {
	windows := t.BonusWindows()
	if t.Final {
		return windows
	}
	if t.Unreported() {
		windows = append(windows, &t.Offer.Answer)
	}
	for i := range t.NoShows {
		windows = append(windows, &t.NoShows[i].Answer)
	}
	return append(windows, &t.Confirmation.Window)
}

// CallInterval is the time between calls to the moderators about one table.
const CallInterval = 24 * time.Hour
