package view

import (
	"slices"
	"strings"
	"testing"

	"podium/bot/discord"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

func labels(choices []discord.Choice) string {
	var all []string
	for _, c := range choices {
		all = append(all, c.Name+" = "+c.Value)
	}
	return lines(all...)
}

func TestThePickerOffersWhatCanBeChanged(t *testing.T) {
	l := fivePlayers(t)
	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 2}) })
	offered := labels(english.SettingChoices(l, nil, ""))
	shows(t, offered, "= best-of", "= tiebreakers", "= confirm-hours")
	lacks(t, offered, "= rounds", "= cut", "= pairing")
	lacks(t, labels(english.SettingChoices(l, l.CurrentPhase(), "")), "= tiebreakers")
}

func TestThePickerSpellsTiebreakersOut(t *testing.T) {
	l := fivePlayers(t, "tiebreakers=bh-c1,de")
	setting, _ := settings.Lookup("tiebreakers")
	shows(t, labels(english.SettingChoices(l, nil, "tiebreakers")), "tiebreakers (Buchholz cut 1, Direct encounter) = tiebreakers")
	shows(t, labels(english.ValueChoices(setting, l.Settings(), "")), "bh-c1,de (now) · Buchholz cut 1, Direct encounter = bh-c1,de")
	shows(t, labels(english.ValueChoices(setting, l.Settings(), "wins,median")), "wins,bh-m1 · Wins, Median Buchholz = wins,bh-m1")
	shows(t, labels(english.ValueChoices(setting, l.Settings(), "luck")), "luck? Type part of")
	for _, tiebreaker := range scoring.Tiebreakers() {
		shows(t, labels(english.ValueChoices(setting, l.Settings(), tiebreaker.Key)), tiebreaker.Key+" · "+tiebreaker.Name.String()+" = ")
	}
}

func TestARoleIsNeverShownAsANumber(t *testing.T) {
	l := newLeague(t, 0, "swiss")
	e, err := progress.Draft(l, league.Member{}, testNow, func(e *league.Edit) error {
		_, err := manage.SetAll(e, []settings.Assignment{{Key: "mod-role", Value: "424242"}}, "")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	log := e.Changes().Log
	e.Commit()
	shows(t, textOf(t, english.Log(l.ID, l.Name, log, 1, 1)), "mod-role from off to <@&424242>")
	shows(t, textOf(t, english.Show(l, nil)), "mod-role: **<@&424242>**")
	shows(t, labels(english.SettingChoices(l, nil, "mod-role")), "mod-role (a role)")
}

func TestPairedSpeaksPlainly(t *testing.T) {
	l := withRound(withRound(newLeague(t, 4, "mmta"), "Ana Bo Cyrus Dee"), "Ana Bo Cyrus", "Dee")
	quality := pairing.Quality{Repeats: 3, MeanSpread: 1.2, Proven: true, Notes: []pairing.Note{{Players: []int{1, 2}, Reason: pairing.UnavoidableRepeat}}}
	shows(t, textOf(t, english.Paired(l, quality)), "Round 2 is paired: 1 table, 1 bye, 3 repeats.\nThe highest and lowest scores at a table are 1.2 points apart",
		"Ana and Bo meet again: no pairing has fewer rematches and shares any byes evenly.")
}

func TestStatusNamesOpponents(t *testing.T) {
	l := withRound(withRound(newLeague(t, 4, "mmta"), "Ana Bo Cyrus Dee"), "Bo Cyrus Dee", "Ana")
	shows(t, textOf(t, english.Status(l, l.Entrant(2), nil, nil)), "R2: Won vs Cyrus, Dee\nR1: Lost to Ana, with Cyrus, Dee")
	l = withRound(newLeague(t, 2, "swiss", "win=1"), "Ana Bo 2-1")
	shows(t, textOf(t, english.Status(l, l.Entrant(1), nil, nil)), "R1: Won 2-1 vs Bo", " 1 pt · ")
}

func TestStatusTellsTheTruthAboutStrikes(t *testing.T) {
	struck := func(settings ...string) *league.League {
		l := withRound(newLeague(t, 2, "swiss", settings...), "Ana Bo 2-0")
		l.Tables()[0].Deadline.Over, l.Tables()[0].Seat(2).Silence = true, league.NoReport
		return l
	}
	status := func(l *league.League) string { return textOf(t, english.Status(l, l.Entrant(2), nil, nil)) }
	shows(t, status(struck("strikes=1")), "You are dropped when the next round is paired.")
	lacks(t, status(struck("strikes=1", "rounds=1")), "strike")

	l := struck()
	shows(t, status(l), "1 strike; 2 in a row drop you.", "at your next table")
	moderate(t, l, pair)
	shows(t, status(l), "Any attempt at your current table, such as proposing a time, clears your strikes.")
	editAs(t, l, l.Entrant(2).Member, func(e *league.Edit) error { return play.Propose(e, e.TablesIn(2)[0], testNow.Add(week)) })
	lacks(t, status(l), "strike")
}

func TestNoAdviceOnceItCannotWork(t *testing.T) {
	cut := func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 2}) }
	endSeason := func(e *league.Edit) error { e.Season.Over, e.Hold = true, league.Paused; return nil }
	for name, c := range map[string]struct {
		l       *league.League
		step    func(*league.Edit) error
		refused string
	}{
		"cut":         {fivePlayers(t, "max-players=5"), cut, "/register|[Join]|**Join**|a place opens|`/pair`|any of these"},
		"finished":    {fivePlayers(t, "max-players=5"), progress.Finish, "/register|Join|/report|/deck|/league set|/cut|next table"},
		"season over": {newLeague(t, 5, "mmta", "pairing=open", "max-players=5"), endSeason, "/report|/queue"},
	} {
		t.Run(name, func(t *testing.T) {
			l := c.l
			editAs(t, l, league.Member{Account: "late", Name: "Late"}, func(e *league.Edit) error { _, err := roster.Register(e); return err })
			moderate(t, l, func(e *league.Edit) error { return roster.Drop(e, e.Entrant(5), false) })
			moderate(t, l, func(e *league.Edit) error { e.Entrant(6).Status = league.Waiting; return c.step(e) })
			text := textOf(t, english.opening(l), english.Show(l, nil), english.liveStandings(l), english.Deck(l, l.Entrant(1), "", true), english.Deck(l, l.Entrant(1), "Elves", true), english.Dropped(l, l.Entrant(5), true, false))
			for _, p := range append(slices.Clone(l.Entrants()), nil) {
				text += textOf(t, english.Status(l, p, nil, nil))
			}
			if _, err := english.Pairings(l, nil, 0, 0); err != nil {
				text += err.Error()
			}
			lacks(t, text, strings.Split(c.refused, "|")...)
		})
	}
}

func TestADroppedPlayersLabelIsReadBackInAnyLanguage(t *testing.T) {
	backwards := Writer{Printer: phrase.Printer{Translate: func(string) string { return "[deppord] %s!" }}}
	for _, w := range []Writer{english, backwards} {
		for _, name := range []string{"Ana", "אנה"} {
			if read := w.PlayerIn(Choice(w.droppedLabel(name), "").Name); read != name {
				t.Errorf("read %q, want %q", read, name)
			}
		}
	}
	if read := backwards.PlayerIn("Ana!"); read != "Ana!" {
		t.Errorf("read %q from a name with no mark", read)
	}
}
