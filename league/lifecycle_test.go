package league_test

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/rules/bracket"
)

func TestFinishingByHand(t *testing.T) {
	s := start(t, 6, "swiss").weekly()
	first, a, _ := s.match(1)
	second, b, _ := s.match(2)
	s.play(first, 0)
	s.do(a, drop(a))
	s.do(b, reporting(second, "2-1"))
	s.refused(mod, reopen, "has not finished")
	s.asked(mod, finish, "Not every result is final")
	s.want([]any{s.player(a).FinalRank, s.player(a).Badge, s.player(b).Badge}, []any{1, bracket.Champion, bracket.Badge("")})
	s.refused("Z", register, "has finished")

	s.wait(3 * week)
	s.do(mod, reopen)
	s.wait(week)
	s.want(outcomes(s.table(3)), "- -")
	s.do(mod, schedule(manage.ScheduleChange{}))
	s.want(s.table(3).Deadline.Ends, s.now.Add(week))
}

func TestMovingPostsWhatIsBeingPlayed(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	table, a, _ := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.refused(mod, move(s.Channel), "already in that channel")
	s.forget()
	s.do(mod, move("3"))
	for _, kind := range []league.PostKind{league.PostOpening, league.PostPairings, league.PostReport, league.PostTable} {
		s.want(len(s.posted(kind)), 1)
	}
}

func TestNextSeasonsName(t *testing.T) {
	s := startSeeded(t, 0, "swiss", 1, unchecked)
	for name, want := range map[string]string{"Cube": "Cube 2", "Season 9": "Season 10", "S01": "S02", "March 2027": "March 2027 2",
		"Modern 1v1": "Modern 1v1 2", "Draft MH3": "Draft MH3 2"} {
		s.Name = name
		next, _ := manage.NextSeason(s.League, 2, s.now)
		s.want(next.Name, want)
	}
}

func (s *season) next() (*season, []string) {
	l, invited := manage.NextSeason(s.League, 2, s.now)
	next := &season{League: l, t: s.t, now: s.now, saved: storeOf(l)}
	next.do(mod, func(e *league.Edit) error { return manage.FoundAfter(e, invited) })
	return next, invited
}

// withPlannedPhase returns the season after one that had a round of Draft before its main phase.
func (s *season) withPlannedPhase(players int) *season {
	s.do(mod, phase("Draft"))
	s.paired().do(mod, sure(phase("Constructed")))
	s.do(mod, sure(finish))
	next, _ := s.next()
	for i := range players {
		next.do(nameOf(i), register)
	}
	return next
}

func TestNextSeasonKeepsSettingsAndSchedule(t *testing.T) {
	s := start(t, 3, "swiss rounds=1 win=4").weekly()
	s.playRound()
	s.do(mod, bar("C"))
	s.untilDeadline()
	s.wait(6 * day)
	next, invited := s.next()
	s.want([]any{next.Settings(), next.CountStatus(league.Active), next.Due}, []any{s.Settings(), 0, s.now.Add(8 * day)})
	next.refused("C", register, "removed you")
	s.want([]any{invited, next.posted(league.PostInvitation)[0].Accounts}, []any{[]string{member("A").Account, member("B").Account}, invited})
}

func TestNextSeasonOfOpenPlayIsAsLong(t *testing.T) {
	s := start(t, 0, "mmta pairing=open")
	s.do(mod, set("season-ends", "2027-01-31T23:59:00Z"))
	s.until(s.Due)
	next, _ := s.next()
	s.want(next.Due, time.Date(2027, 3, 2, 23, 59, 0, 0, time.UTC))
}
