package view

import (
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
)

// nextStep says what the league does next, and when.
func (w Writer) nextStep(l *league.League) string { return w.Phrase(l.DescribeNextStep()) }

// moderatorHint is the command that moves a league on, where the clock will not.
func (w Writer) moderatorHint(l *league.League) string { return w.Phrase(hintFor(l)) }

func hintFor(l *league.League) phrase.Phrase {
	switch step := l.NextStep(); {
	case step.For == league.ForNothing && l.Settings().Repeat:
		return phrase.Say("repeat is on, so a season that finishes here opens the next. Set it to off there to end the series.")
	case step.For == league.ForNothing:
		return phrase.Say("`/league export` gives the files; `/league reopen` takes the finish back.")
	case step.For == league.ForItsCopy:
		return phrase.Say("`/league finish` ends this one, and `/league schedule` sets it going again.")
	case step.For == league.ForModerator:
		return hintWhilePaused(l)
	case step.For == league.ForSeasonEnd && step.Until.IsZero():
		return phrase.Say("To give it an end, use `/league set setting:season-ends`.")
	case step.For == league.ForSeasonEnd, l.Playoff() != nil, l.Hold != league.Running:
	case !l.RunsItself():
		return hintWithNoSchedule(l)
	case !l.Settings().Ends():
		return phrase.Say("To give it an end, use `/league set setting:rounds`.")
	case !l.LastPhase().Settings.Ends():
		return phrase.Say("To give it an end, use `/league set setting:rounds` with the phase %s.", l.LastPhase().Name)
	}
	return phrase.Phrase{}
}

func hintWhilePaused(l *league.League) phrase.Phrase {
	switch {
	case l.Playoff() != nil:
		return phrase.Say("Correct a table with `/result set`; `/league finish` ends it again.")
	case l.OpenPlay():
		return phrase.Say("Go on with `/cut` or a later season-ends, or end it with `/league finish`.")
	case stillToPlay(l):
		return phrase.Say("Go on with `/league schedule` or `/round extend`, or end it with `/league finish`.")
	case l.RoundsOver():
		return hintAfterLastRound(l)
	case !l.Begun():
		return phrase.Say("Go on with `/league schedule`. Or, once enough players have joined, use `/pair`.")
	}
	return phrase.Say("Go on with `/league schedule` or `/pair`, or end it with `/league finish`.")
}

func hintWithNoSchedule(l *league.League) phrase.Phrase {
	switch {
	case l.RoundsOver():
		return hintAfterLastRound(l)
	case !l.Begun():
		return phrase.Say("`/league schedule` sets when it starts. Or, once enough players have joined, use `/pair`.")
	case stillToPlay(l):
		return phrase.Say("`/league schedule` can run the weeks for you. Or, once every table has a result, use `/pair`.")
	}
	return phrase.Say("Use `/pair`, or let `/league schedule` run the weeks for you.")
}

func hintAfterLastRound(l *league.League) phrase.Phrase {
	switch {
	case len(l.Undecided()) > 0:
		return phrase.Say("Once every result is final, use `/cut`, `/league phase` or `/league finish`.")
	case bracket.Largest(l.Settings().CutStyle(), len(l.Contenders())) == 0:
		return phrase.Say("Use `/league phase` or `/league finish`.")
	}
	return phrase.Say("Use `/cut`, `/league phase` or `/league finish`.")
}

func stillToPlay(l *league.League) bool {
	return l.OpenRound() != nil && len(l.Unreported(l.LastRound())) > 0
}
