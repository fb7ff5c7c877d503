// Package circuittest has the published circuits of the reference data, for tests of each way to reproduce them.
package circuittest

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"podium/league/rules/settings"
)

// Row is a line of a table, or with no rank, some points by hand.
type Row struct{ Rank, Player, Points string }

// Circuit is a real circuit, with its rules as Podium spells them.
type Circuit struct {
	Name      string
	Settings  []settings.Assignment
	Events    []string // paths
	ByHand    []Row
	published []Row
	tied      map[int]int // published ranks that the rules leave fully tied, and the rank that they share
}

// Published reads the circuits, or skips the test.
func Published(t *testing.T) []Circuit {
	root := os.Getenv("PODIUM_REFERENCE_DATA")
	if root == "" {
		t.Skip("PODIUM_REFERENCE_DATA is not set")
	}
	circuits := []Circuit{
		{Name: "oslo-2026-spring", tied: map[int]int{19: 18, 21: 20, 24: 23, 25: 23, 26: 23},
			Settings: []settings.Assignment{{Key: "count-best", Value: "7"}, {Key: "tiebreakers", Value: "4-0,3-0,3-1,events"}}},
		{Name: "spezia-2026",
			Settings: []settings.Assignment{{Key: "finish-points", Value: "3"}, {Key: "tiebreakers", Value: "events,wins,game-wins"}}},
	}
	for i := range circuits {
		c, dir := &circuits[i], filepath.Join(root, "circuits", circuits[i].Name)
		c.Events, _ = filepath.Glob(filepath.Join(dir, "events", "*.csv"))
		for _, cells := range rowsOf(t, filepath.Join(dir, "published.csv")) {
			c.published = append(c.published, Row{cells[0], cells[1], cells[2]})
			if len(cells) > 5 && cells[5] == "0" { // listed with no event
				c.ByHand = append(c.ByHand, Row{Player: cells[1], Points: "0"})
			}
		}
		if awards, _ := filepath.Glob(filepath.Join(dir, "awards.csv")); awards != nil {
			for _, cells := range rowsOf(t, awards[0]) {
				if cells[2] == "bounty" {
					c.ByHand = append(c.ByHand, Row{Player: cells[1], Points: cells[3]})
				}
			}
		}
	}
	return circuits
}

func rowsOf(t *testing.T, path string) [][]string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

// Check fails unless a table has the published players, points and ranks.
func (c Circuit) Check(t *testing.T, table []Row) {
	t.Helper()
	if len(table) != len(c.published) {
		t.Errorf("%d players, but %d are published", len(table), len(c.published))
	}
	got := map[string]Row{}
	for _, row := range table {
		got[row.Player] = row
	}
	for i, want := range c.published {
		if shared := c.tied[i+1]; shared != 0 {
			want.Rank = strconv.Itoa(shared)
		}
		if got[want.Player] != want {
			t.Errorf("got %v, want %v", got[want.Player], want)
		}
	}
}
