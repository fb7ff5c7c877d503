// Command pairing plays 1v1 events and prints some of their rounds as JSON, with the time that
// each took to pair, so that pairing.mjs can give another pairer the same rounds.
package main

import (
	"cmp"
	"encoding/json"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"podium/league/rules/pairing"
)

// player has the fields that tournament-pairings reads.
type player struct {
	ID           int   `json:"id"`
	Score        int64 `json:"score"`
	PairedUpDown bool  `json:"pairedUpDown"`
	Avoid        []int `json:"avoid"`
}

type sample struct {
	Round       int      `json:"round"`
	Players     []player `json:"players"`
	Millis      float64  `json:"millis"`
	SquaredGaps float64  `json:"squaredGaps"`
}

type event struct {
	players, rounds int
	seeds           uint64
	sampleEvery     int // rounds; the peer needs many seconds for one of the largest
}

func main() {
	var samples []sample
	for _, e := range []event{{16, 4, 50, 1}, {64, 6, 20, 1}, {256, 8, 5, 1}, {1024, 10, 1, 5}} {
		for seed := range e.seeds {
			samples = append(samples, e.play(rand.New(rand.NewPCG(seed, 0)))...)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(samples); err != nil {
		log.Fatal(err)
	}
}

func (e event) play(rng *rand.Rand) (samples []sample) {
	players := make([]player, e.players)
	for id := range players {
		players[id] = player{ID: id, Avoid: []int{}}
	}
	var history [][]int
	for number := 1; number <= e.rounds; number++ {
		r := pairing.Request{History: history, Mode: pairing.Swiss, TableSize: 2, Seed: rng.Uint64()}
		for _, p := range players {
			r.Players = append(r.Players, pairing.Player{ID: p.ID, Points: p.Score})
		}
		slices.SortStableFunc(r.Players, func(a, b pairing.Player) int { return cmp.Compare(b.Points, a.Points) })
		round, millis := timePair(r)
		if number%e.sampleEvery == 0 {
			samples = append(samples, sample{number, slices.Clone(players), millis, round.Quality.SquaredGaps})
		}
		for _, table := range round.Tables {
			playMatch(rng, &players[table[0]], &players[table[1]])
		}
		history = append(history, round.Tables...)
	}
	return samples
}

// timePair returns the mean of several runs, so that garbage collection is counted.
func timePair(r pairing.Request) (round pairing.Round, millis float64) {
	const runs = 20
	start := time.Now()
	for range runs {
		var err error
		if round, err = pairing.Pair(r); err != nil {
			log.Fatal(err)
		}
	}
	return round, time.Since(start).Seconds() * 1000 / runs
}

// playMatch assumes equal skill and 5% draws.
func playMatch(rng *rand.Rand, a, b *player) {
	if a.Score != b.Score {
		a.PairedUpDown, b.PairedUpDown = true, true
	}
	a.Avoid, b.Avoid = append(a.Avoid, b.ID), append(b.Avoid, a.ID)
	switch {
	case rng.Float64() < 0.05:
		a.Score++
		b.Score++
	case rng.IntN(2) == 0:
		a.Score += 3
	default:
		b.Score += 3
	}
}
