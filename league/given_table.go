package league

import (
	"math"
	"slices"

	"podium/league/rules/scoring"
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
		rows[i] = scoring.Row{Player: p.ID - 1, Rank: i + 1, Points: g.Points, Wins: g.Wins, Losses: g.Losses, Draws: g.Draws,
			Rounds: g.Wins + g.Losses + g.Draws}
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
