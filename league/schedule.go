package league

import (
	"cmp"
	"errors"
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
			return err
		}
		e.Zone = zone.String()
	}
	if err := cmp.Or(e.readSchedule(change.Pairings, &e.PairingSchedule), e.readSchedule(change.Standings, &e.StandingsSchedule)); err != nil {
		return err
	}
	if e.OpenPlay() && e.PairingSchedule != before.PairingSchedule && e.PairingSchedule != "" && e.Playoff() == nil {
		return phrase.Refuse("Open play has no rounds to pair. Schedule the standings only, and end the season with the season-ends setting.")
	}
	if e.Starts.IsZero() || e.Starts.Before(e.Now) && e.pace() != before.pace() { // every second week goes on being the same weeks
		e.Starts = e.Now
	}
	if change.Starts != "" {
		starts, err := calendar.ParseTime(change.Starts, e.knownZone(), e.Now)
		if err != nil {
			return refuseTime(err)
		}
		if err := e.checkYear(starts); err != nil {
			return err
		}
		e.Starts = starts.UTC().Truncate(time.Second)
	}
	for _, text := range []string{e.PairingSchedule, e.StandingsSchedule} {
		if _, err := calendar.Parse(text, e.Location(), e.Starts); text != "" && err != nil {
			return err
		}
	}
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	if err := e.followSchedule(&before); err != nil {
		return err
	}
	if e.Header != before {
		e.forgetPriorCalendars()
		e.note("Set the schedule: pairings %s, standings %s, zone %s.", cmp.Or(e.PairingSchedule, settings.Off), cmp.Or(e.StandingsSchedule, settings.Off), cmp.Or(e.Zone, settings.Off))
	}
	return nil
}

// readSchedule stores a schedule as typed. The first to name a zone gives the league its own.
func (e *Edit) readSchedule(typed string, stored *string) error {
	switch {
	case typed == "":
	case settings.IsOff(phrase.Lower(typed)):
		*stored = ""
	default:
		text, zone, err := calendar.ReadSchedule(phrase.OneLine(typed), e.knownZone())
		if err != nil {
			return refuseTime(err)
		}
		*stored, e.Zone = text, zone.String()
	}
	return nil
}

func refuseTime(err error) error {
	if errors.Is(err, calendar.ErrNoZone) {
		return phrase.Refuse("I need the league's time zone, once. Give it to `/league schedule` as timezone, such as Europe/Berlin or New York.")
	}
	return err
}

// knownZone is the league's time zone, or nil while it has none.
func (h *Header) knownZone() *time.Location {
	if h.Zone == "" {
		return nil
	}
	return h.Location()
}

// pace is the days between the next two pairings.
func (h *Header) pace() int {
	const day = 24 * time.Hour
	first := h.pairingAfter(h.Starts)
	return int(h.pairingAfter(first).Sub(first).Round(day) / day)
}

// sameDay is how far a time can move and still be another hour of the same occasion.
const sameDay = 12 * time.Hour

// followSchedule fits the current deadline, or the next pairing, to a schedule that may have changed.
func (e *Edit) followSchedule(before *Header) error {
	next := e.pairingAfter(e.Now)
	same := next.Equal(before.pairingAfter(e.Now)) && e.pairingAfter(next).Equal(before.pairingAfter(next))
	current, r := e.Deadline(), e.OpenRound()
	switch {
	case same && e.Hold != Paused, e.Hold == Ending:
		return nil
	case r.OnClock(), r == nil && (len(e.timedTables()) == 0 || e.Settings().OnClock()), r != nil && r.Extended && current.After(e.Now):
		e.run()
		return nil
	}
	deadline := e.deadlineFrom(e.Now)
	if current.After(e.Now) { // another hour of the same day is no reason to wait for the next
		deadline = sooner(deadline, e.pairingAfter(later(e.Now, current.Add(-sameDay))))
	}
	if deadline.Equal(current) {
		e.run()
		return nil
	}
	if !deadline.IsZero() && deadline.Before(current) && deadline.Sub(e.Now) < sameDay {
		if err := e.ask(AskReschedule, phrase.Say("Change it"), phrase.Say("That brings the deadline forward from %s to %s.", current, deadline)); err != nil {
			return err
		}
	}
	e.moveDeadline(deadline, phrase.Say("The schedule has changed"))
	return nil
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

// Upcoming lists the next few times at which a batch will be paired. If the league has a
// number of rounds, ends is when the last of them will close.
func (l *League) Upcoming(most int) (pairings []time.Time, ends time.Time) {
	next := l.NextStep().Until
	if next.IsZero() || l.PairingSchedule == "" || l.OpenPlay() || l.OnBreak() {
		return nil, time.Time{}
	}
	if l.Settings().OnClock() { // whose later rounds follow the results
		return []time.Time{next}[:min(most, 1)], time.Time{}
	}
	if l.RoundsOver() { // which limits can bring about before the plan does
		return nil, next
	}
	_, planned := l.RoundsToCome()
	for range l.BatchesToCome(most) {
		pairings = append(pairings, next)
		next = l.deadlineFrom(next)
	}
	if planned {
		ends = next
	}
	return pairings[:min(most, len(pairings))], ends
}
