package league

import "time"

const (
	lastStretch = 24 * time.Hour   // of a window: what is lost before it moves nothing
	leastRepaid = 5 * time.Minute  // after an outage over a window's end, however little of it was lost
	maxLateness = 15 * time.Minute // an end that is noticed later than this passed in an outage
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
const OutageMemory = 2 * lastStretch

func (e *Edit) windowUntil(ends time.Time) Window { return Window{From: e.Now, Ends: ends} }

func (e *Edit) answerWindow() Window { return e.windowUntil(e.Now.Add(e.Settings().Confirm)) }

// due is when a window needs a look, or the zero time.
func (w Window) due() time.Time {
	if !w.Told || w.Over {
		return time.Time{}
	}
	return w.Ends
}

// start runs a window of some length from when its post arrived. The usual moment that a post
// takes moves nothing, or every message would need an edit.
func (w *Window) start(now time.Time) {
	if length := w.Ends.Sub(w.From); !w.Told && !w.Ends.IsZero() && now.Sub(w.From) > min(time.Minute, length/100) {
		w.From, w.Ends = now, now.Add(length)
	}
	w.Told = true
}

// owed is the time to give back at a window's end: what outages took of its last stretch, if that
// was over a tenth of it or they took the end itself, which missed reports.
func (w Window) owed(outages []Outage, now time.Time) (owed time.Duration, missed bool) {
	stretch := min(lastStretch, max(0, w.Ends.Sub(w.From))) // a window may be opened again after its end
	from := later(w.Ends.Add(-stretch), w.Repaid)
	for _, o := range outages {
		if o.To.After(later(from, o.From)) {
			owed += max(0, sooner(o.To, w.Ends).Sub(later(o.From, from)))
			missed = missed || !o.From.After(w.Ends) && !o.To.Before(w.Ends)
		}
	}
	switch {
	case missed:
		return max(min(owed, stretch), leastRepaid), true
	case now.Sub(w.Ends) > maxLateness: // nobody knows since when
		return max(stretch, leastRepaid), true
	case owed > stretch/10:
		return min(owed, stretch), false
	}
	return 0, false
}

// elapse ends a window that is due, or gives back the time lost. It reports whether it gave any.
func (w *Window) elapse(outages []Outage, now time.Time) (repaid bool) {
	if !hasCome(w.due(), now) {
		return false
	}
	owed, _ := w.owed(outages, now)
	if owed == 0 {
		w.Over = true
		return false
	}
	w.Ends, w.Repaid = now.Add(owed), now
	return true
}

// rewind restarts a window that was opened or lengthened while the clock was ahead.
func (w *Window) rewind(now time.Time) {
	if since := later(w.From, w.Repaid); since.After(now) && !w.Over {
		if !w.Ends.IsZero() {
			w.Ends = now.Add(w.Ends.Sub(since))
		}
		w.From, w.Repaid = now, time.Time{}
	}
}

func hasCome(at, now time.Time) bool { return !at.IsZero() && !at.After(now) }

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
