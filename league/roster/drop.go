package roster

import (
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/scoring"
)

// Drop takes a player out of future rounds. Their results stay, and so does a pending report,
// unless they are barred: then they also give up whatever is not final.
func Drop(e *league.Edit, p *league.Entrant, bar bool) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	if p.Status == league.Barred || p.Left() && !bar {
		return phrase.Refuse("%s has already left %s.", p, e.Name)
	}
	status := league.Dropped
	if bar {
		status = league.Barred
	}
	if cost := dropCost(e.League, p, status); !cost.Empty() {
		if err := e.Ask(league.AskDrop, phrase.Say("Drop"), phrase.Say("%s", cost)); err != nil {
			return err
		}
	}
	e.Note("%s dropped.", p)
	if bar {
		e.Note("%s may not register again.", p)
	}
	dropNow(e, p, status)
	return nil
}

// givenUp lists the tables that a player forfeits by leaving. A loss that they are reported to have played stands.
func givenUp(l *league.League, p *league.Entrant, status league.Status) []*league.Table {
	return l.RecentOf(p, func(t *league.Table) bool {
		gains := t.ReportWhere(func(r *league.Report) bool { return r.Result.OutcomeOf(p.ID) != scoring.Loss }) != nil
		return t.Plays(p.ID) && (t.Unreported() || status == league.Barred && gains && t.State() != league.Decided)
	})
}

// dropCost says what a drop gives up that registering again cannot bring back, if anything.
func dropCost(l *league.League, p *league.Entrant, status league.Status) phrase.Phrase {
	var costs []phrase.Phrase
	for _, t := range givenUp(l, p, status) {
		switch {
		case !t.Unreported():
			costs = append(costs, phrase.Say("%s is not final. A bar takes away its report.", l.Title(t)))
		case !t.InOpenPlay():
			costs = append(costs, play.PodOrMatch(l, t,
				phrase.Say("%s has no result yet. By dropping now, %s misses the round.", l.Title(t), p),
				phrase.Say("%s has no result yet. By dropping now, %s forfeits the match.", l.Title(t), p)))
		}
	}
	if b := l.Bracket(); b != nil && !p.Left() {
		if seed := l.Playoff().SeedOf(p.ID); seed != 0 && b.Badge(seed) == "" {
			costs = append(costs, phrase.Say("%s is still in the playoff. Dropping forfeits the rest of it, and there is no way back in.", p))
		}
	}
	if p.Next == league.AwardedBye {
		costs = append(costs, phrase.Say("%s gives up their bye for round %s.", p, l.LastRound()+1))
	}
	return phrase.Join("\n", costs...)
}

// NoteLeftServer drops the player with an account that is not in the server, if it ever was.
func NoteLeftServer(e *league.Edit, account string) {
	switch p := e.ByAccount(account); {
	case p == nil || p.Unseen || e.Over():
	case p.Left():
		p.StruckOut = 0 // no correction brings them back now
	default:
		e.Announce(nil, phrase.Say("%s has left the server, and is dropped from %s.", p, e.Name))
		dropNow(e, p, league.Dropped)
	}
}

// TakeOut keeps a player from any further table.
func TakeOut(e *league.Edit, p *league.Entrant, status league.Status) {
	p.StruckOut, p.Next, p.Queued, p.Waiting = 0, league.Plays, time.Time{}, time.Time{}
	changeField(e, func() { p.Status = status })
}

func dropNow(e *league.Edit, p *league.Entrant, status league.Status) {
	TakeOut(e, p, status)
	for _, t := range givenUp(e.League, p, status) {
		switch {
		case t.InOpenPlay() && t.Unreported():
			e.Announce(t.Others(p.ID),
				e.WithAdvice(phrase.Say("%s has dropped, so their table from the queue is off.", p), phrase.Say("`/queue` finds another.")))
			e.RemoveTables(t)
		case t.InOpenPlay():
			e.Announce(t.Others(p.ID), phrase.Say("%s has been removed from the league, so %s does not count.", p, e.Title(t)))
			e.RemoveTables(t)
		case t.Basis == league.ByDeadline:
			play.DropReports(t)
		default:
			Forfeit(e, t, p)
		}
	}
	AdmitWaiting(e)
}

// Forfeit gives up one table of a player who has left, and tells the others at it.
func Forfeit(e *league.Edit, t *league.Table, p *league.Entrant) {
	e.Tell(league.Post{Table: t.ID, Players: t.Others(p.ID), Text: play.PodOrMatch(e.League, t,
		phrase.Say("%s: %s has dropped, and misses the round.", e.Title(t), p),
		phrase.Say("%s: %s has dropped, and forfeits the match.", e.Title(t), p))})
	play.MarkAbsent(e, t, p.ID, league.ByConcession)
}

// RemoveAbsentee is a moderator's upholding a no-show claim, which also takes the absentee out of the league.
func RemoveAbsentee(e *league.Edit, t *league.Table, absent int) error {
	if err := play.CheckRuling(e, t); err != nil {
		return err
	}
	if _, open := t.NoShowAgainst(absent); !open {
		return phrase.Refuse("That claim has been answered, or the table has its result, so I did nothing. See `/pairings`.")
	}
	if err := play.RuleAbsent(e, t, absent, true); err != nil {
		return err
	}
	if p := e.Entrant(absent); !p.Left() {
		e.Announce([]int{p.ID}, phrase.Say("%s did not come, and %s has dropped them from %s.", p, e.Actor, e.Name))
		dropNow(e, p, league.Dropped)
	}
	return nil
}
