package league

import (
	"time"

	"podium/league/rules/calendar"
)

// Clock says what the deadline of a table on the clock is the end of.
type Clock string

// The states of a table's clock.
const (
	NoClock    Clock = ""
	InTime     Clock = "time"
	InOvertime Clock = "overtime"
)

// OnClock reports whether the round lasts some minutes, and closes with its last result.
func (r *Round) OnClock() bool { return r != nil && r.Minutes > 0 }

// RunsItself reports whether the next round comes with no command.
func (l *League) RunsItself() bool {
	return l.PairingSchedule != "" || l.Settings().OnClock() && l.LastRound() > 0
}

// OnBreak reports whether an evening is waiting out the minutes before its next round or playoff stage.
func (l *League) OnBreak() bool { return !l.Break.DueAt().IsZero() }

// OnBreakAfter reports whether a round is the one that a break follows.
func (l *League) OnBreakAfter(r *Round) bool {
	return l.OnBreak() && l.Playoff() == nil && r.Number == l.LastRound()
}

// RoundsOver reports whether the last round has been paired: the last that is planned, or the last that there
// are enough for once limits have ended their seasons or in an evening, which cannot wait for more players.
func (l *League) RoundsOver() bool {
	next := l.NextPhase()
	return l.PlayedOut() || l.LimitsLeaveTooFew(next) ||
		next.Settings.OnClock() && l.LastRound() > 0 && l.FieldSize(next) < next.Settings.SmallestTable()
}

// AllSettled reports whether each of some tables has a result.
func AllSettled(tables TableSelection) bool {
	return !tables.Any(func(t *Table) bool { return !t.Settled() })
}

// CheckingIn reports whether players are being asked to say that they are here for round 1.
func (l *League) CheckingIn() bool {
	return !l.CheckIn.Ends.IsZero() && l.LastRound() == 0 && !l.PastRegularPlay()
}

// CheckInOpens is when a check-in that is still to come does, and otherwise zero.
func (l *League) CheckInOpens() time.Time {
	before := calendar.Minutes(l.Settings().CheckIn)
	if before == 0 || l.LastRound() > 0 || l.CheckingIn() || l.NextPairing.IsZero() || l.Hold != Running {
		return time.Time{}
	}
	return l.NextPairing.Add(-before)
}

// MustCheckIn reports whether an entrant will be left out unless they check in. That spares whoever
// cannot be pinged, as a walk-in, and whoever is not to play round 1 anyway.
func (l *League) MustCheckIn(p *Entrant) bool {
	return l.CheckingIn() && p.Expected() && !p.CheckedIn && p.Next == Plays && l.Reachable(p.ID)
}

// Expected reports whether the entrant has a place, or waits for one.
func (p *Entrant) Expected() bool { return p.Status == Active || p.Status == Waiting }

// NotCheckedIn lists those who will be left out of round 1 unless they check in.
func (l *League) NotCheckedIn() (ids []int) {
	for _, p := range l.SelectEntrants().Where(l.MustCheckIn) {
		ids = append(ids, p.ID)
	}
	return ids
}

// CountCheckedIn counts those who would have a place, or the next to open, if round 1 were paired now.
func (l *League) CountCheckedIn() int {
	return l.SelectEntrants().Count(func(p *Entrant) bool { return p.Expected() && !l.MustCheckIn(p) })
}
