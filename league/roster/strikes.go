package roster

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

// StrikeOut keeps those with too many strikes out of the round about to be paired. So the last round drops nobody.
func StrikeOut(e *league.Edit) (out []int) {
	limit := e.Settings().Strikes
	struck := e.SelectEntrants().Where(func(p *league.Entrant) bool {
		return limit > 0 && p.Status == league.Active && e.Strikes(p) >= limit && e.InField(p)
	})
	changeForPairing(e, func() {
		for _, p := range struck {
			TakeOut(e, p, league.Dropped)
			p.StruckOut, out = limit, append(out, p.ID)
		}
		for _, p := range struck { // only now is it known whether any round is left to come back to
			e.Announce([]int{p.ID}, struckOutNotice(e.League, p, limit))
		}
		AdmitWaiting(e)
	})
	return out
}

func struckOutNotice(l *league.League, p *league.Entrant, strikes int) phrase.Phrase {
	news := phrase.Say("%s made no attempt to play in %s batches in a row, and is dropped.", p, strikes)
	if !l.LastBatch().Several() {
		news = phrase.Say("%s made no attempt to play at %s {table|tables} in a row, and is dropped.", p, strikes)
	} else if strikes == 1 {
		news = phrase.Say("%s made no attempt to play in a whole batch, and is dropped.", p)
	}
	if l.AdvancesNext() || l.RoundsOver() {
		return news
	}
	return phrase.Join(" ", news, phrase.Say("They can come back with `/register`."))
}

// ForgiveStrikes brings back those whom strikes dropped, if a correction or an undo has taken one away.
func ForgiveStrikes(e *league.Edit) {
	tables := e.TablesInHand()
	if before := e.Before(); before.LastRound() > e.LastRound() {
		tables = slices.Concat(tables, before.BatchTables(before.LastRound()))
	}
	for _, t := range tables {
		for _, seat := range t.Seats {
			if p := e.Entrant(seat.Entrant); p.StruckOut > 0 && e.Strikes(p) < p.StruckOut {
				reinstate(e, p)
				e.Announce([]int{p.ID}, phrase.Say("%s no longer has the strikes that dropped them, and is back in %s.", p, e.Name))
				play.CheckSeeds(e, e.ScoredPhase().ID)
			}
		}
	}
}

func reinstate(e *league.Edit, p *league.Entrant) {
	returned := p.Returned
	GivePlace(e, p)
	p.Returned = returned
}
