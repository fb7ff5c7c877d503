package view

import (
	"bytes"
	"testing"

	"podium/league"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/shown/board"
)

func TestFinalWithNothingPlayed(t *testing.T) {
	for players := range 3 {
		l := newLeague(t, players, "swiss")
		moderate(t, l, progress.Finish)
		posts, draw := english.finalMessages(l)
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
	moderate(t, l, func(e *league.Edit) error { _, err := roster.AddPlayer(e, league.Member{Name: "Farah"}); return err })
	l = withRound(l, "Farah Ana 2-0", "Bo Cyrus 2-0", "Dee Emeka 2-1")
	leader := l.Standings().Rows[0].Entrant.ID
	moderate(t, l, func(e *league.Edit) error { return roster.Drop(e, e.Entrant(leader), false) })
	moderate(t, l, progress.Finish)
	for place, line := range chartLines(board.Chart(l)()) {
		p := l.Standings().Rows[place].Entrant
		for round := 1; round <= 3; round++ {
			if want, _ := l.StandingsAfter(round).Of(p); line.Ranks[round-1] != want.Rank {
				t.Errorf("after round %d, %s is charted at %d and was %d", round, p.Name, line.Ranks[round-1], want.Rank)
			}
		}
		if line.Name != p.Name || line.Dropped != (place == 0) || line.Champion != (place == 0) {
			t.Errorf("the chart has %+v in place %d", line, place+1)
		}
	}
}

func TestHonoursSayWhatBecameOfTheFinal(t *testing.T) {
	rule := func(side int, result string) func(*league.Edit) error {
		return func(e *league.Edit) error {
			return play.SetResult(e, e.PlayoffTables()[0], league.Typed{Side: side, Text: result})
		}
	}
	for want, c := range map[string]struct {
		preset string
		decide func(*league.Edit) error
	}{
		"**Bo** is the champion!\nWon the final against Ana.":            {"swiss", rule(2, "2-0")},
		"**Bo** is the champion!\nThe final was won by forfeit.":         {"swiss", func(e *league.Edit) error { return roster.Drop(e, e.Entrant(1), true) }},
		"**Ana** is the champion!\nThe final was won by forfeit.":        {"swiss", rule(2, "forfeit")},
		"**Ana** is the champion!\nWon the final against Bo, Cyrus and ": {"mmta", rule(1, "win")},
		"**Ana** is the champion!\nThe final was drawn, so the title":    {"mmta", rule(2, "draw")},
		"The playoff ended undecided.":                                   {"swiss", progress.Finish},
	} {
		l := withRound(newLeague(t, 4, c.preset, "last-tiebreak=entry"), "Ana", "Bo", "Cyrus", "Dee")
		moderate(t, l, func(e *league.Edit) error {
			return progress.Cut(e, progress.CutRequest{Size: e.Settings().TableSize()})
		})
		moderate(t, l, c.decide)
		posts, _ := english.finalMessages(l)
		shows(t, textOf(t, posts...), want)
	}
}

func TestABarredWinnerHasNoTitleAnywhere(t *testing.T) {
	l := fivePlayers(t)
	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 2}) })
	playStage(t, l)
	m, draw := english.bracketMessage(l)
	crowned := drawn(t, m, draw)
	moderate(t, l, progress.Reopen)
	moderate(t, l, func(e *league.Edit) error { return roster.Drop(e, e.Entrant(1), true) })
	moderate(t, l, progress.Finish)

	posts, _ := english.finalMessages(l)
	m, draw = english.bracketMessage(l)
	for _, text := range []string{textOf(t, posts...), textOf(t, m)} {
		shows(t, text, "There is no champion")
		lacks(t, text, "🏆", "Won the final")
	}
	lacks(t, textOf(t, english.Status(l, l.Entrant(1), nil, nil)), "Champion")
	if bytes.Equal(crowned, drawn(t, m, draw)) || board.Chart(l)()[0].Champion {
		t.Error("a picture still crowns them")
	}
}

func BenchmarkFinalChart(b *testing.B) {
	for name, l := range map[string]*league.League{
		"largest":  extremeLeague(b, league.MaxPlayers, league.MaxRounds, "swiss"),
		"shuffled": extremeLeague(b, 256, 20, "hareruya", "shuffle=on"),
	} {
		b.Run(name, func(b *testing.B) {
			_, draw := english.finalMessages(l)
			for b.Loop() {
				if _, err := draw(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
