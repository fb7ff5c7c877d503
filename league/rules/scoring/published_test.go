package scoring

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type csvRow map[string]string

// number reads an empty cell as 0.
func (r csvRow) number(column string) float64 {
	n, _ := strconv.ParseFloat(r[column], 64)
	return n
}

func readCSV(t *testing.T, dir, name string) (rows []csvRow) {
	t.Helper()
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := csvRow{}
		for i, heading := range records[0] {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func readEvent(t *testing.T, dir string, rules Rules) (Event, map[string]int) {
	t.Helper()
	outcomes := map[string]Outcome{"win": Win, "loss": Loss, "draw": Draw, "bye": Bye, "missed": Missed}
	e, players := event(rules, 0), map[string]int{}
	var previous csvRow
	for _, row := range readCSV(t, dir, "results.csv") {
		if _, known := players[row["player"]]; !known {
			players[row["player"]] = e.Players
			e.Players++
		}
		if row["round"] != previous["round"] {
			e.Rounds, previous = append(e.Rounds, Round{}), nil
		}
		round := &e.Rounds[len(e.Rounds)-1]
		if row["table"] == "" || row["table"] != previous["table"] {
			round.Tables = append(round.Tables, Table{GameDraws: int(row.number("game_draws"))})
		}
		table := &round.Tables[len(round.Tables)-1]
		table.Seats = append(table.Seats, Seat{Player: players[row["player"]], Outcome: outcomes[row["result"]], GameWins: int(row.number("game_wins"))})
		previous = row
	}
	return e, players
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
		t.Run(filepath.Base(dir), func(t *testing.T) { checkPublished(t, dir) })
	}
}

// excused reports whether two players may be published the other way round: they are fully
// tied, or the platform let rounding split equal fractions, as with 0.5555556 and 0.5555555.
func excused(s *Standings, d Decision, above, below csvRow) bool {
	return d.Reason == ByLot || slices.ContainsFunc(s.Chain[:max(d.Step, 0)], func(level Tiebreaker) bool {
		return above.number(level.Key) > below.number(level.Key)
	})
}

func checkPublished(t *testing.T, dir string) {
	platform, _, _ := strings.Cut(filepath.Base(dir), "-")
	rules, tolerance, inOrder := swissRules(), 1e-7, true // Melee's seventh decimal can be one out
	switch platform {
	case "pods":
		rules = topdeckRules()
	case "manatraders": // three decimals, and ranked after its playoff
		rules.Floor, tolerance, inOrder = Fraction{33, 100}, 0.5001e-3, false
	}
	e, players := readEvent(t, dir, rules)
	s, published := Rank(e), readCSV(t, dir, "standings.csv")
	if len(published) != e.Players {
		t.Fatalf("%d players published, %d in the results", len(published), e.Players)
	}
	for place, want := range published {
		row := s.Row(players[want["player"]])
		for _, below := range published[place+1:] {
			if d := s.Decide(row.Player, players[below["player"]]); inOrder && d.Ahead != row.Player && !excused(s, d, want, below) {
				t.Errorf("%v is published above %v, but %+v", want, below, d)
			}
		}
		if platform == "pods" {
			if float64(row.Wins-row.Byes) != want.number("wins") || float64(row.Draws) != want.number("draws") || float64(row.Losses) != want.number("losses") {
				t.Errorf("record %+v, published %v", row, want)
			}
			continue
		}
		if row.Points != want.number("points") {
			t.Errorf("%v points, published %v", row.Points, want)
		}
		for step, tiebreaker := range s.Chain {
			figure := want.number(tiebreaker.Key)
			if tiebreaker.Key == "gw" && platform == "manatraders" { // published without the floor
				figure = max(figure, rules.Floor.Float())
			}
			if math.Abs(row.Values[step]-figure) > tolerance {
				t.Errorf("%s: %s is %v, published %v", want["player"], tiebreaker.Key, row.Values[step], figure)
			}
		}
	}
}
