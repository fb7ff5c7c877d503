package manage

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/rules/calendar"
)

// reopenRound takes back the close of the latest batch, with all that it decided. It must be followed by retellReopened.
func reopenRound(e *league.Edit) {
	for _, t := range e.SelectBatch(e.LastRound()).Where(func(t *league.Table) bool { return t.BeforeClose != nil }) {
		switch {
		case t.Basis == league.ByDeadline && len(t.Reports) > 0: // its late report is in time now
			play.UncountResult(t)
		case t.Basis == league.ByReport && t.Final && !decidedBySilence(t): // its report has had its time since
		default:
			*t = *t.AsItWas(t.BeforeClose)
		}
	}
	progress.ReopenBatch(e, e.Round(e.LastRound()))
}

// retellReopened has a notice tell the open tables of a reopened round, whose time runs again once it arrives.
func retellReopened(e *league.Edit, notice *league.Post) {
	open := e.SelectBatch(e.LastRound()).Where((*league.Table).ResultOpen)
	for _, t := range open {
		switch r, w := e.Round(t.Round), t.Deadline; {
		case w.Over && (r.OnClock() || w.Ends.Equal(r.Deadline)): // it was waiting for a moderator, and is again
		case r.OnClock() && (!t.Unreported() || t.Clock != league.NoClock && !w.Told): // its clock is not running
		case r.OnClock() && t.Clock != league.NoClock && w.Ends.After(e.Now):
			t.Deadline = e.WindowUntil(w.Ends)
		default:
			play.RestartDeadline(e, t)
		}
		play.Review(e, t)
	}
	if len(open) > 0 {
		notice.Tables = league.TableIDs(lists.Filter(open, func(t *league.Table) bool { return t.Unreported() || !e.TimingOf(t).AtOnce }))
		notice.Players = slices.Compact(slices.Sorted(slices.Values(append(notice.Players, league.PlayersAt(open)...))))
		notice.Text = phrase.Join(" ",
			notice.Text, phrase.Say("%s is open again, with what its close decided taken back.", e.LastBatch().Title()))
	}
}

func decidedBySilence(t *league.Table) bool {
	return slices.ContainsFunc(t.Seats, func(seat league.Seat) bool { return seat.Silence != "" })
}

// reopeningCost says which results go if the close of a round's batch is taken back.
func reopeningCost(l *league.League, reopens bool, round int) phrase.Phrase {
	if !reopens {
		return phrase.Phrase{}
	}
	decided := l.SelectBatch(round).Where(func(t *league.Table) bool { return t.BeforeClose != nil && decidedBySilence(t) })
	if len(decided) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("%s opens again, and what its close decided is taken back at these tables:\n%s",
		l.BatchOf(round).Title(), l.ListTables(decided))
}

// checkInGoesOn reports whether a moderator paired round 1 during a check-in that still has time to run.
func checkInGoesOn(e *league.Edit, was *league.Calendar) bool {
	return was != nil && e.CheckingIn() && !e.CheckIn.Over && (!e.CheckIn.Told || e.CheckIn.Ends.After(e.Now))
}

// rewindPairing has the league wait for what it did before an undone pairing, if that is still to come.
// Otherwise it goes on from now, but for an evening: that would pair again within minutes, or wait for next week.
func rewindPairing(e *league.Edit, was *league.Calendar) {
	r := e.OpenRound()
	switch {
	case was != nil && was.Hold == league.Paused, checkInGoesOn(e, was):
		e.Hold, e.NextPairing = was.Hold, was.NextPairing
		return
	case was != nil && was.Hold == league.Overdue && r != nil && len(e.Unreported(r.Number)) > 0:
		e.Hold = league.Overdue
		return
	}
	progress.RenewDeadline(e)
	resumes := was != nil && !e.CheckingIn() && !calendar.HasCome(was.NextPairing, e.Now) && !calendar.HasCome(was.Break.Ends, e.Now)
	if resumes {
		progress.AwaitPairing(e, was.NextPairing)
		e.Break = was.Break
	} else {
		progress.CancelCheckIn(e)
		progress.SetGoing(e)
	}
	waits := resumes && (e.LastRound() == 0 || e.OnBreak()) || r != nil && (!r.OnClock() || !league.AllSettled(e.SelectRound(r.Number)))
	if e.Settings().OnClock() && !waits {
		progress.Pause(e)
	}
}
