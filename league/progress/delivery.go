package progress

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// Awaits reports whether Delivered has anything to learn from a post.
func Awaits(l *league.League, p league.Post) bool {
	return len(untoldTables(l, p)) > 0 || untoldWindow(l, p) != nil || opensNextSeason(l, p)
}

// Delivered records that a post has reached those it is for, whose time to act starts now.
func Delivered(e *league.Edit, p league.Post) {
	if opensNextSeason(e.League, p) {
		e.Due = e.Now
	}
	if w := untoldWindow(e.League, p); w == &e.Season {
		startSeason(e)
	} else if w != nil {
		w.Start(e.Now)
	}
	tables := untoldTables(e.League, p)
	if r := e.OpenRound(); r != nil && len(tables) > 0 && !posted(e.League, r) {
		if r.OnClock() {
			startRoundClock(e, r, tables)
		} else if p.Kind != league.PostNotice {
			makeUpForDelay(e, r)
		}
	}
	for _, t := range tables {
		switch w := &t.Deadline; {
		case t.Kind == league.FromQueue, t.Clock != league.NoClock, t.Kind == league.InPlayoff && calendar.HasCome(w.Ends, e.Now):
			w.Start(e.Now)
		case p.Kind == league.PostNotice && t.Reminded.After(w.From) &&
			e.Now.Sub(t.Reminded) <= w.Ends.Sub(e.Now): // only a sooner deadline was news, and in good time
			w.Told = true
		default:
			w.From, w.Told = e.Now, true
		}
	}
}

// startSeason gives back what open play has lost of its last stretch by the time that its end is known.
func startSeason(e *league.Edit) {
	owed, _ := e.Season.Owed([]league.Outage{{From: e.Season.From, To: e.Now}}, e.Now)
	e.Season.Told = true
	if owed > 0 {
		e.Season.Ends, e.Season.Repaid = calendar.Later(e.Season.Ends, e.Now).Add(owed), e.Now
		e.Announce(nil, phrase.Say("The season's end was posted late, so open play in %s now ends %s.", e.Name, e.Season.Ends))
	}
}

// untoldTables lists the tables whose deadline waits for a post. One that comes after its round has closed is too late.
func untoldTables(l *league.League, p league.Post) (tables []*league.Table) {
	untold := func(t *league.Table) bool {
		return t != nil && !t.Deadline.Told && !t.Final && (t.Kind != league.InRound || l.Round(t.Round).Open)
	}
	ids := []int{p.Table}
	switch r := l.Round(p.Round); {
	case p.Kind == league.PostPairings && !p.Shared() && r != nil && !r.Cards && l.BatchOf(r.Number).Last == r.Number: // which has the ping
		return l.SelectBatch(r.Number).Where(untold)
	case p.Kind == league.PostNotice, p.Kind == league.PostSeats, p.Kind == league.PostTime:
		ids = p.Tables
	case p.Kind != league.PostTable:
		return nil
	}
	for _, id := range ids {
		if t := l.Table(id); untold(t) {
			tables = append(tables, t)
		}
	}
	return tables
}

// untoldWindow returns the window, other than a deadline, that waits for a post, or nil.
func untoldWindow(l *league.League, p league.Post) (w *league.Window) {
	switch t := l.Table(p.Table); {
	case p.Kind == league.PostCheckIn:
		w = &l.CheckIn
	case p.Kind == league.PostOpening || p.Kind == league.PostNotice && p.Season:
		w = &l.Season
	case t == nil:
	case p.Kind == league.PostReport && t.Confirmation.Report == p.Report:
		w = &t.Confirmation.Window
	case p.Kind == league.PostBonus && t.ChangedBonus(p.Report) != nil:
		w = &t.ChangedBonus(p.Report).Change.Answer
	case p.Kind == league.PostOffer:
		w = &t.Offer.Answer
	case p.Kind == league.PostNoShow:
		for i := range t.NoShows {
			if t.NoShows[i].Against == p.Players[0] {
				w = &t.NoShows[i].Answer
			}
		}
	}
	if w == nil || w.Told || w.Ends.IsZero() {
		return nil
	}
	return w
}

// startRoundClock runs a round's time from when its first players are told of it.
func startRoundClock(e *league.Edit, r *league.Round, told []*league.Table) {
	clock := league.Window{From: r.Paired, Ends: r.Deadline}
	asPaired := func(t *league.Table) bool {
		return t.Deadline.From.Equal(clock.From) && t.Deadline.Ends.Equal(clock.Ends)
	}
	if !slices.ContainsFunc(told, asPaired) { // as when a round is opened again
		return
	}
	unstarted := lists.Filter(e.TimedTables(), asPaired)
	clock.Start(e.Now)
	for _, t := range unstarted {
		t.Deadline.From, t.Deadline.Ends, r.Deadline = clock.From, clock.Ends, clock.Ends
	}
}

// makeUpForDelay gives back what a round has lost by the time that its first players are told of it.
func makeUpForDelay(e *league.Edit, r *league.Round) {
	if r.Deadline.IsZero() || !r.Open {
		return
	}
	why, delay := phrase.Say("The pairings were posted late"), []league.Outage{{From: r.Paired, To: e.Now}}
	owed, _ := league.Window{From: r.Paired, Ends: r.Deadline}.Owed(delay, e.Now)
	if fresh := e.DeadlineFrom(e.Now); e.Now.Sub(r.Paired) > r.Deadline.Sub(e.Now) && fresh.After(r.Deadline) {
		MoveDeadline(e, fresh, why)
	} else if owed > 0 {
		MoveDeadline(e, calendar.Later(r.Deadline, e.Now).Add(owed), why)
	}
}

// posted reports whether any of a round's tables has been told of it.
func posted(l *league.League, r *league.Round) bool {
	return l.SelectBatch(r.Number).Any(func(t *league.Table) bool { return t.Deadline.Told })
}

// opensNextSeason reports whether a post is the final one of a league that repeats, which the next season's are to follow.
func opensNextSeason(l *league.League, p league.Post) bool {
	return p.Kind == league.PostFinal && p.Season && l.Over()
}
