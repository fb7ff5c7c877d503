package scoring

import "math"

// Elo is a rating system.
type Elo struct {
	Start int
	K     int // or AutoK
	Scale int // the gap at which one player is expected to score ten times as much as the other
}

// AutoK stands for a K of 32 at a table of two, and 16 at a pod.
const AutoK = 0

// DefaultElo is the system that a league has unless it sets another.
func DefaultElo() Elo { return Elo{Start: 1500, K: AutoK, Scale: 400} }

// Rated reports whether a table is a game that can change ratings.
func (t Table) Rated() bool { return t.Settled() && !t.Forfeit && t.hasResult() && t.players() > 1 }

// players counts those who played at a table.
func (t Table) players() (n int) {
	for _, seat := range t.Seats {
		if seat.Outcome.Played() {
			n++
		}
	}
	return n
}

// Rate changes the ratings, which are by player, for one table. Unless that is Rated, it changes nothing.
func (e Elo) Rate(ratings []int64, table Table) {
	if !table.Rated() {
		return
	}
	const usualSeats = 8
	seats := table.Seats
	surprises := append(make([]float64, 0, usualSeats), make([]float64, len(seats))...)
	for i, own := range seats {
		for j := i + 1; j < len(seats); j++ {
			if score, compared := own.against(seats[j]); compared {
				surprise := score - e.expected(ratings[own.Player], ratings[seats[j].Player])
				surprises[i] += surprise
				surprises[j] -= surprise
			}
		}
	}
	// A sum that is exactly a half can come out just under one as a float.
	const half = 0.5 + 1e-11
	k := float64(e.KAt(table.players()))
	for i, seat := range seats {
		ratings[seat.Player] += int64(math.Floor(k*surprises[i] + half))
	}
}

func (e Elo) expected(own, theirs int64) float64 {
	return 1 / (1 + math.Exp(math.Ln10*float64(theirs-own)/float64(e.Scale)))
}

// KAt is the most that a rating moves against one opponent, at a table of so many players.
func (e Elo) KAt(players int) int {
	switch {
	case e.K != AutoK:
		return e.K
	case players == 2:
		return 32
	}
	return 16
}

// against is what a seat scored against another. Losers who finished level are not compared.
func (s Seat) against(other Seat) (score float64, compared bool) {
	switch {
	case !s.Outcome.Played() || !other.Outcome.Played():
		return 0, false
	case s.depth() < other.depth():
		return 1, true
	case s.depth() > other.depth():
		return 0, true
	}
	return 0.5, s.Outcome == Draw
}
