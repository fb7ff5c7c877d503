package league

// This file has what the clock of an evening's round does at its tables. Each has a deadline of its
// own, which is first the round's time and then its overtime.

import (
	"maps"
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

// Clock says what the deadline of a table on the clock is the end of.
type Clock string

// The states of a table's clock.
const (
	NoClock    Clock = ""
	InTime     Clock = "time"
	InOvertime Clock = "overtime"
)

// maxClockCards is as many threads as can be opened in the first seconds of a round.
const maxClockCards = 16

func minutes(n int) time.Duration { return time.Duration(n) * time.Minute }

// OnClock reports whether the round lasts some minutes, and closes with its last result.
func (r *Round) OnClock() bool { return r != nil && r.Minutes > 0 }

// RunsItself reports whether the next round comes with no command.
func (l *League) RunsItself() bool {
	return l.PairingSchedule != "" || l.Settings().OnClock() && l.LastRound() > 0
}

// timeRound gives a round that is being paired its deadline, and returns how many cards there is time for.
func (e *Edit) timeRound(r *Round) (mostCards int) {
	if r.Deadline, r.Minutes = e.deadlineFrom(e.Now), e.Settings().RoundMinutes; !r.OnClock() {
		return maxCards
	}
	r.Deadline = e.Now.Add(minutes(r.Minutes))
	return maxClockCards
}

// timeImportedRound starts the clock of an evening's open round that came in a file of results, which has no times.
func (e *Edit) timeImportedRound() {
	if r := e.OpenRound(); r != nil && r.Paired.IsZero() && e.Settings().OnClock() {
		r.Paired = e.Now
		e.timeRound(r)
		for _, t := range e.Unreported(r.Number) {
			e.startClock(r, t)
		}
	}
}

// postPairings puts those of a round on the clock before all other news, as a channel takes few posts at once.
func (e *Edit) postPairings(r *Round) {
	if post := (Post{Kind: PostPairings, Round: r.Number}); r.OnClock() {
		e.postFirst(post)
	} else {
		e.post(post)
	}
}

// postTablesOut follows the cards of a round on the clock, or its pings.
func (e *Edit) postTablesOut() {
	if r := e.OpenRound(); r.OnClock() {
		e.post(Post{Kind: PostTablesOut, Round: r.Number})
	}
}

// playoffDeadline is that of a playoff table made now. An evening's have none.
func (e *Edit) playoffDeadline() time.Time {
	if e.Settings().OnClock() {
		return time.Time{}
	}
	return e.deadlineFrom(e.Now)
}

// startClock gives a table what is left of its round's time or, if nothing is, an overtime.
func (e *Edit) startClock(r *Round, t *Table) {
	ends := r.Deadline
	if t.Clock == InTime {
		ends = later(ends, t.Deadline.Ends) // it may have been given more
	}
	switch {
	case !r.Open:
		t.Clock = NoClock
	case ends.After(e.Now):
		t.Clock, t.Deadline = InTime, e.windowUntil(ends)
	default:
		t.Clock, t.Deadline = InOvertime, e.windowUntil(later(t.Deadline.Ends, e.Now.Add(max(minutes(e.Settings().OvertimeMinutes), leastRepaid))))
	}
}

// outOfTime lists the open round's tables whose clock has run out with no result.
func (l *League) outOfTime() []*Table {
	return l.SelectRound(l.LastRound()).Where(func(t *Table) bool { return t.Clock != NoClock && t.Unreported() && t.Deadline.Over })
}

// settleOutOfTime has some tables follow unplayed.
func (e *Edit) settleOutOfTime(r *Round, tables []*Table) {
	e.tellDecided(r, filter(tables, e.decideUnplayed))
}

// tellEnds tells some tables why their time has changed, in one post for all that end together.
func (e *Edit) tellEnds(r *Round, tables []*Table, why phrase.Phrase) {
	byEnd := map[int64][]*Table{}
	for _, t := range tables {
		byEnd[t.Deadline.Ends.Unix()] = append(byEnd[t.Deadline.Ends.Unix()], t)
	}
	for _, end := range slices.Sorted(maps.Keys(byEnd)) {
		together := byEnd[end]
		notice := Post{Tables: tableIDs(together), Players: playersAt(together), Text: phrase.Say("Round %s: %s Play until %s.", r.Number, why, together[0].Deadline.Ends)}
		if len(together) == 1 {
			notice.Table, notice.Text = together[0].ID, phrase.Say("%s: %s Play until %s.", e.Title(together[0]), why, together[0].Deadline.Ends)
		}
		e.tell(notice)
	}
}

// UseChannel is for a table on the clock that Discord gives no thread at once. Its round goes without
// further cards, which a channel takes too slowly, and all who have had none are pinged together.
func (e *Edit) UseChannel(table int) {
	if t, r := e.Table(table), e.OpenRound(); t != nil && r.OnClock() && r.Cards && t.Round == r.Number {
		r.Cards = false
		untold := filter(e.timedTables(), func(t *Table) bool { return t.Unreported() && (!t.Deadline.Told || t.ID == table) })
		e.post(Post{Kind: PostSeats, Round: r.Number, Tables: tableIDs(untold)})
	}
}

// IgnoredClaims lists the no-show claims at a table that only a moderator can now decide.
func (l *League) IgnoredClaims(t *Table) []Claim {
	return filter(t.OpenClaims(), func(c Claim) bool { return c.Answer.Over && l.ModeratorDecides(t) })
}

// RemoveAbsentee is a moderator's upholding a no-show claim, which also takes the absentee out of the league.
func (e *Edit) RemoveAbsentee(t *Table, absent int) error {
	if err := e.checkRuling(t); err != nil {
		return err
	}
	if _, open := t.ClaimAgainst(absent); !open {
		return phrase.Refuse("That claim has been answered, or the table has its result, so I did nothing. See `/pairings`.")
	}
	if err := e.ruleAbsent(t, absent, true); err != nil {
		return err
	}
	if p := e.Entrant(absent); !p.Left() {
		e.announce([]int{p.ID}, phrase.Say("%s did not come, and %s has dropped them from %s.", p, e.Actor, e.Name))
		e.drop(p, Dropped)
	}
	return nil
}

// followEvening brings an evening into line with changed settings.
func (e *Edit) followEvening(before, after *settings.Settings) {
	if r := e.OpenRound(); r.OnClock() && after.Unplayed != before.Unplayed {
		e.settleOutOfTime(r, e.outOfTime())
	}
	if after.CheckIn == 0 {
		e.cancelCheckIn()
	}
	if after.OnClock() != before.OnClock() && e.Hold == Running && e.LastRound() > 0 {
		e.run()
	}
}
