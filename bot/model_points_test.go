package bot_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// auditPoints wants results.csv to give the points of standings.csv: when it is read back, and when it is added up by the rules.
func (m *model) auditPoints(files map[string]sandbox.File) {
	l := m.league
	if !slices.ContainsFunc(m.games, (*realGame).counts) {
		return
	}
	results := files["results.csv"].Data
	file, err := sheet.Parse(results, sheet.Options{Settings: &l.Phase(1).Settings, Seed: l.Seed})
	m.check(err)
	var again bytes.Buffer
	m.check(sheet.WriteStandings(&again, league.FromData(file.Data)))
	figures := func(standings []byte) map[string]string {
		figures := map[string]string{}
		for _, row := range m.rowsOf(standings) {
			if row["wins"]+row["losses"]+row["draws"] != "000" {
				figures[row["player"]] = row["points"] + " " + row["average"] + row["rating"]
			}
		}
		return figures
	}
	if want, got := figures(files["standings.csv"].Data), figures(again.Bytes()); !maps.Equal(want, got) {
		m.fault(nil, "wrong points", "results.csv gives other points:\n%s", cmp.Diff(want, got))
	}
	if l.Standings().Phase.Settings.Wagers() {
		return
	}
	totals := addUp(l, m.rowsOf(results))
	for _, row := range m.rowsOf(files["standings.csv"].Data) {
		if want := totals[row["player"]]; number(row["points"]) != want {
			m.fault(nil, "wrong points", "%s has %s points, not %d, from\n%s", row["player"], row["points"], want, results)
		}
	}
}

// addUp scores the latest table from the rows of results.csv, by the rules as the docs give them.
func addUp(l *league.League, rows []map[string]string) map[string]int {
	totals, scores, from := map[string]int{}, map[string][]int{}, l.TableStart(l.LastRound())
	for _, row := range rows {
		switch player := row["player"]; {
		case row["stage"] == "playoff", from > 1 && number(row["round"]) < from:
		case row["result"] == "points":
			totals[player] += number(row["bonus"])
		default:
			phase, _ := l.FindPhase(row["phase"])
			table := slices.DeleteFunc(slices.Clone(rows), func(other map[string]string) bool {
				return other["stage"] != row["stage"] || other["round"] != row["round"] || other["table"] != row["table"]
			})
			scores[player] = append(scores[player], worth(&phase.Settings, row, table)+number(row["bonus"]))
		}
	}
	for player, own := range scores {
		slices.Sort(own)
		if best := l.Standings().Phase.Settings.CountBest; best > 0 {
			own = own[max(0, len(own)-best):]
		}
		totals[player] += sum(own)
	}
	return totals
}

func worth(s *settings.Settings, row map[string]string, table []map[string]string) int {
	place := func(row map[string]string) int { // a sheet may name only the winner
		return max(number(row["place"]), map[string]int{"win": 1, "draw": 1, "loss": 2}[row["result"]])
	}
	decided := slices.ContainsFunc(table, func(other map[string]string) bool { return place(other) == 1 })
	if !s.ByPlace() || !decided || place(row) == 0 {
		rules := s.Rules()
		return map[string]int{"win": rules.Win, "draw": s.Draw, "loss": s.Loss, "bye": rules.Bye, "missed": min(0, s.Loss)}[row["result"]]
	}
	list := s.Places[max(0, slices.IndexFunc(s.Places, func(list []int) bool { return len(list) == len(table) }))]
	var covered []int
	for _, other := range table {
		if place(other) == place(row) {
			covered = append(covered, list[min(place(row)+len(covered), len(list))-1])
		}
	}
	average := float64(sum(covered)) / float64(len(covered))
	return map[scoring.Sharing]int{
		scoring.AverageUp: int(math.Ceil(average)), scoring.AverageDown: int(math.Floor(average)),
		scoring.Higher: slices.Max(covered), scoring.Lower: slices.Min(covered),
	}[s.SharedPlaces]
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// auditCircuit wants a circuit of one event to give the points of its table. An earlier season has been taken out of it.
func (m *model) auditCircuit() {
	table := m.league.Standings()
	for _, row := range table.Rows {
		played := m.latest(func(g *realGame) bool {
			return slices.Contains(g.came, row.Entrant.Name) && g.played && g.counts() && g.bySilence == ""
		})
		if played == nil || row.Wins+row.Draws == row.Byes || table.Shuffled || m.league.TableStart(table.Round) > 1 {
			continue
		}
		reply := m.orders("/leaderboard player:" + row.Entrant.Name).Text()
		if want := fmt.Sprintf("with **%v point", row.Points); !strings.Contains(strings.ReplaceAll(reply, `\`, ""), want) {
			m.fault(nil, "wrong points", "the circuit does not have %s %s", row.Entrant.Name, want)
		}
	}
}
