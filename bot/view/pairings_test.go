package view

import (
	"testing"

	"podium/league"
)

func TestPairingsShowResultsAndPostsDoNot(t *testing.T) {
	l := sheetRound(sheetFive(t), "Bo Ana 2-1", "Dee Emeka 2-0", "Cyrus")
	l.Rounds[2].Open, l.Rounds[2].Deadline = true, sheetNow
	sheetShows(t, sheetReader(t)(Pairings(l, l.Entrant(5), 0, 0)),
		"**Round 3**\nPlay by "+whenAndIn(sheetNow),
		"`1` **Bo** 2-1 Ana\n└ rematch\n`2` **Dee** 2-0 Emeka ◀ you\n\n**Bye**: Cyrus",
		"The first name plays first.", "[◀ Round 2][Share]")
	sheetShows(t, sheetText(t, PairingsPosts(l, 3)...),
		whenAndIn(sheetNow), "`1` Bo vs Ana\n└ rematch\n`2` Dee vs Emeka\n\n**Bye**: Cyrus", "`/report`", "[My table]")

	first := sheetReader(t)(Pairings(l, nil, 1, 0))
	sheetShows(t, first, "**Round 1** · closed")
	sheetLacks(t, first, "rematch")
	sheetLacks(t, sheetReader(t)(Pairings(sheetFive(t, "toss=off"), nil, 0, 0)), "plays first")
	sheetRefusal(t, "no round 4")(Pairings(l, nil, 4, 0))
	sheetRefusal(t, "paired yet")(Pairings(sheetLeague(t, 2, "swiss"), nil, 0, 0))
}

func TestPairingsShowPodsBySeat(t *testing.T) {
	l := sheetRound(sheetLeague(t, 7, "mmta"), "Ana Bo Cyrus Dee", "Emeka Farah Gus")
	l = sheetRound(l, "Ana Emeka Bo", "Cyrus Farah Dee Gus")
	sheetShows(t, sheetReader(t)(Pairings(l, l.Entrant(2), 0, 0)),
		"**Table 1**\n`1` **Ana** · won\n`2` Emeka\n`3` Bo ◀ you\n└ rematch: seats 1+3\n\n**Table 2**", "seats 1+3, 2+4", "Seat 1 plays first.")
}

func TestPairingsShowWhereAReportStands(t *testing.T) {
	l, read := sheetLeague(t, 3, "swiss"), sheetReader(t)
	sheetRule(t, l, func(e *league.Edit) error { return e.PlanNext(e.Entrant(3), league.SitsOut) })
	sheetRule(t, l, func(e *league.Edit) error { return e.SetDeck(e.Entrant(1), "Mono_Red") })
	sheetRule(t, l, func(e *league.Edit) error { return e.SetDeck(e.Entrant(2), "https://www.example.com/decks/a_b") })
	sheetRule(t, l, func(e *league.Edit) error { _, err := e.Pair(false); return err })
	sheetShows(t, read(Pairings(l, nil, 0, 0)), "**Skips**: Cyrus")
	sheetLacks(t, read(Pairings(l, nil, 0, 0)), "Mono", "example")
	sheetRule(t, l, func(e *league.Edit) error { return e.Set("decks", "public", "") })
	sheetShows(t, read(Pairings(l, nil, 0, 0)), `Mono\_Red`, "[example.com](https://www.example.com/decks/a_b)")

	for i, state := range []string{"reported, not yet confirmed", "disputed"} {
		sheetEdit(t, l, l.Entrant(i+1).Member, func(e *league.Edit) error {
			return e.ReportResult(e.TablesIn(1)[0], league.Typed{Side: i + 1, Text: "2-0"})
		})
		text := read(Pairings(l, nil, 0, 0))
		sheetShows(t, text, state)
		sheetLacks(t, text, "2-0")
	}
}

func TestPairingsOpenOnTheViewersTable(t *testing.T) {
	l := sheetSeason(t, 64, "swiss", "rounds=1")
	viewer := l.Entrant(l.TablesIn(1)[24].Seats[1].Entrant)
	sheetShows(t, sheetReader(t)(Pairings(l, viewer, 0, 0)), "`25` ", "◀ you", "Page 3 of 4")
}

func TestOpenPlayListsTheLatestGamesFirst(t *testing.T) {
	l, read := sheetExtreme(t, 8, 30, "hareruya", "pairing=open"), sheetReader(t)
	sheetShows(t, read(Pairings(l, nil, 0, 0)), "30 games counted, latest first\n\n**Game 30**", "**Game 27**", "Page 1 of 8")
	sheetShows(t, read(Pairings(l, nil, 5, 0)), "**Game 5** ◀", "Page 7 of 8")
	sheetShows(t, sheetText(t, PairingsPosts(l, 0)...), "**Game 30**", "· won")
	sheetRefusal(t, "no game 31")(Pairings(l, nil, 31, 0))

	sheetRule(t, l, func(e *league.Edit) error { return e.Cut(league.CutRequest{Size: 4}) })
	m, err := Pairings(l, nil, 0, 0)
	sheetShows(t, read(m, err), "**Final**")
	sheetShows(t, read(Pairings(l, nil, sheetButton(t, m, "◀ Games").Number(0), 0)), "**Game 30**", "[Playoff ▶]")
}
