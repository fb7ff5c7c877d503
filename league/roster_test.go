package league_test

import (
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/roster"
)

func TestLateEntry(t *testing.T) {
	for rules, want := range map[string]string{"swiss": "missed missed", "swiss late-entry=byes": "bye bye"} {
		s := start(t, 4, rules).paired()
		s.do(mod, sure(forcePair))
		s.do("Z", register)
		s.want(s.history("Z"), want)
		s.want([]int{len(s.StandingsAfter(1).Rows), len(s.Standings().Rows)}, []int{4, 5})
		s.refused("Z", register, "already in")
	}
}

func TestComingBackGivesMissedRounds(t *testing.T) {
	s := start(t, 4, "swiss late-entry=byes").paired()
	_, a, _ := s.match(1)
	s.playRound()
	s.do(a, drop(a))
	s.refused(a, drop(a), "already left")
	s.paired().want(s.points(a), 3)
	s.do(a, register)
	s.want(s.history(a), "win missed")
}

func TestBothOpponentsDrop(t *testing.T) {
	for first, want := range []string{"loss win", "win loss"} {
		s := start(t, 4, "swiss").paired()
		table := s.table(1)
		at := s.names(table.Present())
		s.asked(at[first], drop(at[first]), "forfeits the match")
		s.do(at[1-first], drop(at[1-first]))
		s.playRound()
		s.paired().want([]any{outcomes(table), len(s.TablesIn(2))}, []any{want, 1})
	}
}

func TestDroppingLeavesAPendingReport(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table, a, _ := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.do(a, drop(a))
	s.wait(day)
	s.want(outcomes(table), "win loss")
}

func TestDropsEmptyAPod(t *testing.T) {
	s := start(t, 4, "mmta").paired()
	table, a, b, c, _ := s.firstPod()
	s.asked(a, drop(a), "misses the round")
	s.refused(a, reporting(table, "win"), "not playing at that table")
	s.do(bot, leftServer(b))
	s.want(outcomes(table), "missed missed - -")
	s.do(c, sure(drop(c)))
	s.want([]any{outcomes(table), len(s.Standings().Rows)}, []any{"missed missed missed bye", 4})
	s.told(b + " has left the server")
}

func TestOnlyAModeratorLiftsABar(t *testing.T) {
	s := start(t, 2, "swiss")
	s.do(mod, bar("A"))
	s.refused("A", register, "Only a moderator")
	s.do(mod, add("A"))
	s.want(s.player("A").Status, league.Active)
}

func TestWaitingListIsFirstComeFirstServed(t *testing.T) {
	s := start(t, 4, "swiss max-players=2")
	s.refused("C", register, "already on the waiting list")
	s.wait(time.Minute)
	s.do("A", drop("A"))
	s.want(s.told("A place has opened").Players, []int{3})
	s.do("A", register)
	s.want(s.WaitingList(), []*league.Entrant{s.player("D"), s.player("A")})
	s.do(mod, set("max-players", "3"))
	s.want([]any{s.WaitingList(), len(s.Standings().Rows)}, []any{[]*league.Entrant{s.player("A")}, 3})
	s.do(mod, add("A"))
	s.want(len(s.WithStatus(league.Active)), 4)
}

func TestSkipAndItsUndo(t *testing.T) {
	s := start(t, 5, "swiss rounds=2")
	s.do("A", plan("A", league.SitsOut))
	s.do("B", plan("B", league.SitsOut))
	s.do("B", plan("B", league.Plays))
	s.paired().want([]string{s.history("A"), s.history("B")}, []string{"missed", "-"})
	s.want(s.player("A").Next, league.Plays)
	s.do(mod, sure(forcePair))
	s.refused("A", plan("A", league.SitsOut), "no further round")
}

func TestADeckChangeAppliesFromTheNextRound(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	s.do("A", deck("A", " Elves\n"))
	s.do("A", deck("A", "Burn"))
	s.do(mod, sure(forcePair))
	s.want([]string{s.Tables()[0].Seat(1).Deck, s.Tables()[1].Seat(1).Deck}, []string{"Elves", "Burn"})
	s.refused("A", deck("A", strings.Repeat("x", 201)), "1 to 200")
	s.want(s.DecksVisible(), false)
	s.do(mod, sure(finish))
	s.want(s.DecksVisible(), true)
}

func TestNamesStayApart(t *testing.T) {
	s := start(t, 1, "swiss")
	for _, m := range []league.Member{{Account: "7", Name: "a", Username: "ana"}, {Name: "A"}, {Name: " A\t"}} {
		s.do(mod, func(e *league.Edit) error { return errorOf(roster.AddPlayer(e, m)) })
	}
	s.want(s.names([]int{1, 2, 3, 4}), []string{"A (a)", "a (ana)", "A", "A (2)"})
	for text, want := range map[string]int{"A (a)": 1, "@ANA": 2, "7": 2, "A": 3, "a (2)": 4, s.Entrant(4).RecordID(): 4} {
		found, _ := s.Find(text)
		s.want(found, s.Entrant(want))
	}
	wantError[phrase.Refusal](t, errorOf(s.Find("Zed")), "Nobody in League is called Zed")
	wantError[phrase.Refusal](t, errorOf(s.Player("8")), "`/register`")
}

func TestTransfer(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	_, a, b := s.match(1)
	s.playRound()
	s.do("Z", register)
	s.refused(mod, transfer(a, b), "cannot be one person")
	s.refused(mod, transfer(a, a), "already belongs")
	s.do(mod, transfer(a, "Z"))
	s.want([]any{s.history("Z"), s.player(a) == nil, len(s.Standings().Rows)}, []any{"win", true, 4})
}

func TestAnImportedPlayerStartsWithoutStrikes(t *testing.T) {
	s := start(t, 3, "swiss")
	s.do(mod, func(e *league.Edit) error { return errorOf(roster.AddPlayer(e, league.Member{Name: "Imported"})) })
	s.weekly()
	for range 2 {
		s.playRound(s.TableIn(s.Entrant(4), s.LastRound()))
		s.untilDeadline()
	}
	s.do(mod, func(e *league.Edit) error { return roster.Transfer(e, e.Entrant(4), member("Z")) })
	s.want([]any{s.player("Z").Status, s.Strikes(s.player("Z"))}, []any{league.Active, 0})
}

func TestALeagueHasRoomForSoManyPlayers(t *testing.T) {
	data := start(t, 0, "swiss").Data()
	for id := 1; id <= league.MaxPlayers; id++ {
		data.Entrants = append(data.Entrants, &league.Entrant{ID: id, Status: league.Active})
	}
	s := &season{League: league.FromData(data), t: t}
	s.refused("A", register, "the most that a league can hold")
}

func TestAModeratorMayPairEveryoneIfTooFewOfThoseWhoGoOnHaveSignedUp(t *testing.T) {
	s := start(t, 4, "swiss rounds=1 sign-up=each-round")
	s.do(mod, planPhase(manage.PhasePlan{Name: "Finals", Preset: "swiss", Advance: new(2)}))
	s.paired().playRound()
	for _, row := range s.Standings().Rows[1:] {
		s.do(row.Entrant.Name, register)
	}
	s.asked(mod, pair, "Pair everyone")
	s.want(s.LastRound(), 2)
}

func TestTooFewPlayersAreNotToldToRegisterOnceEntryHasClosed(t *testing.T) {
	s := start(t, 2, "swiss late-entry=closed").paired()
	s.playRound()
	s.do("A", sure(drop("A")))
	s.refused(mod, pair, "has 1. Add players with `/player add`.")
}
