package page

import "podium/league/shown/board"

// room is how much a page shows of what can grow without end. It gives way until the page is light enough for a phone.
type room struct {
	terms int // lines of each sum in a row's explanation; the rest are summed up
	seats int // in the results, from the latest back
	bytes int // that the page should keep within
}

const (
	// A page of so many players or fewer keeps within pageBytes. One of more gets more in proportion.
	usualPlayers = 256
	pageBytes    = 490_000
	// mostExplained is how many rows of a table have an explanation. Each can take a replay of the whole league.
	mostExplained = 512
)

func roomFor(players int) room {
	const allTerms, mostTerms, seatsEach = 4096, 120, 16
	size := max(players, usualPlayers)
	return room{min(mostTerms, allTerms/min(max(players, 1), mostExplained)), seatsEach * size, pageBytes / usualPlayers * size}
}

// shrink gives up arithmetic first, and then the earliest results. It reports false once there is nothing left to give.
func (r *room) shrink() bool {
	const fewTerms, fewSeats = 2, 512
	switch {
	case r.terms > fewTerms:
		r.terms /= 2
	case r.seats > fewSeats:
		r.seats -= r.seats / 4
	default:
		return false
	}
	return true
}

func (r room) rooms() board.Rooms {
	return board.Rooms{Sum: board.Room{Terms: r.terms}, Ledger: board.Room{Terms: 2 * r.terms}}
}
