package progress

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/report"
	"podium/league/rules/calendar"
)

// Tick does whatever has come due. The outages are those that have ended within OutageMemory.
func Tick(e *league.Edit, outages []league.Outage) {
	e.Ticked = true
	if e.Over() {
		return
	}
	due := e.SelectUndecided().Where(func(t *league.Table) bool { return calendar.HasCome(tableDue(e.League, t), e.Now) })
	due = passDeadlines(e, due, outages)
	for _, t := range due {
		tickTable(e, t, outages)
	}
	remind(e, due)
	report.TickQueue(e)
	if step := e.NextStep(); calendar.HasCome(step.Due, e.Now) {
		takeStep(e, step, outages)
	}
	Proceed(e) // a round that closes now posts its own standings
	callIfStalled(e, e.Before().Due)
	if calendar.HasCome(e.NextStandings, e.Now) {
		e.NextStandings = e.FiringAfter(e.StandingsSchedule, e.Now)
		if e.Begun() && e.Hold != league.Paused && !e.PastRegularPlay() && !e.HasPosted(league.PostStandings) {
			e.Post(league.Post{Kind: league.PostStandings, Expires: e.NextStandings})
		}
	}
}

// takeStep is what the clock does once the next step is due.
func takeStep(e *league.Edit, step league.Step, outages []league.Outage) {
	switch {
	case step.For == league.ForBreak:
		if e.Break.Elapse(outages, e.Now) {
			e.Announce(nil, phrase.Join(" ", phrase.Say("I was offline during the break."), e.DescribeBreak()))
		}
	case step.For == league.ForSeasonEnd:
		meetSeasonEnd(e, outages)
	case step.For == league.ForDeadline:
		meetDeadline(e, e.OpenRound(), outages)
	case e.LastRound() == 0:
		meetStart(e, step, outages)
	default:
		moveOn(e, false)
	}
}

// tableDue is when a table next needs attention, or the zero time.
func tableDue(l *league.League, t *league.Table) (due time.Time) {
	if !t.Undecided() {
		return due
	}
	for _, w := range l.WindowsOf(t) {
		due = calendar.Sooner(due, w.DueAt())
	}
	if !t.Called.IsZero() {
		due = calendar.Sooner(due, t.Called.Add(league.CallInterval))
	}
	return calendar.Sooner(calendar.Sooner(due, patienceEnds(l, t)), nextReminder(l, t))
}

func tickTable(e *league.Edit, t *league.Table, outages []league.Outage) {
	for _, w := range t.AnswerWindows() {
		w.Elapse(outages, e.Now)
	}
	play.CloseBonuses(e, t, false)
	if calendar.HasCome(t.Called, e.Now.Add(-league.CallInterval)) {
		t.Called = time.Time{}
	}
	switch r := e.Round(t.Round); {
	case t.Kind == league.InRound && !r.Open && !t.Unreported() &&
		slices.ContainsFunc(e.OwedAnswers(t), func(p league.OwedAnswer) bool { return p.Answer.Over }):
		before := t.Course()
		chargeSilence(e, t)
		keepIfChanged(t, before)
		tellDecided(e, r, []*league.Table{t})
	default:
		play.Review(e, t)
	}
}

func nextReminder(l *league.League, t *league.Table) time.Time {
	if w := t.Deadline; t.Unreported() && !t.InOpenPlay() && t.Clock != league.InOvertime && w.Told && !w.Ends.IsZero() &&
		!l.WaitsForRuling(t) {
		for _, before := range l.Settings().Reminders {
			if at := w.Ends.Add(-before); at.After(calendar.Later(w.From, t.Reminded)) {
				return at
			}
		}
	}
	return time.Time{}
}

// remind pings those of some tables whose reminder has come: each by itself if it has a card or stakes of its own.
func remind(e *league.Edit, tables []*league.Table) {
	var together []*league.Table
	for _, t := range lists.Filter(tables, func(t *league.Table) bool { return calendar.HasCome(nextReminder(e.League, t), e.Now) }) {
		t.Reminded = e.Now
		switch {
		case !t.Deadline.Ends.After(e.Now):
		case e.HasCard(t) || len(e.OwedAnswers(t)) > 0 || t.Clock != league.NoClock && !t.Deadline.Ends.Equal(e.Round(t.Round).Deadline):
			e.Post(league.Post{Kind: league.PostReminder, Table: t.ID, Expires: t.Deadline.Ends})
		default:
			together = append(together, t)
		}
	}
	if len(together) > 0 {
		e.Post(league.Post{Kind: league.PostReminder, Round: together[0].Round, Tables: league.TableIDs(together),
			Expires: together[0].Deadline.Ends})
	}
}

// updateDue keeps Due no later than the next thing to do. Only a tick or a change of settings looks
// at every table, so that a report costs the same in a league of any size.
func updateDue(e *league.Edit) {
	if e.Over() {
		if !e.Repeats() {
			e.Due = time.Time{}
		}
		return
	}
	forTable := func(t *league.Table) { e.Due = calendar.Sooner(e.Due, tableDue(e.League, t)) }
	forEntrant := func(p *league.Entrant) { e.Due = calendar.Sooner(e.Due, p.Queued) }
	if e.Ticked || e.ChangedPhases() {
		e.Due = time.Time{}
		e.SelectUndecided().Each(forTable)
		e.SelectEntrants().Each(forEntrant)
	}
	for _, t := range e.TablesInHand() {
		forTable(t)
	}
	for _, p := range e.EntrantsInHand() {
		forEntrant(p)
	}
	_, nextDraw := e.DrawnThisWeek()
	e.Due = calendar.Sooner(e.Due, calendar.Sooner(nextDraw, callAfter(e.League, e.Now)))
	e.Due = calendar.Sooner(e.Due, calendar.Sooner(e.NextStandings, e.NextStep().Due))
}
