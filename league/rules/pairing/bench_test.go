package pairing

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
)

// stopwatch times each call of Pair.
type stopwatch struct {
	millis    []float64
	mostBytes uint64
	repeats   int
}

func (s *stopwatch) play(b *testing.B, l *league) {
	l.Seed = l.rng.Uint64()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	round, err := Pair(l.Request)
	s.millis = append(s.millis, time.Since(start).Seconds()*1000)
	runtime.ReadMemStats(&after)
	if err != nil {
		b.Fatal(err)
	}
	s.mostBytes = max(s.mostBytes, after.TotalAlloc-before.TotalAlloc)
	s.repeats += round.Quality.Repeats
	l.record(round)
}

// report gives memory as all that one call allocated, which its peak cannot exceed.
func (s *stopwatch) report(b *testing.B) {
	slices.Sort(s.millis)
	last := len(s.millis) - 1
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(s.millis[last/2], "median-ms")
	b.ReportMetric(s.millis[len(s.millis)*99/100], "p99-ms")
	b.ReportMetric(s.millis[last], "max-ms")
	b.ReportMetric(float64(s.mostBytes)/1e6, "max-MB")
	b.ReportMetric(float64(s.repeats)/float64(len(s.millis)), "repeats/round")
}

type scenario struct {
	players, size int
	wagers        bool
}

func (s scenario) String() string {
	scoring := map[bool]string{false: "points", true: "wagers"}[s.wagers]
	return fmt.Sprintf("tables-of-%d/%s/%d", s.size, scoring, s.players)
}

func (s scenario) league(seed int) *league {
	l := newLeague(s.players, s.size, uint64(seed))
	if s.wagers {
		l.withWagers()
	}
	return l
}

func scenarios(sizes, fields []int) (all []scenario) {
	for _, size := range sizes {
		for _, wagers := range []bool{false, true} {
			for _, players := range fields {
				all = append(all, scenario{players, size, wagers})
			}
		}
	}
	return all
}

// BenchmarkEvents times every round of events of the suggested length: 200 rounds or more in 1v1,
// and 100 or more in pods.
func BenchmarkEvents(b *testing.B) {
	for _, s := range scenarios([]int{2, 4}, []int{256, 1024, 4096}) {
		b.Run(s.String(), func(b *testing.B) {
			var watch stopwatch
			for seed := 0; len(watch.millis) < b.N*400/s.size; seed++ {
				l := s.league(seed)
				for after := Suggest(s.players, s.size > 2).Rounds - 1; after >= 0; after-- {
					l.RoundsAfter = after
					watch.play(b, l)
				}
			}
			watch.report(b)
		})
	}
}

// BenchmarkWorstCases times the last rounds of 64, in odd fields that are out of new opponents or
// nearly so, and in the largest.
func BenchmarkWorstCases(b *testing.B) {
	for _, s := range scenarios([]int{2, 3, 4, 5}, []int{23, 63, 255, 1023, 4095}) {
		b.Run(s.String(), func(b *testing.B) {
			var watch stopwatch
			for seed := range b.N {
				l := s.league(seed).skip(b, 61)
				for l.RoundsAfter = 2; l.RoundsAfter >= 0; l.RoundsAfter-- {
					watch.play(b, l)
				}
			}
			watch.report(b)
		})
	}
}

// BenchmarkLookingAhead times seasons planned for as long as they can stay clean, or far longer.
func BenchmarkLookingAhead(b *testing.B) {
	for _, c := range []struct{ players, size, rounds int }{
		{12, 2, 11}, {63, 2, 63}, {24, 4, 7}, {32, 4, 9}, {27, 3, 13}, {64, 3, 32}, {63, 4, 21}, {63, 5, 16},
	} {
		b.Run(fmt.Sprintf("tables-of-%d/%dx%d", c.size, c.players, c.rounds), func(b *testing.B) {
			var watch stopwatch
			for seed := range b.N {
				l := newLeague(c.players, c.size, uint64(seed))
				for l.RoundsAfter = c.rounds - 1; l.RoundsAfter >= 0; l.RoundsAfter-- {
					watch.play(b, l)
				}
			}
			watch.report(b)
		})
	}
}

// BenchmarkPodTargets fails if a target is missed over 50 events.
func BenchmarkPodTargets(b *testing.B) {
	for _, target := range podTargets {
		b.Run(fmt.Sprintf("%dx%d", target.players, target.rounds), func(b *testing.B) {
			repeats, spread := target.meet(b, 50*b.N)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(repeats, "repeats/event")
			b.ReportMetric(spread, "spread")
			b.ReportMetric(target.spread, "target-spread")
		})
	}
}

// BenchmarkLongLeagues plays a league of each size from 8 to 24, and reports how many end on the
// floor for repeats, and how far the others are from it.
func BenchmarkLongLeagues(b *testing.B) {
	for size := 3; size <= 5; size++ {
		for _, weeks := range []int{6, 9, 12} {
			b.Run(fmt.Sprintf("tables-of-%d/%d-weeks", size, weeks), func(b *testing.B) {
				var leagues, onFloor, worstRepeats, worstMost int
				for seed := range b.N {
					for players := 8; players <= 24; players++ {
						l := newLeague(players, size, uint64(seed))
						l.playPlanned(b, weeks)
						repeats, most := l.beyondFloor()
						worstRepeats, worstMost = max(worstRepeats, repeats), max(worstMost, most)
						if leagues++; repeats == 0 {
							onFloor++
						}
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(100*float64(onFloor)/float64(leagues), "%-on-floor")
				b.ReportMetric(float64(worstRepeats), "max-extra-repeats")
				b.ReportMetric(float64(worstMost), "max-extra-meetings")
			})
		}
	}
}

// BenchmarkQueue seats some of 200 regulars, who have played 20,000 tables.
func BenchmarkQueue(b *testing.B) {
	for _, s := range []scenario{{players: 8, size: 2}, {players: 200, size: 2}, {players: 8, size: 4}, {players: 40, size: 4}} {
		b.Run(s.String(), func(b *testing.B) {
			l := s.league(1)
			l.Mode = Random
			for range 20_000 {
				l.History = append(l.History, l.rng.Perm(200)[:s.size])
			}
			var watch stopwatch
			for range 20 * b.N {
				watch.play(b, l)
			}
			watch.report(b)
		})
	}
}
