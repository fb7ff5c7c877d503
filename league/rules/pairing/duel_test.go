package pairing

import (
	"slices"
	"testing"

	"podium/league/rules/pairing/blossom"
)

func TestDuelsEqualBruteForce(t *testing.T) {
	for seed := range uint64(90) {
		l := newLeague(2+int(seed%9), 2, seed)
		if seed%4 == 0 {
			l.withWagers()
		}
		l.playAgainstBruteForce(t, 14, 10)
	}
}

// Beyond brute force, the few pairs that bestDuels considers must do as well as all pairs.
func TestDuelsEqualMatchingOverEveryPair(t *testing.T) {
	for seed := range uint64(24) {
		l := newLeague(20+3*int(seed), 2, seed)
		if seed%3 == 0 {
			l.withWagers()
		}
		for range 12 {
			l.skip(t, 3).churn(2, 100)
			r := refereeOf(l)
			if got, want := r.judge(l.pair(t)), r.judge(matchEveryPair(t, l.Request)); got.compare(want) != 0 {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
		}
	}
}

func matchEveryPair(t *testing.T, r Request) Round {
	f, err := newField(r)
	if err != nil {
		t.Fatal(err)
	}
	n := len(f.entrants)
	var edges []blossom.Edge
	for v := range n {
		for u := range v {
			edges = append(edges, blossom.Edge{U: u, V: v, Cost: blossom.NewCost(f.met.weight(u, v), 0, f.points[u]-f.points[v])})
		}
		if n%2 == 1 && f.entrants[v].Byes == slices.Min(f.byesOf(upTo(n))) {
			edges = append(edges, blossom.Edge{U: v, V: n, Cost: blossom.NewCost(0, f.burden[v], 0)})
		}
	}
	m, _ := blossom.Match(n+n%2, edges)
	var round Round
	for u, v := range m.Mate {
		if v == n {
			round.Byes = f.toIDs([]int{u})
		} else if u < v {
			round.Tables = append(round.Tables, f.toIDs([]int{u, v}))
		}
	}
	return round
}

func TestPowerDuelsTakeTheBestRankedOpponentThatAddsNoRepeat(t *testing.T) {
	for seed := range uint64(40) {
		l := newLeague(3+int(seed%8), 2, seed)
		l.Mode = Power
		l.play(t, 1)
		for range 11 {
			l.churn(2, 10)
			round, r := l.pair(t), refereeOf(l)
			// The bye's rule, then each player's opponent from the top.
			preference := func(round Round) (order []int) {
				rank := func(id int) int { return slices.Index(l.Players, *r.players[id]) }
				for _, id := range round.Byes {
					order = append(order, r.players[id].Byes, r.players[id].Missed, -rank(id))
				}
				for _, table := range round.Tables {
					order = append(order, max(rank(table[0]), rank(table[1])))
				}
				return slices.Concat([]int{r.judge(round).byes}, r.judge(round).repeats, order)
			}
			got := preference(round)
			r.everyRound(round, func(other Round) {
				if slices.Compare(preference(other), got) < 0 {
					t.Fatalf("%v is better than %v for %+v", other, round, l.Request)
				}
			})
			l.record(round)
		}
	}
}
