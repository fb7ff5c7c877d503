package bot_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// history is the tables of a league as names, with the winner first. A bye is a table of one.
type history [][]string

func (s history) of(player string) (wins, rounds float64, opponents []string) {
	for _, table := range s {
		if at := slices.Index(table, player); at >= 0 {
			rounds++
			opponents = slices.Concat(opponents, table[:at], table[at+1:])
			if at == 0 {
				wins++
			}
		}
	}
	return wins, rounds, opponents
}

func mean(players []string, figure func(string) float64) (sum float64) {
	for _, player := range players {
		sum += figure(player)
	}
	return sum / float64(len(players))
}

// figures works out a player's points and tiebreakers straight from the rules, for a season with
// no draws, only 2-0 matches, and no byes in pods.
func (s history) figures(preset, player string) []float64 {
	wins, rounds, opponents := s.of(player)
	winRate := func(floor float64) func(string) float64 {
		return func(player string) float64 {
			wins, rounds, _ := s.of(player)
			return 100 * max(floor, wins/rounds)
		}
	}
	switch preset {
	case "swiss":
		rate := winRate(1.0 / 3)
		return []float64{3 * wins, mean(opponents, rate), rate(player), mean(opponents, rate)}
	case "topdeck":
		return []float64{5 * wins, mean(opponents, winRate(1.0/5))}
	case "mmta":
		points := func(player string) float64 { wins, _, _ := s.of(player); return 7 * wins }
		withPhantoms := append(slices.Clone(opponents), make([]string, 3*int(rounds)-len(opponents))...)
		return []float64{7 * wins, winRate(0)(player), mean(slices.Compact(slices.Sorted(slices.Values(opponents))), points), mean(withPhantoms, func(player string) float64 {
			if player == "" {
				return 100.0 / 7
			}
			return winRate(1.0 / 7)(player)
		})}
	}
	gained := map[string]int{}
	for _, table := range s {
		for _, loser := range table[1:] {
			wager := (1000 + gained[loser]) * 7 / 100
			gained[loser] -= wager
			gained[table[0]] += wager
		}
	}
	return []float64{float64(1000 + gained[player])}
}

// played reads the tables from the export. The first to register, whose name sorts first, won each.
func (w *world) played() (s history) {
	rows, err := csv.NewReader(strings.NewReader(w.file("results.csv"))).ReadAll()
	w.check(err)
	tables := map[string][]string{}
	for _, row := range rows[1:] {
		key := fmt.Sprintf("%2s %2s", row[0], row[1])
		tables[key] = append(tables[key], row[2])
	}
	for _, key := range slices.Sorted(maps.Keys(tables)) {
		s = append(s, slices.Sorted(slices.Values(tables[key])))
	}
	return s
}

func TestASeasonEndsInTheRightStandings(t *testing.T) {
	t.Parallel()
	for preset, players := range map[string]int{"swiss": 9, "mmta": 14, "topdeck": 14, "hareruya": 14} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			const rounds = 4
			w := newWorld(t)
			w.run("Mod", "/league create name:Season preset:"+preset)
			w.register(players, "P%02d")
			for round := range rounds {
				w.run("Mod", "/pair")
				if round == 2 {
					w.check(w.Down())
					w.check(w.Up(w.ctx))
				}
				w.play()
			}
			if strings.Contains(w.run("Mod", "/league finish"), "[Finish]") {
				w.press("Mod", "Finish")
			}
			s, shown := w.played(), w.allPages("/standings")
			row := regexp.MustCompile("(?P<points>\\d+) \\d-\\d-\\d(?P<rest>.*)`(?: |\\n└ )(?P<name>P\\d\\d)")
			rows := row.FindAllStringSubmatch(shown, -1)
			if len(rows) != players || !strings.Contains(shown, "Final · After round 4") {
				t.Fatalf("the final standings are:\n%s", shown)
			}
			var above []float64
			for _, found := range rows {
				name := found[row.SubexpIndex("name")]
				want := s.figures(preset, name)
				if !slices.EqualFunc(strings.Fields(found[row.SubexpIndex("points")]+found[row.SubexpIndex("rest")]), want, func(text string, figure float64) bool {
					got, err := strconv.ParseFloat(text, 64)
					return err == nil && math.Abs(got-figure) < 0.0501
				}) {
					t.Errorf("%s should have %.2f in:\n%s", name, want, shown)
				}
				if above != nil && slices.CompareFunc(above, want, func(a, b float64) int { return int(math.Round((a - b) * 1e6)) }) < 0 {
					t.Errorf("%s is ranked too low in:\n%s", name, shown)
				}
				above = want
			}
		})
	}
}
