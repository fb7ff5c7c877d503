package sheet

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"podium/league"
)

// byPlayer reads a standings file as figures by player and heading.
func byPlayer(t *testing.T, text string) map[string]map[string]float64 {
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	players := map[string]map[string]float64{}
	for _, record := range records[1:] {
		players[record[nameCell]] = map[string]float64{}
		for i, heading := range records[0] {
			players[record[nameCell]][heading], _ = strconv.ParseFloat(record[i], 64)
		}
	}
	return players
}

func contents(t *testing.T, dir, name string) string {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPublishedEvents(t *testing.T) {
	root := os.Getenv("PODIUM_REFERENCE_DATA")
	if root == "" {
		t.Skip("PODIUM_REFERENCE_DATA is not set")
	}
	files, _ := filepath.Glob(filepath.Join(root, "events", "*", "results.csv"))
	if len(files) == 0 {
		t.Fatalf("no events under %s", root)
	}
	for _, file := range files {
		dir := filepath.Dir(file)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			o, tolerance, gameFloor := Options{}, 1e-7, 0.0 // Melee's seventh decimal can be one out
			switch platform, _, _ := strings.Cut(filepath.Base(dir), "-"); platform {
			case "pods":
				o.Preset = "topdeck"
			case "manatraders": // three decimals, and gw published without the floor
				o.Set, tolerance, gameFloor = assignments("floor=0.33"), 0.5001e-3, 0.33
			}
			l := opened(t, contents(t, dir, "results.csv"), o)
			got, published := byPlayer(t, written(t, WriteStandings, l)), byPlayer(t, contents(t, dir, "standings.csv"))
			if len(got) != len(published) {
				t.Fatalf("%d players, %d published", len(got), len(published))
			}
			for player, figures := range published {
				for key, want := range figures {
					if key == "gw" {
						want = max(want, gameFloor)
					}
					if key != "rank" && math.Abs(got[player][key]-want) > tolerance {
						t.Errorf("%s: %s is %v, published %v", player, key, got[player][key], want)
					}
				}
			}
			if l.Settings().Pods() { // which publishes its order, and no percentages
				checkOrder(t, l.Standings(), published)
			}
		})
	}
}

func checkOrder(t *testing.T, s *league.Standings, published map[string]map[string]float64) {
	for i, above := range s.Rows {
		for _, below := range s.Rows[i+1:] {
			if published[above.Entrant.Name]["rank"] > published[below.Entrant.Name]["rank"] && !s.Tied(above, below) {
				t.Errorf("%s is above %s, and was published below", above.Entrant.Name, below.Entrant.Name)
			}
		}
	}
}
