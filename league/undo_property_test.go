package league_test

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"podium/league"
	"podium/league/progress"
)

// aside is a copy of the monkey's league and clock, in which to try something out.
func (m *monkey) aside() *season {
	s := &season{League: league.FromData(deepCopy(m.Data())), t: m.t, now: m.now, outages: m.outages, outbox: slices.Clone(m.outbox)}
	s.deliver()
	return s
}

// checkUndo pairs a copy of the league and takes that back, which has to leave it as it was.
func (m *monkey) checkUndo() {
	s := m.aside()
	if slices.ContainsFunc(s.Undecided(), func(t *league.Table) bool { return t.Clock != league.NoClock && !t.Deadline.Told }) {
		s.do(mod, progress.Repost) // or the undo's own notice would start their clock
		s.deliver()
	}
	before := deepCopy(s.Data())
	if s.try(mod, sure(forcePair)) != nil {
		return
	}
	m.trail = append(m.trail, "pair and undo")
	if s.Over() { // a round on the clock that has only byes and skips closes at once, and whatever is next follows
		s.do(mod, reopen)
	}
	for s.Playoff() != nil || s.LastRound() > len(before.Rounds) {
		s.do(mod, sure(undo))
	}
	m.want(s.validate(), nil)
	was, is := withoutBookkeeping(before), withoutBookkeeping(s.Data())
	if part := differs(was, is); part != "" {
		m.t.Fatalf("undo left other %s (-before +after):\n%s", part, changedLines(was, is))
	}
}

// withoutBookkeeping blanks what an undo must not put back: the counters, which keep old buttons from
// meaning something new, and when players were told of a deadline, as they are told again.
func withoutBookkeeping(d league.Data) league.Data {
	d = deepCopy(d)
	d.LastTable, d.LastReport, d.Due = 0, 0, time.Time{}
	for _, t := range d.Tables {
		t.Deadline = league.Window{Ends: t.Deadline.Ends, Over: t.Deadline.Over}
		if t.Basis == league.ByLostMatch { // a round robin may take a bye away and give it again
			t.ID, t.Created = 0, time.Time{}
		}
	}
	slices.SortStableFunc(d.Tables, func(a, b *league.Table) int {
		return cmp.Or(a.ID-b.ID, a.Round-b.Round, a.Seats[0].Entrant-b.Seats[0].Entrant)
	})
	return d
}

// changedLines lists the rows, or parts of rows, that only one of two leagues has.
func changedLines(was, is league.Data) (diff string) {
	lines := func(d league.Data) []string { return strings.Split(string(asJSON(d)), `{"id":`) }
	for mark, sides := range map[string][2][]string{"-": {lines(was), lines(is)}, "+": {lines(is), lines(was)}} {
		for _, line := range slices.DeleteFunc(sides[0], func(line string) bool { return slices.Contains(sides[1], line) }) {
			diff += mark + line + "\n"
		}
	}
	return diff
}
