package league_test

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/play"
)

func TestWhatTheDeadlineGivesAMatch(t *testing.T) {
	type step func(s *season, table *league.Table, a, b string)
	soon := func(s *season) time.Time { return s.now.Add(time.Hour) }
	var (
		aProposes step = func(s *season, t *league.Table, a, _ string) { s.do(a, propose(t, soon(s))) }
		bProposes step = func(s *season, t *league.Table, _, b string) { s.do(b, propose(t, soon(s))) }
		bAccepts  step = func(s *season, t *league.Table, _, b string) { s.do(b, acceptTime(t, t.Offer.For)) }
		aClaims   step = func(s *season, t *league.Table, a, b string) { s.do(a, noShow(t, b)) }
		bAdmits   step = func(s *season, t *league.Table, _, b string) { s.do(b, answerNoShow(t, true)) }
		bContests step = func(s *season, t *league.Table, _, b string) { s.do(b, answerNoShow(t, false)) }
		timeComes step = func(s *season, t *league.Table, _, _ string) { s.until(t.Agreed) }
		lastDay   step = func(s *season, t *league.Table, _, _ string) { s.until(t.Deadline.Ends.Add(-23 * time.Hour)) }
	)
	for _, c := range []struct {
		name, rules, want  string
		steps              []step
		strikesA, strikesB int
	}{
		{"silence", "swiss", "loss loss", nil, 1, 1},
		{"silence drawn", "swiss unplayed=draw", "draw draw", nil, 1, 1},
		{"unanswered offer", "swiss", "win loss", []step{aProposes}, 0, 1},
		{"offer renewed", "swiss", "win loss", []step{aProposes, lastDay, aProposes}, 0, 1},
		{"offer too late", "swiss", "loss loss", []step{lastDay, aProposes}, 0, 1},
		{"unanswered counter-offer", "swiss", "loss win", []step{aProposes, bProposes}, 0, 0},
		{"agreed and not played", "swiss", "loss loss", []step{aProposes, bAccepts}, 0, 0},
		{"agreed and stood up", "swiss", "win loss", []step{aProposes, bAccepts, timeComes, aClaims}, 0, 0},
		{"uncontested claim", "swiss", "win loss", []step{aClaims}, 0, 1},
		{"claim under hold", "swiss unplayed=hold", "win loss", []step{aClaims}, 0, 1},
		{"claim too late", "swiss", "loss loss", []step{lastDay, aClaims}, 0, 1},
		{"accepted claim", "swiss", "win loss", []step{aClaims, bAdmits}, 0, 0},
		{"contested claim", "swiss", "loss loss", []step{aClaims, bContests}, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := start(t, 4, c.rules).weekly()
			table, a, b := s.match(1)
			s.playRound(table)
			for _, step := range c.steps {
				step(s, table, a, b)
			}
			s.untilDeadline()
			s.want([]any{outcomes(table), s.Strikes(s.player(a)), s.Strikes(s.player(b)), s.LastRound()}, []any{c.want, c.strikesA, c.strikesB, 2})
		})
	}
}

func TestAClaimWaitsForTheDeadline(t *testing.T) {
	s := start(t, 2, "swiss").weekly()
	table, a, b := s.match(1)
	s.refused(a, noShow(table, a), "other players")
	s.refused(b, answerNoShow(table, true), "no open no-show claim")
	s.do(a, noShow(table, b))
	s.refused(a, noShow(table, b), "already claimed")
	s.want(s.posted(league.PostNoShow)[0].Players, []int{s.player(b).ID})
	s.wait(6 * day)
	s.want(table.Settled(), false)
}

func TestOnlyAPodsAbsenteeIsMarked(t *testing.T) {
	for _, claimFirst := range []bool{true, false} {
		s := start(t, 4, "mmta").weekly()
		table, a, b, c, d := s.firstPod()
		if claimFirst {
			s.do(b, noShow(table, d))
		}
		s.do(a, reporting(table, "win"))
		s.do(c, confirm(version(table, 0)))
		if !claimFirst {
			s.wait(2 * day)
			s.do(b, noShow(table, d))
		}
		s.refused(b, noShow(table, a), "The report has "+a+" playing")
		s.untilDeadline()
		s.want([]any{outcomes(table), s.Strikes(s.player(b)), s.Strikes(s.player(d))}, []any{"win loss loss missed", 0, 1})
	}
}

func TestAClaimCannotSilenceADispute(t *testing.T) {
	s := start(t, 4, "mmta").weekly()
	table, a, b, c, _ := s.firstPod()
	s.do(a, reporting(table, "win"))
	s.do(b, reporting(table, "win"))
	s.refused(a, noShow(table, b), "The report has "+b+" playing")
	s.do(c, dispute(version(table, 0)))
	s.refused(a, noShow(table, c), "a moderator will rule")
}

// accepts presses Accept time, and returns why that time cannot be taken, if it cannot.
func (s *season) accepts(who string, t *league.Table, at time.Time) (hitch string) {
	s.t.Helper()
	s.do(who, func(e *league.Edit) error {
		said, err := play.AnswerOffer(e, e.Table(t.ID), at, true)
		hitch = said.String()
		return err
	})
	return hitch
}

func TestProposals(t *testing.T) {
	s := start(t, 4, "mmta").weekly()
	table, a, b, c, d := s.firstPod()
	first, second := s.now.Add(day), s.now.Add(2*day)
	s.refused(a, propose(table, s.now), "has passed")
	s.refused(a, propose(table, s.now.Add(8*day)), "after the deadline")
	s.want(s.accepts(a, table, first), "That time is no longer on offer.")
	s.do(a, propose(table, first))
	s.refused(a, acceptTime(table, first), "your own offer")
	s.do(b, propose(table, second))
	s.want(s.accepts(c, table, first), "That offer has been replaced.")
	for _, who := range []string{a, c, c, d} {
		s.want(table.Agreed.IsZero(), true)
		s.do(who, acceptTime(table, second))
	}
	s.want(len(s.told("is on").Players), 3)
	s.do(a, reporting(table, "win"))
	s.refused(b, propose(table, second), "already has a report")
}

// silentWeek has everyone play but A's table, where only the opponent tries.
func (s *season) silentWeek() {
	s.t.Helper()
	table := s.TableIn(s.player("A"), s.LastRound())
	s.playRound(table)
	if !table.Solo() {
		s.do(s.names(table.Others(s.player("A").ID))[0], propose(table, s.now.Add(day)))
	}
	s.untilDeadline()
}

func TestStrikesInARowDrop(t *testing.T) {
	s := start(t, 6, "swiss").weekly()
	s.silentWeek()
	s.playRound()
	s.untilDeadline()
	s.do("A", plan("A", league.SitsOut))
	s.silentWeek()
	s.silentWeek() // the skip breaks the row
	s.want(s.Strikes(s.player("A")), 0)
	s.silentWeek()
	s.want([]any{s.player("A").Status, s.Strikes(s.player("A"))}, []any{league.Active, 1})
	s.silentWeek()
	s.want([]any{s.player("A").Status, s.TableIn(s.player("A"), 7) == nil}, []any{league.Dropped, true})
	s.want(s.told("A made no attempt to play").Players, []int{1})
	s.do("A", register)
	s.want(s.Strikes(s.player("A")), 0)
}

func TestStrikesOff(t *testing.T) {
	s := start(t, 4, "swiss strikes=0").weekly()
	for range 3 {
		s.silentWeek()
	}
	s.want(s.player("A").Status, league.Active)
}

func TestClosingEarlyGivesNoStrike(t *testing.T) {
	s := start(t, 2, "swiss strikes=1").weekly()
	s.asked(mod, forcePair, "nobody has reported")
	s.want([]any{s.history("A"), s.player("A").Status}, []any{"loss -", league.Active})
}
