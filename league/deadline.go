package league

import (
	"strings"
	"time"

	"podium/league/calendar"
	"podium/league/phrase"
)

// timedTables lists the tables at which the current deadline has something to decide.
func (l *League) timedTables() []*Table {
	if r := l.OpenRound(); r != nil {
		return filter(l.TablesIn(r.Number), func(t *Table) bool { return !t.Settled() || len(t.NoShows) > 0 })
	}
	return filter(l.PlayoffTables(), func(t *Table) bool { return !t.Settled() })
}

// Extend moves the deadline of the open round or the playoff's open tables, by a length of time or to a time.
func (e *Edit) Extend(text string) (time.Time, error) {
	from := e.Now
	if tables := e.timedTables(); e.Playoff() == nil || e.Over() {
		r, err := e.roundToChange()
		if err != nil {
			return time.Time{}, err
		}
		from = later(from, r.Deadline)
	} else if len(tables) > 0 {
		from = later(from, tables[len(tables)-1].Deadline)
	} else {
		return time.Time{}, phrase.Refuse("No playoff table is open at the moment.")
	}
	length, err := calendar.ParseDuration(text)
	deadline := from.Add(length)
	if err != nil {
		if deadline, err = e.readEnd(text); err != nil {
			return time.Time{}, phrase.Refuse("%s You can also give a length, such as `2 days`.", phrase.Of(err))
		}
	}
	e.Hold = Running
	e.moveDeadline(deadline, phrase.Say("%s moved the deadline", e.Actor.Name))
	return deadline, nil
}

// readEnd reads a time to come in the league's zone.
func (e *Edit) readEnd(text string) (time.Time, error) {
	at, err := time.Parse(time.RFC3339, text) // as settings are written out, and needing no zone
	if err != nil {
		if e.Zone == "" && !strings.HasPrefix(phrase.Lower(text), "in ") { // "in 4 weeks" is the same in every zone
			return time.Time{}, errNoZone
		}
		at, err = calendar.ParseEnd(text, e.Location(), e.Now)
	}
	if err != nil {
		return time.Time{}, phrase.RefuseWith(err)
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

// moveDeadline sets the current deadline, or with a zero time lifts it, and tells those still to play.
func (e *Edit) moveDeadline(deadline time.Time, why phrase.Phrase) {
	subject, round := phrase.Say("the playoff's open tables"), 0
	if r := e.OpenRound(); r != nil {
		e.changeRound(r).Deadline = deadline
		e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
		subject, round = phrase.Say("round %s", r.Number), r.Number
	} else if e.Playoff() != nil {
		e.refreshBracket()
	}
	var players []int
	for _, t := range e.timedTables() {
		e.changeTable(t)
		t.Deadline, t.Reminded = deadline, e.Now
		if t.Unreported() {
			t.Called = time.Time{}
			players = append(players, t.Present()...)
		}
		e.refresh(t)
		e.refreshAttempts(t)
	}
	news := phrase.Say("the deadline for %s is now %s", subject, deadline)
	if deadline.IsZero() {
		news, players = phrase.Say("there is no longer a deadline for %s", subject), nil
	}
	if e.Hold == Paused {
		e.callModerators(why)
	} else {
		e.announce(players, phrase.Say("%s: %s.", why, news))
	}
	e.post(Post{Kind: PostReminder, Round: round, Text: news, Refresh: true})
	e.refreshOpening()
}
