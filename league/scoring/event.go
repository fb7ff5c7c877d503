// Package scoring turns results into standings and explains them.
package scoring

// Outcome is what a seat got from a table.
type Outcome uint8

// A forfeit is a Win and a Loss; a table with no winner is a Loss for all.
const (
	Unsettled Outcome = iota
	Win
	Loss
	Draw
	Bye
	Missed
)

// Seat is one player's part in a table. Players are numbered from 0 in entry order.
type Seat struct {
	Player   int
	Outcome  Outcome
	GameWins int
}

// Table is a match or a pod in seat order. A bye or a missed round is a table of one,
// and a pod's absentee keeps their seat as Missed.
type Table struct {
	Seats     []Seat
	GameDraws int
}

// Round is the tables played under one phase's rules. In open play each game is a round.
type Round struct {
	Phase  int
	Tables []Table
}

// Event is everything that standings depend on.
type Event struct {
	Players int
	Phases  []Rules
	Rounds  []Round
	Seed    uint64
}

// Fraction is an exact setting such as a floor of 1/3.
type Fraction struct{ Num, Den int64 }

// Phantoms says which imaginary opponents count in opponents' match win percentage.
type Phantoms uint8

// The phantom rules of the presets.
const (
	NoPhantoms Phantoms = iota
	PhantomPerEmptySeat
	PhantomsPerBye
)

// Rules is how one phase scores.
type Rules struct {
	TableSize            int // 2 for 1v1
	BestOf               int
	Win, Draw, Loss, Bye int
	Tiebreakers          []string
	Floor                Fraction
	ExcludeByes          bool
	Phantoms             Phantoms
	TiesByEntry          bool

	Wagers       bool
	StartPoints  int64
	WagerPercent int64
	AverageBye   bool
	Shuffle      bool
}

// Points is what a seat gets from a settled table where there are no wagers. Standings, their
// explanations and projections all take their points from here.
func (r *Rules) Points(table Table, seat int) int64 {
	switch table.Seats[seat].Outcome {
	case Win:
		return int64(r.Win)
	case Draw:
		return int64(r.Draw)
	case Loss:
		return int64(r.Loss)
	case Bye:
		return int64(r.Bye)
	default:
		return 0
	}
}
