package scoring

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// unfinished takes the results off some of an event's tables, and the last rounds off altogether.
func unfinished(random *rand.Rand, e Event) Event {
	e.Rounds = slices.Clone(e.Rounds)
	paired := random.IntN(len(e.Rounds) + 1)
	for number := range e.Rounds {
		round := &e.Rounds[number]
		if round.Tables = slices.Clone(round.Tables); number >= paired {
			round.Tables = nil
		}
		for i, table := range round.Tables {
			if random.IntN(4) == 0 {
				round.Tables[i].Seats = slices.Clone(table.Seats)
				round.Tables[i].Seats[0].Outcome = Unsettled
			}
		}
	}
	return e
}

// finish supposes a result of every table that lacks one, and returns the event that this makes.
func finish(random *rand.Rand, p *Projection, e Event) Event {
	p.Restart()
	e.Rounds = slices.Clone(e.Rounds)
	for number, round := range e.Rounds {
		var supposed []Supposed
		tables := settledTables(round)
		open := slices.DeleteFunc(slices.Clone(round.Tables), Table.Settled)
		if round.Tables == nil {
			messyRounds(random, &e, round.Phase, 1)
			addHouseRules(random, &Event{Players: e.Players, Rounds: e.Rounds[len(e.Rounds)-1:]})
			open, e.Rounds = e.Rounds[len(e.Rounds)-1].Tables, e.Rounds[:len(e.Rounds)-1]
		}
		for _, table := range open {
			var players []int
			for _, seat := range table.Seats {
				players = append(players, seat.Player)
			}
			if !table.Settled() {
				table = decide(random, players)
			}
			rules, bonuses := &e.Phases[round.Phase], make([]int64, len(players))
			ending := NewEnding(table, rules)
			for seat := range bonuses {
				if table.Seats[seat].Bonus == 0 && rules.BonusCap > 0 {
					table.Seats[seat].Bonus = random.IntN(2)
					bonuses[seat] = int64(table.Seats[seat].Bonus)
				}
			}
			tables, supposed = append(tables, table), append(supposed, Supposed{players, ending, bonuses})
		}
		e.Rounds[number].Tables = tables
		p.Suppose(number, supposed)
	}
	return e
}

func cutOf(s *Standings, places int, contends []bool, steps int) *Cut {
	contenders := slices.DeleteFunc(playersOf(s), func(player int) bool { return !contends[player] })
	last := contenders[places-1]
	level := func(player int) bool { return s.Decide(player, last).Step >= steps }
	split := places < len(contenders) && level(contenders[places])
	c := &Cut{Line: int64(s.Row(last).Score)}
	if row := s.Row(last); s.RankBy == ByAverage {
		c.Line = averageKey(int64(row.Points), int64(row.Rounds))
	}
	for place, player := range contenders {
		if split && level(player) {
			c.Tied = append(c.Tied, player)
		} else if place < places {
			c.In = append(c.In, player)
		}
	}
	c.Seats = places - len(c.In)
	return c
}

func sortedCut(c *Cut) Cut {
	return Cut{slices.Sorted(slices.Values(c.In)), slices.Sorted(slices.Values(c.Tied)), c.Seats, c.Line}
}

func TestProjectionsAgreeWithRank(t *testing.T) {
	ties := 0
	for seed := range uint64(800) {
		random := rand.New(rand.NewPCG(seed, 2))
		e := Event{Players: 1 + random.IntN(20), Seed: seed}
		for phase := range 1 + random.IntN(2) {
			rules := randomPointRules(random, seed%3 == 0)
			if seed%2 == 1 {
				rules = randomHouseRules(random, rules)
			} else if seed%4 == 0 {
				rules = hareruyaRules()
				rules.WagerPercent, rules.AverageBye = 1+random.Int64N(50), oneOf(random, true, false)
			}
			e.Phases = append(e.Phases, rules)
			messyRounds(random, &e, phase, random.IntN(4))
		}
		if seed%2 == 1 || seed%8 == 0 {
			addHouseRules(random, &e)
		}
		e = unfinished(random, e)
		p := Project(e)
		for range 4 {
			want := Rank(finish(random, p, e))
			contends, contenders := make([]bool, e.Players), 0
			for player := range contends {
				if contends[player] = player == 0 || random.IntN(5) > 0; contends[player] {
					contenders++
				}
			}
			for places := 1; places <= contenders; places++ {
				steps := oneOf(random, len(want.Chain), random.IntN(len(want.Chain)+1))
				got, want := sortedCut(p.Cut(places, contends, steps, func(int) bool { return true })), sortedCut(cutOf(want, places, contends, steps))
				if ties += len(got.Tied); !reflect.DeepEqual(got, want) {
					t.Fatalf("seed %d, %d places, %d steps: got %+v, want %+v", seed, places, steps, got, want)
				}
			}
			if got := p.Order(seed); !slices.Equal(got, playersOf(want)) {
				t.Fatalf("seed %d: got %v, want %v", seed, got, playersOf(want))
			}
		}
	}
	if ties < 1000 {
		t.Errorf("only %d players were tied across a line", ties)
	}
}

func TestJoinAddsEveryTotal(t *testing.T) {
	other := record{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}
	r := other
	if r.join(&other); r != (record{2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22}) {
		t.Errorf("got %+v", r)
	}
}
