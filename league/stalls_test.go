package league_test

import (
	"slices"
	"testing"

	"podium/league"
)

func callsModerators(p league.Post) bool {
	calls := []league.PostKind{league.PostOverdue, league.PostDispute, league.PostBonusDispute, league.PostStalled}
	return p.Moderators || slices.Contains(calls, p.Kind)
}

// checkNeverSilentlyStuck leaves a copy of the league alone. In any week that it spends with no date ahead, it has to call the moderators.
func (m *monkey) checkNeverSilentlyStuck() {
	s := m.aside()
	waiting := func() bool {
		endless := s.OpenPlay() && s.Playoff() == nil && s.Hold == league.Running && s.Settings().SeasonEnds.IsZero()
		timed := slices.ContainsFunc(s.Undecided(), func(t *league.Table) bool {
			return t.Deadline.Ends.After(s.now) && t.Unreported() || t.Confirmation.Ends.After(s.now) || t.BonusesOpen() || len(t.OpenNoShows()) > 0
		})
		return !s.Over() && !endless && !timed && s.NextStep().Until.IsZero()
	}
	for range 5 {
		stuck := waiting()
		s.forget()
		s.wait(week)
		if stuck && waiting() && !slices.ContainsFunc(s.posts, callsModerators) {
			m.t.Fatalf("stuck in silence: %s\n%s\n%s", asJSON(s.Header), asJSON(s.Rounds()), asJSON(s.Undecided()))
		}
	}
}

func TestALeagueThatIsPairedByHandCallsWhoeverItWaitsFor(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	first, _, _ := s.match(1)
	s.play(first, 0)
	s.forget()
	s.wait(week)
	s.want(s.told("is waiting for these tables").Players, s.table(2).Present())

	s.playRound()
	s.forget()
	s.wait(2 * week)
	s.want([]int{len(s.posted(league.PostStalled)), len(s.posts)}, []int{2, 2})
}

func TestOpenPlayWithNoEndCallsNobody(t *testing.T) {
	s := start(t, 4, "swiss pairing=open")
	s.forget()
	s.wait(3 * week)
	s.want(len(s.posts), 0)
}
