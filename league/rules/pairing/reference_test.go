package pairing

import (
	"cmp"
	"math/big"
	"slices"
	"testing"
)

// verdict judges a round straight from the rules. It shares no code with the searches.
type verdict struct {
	byes      int     // had by those who get one
	repeats   []int   // how often each pair at a table had met, most first
	leftovers []int64 // summed over those with a bye or in a short pod
	gaps      *big.Int
}

func (v verdict) compare(w verdict) int {
	return cmp.Or(v.byes-w.byes, slices.Compare(v.repeats, w.repeats), slices.Compare(v.leftovers, w.leftovers), v.gaps.Cmp(w.gaps))
}

type referee struct {
	*league
	met     map[idPair]int
	players map[int]*Player
}

func refereeOf(l *league) referee { return referee{l, timesMet(l.History), l.byID()} }

func (r referee) shortPods(id int) (count int64) {
	for _, table := range r.History {
		if len(table) < r.TableSize && slices.Contains(table, id) {
			count++
		}
	}
	return count
}

func (r referee) judge(round Round) verdict {
	v := verdict{leftovers: make([]int64, 3), gaps: new(big.Int)}
	full := min(r.TableSize, len(slices.MaxFunc(round.Tables, func(a, b []int) int { return len(a) - len(b) })))
	for _, table := range round.Tables {
		var points []int64
		for i, id := range table {
			points = append(points, r.players[id].Points)
			for _, other := range table[:i] {
				v.repeats = append(v.repeats, r.met[pairOf(id, other)])
			}
			if len(table) < full {
				v.leftovers[0] += r.shortPods(id)
				v.leftovers[1] -= int64(slices.Index(r.Players, *r.players[id]))
			}
		}
		gap := big.NewInt(slices.Max(points) - slices.Min(points))
		if r.TableSize == 2 {
			gap.Mul(gap, gap)
		}
		v.gaps.Add(v.gaps, gap)
	}
	for _, id := range round.Byes {
		p := r.players[id]
		v.byes += p.Byes
		v.leftovers[1] += int64(p.Missed)
		v.leftovers[2] += p.Points
	}
	slices.Sort(v.repeats)
	slices.Reverse(v.repeats)
	return v
}

// everyRound visits each way to seat the players at tables of the same sizes as in like.
func (r referee) everyRound(like Round, visit func(Round)) {
	wanted, largest := map[int]int{}, 0
	for _, table := range like.Tables {
		wanted[len(table)]++
		largest = max(largest, len(table))
	}
	var round Round
	var seat func(left []int)
	var fill func(table, passed, left []int)
	seat = func(left []int) {
		if len(left) == 0 {
			visit(round)
			return
		}
		if len(round.Byes) < len(like.Byes) {
			round.Byes = append(round.Byes, left[0])
			seat(left[1:])
			round.Byes = round.Byes[:len(round.Byes)-1]
		}
		fill([]int{left[0]}, nil, left[1:])
	}
	fill = func(table, passed, left []int) {
		if wanted[len(table)] > 0 {
			wanted[len(table)]--
			round.Tables = append(round.Tables, table)
			seat(slices.Concat(passed, left))
			round.Tables = round.Tables[:len(round.Tables)-1]
			wanted[len(table)]++
		}
		for i := 0; i < len(left) && len(table) < largest; i++ {
			fill(append(slices.Clone(table), left[i]), slices.Concat(passed, left[:i]), left[i+1:])
		}
	}
	var ids []int
	for _, p := range r.Players {
		ids = append(ids, p.ID)
	}
	seat(ids)
}

// churn drops players, enters new ones and awards byes, keeping the field within bounds.
func (l *league) churn(fewest, most int) {
	switch someone := l.rng.IntN(len(l.Players)); l.rng.IntN(6) {
	case 0:
		if len(l.Players) > fewest {
			l.Players = slices.Delete(l.Players, someone, someone+1)
		}
	case 1:
		if len(l.Players) < most {
			l.Players = append(l.Players, Player{ID: 100 + len(l.History), Missed: l.rng.IntN(3), Byes: l.rng.IntN(2)})
		}
	case 2:
		l.Players[someone].Byes++
	case 3:
		l.Players[someone].Missed++
	}
}

// playAgainstBruteForce checks each round of a league against every other way to pair it.
func (l *league) playAgainstBruteForce(t *testing.T, rounds, most int) {
	t.Helper()
	l.play(t, 1)
	for range rounds {
		l.churn(min(l.TableSize, 3), most)
		round, r := l.pair(t), refereeOf(l)
		got := r.judge(round)
		r.everyRound(round, func(other Round) {
			if v := r.judge(other); v.compare(got) < 0 {
				t.Fatalf("%v scores %v, but %v scores %v, for %+v", round, got, other, v, l.Request)
			}
		})
		if !round.Quality.Proven {
			t.Fatalf("not proven: %+v", l.Request)
		}
		l.record(round)
	}
}
