package pairing

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// pointBits keeps the sum of a round's spreads inside an int64.
const pointBits = 51

// field is a request made ready for searching. Players are known by their position in entrants,
// which is the order to seat them in if nobody had met.
type field struct {
	Request
	entrants    []entrant
	position    map[int]int // by ID
	points      []int64     // as the search sees them: never rising, and all 0 where points are ignored
	rounded     bool        // points lost their last digits to fit pointBits
	squareShift int         // what gaps must lose for their squares to fit a cost; bestDuels needs none
	places      []place
	burden      []int64 // how unfair it is to give each player a bye or a short pod
	met         *meetings
	rng         *rand.Rand
}

type entrant struct {
	Player
	rank      int
	shortPods int
	seats     [largestTable]int // times in each seat
}

func newField(r Request) (*field, error) {
	f := &field{Request: r, rng: rand.New(rand.NewPCG(scramble(r.Seed), scramble(^r.Seed)))}
	f.lineUp()
	f.position = make(map[int]int, len(f.entrants))
	for p, e := range f.entrants {
		if _, twice := f.position[e.ID]; twice {
			return nil, fmt.Errorf("player %d is listed twice", e.ID)
		}
		f.position[e.ID] = p
	}
	for i, id := range r.Away {
		if _, playing := f.position[id]; playing || slices.Contains(r.Away[:i], id) {
			return nil, fmt.Errorf("player %d is listed twice", id)
		}
	}
	f.places = layOut(len(f.entrants), r.TableSize, r.LeftoverByes)
	f.readPoints()
	f.readHistory()
	f.weighBurdens()
	return f, nil
}

// scramble makes neighbouring seeds, such as those of successive rounds, unrelated.
func scramble(seed uint64) uint64 {
	hi, lo := bits.Mul64(seed^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return hi ^ lo
}

func shuffle[T any](rng *rand.Rand, s []T) {
	rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// upTo returns 0, 1, ... n-1.
func upTo(n int) []int {
	s := make([]int, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// lineUp orders the players for the mode, leaving ties to chance.
func (f *field) lineUp() {
	// Before anyone has played or scored, rank could only reflect the order of entry.
	unranked := len(f.History) == 0 &&
		!slices.ContainsFunc(f.Players, func(p Player) bool { return p.Points != f.Players[0].Points })
	order := upTo(len(f.Players))
	if f.Mode != Power || unranked {
		shuffle(f.rng, order)
	}
	if f.Mode == Swiss {
		luck := order
		order = upTo(len(luck))
		slices.SortFunc(order, func(a, b int) int {
			return cmp.Or(cmp.Compare(f.Players[b].Points, f.Players[a].Points), luck[a]-luck[b])
		})
	}
	f.entrants = make([]entrant, len(order))
	for p, rank := range order {
		f.entrants[p] = entrant{Player: f.Players[rank], rank: rank}
		if unranked {
			f.entrants[p].rank = p
		}
	}
}

func (f *field) readPoints() {
	f.points = make([]int64, len(f.entrants))
	if f.Mode != Swiss {
		return
	}
	lowest := f.entrants[len(f.entrants)-1].Points
	width := bits.Len64(uint64(f.entrants[0].Points - lowest))
	shift := max(0, width-pointBits)
	f.rounded = shift > 0
	f.squareShift = max(0, width-shift-pointBits/2)
	for p, e := range f.entrants {
		f.points[p] = int64(uint64(e.Points-lowest) >> shift)
	}
}

func (f *field) readHistory() {
	f.met = newMeetings(len(f.entrants))
	var present []int
	for _, table := range f.History {
		present = present[:0]
		for seat, id := range table {
			p, active := f.position[id]
			if !active || slices.Contains(present, p) {
				continue
			}
			if seat < largestTable {
				f.entrants[p].seats[seat]++
			}
			if len(table) < f.TableSize {
				f.entrants[p].shortPods++
			}
			for _, q := range present {
				f.met.add(p, q)
			}
			present = append(present, p)
		}
	}
	pairs := 0
	for _, pl := range f.places {
		if !pl.bye {
			pairs += pl.size * (pl.size - 1) / 2
		}
	}
	f.met.weigh(pairs)
}

// weighBurdens turns the rule for who gets a bye or a short pod into one number a player, such
// that the smallest sum over those who get one follows the rule.
func (f *field) weighBurdens() {
	f.burden = make([]int64, len(f.entrants))
	last := f.places[len(f.places)-1]
	if !last.leftover {
		return
	}
	takers := last.size
	keys := []func(p int) int64{
		func(p int) int64 { return int64(f.entrants[p].Byes) },
		func(p int) int64 { return int64(f.entrants[p].Missed) },
		func(p int) int64 { return f.points[p] },
	}
	if !last.bye {
		takers = len(f.entrants)
		keys = []func(p int) int64{func(p int) int64 { return int64(f.entrants[p].shortPods) }}
	}
	if f.Mode == Power || f.Mode == Swiss && !last.bye {
		keys = append(keys, func(p int) int64 { return -int64(f.entrants[p].rank) })
	}
	values := make([]int64, len(f.entrants))
	for _, key := range keys {
		for p := range values {
			values[p] = key(p)
		}
		slices.Sort(values)
		distinct := slices.Compact(values)
		for p := range f.burden {
			step, _ := slices.BinarySearch(distinct, key(p))
			f.burden[p] = f.burden[p]*int64(takers*(len(distinct)-1)+1) + int64(step)
		}
	}
}
