package league

import (
	"cmp"
	"math"
	"slices"

	"podium/internal/lists"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
)

// Run is how far someone got in the playoff. It is zero for one who was not in it.
type Run struct {
	out         int // the round that put them out, or stillIn
	place       int // at that table, where it was given
	consolation int // tables won after that
}

const stillIn = math.MaxInt

// Compare puts the better run first.
func (r Run) Compare(other Run) int {
	return cmp.Or(cmp.Compare(other.out, r.out), other.consolation-r.consolation, r.place-other.place)
}

// PlayoffRuns follows each seed through the playoff's results, by entrant. It needs no bracket. A barred player earns nothing there.
func (l *League) PlayoffRuns() map[int]Run {
	runs, lastRound, playoff := map[int]Run{}, map[int]int{}, l.Playoff()
	if playoff == nil {
		return runs
	}
	for _, id := range playoff.Seeds {
		runs[id] = Run{out: stillIn}
	}
	tables := lists.Filter(l.PlayoffTables(), (*Table).Settled)
	slices.SortStableFunc(tables, func(a, b *Table) int { return a.Round - b.Round })
	for _, t := range tables {
		for _, id := range t.Seated() {
			lastRound[id] = t.Round
		}
	}
	for _, t := range tables {
		// Only a file can have a match for third place, between losers who go no further.
		consolation := playoff.Style == "" &&
			!slices.ContainsFunc(t.Seated(), func(id int) bool { return runs[id].out == stillIn || lastRound[id] > t.Round })
		for _, seat := range t.Seats {
			own, seeded := runs[seat.Entrant]
			switch {
			case !seeded:
				continue
			case consolation && seat.Outcome == scoring.Win:
				own.consolation++
			case consolation:
			case seat.Entrant == t.Advancing():
				own = Run{out: stillIn}
			default:
				own = Run{out: t.Round, place: cmp.Or(seat.Place, MaxSeats)}
			}
			runs[seat.Entrant] = own
		}
	}
	for id := range runs {
		if l.Entrant(id).Status == Barred {
			delete(runs, id)
		}
	}
	return runs
}

// BracketlessBadges gives the titles of a file's playoff that fits no bracket, by entrant. There
// are none until every table is settled, and one player alone has come through by winning.
func (l *League) BracketlessBadges() map[int]bracket.Badge {
	if l.Playoff() == nil || l.Playoff().Style != "" {
		return nil
	}
	tables := l.PlayoffTables()
	if slices.ContainsFunc(tables, func(t *Table) bool {
		return !t.Settled() || t.Round == tables[len(tables)-1].Round && t.Result().Winner() == 0
	}) {
		return nil
	}
	runs := l.PlayoffRuns()
	var exits []int // earliest first
	for _, run := range runs {
		exits = append(exits, run.out)
	}
	slices.Sort(exits)
	if len(exits) < 2 || slices.Index(exits, stillIn) != len(exits)-1 {
		return nil
	}
	badges := map[int]bracket.Badge{}
	for id, run := range runs {
		switch outBefore, _ := slices.BinarySearch(exits, run.out); run.out {
		case stillIn:
			badges[id] = bracket.Champion
		case exits[len(exits)-2]:
			badges[id] = bracket.Finalist
		default:
			badges[id] = bracket.Top(len(exits) - outBefore)
		}
	}
	return badges
}
