package league_test

import (
	"testing"
	"time"

	"podium/league"
)

func TestAReportCountsOnceConfirmed(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-1"))
	s.want(s.points(a), 0)
	s.refused(a, confirm(version(table, 0)), "your own report")
	s.refused(a, dispute(version(table, 0)), "send `/report` again")
	s.do(b, confirm(version(table, 0)))
	s.want([]any{outcomes(table), table.Final, s.points(a)}, []any{"win loss", true, 3})
	s.refused(b, dispute(version(table, 0)), "is settled: "+a+" won 2-1")
	s.refused(a, reporting(table, "2-0"), "ask a moderator")
}

func TestTheSameReportConfirms(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-1"))
	s.do(a, reporting(table, "2-1"))
	s.want(table.Settled(), false)
	s.do(b, reporting(table, "1-2"))
	s.want([]any{outcomes(table), len(table.Reports)}, []any{"win loss", 1})
}

func TestSilenceSettlesAfterConfirmHours(t *testing.T) {
	s := start(t, 2, "swiss confirm-hours=6").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.wait(6*time.Hour - time.Second)
	s.want(table.Settled(), false)
	s.wait(time.Second)
	s.want([]any{outcomes(table), table.Final}, []any{"win loss", true})
	s.refused(b, dispute(version(table, 0)), "is settled")
}

func TestStaleAndOutsidersButtonsAreRefused(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	old, _, b := s.match(1)
	s.playRound()
	s.paired().refused(b, dispute(version(old, 0)), "Round 1, table 1 is settled")
	table, a, _ := s.match(1)
	_, outsider, _ := s.match(2)
	s.do(a, reporting(table, "2-0"))
	for _, who := range []string{outsider, "Z"} {
		s.refused(who, confirm(version(table, 0)), "Only the players at that table")
		s.refused(who, reporting(table, "2-0"), "Only the players at that table")
	}
	s.refused(a, confirm(ref{99, 99}), "no longer exists")
}

func TestConfirmingAnAmendedReportShowsTheCurrentOne(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	first := version(table, 0)
	s.do(a, reporting(table, "2-1"))
	s.refused(b, confirm(first), a+" now reports "+a+" won 2-1")
}

func TestADisputeFreezesItsTableAlone(t *testing.T) {
	s := start(t, 8, "swiss").weekly()
	for number := 1; number <= 4; number++ {
		table, a, _ := s.match(number)
		s.do(a, reporting(table, "2-0"))
	}
	table, _, b := s.match(4)
	s.do(b, dispute(version(table, 0)))
	s.do(b, dispute(version(table, 0)))
	s.wait(3 * day)
	s.want([]string{outcomes(s.table(1)), outcomes(s.table(2)), outcomes(s.table(3)), outcomes(table)}, []string{"win loss", "win loss", "win loss", "- -"})
	s.want(len(s.posted(league.PostDispute)), 4) // at once, and then daily
	s.untilDeadline()
	s.want([]any{s.LastRound(), table.Disputed()}, []any{2, true})
	s.do(mod, uphold(version(table, 0)))
	s.forget()
	s.wait(2 * day)
	s.want([]any{outcomes(table), len(s.posted(league.PostDispute))}, []any{"win loss", 0})
}

func TestWaysOutOfConflictingReports(t *testing.T) {
	for name, c := range map[string]struct {
		settle func(s *season, table *league.Table, a, b string)
		want   string
	}{
		"the first gives way":  {func(s *season, t *league.Table, a, _ string) { s.do(a, reporting(t, "1-2")) }, "loss win"},
		"the second gives way": {func(s *season, t *league.Table, _, b string) { s.do(b, confirm(version(t, 0))) }, "win loss"},
		"a ruling":             {func(s *season, t *league.Table, _, _ string) { s.do(mod, uphold(version(t, 1))) }, "loss win"},
		"a third result": {func(s *season, t *league.Table, a, b string) {
			s.do(a, reporting(t, "1-1"))
			s.do(b, reporting(t, "1-1"))
		}, "draw draw"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 2, "swiss").paired()
			table, a, b := s.match(1)
			s.do(a, reporting(table, "2-1"))
			s.do(b, reporting(table, "2-1"))
			first := version(table, 0)
			s.want([]any{table.Disputed(), len(s.posted(league.PostDispute))}, []any{true, 1})
			c.settle(s, table, a, b)
			s.want([]any{outcomes(table), table.Final, table.Disputed()}, []any{c.want, true, false})
			s.refused(mod, uphold(first), "dispute is over")
		})
	}
}

func TestAPodCanBeDisputedAfterItSettles(t *testing.T) {
	s := start(t, 4, "hareruya").paired()
	table, a, b, c, d := s.firstPod()
	s.do(a, reporting(table, "win"))
	s.do(b, confirm(version(table, 0)))
	s.want([]any{s.points(a), s.points(d), table.Final}, []any{1210, 930, false})
	s.refused(b, dispute(version(table, 0)), "is settled")
	s.do(c, reportWinner(table, d))
	s.want(s.points(a), 1000)

	s.do(d, reporting(table, "win"))
	s.do(c, confirm(version(table, 0)))
	s.want(table.Disputed(), true) // D still says otherwise
	s.wait(2 * day)
	s.do(a, reportWinner(table, d))
	s.want(table.Disputed(), true) // B and C still say that A won
	s.do(c, reportWinner(table, d))
	s.do(b, withdraw(version(table, 0)))
	s.want([]any{outcomes(table), table.Final}, []any{"loss loss loss win", false}) // B has not had a say on this one
	s.wait(day)
	s.want(table.Final, true)
}

func TestAReportSettledByTheCloseCanStillBeDisputed(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.paired().want(outcomes(table), "win loss")
	s.wait(23 * time.Hour)
	s.do(b, dispute(version(table, 0)))
	s.want(outcomes(table), "- -")
	s.want(s.Reportable(s.player(b)), []*league.Table{s.table(1), table})
}

func TestALateResultNeedsAnOpponent(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	table, a, b := s.match(1)
	s.playRound(table)
	s.untilDeadline()
	s.do(a, reporting(table, "2-1"))
	s.wait(3 * day)
	s.want([]any{outcomes(table), s.Strikes(s.player(b))}, []any{"loss loss", 1})
	s.refused(a, dispute(version(table, 0)), "your own report")
	s.do(b, confirm(version(table, 0)))
	s.want([]any{outcomes(table), s.Strikes(s.player(b))}, []any{"win loss", 0})
	s.told("a late result replaces")
}

func TestLateResultsEndAtTheCut(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	table, a, b := s.match(1)
	s.playRound(table)
	s.asked(mod, closeRound, "a loss for everyone")
	s.do(a, reporting(table, "2-1"))
	late := version(table, 0)
	s.do(mod, sure(cut(2)))
	s.refused(b, confirm(late), "is settled: no winner")
	s.refused(a, reporting(table, "2-1"), "is settled: no winner")
}
