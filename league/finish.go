package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
)

// Finish ends the league, asking first if anything in it is undecided.
func (e *Edit) Finish() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if open := e.Undecided(); len(open) > 0 {
		question := phrase.Say("Not every result is final:%s\nFinishing now counts the undisputed reports, and leaves out the other tables.", e.listTables(open))
		if e.OpenPlay() && e.Playoff() == nil {
			question = phrase.Say("Not every game is final:%s\nFinishing now leaves out those that are not confirmed.", e.listTables(open))
		}
		if err := e.ask("Finish", question); err != nil {
			return err
		}
		e.stopWaiting(filter(open, func(t *Table) bool { return t.Round != 0 || t.Settled() }))
	}
	e.finish()
	return nil
}

func (e *Edit) finish() {
	if r := e.OpenRound(); r != nil && len(e.Unreported(r.Number)) == 0 {
		e.changeRound(r).Open = false
	}
	e.closeQueue()
	for _, t := range filter(e.Tables, func(t *Table) bool { return !t.Final }) {
		e.closeThread(t)
	}
	badges := e.badges()
	for _, row := range e.Standings().Rows {
		p := e.changeEntrant(row.Entrant)
		p.Badge = badges[p.ID]
		if !row.Unranked {
			p.FinalRank = row.Rank
		}
	}
	e.Finished, e.Hold, e.NextPairing = e.Now, Running, time.Time{}
	e.log("Finished the league.")
	e.rescore()
	e.refreshOpening()
	e.post(Post{Kind: PostFinal})
}

// Reopen takes the finish back. The calendar is paused if it would finish the league again.
func (e *Edit) Reopen() error {
	if !e.Over() {
		return phrase.Refuse("%s has not finished. To reopen another league, name it with the league option.", e.Name)
	}
	for _, p := range e.Entrants {
		e.changeEntrant(p)
		p.FinalRank, p.Badge = 0, ""
	}
	e.Finished, e.ticked = time.Time{}, true
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	e.rescore()
	e.post(Post{Kind: PostFinal, Refresh: true})
	e.refreshOpening()
	e.announce(nil, phrase.Say("%s reopened %s.%s", e.Actor.Name, e.Name, e.pause()))
	return nil
}

// Champion is the badge of a league's winner.
const Champion = "Champion"

// badges gives each entrant of note the title that they finish with.
func (l *League) badges() map[int]string {
	badges := map[int]string{}
	if b := l.Bracket(); b != nil {
		for i, id := range l.Playoff().Seeds {
			badges[id] = cmp.Or(b.Badge(i+1), l.CurrentPhase().Name)
		}
	} else if contenders := l.Contenders(); len(contenders) > 0 && l.Playoff() == nil && slices.ContainsFunc(l.Tables, (*Table).Settled) {
		badges[contenders[0].Entrant.ID] = Champion
	}
	return badges
}
