package league

import (
	"slices"
	"time"
)

// callInterval is the time between calls to the moderators about one table.
const callInterval = 24 * time.Hour

// Tick does whatever has come due. The outages are those that have ended within OutageMemory.
func (e *Edit) Tick(outages []Outage) {
	e.ticked = true
	if e.Over() {
		return
	}
	due := e.SelectUndecided().Where(func(t *Table) bool { return hasCome(e.tableDue(t), e.Now) })
	due = e.passDeadlines(due, outages)
	for _, t := range due {
		e.tickTable(t, outages)
	}
	e.remind(due)
	e.tickQueue()
	if step := e.NextStep(); hasCome(step.Due, e.Now) {
		e.takeStep(step, outages)
	}
	e.Proceed() // a round that closes now posts its own standings
	e.callIfStalled(e.Before().Due)
	if hasCome(e.NextStandings, e.Now) {
		e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
		if e.Begun() && e.Hold != Paused && !e.PastRegularPlay() && !e.hasPosted(PostStandings) {
			e.post(Post{Kind: PostStandings, Expires: e.NextStandings})
		}
	}
}

// tableDue is when a table next needs attention, or the zero time.
func (l *League) tableDue(t *Table) (due time.Time) {
	if !t.undecided() {
		return due
	}
	for _, w := range l.windowsOf(t) {
		due = sooner(due, w.due())
	}
	if !t.Called.IsZero() {
		due = sooner(due, t.Called.Add(callInterval))
	}
	return sooner(sooner(due, l.patienceEnds(t)), l.nextReminder(t))
}

func (e *Edit) tickTable(t *Table, outages []Outage) {
	for _, w := range t.answerWindows() {
		w.elapse(outages, e.Now)
	}
	e.closeBonuses(t, false)
	if hasCome(t.Called, e.Now.Add(-callInterval)) {
		t.Called = time.Time{}
	}
	switch r := e.Round(t.Round); {
	case t.Kind == InRound && !r.Open && !t.Unreported() && slices.ContainsFunc(e.Pressed(t), func(p Pressed) bool { return p.Answer.Over }):
		before := t.course()
		e.credit(t)
		t.keepIfChanged(before)
		e.tellDecided(r, []*Table{t})
	default:
		e.review(t)
	}
}

func (l *League) nextReminder(t *Table) time.Time {
	if w := t.Deadline; t.Unreported() && !t.Open() && t.Clock != InOvertime && w.Told && !w.Ends.IsZero() && !l.WaitsForRuling(t) {
		for _, before := range l.Settings().Reminders {
			if at := w.Ends.Add(-before); at.After(later(w.From, t.Reminded)) {
				return at
			}
		}
	}
	return time.Time{}
}

// remind pings those of some tables whose reminder has come: each by itself if it has a card or stakes of its own.
func (e *Edit) remind(tables []*Table) {
	var together []*Table
	for _, t := range filter(tables, func(t *Table) bool { return hasCome(e.nextReminder(t), e.Now) }) {
		switch t.Reminded = e.Now; {
		case !t.Deadline.Ends.After(e.Now):
		case e.HasCard(t) || len(e.Pressed(t)) > 0 || t.Clock != NoClock && !t.Deadline.Ends.Equal(e.Round(t.Round).Deadline):
			e.post(Post{Kind: PostReminder, Table: t.ID, Expires: t.Deadline.Ends})
		default:
			together = append(together, t)
		}
	}
	if len(together) > 0 {
		e.post(Post{Kind: PostReminder, Round: together[0].Round, Tables: tableIDs(together), Expires: together[0].Deadline.Ends})
	}
}

// WaitsForRuling reports whether a table is stuck until a moderator, or its players, act.
func (l *League) WaitsForRuling(t *Table) bool {
	ignored := len(l.IgnoredClaims(t)) > 0
	switch t.State() {
	case Disputed:
		return true
	case Unplayed:
		return ignored || !t.Open() && t.Deadline.Over || t.Kind == InRound && (l.Hold == Overdue || !l.Round(t.Round).Open)
	case Reported:
		return ignored || t.Confirmation.Over || l.OnlyWalkInsCanConfirm(t)
	case Counted: // only a claim keeps it from being final
		return ignored || t.Confirmation.Over && t.Kind == InRound && !l.Round(t.Round).Open && len(l.Pressed(t)) == 0
	case Defaulted, ReportedLate, Decided:
	}
	return false
}

// callAbout asks the moderators to rule on those of some tables that newly need it.
func (e *Edit) callAbout(tables []*Table) {
	var stuck []*Table
	for _, t := range tables {
		switch {
		case e.Over() || !e.WaitsForRuling(t):
			t.Called = time.Time{}
		case !t.Called.IsZero():
		case t.Disputed():
			t.Called = e.Now
			e.post(Post{Kind: PostDispute, Table: t.ID})
		default:
			t.Called, stuck = e.Now, append(stuck, t)
		}
	}
	if len(stuck) > 0 {
		e.post(Post{Kind: PostOverdue, Tables: tableIDs(stuck)})
	}
}

// updateDue keeps Due no later than the next thing to do. Only a tick or a change of settings looks
// at every table, so that a report costs the same in a league of any size.
func (e *Edit) updateDue() {
	if e.Over() {
		if !e.Repeats() {
			e.Due = time.Time{}
		}
		return
	}
	forTable := func(t *Table) { e.Due = sooner(e.Due, e.tableDue(t)) }
	forEntrant := func(p *Entrant) { e.Due = sooner(e.Due, p.Queued) }
	if e.ticked || e.changedPhases() {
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
	e.Due = sooner(e.Due, sooner(nextDraw, e.callAfter(e.Now)))
	e.Due = sooner(e.Due, sooner(e.NextStandings, e.NextStep().Due))
}
