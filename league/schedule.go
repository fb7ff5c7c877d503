package league

import (
	"cmp"
	"strings"
	"time"

	"podium/league/calendar"
)

// ScheduleChange is the options of `/league schedule`, as typed. An empty one is left as it is.
type ScheduleChange struct{ Pairings, Standings, Zone, Starts string }

// Schedule sets when rounds are paired and standings posted, and sets a paused league going again.
func (e *Edit) Schedule(change ScheduleChange) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	before := e.Header
	if change.Zone != "" {
		zone, err := calendar.Zone(change.Zone)
		if err != nil {
			return refuseAs(err)
		}
		e.Zone = zone.String()
	}
	e.PairingSchedule = scheduleText(change.Pairings, e.PairingSchedule)
	e.StandingsSchedule = scheduleText(change.Standings, e.StandingsSchedule)
	if e.Zone == "" && e.PairingSchedule+e.StandingsSchedule+change.Starts != "" {
		return errNoZone
	}
	if e.OpenPlay() && e.PairingSchedule != before.PairingSchedule && e.PairingSchedule != "" && e.Playoff() == nil {
		return Refuse("Open play has no rounds to pair. Schedule the standings only, and end the season with the season-ends setting.")
	}
	if e.Starts.IsZero() || e.PairingSchedule != before.PairingSchedule && e.Starts.Before(e.Now) {
		e.Starts = e.Now
	}
	if change.Starts != "" {
		starts, err := calendar.ParseTime(change.Starts, e.Location(), e.Now)
		if err != nil {
			return refuseAs(err)
		}
		if err := e.checkYear(starts); err != nil {
			return err
		}
		e.Starts = starts.UTC().Truncate(time.Second)
	}
	for _, text := range []string{e.PairingSchedule, e.StandingsSchedule} {
		if _, err := calendar.Parse(text, e.Location(), e.Starts); text != "" && err != nil {
			return refuseAs(err)
		}
	}
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	moved := e.PairingSchedule != before.PairingSchedule || e.Zone != before.Zone || change.Starts != ""
	if moved && e.PairingSchedule+before.PairingSchedule != "" || e.Hold == Paused {
		e.restartCalendar()
	}
	if e.Header != before {
		e.log("Set the schedule: pairings %s, standings %s, zone %s.", cmp.Or(e.PairingSchedule, off), cmp.Or(e.StandingsSchedule, off), cmp.Or(e.Zone, "none"))
		e.postOnce(Post{Kind: PostOpening, Refresh: true})
	}
	return nil
}

var errNoZone = Refuse("I need the league's time zone, once. Give it to `/league schedule` as timezone, such as Europe/Berlin or New York.")

// refuseAs passes on one of the calendar's sentences, which are ours and not a user's text.
func refuseAs(err error) error { return Refusal{Phrase{Format: err.Error()}} }

func scheduleText(typed, current string) string {
	switch {
	case typed == "":
		return current
	case isOff(fold(typed)):
		return ""
	}
	return CleanName(typed)
}

func (e *Edit) restartCalendar() {
	if e.Hold != Ending {
		e.Hold = Running
	}
	switch {
	case len(e.timedTables()) > 0 || e.OpenRound() != nil:
		e.moveDeadline(e.deadlineFrom(e.Now), Say("The schedule has changed"))
	case e.Playoff() == nil && !e.OpenPlay():
		e.NextPairing = e.pairingAfter(e.Now)
	}
}

// Location is the league's time zone, or UTC while it has none.
func (h *Header) Location() *time.Location {
	zone, err := calendar.Zone(cmp.Or(h.Zone, "UTC"))
	if err != nil {
		return time.UTC
	}
	return zone
}

// Calendar reads one of the league's two schedules. It reports false for one that is off.
func (h *Header) Calendar(text string) (calendar.Schedule, bool) {
	if text == "" {
		return calendar.Schedule{}, false
	}
	schedule, err := calendar.Parse(text, h.Location(), h.Starts)
	return schedule, err == nil
}

func (h *Header) firingAfter(text string, after time.Time) time.Time {
	if schedule, on := h.Calendar(text); on {
		return schedule.Next(after).UTC()
	}
	return time.Time{}
}

func (h *Header) pairingAfter(after time.Time) time.Time {
	return h.firingAfter(h.PairingSchedule, after)
}

func (h *Header) deadlineFrom(paired time.Time) time.Time {
	if schedule, on := h.Calendar(h.PairingSchedule); on {
		return schedule.Deadline(paired).UTC()
	}
	return time.Time{}
}

// Upcoming lists the next few times at which a round will be paired. If the phase has a
// number of rounds, ends is when the last of them will close.
func (l *League) Upcoming(most int) (pairings []time.Time, ends time.Time) {
	next := l.NextStep()
	if next.IsZero() || l.PairingSchedule == "" || l.OpenPlay() {
		return nil, time.Time{}
	}
	left, planned := most, l.Settings().Rounds > 0
	if planned {
		left = l.Settings().Rounds - l.RoundsIn(l.CurrentPhase())
	}
	for ; left > 0; left-- {
		pairings = append(pairings, next)
		next = l.deadlineFrom(next)
	}
	if planned {
		ends = next
	}
	return pairings[:min(most, len(pairings))], ends
}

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
		return time.Time{}, Refuse("No playoff table is open at the moment.")
	}
	length, err := calendar.ParseDuration(text)
	deadline := from.Add(length)
	if err != nil {
		if deadline, err = e.readEnd(text); err != nil {
			return time.Time{}, Refuse("%s You can also give a length, such as `2 days`.", phraseOf(err))
		}
	}
	e.Hold = Running
	e.moveDeadline(deadline, Say("%s moved the deadline", e.Actor.Name))
	return deadline, nil
}

// readEnd reads a time to come in the league's zone.
func (e *Edit) readEnd(text string) (time.Time, error) {
	at, err := time.Parse(time.RFC3339, text) // as settings are written out, and needing no zone
	if err != nil {
		if e.Zone == "" && !strings.HasPrefix(fold(text), "in ") { // "in 4 weeks" is the same in every zone
			return time.Time{}, errNoZone
		}
		at, err = calendar.ParseEnd(text, e.Location(), e.Now)
	}
	if err != nil {
		return time.Time{}, refuseAs(err)
	}
	return at.UTC().Truncate(time.Second), e.checkToCome(at)
}

func (e *Edit) checkToCome(at time.Time) error {
	if !at.After(e.Now) {
		return Refuse("%s has passed. Give a time that is still to come.", at)
	}
	return e.checkYear(at)
}

// checkYear catches a mistyped year.
func (e *Edit) checkYear(at time.Time) error {
	const mostYears = 5
	if at.After(e.Now.AddDate(mostYears, 0, 0)) || at.Before(e.Now.AddDate(-mostYears, 0, 0)) {
		return Refuse("That is more than %s years from now. Check the year.", mostYears)
	}
	return nil
}

// moveDeadline sets the current deadline, or with a zero time lifts it, and tells those still to play.
func (e *Edit) moveDeadline(deadline time.Time, why Phrase) {
	subject, round := Say("the playoff's open tables"), 0
	if r := e.OpenRound(); r != nil {
		e.changeRound(r).Deadline = deadline
		e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
		subject, round = Say("round %s", r.Number), r.Number
	} else if e.Playoff() != nil {
		e.postOnce(Post{Kind: PostBracket, Refresh: true})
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
	news := Say("the deadline for %s is now %s", subject, deadline)
	if deadline.IsZero() {
		news, players = Say("there is no longer a deadline for %s", subject), nil
	}
	if e.Hold == Paused {
		e.callModerators(why)
	} else {
		e.announce(players, Say("%s: %s.", why, news))
	}
	e.post(Post{Kind: PostReminder, Round: round, Text: news, Refresh: true})
	e.postOnce(Post{Kind: PostOpening, Refresh: true})
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// sooner is the earlier of two times, where the zero time means never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
