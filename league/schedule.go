package league

import (
	"cmp"
	"time"

	"podium/league/calendar"
	"podium/league/phrase"
	"podium/league/settings"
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
			return phrase.RefuseWith(err)
		}
		e.Zone = zone.String()
	}
	e.PairingSchedule = scheduleText(change.Pairings, e.PairingSchedule)
	e.StandingsSchedule = scheduleText(change.Standings, e.StandingsSchedule)
	if e.Zone == "" && e.PairingSchedule+e.StandingsSchedule+change.Starts != "" {
		return errNoZone
	}
	if e.OpenPlay() && e.PairingSchedule != before.PairingSchedule && e.PairingSchedule != "" && e.Playoff() == nil {
		return phrase.Refuse("Open play has no rounds to pair. Schedule the standings only, and end the season with the season-ends setting.")
	}
	if e.Starts.IsZero() || e.PairingSchedule != before.PairingSchedule && e.Starts.Before(e.Now) {
		e.Starts = e.Now
	}
	if change.Starts != "" {
		starts, err := calendar.ParseTime(change.Starts, e.Location(), e.Now)
		if err != nil {
			return phrase.RefuseWith(err)
		}
		if err := e.checkYear(starts); err != nil {
			return err
		}
		e.Starts = starts.UTC().Truncate(time.Second)
	}
	for _, text := range []string{e.PairingSchedule, e.StandingsSchedule} {
		if _, err := calendar.Parse(text, e.Location(), e.Starts); text != "" && err != nil {
			return phrase.RefuseWith(err)
		}
	}
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	moved := e.PairingSchedule != before.PairingSchedule || e.Zone != before.Zone || change.Starts != ""
	if moved && e.PairingSchedule+before.PairingSchedule != "" || e.Hold == Paused {
		e.restartCalendar()
	}
	if e.Header != before {
		e.log("Set the schedule: pairings %s, standings %s, zone %s.", cmp.Or(e.PairingSchedule, settings.Off), cmp.Or(e.StandingsSchedule, settings.Off), cmp.Or(e.Zone, "none"))
		e.refreshOpening()
	}
	return nil
}

var errNoZone = phrase.Refuse("I need the league's time zone, once. Give it to `/league schedule` as timezone, such as Europe/Berlin or New York.")

func scheduleText(typed, current string) string {
	switch {
	case typed == "":
		return current
	case settings.IsOff(phrase.Lower(typed)):
		return ""
	}
	return phrase.OneLine(typed)
}

func (e *Edit) restartCalendar() {
	if e.Hold != Ending {
		e.Hold = Running
	}
	switch {
	case len(e.timedTables()) > 0 || e.OpenRound() != nil:
		e.moveDeadline(e.deadlineFrom(e.Now), phrase.Say("The schedule has changed"))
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
