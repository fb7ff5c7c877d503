package scoring

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

func scoresOf(e Event) []float64 {
	scores := make([]float64, e.Players)
	for _, row := range Rank(e).Rows {
		scores[row.Player] = row.Points
	}
	return scores
}

func shuffledRules() Rules {
	rules := hareruyaRules()
	rules.Shuffle = true
	return rules
}

func TestWorkedWagers(t *testing.T) {
	fixed, average := hareruyaRules(), hareruyaRules()
	average.AverageBye = true
	won, byes := []Table{pod(0, 1, 2, 3)}, []Table{all(Bye, 0), all(Bye, 1)}
	absentee := Table{Seats: append(all(Missed, 0).Seats, pod(1, 2, 3).Seats...)}
	for name, c := range map[string]struct {
		event Event
		want  []float64
	}{
		"win":                     {event(fixed, 4, won), []float64{1210, 930, 930, 930}},
		"even draw":               {event(fixed, 4, []Table{all(Draw, 0, 1, 2, 3)}), []float64{1000, 1000, 1000, 1000}},
		"remainder to first seat": {event(fixed, 4, won, []Table{all(Draw, 2, 0, 1, 3)}), []float64{1195, 934, 937, 934}},
		"fixed bye":               {event(fixed, 2, byes), []float64{1140, 1140}},
		"average bye":             {event(average, 4, won, byes), []float64{1420, 930, 930, 930}},
		"average bye first":       {event(average, 2, byes), []float64{1000, 1000}},
		"no winner":               {event(fixed, 3, []Table{all(Loss, 0, 1, 2)}), []float64{930, 930, 930}},
		"absentee":                {event(fixed, 4, []Table{absentee}), []float64{930, 1140, 930, 930}},
		"shuffled":                {event(shuffledRules(), 4, won, []Table{pod(1, 0, 2, 3)}), []float64{1135, 1135, 865, 865}},
	} {
		if got := scoresOf(c.event); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestWagerIsRoundedDownAtAnyScore(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 100_000 {
		score, percent := random.Int64N(1<<(1+random.IntN(51))), 1+random.Int64N(50)
		if got := newRate(percent).of(score); got != score*percent/100 {
			t.Fatalf("%d%% of %d = %d", percent, score, got)
		}
	}
}

func TestEndlessByesDoNotOverflow(t *testing.T) {
	for _, rules := range []Rules{hareruyaRules(), shuffledRules()} {
		rules.StartPoints, rules.WagerPercent = 1_000_000, 50
		e := event(rules, 1, slices.Repeat([][]Table{{all(Bye, 0)}}, 64)...)
		if got, want := scoresOf(e)[0], float64(1_000_000<<10+54*MaxByeGain); got != want {
			t.Errorf("shuffle %v: %v, want %v", rules.Shuffle, got, want)
		}
	}
}

// replayEach is shuffling done the plain way: every ordering from the start, on one core.
func replayEach(w *wagers) []uint64 {
	replay, opening := w.newReplay(), w.opening()
	for _, ordering := range w.listOrderings() {
		p := replay.fork(opening, 0)
		for _, round := range ordering {
			w.rounds[round].play(p)
		}
		replay.finish(p)
	}
	return replay.totals
}

func TestShufflingMatchesReplayingEachOrdering(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for rounds, sampled := range map[int]bool{8: false, 9: true, 20: true} {
		rules := shuffledRules()
		rules.AverageBye = true
		s := Rank(tidyEvent(rules, 9, rounds))
		if ledger, _ := s.Ledger(0); ledger.Orderings != MaxOrderings || ledger.Sampled != sampled {
			t.Errorf("%d rounds: %+v", rounds, ledger)
		}
		for player, total := range replayEach(s.wagers) {
			if got, want := s.Row(player).Points, mean(total, MaxOrderings); got != want {
				t.Errorf("%d rounds, player %d: %v, want %v", rounds, player, got, want)
			}
		}
	}
}

func TestRoundOrderDoesNotMatterWhenShuffled(t *testing.T) {
	for rounds, tolerance := range map[int]float64{8: 0, 12: 2} {
		e := tidyEvent(shuffledRules(), 12, rounds)
		forwards := scoresOf(e)
		slices.Reverse(e.Rounds)
		for player, score := range scoresOf(e) {
			if math.Abs(score-forwards[player]) > tolerance {
				t.Errorf("%d rounds, player %d: %v forwards, %v backwards", rounds, player, forwards[player], score)
			}
		}
	}
}

func TestSampleFollowsTheSeedAndKeepsPhasesApart(t *testing.T) {
	e := tidyEvent(shuffledRules(), 8, 14)
	e.Phases = []Rules{shuffledRules(), hareruyaRules(), shuffledRules()}
	phases := []int{0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 2}
	for i := range e.Rounds {
		e.Rounds[i].Phase = phases[i]
	}
	for _, ordering := range Rank(e).wagers.listOrderings() {
		for place, round := range ordering {
			if phases[round] != phases[place] || phases[place] == 1 && int(round) != place {
				t.Fatalf("ordering %v", ordering)
			}
		}
	}
	first, again := scoresOf(e), scoresOf(e)
	e.Seed++
	if other := scoresOf(e); !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("one seed gave %v and %v, another %v", first, again, other)
	}
}
