package calendar

import (
	"time"

	"github.com/robfig/cron/v3"
)

// Schedule is a repeating time on one zone's clocks. Parse makes one; the zero
// value is not usable.
type Schedule struct {
	// times runs on wall-clock time, as cron alone would skip a firing when
	// the clocks go forward and repeat one when they go back.
	times cron.SpecSchedule
	cycle cycle
	zone  *time.Location
	// first is the first firing, on the wall clock.
	first time.Time
}

// A cycle lets a schedule fire only in the first of every count spans of days,
// counted from its first firing.
type cycle struct{ count, days int }

var always = cycle{count: 1, days: 1}

// Next returns the first firing strictly after the given time. A firing that a
// clock change skips comes as much later as the clocks jumped, and one that it
// repeats happens the first time only.
func (s Schedule) Next(after time.Time) time.Time {
	if first := momentOf(s.first, s.zone); first.After(after) {
		return first
	}
	return s.firingAfter(after)
}

// Deadline returns when a round that was paired at the given time ends: the
// next firing that is at least half a schedule interval away. Where firings are
// uneven, the interval is the one that leads up to that firing, so a round
// paired on schedule always ends at the very next.
func (s Schedule) Deadline(paired time.Time) time.Time {
	next := s.Next(paired)
	left := next.Sub(paired)
	// Less than half is left unless the firing before is within as much again.
	if before := s.firingAfter(paired.Add(-left - time.Nanosecond)); !before.Before(next) {
		return s.Next(next)
	}
	return next
}

// firingAfter is Next for a schedule that has always been running.
func (s Schedule) firingAfter(after time.Time) time.Time {
	return momentOf(s.wallAfter(after), s.zone)
}

func (s Schedule) wallAfter(after time.Time) time.Time {
	// A skipped time fires after the clocks have passed it, so look back
	// as far as they have lately jumped.
	wall := after.UTC().Add(min(offsetAt(after, s.zone), offsetAt(after.Add(-day), s.zone)))
	for {
		next := s.times.Next(wall)
		if next.IsZero() {
			// Cron looks five years ahead, and leap days can be eight apart.
			wall = wall.AddDate(4, 0, 0)
			continue
		}
		wall = next
		if s.inCycle(wall) && momentOf(wall, s.zone).After(after) {
			return wall
		}
	}
}

func (s Schedule) inCycle(wall time.Time) bool {
	const secondsADay = 24 * 60 * 60
	days := int((wall.Truncate(day).Unix() - s.first.Truncate(day).Unix()) / secondsADay)
	length := s.cycle.count * s.cycle.days
	return (days%length+length)%length < s.cycle.days
}
