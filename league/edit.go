package league

import (
	"time"
)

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

// Edit is a change to a league in the making. Its League is a draft: an operation writes to whatever
// it reads from it, and Changes finds out what was written. The operations are in the packages below this one.
type Edit struct {
	*League
	Actor Member
	Now   time.Time
	Sure  bool      // the actor has answered the operation's Question with yes
	Asked *Question // what the operation asked, or would have without Sure

	// What one step of the edit leaves for a later one.
	Ticked        bool  // time has passed, so Due is worked out from every table and not only those in hand
	WarnedOfSeeds bool  // the moderators have been told that the seeds would have been others
	Regrouped     bool  // records have been joined or parted, so a finished league is ranked again
	PairingPrior  Prior // of the pairing in the making
	Erasure       *Erasure

	original *League
	log      []LogEntry
	posts    []Post
}

// NewEdit begins a draft. Only progress.Draft calls it for a league that is kept, so that no change goes without the steps that follow from it.
func (l *League) NewEdit(actor Member, now time.Time) *Edit {
	return &Edit{Actor: actor, Now: now.UTC().Truncate(time.Second), original: l, League: &League{
		Header: l.Header, rankings: l.rankings, undecided: l.undecided,
		phases: l.phases.draft(), entrants: l.entrants.draft(), rounds: l.rounds.draft(), tables: l.tables.draft(),
		byAccount: l.byAccount.draft(), byEntrant: l.byEntrant.draft(), byRound: l.byRound.draft(),
	}}
}

// Trial is a draft of a copy, for finding out what an operation would do.
func (e *Edit) Trial() *Edit { return e.Copy().NewEdit(e.Actor, e.Now) }

// Rewrite makes a change to the contents of a file, which is no league yet and so takes no steps.
func (d Data) Rewrite(change func(*Edit) error) (Data, error) {
	l := FromData(d)
	e := l.NewEdit(Member{}, d.Created)
	if err := change(e); err != nil {
		return Data{}, err
	}
	e.Commit()
	return l.Data(), nil
}

// Empty reports whether there is nothing to save.
func (c *Changes) Empty() bool {
	return *c.Header.Was == *c.Header.Is && c.Erasure == nil &&
		len(c.Phases)+len(c.Entrants)+len(c.Rounds)+len(c.Tables)+len(c.Log)+len(c.Posts) == 0
}

// Changes compares the draft with its league.
func (e *Edit) Changes() Changes {
	return Changes{
		Header: Change[Header]{Was: new(e.original.Header), Is: new(e.Header)}, Log: e.log, Posts: e.posts, Erasure: e.Erasure,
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
		if t.Undecided() {
			l.undecided[t] = true
		}
	}
}

// Before is the league as it was when the draft began. It is only to be read.
func (e *Edit) Before() *League { return e.original }

// TablesInHand lists the tables that the draft has handed out, which are all that it can have changed.
func (e *Edit) TablesInHand() []*Table { return e.tables.inHand() }

// EntrantsInHand is TablesInHand for entrants.
func (e *Edit) EntrantsInHand() []*Entrant { return e.entrants.inHand() }

// Reseated reports whether the draft has added or removed a table.
func (e *Edit) Reseated() bool {
	return e.LastTable != e.original.LastTable || len(e.tables.removed) > 0
}

// ChangedPhases reports whether the draft has changed a phase, or its settings.
func (e *Edit) ChangedPhases() bool { return len(e.phases.changes()) > 0 }

// BeginCut has the draft's standings read as they will once the cut is made.
func (e *Edit) BeginCut() { e.cutting = e.Now }

// WindowUntil opens a window now. It runs once its post has been delivered.
func (e *Edit) WindowUntil(ends time.Time) Window { return Window{From: e.Now, Ends: ends} }

// AnswerWindow opens the time that players have to answer each other in.
func (e *Edit) AnswerWindow() Window { return e.WindowUntil(e.Now.Add(e.Settings().Confirm)) }
