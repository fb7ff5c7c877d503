package simulate

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// settingsOf reads a preset and its settings, as in "swiss rounds=3 cut=4".
func settingsOf(t testing.TB, text string) settings.Settings {
	t.Helper()
	words := strings.Fields(text)
	plan, err := settings.New(words[0])
	check(t, err)
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		plan, err = plan.With(settings.Assignment{Key: key, Value: value})
		check(t, err)
	}
	return plan
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// seasonAfter plays some rounds of a season.
func seasonAfter(t testing.TB, plan string, players, rounds int, seed uint64) *season {
	t.Helper()
	s, err := newSeason(settingsOf(t, plan), players, seed)
	check(t, err)
	for range rounds {
		check(t, s.pair())
		check(t, s.settle())
	}
	return s
}

// draft makes an edit that nobody is asked to confirm, and leaves the league as it was.
func draft(t testing.TB, l *league.League, operate func(*league.Edit) error) *league.Edit {
	t.Helper()
	e, err := progress.Draft(l, league.Member{Name: "Mod"}, time.Unix(2e9, 0), func(e *league.Edit) error {
		e.Sure = true
		return operate(e)
	})
	check(t, err)
	return e
}

func change(t testing.TB, l *league.League, operate func(*league.Edit) error) {
	t.Helper()
	draft(t, l, operate).Commit()
}

func set(key, value string) func(*league.Edit) error {
	return func(e *league.Edit) error {
		_, err := manage.SetAll(e, []settings.Assignment{{Key: key, Value: value}}, "")
		return err
	}
}

func TestStatsMatchTheTables(t *testing.T) {
	for plan, players := range map[string]int{"swiss rounds=9": 7, "mmta rounds=4": 10, "hareruya rounds=3 leftovers=byes": 9} {
		l, stats, err := Play(settingsOf(t, plan), players, 3, nil)
		check(t, err)
		var want Stats
		met, tables := map[[2]int]bool{}, 0.0
		for _, table := range l.Tables() {
			var points []float64
			for _, a := range table.Present() {
				points = append(points, l.StandingsAfter(table.Round-1).Scoring.Row(a-1).Points)
				for _, b := range table.Others(a) {
					if a < b && met[[2]int{a, b}] {
						want.Repeats++
					}
					met[[2]int{a, b}] = true
				}
			}
			if table.Round > 1 && !table.Solo() {
				want.MeanSpread += slices.Max(points) - slices.Min(points)
				tables++
			}
		}
		want.MeanSpread /= tables
		if want.Repeats == 0 || stats.Repeats != want.Repeats || math.Abs(stats.MeanSpread-want.MeanSpread) > 1e-9 {
			t.Errorf("%s: got %+v, want %+v with some repeats", plan, stats, want)
		}
		if !l.PlayedOut() || len(l.Undecided()) > 0 {
			t.Errorf("%s: the season is not played out", plan)
		}
	}
}

func TestTheSeedDecidesTheSeason(t *testing.T) {
	tables := func(seed uint64) []*league.Table {
		l, _, err := Play(settingsOf(t, "swiss rounds=4"), 13, seed, nil)
		check(t, err)
		return l.Tables()
	}
	if first := tables(1); !reflect.DeepEqual(first, tables(1)) || reflect.DeepEqual(first, tables(2)) {
		t.Error("a seed must give its own season, every time")
	}
}

func TestSkillIsEqualAndDrawsAreRare(t *testing.T) {
	for _, plan := range []string{"swiss rounds=4 pairing=random", "mmta rounds=8 pairing=random"} {
		l, _, err := Play(settingsOf(t, plan), 1000, 1, nil)
		check(t, err)
		firstSeat := map[scoring.Outcome]float64{}
		for _, table := range l.Tables() {
			firstSeat[table.Seats[0].Outcome] += 1 / float64(len(l.Tables()))
		}
		wins := 0.95 / float64(l.Settings().TableSize())
		if math.Abs(firstSeat[scoring.Draw]-0.05) > 0.015 || math.Abs(firstSeat[scoring.Win]-wins) > 0.035 {
			t.Errorf("%s: the first seat gets %v", plan, firstSeat)
		}
	}
}

func TestSeasonRefusals(t *testing.T) {
	for _, c := range []struct {
		plan    string
		players int
		want    string
	}{
		{"swiss rounds=3", 1, "from 2 to 4096"},
		{"mmta rounds=3", 2, "from 3 to 4096"},
		{"swiss rounds=3", 4097, "not 4097"},
		{"swiss", 8, "from 1 to 64 rounds"},
		{"swiss pairing=open", 8, "Open play"},
	} {
		_, _, err := Play(settingsOf(t, c.plan), c.players, 1, nil)
		wantRefusal(t, err, c.want)
	}
}
