package progress

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// passDeadlines is the one way in which the deadlines of some tables pass, each as its Timing says.
// It returns the tables that are still there.
func passDeadlines(e *league.Edit, tables []*league.Table, outages []league.Outage) []*league.Table {
	var repaid, inOvertime, outOfTime []*league.Table
	for _, t := range lists.Filter(tables, (*league.Table).Unreported) {
		timing, was := e.TimingOf(t), t.Deadline.Ends
		switch {
		case calendar.HasCome(patienceEnds(e.League, t), e.Now):
			t.Deadline.Over = true
		case timing.End == league.WaitsForItsRound || !calendar.HasCome(t.Deadline.DueAt(), e.Now):
		case t.Deadline.Elapse(outages, e.Now):
			if r := e.Round(t.Round); t.Clock == league.InTime && was.Equal(r.Deadline) {
				r.Deadline = t.Deadline.Ends
			}
			repaid = append(repaid, t)
		case t.Clock == league.InTime && timing.Overtime > 0:
			t.Clock, t.Deadline = league.InOvertime, e.WindowUntil(e.Now.Add(timing.Overtime))
			inOvertime = append(inOvertime, t)
		case timing.End == league.FollowsUnplayed:
			outOfTime = append(outOfTime, t)
		case timing.End == league.Lapses:
			lapse(e, t)
		}
	}
	tellRepaid(e, repaid)
	callTime(e, inOvertime)
	SettleOutOfTime(e, e.OpenRound(), outOfTime)
	return lists.Filter(tables, func(t *league.Table) bool { return e.Table(t.ID) != nil })
}

func lapse(e *league.Edit, t *league.Table) {
	e.Announce(t.Present(), e.WithAdvice(
		phrase.Say("The queue table of %s had no report in time, and has lapsed.", e.Names(t.Present())),
		phrase.Say("If you played, log the game with `/report`.")))
	e.RemoveTables(t)
}

// tellRepaid tells some tables that they have been given back what an outage took.
func tellRepaid(e *league.Edit, tables []*league.Table) {
	var onClock []*league.Table
	for _, t := range tables {
		if t.Clock != league.NoClock {
			onClock = append(onClock, t)
			continue
		}
		text := phrase.Say("%s: I was offline near the deadline, so it is now %s.", e.Title(t), t.Deadline.Ends)
		e.Tell(league.Post{Table: t.ID, Players: t.Present(), Text: text})
	}
	TellEnds(e, e.OpenRound(), onClock, phrase.Say("I was offline, so you get the lost time back."))
}

func callTime(e *league.Edit, tables []*league.Table) {
	if len(tables) > 0 {
		e.Note("Called time in round %s, with %s {table|tables} still out.", tables[0].Round, len(tables))
		e.Post(league.Post{Kind: league.PostTime, Round: tables[0].Round, Tables: league.TableIDs(tables)})
	}
}

// patienceEnds is when the moderators are called to a table that has no deadline, or the zero time.
func patienceEnds(l *league.League, t *league.Table) time.Time {
	w := t.Deadline
	if !t.Unreported() || !w.Told || w.Over || !w.Ends.IsZero() {
		return time.Time{}
	}
	if timing := l.TimingOf(t); timing.End == league.CallsModerators && timing.Patience > 0 {
		return w.From.Add(timing.Patience)
	}
	return time.Time{}
}
