package league

import (
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
)

// Drop takes a player out of future rounds. Their results stay, and so does a pending report,
// unless they are barred: then they also give up whatever is not final.
func (e *Edit) Drop(p *Entrant, bar bool) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if p.Status == Barred || p.Left() && !bar {
		return phrase.Refuse("%s has already left %s.", p, e.Name)
	}
	status := Dropped
	if bar {
		status = Barred
	}
	if cost := e.dropCost(p, status); !cost.Empty() {
		if err := e.ask(AskDrop, phrase.Say("Drop"), phrase.Say("%s", cost)); err != nil {
			return err
		}
	}
	if e.note("%s dropped.", p); bar {
		e.note("%s may not register again.", p)
	}
	e.drop(p, status)
	return nil
}

// givenUp lists the tables that a player forfeits by leaving. A loss that they are reported to have played stands.
func (l *League) givenUp(p *Entrant, status Status) []*Table {
	return l.recentOf(p, func(t *Table) bool {
		gains := t.reportWhere(func(r *Report) bool { return r.Result.OutcomeOf(p.ID) != scoring.Loss }) != nil
		return t.Plays(p.ID) && (t.Unreported() || status == Barred && gains && t.State() != Decided)
	})
}

// dropCost says what a drop gives up that registering again cannot bring back, if anything.
func (l *League) dropCost(p *Entrant, status Status) phrase.Phrase {
	var costs []phrase.Phrase
	for _, t := range l.givenUp(p, status) {
		switch {
		case !t.Unreported():
			costs = append(costs, phrase.Say("%s is not final. A bar takes away its report.", l.Title(t)))
		case !t.Open():
			costs = append(costs, l.podOrMatch(t,
				phrase.Say("%s has no result yet. By dropping now, %s misses the round.", l.Title(t), p),
				phrase.Say("%s has no result yet. By dropping now, %s forfeits the match.", l.Title(t), p)))
		}
	}
	if b := l.Bracket(); b != nil && !p.Left() {
		if seed := l.Playoff().SeedOf(p.ID); seed != 0 && b.Badge(seed) == "" {
			costs = append(costs, phrase.Say("%s is still in the playoff. Dropping forfeits the rest of it, and there is no way back in.", p))
		}
	}
	if p.Next == AwardedBye {
		costs = append(costs, phrase.Say("%s gives up their bye for round %s.", p, l.LastRound()+1))
	}
	return phrase.Join("\n", costs...)
}

// NoteLeftServer drops the player with an account that is not in the server, if it ever was.
func (e *Edit) NoteLeftServer(account string) {
	switch p := e.ByAccount(account); {
	case p == nil || p.Unseen || e.Over():
	case p.Left():
		p.StruckOut = 0 // no correction brings them back now
	default:
		e.announce(nil, phrase.Say("%s has left the server, and is dropped from %s.", p, e.Name))
		e.drop(p, Dropped)
	}
}

// takeOut keeps a player from any further table.
func (e *Edit) takeOut(p *Entrant, status Status) {
	p.StruckOut, p.Next, p.Queued, p.Waiting = 0, Plays, time.Time{}, time.Time{}
	e.changeField(func() { p.Status = status })
}

func (e *Edit) drop(p *Entrant, status Status) {
	e.takeOut(p, status)
	for _, t := range e.givenUp(p, status) {
		switch {
		case t.Open() && t.Unreported():
			e.announce(t.Others(p.ID), e.withAdvice(phrase.Say("%s has dropped, so their table from the queue is off.", p), phrase.Say("`/queue` finds another.")))
			e.removeTables(t)
		case t.Open():
			e.announce(t.Others(p.ID), phrase.Say("%s has been removed from the league, so %s does not count.", p, e.Title(t)))
			e.removeTables(t)
		case t.Basis == ByDeadline:
			t.dropReports()
		default:
			e.forfeit(t, p)
		}
	}
	e.admitWaiting()
}

func (e *Edit) forfeit(t *Table, p *Entrant) {
	e.tell(Post{Table: t.ID, Players: t.Others(p.ID), Text: e.podOrMatch(t,
		phrase.Say("%s: %s has dropped, and misses the round.", e.Title(t), p),
		phrase.Say("%s: %s has dropped, and forfeits the match.", e.Title(t), p))})
	e.markAbsent(t, p.ID, ByConcession)
}
