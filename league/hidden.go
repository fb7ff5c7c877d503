package league

import (
	"slices"
	"strings"

	"podium/internal/lists"
)

// StandingsHidden reports whether ranks, points and records are kept from all but the moderators.
func (l *League) StandingsHidden() bool { return l.Settings().HiddenStandings && !l.PastRegularPlay() }

// WithoutUsername is the member under their own name, less any username that was added to tell them from a namesake.
func (m Member) WithoutUsername() Member {
	m.Name = strings.TrimSuffix(m.Name, " ("+m.Username+")")
	return m
}

// WithoutUsernames is the league as those outside Discord may see it, with numbers to tell namesakes apart.
func (l *League) WithoutUsernames() *League {
	showsUsername := func(p *Entrant) bool { return p.WithoutUsername() != p.Member }
	if !slices.ContainsFunc(l.Entrants(), showsUsername) {
		return l
	}
	public := l.Copy()
	for _, p := range lists.Filter(public.Entrants(), showsUsername) {
		p.Member = public.WithUniqueName(Member{Account: p.Account, Name: p.WithoutUsername().Name}, p.ID)
	}
	return public
}
