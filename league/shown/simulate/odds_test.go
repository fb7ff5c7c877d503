package simulate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
)

func outlookOf(t testing.TB, l *league.League) *Outlook {
	t.Helper()
	o, err := NewOutlook(l, 0)
	check(t, err)
	return o
}

func carryOn() error { return nil }

func allOdds(t testing.TB, l *league.League) []Odds {
	t.Helper()
	all, err := outlookOf(t, l).Odds(carryOn)
	check(t, err)
	return all
}

func oddsOf(t testing.TB, l *league.League, entrant int) Odds {
	t.Helper()
	return allOdds(t, l)[entrant-1]
}

func wantRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if refusal, ok := errors.AsType[phrase.Refusal](err); !ok || !strings.Contains(refusal.Error(), want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}

// lastRound pairs the last round of a league in which the first seat has won every table.
func lastRound(t *testing.T, settings string, players int, seed uint64) *league.League {
	s := seasonAfter(t, settings, players, 0, seed)
	for check(t, s.pair()); !s.League.PlayedOut(); check(t, s.pair()) {
		for _, table := range unsettledTables(s.League) {
			change(t, s.League, func(e *league.Edit) error {
				return play.SetResult(e, e.Table(table.ID), league.Typed{Side: table.Seats[0].Entrant, Text: "2-0"})
			})
		}
	}
	return s.League
}

func TestTheUnbeatenCanDrawIn(t *testing.T) {
	l := lastRound(t, "swiss rounds=6 cut=8", 64, 1)
	rows := l.Standings().Rows
	top, bottom := oddsOf(t, l, rows[0].Entrant.ID), oddsOf(t, l, rows[63].Entrant.ID)
	if top.Win.Verdict != Locked || top.Draw != (Chance{Probability: 1, Verdict: Locked}) || top.Enumerated || top.Round != 6 || !top.Paired {
		t.Errorf("at 5-0: %+v", top)
	}
	if bottom.Overall.Verdict != Out || bottom.Win.Verdict != Out {
		t.Errorf("at 0-5: %+v", bottom)
	}
	if top.Points != 15 || top.Line.Likely != 12 || top.Line.High != 13 || top.TablesLeft != 32 || top.RoundsLeft != 0 {
		t.Errorf("the line is 12 points, or 13 after a draw: %+v", top)
	}
}

func TestATableWithNoWinnerKeepsACaseOpen(t *testing.T) {
	s := seasonAfter(t, "swiss rounds=1 cut=2 tiebreakers=wins", 4, 0, 1)
	check(t, s.pair())
	odds := oddsOf(t, s.League, 1)
	if odds.Win.Verdict != Locked || odds.Loss != (Chance{}) {
		t.Errorf("a loser is out unless a table has no winner: %+v", odds)
	}
}

func TestTiebreakersCanProveWhatPointsCannot(t *testing.T) {
	for _, chain := range []string{"omw", "gw"} {
		s := seasonAfter(t, "swiss rounds=1 cut=2 tiebreakers="+chain, 6, 0, 1)
		check(t, s.pair())
		tables := s.League.TablesIn(1)
		for i, text := range []string{"2-1", "1-0-9"} {
			change(t, s.League, func(e *league.Edit) error {
				return play.SetResult(e, tables[i], league.Typed{Side: tables[i].Seats[0].Entrant, Text: text})
			})
		}
		want := map[string]Verdict{"omw": Open, "gw": Locked}[chain]
		if odds := oddsOf(t, s.League, tables[0].Seats[0].Entrant); odds.Overall.Verdict != want || odds.Round != 0 {
			t.Errorf("%s: got %+v, want verdict %d", chain, odds, want)
		}
	}
}

func TestTheLotStaysSecretUntilTheStandingsShowIt(t *testing.T) {
	for seed := range uint64(5) {
		s := seasonAfter(t, "swiss rounds=1 cut=2 tiebreakers=wins", 6, 0, seed)
		check(t, s.pair())
		l := s.League
		want := 0.95*0.95*2/3 + (1 - 0.95*0.95) // three winners share two seats, unless a table is drawn
		if got := oddsOf(t, l, 1).Win; math.Abs(got.Probability-want) > 1e-9 {
			t.Errorf("seed %d: got %+v, want %v", seed, got, want)
		}
		change(t, l, ruleToTheEnd(func(table *league.Table) league.Typed { return league.Typed{Side: table.Seats[0].Entrant, Text: "2-0"} }))
		for rank, want := range []Chance{{Probability: 1}, {Probability: 1}, {}, {Verdict: Out}} {
			if got := oddsOf(t, l, l.Standings().Rows[rank].Entrant.ID); got.Overall != want || got.Round != 0 {
				t.Errorf("seed %d, rank %d: got %+v, want %+v", seed, rank+1, got, want)
			}
		}
	}
}

func TestPlansAndDropsAreRespected(t *testing.T) {
	l := seasonAfter(t, "swiss rounds=1 cut=2 bye=4", 7, 0, 1).League
	change(t, l, func(e *league.Edit) error {
		return errors.Join(roster.PlanNext(e, e.Entrant(1), league.AwardedBye), roster.PlanNext(e, e.Entrant(2), league.SitsOut), roster.Drop(e, e.Entrant(3), false))
	})
	if bye := oddsOf(t, l, 1); bye.Overall.Probability != 1 || bye.Round != 0 || bye.Contenders != 6 {
		t.Errorf("with a bye worth more than a win: %+v", bye)
	}
	if skip := oddsOf(t, l, 2); skip.Overall.Probability != 0 || skip.Round != 0 {
		t.Errorf("skipping the only round: %+v", skip)
	}
	wantRefusal(t, outlookOf(t, l).CheckContends(3), "Player 3 is not playing")

	change(t, l, set("rounds", "3"))
	if skip := oddsOf(t, l, 2); skip.Round != 2 || skip.Paired || skip.Win.Probability <= skip.Loss.Probability {
		t.Errorf("the table after a skip: %+v", skip)
	}
}

func TestARivalMayGetAByeWorthMoreThanAWin(t *testing.T) {
	l := seasonAfter(t, "swiss rounds=1 cut=2 bye=4 last-tiebreak=entry", 5, 0, 1).League
	change(t, l, func(e *league.Edit) error {
		return errors.Join(roster.PlanNext(e, e.Entrant(1), league.AwardedBye), roster.PlanNext(e, e.Entrant(2), league.AwardedBye))
	})
	if got := oddsOf(t, l, 1).Overall; got.Probability != 1 || got.Verdict != Open {
		t.Errorf("three byes tie for two seats, and a moderator may choose: %+v", got)
	}
}

func TestAPlannedPhaseCountsUnderItsOwnRules(t *testing.T) {
	l := lastRound(t, "swiss rounds=3 cut=4", 8, 1)
	leader := l.Standings().Rows[0].Entrant.ID
	if odds := oddsOf(t, l, leader); odds.Win.Verdict != Locked {
		t.Fatalf("with nothing to follow: %+v", odds)
	}
	l = followedBy(t, l, "swiss rounds=1 win=10 cut=2")
	if odds := oddsOf(t, l, leader); odds.Win.Verdict != Open || odds.Win.Probability > 0.6 || odds.RoundsLeft != 1 || odds.Cut != 2 || odds.Line.Low < 10 {
		t.Errorf("with a round to follow that outweighs the rest: %+v", odds)
	}
	if odds := oddsOf(t, followedBy(t, l, "swiss rounds=1 cut=2 rank-by=rating"), leader); odds.Points != 1532 {
		t.Errorf("with ratings to rank in the end: %+v", odds)
	}
	_, err := NewOutlook(followedBy(t, l, "swiss cut=2"), 0)
	wantRefusal(t, err, "set rounds")
}

func TestEveryChanceGetsEnoughSamples(t *testing.T) {
	for plan, players := range map[string]int{"swiss cut=4": 15, "mmta cut=4 pod-size=5": 15, "hareruya cut=4": 10} {
		for _, paired := range []bool{false, true} {
			s := seasonAfter(t, plan+" rounds=3", players, 1, 1)
			if paired {
				check(t, s.pair())
			}
			if widest := widestMargin(allOdds(t, s.League)...); widest > 0.02 || widest < 0.01 {
				t.Errorf("%s, paired %t: the widest margin is %v", plan, paired, widest)
			}
		}
	}
}

func TestShuffledScoresAreNeverProved(t *testing.T) {
	for shuffle, want := range map[string]Verdict{"off": Locked, "on": Open} {
		s := seasonAfter(t, "hareruya rounds=2 cut=4 shuffle="+shuffle, 8, 1, 1)
		check(t, s.pair())
		odds := oddsOf(t, s.League, s.League.Standings().Rows[0].Entrant.ID)
		if odds.Win.Verdict != want || odds.Unshuffled != (shuffle == "on") {
			t.Errorf("shuffle=%s: %+v", shuffle, odds)
		}
	}
}

func TestACutThatTakesEveryoneLocksEveryone(t *testing.T) {
	odds := oddsOf(t, seasonAfter(t, "hareruya rounds=2 cut=16", 7, 0, 1).League, 1)
	if odds.Cut != 7 || odds.Overall.Verdict != Locked || odds.Loss.Verdict != Locked {
		t.Errorf("got %+v", odds)
	}
}

func TestAnOutlookOutlivesItsLeagueAndNeverFlickers(t *testing.T) {
	s := seasonAfter(t, "mmta rounds=3 cut=4", 10, 1, 1)
	check(t, s.pair())
	o, want := outlookOf(t, s.League), allOdds(t, s.League)
	check(t, s.settle())
	got, err := o.Odds(carryOn)
	if err != nil || !slices.Equal(got, want) || got[0].Samples < enoughSamples {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	if _, err := o.Odds(func() error { return context.Canceled }); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}

func TestFingerprint(t *testing.T) {
	s := seasonAfter(t, "swiss rounds=3 cut=4", 8, 1, 1)
	l, seen := s.League, map[Fingerprint]int{}
	table := l.Tables()[0]
	rule := func(text string) func(*league.Edit) error {
		return func(e *league.Edit) error {
			return play.SetResult(e, e.Table(table.ID), league.Typed{Side: table.Seats[0].Entrant, Text: text})
		}
	}
	for i, operate := range []func(*league.Edit) error{
		rule("2-0-1"), rule("2-1-1"), rule("2-1-2"), set("cut", "2"), set("rounds", "4"), set("floor", "1/4"), set("pairing", "power"),
		func(e *league.Edit) error { return play.ClearResult(e, e.Table(table.ID)) },
		func(e *league.Edit) error { return roster.PlanNext(e, e.Entrant(1), league.SitsOut) },
		func(e *league.Edit) error { return roster.Drop(e, e.Entrant(2), false) },
		func(e *league.Edit) error { _, err := roster.AddPlayer(e, league.Member{Name: "Ana"}); return err },
		func(e *league.Edit) error { _, err := progress.Pair(e, true); return err },
	} {
		change(t, l, operate)
		if seen[outlookOf(t, l).Fingerprint()] = i; len(seen) != i+1 {
			t.Fatalf("change %d left no mark", i)
		}
	}
	change(t, l, func(e *league.Edit) error {
		return errors.Join(roster.SetDeck(e, e.Entrant(1), "Elves"), set("threads", "off")(e))
	})
	if last, same := seen[outlookOf(t, l).Fingerprint()]; !same || last != len(seen)-1 {
		t.Error("a deck or threads changed the fingerprint")
	}
}

func TestOutlookRefusals(t *testing.T) {
	refuses := func(l *league.League, cut int, want string) {
		t.Helper()
		_, err := NewOutlook(l, cut)
		wantRefusal(t, err, want)
	}
	empty := func(settings string) *league.League { return league.New(league.Header{}, settingsOf(t, settings)) }
	refuses(empty("swiss rounds=3"), 0, "has no cut planned")
	refuses(empty("swiss cut=8"), 0, "set rounds")
	refuses(empty("swiss pairing=open"), 8, "open play")
	refuses(empty("mmta rounds=3"), 8, "Top 8")
	refuses(empty("swiss rounds=3"), 8, "too few")

	l := seasonAfter(t, "swiss rounds=1 cut=4", 8, 1, 1).League
	wantRefusal(t, outlookOf(t, l).CheckContends(9), "not in this league")
	change(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 4}) })
	refuses(l, 0, "made its cut")
	change(t, l, progress.Finish)
	refuses(l, 0, "finished")
}

func TestMargin(t *testing.T) {
	for p := 0.0; p <= 1; p += 0.001 {
		if got := margin(p, enoughSamples); got > 0.02 || got < 0.001 {
			t.Fatalf("at %v the margin is %v", p, got)
		}
	}
	if got := margin(1, 10); math.Abs(got-0.2775) > 1e-4 { // Wilson's interval for 10 of 10 starts at 0.7225
		t.Errorf("for 10 of 10 the margin is %v", got)
	}
}

func widestMargin(all ...Odds) (widest float64) {
	for _, odds := range all {
		for _, chance := range chancesOf(odds) {
			widest = max(widest, chance.Margin)
		}
	}
	return widest
}

// BenchmarkOdds works out every player's odds. A round has just been paired, and some more are to come.
func BenchmarkOdds(b *testing.B) {
	for _, c := range []struct {
		settings               string
		players, played, after int
	}{
		{"swiss cut=8", 16, 2, 2},
		{"mmta cut=4", 16, 3, 2},
		{"swiss cut=8", 64, 3, 2},
		{"mmta cut=16", 64, 2, 2},
		{"hareruya cut=16", 64, 2, 2},
		{"swiss cut=8", 256, 0, 7},
		{"swiss cut=8", 256, 5, 2},
		{"swiss cut=64", 256, 5, 2},
		{"swiss cut=8", 256, 7, 0},
		{"mmta cut=16", 256, 0, 5},
		{"mmta cut=16", 256, 3, 2},
		{"mmta cut=16", 256, 5, 0},
		{"mmta cut=16 pairing=power", 256, 3, 2},
		{"hareruya cut=16", 256, 3, 2},
		{"hareruya cut=16", 256, 5, 0},
		{"casual cut=4", 16, 3, 2},
		{"casual cut=4 bonuses=off", 12, 3, 0},
		{"casual cut=16 count-best=3", 64, 2, 2},
		{"swiss cut=8 rank-by=rating", 64, 3, 2},
		{"casual cut=64 bonuses=off pod-size=5", 4096, 3, 0},
		{"swiss cut=8", 1024, 7, 2},
		{"swiss cut=64", 4096, 0, 63},
		{"swiss cut=64", 4096, 9, 2},
		{"swiss cut=64", 4096, 61, 2},
		{"mmta cut=64", 4096, 61, 2},
	} {
		name := strings.ReplaceAll(c.settings, " ", ",")
		b.Run(fmt.Sprintf("players=%d/%s/played=%d/after=%d", c.players, name, c.played, c.after), func(b *testing.B) {
			s := seasonAfter(b, fmt.Sprint(c.settings, " rounds=", c.played+1+c.after), c.players, c.played, 1)
			check(b, s.pair())
			var all []Odds
			for b.Loop() {
				all = allOdds(b, s.League)
			}
			b.ReportMetric(100*widestMargin(all...), "±points")
			b.ReportMetric(float64(all[0].Samples), "samples")
		})
	}
}

func BenchmarkPlay(b *testing.B) {
	for _, preset := range []string{"swiss", "mmta"} {
		b.Run(preset+"/4096x64", func(b *testing.B) {
			for b.Loop() {
				seasonAfter(b, preset+" rounds=64", league.MaxPlayers, league.MaxRounds, 1)
			}
		})
	}
}
