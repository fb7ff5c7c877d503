package league

import (
	"cmp"
	"time"

	"podium/league/rules/calendar"
)

// KnownZone is the league's time zone, or nil while it has none.
func (h *Header) KnownZone() *time.Location {
	if h.Zone == "" {
		return nil
	}
	return h.Location()
}

// DaysBetweenPairings is the days between the next two pairings.
func (h *Header) DaysBetweenPairings() int {
	const day = 24 * time.Hour
	first := h.PairingAfter(h.Starts)
	return int(h.PairingAfter(first).Sub(first).Round(day) / day)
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

// FiringAfter is the next time of one of the league's schedules, or zero if it is off.
func (h *Header) FiringAfter(text string, after time.Time) time.Time {
	if schedule, on := h.Calendar(text); on {
		return schedule.Next(after).UTC()
	}
	return time.Time{}
}

// PairingAfter is the next time of the pairing schedule, or zero if it is off.
func (h *Header) PairingAfter(after time.Time) time.Time {
	return h.FiringAfter(h.PairingSchedule, after)
}

// DeadlineFrom is the deadline that the schedule gives a round paired at some time, or zero if it is off.
func (h *Header) DeadlineFrom(paired time.Time) time.Time {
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
		next = l.DeadlineFrom(next)
	}
	if planned {
		ends = next
	}
	return pairings[:min(most, len(pairings))], ends
}
