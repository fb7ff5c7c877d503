package league

import (
	"math"
	"slices"

	"podium/league/scoring"
)

// Line is a player's line in a final table that was imported without its games.
type Line struct {
	Rank   int     `json:"rank"` // equal for players who share it
	Points float64 `json:"points,omitempty"`
	Wins   int     `json:"wins,omitempty"`
	Losses int     `json:"losses,omitempty"`
	Draws  int     `json:"draws,omitempty"`
}

// TableOnly reports whether the league is a final table with no games behind it.
func (l *League) TableOnly() bool {
	return len(l.entrants.list) > 0 && l.entrants.peek(l.entrants.list[0]).Given.Rank > 0
}

func (l *League) givenStandings() *Standings {
	entrants := slices.SortedStableFunc(slices.Values(l.Entrants()), func(a, b *Entrant) int { return a.Given.Rank - b.Given.Rank })
	rows := make([]scoring.Row, len(entrants))
	for i, p := range entrants {
		g := p.Given
		rows[i] = scoring.Row{Player: p.ID - 1, Rank: i + 1, Points: g.Points, Wins: g.Wins, Losses: g.Losses, Draws: g.Draws, Rounds: g.Wins + g.Losses + g.Draws}
	}
	s := &Standings{Scoring: scoring.Given(rows), Phase: l.Phase(1), place: make([]int, len(rows))}
	for i, p := range entrants {
		line := Standing{Row: &rows[i], Entrant: p, Rank: i + 1}
		if i > 0 && p.Given.Rank == entrants[i-1].Given.Rank {
			line.Rank = s.Rows[i-1].Rank
		}
		s.Rows, s.place[p.ID-1] = append(s.Rows, line), i+1
		s.fractional = s.fractional || p.Given.Points != math.Trunc(p.Given.Points)
	}
	return s
}

// importFault checks the fields that only imported entrants have.
func (v validation) importFault(p *Entrant) flaw {
	g, claim := p.Given, p.Claim
	switch {
	case !oneLine(p.FileName, MaxNameLength):
		return "%s has a file_name that is too long or not on one line."
	case p.Status == StandIn && (p.Account != "" || claim != Member{}):
		return "%s is a stand-in, which nobody can be."
	case claim != Member{} && (p.Account != "" || !IsAccount(claim.Account) || claim.Name == "" || !oneLine(claim.Name, MaxNameLength) || !oneLine(claim.Username, MaxNameLength)):
		return "%s has a claim by nobody, or on a record that has its account."
	case !v.TableOnly():
		return unless(g == Line{}, "%s has a line of a final table, which the first entrant has not.")
	}
	possible := between(g.Rank, 1, MaxPlayers) && math.Abs(g.Points) <= MaxCounter && min(g.Wins, g.Losses, g.Draws) >= 0 && max(g.Wins, g.Losses, g.Draws) <= MaxGames
	return unless(possible && !v.Begun() && v.LastRound() == 0 && v.Playoff() == nil, "%s needs a possible line of the final table, in a league with no games.")
}
