package league

// StandingsHidden reports whether ranks, points and records are kept from all but the moderators.
func (l *League) StandingsHidden() bool { return l.Settings().HiddenStandings && !l.PastRegularPlay() }
