// Package pairing seats the players of a round.
package pairing

// Mode is how a round is paired.
type Mode string

// The modes, as the pairing setting spells them.
const (
	Swiss      Mode = "swiss"
	Power      Mode = "power"
	Random     Mode = "random"
	RoundRobin Mode = "round-robin"
)

// Player is someone to be seated. IDs are small non-negative numbers, stable over a league.
type Player struct {
	ID     int
	Points int64
	Byes   int
	Missed int
}

// Request is everything that a round depends on.
type Request struct {
	Players      []Player // best ranked first
	Away         []int    // the IDs of those who sit this round out, and whom a round robin waits for
	History      [][]int  // earlier tables, as IDs in seat order; may name players who are not in Players
	Mode         Mode
	TableSize    int // 2 for 1v1
	LeftoverByes bool
	RoundsAfter  int // rounds planned after this one, for looking ahead
	Seed         uint64
}

// Round is the answer to a Request.
type Round struct {
	Tables  [][]int // from the top, as IDs in seat order
	Byes    []int   // in a round robin, all who have no new opponent free: that may be everyone
	Quality Quality
}
