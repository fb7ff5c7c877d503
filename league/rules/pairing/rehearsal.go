package pairing

import (
	"math/rand/v2"
	"slices"
)

// Rehearsal pairs the rounds to come again and again, for playing a league out. Its rounds are
// good rather than best: they go by points, share byes and short pods out fairly, and avoid the
// repeats that go easily. One takes a few nanoseconds a player.
type Rehearsal struct {
	past   Request
	rounds []*RehearsedRound
	rng    *rand.PCG

	met        []uint8 // how often each two players have, a row for each
	known, had []leftovers
	noted      int // the rounds that met and had take in
	runs       int
	spare      []int
	digits     []uint8
	crowded    []int // the tables that may have a repeat
	tries      int   // left for mending the round in hand
}

// leftovers counts what a player has had of the things that should go round.
type leftovers struct{ byes, missed, shortPods int32 }

// RehearsedRound is one round of a rehearsal. Pair reseats its tables and byes in place.
type RehearsedRound struct {
	Tables [][]int
	Byes   []int

	rehearsal *Rehearsal
	format    Request
	number    int
	phaseFrom int // the number of its phase's first round, or -1 if that phase is under way
	line      []int
	places    []place
	fullSeats int
	playing   []bool // by ID
}

// NewRehearsal takes the players and history of a request, whose IDs are all below a bound.
func NewRehearsal(past Request, ids int, rng *rand.PCG) *Rehearsal {
	r := &Rehearsal{
		past: past, rng: rng, met: make([]uint8, ids*ids),
		known: make([]leftovers, ids), spare: make([]int, ids), digits: make([]uint8, ids),
	}
	for _, p := range past.Players {
		r.known[p.ID] = leftovers{byes: int32(p.Byes), missed: int32(p.Missed)}
	}
	r.meet(past.History, 1)
	for _, table := range past.History {
		if len(table) < past.TableSize {
			for _, id := range table {
				r.known[id].shortPods++
			}
		}
	}
	r.had = slices.Clone(r.known)
	return r
}

// largestSchedule is the largest round robin that follows its schedule. So little of a larger
// one can be played that it is as good as random.
const largestSchedule = 256

// Add plans a further round for some players. Of the request it reads the mode, the table size,
// the leftovers and who is away.
func (r *Rehearsal) Add(format Request, players []int, startsPhase bool) *RehearsedRound {
	round := &RehearsedRound{
		rehearsal: r, format: format, number: len(r.rounds), phaseFrom: -1,
		line: slices.Clone(players), playing: make([]bool, len(r.known)),
	}
	if startsPhase {
		round.phaseFrom = round.number
	} else if round.number > 0 {
		round.phaseFrom = r.rounds[round.number-1].phaseFrom
	}
	r.rounds = append(r.rounds, round)
	for _, id := range players {
		round.playing[id] = true
	}
	if len(players) < min(format.TableSize, smallestPod) {
		round.Byes = round.line
		return round
	}
	round.places = layOut(len(players), format.TableSize, format.LeftoverByes)
	round.Tables, round.fullSeats = divide(round.line, round.places), fullSeats(round.places)
	if last := len(round.places) - 1; round.places[last].bye {
		round.Tables, round.Byes = round.Tables[:last], round.Tables[last]
	}
	return round
}

// Restart goes back to before the first round. The rounds are then paired in their order.
func (r *Rehearsal) Restart() {
	for _, round := range r.rounds[:r.noted] {
		r.meet(round.Tables, -1)
	}
	copy(r.had, r.known)
	r.noted = 0
	r.runs++
}

// Pair seats the round by the players' points. Ranking, best first, is read only for power pairing.
// Tables and Byes keep their memory and their sizes, unless it reports that it replaced them.
func (round *RehearsedRound) Pair(points []int64, ranking []int) (replaced bool, err error) {
	r := round.rehearsal
	for ; r.noted < round.number; r.noted++ {
		r.note(r.rounds[r.noted])
	}
	mode := round.format.Mode
	switch {
	case round.places == nil:
		return false, nil
	case mode == RoundRobin && len(r.past.Players) <= largestSchedule:
		return round.followSchedule()
	}
	if mode == Power && len(r.past.History)+round.number > 0 {
		round.lineUp(ranking)
	} else {
		r.shuffle(round.line)
	}
	if mode == Swiss || mode == Power {
		r.sortByPoints(round.line, points)
	}
	round.leaveOver()
	if mode != Power || round.format.TableSize == 2 {
		round.fill()
		round.mend(points)
	}
	return false, nil
}

func (r *Rehearsal) note(round *RehearsedRound) {
	r.meet(round.Tables, 1)
	for _, table := range round.Tables {
		if len(table) < round.format.TableSize {
			for _, id := range table {
				r.had[id].shortPods++
			}
		}
	}
	for _, id := range round.Byes {
		r.had[id].byes++
	}
}

func (r *Rehearsal) meet(tables [][]int, times int) {
	met, ids := r.met, len(r.known)
	for _, table := range tables {
		for i, a := range table {
			for _, b := range table[:i] {
				both := met[a*ids+b] + uint8(times)
				met[a*ids+b], met[b*ids+a] = both, both
			}
		}
	}
}

// followSchedule asks the real pairer. Results have no part in its answer, so a schedule serves
// for about as many runs as it takes to draw.
func (round *RehearsedRound) followSchedule() (replaced bool, err error) {
	r := round.rehearsal
	if players := len(r.past.Players); (r.runs-1)%(players*players/2) != 0 {
		return false, nil
	}
	request := round.format
	request.Seed = r.rng.Uint64()
	for _, id := range round.line {
		request.Players = append(request.Players, Player{ID: id, Byes: int(r.had[id].byes), Missed: int(r.had[id].missed)})
	}
	if round.phaseFrom < 0 {
		request.History = slices.Clip(r.past.History)
	}
	for _, earlier := range r.rounds[max(0, round.phaseFrom):round.number] {
		request.History = append(request.History, earlier.Tables...)
	}
	seated, err := Pair(request)
	round.Tables, round.Byes = seated.Tables, seated.Byes
	return true, err
}

func (round *RehearsedRound) lineUp(ranking []int) {
	line := round.line[:0]
	for _, id := range ranking {
		if round.playing[id] {
			line = append(line, id)
		}
	}
}
