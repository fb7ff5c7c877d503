package league

import (
	"maps"
	"slices"
	"time"

	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/settings"
)

const (
	callInterval = 24 * time.Hour   // between calls to the moderators about one table
	maxLateness  = 15 * time.Minute // work that is later than this was missed in an outage
	freshTime    = 24 * time.Hour   // what players get after an outage, if a round is that long
)

// Tick does whatever has come due. upSince is when the bot last became reachable, which
// tells a deadline that passed under its eyes from one that passed in an outage.
func (e *Edit) Tick(upSince time.Time) {
	e.ticked = true
	if e.Over() {
		return
	}
	missed := func(at time.Time) bool { return at.Before(upSince) || e.Now.Sub(at) > maxLateness }
	e.tickTables(missed)
	e.tickQueue()
	switch r := e.OpenRound(); {
	case !e.due(e.NextStep()):
	case e.OpenPlay():
		e.endSeason()
	case r != nil:
		e.meetDeadline(r, missed(r.Deadline))
	default:
		e.moveOn()
	}
	e.proceed() // a round that closes now posts its own standings
	if e.due(e.NextStandings) {
		e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
		if len(e.Tables) > 0 && e.Hold != Paused && !e.PastRegularPlay() {
			e.postOnce(Post{Kind: PostStandings, Expires: e.NextStandings})
		}
	}
}

func (e *Edit) due(at time.Time) bool { return !at.IsZero() && !at.After(e.Now) }

func (e *Edit) tickTables(missed func(time.Time) bool) {
	var lapsed, overdue, remind []*Table
	var remindBy time.Time
	for _, t := range e.Tables {
		if !e.due(e.tableDue(t)) {
			continue
		}
		switch r := e.Report(t.Report); {
		case t.Disputed():
			e.changeTable(t).Called = e.Now
			e.post(Post{Kind: PostDispute, Table: t.ID})
		case r != nil && t.Round == 0 && !t.Settled():
			if missed(r.Until) {
				e.changeReport(r).Until = e.Now.Add(e.Settings().ConfirmTime())
				e.refreshReports(t)
			} else {
				lapsed = append(lapsed, t)
			}
		case r != nil:
			if missed(r.Until) { // nobody could object while the bot was down
				e.changeReport(r).Until = e.Now.Add(min(freshTime, e.Settings().ConfirmTime()))
			}
			if !t.Settled() {
				e.log("%s: settled with no objection: %s.", e.Title(t), e.Describe(r.Result))
			}
			e.refreshReports(t)
			e.accept(t, r)
		case t.Round == 0:
			lapsed = append(lapsed, t)
		case !t.Called.IsZero() || e.InPlayoff(t) && e.due(t.Deadline):
			overdue = append(overdue, t)
		default:
			e.changeTable(t).Reminded = e.Now
			if t.Deadline.After(e.Now) {
				remind, remindBy = append(remind, t), later(remindBy, t.Deadline)
			}
		}
	}
	for _, t := range filter(lapsed, func(t *Table) bool { return t.Report != 0 }) {
		e.log("%s (%s): expired unconfirmed: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(e.Report(t.Report).Result))
		e.post(Post{Kind: PostNotice, Players: []int{e.Report(t.Report).By}, Text: phrase.Say("%s was not confirmed in time, and does not count. Log it again with `/report`.", e.Title(t))})
	}
	e.removeTables(lapsed)
	e.callAbout(overdue)
	if len(remind) > 0 {
		reminder := Post{Kind: PostReminder, Tables: tableIDs(remind), Expires: remindBy}
		if r := e.OpenRound(); r != nil {
			reminder.Round = r.Number
		}
		e.post(reminder)
	}
}

// tableDue is when a table next needs attention, or the zero time.
func (l *League) tableDue(t *Table) time.Time {
	switch {
	case t.Disputed():
		return t.Called.Add(callInterval)
	case t.Final:
		return time.Time{}
	case t.Report != 0:
		return l.Report(t.Report).Until
	case t.Round == 0:
		return t.Deadline
	case !t.Called.IsZero():
		return t.Called.Add(callInterval)
	case t.Deadline.IsZero():
		return time.Time{}
	}
	for _, hours := range l.Settings().Reminders {
		if at := t.Deadline.Add(-time.Duration(hours) * time.Hour); at.After(later(t.Created, t.Reminded)) {
			return at
		}
	}
	if l.InPlayoff(t) {
		return t.Deadline
	}
	return time.Time{}
}

func (e *Edit) meetDeadline(r *Round, missed bool) {
	open := e.Unreported(r.Number)
	played := slices.ContainsFunc(e.TablesIn(r.Number), func(t *Table) bool {
		return t.Report != 0 || !t.Solo() && t.Settled() && t.Basis != ByConcession
	})
	claimed := slices.ContainsFunc(e.TablesIn(r.Number), func(t *Table) bool { return len(t.NoShows) > 0 })
	switch {
	case len(open) > 0 && r.Posted.IsZero():
		e.moveDeadline(e.deadlineFrom(e.Now), phrase.Say("The pairings could not be posted"))
		return
	case missed && (len(open) > 0 || claimed):
		e.moveDeadline(sooner(e.Now.Add(freshTime), e.deadlineFrom(e.Now)), phrase.Say("I was offline over the deadline"))
		return
	case len(open) == 0:
	case !played && !claimed:
		e.Hold = Paused
		e.moveDeadline(time.Time{}, phrase.Say("Nobody reported a result in round %s, so the schedule is paused and nothing is forfeited. A moderator can go on with `/league schedule`, `/round extend` or `/pair`.", r.Number))
		return
	case e.Settings().Unplayed == settings.UnplayedHold:
		e.reportDecided(r, e.creditAttempts(r, true))
		e.Hold = Overdue
		return
	}
	e.closeRound(r)
	e.moveOn()
}

// moveOn is the schedule's next step once no round is open.
func (e *Edit) moveOn() {
	switch {
	case e.PairingSchedule == "":
		e.NextPairing = time.Time{}
	case e.PlayedOut():
		e.Hold, e.NextPairing = Ending, time.Time{}
	default:
		if _, err := e.pairNext(); err != nil {
			e.NextPairing = e.pairingAfter(e.Now)
			e.callModerators(phrase.Say("Round %s could not be paired. %s I will try again %s.", len(e.Rounds)+1, phrase.Of(err), e.NextPairing))
		}
	}
}

// proceed takes the steps that wait on results and not on the clock. It follows every edit.
func (e *Edit) proceed() {
	if e.Over() {
		return
	}
	if r := e.OpenRound(); e.Hold == Overdue && r != nil {
		if open := e.Unreported(r.Number); len(open) > 0 {
			e.callAbout(filter(open, uncalled))
		} else {
			e.closeRound(r)
			e.moveOn()
		}
	}
	if e.Hold == Ending {
		e.conclude()
	}
	if e.Playoff() != nil && !e.Over() {
		e.advancePlayoff()
	}
}

// pause stops a league that would otherwise redo at once what a moderator has just taken
// back, and says how to go on.
func (e *Edit) pause() phrase.Phrase {
	switch {
	case e.Playoff() != nil:
		e.Hold = Paused
		return phrase.Say(" `/league finish` ends it again.")
	case e.OpenPlay() && e.due(e.Settings().SeasonEnds):
		e.Hold = Paused
		return phrase.Say(" Its season is over: go on with `/cut`, `/league finish` or a later season-ends.")
	case !e.OpenPlay() && e.PairingSchedule != "":
		e.Hold = Paused
		return phrase.Say(" The schedule is paused until a moderator runs `/league schedule`.")
	}
	e.Hold = Running
	return phrase.Phrase{}
}

// Undecided lists the tables whose result is missing or can still be disputed.
func (l *League) Undecided() []*Table {
	return filter(l.Tables, func(t *Table) bool { return !t.Final || t.Disputed() })
}

// conclude cuts or finishes a league that is played out, once every result is final.
func (e *Edit) conclude() {
	s := e.Settings()
	if s.OpenPlay() && !e.due(s.SeasonEnds) || !s.OpenPlay() && !e.PlayedOut() { // it has been lengthened
		e.Hold = Running
		e.restartCalendar()
		return
	}
	if undecided := e.Undecided(); len(undecided) > 0 {
		e.callAbout(filter(undecided, uncalled))
		return
	}
	if size := bracket.Largest(s.CutStyle(), min(s.Cut, len(e.Contenders()))); size > 0 && len(e.Tables) > 0 {
		seeds, tie, _ := e.seed(e.Contenders(), CutRequest{Size: size}) // only naming who advances can fail
		e.startPlayoff(s.CutStyle(), seeds)
		if len(tie) > 0 {
			e.callModerators(phrase.Say("%s The last tiebreak decided. To choose yourself, use `/round undo`, then `/cut` with advance.", e.tieOnTheLine(tie)))
		}
		return
	}
	e.finish()
}

// updateDue keeps Due no later than the next thing to do. Only a tick looks at every table,
// so that a report costs the same in a league of any size.
func (e *Edit) updateDue() {
	if e.Over() {
		e.Due = time.Time{}
		return
	}
	tables, entrants := slices.Collect(maps.Keys(e.tables)), slices.Collect(maps.Keys(e.entrants))
	if e.ticked || e.changes.Replace || len(e.phases) > 0 {
		e.Due, tables, entrants = time.Time{}, e.Tables, e.Entrants
	}
	for _, t := range tables {
		e.Due = sooner(e.Due, e.tableDue(t))
	}
	for _, p := range entrants {
		e.Due = sooner(e.Due, p.Queued)
	}
	e.Due = sooner(e.Due, sooner(e.NextStandings, e.NextStep()))
}

// NextStep is when the season, the open round or the wait for the next one ends; zero if the clock does not say.
func (l *League) NextStep() time.Time {
	switch r := l.OpenRound(); {
	case l.Hold != Running || l.PastRegularPlay():
		return time.Time{}
	case l.OpenPlay():
		return l.Settings().SeasonEnds
	case r != nil:
		return r.Deadline
	}
	return l.NextPairing
}
