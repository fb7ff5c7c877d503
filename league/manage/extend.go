package manage

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/rules/calendar"
)

// Extend moves the deadline of the open round or the playoff's open tables, by a length of time or to a time.
func Extend(e *league.Edit, text string) error {
	if err := checkHasClock(e); err != nil {
		return err
	}
	if r := e.OpenRound(); r.OnClock() {
		return extendClockRound(e, r, text)
	}
	if e.Playoff() == nil || e.Over() {
		r, err := progress.RoundToChange(e)
		if err != nil {
			return err
		}
		r.Extended = true
	} else if len(e.TimedTables()) == 0 {
		return phrase.Refuse("No playoff table is open at the moment.")
	}
	deadline, err := lengthen(e, e.Deadline(), text)
	if err != nil {
		return err
	}
	progress.MoveDeadline(e, deadline, phrase.Say("%s moved the deadline", e.Actor))
	return nil
}

// lengthen reads a new end: a length after the present one, or a time.
func lengthen(e *league.Edit, ends time.Time, text string) (time.Time, error) {
	ends, err := calendar.Lengthen(calendar.Later(e.Now, ends), text, e.Location())
	if err != nil {
		if ends, err = readEnd(e, text); err != nil {
			return ends, phrase.Refuse("%s You can also give a length, such as `2 days` or `10 minutes`.", phrase.Of(err))
		}
	}
	return ends.UTC(), play.CheckYear(e, ends)
}

// readEnd reads a time to come in the league's zone.
func readEnd(e *league.Edit, text string) (time.Time, error) {
	at, err := calendar.ParseEnd(text, e.KnownZone(), e.Now)
	if err != nil {
		return time.Time{}, refuseTime(err)
	}
	return at.UTC().Truncate(time.Second), play.CheckToCome(e, at)
}

// bareMinutes is a length that can only mean minutes on a clock.
var bareMinutes = regexp.MustCompile(`^\+?(\d{1,3}) ?m?$`)

// ExtendTable gives one player's table more time, by a length or to a time, and returns the table.
func ExtendTable(e *league.Edit, p *league.Entrant, text string) (*league.Table, error) {
	if err := checkHasClock(e); err != nil {
		return nil, err
	}
	r := e.OpenRound()
	if !r.OnClock() {
		return nil, phrase.Refuse("One table can be given more time only in a round on a clock. " +
			"Leave player out to move the deadline for all; a table that plays after it can still report a late result.")
	}
	switch t := e.TableIn(p, r.Number); {
	case t == nil || t.Solo():
		return nil, phrase.Refuse("%s has no table in round %s.", p, r.Number)
	case !t.Unreported():
		return nil, phrase.Refuse("%s already has a report or a result. To have it played on, take that away with `/result clear`.", e.Title(t))
	default:
		return t, extendClocks(e, r, []*league.Table{t}, text)
	}
}

func checkHasClock(e *league.Edit) error {
	switch {
	case !e.Over() && e.Playoff() != nil && e.Settings().OnClock():
		return phrase.Refuse("Playoff tables have no clock, so there is nothing to extend. They play until there is a result.")
	case !e.Over() && e.OnBreak():
		return phrase.Refuse("No round is being played. The next begins %s, after the break; break-minutes sets its length.", e.Break.Ends)
	}
	return e.CheckRunning()
}

// extendClockRound gives each of a round's tables that is still playing more time.
func extendClockRound(e *league.Edit, r *league.Round, text string) error {
	playing := e.Unreported(r.Number)
	if len(playing) == 0 {
		return phrase.Refuse("Every table of round %s has a report or a result, so none needs more time.", r.Number)
	}
	deadline, err := lengthen(e, r.Deadline, inMinutes(text))
	if err != nil {
		return err
	}
	r.Deadline = deadline
	return extendClocks(e, r, playing, text)
}

func extendClocks(e *league.Edit, r *league.Round, tables []*league.Table, text string) error {
	var added time.Duration
	for _, t := range tables {
		ends, err := lengthen(e, t.Deadline.Ends, inMinutes(text))
		if err != nil {
			return err
		}
		added = max(added, ends.Sub(calendar.Later(e.Now, t.Deadline.Ends)))
		w := &t.Deadline
		if w.Over || !w.Told || ends.Before(w.Ends) { // which binds them only once they know
			*w = e.WindowUntil(ends)
		}
		w.Ends, t.Reminded = ends, e.Now
		t.Clock = cmp.Or(t.Clock, league.InTime) // it was off if the round had been closed
	}
	progress.TellEnds(e, r, tables, phrase.Say("%s moved the clock.", e.Actor))
	if added > calendar.Minutes(r.Minutes) {
		question := phrase.Say("A round lasts %s {minute|minutes}, and that adds more than a whole one. Are you sure of \"%s\"?",
			r.Minutes, phrase.Clip(text))
		return e.Ask(league.AskReschedule, phrase.Say("Extend it"), question)
	}
	return nil
}

func inMinutes(text string) string {
	return bareMinutes.ReplaceAllString(strings.ToLower(text), "$1 min")
}
