package league

import "podium/league/phrase"

// passDeadlines is the one way in which the deadlines of some tables pass, each as its Timing says.
// It returns the tables that are still there.
func (e *Edit) passDeadlines(tables []*Table, outages []Outage) []*Table {
	var repaid, inOvertime, outOfTime []*Table
	for _, t := range filter(tables, (*Table).Unreported) {
		timing, was := e.TimingOf(t), t.Deadline.Ends
		switch {
		case hasCome(e.patienceEnds(t), e.Now):
			t.Deadline.Over = true
		case timing.End == WaitsForItsRound || !hasCome(t.Deadline.due(), e.Now):
		case t.Deadline.elapse(outages, e.Now):
			if r := e.Round(t.Round); t.Clock == InTime && was.Equal(r.Deadline) {
				r.Deadline = t.Deadline.Ends
			}
			repaid = append(repaid, t)
		case t.Clock == InTime && timing.Overtime > 0:
			t.Clock, t.Deadline = InOvertime, e.windowUntil(e.Now.Add(timing.Overtime))
			inOvertime = append(inOvertime, t)
		case timing.End == FollowsUnplayed:
			outOfTime = append(outOfTime, t)
		case timing.End == Lapses:
			e.lapse(t)
		}
	}
	e.tellRepaid(repaid)
	e.callTime(inOvertime)
	e.settleOutOfTime(e.OpenRound(), outOfTime)
	return filter(tables, func(t *Table) bool { return e.Table(t.ID) != nil })
}

func (e *Edit) lapse(t *Table) {
	e.announce(t.Present(), e.withAdvice(
		phrase.Say("The queue table of %s had no report in time, and has lapsed.", e.Names(t.Present())),
		phrase.Say("If you played, log the game with `/report`.")))
	e.removeTables(t)
}

// tellRepaid tells some tables that they have been given back what an outage took.
func (e *Edit) tellRepaid(tables []*Table) {
	var onClock []*Table
	for _, t := range tables {
		if t.Clock != NoClock {
			onClock = append(onClock, t)
			continue
		}
		text := phrase.Say("%s: I was offline near the deadline, so it is now %s.", e.Title(t), t.Deadline.Ends)
		e.tell(Post{Table: t.ID, Players: t.Present(), Text: text})
	}
	e.tellEnds(e.OpenRound(), onClock, phrase.Say("I was offline, so you get the lost time back."))
}

func (e *Edit) callTime(tables []*Table) {
	if len(tables) > 0 {
		e.note("Called time in round %s, with %s {table|tables} still out.", tables[0].Round, len(tables))
		e.post(Post{Kind: PostTime, Round: tables[0].Round, Tables: tableIDs(tables)})
	}
}
