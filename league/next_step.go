package league

import (
	"time"
)

// This file reads the league's calendar. The package progress moves it.

// Wait is what a league is waiting for.
type Wait int

// The waits.
const (
	ForNothing        Wait = iota // it has finished
	ForItsCopy                    // play goes on in an imported copy
	ForModerator                  // it is paused
	ForBreak                      // the minutes between an evening's rounds or stages
	ForCheckInToOpen              // before round 1
	ForCheckIn                    // at whose end round 1 is paired
	ForPairing                    // by the schedule, or else by a moderator
	ForDeadline                   // of the open round, if it has one
	ForTablesOnClock              // the round closes with its last result
	ForRulings                    // past the deadline, under unplayed=hold
	ForSeasonEnd                  // of open play, if it has one
	ForFinalResults               // before the finish, the cut, or a phase that only the best go on to
	ForPlayoffResults             // each of which makes the bracket's next table
)

// Party is who has to act for a league to go on.
type Party int

// The parties.
const (
	Nobody Party = iota
	TheClock
	ThePlayers
	TheModerators
)

// Step is the one answer to what a league is waiting for, from whom, and until when.
type Step struct {
	For   Wait
	From  Party
	Until time.Time // zero unless it is from the clock

	// Due is when the clock next acts. That is earlier for a check-in to open, and never for an end that nobody has been told.
	Due time.Time
}

// NextStep says what the league is waiting for.
func (l *League) NextStep() Step {
	switch r := l.OpenRound(); {
	case l.Over():
		return Step{For: ForNothing}
	case l.StoodDown:
		return Step{For: ForItsCopy, From: TheModerators}
	case l.Hold == Paused:
		return Step{For: ForModerator, From: TheModerators}
	case l.OnBreak():
		return stepAt(ForBreak, l.Break.Ends, Nobody)
	case l.Playoff() != nil:
		return Step{For: ForPlayoffResults, From: ThePlayers}
	case l.Hold == Overdue:
		return Step{For: ForRulings, From: TheModerators}
	case l.Hold == Ending:
		return Step{For: ForFinalResults, From: ThePlayers}
	case r.OnClock():
		return Step{For: ForTablesOnClock, From: ThePlayers}
	case l.OpenPlay():
		return stepAtEndOf(ForSeasonEnd, l.Season)
	case l.CheckingIn():
		return stepAtEndOf(ForCheckIn, l.CheckIn)
	case r != nil:
		return stepAt(ForDeadline, r.Deadline, TheModerators)
	case !l.CheckInOpens().IsZero():
		return Step{For: ForCheckInToOpen, From: TheClock, Until: l.NextPairing, Due: l.CheckInOpens()}
	}
	return stepAt(ForPairing, l.NextPairing, TheModerators)
}

// stepAt is a wait for a time or, if none is set, for someone.
func stepAt(wait Wait, at time.Time, otherwise Party) Step {
	if at.IsZero() {
		return Step{For: wait, From: otherwise}
	}
	return Step{For: wait, From: TheClock, Until: at, Due: at}
}

func stepAtEndOf(wait Wait, w Window) Step {
	step := stepAt(wait, w.Ends, Nobody)
	if !w.Told {
		step.Due = time.Time{}
	}
	return step
}

// TimedTables lists the tables at which the current deadline has something to decide.
func (l *League) TimedTables() []*Table {
	if r := l.OpenRound(); r != nil {
		return l.SelectBatch(r.Number).Where(func(t *Table) bool { return !t.Final })
	}
	return l.SelectPlayoff().Where(func(t *Table) bool { return !t.Settled() })
}

// Deadline is that of the open round, or of the playoff's latest open table.
func (l *League) Deadline() time.Time {
	if r := l.OpenRound(); r != nil {
		return r.Deadline
	}
	if tables := l.TimedTables(); len(tables) > 0 {
		return tables[len(tables)-1].Deadline.Ends
	}
	return time.Time{}
}

// Hold says why a league's calendar is standing still.
type Hold string

// The states of the calendar.
const (
	Running Hold = ""
	Paused  Hold = "paused"  // until a moderator acts
	Overdue Hold = "overdue" // past the deadline, waiting for rulings under unplayed=hold
	Ending  Hold = "ending"  // played out, waiting until no result can be disputed; or for those that say who advances
)

// CalledOff reports whether the league is one of a series, and ended with nothing played.
func (l *League) CalledOff() bool {
	return l.Over() && l.Settings().Repeat && !l.Begun() && !l.TableOnly()
}

// Repeats reports whether the league has finished and its next season is to be opened now. That
// is the one thing for which a finished league is due, once its final post has been delivered.
func (l *League) Repeats() bool { return l.Over() && l.Settings().Repeat && !l.Due.IsZero() }
