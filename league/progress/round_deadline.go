package progress

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/report"
	"podium/league/rules/calendar"
	"podium/league/rules/settings"
)

func meetDeadline(e *league.Edit, r *league.Round, outages []league.Outage) {
	if giveBackDeadline(e, r, outages) {
		return
	}
	for _, t := range e.TimedTables() {
		t.Deadline.Over = t.Deadline.Told
	}
	closing := beginClosing(e, r)
	switch open := len(e.Unreported(r.Number)) > 0; {
	case open && !inPlay(e.League, r):
		tellDecided(e, r, closing.decided)
		e.CallModerators(phrase.Say("Nobody reported a result in %s, so the schedule is paused and the open tables wait. "+
			"A moderator can go on with `/league schedule`, `/round extend` or `/round close`.", e.LastBatch().Name()))
		setDeadline(e, time.Time{})
		e.Hold = league.Paused
	case open && e.Settings().Unplayed == settings.UnplayedHold:
		tellDecided(e, r, closing.decided)
		e.Hold = league.Overdue
	default:
		finishClosing(e, closing)
		moveOn(e, true)
	}
}

// giveBackDeadline moves a round's deadline on if those still to play have not had it, and reports whether it did.
func giveBackDeadline(e *league.Edit, r *league.Round, outages []league.Outage) bool {
	open := lists.Filter(e.TimedTables(), func(t *league.Table) bool { return t.Unreported() || len(t.OpenNoShows()) > 0 && t.Deadline.Told })
	told := lists.Filter(open, func(t *league.Table) bool { return t.Deadline.Told })
	if len(open) > 0 && len(told) == 0 && (!inPlay(e.League, r) || !posted(e.League, r)) {
		MoveDeadline(e, e.DeadlineFrom(e.Now), phrase.Say("The pairings could not be posted"))
		return true
	}
	var owed time.Duration
	var missed bool
	for _, t := range told {
		lost, atEnd := t.Deadline.Owed(outages, e.Now)
		owed, missed = max(owed, lost), missed || atEnd
	}
	if owed > 0 {
		for _, t := range told {
			t.Deadline.Repaid = e.Now
		}
	}
	switch {
	case missed:
		MoveDeadline(e, calendar.Later(e.Now.Add(owed), calendar.Sooner(e.Now.Add(league.LastStretch), e.DeadlineFrom(e.Now))),
			phrase.Say("I was offline over the deadline"))
	case owed > 0:
		MoveDeadline(e, e.Now.Add(owed), phrase.Say("I was offline shortly before the deadline"))
	}
	return owed > 0
}

func meetSeasonEnd(e *league.Edit, outages []league.Outage) {
	if e.Season.Elapse(outages, e.Now) {
		e.Announce(nil, phrase.Say("I was offline near the end of the season, so open play in %s now ends %s.", e.Name, e.Season.Ends))
		return
	}
	report.CloseQueue(e)
	e.Hold = league.Ending
	if len(e.Undecided()) > 0 {
		e.Announce(nil, phrase.Say("Open play in %s is over. Tables already seated can still be played, and games already logged confirmed.",
			e.Name))
	}
}

// inPlay reports whether players or a moderator have said how any of a round's tables ended.
func inPlay(l *league.League, r *league.Round) bool {
	return l.SelectBatch(r.Number).Any(func(t *league.Table) bool {
		return len(t.Reports) > 0 || !t.Solo() && (t.Basis == league.ByRuling || t.Basis == league.ByImport)
	})
}
