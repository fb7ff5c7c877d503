package league

// This file is the part of progress.go that puts the calendar back.

// checkInGoesOn reports whether a moderator paired round 1 during a check-in that still has time to run.
func (e *Edit) checkInGoesOn(was *Calendar) bool {
	return was != nil && e.CheckingIn() && !e.CheckIn.Over && (!e.CheckIn.Told || e.CheckIn.Ends.After(e.Now))
}

// rewindPairing has the league wait for what it did before an undone pairing, if that is still to come.
// Otherwise it goes on from now, but for an evening: that would pair again within minutes, or wait for next week.
func (e *Edit) rewindPairing(was *Calendar) {
	r := e.OpenRound()
	switch {
	case was != nil && was.Hold == Paused, e.checkInGoesOn(was):
		e.Hold, e.NextPairing = was.Hold, was.NextPairing
		return
	case was != nil && was.Hold == Overdue && r != nil && len(e.Unreported(r.Number)) > 0:
		e.Hold = Overdue
		return
	}
	e.renewDeadline()
	resumes := was != nil && !e.CheckingIn() && !hasCome(was.NextPairing, e.Now) && !hasCome(was.Break.Ends, e.Now)
	if resumes {
		e.awaitPairing(was.NextPairing)
		e.Break = was.Break
	} else {
		e.cancelCheckIn()
		e.run()
	}
	waits := resumes && (e.LastRound() == 0 || e.OnBreak()) || r != nil && (!r.OnClock() || !allSettled(e.SelectRound(r.Number)))
	if e.Settings().OnClock() && !waits {
		e.pause()
	}
}

// renewDeadline gives a reopened batch whose deadline has passed the schedule's next.
func (e *Edit) renewDeadline() {
	r := e.OpenRound()
	if r == nil || r.OnClock() || r.Deadline.After(e.Now) || r.Deadline.Equal(e.deadlineFrom(e.Now)) {
		return
	}
	for _, r := range e.roundsWith(r) {
		r.Deadline, r.Extended = e.deadlineFrom(e.Now), false
	}
}
