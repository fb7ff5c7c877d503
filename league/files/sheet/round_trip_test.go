package sheet

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"podium/league"
	"podium/league/rules/settings"
)

var seasons = flag.Int("seasons", 2, "random seasons of each kind")

func TestLeagueFileLosesNothing(t *testing.T) {
	same := cmp.Options{cmpopts.EquateEmpty(), cmpopts.IgnoreFields(league.Header{}, "Creator", "Due"), cmp.AllowUnexported(settings.Settings{})}
	same = append(same, cmpopts.IgnoreFields(league.Entrant{}, "Merges")) // what takes a merge back stays on its server
	// An import posts what is open anew, and its players' time runs from those posts.
	toldAgain := cmp.Options{cmpopts.IgnoreFields(league.Window{}, "Told"), cmpopts.IgnoreFields(league.Proceedings{}, "Called")}
	eachMoment(t, *seasons, func(s *season) {
		text := written(s.t, WriteLeague, s.League)
		file := mustRead(s.t, text, Options{})
		if diff := cmp.Diff(s.Data(), file.Data, same); diff != "" || !file.JSON {
			s.t.Fatal(diff)
		}
		again := adopted(s.t, file, s.now).League
		if diff := cmp.Diff(s.Data(), again.Data(), same, toldAgain) + cmp.Diff(fileGrid(s.League), fileGrid(again)); diff != "" {
			s.t.Fatal(diff)
		}
	})
}

// figures lists the standings of those who have a result, without their ranks.
func figures(l *league.League) (lines []string) {
	for _, row := range l.Standings().Rows {
		if row.Rounds > 0 {
			lines = append(lines, fmt.Sprintf("%v %v %d-%d-%d %d %.9f", row.Entrant.Name+row.Entrant.Account, row.Points, row.Wins, row.Losses, row.Draws, row.Byes, row.Values))
		}
	}
	return lines
}

func playoffOf(l *league.League) (lines []string) {
	if playoff := l.Playoff(); playoff != nil {
		for _, id := range playoff.Seeds {
			lines = append(lines, fmt.Sprint(playoff.Style, l.Entrant(id).Name))
		}
	}
	tables := slices.SortedFunc(slices.Values(l.PlayoffTables()), func(a, b *league.Table) int { return a.Slot - b.Slot })
	for _, t := range tables {
		lines = append(lines, fmt.Sprint(t.Slot, t.Round, t.Number, t.Settled(), t.Result().Games(), len(t.Present())))
	}
	return lines
}

func TestResultsFileRanksTheSame(t *testing.T) {
	playoffs := 0
	eachMoment(t, *seasons, func(s *season) {
		text := written(s.t, WriteResults, s.League)
		file := mustRead(s.t, text, Options{Settings: &s.ScoredPhase().Settings, Seed: s.Seed})
		again := league.FromData(file.Data)
		want, got := figures(s.League), figures(again)
		if len(again.Entrants()) < len(s.Entrants()) { // someone has no seat, so the lots fall differently
			slices.Sort(want)
			slices.Sort(got)
		}
		// A seed of open play may have no game, and so no row.
		if s.Playoff() != nil && !slices.ContainsFunc(s.Playoff().Seeds, func(id int) bool { return len(s.TablesOf(s.Entrant(id))) == 0 }) {
			want, got = append(want, playoffOf(s.League)...), append(got, playoffOf(again)...)
			playoffs++
		}
		if diff := cmp.Diff(want, got); diff != "" {
			s.t.Fatal(diff, text)
		}
		moved := adopted(s.t, file, s.now)
		for range 5 {
			moved.step()
		}
		if err := moved.validate(); err != nil {
			s.t.Fatal(err)
		}
	})
	if playoffs == 0 {
		t.Error("no season reached a playoff")
	}
}

func TestExportPacksOnlyWhatIsTooLarge(t *testing.T) {
	l := largeLeague(t, "swiss", 64, 6)
	plainResults, plainLeague := written(t, WriteResults, l), written(t, WriteLeague, l) // the first has a deck in every row
	for maxSize, want := range map[int][]string{
		len(plainResults):     {"results.csv", "standings.csv", "league.json"},
		len(plainResults) - 1: {"results.csv.gz", "standings.csv", "league.json"},
		len(plainLeague) - 1:  {"results.csv.gz", "standings.csv", "league.json.gz"},
	} {
		files, err := Export(l, maxSize)
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range files {
			if file.Name != want[i] || len(file.Data) > maxSize {
				t.Errorf("within %d: %s of %d bytes, want %s", maxSize, file.Name, len(file.Data), want[i])
			}
		}
		for _, file := range []Attachment{files[0], files[2]} {
			read, err := Read(bytes.NewReader(file.Data), Options{Seed: l.Seed})
			if err != nil || !slices.Equal(figures(l), figures(league.FromData(read.Data))) {
				t.Errorf("%s ranks differently: %v", file.Name, err)
			}
		}
	}
	if _, err := Export(l, 100); err == nil {
		t.Error("files were given that cannot be attached")
	}
}

func TestLargestLeagueComesBack(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	t.Parallel()
	l := largeLeague(t, "swiss", league.MaxPlayers, league.MaxRounds)
	files, err := Export(l, 10<<20)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []Attachment{files[0], files[2]} {
		read, err := Read(bytes.NewReader(file.Data), Options{})
		if err != nil || len(read.Data.Tables) != len(l.Tables()) {
			t.Errorf("%s: %d of %d tables: %v", file.Name, len(read.Data.Tables), len(l.Tables()), err)
		}
	}
}
