package league

import (
	"regexp"
	"strings"
	"time"

	"podium/league/phrase"
)

// bareMinutes is a length that can only mean minutes on a clock.
var bareMinutes = regexp.MustCompile(`^\+?(\d{1,3}) ?m?$`)

// ExtendTable gives one player's table more time, by a length or to a time, and returns the table.
func (e *Edit) ExtendTable(p *Entrant, text string) (*Table, error) {
	if err := e.checkHasClock(); err != nil {
		return nil, err
	}
	r := e.OpenRound()
	if !r.OnClock() {
		return nil, phrase.Refuse("One table can be given more time only in a round on a clock. Leave player out to move the deadline for all; a table that plays after it can still report a late result.")
	}
	switch t := e.TableIn(p, r.Number); {
	case t == nil || t.Solo():
		return nil, phrase.Refuse("%s has no table in round %s.", p, r.Number)
	case !t.Unreported():
		return nil, phrase.Refuse("%s already has a report or a result. To have it played on, take that away with `/result clear`.", e.Title(t))
	default:
		return t, e.extendClocks(r, []*Table{t}, text)
	}
}

func (e *Edit) checkHasClock() error {
	switch {
	case !e.Over() && e.Playoff() != nil && e.Settings().OnClock():
		return phrase.Refuse("Playoff tables have no clock, so there is nothing to extend. They play until there is a result.")
	case !e.Over() && e.OnBreak():
		return phrase.Refuse("No round is being played. The next begins %s, after the break; break-minutes sets its length.", e.Break.Ends)
	}
	return e.checkRunning()
}

// extendClockRound gives each of a round's tables that is still playing more time.
func (e *Edit) extendClockRound(r *Round, text string) error {
	playing := e.Unreported(r.Number)
	if len(playing) == 0 {
		return phrase.Refuse("Every table of round %s has a report or a result, so none needs more time.", r.Number)
	}
	deadline, err := e.lengthen(r.Deadline, inMinutes(text))
	if err != nil {
		return err
	}
	r.Deadline = deadline
	return e.extendClocks(r, playing, text)
}

func (e *Edit) extendClocks(r *Round, tables []*Table, text string) error {
	var added time.Duration
	for _, t := range tables {
		ends, err := e.lengthen(t.Deadline.Ends, inMinutes(text))
		if err != nil {
			return err
		}
		added = max(added, ends.Sub(later(e.Now, t.Deadline.Ends)))
		w := &t.Deadline
		if w.Over || !w.Told || ends.Before(w.Ends) { // which binds them only once they know
			*w = e.windowUntil(ends)
		}
		w.Ends, t.Reminded = ends, e.Now
	}
	e.tellEnds(r, tables, phrase.Say("%s moved the clock.", e.Actor))
	if added > minutes(r.Minutes) {
		question := phrase.Say("A round lasts %s {minute|minutes}, and that adds more than a whole one. Are you sure of \"%s\"?",
			r.Minutes, phrase.Clip(text))
		return e.ask(AskReschedule, phrase.Say("Extend it"), question)
	}
	return nil
}

func inMinutes(text string) string {
	return bareMinutes.ReplaceAllString(strings.ToLower(text), "$1 min")
}
