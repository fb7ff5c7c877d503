package league

import (
	"slices"
	"time"

	"podium/league/phrase"
)

// Edit is a change to a league in the making. Its League is a draft: an operation writes to whatever
// it reads from it, and Changes finds out what was written. The operations are in the packages below this one.
type Edit struct {
	*League
	Actor Member
	Now   time.Time
	Sure  bool      // the actor has answered the operation's Question with yes
	Asked *Question // what the operation asked, or would have without Sure

	// What one step of the edit leaves for a later one.
	ticked        bool  // time has passed, so Due is worked out from every table and not only those in hand
	warnedOfSeeds bool  // the moderators have been told that the seeds would have been others
	prior         Prior // of the pairing in the making
	erasure       *Erasure

	original *League
	log      []LogEntry
	posts    []Post
}

// Changes is what an Edit did, and what it has to tell. In each list the removals come first.
type Changes struct {
	Header   Change[Header]
	Phases   []Change[Phase]
	Entrants []Change[Entrant]
	Rounds   []Change[Round]
	Tables   []Change[Table]
	Log      []LogEntry
	Posts    []Post
	Erasure  *Erasure // of someone from the log and the posts, old ones too
}

// Empty reports whether there is nothing to save.
func (c *Changes) Empty() bool {
	return *c.Header.Was == *c.Header.Is && c.Erasure == nil && len(c.Phases)+len(c.Entrants)+len(c.Rounds)+len(c.Tables)+len(c.Log)+len(c.Posts) == 0
}

// Draft runs operations on a draft of a league, and then takes the steps that they have made possible.
// The league is as it was, and can be read, until Commit; dropping the Edit takes it all back. A league can have one draft at a time.
func (l *League) Draft(actor Member, now time.Time, operate func(*Edit) error) (*Edit, error) {
	e := l.newEdit(actor, now)
	e.recognise(actor)
	if err := operate(e); err != nil {
		return nil, err
	}
	e.Proceed()
	e.updateDue()
	return e, nil
}

// newEdit begins a draft. Only progress.Draft calls it, so that no change goes without the steps that follow from it.
func (l *League) newEdit(actor Member, now time.Time) *Edit {
	return &Edit{Actor: actor, Now: now.UTC().Truncate(time.Second), original: l, League: &League{
		Header: l.Header, rankings: l.rankings, undecided: l.undecided,
		phases: l.phases.draft(), entrants: l.entrants.draft(), rounds: l.rounds.draft(), tables: l.tables.draft(),
		byAccount: l.byAccount.draft(), byEntrant: l.byEntrant.draft(), byRound: l.byRound.draft(),
	}}
}

// Trial is a draft of a copy, for finding out what an operation would do.
func (e *Edit) Trial() *Edit { return e.Copy().newEdit(e.Actor, e.Now) }

// Changes compares the draft with its league.
func (e *Edit) Changes() Changes {
	return Changes{
		Header: Change[Header]{Was: new(e.original.Header), Is: new(e.Header)}, Log: e.log, Posts: e.posts, Erasure: e.erasure,
		Phases: e.phases.changes(), Entrants: e.entrants.changes(), Rounds: e.rounds.changes(), Tables: e.tables.changes(),
	}
}

// Commit makes the draft the league. Nobody may read the league meanwhile.
func (e *Edit) Commit() {
	l := e.original
	l.Header, l.standings = e.Header, &standingsCache{}
	l.phases.adopt(&e.phases)
	l.entrants.adopt(&e.entrants)
	l.rounds.adopt(&e.rounds)
	l.tables.adopt(&e.tables)
	l.byAccount, l.byEntrant, l.byRound = e.byAccount.merged(), e.byEntrant.merged(), e.byRound.merged()
	for _, t := range e.tables.removed {
		delete(l.undecided, t)
	}
	for t := range e.tables.copies {
		delete(l.undecided, t)
		if t.undecided() {
			l.undecided[t] = true
		}
	}
}

// Apply is Draft and Commit, for a league that is not stored.
func (l *League) Apply(actor Member, now time.Time, operate func(*Edit) error) error {
	e, err := l.Draft(actor, now, operate)
	if err == nil {
		e.Commit()
	}
	return err
}

// replace gives the league other rows, all of which count as new.
func (e *Edit) replace(data Data) {
	e.phases.replace(data.Phases)
	e.entrants.replace(data.Entrants)
	e.rounds.replace(data.Rounds)
	e.tables.replace(data.Tables)
	e.reindex()
}

func (e *Edit) addEntrant(p *Entrant) *Entrant {
	p.ID = len(e.entrants.list) + 1
	if p.Account != "" {
		e.byAccount.own[p.Account] = p
	}
	return e.entrants.add(p)
}

// addTable seats entrants at t and gives it its ID.
func (e *Edit) addTable(t *Table, entrants ...int) *Table {
	e.LastTable++
	t.ID, t.Created = e.LastTable, e.Now
	for _, id := range entrants {
		t.Seats = append(t.Seats, e.seatFor(id))
	}
	e.index(e.tables.add(t))
	return t
}

func (e *Edit) seatFor(entrant int) Seat {
	return Seat{Score: Score{Entrant: entrant}, Deck: e.Entrant(entrant).Deck}
}

func (e *Edit) addSeat(t *Table, entrant int) {
	t.Seats = append(t.Seats, e.seatFor(entrant))
	e.indexSeat(entrant, e.tables.listed(t.ID))
}

func (e *Edit) removeSeat(t *Table, entrant int) {
	t.Seats = filter(t.Seats, func(seat Seat) bool { return seat.Entrant != entrant })
	t.Bonuses = filter(t.Bonuses, func(b Bonus) bool { return b.Entrant != entrant })
	e.unindexSeat(entrant, e.tables.listed(t.ID))
}

func (e *Edit) removeTables(tables ...*Table) {
	var all []*Table
	inRound := map[int][]*Table{}
	for _, t := range tables {
		listed := e.tables.listed(t.ID)
		all, inRound[t.Round] = append(all, listed), append(inRound[t.Round], listed)
		for _, seat := range t.Seats {
			e.unindexSeat(seat.Entrant, listed)
		}
	}
	for round, gone := range inRound {
		e.byRound.own[round] = withoutRows(e.byRound.get(round), gone)
	}
	e.tables.remove(all...)
}

func (e *Edit) note(sentence string, values ...any) {
	e.log = append(e.log, LogEntry{At: e.Now, Actor: e.Actor, Text: phrase.Say(sentence, values...)})
}

func (e *Edit) post(p Post) { e.posts = append(e.posts, p) }

// postFirst puts a post before all that the edit has to tell.
func (e *Edit) postFirst(p Post) { e.posts = slices.Insert(e.posts, 0, p) }

// unpost takes back those of the edit's posts that pass a test.
func (e *Edit) unpost(test func(Post) bool) { e.posts = slices.DeleteFunc(e.posts, test) }

// hasPost reports whether one of the edit's posts passes a test.
func (e *Edit) hasPost(test func(Post) bool) bool { return slices.ContainsFunc(e.posts, test) }

// hasPosted reports whether the edit has a post of some kind.
func (e *Edit) hasPosted(kind PostKind) bool {
	return e.hasPost(func(p Post) bool { return p.Kind == kind })
}

// tell logs a notice and posts it.
func (e *Edit) tell(notice Post) {
	notice.Kind = PostNotice
	e.log = append(e.log, LogEntry{At: e.Now, Actor: e.Actor, Text: notice.Text})
	e.post(notice)
}

// announce is tell for the channel, pinging some players.
func (e *Edit) announce(players []int, text phrase.Phrase) {
	e.tell(Post{Text: text, Players: players})
}

// announceResult is announce for news that hidden standings keep to those whom it pings.
func (e *Edit) announceResult(players []int, text phrase.Phrase) {
	e.tell(Post{Text: text, Players: players, Secret: true})
}

// confideInModerators is callModerators for news that hidden standings keep from everyone else.
func (e *Edit) confideInModerators(text phrase.Phrase) {
	e.tell(Post{Text: text, Moderators: true, Secret: true})
}

func (e *Edit) callModerators(text phrase.Phrase) { e.tell(Post{Text: text, Moderators: true}) }

func (l *League) checkRunning() error {
	if l.Over() {
		return phrase.Refuse("%s has finished. A moderator can take that back with `/league reopen`.", l.Name)
	}
	return nil
}

// Before is the league as it was when the draft began. It is only to be read.
func (e *Edit) Before() *League { return e.original }

// TablesInHand lists the tables that the draft has handed out, which are all that it can have changed.
func (e *Edit) TablesInHand() []*Table { return e.tables.inHand() }

// EntrantsInHand is TablesInHand for entrants.
func (e *Edit) EntrantsInHand() []*Entrant { return e.entrants.inHand() }

// NoteAccountsChanged follows a change to which account an entrant has.
func (e *Edit) NoteAccountsChanged() { e.reindex() }

// BeginCut has the draft's standings read as they will once the cut is made.
func (e *Edit) BeginCut() { e.cutting = e.Now }

// AddRound adds the next round.
func (e *Edit) AddRound(r *Round) *Round { return e.rounds.add(r) }

// KeepRounds removes every round after the first few.
func (e *Edit) KeepRounds(kept int) { e.rounds.remove(e.rounds.list[kept:]...) }

// reseated reports whether the draft has added or removed a table.
func (e *Edit) reseated() bool {
	return e.LastTable != e.original.LastTable || len(e.tables.removed) > 0
}

// changedPhases reports whether the draft has changed a phase, or its settings.
func (e *Edit) changedPhases() bool { return len(e.phases.changes()) > 0 }
