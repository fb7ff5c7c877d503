package view

import (
	"fmt"
	"slices"

	"podium/league"
	"podium/league/board"
	"podium/league/bracket"
	"podium/league/pairing"
	"podium/league/phrase"
	"podium/league/settings"
)

// planLine is the shape of the league: "8 rounds, then a Top 8 from 14 March."
func (w Writer) planLine(l *league.League) string {
	if l.CalledOff() {
		return "It was called off."
	}
	var stages []phrase.Phrase
	for _, phase := range board.PhasesAhead(l) {
		stages = append(stages, w.phaseLength(l, phase, len(stages) == 0))
	}
	last := &l.LastPhase().Settings
	switch {
	case l.Playoff() != nil:
		stages = append(stages, phrase.Say("the %s", l.CurrentPhase().Name))
	case l.Over():
	case last.AutoCut && l.RoundsIn(l.LastPhase()) == 0:
		stages = append(stages, phrase.Say("a playoff to suit the field"))
	case last.DoubleCut:
		stages = append(stages, phrase.Say("a Top %s (double elimination)", last.Cut))
	case last.Cut > 0:
		stages = append(stages, phrase.Say("a Top %s", last.Cut))
	}
	_, ends := l.Upcoming(0)
	_, limited := l.RoundsToCome()
	limited = limited || !slices.ContainsFunc(board.PhasesAhead(l), func(p *league.Phase) bool { return !p.Settings.Ends() })
	if l.OpenPlay() {
		ends, limited = l.Season.Ends, false
	}
	switch plan := phrase.Join(", then ", stages...); {
	case l.PastRegularPlay(), ends.IsZero() && limited:
		return w.say("%s.", plan)
	case ends.IsZero():
		return w.say("%s. It has no end yet.", plan)
	case last.Cut > 0:
		return w.say("%s from %s.", plan, ends)
	default:
		return w.say("%s, ending %s.", plan, ends)
	}
}

func (w Writer) phaseLength(l *league.League, phase *league.Phase, opensSentence bool) phrase.Phrase {
	length := phrase.Count(phase.Settings.Rounds, "round")
	switch {
	case phase.Settings.OpenPlay():
		return phrase.Say("Open play")
	case l.PastRegularPlay():
		length = phrase.Count(l.RoundsIn(phase), "round")
	case phase.Settings.Rounds > 0 && (!phase.Settings.AutoRounds || l.RoundsIn(phase) > 0):
	case phase.Settings.AutoRounds && opensSentence:
		length = phrase.Say("As many rounds as the field needs")
	case phase.Settings.AutoRounds:
		length = phrase.Say("as many rounds as the field needs")
	case phase.Settings.Ends() && opensSentence:
		length = phrase.Say("A round robin")
	case phase.Settings.Ends():
		length = phrase.Say("a round robin")
	case opensSentence:
		length = phrase.Say("Round after round")
	default:
		length = phrase.Say("round after round")
	}
	if l.LastPhase().ID > 1 && phase.Settings.AutoRounds && l.RoundsIn(phase) == 0 && !l.PastRegularPlay() {
		return phrase.Say("%s in %s", length, phase.Name)
	}
	if l.LastPhase().ID > 1 {
		return phrase.Say("%s of %s", length, phase.Name)
	}
	return length
}

func (w Writer) scheduleLine(l *league.League) string {
	var all []string
	if schedule, on := l.Calendar(l.PairingSchedule); on {
		sentence := "Pairings %s (%s)."
		if l.Settings().OnClock() {
			sentence = "Starts %s (%s)."
		}
		all = append(all, w.say(sentence, schedule, l.Zone))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on {
		all = append(all, w.say("Standings %s (%s).", schedule, l.Zone))
	}
	return lines(all...)
}

const playoffUnderWay = "The playoff is under way. `/pairings` shows it."

// nextStep says what the league does next, and when.
func (w Writer) nextStep(l *league.League) string {
	at, r := l.NextStep(), l.OpenRound()
	then := "the league finishes"
	if cut := l.LastPhase().Settings.Cut; cut > 0 {
		then = fmt.Sprintf("the Top %d begins", cut)
	}
	switch {
	case l.Over():
		return w.say("The league finished %s.", l.Finished)
	case l.StoodDown:
		return "Play has moved to a copy of this league, in another channel."
	case l.Hold == league.Paused:
		return "The league is paused until a moderator goes on."
	case w.eveningStep(l, then) != "":
		return w.eveningStep(l, then)
	case l.Playoff() != nil:
		return playoffUnderWay
	case l.Hold == league.Overdue:
		return "The deadline has passed. The round closes once every table has a result."
	case l.Hold == league.Ending && !l.OpenPlay() && !l.RoundsOver():
		return w.say("Once every table has a result, the best go on to %s.", l.NextPhase().Name)
	case l.Hold == league.Ending:
		return fmt.Sprintf("Once every result is final, %s.", then)
	case l.OpenPlay() && at.IsZero():
		return "The season has no end date yet."
	case l.OpenPlay():
		return fmt.Sprintf("Open play ends %s; then %s.", whenAndIn(at), then)
	case at.IsZero() && l.RoundsOver() && l.LastBatch().Several():
		return "These are the last rounds. A moderator then cuts or finishes the league."
	case at.IsZero() && l.RoundsOver():
		return "That is the last round. A moderator then cuts or finishes the league."
	case at.IsZero():
		return w.say("%s starts when a moderator pairs it.", w.nextPairing(l))
	case r != nil && l.AdvancesNext() && !l.RoundsOver() && l.PairingSchedule != "":
		return w.say("%s closes ", l.LastBatch().Title()) + whenAndIn(at) + w.say(". Once every table has a result, the best go on to %s.", l.NextPhase().Name)
	case r != nil && l.PairingSchedule == "":
		return w.Phrase(l.LastBatch().Title()) + " closes " + whenAndIn(at) + "."
	case l.RoundsOver() && l.LastBatch().Several():
		return fmt.Sprintf("These rounds end %s; then %s.", whenAndIn(at), then)
	case l.RoundsOver():
		return fmt.Sprintf("The last round ends %s; then %s.", whenAndIn(at), then)
	}
	return w.Phrase(w.nextPairing(l)) + " is paired " + whenAndIn(at) + "."
}

// nextPairing names what is paired next. The length of a round robin is not known before its draw.
func (w Writer) nextPairing(l *league.League) phrase.Phrase {
	switch next := l.NextPhase(); {
	case next.Settings.Batch != settings.WholeRoundRobin || l.RoundsIn(next) > 0:
		return l.NextBatch().Title()
	case next.ID > 1:
		return phrase.Say("The round robin of %s", next.Name)
	}
	return phrase.Say("The round robin")
}

// moderatorHint is the command that moves a league on, where the clock will not.
func (w Writer) moderatorHint(l *league.League) string {
	switch {
	case l.Over() && l.Settings().Repeat:
		return "repeat is on, so a season that finishes here opens the next. Set it to off there to end the series."
	case l.Over():
		return "`/league export` gives the files; `/league reopen` takes the finish back."
	case l.StoodDown:
		return "`/league finish` ends this one, and `/league schedule` sets it going again."
	case l.Hold == league.Paused && l.Playoff() != nil:
		return "Correct a table with `/result set`; `/league finish` ends it again."
	case l.Hold == league.Paused && l.OpenPlay():
		return "Go on with `/cut` or a later season-ends, or end it with `/league finish`."
	case l.Hold == league.Paused && stillToPlay(l):
		return "Go on with `/league schedule` or `/round extend`, or end it with `/league finish`."
	case l.Hold == league.Paused && l.RoundsOver():
		return w.lastSteps(l)
	case l.Hold == league.Paused && !l.Begun():
		return "Go on with `/league schedule`. Or, once enough players have joined, use `/pair`."
	case l.Hold == league.Paused:
		return "Go on with `/league schedule` or `/pair`, or end it with `/league finish`."
	case l.Playoff() != nil || l.Hold != league.Running:
		return ""
	case l.OpenPlay() && l.Season.Ends.IsZero():
		return "To give it an end, use `/league set setting:season-ends`."
	case l.OpenPlay():
		return ""
	case !l.RunsItself() && l.RoundsOver():
		return w.lastSteps(l)
	case !l.RunsItself() && !l.Begun():
		return "`/league schedule` sets when it starts. Or, once enough players have joined, use `/pair`."
	case !l.RunsItself() && stillToPlay(l):
		return "`/league schedule` can run the weeks for you. Or, once every table has a result, use `/pair`."
	case !l.RunsItself():
		return "Use `/pair`, or let `/league schedule` run the weeks for you."
	case !l.Settings().Ends():
		return "To give it an end, use `/league set setting:rounds`."
	case !l.LastPhase().Settings.Ends():
		return w.say("To give it an end, use `/league set setting:rounds` with the phase %s.", l.LastPhase().Name)
	}
	return ""
}

func stillToPlay(l *league.League) bool {
	return l.OpenRound() != nil && len(l.Unreported(l.LastRound())) > 0
}

// lastSteps is moderatorHint after the last round has been paired.
func (w Writer) lastSteps(l *league.League) string {
	switch {
	case len(l.Undecided()) > 0:
		return "Once every result is final, use `/cut`, `/league phase` or `/league finish`."
	case bracket.Largest(l.Settings().CutStyle(), len(l.Contenders())) == 0:
		return "Use `/league phase` or `/league finish`."
	}
	return "Use `/cut`, `/league phase` or `/league finish`."
}

// suggestion is the usual length for a field of this size.
func (w Writer) suggestion(l *league.League) string {
	s, players := l.Settings(), l.CountStatus(league.Active)
	usual := pairing.Suggest(players, s.Pods())
	if usual.Rounds == 0 || s.OpenPlay() || l.PastRegularPlay() || s.GroupSize > 0 || l.CurrentPhase().Advance > 0 {
		return ""
	}
	text := fmt.Sprintf("Usual for %d players: %s", players, phrase.Plural(usual.Rounds, "round"))
	if usual.Cut > 0 {
		text += fmt.Sprintf(" and a Top %d", usual.Cut)
	}
	if points := pairing.PointsForCut(players, usual.Rounds, usual.Cut, s.TableSize(), s.Win, s.Draw); points > 0 && s.ScoresByOutcome() {
		text += ", made on about " + phrase.Plural(points, "point")
	}
	return text + "."
}
