package scoring

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func benchmarkRank(b *testing.B, name string, build func() Event) {
	b.Run(name, func(b *testing.B) {
		e := build()
		b.ReportAllocs()
		for b.Loop() {
			Rank(e)
		}
	})
}

func benchmarkSizes(b *testing.B, name string, rules Rules, build func(Rules, int, int) Event, sizes ...[2]int) {
	for _, size := range sizes {
		benchmarkRank(b, fmt.Sprintf("%s/%dx%d", name, size[0], size[1]), func() Event { return build(rules, size[0], size[1]) })
	}
}

func BenchmarkRank(b *testing.B) {
	benchmarkSizes(b, "swiss", swissRules(), tidyEvent, [2]int{64, 6}, [2]int{1024, 10}, [2]int{4096, 10}, [2]int{4096, 64})
	benchmarkSizes(b, "mmta", mmtaRules(), tidyEvent, [2]int{64, 6}, [2]int{4096, 64})
	benchmarkSizes(b, "hareruya", hareruyaRules(), tidyEvent, [2]int{64, 6}, [2]int{4096, 64})
}

func BenchmarkOpenPlay(b *testing.B) {
	sizes := [][2]int{{4096, 5000}, {4096, 20000}, {40, 20000}}
	benchmarkSizes(b, "swiss", swissRules(), openEvent, sizes...)
	benchmarkSizes(b, "mmta", mmtaRules(), openEvent, sizes...)
	benchmarkSizes(b, "hareruya", hareruyaRules(), openEvent, sizes...)
}

func BenchmarkHouseRules(b *testing.B) {
	housed := func(build func(Rules, int, int) Event) func(Rules, int, int) Event {
		return func(rules Rules, players, length int) Event {
			e := build(rules, players, length)
			addHouseRules(rand.New(rand.NewPCG(1, 2)), &e)
			return e
		}
	}
	places := placeRules(AverageUp, []int{4, 3, 2, 1}, []int{3, 2, 1})
	best := places
	best.CountBest = 7
	for i, rules := range []Rules{places, best, ratingRules(places), ratingRules(swissRules())} {
		name := []string{"places", "best-7", "elo-pods", "elo-1v1"}[i]
		benchmarkSizes(b, name, rules, housed(tidyEvent), [2]int{1024, 10})
		benchmarkSizes(b, name+"-open", rules, housed(openEvent), [2]int{1024, 20000})
	}
}

func BenchmarkShuffle(b *testing.B) {
	b.Run("replay-each/256x8", func(b *testing.B) {
		w := Rank(tidyEvent(shuffledRules(), 256, 8)).wagers
		for b.Loop() {
			replayEach(w)
		}
	})
	benchmarkSizes(b, "exact", shuffledRules(), tidyEvent, [2]int{256, 8})
	benchmarkSizes(b, "sampled", shuffledRules(), tidyEvent, [2]int{64, 12}, [2]int{4096, 64})
}
