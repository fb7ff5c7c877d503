package calendar

import (
	"time"
)

// HasCome reports whether a time is now or past. The zero time never comes.
func HasCome(at, now time.Time) bool { return !at.IsZero() && !at.After(now) }

// Later is the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Sooner is the earlier of two times, where the zero time means never.
func Sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Minutes is so many of them as a length of time.
func Minutes(n int) time.Duration { return time.Duration(n) * time.Minute }

// Week is seven days of 24 hours.
const Week = 7 * 24 * time.Hour

// SameDay is how far a time can move and still be another hour of the same occasion.
const SameDay = 12 * time.Hour
