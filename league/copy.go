package league

// Copy returns a league that no later edit reaches, for slow reading that must not hold this one up.
func (l *League) Copy() *League {
	own := Open(Data{Header: l.Header, Phases: l.phases.copied(), Entrants: l.entrants.copied(), Rounds: l.rounds.copied(), Tables: l.tables.copied()})
	own.rankings = l.rankings
	return own
}

func (r *rows[Row, P]) copied() []*Row {
	list := make([]*Row, len(r.list))
	for i, listed := range r.list {
		list[i] = P(r.peek(listed)).Detached()
	}
	return list
}
