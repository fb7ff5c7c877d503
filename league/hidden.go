package league

import (
	"math/rand/v2"
	"slices"
	"strings"

	"podium/league/pairing"
)

// StandingsHidden reports whether ranks, points and records are kept from all but the moderators.
func (l *League) StandingsHidden() bool { return l.Settings().HiddenStandings && !l.PastRegularPlay() }

// outOfRankOrder shuffles a round's tables and sorts its byes, since the pairer puts the leaders first.
func outOfRankOrder(seating pairing.Round, seed uint64) pairing.Round {
	moved, tables := rand.New(rand.NewPCG(seed, 0)).Perm(len(seating.Tables)), slices.Clone(seating.Tables)
	for from, to := range moved {
		seating.Tables[to] = tables[from]
	}
	for i, note := range seating.Quality.Notes {
		seating.Quality.Notes[i].Table = moved[note.Table]
	}
	slices.Sort(seating.Byes)
	return seating
}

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
	for _, p := range filter(public.Entrants(), showsUsername) {
		p.Member = public.distinct(Member{Account: p.Account, Name: p.WithoutUsername().Name}, p.ID)
	}
	return public
}
