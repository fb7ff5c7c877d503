package league

import (
	"podium/league/phrase"
)

// silent reports whether the deadline came for a seat whose player, who had been told, had made no attempt.
func (l *League) silent(t *Table, entrant int) bool {
	seat := t.Seat(entrant)
	return seat.Silence != "" && !seat.Tried && t.Deadline.Over && l.reachable(entrant) && !l.TimingOf(t).AtOnce
}

// Struck reports whether a seat earns a strike. A batch earns one at most, at the first table
// where its player was silent, and none if they played or tried to at another.
func (l *League) Struck(t *Table, entrant int) bool {
	if !l.silent(t, entrant) {
		return false
	}
	b := l.BatchOf(t.Round)
	return !b.Several() || !l.SelectTablesOf(entrant).Any(func(other *Table) bool {
		played := other.Basis == ByReport || other.Basis == ByRuling || other.Basis == ByImport
		if l.silent(other, entrant) {
			return b.Has(other.Round) && other.Round < t.Round
		}
		return b.Has(other.Round) && (other.Seat(entrant).Tried || played && !other.Solo())
	})
}

// Strikes counts a player's latest batches in a row that earned a strike.
func (l *League) Strikes(p *Entrant) (strikes int) {
	for listed := l.byEntrant.get(p.ID); len(listed) > 0; {
		b := l.BatchOf(listed[len(listed)-1].Round)
		if b.Last <= p.Returned {
			break
		}
		struck, cleared := false, false
		for ; len(listed) > 0 && b.Has(listed[len(listed)-1].Round); listed = listed[:len(listed)-1] {
			t := l.tables.peek(listed[len(listed)-1])
			struck = struck || l.Struck(t, p.ID)
			cleared = cleared || !t.PairedOut() && (t.Settled() || t.Seat(p.ID).Tried) // a bye shows nothing either way
		}
		if struck {
			strikes++
		} else if cleared {
			break
		}
	}
	return strikes
}

// strikeOut keeps those with too many strikes out of the round about to be paired. So the last round drops nobody.
func (e *Edit) strikeOut() (out []int) {
	limit := e.Settings().Strikes
	struck := e.SelectEntrants().Where(func(p *Entrant) bool {
		return limit > 0 && p.Status == Active && e.Strikes(p) >= limit && e.InField(p)
	})
	e.changeForPairing(func() {
		for _, p := range struck {
			e.takeOut(p, Dropped)
			p.StruckOut, out = limit, append(out, p.ID)
		}
		for _, p := range struck { // only now is it known whether any round is left to come back to
			e.announce([]int{p.ID}, e.struckOutNotice(p, limit))
		}
		e.admitWaiting()
	})
	return out
}

func (l *League) struckOutNotice(p *Entrant, strikes int) phrase.Phrase {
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

// forgiveStrikes brings back those whom strikes dropped, if a correction has taken one away.
func (e *Edit) forgiveStrikes() {
	for _, t := range e.TablesInHand() {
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
