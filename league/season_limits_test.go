package league_test

import (
	"slices"
	"testing"
	"time"

	"podium/league/manage"
	"podium/league/progress"
	"podium/league/report"
)

func (s *season) contenders() (names []string) {
	for _, row := range s.Contenders() {
		names = append(names, row.Entrant.Name)
	}
	slices.Sort(names)
	return names
}

func TestADisputedLossHoldsNobodyUp(t *testing.T) {
	s := start(t, 3, "swiss pairing=open max-losses=1")
	s.do("B", logGame("2-0", "A"))
	s.refused("A", logGame("2-0", "C"), "not confirmed yet")
	s.do("A", dispute(version(s.lastGame(), 0)))
	s.game("A", "C")
	s.want(s.contenders(), []string{"A", "B"})
}

func TestAnExpiredGameIsGivenBack(t *testing.T) {
	s := start(t, 3, "swiss pairing=open max-games=1")
	s.do("A", logGame("2-0", "B"))
	s.refused("C", logGame("2-0", "B"), "not confirmed yet")
	s.wait(25 * time.Hour)
	s.game("C", "B")
	s.refused("B", report.ToggleQueue, "max-games")
}

func TestAnEarlyCutCountsRecentDaysBackFromItself(t *testing.T) {
	s := start(t, 4, "swiss pairing=open recent-days=3")
	s.game("A", "B")
	s.wait(4 * day)
	s.refused(mod, cut(2), "no game within recent-days")
	s.game("C", "D")
	s.want(s.contenders(), []string{"A", "B", "C", "D"}) // the season has no end yet
	s.do(mod, sure(cut(2)))
	s.want(s.names(s.Playoff().Seeds), []string{"C", "D"})
	s.wait(week)
	s.want(s.contenders(), []string{"C", "D"})
}

func TestTheTitleOfALeagueWithNoCutGoesByRank(t *testing.T) {
	s := start(t, 3, "swiss pairing=open max-losses=1")
	s.game("A", "B")
	s.game("A", "C")
	s.do(mod, set("max-losses", "2"))
	s.game("B", "A")
	s.do(mod, set("max-losses", "1"))
	s.do(mod, progress.Finish)
	s.want(s.player("A").Badge.String(), "Champion")
}

func TestUndoingTheCutGivesNoMissedRoundToWhoeverIsOut(t *testing.T) {
	s := start(t, 8, "swiss max-losses=1").paired()
	s.playRound()
	s.paired().playRound()
	tables := len(s.Tables())
	s.do(mod, sure(cut(2)))
	s.do(mod, sure(manage.Undo))
	s.want(len(s.Tables()), tables)
}

func TestAScheduledLeagueEndsOnceTheLimitsLeaveTooFew(t *testing.T) {
	s := start(t, 4, "swiss max-losses=1").weekly()
	for range 2 {
		s.playRound()
		s.untilDeadline()
	}
	s.want([]any{s.Over(), s.LastRound()}, []any{true, 2})
}

func TestTableNumbersDoNotGiveHiddenRanksAway(t *testing.T) {
	byPoints := func(rules string) bool {
		s := start(t, 24, rules).paired()
		s.playRound()
		var points []int
		for _, table := range s.paired().TablesIn(2) {
			points = append(points, -s.points(s.names(table.Seated())[0]))
		}
		return slices.IsSorted(points)
	}
	if !byPoints("swiss") || byPoints("swiss standings=hidden") {
		t.Error("tables should go by points if, and only if, the standings are public")
	}
}
