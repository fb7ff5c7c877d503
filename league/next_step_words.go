package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/rules/settings"
)

// DescribeNextStep says what the league does next, and when.
func (l *League) DescribeNextStep() phrase.Phrase {
	step := l.NextStep()
	until := phrase.At(step.Until, phrase.WithWait)
	switch step.For {
	case ForNothing:
		return phrase.Say("The league finished %s.", l.Finished)
	case ForItsCopy:
		return phrase.Say("Play has moved to a copy of this league, in another channel.")
	case ForModerator:
		return phrase.Say("The league is paused until a moderator goes on.")
	case ForBreak:
		return l.DescribeBreak()
	case ForCheckInToOpen:
		return phrase.Say("Check-in opens %s, and round 1 is paired %s.", step.Due, until)
	case ForCheckIn:
		return phrase.Say("Check-in is open, and round 1 is paired %s.", until)
	case ForTablesOnClock:
		return l.describeRoundOnClock()
	case ForRulings:
		return phrase.Say("The deadline has passed. The round closes once every table has a result.")
	case ForSeasonEnd:
		return l.describeSeasonEnd(step)
	case ForFinalResults:
		return l.describeEnding()
	case ForPlayoffResults:
		return phrase.Say("The playoff is under way. `/pairings` shows it.")
	case ForPairing, ForDeadline:
	}
	if step.From == TheModerators {
		return l.describeUnscheduled()
	}
	return l.describeScheduled(until)
}

func (l *League) plannedCut() int { return l.LastPhase().Settings.Cut }

// DescribeBreak says when an evening's break ends, and what follows it.
func (l *League) DescribeBreak() phrase.Phrase {
	outlastsBreak := slices.ContainsFunc(l.Undecided(), func(t *Table) bool {
		needsSomeone := l.WaitsForRuling(t) || len(t.OpenNoShows()) > 0
		return needsSomeone || slices.ContainsFunc(l.WindowsOf(t), func(w *Window) bool { return !w.Over && w.Ends.After(l.Break.Ends) })
	})
	switch {
	case outlastsBreak && (l.Playoff() != nil || l.RoundsOver()):
		return phrase.Say("The break ends %s, and %s goes on once every result is final.", l.Break.Ends, l.Name)
	case l.Playoff() != nil:
		return phrase.Say("The next stage of the playoff begins %s.", l.Break.Ends)
	case !l.RoundsOver():
		return phrase.Say("Round %s is paired %s.", l.LastRound()+1, l.Break.Ends)
	case l.CutSize() > 0:
		return phrase.Say("The Top %s begins %s.", l.CutSize(), l.Break.Ends)
	}
	return phrase.Say("%s finishes %s.", l.Name, l.Break.Ends)
}

func (l *League) describeRoundOnClock() phrase.Phrase {
	switch round, s := l.LastRound(), l.Settings(); {
	case l.RoundsOver():
		return phrase.Join(" ", phrase.Say("Round %s is the last.", round), l.describeEnding())
	case !s.OnClock():
		return phrase.Say("Round %s closes once every table has its result.", round)
	case s.BreakMinutes == 0:
		return phrase.Say("Round %s is paired as soon as every table of round %s has its result.", round+1, round)
	default:
		return phrase.Say("Round %s is paired %s {minute|minutes} after every table of round %s has its result.", round+1, s.BreakMinutes, round)
	}
}

func (l *League) describeEnding() phrase.Phrase {
	switch {
	case !l.OpenPlay() && !l.RoundsOver():
		return phrase.Say("Once every table has a result, the best go on to %s.", l.NextPhase().Name)
	case l.plannedCut() > 0:
		return phrase.Say("Once every result is final, the Top %s begins.", l.plannedCut())
	}
	return phrase.Say("Once every result is final, the league finishes.")
}

func (l *League) describeSeasonEnd(step Step) phrase.Phrase {
	switch until := phrase.At(step.Until, phrase.WithWait); {
	case step.Until.IsZero():
		return phrase.Say("The season has no end date yet.")
	case l.plannedCut() > 0:
		return phrase.Say("Open play ends %s; then the Top %s begins.", until, l.plannedCut())
	default:
		return phrase.Say("Open play ends %s; then the league finishes.", until)
	}
}

func (l *League) describeUnscheduled() phrase.Phrase {
	switch {
	case !l.RoundsOver():
		return phrase.Say("%s starts when a moderator pairs it.", l.NextPairingName())
	case l.LastBatch().Several():
		return phrase.Say("These are the last rounds. A moderator then cuts or finishes the league.")
	}
	return phrase.Say("That is the last round. A moderator then cuts or finishes the league.")
}

func (l *League) describeScheduled(at phrase.Arg) phrase.Phrase {
	open, batch, cut := l.OpenRound() != nil, l.LastBatch(), l.plannedCut()
	switch {
	case open && l.PairingSchedule == "":
		return phrase.Say("%s closes %s.", batch.Title(), at)
	case open && l.AdvancesNext() && !l.RoundsOver():
		return phrase.Join(" ", phrase.Say("%s closes %s.", batch.Title(), at), l.describeEnding())
	case !l.RoundsOver():
		return phrase.Say("%s is paired %s.", l.NextPairingName(), at)
	case !open:
		return phrase.Join(" ", phrase.Say("No round is left to play, and the league waits until %s.", at), l.describeEnding())
	case batch.Several() && cut > 0:
		return phrase.Say("These rounds end %s; then the Top %s begins.", at, cut)
	case batch.Several():
		return phrase.Say("These rounds end %s; then the league finishes.", at)
	case cut > 0:
		return phrase.Say("The last round ends %s; then the Top %s begins.", at, cut)
	}
	return phrase.Say("The last round ends %s; then the league finishes.", at)
}

// NextPairingName names what is paired next. The length of a round robin is not known before its draw.
func (l *League) NextPairingName() phrase.Phrase {
	switch next := l.NextPhase(); {
	case next.Settings.Batch != settings.WholeRoundRobin || l.RoundsIn(next) > 0:
		return l.NextBatch().Title()
	case next.ID > 1:
		return phrase.Say("The round robin of %s", next.Name)
	}
	return phrase.Say("The round robin")
}
