package league

import (
	"time"

	"podium/league/phrase"
)

// HasCard reports whether a table has a message of its own, beyond its line in the pairings.
func (l *League) HasCard(t *Table) bool {
	return !t.Solo() && t.Kind != Logged && (t.Kind != InRound || l.Round(t.Round).Cards)
}

// openTable tells a new table's players of it, unless its round's pairings do.
func (e *Edit) openTable(t *Table) {
	if e.HasCard(t) {
		e.post(Post{Kind: PostTable, Table: t.ID})
	}
}

// retell tells a table's players that it is to be played, which starts its deadline again.
func (e *Edit) retell(t *Table) {
	text := phrase.Say("%s (%s) has no result. Play it, and report it with `/report`.", e.Title(t), e.Names(t.Present()))
	if t.Deadline.Ends.After(e.Now) {
		text = phrase.Say("%s (%s) has no result. Play it, and report it by %s.", e.Title(t), e.Names(t.Present()), t.Deadline.Ends)
	}
	e.post(Post{Kind: PostNotice, Table: t.ID, Tables: []int{t.ID}, Players: t.Present(), Text: text})
}

// Repost posts the tables being played again.
func (e *Edit) Repost() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	e.postTables()
	e.note("Posted the tables again.")
	return nil
}

func (e *Edit) postTables() {
	switch {
	case e.Playoff() != nil:
		e.post(Post{Kind: PostBracket})
	case e.LastRound() > 0:
		for round := e.LastBatch().First; round <= e.LastRound(); round++ {
			e.post(Post{Kind: PostPairings, Round: round})
		}
	case !e.hasPosted(PostOpening):
		e.post(Post{Kind: PostOpening})
	}
	for _, t := range filter(e.Undecided(), (*Table).Unreported) {
		e.openTable(t)
	}
	if e.postTablesOut(); e.CheckingIn() {
		e.post(Post{Kind: PostCheckIn})
	}
}

// postAfresh posts, in a channel that is new to the league, all that its players have to act on.
func (e *Edit) postAfresh() {
	e.post(Post{Kind: PostOpening})
	e.postTables()
	for _, t := range e.SelectTables().Where(func(t *Table) bool { return t.undecided() || t.State() == ReportedLate }) {
		if r := t.Report(t.Confirmation.Report); r != nil {
			e.post(Post{Kind: PostReport, Table: t.ID, Report: r.ID, Text: e.RecordOf(t, r)})
		}
		if t.Offer.By != 0 && t.Unreported() {
			e.post(Post{Kind: PostOffer, Table: t.ID})
		}
		for _, claim := range t.OpenClaims() {
			e.post(Post{Kind: PostClaim, Table: t.ID, Players: []int{claim.Against}})
		}
		e.repostBonuses(t)
		t.Called = time.Time{}
	}
}

// Share posts the standings or the pairings of a round at a player's wish. Round 0 is the present.
func (e *Edit) Share(kind PostKind, round int) {
	e.post(Post{Kind: kind, Round: round, Text: phrase.Say("Shared by %s", e.Actor), Expires: e.Now.Add(time.Hour)})
}

// Awaits reports whether Delivered has anything to learn from a post.
func (l *League) Awaits(p Post) bool {
	return len(l.untoldTables(p)) > 0 || l.untoldWindow(p) != nil || l.leadsOn(p)
}

// Delivered records that a post has reached those it is for, whose time to act starts now.
func (e *Edit) Delivered(p Post) {
	if e.leadsOn(p) {
		e.Due = e.Now
	}
	if w := e.untoldWindow(p); w == &e.Season {
		e.startSeason()
	} else if w != nil {
		w.start(e.Now)
	}
	tables := e.untoldTables(p)
	if r := e.OpenRound(); r != nil && len(tables) > 0 && !e.posted(r) {
		if r.OnClock() {
			e.startRoundClock(r)
		} else if p.Kind != PostNotice {
			e.makeUpForDelay(r)
		}
	}
	for _, t := range tables {
		switch w := &t.Deadline; {
		case t.Kind == FromQueue, t.Clock != NoClock, t.Kind == InPlayoff && hasCome(w.Ends, e.Now):
			w.start(e.Now)
		case p.Kind == PostNotice && t.Reminded.After(w.From) && e.Now.Sub(t.Reminded) <= w.Ends.Sub(e.Now): // only a sooner deadline was news, and in good time
			w.Told = true
		default:
			w.From, w.Told = e.Now, true
		}
	}
}

// startSeason gives back what open play has lost of its last stretch by the time that its end is known.
func (e *Edit) startSeason() {
	owed, _ := e.Season.owed([]Outage{{e.Season.From, e.Now}}, e.Now)
	if e.Season.Told = true; owed > 0 {
		e.Season.Ends, e.Season.Repaid = later(e.Season.Ends, e.Now).Add(owed), e.Now
		e.announce(nil, phrase.Say("The season's end was posted late, so open play in %s now ends %s.", e.Name, e.Season.Ends))
	}
}

// untoldTables lists the tables whose deadline waits for a post. One that comes after its round has closed is too late.
func (l *League) untoldTables(p Post) (tables []*Table) {
	untold := func(t *Table) bool {
		return t != nil && !t.Deadline.Told && !t.Final && (t.Kind != InRound || l.Round(t.Round).Open)
	}
	ids := []int{p.Table}
	switch r := l.Round(p.Round); {
	case p.Kind == PostPairings && !p.Shared() && r != nil && !r.Cards && l.BatchOf(r.Number).Last == r.Number: // which has the ping
		return l.SelectBatch(r.Number).Where(untold)
	case p.Kind == PostNotice, p.Kind == PostSeats, p.Kind == PostTime:
		ids = p.Tables
	case p.Kind != PostTable:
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
func (l *League) untoldWindow(p Post) (w *Window) {
	switch t := l.Table(p.Table); {
	case p.Kind == PostCheckIn:
		w = &l.CheckIn
	case p.Kind == PostOpening || p.Kind == PostNotice && p.Season:
		w = &l.Season
	case t == nil:
	case p.Kind == PostReport && t.Confirmation.Report == p.Report:
		w = &t.Confirmation.Window
	case p.Kind == PostBonus && t.ChangedBonus(p.Report) != nil:
		w = &t.ChangedBonus(p.Report).Change.Answer
	case p.Kind == PostOffer:
		w = &t.Offer.Answer
	case p.Kind == PostClaim:
		for i := range t.Claims {
			if t.Claims[i].Against == p.Players[0] {
				w = &t.Claims[i].Answer
			}
		}
	}
	if w == nil || w.Told || w.Ends.IsZero() {
		return nil
	}
	return w
}
