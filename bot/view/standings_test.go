package view

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"podium/bot/discord"
	"podium/league"
	"podium/league/scoring"
)

func TestStandingsReadAsATable(t *testing.T) {
	l := sheetFive(t, "rounds=3", "cut=2")
	sheetShows(t, sheetReader(t)(Standings(l, l.Entrant(2), 0, 0)), strings.Join([]string{
		"Spring · Standings",
		"After round 2 of 3",
		"You are **3rd**.",
		"",
		"`# Pts W-L-D OMW%  GW% OGW%`",
		"`1   6 2-0-0 50.0 80.0 50.0` Ana\u00a0▲1",
		"`2   3 1-1-0 75.0 50.0 70.0` Cyrus\u00a0▲1",
		"───── Top 2 cut ─────",
		"**`3   3 1-1-0 75.0 50.0 65.0`** **Bo**\u00a0▲1",
	}, "\n"), "` Emeka\u00a0▼4", "OMW%: Opponents' match win %", "▲▼: Places moved since round 1", "[◀ Round 1][Why?][Share]")

	past := sheetReader(t)(Standings(l, nil, 1, 0))
	sheetShows(t, past, "After round 1 of 3", "`1   3 1-0-0 33.3  100 33.3` Emeka\n", "[Round 2 ▶]")
	sheetLacks(t, past, "▲", "You")
	sheetRefusal(t, "The latest is round 2")(Standings(l, nil, 3, 0))
}

func TestLongNamesTakeALineOfTheirOwn(t *testing.T) {
	l := sheetFive(t)
	l.Entrant(1).Name = "Anastasia of Benalia"
	sheetShows(t, sheetReader(t)(Standings(l, nil, 0, 0)), "50.0` Anastasia of Benalia")
	l.Entrant(2).Name = "Bo, Keeper of Cats"
	sheetShows(t, sheetReader(t)(Standings(l, nil, 0, 0)), "`Pts W-L-D OMW%  GW% OGW%`\n**1.** Anastasia of Benalia\u00a0▲1\n`  6 2-0-0 50.0 80.0 50.0`")
}

func TestStandingsFollowTheLeague(t *testing.T) {
	read := sheetReader(t)
	sheetShows(t, read(Standings(sheetLeague(t, 0, "swiss"), nil, 0, 0)), "No players yet")
	sheetShows(t, read(Standings(sheetLeague(t, 2, "swiss"), nil, 0, 0)), "2 players, no results yet", "• Ana")

	l := sheetFive(t, "cut=2")
	sheetRule(t, l, func(e *league.Edit) error { return e.Drop(e.Entrant(3), false) })
	sheetShows(t, read(Standings(l, nil, 0, 0)), "Cyrus\u00a0▲1 · dropped", "Bo\u00a0▲1\n───── Top 2 cut")

	sheetRule(t, l, func(e *league.Edit) error { _, err := e.Pair(false); return err })
	sheetShows(t, read(Standings(l, nil, 0, 0)), "Round 3 · 2 tables still out")

	sheetRule(t, l, func(e *league.Edit) error { return e.Undo() })
	sheetRule(t, l, func(e *league.Edit) error { return e.Cut(league.CutRequest{Size: 2}) })
	frozen := read(Standings(l, nil, 0, 0))
	sheetShows(t, frozen, "Frozen at the cut", "Bo · seed 2")
	sheetLacks(t, frozen, "─────")

	sheetPlayoffStage(t, l)
	sheetShows(t, read(Standings(l, nil, 0, 0)), "Ana\u00a0🏆", "Bo\u00a0🥈", "🏆: Champion", "🥈: Finalist")
}

func TestStandingsOfWagersTakeOneLineEach(t *testing.T) {
	l := sheetRound(sheetLeague(t, 4, "hareruya"), "Ana Bo Cyrus Dee")
	sheetShows(t, sheetReader(t)(Standings(l, nil, 0, 0)), "`# Score W-L-D`\n`1  1210 1-0-0` Ana")
	l = sheetRound(sheetLeague(t, 4, "hareruya", "shuffle=on"), "Ana Bo Cyrus Dee")
	sheetShows(t, sheetReader(t)(Standings(l, nil, 0, 0)), "`1 1210.00 1-0-0` Ana", "Shuffled")
}

func TestStandingsSetTheUnrankedApart(t *testing.T) {
	l := sheetExtreme(t, 6, 3, "hareruya", "pairing=open", "min-games=3")
	for i, p := range l.Entrants {
		p.Name = sheetNames[i]
	}
	sheetShows(t, sheetReader(t)(Standings(l, nil, 0, 0)), "After 3 games", "**Unranked: under 3 games**\n`– ")
	sheetRefusal(t, "open play")(Standings(l, nil, 1, 0))
}

func TestStandingsOpenOnTheViewerAndTurn(t *testing.T) {
	l := sheetSeason(t, 50, "swiss", "rounds=2")
	for _, p := range l.Entrants {
		p.Name = fmt.Sprint("P", p.ID)
	}
	viewer := l.Standings().Rows[30].Entrant
	m, err := Standings(l, viewer, 0, 0)
	sheetShows(t, sheetReader(t)(m, err), "**`31 ", "`** **"+viewer.Name+"**", "Page 2 of 4")
	next := sheetButton(t, m, "▶")
	m, err = Standings(l, viewer, next.Number(0), next.Number(1))
	sheetShows(t, sheetReader(t)(m, err), "`33 ", "Page 3 of 4")
	if back := sheetButton(t, m, "Me"); back.Verb != ShowStandings || back.Number(1) != 2 {
		t.Errorf("Me leads to %v", back)
	}
	sheetShows(t, sheetReader(t)(Standings(l, nil, 0, 99)), "`50 ", "Page 4 of 4")
	sheetShows(t, sheetText(t, LiveStandings(l)), "`16 ", "…and 34 more", "[My row]")
}

func TestFiguresRoundHalvesUp(t *testing.T) {
	if got := tiebreakerFigure(scoring.Tiebreaker{Percent: true}, 9.0/16, 1); got != "56.3" {
		t.Errorf("9/16 is shown as %s", got)
	}
}

// sheetExtremes are leagues at the limits, with the longest names.
func sheetExtremes(t *testing.T) map[string]*league.League {
	var keys []string
	for _, tiebreaker := range scoring.Tiebreakers() {
		keys = append(keys, tiebreaker.Key)
	}
	return map[string]*league.League{
		"most players":      sheetExtreme(t, league.MaxPlayers, 2, "swiss", "cut=8", "decks=public"),
		"every tiebreaker":  sheetExtreme(t, 65, league.MaxRounds, "swiss", "tiebreakers="+strings.Join(keys, ",")),
		"pods of five":      sheetExtreme(t, 61, league.MaxRounds, "mmta", "pod-size=5", "decks=public"),
		"the largest score": sheetExtreme(t, 61, league.MaxRounds, "hareruya", "start-points=1000000", "wager=50"),
		"most games":        sheetExtreme(t, 40, league.MaxGames, "hareruya", "pairing=open"),
		"most opponents":    sheetExtreme(t, 8, league.MaxGames, "mmta", "pairing=open"),
	}
}

var sheetPlayerNumber = regexp.MustCompile(`p(\d+)q`)

// sheetNamesEveryone checks that a text has each name of an extreme league once, and whole.
func sheetNamesEveryone(t *testing.T, l *league.League, text string) {
	t.Helper()
	seen := map[string]int{}
	for _, at := range sheetPlayerNumber.FindAllStringIndex(text, -1) {
		whole, _, _ := strings.Cut(text[at[0]:], "\n")
		whole, _, _ = strings.Cut(strings.ReplaceAll(whole, "\u00a0", " "), " ")
		seen[strings.NewReplacer("**", "", "\u2069", "").Replace(strings.ReplaceAll(whole, "\\*", "+"))]++
	}
	for _, p := range l.Entrants {
		if times := seen[strings.NewReplacer("*", "+", "_", "\\_", "`", "\\`").Replace(p.Name)]; times != 1 {
			t.Fatalf("%s is shown %d times", p.Name, times)
		}
	}
}

// sheetPages turns through a paged view.
func sheetPages(t *testing.T, most int, view func(page int) (discord.Message, error)) string {
	t.Helper()
	var pages []string
	for page := 1; page <= most; page++ {
		text := sheetReader(t)(view(page))
		sheetLacks(t, text, "Part 1 of")
		if pages = append(pages, text); !strings.Contains(text, "Page ") || strings.Contains(text, fmt.Sprintf("Page %d of %[1]d\n", page)) {
			break
		}
	}
	return lines(pages...)
}

func TestExtremeLeaguesFitAndLeaveNobodyOut(t *testing.T) {
	for name, l := range sheetExtremes(t) {
		t.Run(name, func(t *testing.T) {
			viewer := l.Entrant(1)
			pages := sheetPages(t, league.MaxPlayers, func(page int) (discord.Message, error) { return Standings(l, viewer, 0, page) })
			sheetNamesEveryone(t, l, pages)
			for line := range strings.Lines(pages) {
				if figures := strings.Split(line, "`"); figures[0] == "" && utf8.RuneCountInString(figures[1]) > phoneWidth {
					t.Fatalf("these figures wrap on a phone: %s", line)
				}
			}
			sheetNamesEveryone(t, l, sheetText(t, StandingsPosts(l, 0)...))
			final, _ := Final(l)
			sheetNamesEveryone(t, l, sheetText(t, final...))
			sheetLacks(t, sheetText(t, LiveStandings(l)), "Part 1 of")

			pages = sheetPages(t, 205, func(page int) (discord.Message, error) { return Pairings(l, viewer, 0, page) })
			posts := sheetText(t, PairingsPosts(l, 0)...)
			if !l.OpenPlay() {
				sheetNamesEveryone(t, l, pages)
				sheetNamesEveryone(t, l, posts)
			}
			for _, p := range l.Entrants[:min(len(l.Entrants), 65)] {
				sheetLacks(t, sheetReader(t)(Why(l, p, nil)), "Part 1 of")
			}
		})
	}
}

func TestPostsAreFilledBeforeAnotherStarts(t *testing.T) {
	posts := StandingsPosts(sheetSeason(t, 256, "swiss", "rounds=2"), 0)
	for _, post := range posts[:len(posts)-1] {
		if length := discord.Length(sheetText(t, post)); length < discord.MaxEmbedTotal-200 {
			t.Errorf("a post holds only %d characters", length)
		}
	}
	sheetShows(t, sheetText(t, posts[len(posts)-1]), "**256.**", "Part 3 of 3", "[My row]")
}

func BenchmarkPages(b *testing.B) {
	for _, players := range []int{16, league.MaxPlayers} {
		l := sheetExtreme(b, players, 10, "swiss", "cut=8")
		viewer := l.Entrant(players / 2)
		for name, view := range map[string]func() (discord.Message, error){
			"standings": func() (discord.Message, error) { return Standings(l, viewer, 0, 0) },
			"pairings":  func() (discord.Message, error) { return Pairings(l, viewer, 0, 0) },
			"why":       func() (discord.Message, error) { return Why(l, viewer, nil) },
		} {
			b.Run(fmt.Sprint(name, "/", players), func(b *testing.B) {
				sheetReader(b)(view())
				for b.Loop() {
					_, _ = view()
				}
			})
		}
	}
}
