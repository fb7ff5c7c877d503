package view

import (
	"fmt"

	"podium/league"
	"podium/league/pairing"
	"podium/league/phrase"
)

// planLine is the shape of the league: "8 rounds, then a Top 8 from 14 March."
func planLine(l *league.League) string {
	phase := l.ScoredPhase()
	s := &phase.Settings
	plan := phrase.Plural(s.Rounds, "round")
	_, ends := l.Upcoming(0)
	switch {
	case s.OpenPlay():
		plan, ends = "Open play", s.SeasonEnds
	case s.Rounds == 0 && l.PastRegularPlay():
		plan = phrase.Plural(l.RoundsIn(phase), "round")
	case s.Rounds == 0:
		plan = "Round after round"
	}
	if phase.ID > 1 {
		plan += " of " + Text(phase.Name)
	}
	switch {
	case l.Playoff() != nil:
		plan += ", then the " + Text(l.CurrentPhase().Name)
	case s.DoubleCut:
		plan += fmt.Sprintf(", then a Top %d (double elimination)", s.Cut)
	case s.Cut > 0:
		plan += fmt.Sprintf(", then a Top %d", s.Cut)
	}
	switch {
	case l.PastRegularPlay():
	case !ends.IsZero() && s.Cut > 0:
		plan += " from " + When(ends)
	case !ends.IsZero():
		plan += ", ending " + When(ends)
	case s.Rounds == 0 || s.OpenPlay():
		plan += ". It has no end yet"
	}
	return plan + "."
}

func scheduleLine(l *league.League) string {
	var all []string
	if schedule, on := l.Calendar(l.PairingSchedule); on {
		all = append(all, say("Pairings %s (%s).", schedule, l.Zone))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on {
		all = append(all, say("Standings %s (%s).", schedule, l.Zone))
	}
	return lines(all...)
}

const playoffUnderWay = "The playoff is under way. `/pairings` shows it."

// nextStep says what the league does next, and when.
func nextStep(l *league.League) string {
	at, r, s := l.NextStep(), l.OpenRound(), l.Settings()
	then := "the league finishes"
	if s.Cut > 0 {
		then = fmt.Sprintf("the Top %d begins", s.Cut)
	}
	switch {
	case l.Over():
		return "The league finished " + When(l.Finished) + "."
	case l.Hold == league.Paused:
		return "The league is paused until a moderator goes on."
	case l.Playoff() != nil:
		return playoffUnderWay
	case l.Hold == league.Overdue:
		return "The deadline has passed. The round closes once every table has a result."
	case l.Hold == league.Ending:
		return "Once every result is final, " + then + "."
	case l.OpenPlay() && at.IsZero():
		return "The season has no end date yet."
	case l.OpenPlay():
		return "Open play ends " + whenAndIn(at) + "; then " + then + "."
	case at.IsZero() && l.PlayedOut():
		return "That is the last round. A moderator then cuts or finishes the league."
	case at.IsZero():
		return fmt.Sprintf("Round %d starts when a moderator pairs it.", l.LastRound()+1)
	case r != nil && l.PairingSchedule == "":
		return fmt.Sprintf("Round %d closes %s.", r.Number, whenAndIn(at))
	case l.PlayedOut():
		return "The last round ends " + whenAndIn(at) + "; then " + then + "."
	}
	return fmt.Sprintf("Round %d is paired %s.", l.LastRound()+1, whenAndIn(at))
}

// moderatorHint is the command that moves a league on, where the clock will not.
func moderatorHint(l *league.League) string {
	switch {
	case l.Over():
		return "`/league export` gives the files; `/league reopen` takes the finish back."
	case l.Hold == league.Paused && l.Playoff() != nil:
		return "Correct a table with `/result set`; `/league finish` ends it again."
	case l.Hold == league.Paused && l.OpenPlay():
		return "Go on with `/cut` or a later season-ends, or end it with `/league finish`."
	case l.Hold == league.Paused && l.PlayedOut():
		return "Go on with `/cut` or `/league phase`, or end it with `/league finish`."
	case l.Hold == league.Paused:
		return "Go on with `/league schedule`, `/pair` or `/cut`, or end it with `/league finish`."
	case l.Playoff() != nil || l.Hold != league.Running:
		return ""
	case l.OpenPlay() && l.Settings().SeasonEnds.IsZero():
		return "To give it an end, use `/league set setting:season-ends`."
	case l.OpenPlay():
		return ""
	case l.PairingSchedule == "" && l.PlayedOut():
		return "Use `/cut`, `/league phase` or `/league finish`."
	case l.PairingSchedule == "":
		return "Use `/pair`, or let `/league schedule` run the weeks for you."
	case l.Settings().Rounds == 0:
		return "To give it an end, use `/league set setting:rounds`."
	}
	return ""
}

// suggestion is the usual length for a field of this size.
func suggestion(l *league.League) string {
	s, players := l.Settings(), l.CountStatus(league.Active)
	usual := pairing.Suggest(players, s.Pods())
	if usual.Rounds == 0 || s.OpenPlay() || l.PastRegularPlay() {
		return ""
	}
	text := fmt.Sprintf("Usual for %d players: %s", players, phrase.Plural(usual.Rounds, "round"))
	if usual.Cut > 0 {
		text += fmt.Sprintf(" and a Top %d", usual.Cut)
	}
	if points := pairing.PointsForCut(players, usual.Rounds, usual.Cut, s.TableSize(), s.Win, s.Draw); points > 0 && !s.Wagers() {
		text += ", made on about " + phrase.Plural(points, "point")
	}
	return text + "."
}
