package recap

import (
	"cmp"
	"slices"

	"podium/league"
)

// place gives the final places: the champion, the playoff by how far each got, then the standings.
// A barred player has none, and those behind them move up.
func (r *Recap) place(l *league.League) {
	runs := l.PlayoffRuns()
	rows := slices.DeleteFunc(slices.Clone(l.Overall()), func(row league.Standing) bool {
		return row.Entrant.Status == league.Barred ||
			runs[row.Entrant.ID] == league.Run{} && (row.Unranked || !r.Players[row.Entrant.ID-1].Played)
	})
	crowned := func(row league.Standing) int {
		if r.Players[row.Entrant.ID-1].Title {
			return 1
		}
		return 0
	}
	compare := func(a, b league.Standing) int {
		return cmp.Or(crowned(b)-crowned(a), runs[a.Entrant.ID].Compare(runs[b.Entrant.ID]), a.Rank-b.Rank)
	}
	slices.SortStableFunc(rows, compare)
	place := 0
	for i, row := range rows {
		if i == 0 || compare(rows[i-1], row) != 0 {
			place = i + 1
		}
		r.Players[row.Entrant.ID-1].Place = place
	}
}
