package view

import (
	"fmt"
	"strings"
	"testing"

	"podium/league"
	"podium/league/roster"
)

func TestAValueTooLongForTheFormIsLeftOutAndNamed(t *testing.T) {
	var bonuses []string
	for i := range 100 {
		bonuses = append(bonuses, fmt.Sprintf("Win the game with exactly %d cards in hand +1", i))
	}
	l := newLeague(t, 4, "mmta", "bonuses="+strings.Join(bonuses, "; "), "about="+strings.Repeat("*", 1000), "strikes=3")
	form := english.SettingLines(l, nil)
	shows(t, form, "strikes: 3", "about: ***", "# bonuses is too long for this form")
	lacks(t, form, "cards in hand")
	textOf(t, english.Show(l, nil), english.opening(l))
}

func TestTheLongestDecksAndHandlesFit(t *testing.T) {
	l := extremeLeague(t, 24, 1, "mmta", "decks=public", "pod-size=5")
	for _, p := range l.Entrants() {
		editAs(t, l, p.Member, func(e *league.Edit) error {
			_, err := roster.Join(e, roster.Details{Deck: strings.Repeat("_", league.MaxDeckLength), Handle: strings.Repeat("*", league.MaxHandleLength)})
			return err
		})
	}
	viewer := l.Entrant(1)
	if text := textOf(t, english.Decks(l, viewer, 1)); strings.Count(text, "**: ") != decksPerPage {
		t.Errorf("a page lost some of its decks:\n%s", text)
	}
	shows(t, reader(t)(english.Pairings(l, viewer, 0, 1)), "Table 4")
	textOf(t, english.StatusOf(l, viewer, nil, false), english.Status(l, viewer, nil, nil))
}
