package league

import (
	"slices"
)

// Tied reports whether only the last tiebreak separates two rows. Those of different groups must have come from one ordering.
func (s *Standings) Tied(a, b Standing) bool {
	if a.Group == b.Group {
		return s.Scoring.Tied(a.Player, b.Player)
	}
	return a.Place == b.Place && s.Scoring.Across().Decide(a.Player, b.Player).Step == len(s.Scoring.Chain)
}

// TiedOnTheLine lists every contender who is fully tied with one on the other side of a line under the first few.
func (s *Standings) TiedOnTheLine(contenders []Standing, size int) (tie []int) {
	if size == 0 || size >= len(contenders) {
		return nil
	}
	// Whoever is tied with anyone across the line is tied with the nearest, of all or of their group.
	lastIn, firstOut := map[Group]Standing{}, map[Group]Standing{}
	for _, row := range contenders[:size] {
		lastIn[row.Group] = row
	}
	for _, row := range slices.Backward(contenders[size:]) {
		firstOut[row.Group] = row
	}
	for i, row := range contenders {
		nearest, inGroup := contenders[size], firstOut
		if i >= size {
			nearest, inGroup = contenders[size-1], lastIn
		}
		if mate, found := inGroup[row.Group]; s.Tied(row, nearest) || found && row.Group != nearest.Group && s.Tied(row, mate) {
			tie = append(tie, row.Entrant.ID)
		}
	}
	return tie
}
