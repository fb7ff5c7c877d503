package progress

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// Rewind is for when the clock has been put back. Whatever was dated by the wrong time runs from now.
func Rewind(e *league.Edit) {
	e.Ticked = true
	if e.Over() {
		return
	}
	misdated := e.SelectTables().Where(func(t *league.Table) bool {
		return slices.ContainsFunc(stamps(t), func(at *time.Time) bool { return isAhead(e, *at) })
	})
	deadlineToo := slices.ContainsFunc(misdated, func(t *league.Table) bool {
		return !t.InOpenPlay() && t.Round >= e.LastBatch().First && t.Deadline.Ends.After(e.Now) &&
			(isAhead(e, t.Deadline.From) || isAhead(e, t.Reminded))
	})
	for _, t := range misdated {
		t.BeforeClose = nil // whose times are as wrong
		for _, w := range e.WindowsOf(t) {
			w.Rewind(e.Now)
		}
		for _, at := range stamps(t) {
			if isAhead(e, *at) {
				*at = e.Now
			}
		}
	}
	for _, r := range lists.Filter(e.Rounds(), func(r *league.Round) bool { return isAhead(e, r.Paired) }) {
		r.Paired, deadlineToo = e.Now, true
	}
	for _, p := range e.Queue() {
		p.Queued = calendar.Sooner(p.Queued, e.Now.Add(league.QueueTime))
	}
	rewindCalendar(e, deadlineToo)
	ForgetPriorCalendars(e)
	if p := e.CurrentPhase(); e.OpenPlay() && len(p.Rotations) > 0 {
		p.Rotations = lists.Filter(p.Rotations, func(r league.Rotation) bool { return r.Period <= e.WeekAt(e.Now) })
	}
}

func isAhead(e *league.Edit, at time.Time) bool { return at.Sub(e.Now) > league.MaxLateness }

// stamps lists the times at which something happened at a table, which cannot be in the future.
func stamps(t *league.Table) []*time.Time {
	stamps := []*time.Time{&t.Created, &t.Reminded, &t.Called}
	for _, w := range append(t.AnswerWindows(), &t.Deadline) {
		stamps = append(stamps, &w.From, &w.Repaid)
	}
	for i := range t.Reports {
		stamps = append(stamps, &t.Reports[i].At)
	}
	return stamps
}

// rewindCalendar brings back the ends that were set while the clock was ahead.
func rewindCalendar(e *league.Edit, deadlineToo bool) {
	if isAhead(e, e.Created) {
		e.Created, e.Starts = e.Now, calendar.Sooner(e.Starts, e.Now)
	}
	if isAhead(e, e.Season.From) || isAhead(e, e.Season.Repaid) {
		e.Season = e.WindowUntil(calendar.Later(e.Settings().SeasonEnds, e.Now.Add(league.LastStretch)))
		if !e.PastRegularPlay() {
			SetGoing(e)
			e.Tell(league.Post{Season: true, Text: phrase.Say("My clock was wrong: open play in %s ends %s.", e.Name, e.Season.Ends)})
		}
	}
	e.NextStandings = calendar.Sooner(e.NextStandings, e.FiringAfter(e.StandingsSchedule, e.Now))
	if next := e.PairingAfter(e.Now); !next.IsZero() && e.NextPairing.After(e.DeadlineFrom(next)) {
		e.NextPairing = next
	}
	e.Break.Rewind(e.Now)
	if isAhead(e, e.CheckIn.From) || isAhead(e, e.CheckIn.Repaid) {
		CancelCheckIn(e)
	}
	if r := e.OpenRound(); r.OnClock() {
		ends := []*time.Time{&r.Deadline}
		for _, t := range e.TablesIn(r.Number) {
			ends = append(ends, &t.Deadline.Ends)
		}
		for _, end := range lists.Filter(ends, func(end *time.Time) bool { return end.Sub(e.Now) > league.LastStretch }) {
			*end = e.Now.Add(calendar.Minutes(r.Minutes))
		}
	} else if deadlineToo && !e.Deadline().IsZero() {
		MoveDeadline(e, calendar.Later(e.DeadlineFrom(e.Now), e.Now.Add(league.LastStretch)), phrase.Say("My clock was wrong"))
	}
}

// ForgetPriorCalendars is for a calendar that has changed so much that no undo should bring the old one back.
func ForgetPriorCalendars(e *league.Edit) {
	for _, r := range e.SelectRounds().Where(func(r *league.Round) bool { return r.Prior.Calendar != nil }) {
		r.Prior.Calendar = nil
	}
}
