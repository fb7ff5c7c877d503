package view

import (
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
)

func TestPairingsShowResultsAndPostsDoNot(t *testing.T) {
	l := withRound(fivePlayers(t), "Bo Ana 2-1", "Dee Emeka 2-0", "Cyrus")
	l.Rounds()[2].Open, l.Rounds()[2].Deadline = true, testNow
	shows(t, reader(t)(english.Pairings(l, l.Entrant(5), 0, 0)),
		"**Round 3**\nPlay by "+stampWithWait(testNow),
		"`1` **Bo** 2-1 Ana\n└ rematch\n`2` **Dee** 2-0 Emeka ◀ you\n\n**Bye**: Cyrus",
		"The first name plays first.", "[◀ Round 2][Share]")
	shows(t, textOf(t, english.pairingsMessages(l, 3)...),
		stampWithWait(testNow), "`1` Bo vs Ana\n└ rematch\n`2` Dee vs Emeka\n\n**Bye**: Cyrus", "`/report`", "[My table]")

	first := reader(t)(english.Pairings(l, nil, 1, 0))
	shows(t, first, "**Round 1** · closed")
	lacks(t, first, "rematch")
	lacks(t, reader(t)(english.Pairings(fivePlayers(t, "toss=off"), nil, 0, 0)), "plays first")
	refusesWith(t, "no round 4")(english.Pairings(l, nil, 4, 0))
	refusesWith(t, "paired yet")(english.Pairings(newLeague(t, 2, "swiss"), nil, 0, 0))
}

func TestPairingsShowPodsBySeat(t *testing.T) {
	l := withRound(newLeague(t, 7, "mmta"), "Ana Bo Cyrus Dee", "Emeka Farah Gus")
	l = withRound(l, "Ana Emeka Bo", "Cyrus Farah Dee Gus")
	shows(t, reader(t)(english.Pairings(l, l.Entrant(2), 0, 0)),
		"**Table 1**\n`1` **Ana** · won\n`2` Emeka\n`3` Bo ◀ you\n└ rematch: seats 1+3\n\n**Table 2**", "seats 1+3, 2+4", "Seat 1 plays first.")
}

func TestPairingsShowWhereAReportStands(t *testing.T) {
	l, read := newLeague(t, 3, "swiss"), reader(t)
	moderate(t, l, func(e *league.Edit) error { return roster.PlanNext(e, e.Entrant(3), league.SitsOut) })
	moderate(t, l, func(e *league.Edit) error { return roster.SetDeck(e, e.Entrant(1), "Mono_Red") })
	moderate(t, l, func(e *league.Edit) error {
		return roster.SetDeck(e, e.Entrant(2), "https://www.example.com/decks/a_b")
	})
	moderate(t, l, func(e *league.Edit) error { _, err := progress.Pair(e, false); return err })
	shows(t, read(english.Pairings(l, nil, 0, 0)), "**Skips**: Cyrus")
	lacks(t, read(english.Pairings(l, nil, 0, 0)), "Mono", "example")
	moderate(t, l, func(e *league.Edit) error {
		_, err := manage.SetAll(e, []settings.Assignment{{Key: "decks", Value: "public"}}, "")
		return err
	})
	shows(t, read(english.Pairings(l, nil, 0, 0)), `Mono\_Red`, "[example.com](https://www.example.com/decks/a_b)")

	for i, state := range []string{"reported, not yet confirmed", "disputed"} {
		editAs(t, l, l.Entrant(i+1).Member, func(e *league.Edit) error {
			return report.Submit(e, e.TablesIn(1)[0], league.Typed{Side: i + 1, Text: "2-0"})
		})
		text := read(english.Pairings(l, nil, 0, 0))
		shows(t, text, state)
		lacks(t, text, "2-0")
	}
}

func TestPairingsOpenOnTheViewersTable(t *testing.T) {
	l := playedSeason(t, 64, "swiss", "rounds=1")
	viewer := l.Entrant(l.TablesIn(1)[24].Seats[1].Entrant)
	shows(t, reader(t)(english.Pairings(l, viewer, 0, 0)), "`25` ", "◀ you", "Page 3 of 4")
}

func TestOpenPlayListsTheLatestGamesFirst(t *testing.T) {
	l, read := extremeLeague(t, 8, 30, "hareruya", "pairing=open"), reader(t)
	shows(t, read(english.Pairings(l, nil, 0, 0)), "30 games counted, latest first\n\n**Game 30**", "**Game 27**", "Page 1 of 8")
	shows(t, read(english.Pairings(l, nil, 5, 0)), "**Game 5** ◀", "Page 7 of 8")
	shows(t, textOf(t, english.pairingsMessages(l, 0)...), "**Game 30**", "· won")
	refusesWith(t, "no game 31")(english.Pairings(l, nil, 31, 0))

	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 4}) })
	m, err := english.Pairings(l, nil, 0, 0)
	shows(t, read(m, err), "**Final**")
	shows(t, read(english.Pairings(l, nil, actionOf(t, m, "◀ Games").Number(0), 0)), "**Game 30**", "[Playoff ▶]")
}
