package main

import (
	"encoding/csv"
	"os/exec"
	"strings"
	"testing"

	"podium/league/shown/circuit/circuittest"
)

func TestLeaderboardReproducesPublishedCircuits(t *testing.T) {
	for _, c := range circuittest.Published(t) {
		t.Run(c.Name, func(t *testing.T) {
			args, points := []string{"leaderboard", "--format=csv", "--points=-"}, "player,points\n"
			for _, a := range c.Settings {
				args = append(args, "--set", a.Key+"="+a.Value)
			}
			for _, row := range c.ByHand {
				points += row.Player + "," + row.Points + "\n"
			}
			podium := exec.CommandContext(t.Context(), "podium", append(args, c.Events...)...) // this binary, by TestMain
			podium.Stdin = strings.NewReader(points)
			out, err := podium.Output()
			if err != nil {
				t.Fatal(err)
			}
			rows, err := csv.NewReader(strings.NewReader(string(out))).ReadAll()
			if err != nil || !strings.HasPrefix(string(out), "rank,player,points,events") {
				t.Fatalf("%v in %s", err, out)
			}
			var table []circuittest.Row
			for _, cells := range rows[1:] {
				table = append(table, circuittest.Row{Rank: cells[0], Player: cells[1], Points: cells[2]})
			}
			c.Check(t, table)
		})
	}
}
