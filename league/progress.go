package league

// This file alone moves a league's calendar: its hold, its next pairing, its deadline, its check-in and its breaks.

import (
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

// Hold says why a league's calendar is standing still.
type Hold string

// The states of the calendar.
const (
	Running Hold = ""
	Paused  Hold = "paused"  // until a moderator acts
	Overdue Hold = "overdue" // past the deadline, waiting for rulings under unplayed=hold
	Ending  Hold = "ending"  // played out, waiting until no result can be disputed; or for those that say who advances
)

// run sets the calendar going from where the league now stands.
func (e *Edit) run() { e.awaitPairing(time.Time{}) }

// awaitPairing is run, with a time for the next pairing that holds if it is still to come.
func (e *Edit) awaitPairing(at time.Time) {
	was := e.NextPairing
	e.Hold, e.NextPairing, e.StoodDown = Running, at, false
	switch {
	case e.Settings().OnClock() && e.LastRound() > 0, e.PairingSchedule == "" || e.OpenRound() != nil || e.PastRegularPlay() || e.OpenPlay():
		e.NextPairing = time.Time{}
	case !at.After(e.Now):
		e.NextPairing = e.pairingAfter(e.Now)
	}
	switch moved := e.NextPairing.Sub(was).Abs(); {
	case e.Over():
		e.Break = Window{}
	case !e.CheckingIn():
	case e.CheckIn.Over || moved >= sameDay:
		e.cancelCheckIn()
	case moved > 0: // those who have checked in need not again
		e.checkInUntil(e.NextPairing)
	}
}

// pause stops a league that would otherwise redo at once what a moderator has just taken
// back, and says how to go on.
func (e *Edit) pause() (advice phrase.Phrase) {
	e.run()
	switch {
	case e.Playoff() != nil:
		advice = phrase.Say("`/league finish` ends it again.")
	case e.OpenPlay() && hasCome(e.Season.Ends, e.Now):
		advice = phrase.Say("Its season is over: go on with `/cut`, `/league finish` or a later season-ends.")
	case e.Settings().OnClock() && e.RunsItself():
		advice = phrase.Say("The evening is paused until a moderator goes on with `/pair`, `/cut` or `/league schedule`.")
	case !e.OpenPlay() && e.PairingSchedule != "":
		advice = phrase.Say("The schedule is paused until a moderator runs `/league schedule`.")
	default:
		return advice
	}
	e.Hold = Paused
	return advice
}

// stopCalendar leaves nothing to come due, for a league whose play goes on elsewhere.
func (e *Edit) stopCalendar() {
	e.setDeadline(time.Time{})
	e.Hold, e.NextPairing, e.NextStandings, e.StoodDown = Paused, time.Time{}, time.Time{}, true
}

// forgetPassedEnds keeps what came due while the league was finished from being taken for an outage.
func (e *Edit) forgetPassedEnds() {
	e.Season.Over = hasCome(e.Season.Ends, e.Now)
	if hasCome(e.Deadline(), e.Now) && !e.OpenRound().OnClock() {
		e.setDeadline(time.Time{})
	}
}

// takeStep is what the clock does once the next step is due.
func (e *Edit) takeStep(step Step, outages []Outage) {
	switch {
	case step.For == ForBreak:
		if e.Break.elapse(outages, e.Now) {
			e.announce(nil, phrase.Join(" ", phrase.Say("I was offline during the break."), e.describeBreak()))
		}
	case step.For == ForSeasonEnd:
		e.meetSeasonEnd(outages)
	case step.For == ForDeadline:
		e.meetDeadline(e.OpenRound(), outages)
	case e.LastRound() == 0:
		e.meetStart(step, outages)
	default:
		e.moveOn(false)
	}
}

// meetStart takes a league to its first round, through its check-in if it has one.
func (e *Edit) meetStart(step Step, outages []Outage) {
	const latestEvening = 2 * time.Hour // after which its players have gone home
	switch due := step.Until; {
	case e.Settings().OnClock() && e.Now.Sub(due) > latestEvening:
		e.cancelCheckIn()
		e.run()
		e.announce(nil, phrase.Say("I was offline when %s was to begin, so round 1 is now paired %s.", e.Name, e.NextPairing))
		if hasCome(e.CheckInOpens(), e.Now) {
			e.checkInUntil(e.NextPairing)
		}
	case step.For == ForCheckInToOpen:
		owed, _ := Window{From: step.Due, Ends: due}.owed(outages, e.Now)
		e.checkInUntil(later(due, e.Now).Add(owed))
	case e.CheckIn.elapse(outages, e.Now):
		e.announce(e.notCheckedIn(), phrase.Say("I was offline during check-in, so it stays open until %s, when round 1 is paired.", e.CheckIn.Ends))
	case e.tooFewCame():
		e.callOff()
	default:
		e.moveOn(false)
	}
}

// checkInUntil asks players to check in, and leaves them some minutes for it however near the start is.
func (e *Edit) checkInUntil(start time.Time) {
	e.CheckIn = e.windowUntil(later(start, e.Now.Add(leastRepaid)))
	e.note("Opened check-in, until %s.", e.CheckIn.Ends)
	e.post(Post{Kind: PostCheckIn})
}

func (e *Edit) cancelCheckIn() {
	if e.CheckingIn() {
		e.CheckIn = Window{}
		e.forgetCheckIns()
	}
}

// keepPace closes a round on the clock with its last result, and has what comes next follow a break.
func (e *Edit) keepPace() {
	e.timeImportedRound()
	if tables := e.unsettledInBreak(); len(tables) > 0 {
		r := e.Round(e.LastRound())
		e.setOpen(r, true)
		for _, t := range e.Unreported(r.Number) { // also any that its close left to the moderators
			e.startClock(r, t)
		}
		e.announce(nil, phrase.Say("Round %s is open again, as these tables no longer have a result:\n%s", r.Number, e.listTables(tables)))
	}
	for {
		if r := e.OpenRound(); r.OnClock() && e.Hold == Running && allSettled(e.SelectRound(r.Number)) {
			e.closeRound(r)
			if !e.Settings().OnClock() && e.PlayedOut() {
				e.moveOn(false)
			}
		}
		if !e.betweenRounds() {
			e.Break = Window{}
			return
		}
		if e.Break.Ends.IsZero() {
			e.beginBreak()
		}
		if !e.Break.Over || e.Playoff() != nil { // whose tables advancePlayoff makes
			return
		}
		e.Break = Window{}
		e.moveOn(false)
	}
}

// beginBreak waits for no post, as nobody has to act in it.
func (e *Edit) beginBreak() {
	length := minutes(e.breakMinutes())
	if e.Break = (Window{From: e.Now, Ends: e.Now.Add(length), Told: true, Over: length == 0}); length > 0 {
		e.post(Post{Kind: PostNotice, Text: e.describeBreak(), Expires: e.Break.Ends})
	}
}

func (e *Edit) endBreak() {
	if e.betweenRounds() {
		e.Break = Window{From: e.Now, Ends: e.Now, Told: true, Over: true}
	}
}

// startRoundClock runs a round's time from when its first players are told of it.
func (e *Edit) startRoundClock(r *Round) {
	clock := Window{From: r.Paired, Ends: r.Deadline}
	unstarted := filter(e.timedTables(), func(t *Table) bool { return t.Deadline.From.Equal(clock.From) && t.Deadline.Ends.Equal(clock.Ends) })
	clock.start(e.Now)
	for _, t := range unstarted {
		t.Deadline.From, t.Deadline.Ends, r.Deadline = clock.From, clock.Ends, clock.Ends
	}
}

func (e *Edit) meetSeasonEnd(outages []Outage) {
	if e.Season.elapse(outages, e.Now) {
		e.announce(nil, phrase.Say("I was offline near the end of the season, so open play in %s now ends %s.", e.Name, e.Season.Ends))
		return
	}
	e.closeQueue()
	e.Hold = Ending
	if len(e.Undecided()) > 0 {
		e.announce(nil, phrase.Say("Open play in %s is over. Tables already seated can still be played, and games already logged confirmed.", e.Name))
	}
}

func (e *Edit) meetDeadline(r *Round, outages []Outage) {
	if e.giveBackDeadline(r, outages) {
		return
	}
	for _, t := range e.timedTables() {
		t.Deadline.Over = t.Deadline.Told
	}
	closing := e.beginClosing(r)
	switch open := len(e.Unreported(r.Number)) > 0; {
	case open && !e.inPlay(r):
		e.tellDecided(r, closing.decided)
		e.callModerators(phrase.Say("Nobody reported a result in %s, so the schedule is paused and the open tables wait. A moderator can go on with `/league schedule`, `/round extend` or `/round close`.", e.LastBatch().Name()))
		e.setDeadline(time.Time{})
		e.Hold = Paused
	case open && e.Settings().Unplayed == settings.UnplayedHold:
		e.tellDecided(r, closing.decided)
		e.Hold = Overdue
	default:
		e.finishClosing(closing)
		e.moveOn(true)
	}
}

// giveBackDeadline moves a round's deadline on if those still to play have not had it, and reports whether it did.
func (e *Edit) giveBackDeadline(r *Round, outages []Outage) bool {
	open := filter(e.timedTables(), func(t *Table) bool { return t.Unreported() || len(t.OpenClaims()) > 0 && t.Deadline.Told })
	told := filter(open, func(t *Table) bool { return t.Deadline.Told })
	if len(open) > 0 && len(told) == 0 && (!e.inPlay(r) || !e.posted(r)) {
		e.moveDeadline(e.deadlineFrom(e.Now), phrase.Say("The pairings could not be posted"))
		return true
	}
	var owed time.Duration
	var missed bool
	for _, t := range told {
		lost, atEnd := t.Deadline.owed(outages, e.Now)
		owed, missed = max(owed, lost), missed || atEnd
	}
	if owed > 0 {
		for _, t := range told {
			t.Deadline.Repaid = e.Now
		}
	}
	switch {
	case missed:
		e.moveDeadline(later(e.Now.Add(owed), sooner(e.Now.Add(lastStretch), e.deadlineFrom(e.Now))), phrase.Say("I was offline over the deadline"))
	case owed > 0:
		e.moveDeadline(e.Now.Add(owed), phrase.Say("I was offline shortly before the deadline"))
	}
	return owed > 0
}

// makeUpForDelay gives back what a round has lost by the time that its first players are told of it.
func (e *Edit) makeUpForDelay(r *Round) {
	if r.Deadline.IsZero() || !r.Open {
		return
	}
	why, delay := phrase.Say("The pairings were posted late"), []Outage{{r.Paired, e.Now}}
	owed, _ := Window{From: r.Paired, Ends: r.Deadline}.owed(delay, e.Now)
	if fresh := e.deadlineFrom(e.Now); e.Now.Sub(r.Paired) > r.Deadline.Sub(e.Now) && fresh.After(r.Deadline) {
		e.moveDeadline(fresh, why)
	} else if owed > 0 {
		e.moveDeadline(later(r.Deadline, e.Now).Add(owed), why)
	}
}

// moveOn is the schedule's next step once no round is open.
func (e *Edit) moveOn(justClosed bool) {
	if e.RunsItself() && !e.PlayedOut() {
		e.strikeOut() // which can end a round robin
	}
	switch {
	case !e.RunsItself():
		e.run()
	case e.RoundsOver() || e.awaitsResults():
		e.Hold, e.NextPairing = Ending, time.Time{}
	default:
		if _, err := e.pairNext(justClosed); err != nil && e.Settings().OnClock() && e.LastRound() > 0 {
			e.callModerators(phrase.Say("Round %s could not be paired. %s %s", e.LastRound()+1, phrase.Of(err), e.pause()))
		} else if err != nil {
			e.run()
			e.callModerators(phrase.Say("Round %s could not be paired. %s I will try again %s.", e.LastRound()+1, phrase.Of(err), e.NextPairing))
		}
	}
}

// Proceed takes the steps that wait on results and not on the clock. It follows every edit; call
// it earlier to see where one leads.
func (e *Edit) Proceed() {
	if e.Over() {
		return
	}
	e.forgetOvertakenCloses()
	e.forgiveStrikes()
	e.fillPlaces()
	e.followRoundRobin()
	if r := e.OpenRound(); e.Hold == Overdue && r != nil && (e.Settings().Unplayed != settings.UnplayedHold || len(e.Unreported(r.Number)) == 0) {
		e.closeRound(r)
		e.moveOn(true)
	}
	if e.keepPace(); e.Hold == Ending {
		e.conclude()
	}
	if b := e.advancePlayoff(); b != nil && b.Champion() == 0 { // a reopened playoff with matches to play needs no holding back
		e.run()
	} else if b != nil && e.Hold != Paused && len(e.Undecided()) == 0 {
		e.finish()
	}
	if !e.Over() {
		e.keepPace()
	}
	e.rotate()
	e.callAbout(e.TablesInHand())
}

// conclude cuts or finishes a league that is played out, once every result is final.
func (e *Edit) conclude() {
	s := e.Settings()
	if e.AdvancesNext() && !e.RoundsOver() {
		if !e.awaitsResults() {
			e.moveOn(true)
		}
		return
	}
	if s.OpenPlay() && !e.Season.Over || !s.OpenPlay() && !e.RoundsOver() { // it has been lengthened
		e.run()
		return
	}
	if e.SelectUndecided().Len() > 0 {
		return
	}
	standings, size, style := e.Standings(), e.cutSize(), e.cutSettings().CutStyle()
	if e.tellOfSmallerCut(size); size == 0 || !e.Begun() {
		e.finish()
		return
	}
	seeds, tie, _ := standings.seed(standings.Contenders(), CutRequest{Size: size, Style: style}) // only naming who advances can fail
	e.startPlayoff(&Playoff{Style: style, Seeds: seeds})
	if len(tie) > 0 {
		e.callModerators(phrase.Say("%s The last tiebreak decided. To choose yourself, use `/round undo`, then `/cut` with advance.", e.tieOnTheLine(tie)))
	}
}

// setDeadline sets the current deadline, or with a zero time lifts it. One that comes sooner than
// players were told binds them only once they are told again: it returns those tables.
func (e *Edit) setDeadline(deadline time.Time) (untold []*Table) {
	if r := e.OpenRound(); r != nil {
		for _, r := range e.roundsWith(r) {
			r.Deadline = deadline
		}
	}
	for _, t := range e.timedTables() {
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

// moveDeadline is setDeadline that sets the calendar going, and tells those still to play why.
func (e *Edit) moveDeadline(deadline time.Time, why phrase.Phrase) {
	subject := phrase.Say("the playoff's open tables")
	if e.OpenRound() != nil {
		subject = e.LastBatch().Name()
	}
	notice := Post{Tables: tableIDs(e.setDeadline(deadline)), Text: phrase.Say("%s: there is no longer a deadline for %s.", why, subject)}
	if !deadline.IsZero() {
		notice.Text = phrase.Say("%s: the deadline for %s is now %s.", why, subject, deadline)
		notice.Players = playersAt(filter(e.timedTables(), (*Table).Unreported))
	}
	if len(notice.Tables) == 0 { // those wait for this very post, however late it comes
		notice.Expires = deadline
	}
	e.run()
	e.tell(notice)
}

// rewindCalendar brings back the ends that were set while the clock was ahead.
func (e *Edit) rewindCalendar(deadlineToo bool) {
	if e.ahead(e.Created) {
		e.Created, e.Starts = e.Now, sooner(e.Starts, e.Now)
	}
	if e.ahead(e.Season.From) || e.ahead(e.Season.Repaid) {
		e.Season = e.windowUntil(later(e.Settings().SeasonEnds, e.Now.Add(lastStretch)))
		if !e.PastRegularPlay() {
			e.run()
			e.tell(Post{Season: true, Text: phrase.Say("My clock was wrong: open play in %s ends %s.", e.Name, e.Season.Ends)})
		}
	}
	e.NextStandings = sooner(e.NextStandings, e.firingAfter(e.StandingsSchedule, e.Now))
	if next := e.pairingAfter(e.Now); !next.IsZero() && e.NextPairing.After(e.deadlineFrom(next)) {
		e.NextPairing = next
	}
	e.Break.rewind(e.Now)
	if e.ahead(e.CheckIn.From) || e.ahead(e.CheckIn.Repaid) {
		e.cancelCheckIn()
	}
	if r := e.OpenRound(); r.OnClock() {
		ends := []*time.Time{&r.Deadline}
		for _, t := range e.TablesIn(r.Number) {
			ends = append(ends, &t.Deadline.Ends)
		}
		for _, end := range filter(ends, func(end *time.Time) bool { return end.Sub(e.Now) > lastStretch }) {
			*end = e.Now.Add(minutes(r.Minutes))
		}
	} else if deadlineToo && !e.Deadline().IsZero() {
		e.moveDeadline(later(e.deadlineFrom(e.Now), e.Now.Add(lastStretch)), phrase.Say("My clock was wrong"))
	}
}
