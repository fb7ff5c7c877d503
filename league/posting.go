package league

import (
	"slices"
	"strings"
	"time"

	"podium/league/phrase"
)

// Repost posts the tables being played again.
func (e *Edit) Repost() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	switch {
	case e.Playoff() != nil:
		e.post(Post{Kind: PostBracket})
	case len(e.Rounds) > 0:
		e.post(Post{Kind: PostPairings, Round: len(e.Rounds)})
	default:
		e.post(Post{Kind: PostOpening})
	}
	for _, t := range filter(e.Tables, func(t *Table) bool { return t.Unreported() && t.Thread == "" }) {
		e.openTable(t)
	}
	e.rescore()
	e.log("Posted the tables again.")
	return nil
}

// Share posts the standings or the pairings of a round at a player's wish. Round 0 is the present.
func (e *Edit) Share(kind PostKind, round int) {
	e.post(Post{Kind: kind, Round: round, Text: phrase.Say("Shared by %s", strings.TrimSpace(e.Actor.Name)), Expires: e.Now.Add(time.Hour)})
}

// NotePosted records that a round's pairings have reached the channel. If that took most
// of the round, the players get a whole one from now.
func (e *Edit) NotePosted(round int) {
	r := e.Round(round)
	if r == nil || !r.Posted.IsZero() {
		return
	}
	e.changeRound(r).Posted = e.Now
	lostMost := !r.Deadline.IsZero() && e.Now.Sub(r.Paired) > r.Deadline.Sub(e.Now)
	if fresh := e.deadlineFrom(e.Now); r.Open && lostMost && fresh.After(r.Deadline) {
		e.moveDeadline(fresh, phrase.Say("The pairings were posted late"))
	}
}

// NoteThread records a table's thread; an empty one means that it has gone.
func (e *Edit) NoteThread(table int, thread string) {
	t := e.Table(table)
	if t != nil {
		e.changeTable(t).Thread = thread
	}
	if thread != "" && (t == nil || t.Final) {
		e.post(Post{Kind: PostCloseThread, Table: table, Thread: thread})
	}
}

// NoteThreadWoken has a thread that is about to be written in closed again, unless it is in use.
func (e *Edit) NoteThreadWoken(thread string) {
	if !e.ThreadInUse(thread) {
		e.post(Post{Kind: PostCloseThread, Thread: thread})
	}
}

// ThreadInUse reports whether players still have something to answer in a thread.
func (l *League) ThreadInUse(thread string) bool {
	for _, t := range slices.Backward(l.Tables) {
		if t.Thread == thread {
			return l.usesThread(t)
		}
	}
	return false
}

// ThreadsInUse lists the threads that are still open.
func (l *League) ThreadsInUse() (threads []string) {
	for _, t := range filter(l.Tables, l.usesThread) {
		threads = append(threads, t.Thread)
	}
	return threads
}

func (l *League) usesThread(t *Table) bool {
	return t.Thread != "" && !l.Over() && (!t.Final || len(t.NoShows) > 0 || t.Report != 0 && l.TakesLateResult(t))
}

func (e *Edit) post(p Post) { e.changes.Posts = append(e.changes.Posts, p) }

// postOnce is for the kinds of post that have one subject in a league.
func (e *Edit) postOnce(p Post) {
	if !slices.ContainsFunc(e.changes.Posts, func(other Post) bool { return other.Kind == p.Kind }) {
		e.post(p)
	}
}

// announce logs a sentence and posts it, pinging some players.
func (e *Edit) announce(players []int, text phrase.Phrase) {
	e.log("%s", text)
	e.post(Post{Kind: PostNotice, Text: text, Players: players})
}

func (e *Edit) callModerators(text phrase.Phrase) {
	e.log("%s", text)
	e.post(Post{Kind: PostNotice, Text: text, Moderators: true})
}

// refresh brings a table's own message up to date, if it can have one, and closes a thread that is done with.
func (e *Edit) refresh(t *Table) {
	if r := e.Round(t.Round); r == nil || r.Threads {
		e.post(Post{Kind: PostTable, Table: t.ID, Refresh: true})
	}
	if t.Final && len(t.NoShows) == 0 {
		e.closeThread(t)
	}
}

func (e *Edit) refreshReports(t *Table) {
	for _, id := range []int{t.Report, t.Rival} {
		if id != 0 {
			e.post(Post{Kind: PostReport, Report: id, Refresh: true})
		}
	}
}

func (e *Edit) refreshOpening() { e.postOnce(Post{Kind: PostOpening, Refresh: true}) }

func (e *Edit) refreshBracket() { e.postOnce(Post{Kind: PostBracket, Refresh: true}) }

func (e *Edit) closeThread(t *Table) {
	if t.Thread != "" {
		e.post(Post{Kind: PostCloseThread, Table: t.ID, Thread: t.Thread})
	}
}
