package recap

import (
	"cmp"
	"math"
	"slices"

	"podium/league"
	"podium/league/scoring"
)

// run is how far someone got in the playoff. It is zero for one who was not in it.
type run struct {
	out         int // the round that put them out, or stillIn
	place       int // at that table, where it was given
	consolation int // tables won after that
	lostLast    bool
}

const stillIn = math.MaxInt

// place gives the final places: the champion, the playoff by how far each got, then the standings.
func (r *Recap) place(l *league.League) {
	runs := playoffRuns(l)
	rows := slices.DeleteFunc(slices.Clone(l.Overall()), func(row league.Standing) bool {
		return runs[row.Entrant.ID].out == 0 && (row.Unranked || !r.Players[row.Entrant.ID-1].Played)
	})
	crowned := func(row league.Standing) int {
		if r.Players[row.Entrant.ID-1].Title && !l.TableOnly() { // whose ranks may be shared
			return 1
		}
		return 0
	}
	compare := func(a, b league.Standing) int {
		x, y := runs[a.Entrant.ID], runs[b.Entrant.ID]
		return cmp.Or(crowned(b)-crowned(a), cmp.Compare(y.out, x.out), y.consolation-x.consolation, x.place-y.place, a.Rank-b.Rank)
	}
	slices.SortStableFunc(rows, compare)
	place := 0
	for i, row := range rows {
		if i == 0 || compare(rows[i-1], row) != 0 {
			place = i + 1
		}
		r.Players[row.Entrant.ID-1].Place = place
	}
	if foreignPlayoff(l) && len(rows) > 1 && runs[rows[0].Entrant.ID].out == stillIn && runs[rows[1].Entrant.ID].out != stillIn {
		r.Players[rows[0].Entrant.ID-1].Title = true
	}
}

// foreignPlayoff reports whether a playoff came from a file, and ended as no bracket of Podium's does.
// Its league crowns nobody, though one player may have come through it.
func foreignPlayoff(l *league.League) bool {
	return l.Playoff() != nil && l.FinalTable() == nil &&
		!slices.ContainsFunc(l.PlayoffTables(), func(t *league.Table) bool { return t.Settled() && t.Basis != league.ByImport })
}

func playoffRuns(l *league.League) map[int]run {
	runs, lastRound := map[int]run{}, map[int]int{}
	if l.Playoff() == nil {
		return runs
	}
	for _, id := range l.Playoff().Seeds {
		runs[id] = run{out: stillIn}
	}
	tables, foreign := slices.DeleteFunc(slices.Clone(l.PlayoffTables()), func(t *league.Table) bool { return !t.Settled() }), foreignPlayoff(l)
	slices.SortStableFunc(tables, func(a, b *league.Table) int { return a.Round - b.Round })
	for _, t := range tables {
		for _, id := range t.Seated() {
			lastRound[id] = t.Round
		}
	}
	for _, t := range tables {
		// Only a file can have a match for third place, between losers who go no further.
		consolation := foreign && !slices.ContainsFunc(t.Seated(), func(id int) bool { return !runs[id].lostLast || lastRound[id] > t.Round })
		for _, seat := range t.Seats {
			own, through := runs[seat.Entrant], seat.Entrant == t.Advancing()
			switch {
			case consolation && seat.Outcome == scoring.Win:
				own.consolation++
			case consolation:
			case through:
				own = run{out: stillIn}
			default:
				own = run{out: t.Round, place: cmp.Or(seat.Place, league.MaxSeats), lostLast: true}
			}
			runs[seat.Entrant] = own
		}
	}
	for id := range runs {
		if l.Entrant(id).Status == league.Barred { // who earns nothing there
			delete(runs, id)
		}
	}
	return runs
}
