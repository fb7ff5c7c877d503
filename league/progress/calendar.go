package progress

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// SetGoing sets the calendar going from where the league now stands.
func SetGoing(e *league.Edit) { AwaitPairing(e, time.Time{}) }

// AwaitPairing is run, with a time for the next pairing that holds if it is still to come.
func AwaitPairing(e *league.Edit, at time.Time) {
	was := e.NextPairing
	e.Hold, e.NextPairing, e.StoodDown = league.Running, at, false
	switch {
	case e.Settings().OnClock() && e.LastRound() > 0, e.PairingSchedule == "" || e.OpenRound() != nil || e.PastRegularPlay() || e.OpenPlay():
		e.NextPairing = time.Time{}
	case !at.After(e.Now):
		e.NextPairing = e.PairingAfter(e.Now)
	}
	switch moved := e.NextPairing.Sub(was).Abs(); {
	case e.Over():
		e.Break = league.Window{}
	case !e.CheckingIn():
	case e.CheckIn.Over || moved >= calendar.SameDay:
		CancelCheckIn(e)
	case moved > 0: // those who have checked in need not again
		checkInUntil(e, e.NextPairing)
	}
}

// Pause stops a league that would otherwise redo at once what a moderator has just taken
// back, and says how to go on.
func Pause(e *league.Edit) (advice phrase.Phrase) {
	SetGoing(e)
	switch {
	case e.Playoff() != nil:
		advice = phrase.Say("`/league finish` ends it again.")
	case e.OpenPlay() && calendar.HasCome(e.Season.Ends, e.Now):
		advice = phrase.Say("Its season is over: go on with `/cut`, `/league finish` or a later season-ends.")
	case e.Settings().OnClock() && e.RunsItself():
		advice = phrase.Say("The evening is paused until a moderator goes on with `/pair`, `/cut` or `/league schedule`.")
	case !e.OpenPlay() && e.PairingSchedule != "":
		advice = phrase.Say("The schedule is paused until a moderator runs `/league schedule`.")
	default:
		return advice
	}
	e.Hold = league.Paused
	return advice
}

// StopCalendar leaves nothing to come due, for a league whose play goes on elsewhere.
func StopCalendar(e *league.Edit) {
	setDeadline(e, time.Time{})
	e.Hold, e.NextPairing, e.NextStandings, e.StoodDown = league.Paused, time.Time{}, time.Time{}, true
}

// forgetPassedEnds keeps what came due while the league was finished from being taken for an outage.
func forgetPassedEnds(e *league.Edit) {
	e.Season.Over = calendar.HasCome(e.Season.Ends, e.Now)
	if calendar.HasCome(e.Deadline(), e.Now) && !e.OpenRound().OnClock() {
		setDeadline(e, time.Time{})
	}
}

// setDeadline sets the current deadline, or with a zero time lifts it. One that comes sooner than
// players were told binds them only once they are told again: it returns those tables.
func setDeadline(e *league.Edit, deadline time.Time) (untold []*league.Table) {
	if r := e.OpenRound(); r != nil {
		for _, r := range e.RoundsWith(r) {
			r.Deadline = deadline
		}
	}
	for _, t := range e.TimedTables() {
		w := &t.Deadline
		if !w.Told {
			w.From = e.Now
		} else if !deadline.IsZero() && (w.Ends.IsZero() || deadline.Before(w.Ends)) {
			w.Told, untold = false, append(untold, t)
		}
		w.Ends, w.Over, t.Reminded = deadline, false, e.Now
	}
	return untold
}

// MoveDeadline is setDeadline that sets the calendar going, and tells those still to play why.
func MoveDeadline(e *league.Edit, deadline time.Time, why phrase.Phrase) {
	subject := phrase.Say("the playoff's open tables")
	if e.OpenRound() != nil {
		subject = e.LastBatch().Name()
	}
	notice := league.Post{Tables: league.TableIDs(setDeadline(e, deadline)),
		Text: phrase.Say("%s: there is no longer a deadline for %s.", why, subject)}
	if !deadline.IsZero() {
		notice.Text = phrase.Say("%s: the deadline for %s is now %s.", why, subject, deadline)
		notice.Players = league.PlayersAt(lists.Filter(e.TimedTables(), (*league.Table).Unreported))
	}
	if len(notice.Tables) == 0 { // those wait for this very post, however late it comes
		notice.Expires = deadline
	}
	SetGoing(e)
	e.Tell(notice)
}

// RenewDeadline gives a reopened batch whose deadline has passed the schedule's next.
func RenewDeadline(e *league.Edit) {
	r := e.OpenRound()
	if r == nil || r.OnClock() || r.Deadline.After(e.Now) || r.Deadline.Equal(e.DeadlineFrom(e.Now)) {
		return
	}
	for _, r := range e.RoundsWith(r) {
		r.Deadline, r.Extended = e.DeadlineFrom(e.Now), false
	}
}

// OpenSeason starts the time for open play, if the settings give it an end.
func OpenSeason(e *league.Edit) {
	e.Season = league.Window{}
	if s := e.Settings(); s.OpenPlay() && !s.SeasonEnds.IsZero() {
		e.Season = e.WindowUntil(s.SeasonEnds)
	}
}
