package scoring

// Given makes standings of rows that were ranked elsewhere, best first. They have no tiebreakers, and nothing to explain.
func Given(rows []Row) *Standings {
	s := &Standings{Rows: rows, RankBy: ByTotal, places: make([]int, len(rows)), splits: make([]int, len(rows)),
		tally: newTally(len(rows), Rules{})}
	for place, row := range rows {
		rows[place].Score = row.Points
		s.places[row.Player], s.splits[place] = place, pointsStep
	}
	return s
}
