package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// rehearse plans some rounds of a request, and gives its players' points and ranking.
func rehearse(r Request, rounds int) (rehearsal *Rehearsal, points []int64, ranking []int) {
	for _, p := range r.Players {
		ranking = append(ranking, p.ID)
	}
	points = make([]int64, 1+slices.Max(append(slices.Concat(r.History...), ranking...)))
	for _, p := range r.Players {
		points[p.ID] = p.Points
	}
	rehearsal = NewRehearsal(r, len(points), rand.NewPCG(r.Seed, 0))
	for range rounds {
		rehearsal.Add(Request{Mode: r.Mode, TableSize: r.TableSize, LeftoverByes: r.LeftoverByes}, ranking, false)
	}
	return rehearsal, points, ranking
}

func rehearseOnce(r Request) (Round, error) {
	rehearsal, points, ranking := rehearse(r, 1)
	rehearsal.Restart()
	round := rehearsal.rounds[0]
	_, err := round.Pair(points, ranking)
	return Round{Tables: round.Tables, Byes: round.Byes}, err
}

func TestARehearsalIsCloseToTheRealThing(t *testing.T) {
	for _, size := range []int{2, 4} {
		spread := map[bool]int64{}
		for seed := range uint64(6) {
			for _, rehearsed := range []bool{false, true} {
				l := newLeague(64, size, seed)
				l.rehearsed = rehearsed
				for range 5 {
					round, players := l.pair(t), l.byID()
					for _, table := range round.Tables {
						byPoints := func(a, b int) int { return int(players[a].Points - players[b].Points) }
						spread[rehearsed] += players[slices.MaxFunc(table, byPoints)].Points - players[slices.MinFunc(table, byPoints)].Points
					}
					l.record(round)
				}
				if total, _ := l.repeats(); total > 0 {
					t.Errorf("size %d, rehearsed %v: %d repeats", size, rehearsed, total)
				}
			}
		}
		if spread[true] > 2*spread[false] {
			t.Errorf("size %d: spreads are %v", size, spread)
		}
	}
}

func TestEveryRunOfARehearsalStartsAfresh(t *testing.T) {
	for _, c := range []struct {
		mode                  Mode
		players, size, rounds int
	}{{Swiss, 21, 2, 3}, {Random, 63, 4, 2}, {RoundRobin, 7, 2, 5}} {
		l := newLeague(c.players, c.size, 1)
		l.Mode, l.LeftoverByes = c.mode, true
		l.play(t, 2)
		rehearsal, points, ranking := rehearse(l.Request, c.rounds)
		for run := range 100 {
			rehearsal.Restart()
			tables, byes := slices.Clone(l.History), l.byes()
			for _, round := range rehearsal.rounds {
				if _, err := round.Pair(points, ranking); err != nil {
					t.Fatal(err)
				}
				tables = append(tables, round.Tables...)
				for _, id := range round.Byes {
					if byes[id]++; byes[id] > 1 {
						t.Fatalf("%+v, run %d: %d has a second bye", c, run, id)
					}
				}
			}
			for pair, times := range timesMet(tables) {
				if times > 1 {
					t.Fatalf("%+v, run %d: %v meet again", c, run, pair)
				}
			}
		}
	}
}

func TestARehearsalGivesEveryPairingItsChance(t *testing.T) {
	const players, runs = 8, 14_000
	rehearsal, points, ranking := rehearse(newLeague(players, 2, 1).Request, 1)
	round, times := rehearsal.rounds[0], map[idPair]int{}
	for range runs {
		rehearsal.Restart()
		round.line = append(round.line[:0], ranking...)
		if _, err := round.Pair(points, ranking); err != nil {
			t.Fatal(err)
		}
		for pair := range timesMet(round.Tables) {
			times[pair]++
		}
	}
	for pair, n := range times {
		if want := runs / (players - 1); n < want*9/10 || n > want*11/10 {
			t.Errorf("%v met %d times, want about %d", pair, n, want)
		}
	}
}
