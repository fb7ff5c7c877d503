package view

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"podium/bot/discord"
	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
	"podium/league/shown/board"
)

func TestStandingsReadAsATable(t *testing.T) {
	l := fivePlayers(t, "rounds=3", "cut=2")
	l.Entrant(3).Name = "Cy"
	shows(t, reader(t)(english.Standings(l, l.Entrant(2), 0, 0)), strings.Join([]string{
		"Spring · Standings",
		"After round 2 of 3",
		"You are **3rd**.",
		"",
		"`# Pts W-L-D OMW%  GW% OGW%`",
		"`1   6 2-0-0 50.0 80.0 50.0` Ana\u00a0▲1",
		"`2   3 1-1-0 75.0 50.0 70.0` Cy\u00a0▲1",
		"───── Top 2 cut ─────",
		"**`3   3 1-1-0 75.0 50.0 65.0`** **Bo**\u00a0▲1",
	}, "\n"), "`\n└ Emeka\u00a0▼4", "OMW%: Opponents' match win %", "▲▼: Places moved since round 1", "[◀ Round 1][Why?][Share]")

	past := reader(t)(english.Standings(l, nil, 1, 0))
	shows(t, past, "After round 1 of 3", "`1   3 1-0-0 33.3  100 33.3` Emeka\n", "[Round 2 ▶]")
	lacks(t, past, "▲", "You")
	refusesWith(t, "The latest is round 2")(english.Standings(l, nil, 3, 0))
}

func TestLongNamesNeverLookLikeARow(t *testing.T) {
	l := withRound(newLeague(t, 5, "swiss"), "Ana Bo 2-0", "Cyrus Dee 2-1", "Emeka")
	l.Entrant(1).Name = "Anastasios"
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "`\n└ Anastasios\n", "` Cyrus\n")
	l.Entrant(2).Name = "Bo, Keeper of Cats"
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "`Pts W-L-D OMW%  GW% OGW%`\n**1.** Emeka\n`  3 1-0-0 33.3  100 33.3`\n**2.** Anastasios\n")
}

func TestTheCutLineIsWhereTheCutFalls(t *testing.T) {
	full := fivePlayers(t, "rounds=2", "cut=2", "max-players=4")
	moderate(t, full, func(e *league.Edit) error { return roster.Drop(e, e.Entrant(1), false) })
	editAs(t, full, full.Entrant(1).Member, func(e *league.Edit) error { _, err := roster.Register(e); return err })
	shows(t, reader(t)(english.Standings(full, nil, 0, 0)), "Ana\u00a0▲1 · dropped")
	tooFew := withRound(newLeague(t, 8, "mmta", "rounds=1", "cut=10"), "Ana Bo Cyrus Dee", "Emeka Farah Gus Hana")

	for size, l := range map[int]*league.League{2: full, 7: tooFew} {
		s := board.StandingsOf(l, 0)
		shows(t, reader(t)(english.Standings(l, nil, 0, 0)), fmt.Sprintf("Top %d cut", size))
		moderate(t, l, func(e *league.Edit) error { e.Hold = league.Ending; return nil })
		if seeds := l.Playoff().Seeds; len(seeds) != size || !s.Lines[s.Index(l.Entrant(seeds[size-1]))].CutBelow {
			t.Errorf("the line is not under the last of the seeds %v", seeds)
		}
	}
}

func TestStandingsFollowTheLeague(t *testing.T) {
	read := reader(t)
	shows(t, read(english.Standings(newLeague(t, 0, "swiss"), nil, 0, 0)), "No players yet")
	shows(t, read(english.Standings(newLeague(t, 2, "swiss"), nil, 0, 0)), "2 players, no results yet", "• Ana")

	l := fivePlayers(t, "cut=2")
	moderate(t, l, func(e *league.Edit) error { return roster.Drop(e, e.Entrant(3), false) })
	shows(t, read(english.Standings(l, nil, 0, 0)), "Cyrus\u00a0▲1 · dropped", "Bo\u00a0▲1\n`  3 1-1-0 75.0 50.0 65.0`\n───── Top 2 cut")

	moderate(t, l, func(e *league.Edit) error { _, err := progress.Pair(e, false); return err })
	shows(t, read(english.Standings(l, nil, 0, 0)), "Round 3 · 2 tables still out")

	moderate(t, l, func(e *league.Edit) error { return manage.Undo(e) })
	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 2}) })
	frozen := read(english.Standings(l, nil, 0, 0))
	shows(t, frozen, "Frozen at the cut", "Bo · seed 2")
	lacks(t, frozen, "─────")

	playStage(t, l)
	shows(t, read(english.Standings(l, nil, 0, 0)), "Ana\u00a0🏆", "Bo\u00a0🥈", "🏆: Champion", "🥈: Finalist")
}

func TestScoresStayShuffledAfterAShuffledPhase(t *testing.T) {
	l := playedSeason(t, 8, "hareruya", "rounds=3", "shuffle=on")
	moderate(t, l, func(e *league.Edit) error {
		_, err := manage.StartPhase(e, manage.PhasePlan{Name: "Plain", Settings: []settings.Assignment{{Key: "shuffle", Value: "off"}}})
		return err
	})
	leader := l.Standings().Rows[0]
	score := fmt.Sprintf("%.2f", leader.Points)
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), score, "Shuffled")
	shows(t, reader(t)(english.Why(l, leader.Entrant, nil)), "Score "+score)
}

func TestStatusRoundsAScoreAsTheStandingsDo(t *testing.T) {
	l := playedSeason(t, 64, "hareruya", "rounds=4", "shuffle=on")
	halves := 0
	for _, row := range l.Standings().Rows {
		if whole, fraction := math.Modf(row.Points); fraction == 0.125 || fraction == 0.625 {
			halves++
			shows(t, english.rankLine(l, row.Entrant), fmt.Sprintf("%.2f pts", whole+fraction+0.005))
		}
	}
	if halves == 0 {
		t.Fatal("no score ends in half a hundredth")
	}
}

func TestStandingsOfWagersTakeOneLineEach(t *testing.T) {
	l := withRound(newLeague(t, 4, "hareruya"), "Ana Bo Cyrus Dee")
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "`# Score W-L-D`\n`1  1210 1-0-0` Ana")
	l = withRound(newLeague(t, 4, "hareruya", "shuffle=on"), "Ana Bo Cyrus Dee")
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "`1 1210.00 1-0-0` Ana", "Shuffled")
}

func TestStandingsSetTheUnrankedApart(t *testing.T) {
	l := extremeLeague(t, 6, 3, "hareruya", "pairing=open", "min-games=3")
	for i, p := range l.Entrants() {
		p.Name = playerNames[i]
	}
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "After 3 games", "**Unranked: under 3 games**\n`– ")
	refusesWith(t, "open play")(english.Standings(l, nil, 1, 0))
}

func TestStandingsOpenOnTheViewerAndTurn(t *testing.T) {
	l := playedSeason(t, 50, "swiss", "rounds=2")
	for _, p := range l.Entrants() {
		p.Name = fmt.Sprint("P", p.ID)
	}
	viewer := l.Standings().Rows[30].Entrant
	m, err := english.Standings(l, viewer, 0, 0)
	shows(t, reader(t)(m, err), "**31.** **"+viewer.Name+"**", "Page 2 of 4")
	next := actionOf(t, m, "▶")
	m, err = english.Standings(l, viewer, next.Number(0), next.Number(1))
	shows(t, reader(t)(m, err), "**33.** ", "Page 3 of 4")
	if back := actionOf(t, m, "Me"); back.Verb != ShowStandings || back.Number(1) != 2 {
		t.Errorf("Me leads to %v", back)
	}
	shows(t, reader(t)(english.Standings(l, nil, 0, 99)), "**50.** ", "Page 4 of 4")
	shows(t, textOf(t, english.liveStandings(l)), "**16.** ", "…and 34 more", "[My row]")
}

func TestFiguresRoundHalvesUp(t *testing.T) {
	if got := board.Figure(scoring.Tiebreaker{Percent: true}, 9.0/16, 1); got != "56.3" {
		t.Errorf("9/16 is shown as %s", got)
	}
}

// extremeLeagues are leagues at the limits, with the longest names.
func extremeLeagues(t *testing.T) map[string]*league.League {
	var keys []string
	for _, tiebreaker := range scoring.Tiebreakers() {
		keys = append(keys, tiebreaker.Key)
	}
	return map[string]*league.League{
		"most players":      extremeLeague(t, league.MaxPlayers, 2, "swiss", "cut=8", "decks=public"),
		"every tiebreaker":  extremeLeague(t, 65, league.MaxRounds, "swiss", "tiebreakers="+strings.Join(keys, ",")),
		"pods of five":      extremeLeague(t, 61, league.MaxRounds, "mmta", "pod-size=5", "decks=public"),
		"the largest score": extremeLeague(t, 61, league.MaxRounds, "hareruya", "start-points=1000000", "wager=50"),
		"most games":        extremeLeague(t, 40, league.MaxGames, "hareruya", "pairing=open"),
		"most opponents":    extremeLeague(t, 8, league.MaxGames, "mmta", "pairing=open"),
	}
}

var playerNumber = regexp.MustCompile(`p(\d+)q`)

// namesEveryone checks that a text has each name of an extreme league once, and whole.
func namesEveryone(t *testing.T, l *league.League, text string) {
	t.Helper()
	seen := map[string]int{}
	for _, at := range playerNumber.FindAllStringIndex(text, -1) {
		whole, _, _ := strings.Cut(text[at[0]:], "\n")
		whole, _, _ = strings.Cut(strings.ReplaceAll(whole, "\u00a0", " "), " ")
		seen[strings.NewReplacer("**", "", "\u2069", "", "\\😀", "😀").Replace(strings.ReplaceAll(whole, "\\*", "+"))]++
	}
	for _, p := range l.Entrants() {
		if times := seen[strings.NewReplacer("*", "+", "_", "\\_", "`", "\\`").Replace(p.Name)]; times != 1 {
			t.Fatalf("%s is shown %d times", p.Name, times)
		}
	}
}

// allPages turns through a paged view.
func allPages(t *testing.T, most int, view func(page int) (discord.Message, error)) string {
	t.Helper()
	var pages []string
	for page := 1; page <= most; page++ {
		text := reader(t)(view(page))
		lacks(t, text, "Part 1 of")
		if pages = append(pages, text); !strings.Contains(text, "Page ") || strings.Contains(text, fmt.Sprintf("Page %d of %[1]d\n", page)) {
			break
		}
	}
	return lines(pages...)
}

func TestExtremeLeaguesFitAndLeaveNobodyOut(t *testing.T) {
	for name, l := range extremeLeagues(t) {
		t.Run(name, func(t *testing.T) {
			viewer := l.Entrant(1)
			pages := allPages(t, league.MaxPlayers, func(page int) (discord.Message, error) { return english.Standings(l, viewer, 0, page) })
			namesEveryone(t, l, pages)
			for line := range strings.Lines(pages) {
				if figures := strings.Split(line, "`"); figures[0] == "" && utf8.RuneCountInString(figures[1]) > phoneWidth {
					t.Fatalf("these figures wrap on a phone: %s", line)
				}
			}
			namesEveryone(t, l, textOf(t, english.standingsMessages(l, 0)...))
			final, _ := english.finalMessages(l)
			namesEveryone(t, l, textOf(t, final...))
			lacks(t, textOf(t, english.liveStandings(l)), "Part 1 of")

			pages = allPages(t, 205, func(page int) (discord.Message, error) { return english.Pairings(l, viewer, 0, page) })
			posts := textOf(t, english.pairingsMessages(l, 0)...)
			if !l.OpenPlay() {
				namesEveryone(t, l, pages)
				namesEveryone(t, l, posts)
			}
			for _, p := range l.Entrants()[:min(len(l.Entrants()), 65)] {
				lacks(t, reader(t)(english.Why(l, p, nil)), "Part 1 of")
			}
		})
	}
}

func TestPostsAreFilledBeforeAnotherStarts(t *testing.T) {
	posts := english.standingsMessages(playedSeason(t, 256, "swiss", "rounds=2"), 0)
	for _, post := range posts[:len(posts)-1] {
		if count := elements(textOf(t, post)); count < maxElements-10 {
			t.Errorf("a post holds only %d elements", count)
		}
	}
	shows(t, textOf(t, posts[len(posts)-1]), "**256.**", "Part 4 of 4", "[My row]")
}

func BenchmarkPages(b *testing.B) {
	for _, players := range []int{16, league.MaxPlayers} {
		l := extremeLeague(b, players, 10, "swiss", "cut=8")
		viewer := l.Entrant(players / 2)
		for name, view := range map[string]func() (discord.Message, error){
			"standings": func() (discord.Message, error) { return english.Standings(l, viewer, 0, 0) },
			"pairings":  func() (discord.Message, error) { return english.Pairings(l, viewer, 0, 0) },
			"why":       func() (discord.Message, error) { return english.Why(l, viewer, nil) },
		} {
			b.Run(fmt.Sprint(name, "/", players), func(b *testing.B) {
				reader(b)(view())
				for b.Loop() {
					_, _ = view()
				}
			})
		}
	}
}
