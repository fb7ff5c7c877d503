package play

import (
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// OpenTable tells a new table's players of it, unless its round's pairings do.
func OpenTable(e *league.Edit, t *league.Table) {
	if e.HasCard(t) {
		e.Post(league.Post{Kind: league.PostTable, Table: t.ID})
	}
}

// Retell tells a table's players that it is to be played, which starts its deadline again.
func Retell(e *league.Edit, t *league.Table) {
	text := phrase.Say("%s (%s) has no result. Play it, and report it with `/report`.", e.Title(t), e.Names(t.Present()))
	if t.Deadline.Ends.After(e.Now) {
		text = phrase.Say("%s (%s) has no result. Play it, and report it by %s.", e.Title(t), e.Names(t.Present()), t.Deadline.Ends)
	}
	e.Post(league.Post{Kind: league.PostNotice, Table: t.ID, Tables: []int{t.ID}, Players: t.Present(), Text: text})
}

// TellNewcomer gives a player whom no post could reach until now their time at whatever is open.
func TellNewcomer(e *league.Edit, p *league.Entrant) {
	for _, t := range e.RecentOf(p, func(t *league.Table) bool { return !t.Final && t.Plays(p.ID) }) {
		excuseAnswers(t, p.ID)
		if t.Unreported() && t.Deadline.Told {
			RestartDeadline(e, t)
			Retell(e, t)
		} else if t.State() == league.Reported && t.Confirmation.Told {
			t.Confirmation = league.Confirmation{}
		}
		Review(e, t)
	}
}

// RestartDeadline gives a table its time to play again. It runs once the players have been told.
func RestartDeadline(e *league.Edit, t *league.Table) {
	switch t.Kind {
	case league.InRound:
		if r := e.Round(t.Round); r.OnClock() {
			StartClock(e, r, t)
		} else if r.Open {
			t.Deadline = e.WindowUntil(r.Deadline)
		}
	case league.InPlayoff:
		t.Deadline = e.WindowUntil(calendar.Later(t.Deadline.Ends, PlayoffDeadline(e)))
	case league.FromQueue:
		t.Deadline = e.WindowUntil(e.Now.Add(e.TimingOf(t).Length))
	case league.Logged:
	}
}

// StartClock gives a table what is left of its round's time or, if nothing is, an overtime.
func StartClock(e *league.Edit, r *league.Round, t *league.Table) {
	ends := r.Deadline
	if t.Clock == league.InTime {
		ends = calendar.Later(ends, t.Deadline.Ends) // it may have been given more
	}
	switch {
	case !r.Open:
		t.Clock = league.NoClock
	case ends.After(e.Now):
		t.Clock, t.Deadline = league.InTime, e.WindowUntil(ends)
	default:
		t.Clock, t.Deadline = league.InOvertime, e.WindowUntil(calendar.Later(t.Deadline.Ends,
			e.Now.Add(max(calendar.Minutes(e.Settings().OvertimeMinutes), league.LeastRepaid))))
	}
}

// PlayoffDeadline is that of a playoff table made now. An evening's have none.
func PlayoffDeadline(e *league.Edit) time.Time {
	if e.Settings().OnClock() {
		return time.Time{}
	}
	return e.DeadlineFrom(e.Now)
}

// CheckToCome refuses a time that has passed, or is too far off to be meant.
func CheckToCome(e *league.Edit, at time.Time) error {
	if !at.After(e.Now) {
		return phrase.Refuse("%s has passed. Give a time that is still to come.", at)
	}
	return CheckYear(e, at)
}

// CheckYear catches a mistyped year.
func CheckYear(e *league.Edit, at time.Time) error {
	const mostYears = 5
	if at.After(e.Now.AddDate(mostYears, 0, 0)) || at.Before(e.Now.AddDate(-mostYears, 0, 0)) {
		return phrase.Refuse("That is more than %s years from now. Check the year.", mostYears)
	}
	return nil
}
