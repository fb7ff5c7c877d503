package league

import (
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// closeRound settles what the round's tables were waiting on, and posts its standings.
func (e *Edit) closeRound(r *Round) {
	atDeadline := !r.Deadline.IsZero() && !e.Now.Before(r.Deadline)
	decided := e.creditAttempts(r, atDeadline)
	for _, t := range e.TablesIn(r.Number) {
		switch s := e.Settings(); {
		case t.Settled() || t.Disputed():
		case t.Report != 0:
			e.refreshReports(t)
			e.accept(t, e.Report(t.Report))
		case s.Unplayed == settings.UnplayedHold:
		case s.Unplayed == settings.UnplayedDraw:
			e.decideAtDeadline(t, intentionalDraw(e.SettingsOf(t)), atDeadline)
			decided = append(decided, t)
		default:
			e.decideAtDeadline(t, Result{}, atDeadline)
			decided = append(decided, t)
		}
		if len(t.NoShows) > 0 {
			e.changeTable(t).NoShows = nil
			e.refresh(t)
		}
	}
	e.changeRound(r).Open = false
	e.Hold, e.NextPairing = Running, r.Deadline
	if !r.Deadline.After(e.Now) || e.PairingSchedule == "" {
		e.NextPairing = e.pairingAfter(e.Now)
	}
	if r.Deadline.After(e.Now) { // its pairings still say that there is time
		e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
	}
	e.log("Closed round %s.", r.Number)
	e.reportDecided(r, decided)
	e.callAbout(filter(e.TablesIn(r.Number), uncalled))
	e.postOnce(Post{Kind: PostStandings, Round: r.Number})
}

// creditAttempts settles no-show claims and proposed times that have gone unanswered long
// enough, and returns the tables that it changed.
func (e *Edit) creditAttempts(r *Round, strike bool) (changed []*Table) {
	ripe := func(since time.Time) bool { return !since.IsZero() && e.Now.Sub(since) >= e.Settings().ConfirmTime() }
	for _, t := range e.TablesIn(r.Number) {
		var absent []int
		for _, claim := range t.NoShows {
			if ripe(claim.At) {
				absent = append(absent, claim.Against)
			}
		}
		if len(absent) == 0 && t.Unreported() && !e.SettingsOf(t).Pods() && ripe(t.Proposal.Asked) {
			absent = t.Others(t.Proposal.By)
		}
		for _, id := range absent {
			e.log("%s: %s did not answer, and %s.", e.Title(t), e.Entrant(id), e.AbsenceCost(t))
			e.markAbsent(t, id, ByDeadline)
			t.Seat(id).Strike = strike && !t.Seat(id).Tried
		}
		if len(absent) > 0 {
			changed = append(changed, t)
		}
	}
	return changed
}

func (e *Edit) decideAtDeadline(t *Table, result Result, strike bool) {
	e.decide(t, result, ByDeadline)
	e.log("%s had no report: %s.", e.Title(t), e.Describe(result))
	for i := range t.Seats {
		if seat := &t.Seats[i]; seat.Outcome != scoring.Missed {
			seat.Strike = strike && !seat.Tried
		}
	}
}

// reportDecided tells the players of tables that were decided without them, and drops
// those who have run out of strikes.
func (e *Edit) reportDecided(r *Round, tables []*Table) {
	if len(tables) == 0 {
		return
	}
	slices.SortFunc(tables, func(a, b *Table) int { return a.Number - b.Number })
	tables = slices.Compact(tables)
	e.post(Post{Kind: PostClosed, Round: r.Number, Tables: tableIDs(tables)})
	limit := e.Settings().Strikes
	var silent []int
	for _, t := range tables {
		for _, seat := range t.Seats {
			switch p := e.Entrant(seat.Entrant); {
			case !seat.Strike || p.Status != Active:
			case limit > 0 && e.Strikes(p) >= limit:
				e.announce([]int{p.ID}, phrase.Say("%s made no attempt to play for %s in a row, and is dropped. They can come back with `/register`.", p, phrase.Count(limit, "round")))
				e.drop(p)
			case !r.Threads:
				silent = append(silent, p.ID)
			}
		}
	}
	if len(silent) > 0 {
		e.post(Post{Kind: PostRollCall, Players: silent})
	}
}

// Strikes counts the latest tables in a row at which a player made no attempt. An imported
// player with no account has no way to try, and so gets none.
func (l *League) Strikes(p *Entrant) int {
	strikes := 0
	for _, t := range slices.Backward(l.TablesOf(p)) {
		switch {
		case p.Account == "" || t.Round <= p.Returned:
			return strikes
		case t.Seat(p.ID).Strike:
			strikes++
		case !t.Solo() && t.Settled():
			return strikes
		}
	}
	return strikes
}

func uncalled(t *Table) bool { return t.Unreported() && t.Called.IsZero() }

// callAbout asks the moderators to rule on tables that nobody has reported.
func (e *Edit) callAbout(tables []*Table) {
	for _, t := range tables {
		e.changeTable(t).Called = e.Now
	}
	if len(tables) > 0 {
		e.post(Post{Kind: PostOverdue, Tables: tableIDs(tables)})
	}
}
