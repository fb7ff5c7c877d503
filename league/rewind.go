package league

import (
	"slices"
	"time"
)

// Rewind is for when the clock has been put back. Whatever was dated by the wrong time runs from now.
func (e *Edit) Rewind() {
	if e.ticked = true; e.Over() {
		return
	}
	misdated := e.SelectTables().Where(func(t *Table) bool {
		return slices.ContainsFunc(t.stamps(), func(at *time.Time) bool { return e.ahead(*at) })
	})
	deadlineToo := slices.ContainsFunc(misdated, func(t *Table) bool {
		return !t.Open() && t.Round >= e.LastBatch().First && t.Deadline.Ends.After(e.Now) && (e.ahead(t.Deadline.From) || e.ahead(t.Reminded))
	})
	for _, t := range misdated {
		t.BeforeClose = nil // whose times are as wrong
		for _, w := range e.windowsOf(t) {
			w.rewind(e.Now)
		}
		for _, at := range t.stamps() {
			if e.ahead(*at) {
				*at = e.Now
			}
		}
	}
	for _, r := range filter(e.Rounds(), func(r *Round) bool { return e.ahead(r.Paired) }) {
		r.Paired, deadlineToo = e.Now, true
	}
	for _, p := range e.Queue() {
		p.Queued = sooner(p.Queued, e.Now.Add(queueTime))
	}
	e.rewindCalendar(deadlineToo)
	e.forgetPriorCalendars()
	if p := e.CurrentPhase(); e.OpenPlay() && len(p.Rotations) > 0 {
		p.Rotations = filter(p.Rotations, func(r Rotation) bool { return r.Period <= e.weekAt(e.Now) })
	}
}

func (e *Edit) ahead(at time.Time) bool { return at.Sub(e.Now) > maxLateness }

// stamps lists the times at which something happened at a table, which cannot be in the future.
func (t *Table) stamps() []*time.Time {
	stamps := []*time.Time{&t.Created, &t.Reminded, &t.Called}
	for _, w := range append(t.answerWindows(), &t.Deadline) {
		stamps = append(stamps, &w.From, &w.Repaid)
	}
	for i := range t.Reports {
		stamps = append(stamps, &t.Reports[i].At)
	}
	return stamps
}
