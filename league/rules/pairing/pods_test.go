package pairing

import (
	"fmt"
	"slices"
	"testing"
)

func TestPodsEqualBruteForce(t *testing.T) {
	for seed := range uint64(48) {
		l := newLeague(4+int(seed%8), 3+int(seed%3), seed)
		l.LeftoverByes = seed >= 24
		if seed%5 == 0 {
			l.withWagers()
		}
		l.playAgainstBruteForce(t, 6, 10)
	}
}

func TestTableSizes(t *testing.T) {
	// By field size from 1: the tables, then any byes. A dash is a refusal.
	for _, c := range []struct {
		size int
		byes bool
		want []string
	}{
		{2, false, []string{"-", "2", "2+1", "22", "22+1"}},
		{3, false, []string{"-", "-", "3", "4", "5", "33", "43", "44", "333", "433", "443", "3333", "4333"}},
		{4, false, []string{"-", "-", "3", "4", "5", "33", "43", "44", "333", "433", "443", "444", "4333"}},
		{5, false, []string{"-", "-", "3", "4", "5", "33", "43", "44", "54", "55", "443", "444", "544"}},
		{3, true, []string{"-", "-", "3", "3+1", "3+2", "33", "33+1", "33+2", "333", "333+1", "333+2", "3333", "3333+1"}},
		{4, true, []string{"-", "-", "3", "4", "4+1", "4+2", "4+3", "44", "44+1", "44+2", "44+3", "444", "444+1"}},
		{5, true, []string{"-", "-", "3", "4", "5", "5+1", "5+2", "5+3", "5+4", "55", "55+1", "55+2", "55+3"}},
	} {
		for i, want := range c.want {
			l := newLeague(i+1, c.size, 1)
			l.LeftoverByes = c.byes
			if got := describeSizes(Pair(l.Request)); got != want {
				t.Errorf("%d players, size %d, byes %v: got %s, want %s", i+1, c.size, c.byes, got, want)
			}
		}
	}
}

func describeSizes(round Round, err error) (text string) {
	if err != nil {
		return "-"
	}
	slices.SortFunc(round.Tables, func(a, b []int) int { return len(b) - len(a) })
	for _, table := range round.Tables {
		text += fmt.Sprint(len(table))
	}
	if len(round.Byes) > 0 {
		text += fmt.Sprint("+", len(round.Byes))
	}
	return text
}

func TestPowerPodsFollowRank(t *testing.T) {
	l := newLeague(12, 4, 1)
	l.Mode = Power
	l.History = [][]int{{0, 1, 2, 3}}
	round := l.pair(t)
	for i, table := range round.Tables {
		if got := slices.Sorted(slices.Values(table)); !slices.Equal(got, upTo(12)[4*i:4*i+4]) {
			t.Errorf("table %d is %v", i+1, got)
		}
	}
	wantReasons(t, round, RepeatByRank)
}

func TestLeftoversGoRoundInALargeField(t *testing.T) {
	for variant := range 4 {
		l := newLeague(101, 4+variant/2, 1)
		l.LeftoverByes = variant%2 == 1
		l.play(t, 4)
		r := refereeOf(l)
		for _, p := range l.Players {
			if p.Byes > 1 || r.shortPods(p.ID) > 1 {
				t.Errorf("player %d had %d byes and %d short pods", p.ID, p.Byes, r.shortPods(p.ID))
			}
		}
	}
}

// podTarget is the mean spread to stay under, with no repeats, in pods of four.
type podTarget struct {
	players, rounds int
	spread          float64
}

var podTargets = []podTarget{
	{16, 4, 6.4}, {16, 5, 8.1}, {24, 5, 6.3}, {32, 5, 3.7}, {64, 5, 1.3}, {64, 7, 2.3}, {128, 6, 0.85}, {256, 7, 0.55},
}

// meet plays an event for each seed, and returns the means.
func (p podTarget) meet(t testing.TB, seeds int) (repeats, spread float64) {
	for seed := range seeds {
		l := newLeague(p.players, 4, uint64(seed))
		spread += meanSpread(l.playPlanned(t, p.rounds)) / float64(seeds)
		total, _ := l.repeats()
		repeats += float64(total) / float64(seeds)
	}
	if repeats > 0 || spread > p.spread {
		t.Errorf("%+v: %.2f repeats an event, and a spread of %.3f", p, repeats, spread)
	}
	return repeats, spread
}

// BenchmarkPodTargets covers the whole table.
func TestPodsMeetTheirTargets(t *testing.T) {
	podTargets[0].meet(t, 50)
	podTargets[1].meet(t, 50)
	podTargets[4].meet(t, 6)
	podTargets[7].meet(t, 1)
}

// beyondFloor compares a league's repeats, and the most that a pair has met, with what counting
// seats and pairs shows to be the least. That floor is not always within reach.
func (l *league) beyondFloor() (repeats, most int) {
	meetings, pairs := 0, len(l.Players)*(len(l.Players)-1)/2
	for _, times := range timesMet(l.History) {
		meetings += times
	}
	repeats, most = l.repeats()
	return repeats - max(0, meetings-pairs), most - (meetings+pairs-1)/pairs
}

// BenchmarkLongLeagues covers every size.
func TestLongLeaguesSpreadTheirRepeats(t *testing.T) {
	for _, c := range []struct{ players, size, rounds int }{
		{8, 4, 7}, {10, 3, 12}, {12, 4, 8}, {13, 4, 12}, {14, 5, 12}, {15, 3, 12}, {16, 4, 12}, {19, 4, 9},
	} {
		l := newLeague(c.players, c.size, 1)
		l.playPlanned(t, c.rounds)
		if repeats, most := l.beyondFloor(); repeats > 0 || most > 0 {
			t.Errorf("%+v: beyond the floor by %d repeats, and by %d meetings of one pair", c, repeats, most)
		}
	}
}
