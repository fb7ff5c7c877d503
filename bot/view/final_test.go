package view

import (
	"slices"
	"testing"

	"podium/league"
)

func TestFinalWithNothingPlayed(t *testing.T) {
	for players := range 3 {
		l := newLeague(t, players, "swiss")
		moderate(t, l, (*league.Edit).Finish)
		posts, draw := finalMessages(l)
		text := textOf(t, posts...)
		shows(t, text, "Finished with nothing played.", "[Start next season]")
		lacks(t, text, "champion")
		if draw != nil {
			t.Error("there is a chart")
		}
	}
}

func TestChartHasTheRanksThatTheStandingsShowed(t *testing.T) {
	l := fivePlayers(t)
	moderate(t, l, func(e *league.Edit) error { _, err := e.AddPlayer(league.Member{Name: "Farah"}); return err })
	l = withRound(l, "Farah Ana 2-0", "Bo Cyrus 2-0", "Dee Emeka 2-1")
	var entrants []league.Entrant
	for _, p := range l.Entrants() {
		entrants = append(entrants, *p)
	}
	for round := 1; round <= 3; round++ {
		for player, rank := range ranksAfter(l.Event(3), entrants, round) {
			if want, _ := l.StandingsAfter(round).Of(l.Entrants()[player]); rank != want.Rank {
				t.Errorf("after round %d, %s is charted at %d and was %d", round, l.Entrants()[player].Name, rank, want.Rank)
			}
		}
	}
}

func TestChartIsLeftOutOnlyWhenShufflingWouldTakeLong(t *testing.T) {
	sized := func(players, rounds int, settings ...string) int64 {
		data := newLeague(t, 0, "hareruya", settings...).Data()
		data.Entrants, data.Rounds = slices.Repeat([]*league.Entrant{{}}, players), slices.Repeat([]*league.Round{{Phase: 1}}, rounds)
		data.Phases = append(data.Phases, &league.Phase{ID: 2, Settings: newSettings(t, "hareruya")}) // a plain phase to follow saves no work
		return chartWork(league.Open(data))
	}
	if sized(league.MaxPlayers, league.MaxRounds) > chartBudget || sized(256, 12, "shuffle=on") > chartBudget {
		t.Error("a league that is quick to rank gets no chart")
	}
	if sized(league.MaxPlayers, 12, "shuffle=on") <= chartBudget {
		t.Error("the largest shuffled league gets a chart")
	}
}

func BenchmarkFinalChart(b *testing.B) {
	for name, l := range map[string]*league.League{
		"largest":  extremeLeague(b, league.MaxPlayers, league.MaxRounds, "swiss"),
		"shuffled": extremeLeague(b, 256, 20, "hareruya", "shuffle=on"),
	} {
		b.Run(name, func(b *testing.B) {
			_, draw := finalMessages(l)
			for b.Loop() {
				if _, err := draw(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
