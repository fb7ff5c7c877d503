package pairing

import (
	"slices"
	"testing"
)

func TestPlannedDuelsNeverRematch(t *testing.T) {
	for _, c := range []struct{ players, rounds, seeds int }{{12, 11, 200}, {6, 5, 50}, {11, 11, 50}, {16, 15, 20}, {31, 31, 2}} {
		for seed := range uint64(c.seeds) {
			l := newLeague(c.players, 2, seed)
			l.playPlanned(t, c.rounds)
			if total, _ := l.repeats(); total > 0 {
				t.Errorf("%+v, seed %d: %d rematches", c, seed, total)
			}
		}
	}
}

func TestLookingAheadExplainsItsPairDowns(t *testing.T) {
	// The level tables, 0-3, 1-4 and 2-5, would leave two triangles of players yet to meet.
	l := withPoints(2, 6, 3, 0, 6, 3, 0)
	l.History = [][]int{{0, 4}, {1, 5}, {2, 3}, {0, 5}, {1, 3}, {2, 4}}
	wantReasons(t, l.pair(t))

	l.RoundsAfter = 1
	round := l.pair(t)
	wantReasons(t, round, KeepsLaterRoundsClean, KeepsLaterRoundsClean)
	if q := round.Quality; q.Proven || q.SquaredGaps != 18 {
		t.Errorf("quality is %+v", q)
	}
}

func TestLookingAheadKeepsWhatRoundsItCanClean(t *testing.T) {
	for seed := range uint64(10) {
		l := newLeague(16, 4, seed)
		for i, round := range l.playPlanned(t, 8)[:5] {
			if round.Quality.Repeats > 0 {
				t.Errorf("seed %d: repeats in round %d", seed, i+1)
			}
		}
	}
}

func TestSecondMeetingsArePlannedLikeFirstOnes(t *testing.T) {
	for _, c := range []struct{ players, size, rounds int }{{16, 4, 10}, {9, 3, 8}, {10, 2, 18}} {
		for seed := range uint64(5) {
			l := newLeague(c.players, c.size, seed)
			l.playPlanned(t, c.rounds)
			if _, most := l.repeats(); most != 2 {
				t.Errorf("%+v, seed %d: a pair met %d times", c, seed, most)
			}
		}
	}
}

// cleanRounds tries everything to count the rounds, up to limit, that fit without a repeat.
func cleanRounds(clean []Round, byes map[int]int, limit int) (most int) {
	for _, round := range clean {
		if most == limit {
			break
		}
		if evenByes(round, byes) {
			most = max(most, 1+cleanRounds(compatible(round, clean), byesAfter(round, byes), limit-1))
		}
	}
	return most
}

// compatible returns the rounds that share no pair with round.
func compatible(round Round, rounds []Round) []Round {
	met := timesMet(round.Tables)
	return slices.DeleteFunc(slices.Clone(rounds), func(other Round) bool {
		return slices.ContainsFunc(other.Tables, func(table []int) bool { return met[pairOf(table[0], table[1])] > 0 })
	})
}

func TestLookingAheadEqualsBruteForce(t *testing.T) {
	changed := 0
	for seed := range uint64(150) {
		l := newLeague(5+int(seed%4), 2, seed)
		l.play(t, 2)
		for range 3 {
			l.churn(5, 8)
			l.RoundsAfter = 1 + l.rng.IntN(4)
			round, r := l.pair(t), refereeOf(l)
			var clean []Round
			r.everyRound(round, func(other Round) {
				if r.judge(other).repeats[0] == 0 {
					clean = append(clean, Round{Tables: slices.Clone(other.Tables), Byes: slices.Clone(other.Byes)})
				}
			})
			byes := l.byes()
			after := cleanRounds(compatible(round, clean), byesAfter(round, byes), l.RoundsAfter)
			for _, other := range clean {
				if !evenByes(other, byes) {
					continue
				}
				otherAfter := cleanRounds(compatible(other, clean), byesAfter(other, byes), l.RoundsAfter)
				if otherAfter > after || otherAfter == after && r.judge(other).compare(r.judge(round)) < 0 {
					t.Fatalf("%v is better than %v for %+v", other, round, l.Request)
				}
			}
			if !round.Quality.Proven {
				changed++
			}
			l.record(round)
		}
	}
	if changed == 0 {
		t.Error("looking ahead never ruled out the best round")
	}
}
