package league

import (
	"slices"

	"podium/league/phrase"
)

// Struck reports whether a seat earns a strike: the deadline came, and its player, who had been told, had made no attempt.
func (l *League) Struck(t *Table, entrant int) bool {
	seat := t.Seat(entrant)
	return seat.Silence != "" && !seat.Tried && t.Deadline.Over && l.reachable(entrant)
}

// Strikes counts a player's latest tables in a row that earned a strike.
func (l *League) Strikes(p *Entrant) (strikes int) {
	for _, listed := range slices.Backward(l.byEntrant.get(p.ID)) {
		switch t := l.tables.peek(listed); {
		case t.Round <= p.Returned:
			return strikes
		case l.Struck(t, p.ID):
			strikes++
		case t.Basis == ByPairing: // a bye shows nothing either way
		case t.Settled() || t.Seat(p.ID).Tried:
			return strikes
		}
	}
	return strikes
}

// strikeOut keeps those with too many strikes out of the round about to be paired. So the last round drops nobody.
func (e *Edit) strikeOut() (out []int) {
	limit := e.Settings().Strikes
	for _, p := range e.entrants.where(e.entrants.list, func(p *Entrant) bool { return limit > 0 && p.Status == Active && e.Strikes(p) >= limit }) {
		e.announce([]int{p.ID}, phrase.Say("%s made no attempt to play at %s in a row, and is dropped. They can come back with `/register`.", p, phrase.Count(limit, "table")))
		e.takeOut(p, Dropped)
		p.StruckOut, out = limit, append(out, p.ID)
	}
	e.admitWaiting()
	return out
}

// forgiveStrikes brings back those whom strikes dropped, if a correction has taken one away.
func (e *Edit) forgiveStrikes() {
	for _, t := range e.tables.inHand() {
		for _, seat := range t.Seats {
			if p := e.Entrant(seat.Entrant); p.StruckOut > 0 && e.Strikes(p) < p.StruckOut {
				e.reinstate(p)
				e.announce([]int{p.ID}, phrase.Say("%s no longer has the strikes that dropped them, and is back in %s.", p, e.Name))
				e.checkSeeds(e.ScoredPhase().ID)
			}
		}
	}
}

func (e *Edit) reinstate(p *Entrant) {
	returned := p.Returned
	e.givePlace(p)
	p.Returned = returned
}
