package pairing

// denseLimit is the largest field that gets a count for every pair. In a larger one few pairs have
// met and hardly any twice, so a bit a pair and a map of the exceptions are smaller and faster.
const denseLimit = 256

// weightLimit bounds the weight of a whole round, leaving room to add and double such weights.
const weightLimit = 1 << 56

// meetings knows how often each two players have shared a table, and what one more time costs.
type meetings struct {
	players int
	counts  []int32       // up to denseLimit
	ever    []uint64      // beyond it
	again   map[int]int32 // beyond it: meetings after the first
	pairsAt []int         // how many pairs have met 0, 1, 2... times
	weights []int64       // by times met
	exact   bool          // less weight always means fewer repeats
}

func newMeetings(players int) *meetings {
	m := &meetings{players: players, pairsAt: []int{players * (players - 1) / 2}}
	if players <= denseLimit {
		m.counts = make([]int32, players*players)
	} else {
		m.ever = make([]uint64, m.pairsAt[0]/64+1)
		m.again = map[int]int32{}
	}
	return m
}

func pairIndex(a, b int) int {
	return max(a, b)*(max(a, b)-1)/2 + min(a, b)
}

// times is how often two different players have met.
func (m *meetings) times(a, b int) int {
	if m.counts != nil {
		return int(m.counts[a*m.players+b])
	}
	pair := pairIndex(a, b)
	if m.ever[pair/64]>>(pair%64)&1 == 0 {
		return 0
	}
	return 1 + int(m.again[pair])
}

func (m *meetings) add(a, b int) {
	before := m.times(a, b)
	if before+1 == len(m.pairsAt) {
		m.pairsAt = append(m.pairsAt, 0)
	}
	m.pairsAt[before]--
	m.pairsAt[before+1]++

	pair := pairIndex(a, b)
	switch {
	case m.counts != nil:
		m.counts[a*m.players+b]++
		m.counts[b*m.players+a]++
	case before == 0:
		m.ever[pair/64] |= 1 << (pair % 64)
	default:
		m.again[pair]++
	}
}

// level reports whether all pairs have met equally often.
func (m *meetings) level() bool {
	return m.pairsAt[len(m.pairsAt)-1] == m.players*(m.players-1)/2
}

// weight is the cost of seating a and b together: 0 if no pair has met less often.
func (m *meetings) weight(a, b int) int64 {
	return m.weights[m.times(a, b)]
}

// weigh prices a meeting at each count above all the meetings at lower counts that fit in a round
// of so many pairs. If the counts are too varied for that to fit, the prices rise less steeply.
func (m *meetings) weigh(pairs int) {
	m.weights = make([]int64, len(m.pairsAt))
	for steepness := pairs; ; steepness /= 2 {
		if m.tryWeights(steepness, weightLimit/int64(pairs+1)) {
			m.exact = steepness == pairs
			return
		}
	}
}

func (m *meetings) tryWeights(steepness int, limit int64) bool {
	var next int64
	for times, pairs := range m.pairsAt {
		if pairs == 0 {
			continue
		}
		if next > limit {
			return false
		}
		m.weights[times] = next
		next += max(1, next*int64(min(pairs, steepness)))
	}
	return true
}
