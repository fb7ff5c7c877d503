package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"podium/league"
	"podium/league/files/sheet/games"
)

// records lists each player's wins, losses and draws, in the order of their names.
func records(l *league.League) (lines []string) {
	for _, row := range l.Standings().Rows {
		lines = append(lines, fmt.Sprintf("%s %d-%d-%d", row.Entrant.Name, row.Wins, row.Losses, row.Draws))
	}
	slices.Sort(lines)
	return lines
}

func TestFilesThatOrganisersPublished(t *testing.T) {
	root := os.Getenv("PODIUM_REFERENCE_DATA")
	if root == "" {
		t.Skip("PODIUM_REFERENCE_DATA is not set")
	}
	needs := map[string]Options{
		"elo-manager-night":       {Options: games.Options{Columns: "player,score,player"}},
		"guildmaster-order":       {Options: games.Options{Columns: "-,date,order,order,order,order,order,order,order,-"}, SkipBad: true},
		"sao-paulo-rc":            {Options: games.Options{Columns: "-,round,winner,player,player,score,-"}},
		"commander-history-seats": {SkipBad: true},
		"oslo-all-games":          {SkipBad: true},
		"oslo-weeks-xlsx":         {Options: games.Options{Sheet: "all"}},
	}
	files, _ := filepath.Glob(filepath.Join(root, "results", "*", "*"))
	files = slices.DeleteFunc(files, func(path string) bool { return filepath.Base(path) == "expected.csv" || filepath.Ext(path) == ".txt" })
	if len(files) == 0 {
		t.Fatal("no results files")
	}
	for _, path := range files {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			data, err := os.ReadFile(path)
			expected, err2 := os.ReadFile(filepath.Join(filepath.Dir(path), "expected.csv"))
			rows, err3 := csv.NewReader(bytes.NewReader(expected)).ReadAll()
			if err := errors.Join(err, err2, err3); err != nil {
				t.Fatal(err)
			}
			var want []string
			for _, row := range rows[1:] {
				want = append(want, row[0]+" "+strings.Join(row[1:], "-"))
			}
			slices.Sort(want)
			options, needed := needs[filepath.Base(filepath.Dir(path))]
			if _, err := Read(bytes.NewReader(data), Options{}); needed && err == nil {
				t.Error("read without its options")
			}
			file, err := Read(bytes.NewReader(data), options)
			if err != nil {
				t.Fatal(err)
			}
			t.Log(file.How, file.Notes, len(file.Skipped))
			l := adopted(t, file, opening).League
			for what, got := range map[string]*league.League{
				"imported": l, "results.csv": opened(t, written(t, WriteResults, l), Options{}), "league.json": opened(t, written(t, WriteLeague, l), Options{}),
			} {
				if diff := cmp.Diff(want, records(got)); diff != "" {
					t.Error(what, diff)
				}
			}
			exercise(t, file)
		})
	}
}
