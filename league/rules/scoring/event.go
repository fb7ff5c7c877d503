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
	// Place orders a table's losers, the lowest first. Equal places are shared, and those with 0 share the last.
	Place int
	Bonus int // the signed total of the seat's bonuses, before any cap
}

// Table is a match or a pod in seat order. A bye or a missed round is a table of one,
// and a pod's absentee keeps their seat as Missed.
type Table struct {
	Seats     []Seat
	GameDraws int
	Forfeit   bool // won without play
}

// Round is the tables played under one phase's rules. In open play each game is a round.
type Round struct {
	Phase  int
	Tables []Table
}

// Adjustment is points that are given or taken by hand.
type Adjustment struct {
	Player int
	After  int // how many of the event's rounds come before it, which matters only under wagers
	Points int64
}

// Event is everything that standings depend on.
type Event struct {
	Players int
	Phases  []Rules
	Rounds  []Round
	Seed    uint64
	Groups  []int // by player, where each group is ranked by itself

	Adjustments []Adjustment // each player's in the order in which they apply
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

	Places       [][]int // points by finishing place, in a list for each size of pod; none where only the outcome counts
	SharedPlaces Sharing
	BonusCap     int // 0 for none
	RankBy       RankBy
	CountBest    int // 0 where every round counts
	Elo          Elo

	Wagers       bool
	StartPoints  int64
	WagerPercent int64
	AverageBye   bool
	Shuffle      bool
}
