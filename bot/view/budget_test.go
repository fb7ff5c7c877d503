package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/rules/bracket"
)

// textOf holds every message to the budget, by the sandbox's count.
func TestNoMessagePassesTheMarkdownBudget(t *testing.T) {
	for _, preset := range []string{"swiss", "mmta"} {
		for _, players := range []int{4, 75, 160, 601, league.MaxPlayers} {
			t.Run(fmt.Sprint(preset, "/", players), func(t *testing.T) {
				l := extremeLeague(t, players, 3, preset)
				var everyone []int
				for _, p := range l.Entrants() {
					p.Name, p.Account = fmt.Sprintf("p%dq", p.ID)+strings.Repeat("😀", players%2*3), fmt.Sprint(p.ID) // short names put the most in a message
					everyone = append(everyone, p.ID)
				}
				namesEveryone(t, l, textOf(t, english.pairingsMessages(l, 0)...))
				namesEveryone(t, l, textOf(t, english.standingsMessages(l, 0)...))
				for _, piece := range pinging(mentionEach(l, everyone), "Round 3 is paired.") {
					textOf(t, piece.Message)
				}
				checkPages(t, l)

				moderate(t, l, func(e *league.Edit) error {
					return progress.Cut(e, progress.CutRequest{Size: bracket.Largest(e.Settings().CutStyle(), players)})
				})
				for more := true; more; more = playStage(t, l) {
					m, _ := english.bracketMessage(l)
					textOf(t, append(english.pairingsMessages(l, 0), m)...)
				}
				final, _ := english.finalMessages(l)
				namesEveryone(t, l, textOf(t, final[1:]...)+"\n"+strings.SplitN(textOf(t, final[0]), "Frozen", 2)[1])
			})
		}
	}
}

func TestEmojiGiveWayBeforeRowsDo(t *testing.T) {
	for _, preset := range []string{"swiss", "mmta"} {
		l := extremeLeague(t, 40, 12, preset)
		l.Name = strings.Repeat("😀", league.MaxNameLength)
		for _, p := range l.Entrants() {
			p.Name = fmt.Sprintf("p%dq", p.ID) + strings.Repeat("😀", 28)
		}
		checkPages(t, l)
		for _, view := range []func(*league.League, *league.Entrant, int, int) (discord.Message, error){english.Standings, english.Pairings} {
			namesEveryone(t, l, allPages(t, 10, func(page int) (discord.Message, error) { return view(l, nil, 0, page) }))
		}
	}
	l := fivePlayers(t)
	l.Entrant(1).Name = "Ana 😀"
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "Ana 😀")
}

// checkPages reads the views that are one message each, and finds none cut short.
func checkPages(t *testing.T, l *league.League) {
	t.Helper()
	p, read := l.Entrant(1), reader(t)
	entry := league.LogEntry{At: testNow, Actor: p.Member, Text: phrase.Say("Cut: %s.", l.Names([]int{1, 2, 3, 4}))}
	lacks(t, lines(
		read(english.Standings(l, p, 0, 0)), read(english.Pairings(l, p, 0, 0)), read(english.Why(l, p, nil)),
		textOf(t, english.liveStandings(l), english.Status(l, p, nil, nil), english.Show(l, nil), english.opening(l))), "Part 1 of")
	if log := textOf(t, english.Log(l.ID, l.Name, slices.Repeat([]league.LogEntry{entry}, LogPageSize), 1, 99)); strings.Count(log, "Cut: ") != LogPageSize {
		t.Errorf("the log has lost lines:\n%s", log)
	}
}
