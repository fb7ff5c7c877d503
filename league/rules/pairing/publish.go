package pairing

import (
	"cmp"
	"math"
	"slices"
)

// publish numbers the tables from the top, balances their seats and names the players by ID.
func (f *field) publish(c choice) Round {
	tables, byes := f.tablesAndByes(c.seating)
	byRank := func(a, b int) int { return cmp.Compare(f.entrants[a].rank, f.entrants[b].rank) }
	for _, table := range tables {
		slices.SortFunc(table, byRank)
	}
	slices.SortFunc(tables, func(a, b []int) int { return byRank(a[0], b[0]) })
	slices.SortFunc(byes, byRank)

	quality := f.measure(tables)
	for _, table := range tables {
		f.balanceSeats(table)
	}
	quality.Proven = c.best && !f.rounded
	quality.Notes = f.explain(tables, c)
	for _, table := range tables {
		f.toIDs(table)
	}
	return Round{Tables: tables, Byes: f.toIDs(byes), Quality: quality}
}

func (f *field) tablesAndByes(s seating) (tables [][]int, byes []int) {
	if last := len(s) - 1; f.places[last].bye {
		return s[:last], s[last]
	}
	return s, nil
}

// toIDs replaces positions with IDs, in place.
func (f *field) toIDs(players []int) []int {
	for i, p := range players {
		players[i] = f.entrants[p].ID
	}
	return players
}

// balanceSeats gives seat 1 to someone who has had it least and, within that, puts everyone where
// they have sat least. Ties go by chance.
func (f *field) balanceSeats(table []int) {
	shuffle(f.rng, table)
	fewestFirsts := math.MaxInt
	for _, p := range table {
		fewestFirsts = min(fewestFirsts, f.entrants[p].seats[0])
	}
	var best [largestTable]int
	least := math.MaxInt
	var try func(seat, sum int)
	try = func(seat, sum int) {
		if sum >= least {
			return
		}
		if seat == len(table) {
			least = sum
			copy(best[:], table)
		}
		for i := seat; i < len(table); i++ {
			had := f.entrants[table[i]].seats[seat]
			if seat > 0 || had == fewestFirsts {
				table[seat], table[i] = table[i], table[seat]
				try(seat+1, sum+had)
				table[seat], table[i] = table[i], table[seat]
			}
		}
	}
	try(0, 0)
	copy(table, best[:])
}
