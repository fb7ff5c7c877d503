package league

import (
	"slices"

	"podium/internal/lists"
	"podium/league/rules/scoring"
)

func (t *Table) scoringSeat(seat Seat) scoring.Seat {
	return scoring.Seat{Player: seat.Entrant - 1, Outcome: seat.Outcome, GameWins: seat.GameWins, Place: seat.Place,
		Bonus: t.BonusPoints(seat.Entrant)}
}

// Scored is the table as scoring takes it, with each player numbered one below their entrant ID.
func (t *Table) Scored() scoring.Table {
	table := scoring.Table{Seats: make([]scoring.Seat, len(t.Seats)), GameDraws: t.GameDraws, Forfeit: t.Forfeit}
	for i, seat := range t.Seats {
		table.Seats[i] = t.scoringSeat(seat)
	}
	return table
}

// AdjustmentsUpTo lists the points by hand that count for an entrant in the standings after a round, as they apply.
func (l *League) AdjustmentsUpTo(p *Entrant, round int) []Adjustment {
	if len(p.Adjustments) == 0 {
		return nil
	}
	from := l.TableStart(round)
	counted := lists.Filter(p.Adjustments, func(a Adjustment) bool {
		return (a.Round <= round || round == l.LastRound()) && (from == 1 || a.Round >= from)
	})
	slices.SortStableFunc(counted, func(a, b Adjustment) int { return a.Round - b.Round })
	return counted
}

func (l *League) eventAdjustments(round int, games []*Table) (all []scoring.Adjustment) {
	for p := range l.entrants.look(l.entrants.list) {
		for _, a := range l.AdjustmentsUpTo(p, round) {
			gamesBefore, _ := slices.BinarySearchFunc(games, a.Round+1, func(t *Table, number int) int { return t.Number - number })
			all = append(all, scoring.Adjustment{Player: p.ID - 1, After: min(a.Round, round) + gamesBefore, Points: int64(a.Points)})
		}
	}
	return all
}
