package pairing

import (
	"math/rand/v2"
	"slices"
)

const nobody = -1

// The effort spent on a number of rounds before one more is tried.
const (
	attempts           = 150
	evictionsPerPlayer = 10 // in one attempt, for one match
)

// match is two players who are to meet.
type match [2]int

// A timetable gives each player's opponent in each round, or nobody.
type timetable [][]int

// timetableFor fits matches into as few rounds as it can, which is to colour the edges of a graph.
// The same matches always get the same timetable.
func timetableFor(players int, matches []match) timetable {
	rng, order := rand.New(rand.NewPCG(1, 1)), slices.Clone(matches)
	for rounds := fewestRounds(players, matches); ; rounds++ {
		for range attempts {
			t := make(timetable, rounds)
			for r := range t {
				t[r] = slices.Repeat([]int{nobody}, players)
			}
			shuffle(rng, order)
			if t.fitAll(order, rng) {
				return t
			}
		}
	}
}

func (t timetable) fitAll(matches []match, rng *rand.Rand) bool {
	for _, m := range matches {
		for left := evictionsPerPlayer * len(t[0]); !t.fit(m, rng); left-- {
			if left == 0 {
				return false
			}
			m = t.evictFor(m, rng)
		}
	}
	return true
}

// fewestRounds is a floor: the busiest player needs a round for each match, and a round holds only
// so many.
func fewestRounds(players int, matches []match) int {
	load := make([]int, players)
	for _, m := range matches {
		load[m[0]]++
		load[m[1]]++
	}
	slices.Sort(load)
	rounds, left := load[players-1], len(matches)
	// The matches among an odd number of the busiest may be too many, as one of those always rests.
	for i := 0; i < players-1 && left > 0; i++ {
		perRound := (players - i) / 2
		rounds = max(rounds, (left+perRound-1)/perRound)
		left -= load[i]
	}
	return rounds
}

// freeRound picks one of the rounds in which a player has no match yet.
func (t timetable) freeRound(player int, rng *rand.Rand) []int {
	for r := rng.IntN(len(t)); ; r = (r + 1) % len(t) {
		if t[r][player] == nobody {
			return t[r]
		}
	}
}

// fit places a match in a round where both players are free, or can be freed by moving a chain of
// matches between two rounds.
func (t timetable) fit(m match, rng *rand.Rand) bool {
	if t.place(m) {
		return true
	}
	from, to := t.freeRound(m[0], rng), t.freeRound(m[1], rng)
	for p := m[1]; p != nobody; from, to = to, from {
		from[p], to[p] = to[p], from[p]
		p = to[p]
	}
	return t.place(m) // fails if the chain ran from one of the two to the other
}

func (t timetable) place(m match) bool {
	for _, round := range t {
		if a, b := m[0], m[1]; round[a] == nobody && round[b] == nobody {
			round[a], round[b] = b, a
			return true
		}
	}
	return false
}

// evictFor places a match at the cost of another, which it returns.
func (t timetable) evictFor(m match, rng *rand.Rand) match {
	side := rng.IntN(2)
	a, b := m[side], m[1-side]
	round := t.freeRound(a, rng)
	evicted := round[b]
	round[evicted], round[a], round[b] = nobody, b, a
	return match{b, evicted}
}
