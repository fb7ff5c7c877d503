package view

import (
	"testing"

	"podium/league"
)

func TestFinalWithNothingPlayed(t *testing.T) {
	for players := range 3 {
		l := sheetLeague(t, players, "swiss")
		sheetRule(t, l, (*league.Edit).Finish)
		posts, draw := Final(l)
		text := sheetText(t, posts...)
		sheetShows(t, text, "Finished with nothing played.", "[Start next season]")
		sheetLacks(t, text, "champion")
		if draw != nil {
			t.Error("there is a chart")
		}
	}
}

func TestChartHasTheRanksThatTheStandingsShowed(t *testing.T) {
	l := sheetFive(t)
	sheetRule(t, l, func(e *league.Edit) error { _, err := e.AddPlayer(league.Member{Name: "Farah"}); return err })
	l = sheetRound(l, "Farah Ana 2-0", "Bo Cyrus 2-0", "Dee Emeka 2-1")
	var entrants []league.Entrant
	for _, p := range l.Entrants {
		entrants = append(entrants, *p)
	}
	for round := 1; round <= 3; round++ {
		for player, rank := range finalRanksAfter(l.Event(3), entrants, round) {
			if want, _ := l.StandingsAfter(round).Of(l.Entrants[player]); rank != want.Rank {
				t.Errorf("after round %d, %s is charted at %d and was %d", round, l.Entrants[player].Name, rank, want.Rank)
			}
		}
	}
}

func TestChartIsLeftOutOnlyWhenShufflingWouldTakeLong(t *testing.T) {
	sized := func(players, rounds int, settings ...string) int64 {
		l := sheetLeague(t, 0, "hareruya", settings...)
		l.Entrants, l.Rounds = make([]*league.Entrant, players), make([]*league.Round, rounds)
		return finalChartWork(l)
	}
	if sized(league.MaxPlayers, league.MaxRounds) > finalChartBudget || sized(256, 12, "shuffle=on") > finalChartBudget {
		t.Error("a league that is quick to rank gets no chart")
	}
	if sized(league.MaxPlayers, 12, "shuffle=on") <= finalChartBudget {
		t.Error("the largest shuffled league gets a chart")
	}
}

func BenchmarkFinalChart(b *testing.B) {
	for name, l := range map[string]*league.League{
		"largest":  sheetExtreme(b, league.MaxPlayers, league.MaxRounds, "swiss"),
		"shuffled": sheetExtreme(b, 256, 20, "hareruya", "shuffle=on"),
	} {
		b.Run(name, func(b *testing.B) {
			_, draw := Final(l)
			for b.Loop() {
				if _, err := draw(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
