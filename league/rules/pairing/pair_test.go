package pairing

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func withPoints(tableSize int, points ...int64) *league {
	l := newLeague(len(points), tableSize, 1)
	for i, p := range points {
		l.Players[i].Points = p
	}
	return l
}

func wantReasons(t *testing.T, round Round, want ...Reason) {
	t.Helper()
	var got []Reason
	for _, note := range round.Quality.Notes {
		got = append(got, note.Reason)
		for _, id := range note.Players {
			if !slices.Contains(round.Tables[note.Table], id) {
				t.Errorf("%+v names someone who is not at %v", note, round.Tables[note.Table])
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("reasons are %v, want %v, for %v", got, want, round.Tables)
	}
}

func TestBadRequestsNameTheirFault(t *testing.T) {
	for want, spoil := range map[string]func(*Request){
		`mode "dutch"`:    func(r *Request) { r.Mode = "dutch" },
		"not 1":           func(r *Request) { r.TableSize = 1 },
		"not 6":           func(r *Request) { r.TableSize = 6 },
		"1v1 only":        func(r *Request) { r.Mode = RoundRobin },
		"2 is listed":     func(r *Request) { r.Players[3].ID = 2 },
		"limit is 4096":   func(r *Request) { r.Players = make([]Player, MaxPlayers+1) },
		ErrTooFew.Error(): func(r *Request) { r.Players = nil },
	} {
		r := newLeague(8, 4, 1).Request
		spoil(&r)
		if _, err := Pair(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Pair(newLeague(2, 4, 1).Request); !errors.Is(err, ErrTooFew) {
		t.Errorf("two players for a pod: %v", err)
	}
}

func TestTheSameRequestGivesTheSameRoundAndIsLeftAlone(t *testing.T) {
	for _, size := range []int{2, 3, 4} {
		build := func() Request {
			r := newLeague(22, size, 1).skip(t, 3).Request
			r.RoundsAfter = 1
			return r
		}
		r := build()
		first, _ := Pair(r)
		second, _ := Pair(r)
		if !reflect.DeepEqual(first, second) || !reflect.DeepEqual(r, build()) {
			t.Errorf("size %d: %v, then %v", size, first, second)
		}
	}
}

func TestEveryModePairsSmallFieldsForALongTime(t *testing.T) {
	for _, mode := range []Mode{Swiss, Power, Random, RoundRobin} {
		for size := 2; size <= 5 && (mode != RoundRobin || size == 2); size++ {
			for n := 3; n <= 13; n++ {
				l := newLeague(n, size, uint64(n))
				l.Mode, l.LeftoverByes, l.RoundsAfter = mode, n%2 == 0, n%3
				for round := range 64 {
					l.rehearsed = round%8 > 1
					l.churn(3, 13)
					l.play(t, 1)
				}
			}
		}
	}
}

func TestLargeFieldsPairAfter64Rounds(t *testing.T) {
	for _, c := range []struct{ players, size int }{{MaxPlayers, 2}, {1023, 4}} {
		round := newLeague(c.players, c.size, 1).skip(t, 63).pair(t)
		if q := round.Quality; q.Repeats > 0 || c.size == 2 && !q.Proven {
			t.Errorf("%+v: %d repeats, proven %v", c, q.Repeats, q.Proven)
		}
	}
}

func TestExtremePointsDoNotOverflow(t *testing.T) {
	for _, top := range []int64{1e15, math.MaxInt64} {
		l := withPoints(2, top, top/10*9, top/2, top/10*4, 1, 0)
		l.History = [][]int{{0, 1}}
		round := l.pair(t)
		if met := timesMet(round.Tables); met[idPair{0, 2}] != 1 || met[idPair{1, 3}] != 1 || round.Quality.Proven != (top == 1e15) {
			t.Errorf("top score %d: %+v", top, round)
		}
	}
}

func TestAQueueWithALongHistoryAvoidsItsUsualOpponents(t *testing.T) {
	for _, size := range []int{2, 4} {
		l := newLeague(2*size, size, 1)
		l.Mode = Random
		for range 10_000 {
			l.History = append(l.History, upTo(size), l.rng.Perm(40)[:size])
		}
		round := l.pair(t)
		for _, table := range round.Tables {
			if usual := slices.DeleteFunc(slices.Clone(table), func(id int) bool { return id >= size }); len(usual) != size/2 {
				t.Errorf("size %d: %v", size, round.Tables)
			}
		}
	}
}

func TestCountsTooVariedToWeighExactlyClaimNoProof(t *testing.T) {
	l := newLeague(12, 2, 1)
	for b := range 12 {
		for a := range b {
			l.History = append(l.History, slices.Repeat([][]int{{a, b}}, 1+pairIndex(a, b))...)
		}
	}
	round := l.pair(t)
	wantReasons(t, round, slices.Repeat([]Reason{RepeatNotAvoided}, 6)...)
	if round.Quality.Proven {
		t.Error("the round is called proven")
	}
}

func TestEntryOrderGivesNoEdge(t *testing.T) {
	const trials = 2000
	for _, c := range []struct {
		mode    Mode
		n, size int
	}{{Swiss, 5, 2}, {Power, 5, 2}, {Random, 5, 2}, {RoundRobin, 5, 2}, {Swiss, 7, 4}, {Power, 7, 4}} {
		r := newLeague(c.n, c.size, 1).Request
		r.Mode = c.mode
		leftOver, opens, meetsFirst := make([]int, c.n), make([]int, c.n), make([]int, c.n)
		for r.Seed = range uint64(trials) {
			round, _ := Pair(r)
			opens[round.Tables[0][0]]++
			for _, table := range append(round.Tables, round.Byes) {
				for _, id := range table {
					if len(table) < c.size {
						leftOver[id]++
					}
					if slices.Contains(table, 0) {
						meetsFirst[id]++
					}
				}
			}
		}
		for _, counts := range [][]int{leftOver, opens, meetsFirst[1:]} {
			if slices.Max(counts)-slices.Min(counts) > trials/20 {
				t.Errorf("%+v: uneven counts %v", c, counts)
			}
		}
	}
}

func TestRandomIgnoresPoints(t *testing.T) {
	l := withPoints(2, 9, 9, 0, 0)
	l.Mode = Random
	var tables [][]int
	for range 30 {
		round := l.pair(t)
		wantReasons(t, round)
		tables = append(tables, round.Tables...)
	}
	if met := timesMet(tables); len(met) != 6 {
		t.Errorf("only these met: %v", met)
	}
}

func TestTablesAreNumberedFromTheTop(t *testing.T) {
	for _, size := range []int{2, 4} {
		l := newLeague(23, size, 1).skip(t, 2)
		var ranks []int
		for _, table := range l.pair(t).Tables {
			ranks = append(ranks, slices.IndexFunc(l.Players, func(p Player) bool { return slices.Contains(table, p.ID) }))
		}
		if !slices.IsSorted(ranks) {
			t.Errorf("best ranks by table: %v", ranks)
		}
	}
}

func TestSeatOneGoesToWhoeverHasHadItLeast(t *testing.T) {
	for size := 2; size <= 5; size++ {
		l := newLeague(11, size, 1)
		firsts := map[int]int{}
		for range 10 {
			for _, table := range l.play(t, 1)[0].Tables {
				if slices.ContainsFunc(table, func(id int) bool { return firsts[id] < firsts[table[0]] }) {
					t.Fatalf("%v after %v", table, firsts)
				}
				firsts[table[0]]++
			}
		}
	}
}

func TestAPodThatStaysTogetherTakesEverySeatInTurn(t *testing.T) {
	for size := 2; size <= 5; size++ {
		l := newLeague(size, size, 1)
		l.play(t, 2*size)
		sat := map[[2]int]int{}
		for _, table := range l.History {
			for seat, id := range table {
				if sat[[2]int{id, seat}]++; sat[[2]int{id, seat}] > 2 {
					t.Fatalf("uneven seats: %v", l.History)
				}
			}
		}
	}
}

func TestSeatBalanceNeverCausesARematch(t *testing.T) {
	// 0 and 1 have always gone first, and have met both of those who never have.
	l := newLeague(4, 2, 1)
	l.History = [][]int{{0, 2}, {1, 3}, {0, 3}, {1, 2}}
	if round := l.pair(t); round.Quality.Repeats > 0 {
		t.Errorf("got %v", round.Tables)
	}
}

func TestFivePlayersWithAwardedByes(t *testing.T) {
	for _, awarded := range []int{1, 4} {
		l := newLeague(5, 2, 1)
		for i := range awarded {
			l.Players[i].Byes = 1
		}
		for range 20 {
			if round := l.pair(t); len(round.Byes) != 1 || round.Byes[0] < awarded {
				t.Errorf("%d awarded: byes are %v", awarded, round.Byes)
			}
		}
	}
}

func TestNotesSayWhy(t *testing.T) {
	wantReasons(t, withPoints(2, 3, 3, 0, 0).pair(t))
	wantReasons(t, withPoints(2, 3, 3, 3, 0).pair(t), OddGroup)
	wantReasons(t, withPoints(4, 7, 0, 0, 0).pair(t))

	leadersApart := withPoints(2, 6, 6, 3, 3)
	leadersApart.History = [][]int{{2, 3}}
	wantReasons(t, leadersApart.pair(t), AvoidsRepeat, AvoidsRepeat)

	again := withPoints(2, 3, 0)
	again.History = [][]int{{0, 1}}
	round := again.pair(t)
	wantReasons(t, round, UnavoidableRepeat, OddGroup)
	if q := round.Quality; q.Repeats != 1 || q.PairDowns != 1 || q.MeanSpread != 3 || q.SquaredGaps != 9 || !q.Proven {
		t.Errorf("quality is %+v", q)
	}

	crowded := newLeague(40, 4, 1).skip(t, 11).pair(t).Quality
	if crowded.Proven || crowded.Notes[0].Reason != RepeatNotAvoided {
		t.Errorf("a search that proved nothing claims %+v", crowded)
	}
}
