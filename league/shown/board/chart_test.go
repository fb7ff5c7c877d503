package board

import (
	"slices"
	"testing"

	"podium/league"
	"podium/league/rules/settings"
)

func TestChartIsLeftOutOnlyWhenShufflingWouldTakeLong(t *testing.T) {
	sized := func(players, rounds int, shuffle bool) int64 {
		data := league.Data{
			Entrants: slices.Repeat([]*league.Entrant{{}}, players),
			Phases:   []*league.Phase{{ID: 1, Settings: settings.Settings{Shuffle: shuffle}}, {ID: 2}}, // a plain phase to follow saves no work
		}
		for round := range rounds {
			data.Rounds = append(data.Rounds, &league.Round{Number: round + 1, Phase: 1})
		}
		return chartWork(league.FromData(data))
	}
	if sized(league.MaxPlayers, league.MaxRounds, false) > chartBudget || sized(256, 12, true) > chartBudget {
		t.Error("a league that is quick to rank gets no chart")
	}
	if sized(league.MaxPlayers, 12, true) <= chartBudget {
		t.Error("the largest shuffled league gets a chart")
	}
}
