package league

import (
	"time"

	"podium/league/calendar"
	"podium/league/phrase"
)

// Extend moves the deadline of the open round or the playoff's open tables, by a length of time or to a time.
func (e *Edit) Extend(text string) error {
	if err := e.checkHasClock(); err != nil {
		return err
	}
	if r := e.OpenRound(); r.OnClock() {
		return e.extendClockRound(r, text)
	}
	if e.Playoff() == nil || e.Over() {
		r, err := e.roundToChange()
		if err != nil {
			return err
		}
		r.Extended = true
	} else if len(e.timedTables()) == 0 {
		return phrase.Refuse("No playoff table is open at the moment.")
	}
	deadline, err := e.lengthen(e.Deadline(), text)
	if err != nil {
		return err
	}
	e.moveDeadline(deadline, phrase.Say("%s moved the deadline", e.Actor))
	return nil
}

// lengthen reads a new end: a length after the present one, or a time.
func (e *Edit) lengthen(ends time.Time, text string) (time.Time, error) {
	ends, err := calendar.Lengthen(later(e.Now, ends), text, e.Location())
	if err != nil {
		if ends, err = e.readEnd(text); err != nil {
			return ends, phrase.Refuse("%s You can also give a length, such as `2 days` or `10 minutes`.", phrase.Of(err))
		}
	}
	return ends.UTC(), e.checkYear(ends)
}

// readEnd reads a time to come in the league's zone.
func (e *Edit) readEnd(text string) (time.Time, error) {
	at, err := calendar.ParseEnd(text, e.knownZone(), e.Now)
	if err != nil {
		return time.Time{}, refuseTime(err)
	}
	return at.UTC().Truncate(time.Second), e.checkToCome(at)
}

func (e *Edit) checkToCome(at time.Time) error {
	if !at.After(e.Now) {
		return phrase.Refuse("%s has passed. Give a time that is still to come.", at)
	}
	return e.checkYear(at)
}

// checkYear catches a mistyped year.
func (e *Edit) checkYear(at time.Time) error {
	const mostYears = 5
	if at.After(e.Now.AddDate(mostYears, 0, 0)) || at.Before(e.Now.AddDate(-mostYears, 0, 0)) {
		return phrase.Refuse("That is more than %s years from now. Check the year.", mostYears)
	}
	return nil
}
