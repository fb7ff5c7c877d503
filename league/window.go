package league

import (
	"time"

	"podium/league/rules/calendar"
)

const (
	LastStretch = 24 * time.Hour   // of a window: what is lost before it moves nothing
	LeastRepaid = 5 * time.Minute  // after an outage over a window's end, however little of it was lost
	MaxLateness = 15 * time.Minute // an end that is noticed later than this passed in an outage
)

// Window is the time that someone has to act: a deadline, or the wait for a confirmation, an
// answer or a season's end. It runs once they have been told, and ends once they have had their time.
type Window struct {
	From   time.Time `json:"from,omitzero"`
	Ends   time.Time `json:"ends,omitzero"`   // zero if it has no end
	Repaid time.Time `json:"repaid,omitzero"` // what was lost before this has been given back
	Told   bool      `json:"told,omitempty"`  // its post has been delivered
	Over   bool      `json:"over,omitempty"`
}

// Outage is a time in which the bot could not hear its players.
type Outage struct{ From, To time.Time }

// OutageMemory is how long an outage can matter to a window, once the bot is back.
const OutageMemory = 2 * LastStretch

// DueAt is when a window needs a look, or the zero time.
func (w Window) DueAt() time.Time {
	if !w.Told || w.Over {
		return time.Time{}
	}
	return w.Ends
}

// Start runs a window of some length from when its post arrived. The usual moment that a post
// takes moves nothing, or every message would need an edit.
func (w *Window) Start(now time.Time) {
	if length := w.Ends.Sub(w.From); !w.Told && !w.Ends.IsZero() && now.Sub(w.From) > min(time.Minute, length/100) {
		w.From, w.Ends = now, now.Add(length)
	}
	w.Told = true
}

// Owed is the time to give back at a window's end: what outages took of its last stretch, if that
// was over a tenth of it or they took the end itself, which missed reports.
func (w Window) Owed(outages []Outage, now time.Time) (owed time.Duration, missed bool) {
	stretch := min(LastStretch, max(0, w.Ends.Sub(w.From))) // a window may be opened again after its end
	from := calendar.Later(w.Ends.Add(-stretch), w.Repaid)
	for _, o := range outages {
		if o.To.After(calendar.Later(from, o.From)) {
			owed += max(0, calendar.Sooner(o.To, w.Ends).Sub(calendar.Later(o.From, from)))
			missed = missed || !o.From.After(w.Ends) && !o.To.Before(w.Ends)
		}
	}
	switch {
	case missed:
		return max(min(owed, stretch), LeastRepaid), true
	case now.Sub(w.Ends) > MaxLateness: // nobody knows since when
		return max(stretch, LeastRepaid), true
	case owed > stretch/10:
		return min(owed, stretch), false
	}
	return 0, false
}

// Elapse ends a window that is due, or gives back the time lost. It reports whether it gave any.
func (w *Window) Elapse(outages []Outage, now time.Time) (repaid bool) {
	if !calendar.HasCome(w.DueAt(), now) {
		return false
	}
	owed, _ := w.Owed(outages, now)
	if owed == 0 {
		w.Over = true
		return false
	}
	w.Ends, w.Repaid = now.Add(owed), now
	return true
}

// Rewind restarts a window that was opened or lengthened while the clock was ahead.
func (w *Window) Rewind(now time.Time) {
	if since := calendar.Later(w.From, w.Repaid); since.After(now) && !w.Over {
		if !w.Ends.IsZero() {
			w.Ends = now.Add(w.Ends.Sub(since))
		}
		w.From, w.Repaid = now, time.Time{}
	}
}
