package league

// silent reports whether the deadline came for a seat whose player, who had been told, had made no attempt.
func (l *League) silent(t *Table, entrant int) bool {
	seat := t.Seat(entrant)
	return seat.Silence != "" && !seat.Tried && t.Deadline.Over && l.Reachable(entrant) && !l.TimingOf(t).AtOnce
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
