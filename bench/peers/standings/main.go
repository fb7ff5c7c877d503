// Standings is Podium's side of standings.sh. It reads a scoring.Event as JSON and
// writes the median time to rank it, with each player's points.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"
	"time"

	"podium/league/rules/scoring"
)

func main() {
	var event scoring.Event
	if err := json.NewDecoder(os.Stdin).Decode(&event); err != nil {
		log.Fatal(err)
	}
	var standings *scoring.Standings
	var times []time.Duration
	for began := time.Now(); time.Since(began) < 2*time.Second; {
		start := time.Now()
		standings = scoring.Rank(event)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)

	result := struct {
		Milliseconds float64   `json:"milliseconds"`
		Points       []float64 `json:"points"`
	}{Milliseconds: times[len(times)/2].Seconds() * 1000}
	for player := range event.Players {
		result.Points = append(result.Points, standings.Row(player).Points)
	}
	if err := json.NewEncoder(os.Stdout).Encode(result); err != nil {
		log.Fatal(err)
	}
}
