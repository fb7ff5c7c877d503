package league_test

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/roster"
)

const minute = time.Minute

// friday is when an evening's round 1 is scheduled.
var friday = time.Date(2027, 1, 8, 19, 0, 0, 0, time.UTC)

func (s *season) fridays() *season {
	s.t.Helper()
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "fri 19:00", Zone: "UTC"}))
	return s
}

func extendTable(name, text string) operation {
	return func(e *league.Edit) error { return errorOf(manage.ExtendTable(e, entrant(e, name), text)) }
}

func TestTheClockStartsWhenThePairingsArrive(t *testing.T) {
	for _, rules := range []string{"swiss round-minutes=50", "swiss round-minutes=50 threads=off"} {
		s := start(t, 4, rules).mute().paired()
		s.wait(2 * time.Hour)
		s.want(s.table(1).Clock, league.InTime)
		s.unmute()
		end := s.now.Add(50 * minute)
		s.want([]time.Time{s.OpenRound().Deadline, s.table(1).Deadline.Ends, s.table(2).Deadline.Ends}, []time.Time{end, end, end})
	}
}

func TestOvertimeRunsFromItsCall(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50 unplayed=loss").paired().mute(league.PostTime)
	s.wait(2 * time.Hour)
	s.unmute()
	s.wait(14 * minute)
	s.want(outcomes(s.table(1)), "- -")
	s.wait(minute)
	s.want([]string{outcomes(s.table(1)), outcomes(s.table(2))}, []string{"loss loss", "loss loss"})
	s.want(s.Strikes(s.player("A")), 0)
}

func TestAnOutageOnTheClockIsGivenBack(t *testing.T) {
	for name, c := range map[string]struct{ after, down, timeAt, overAt time.Duration }{
		"a restart":         {10, 1, 50, 65},
		"in mid-round":      {10, 20, 70, 85},
		"over time":         {40, 30, 80, 95},
		"in overtime":       {55, 4, 50, 69},
		"over the overtime": {57, 600, 50, 665},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 4, "swiss round-minutes=50 unplayed=draw").paired()
			paired, table := s.now, s.table(1)
			s.wait(c.after * minute)
			s.outage(c.down * minute)
			s.until(paired.Add(c.overAt*minute - time.Second))
			s.want(outcomes(table), "- -")
			s.want([]time.Time{s.Round(1).Deadline, table.Deadline.From}, []time.Time{paired.Add(c.timeAt * minute), paired.Add(c.timeAt * minute)})
			s.wait(time.Second)
			s.want(outcomes(table), "draw draw")
		})
	}
}

func TestAnOutageOverTheBreakLeavesTimeToComeBack(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50").paired()
	s.playRound()
	s.outage(time.Hour)
	s.told("I was offline")
	s.want(s.LastRound(), 1)
	s.wait(5 * minute)
	s.want(s.LastRound(), 2)
}

func TestADisputeInTheBreakHoldsTheNextRound(t *testing.T) {
	s := start(t, 4, "mmta round-minutes=60").paired()
	pod, a, b, c, _ := s.firstPod()
	s.do(a, reporting(pod, "win"))
	s.do(b, confirm(version(pod, 0)))
	s.want(s.OnBreak(), true)
	s.wait(2 * minute)
	s.do(c, dispute(version(pod, 0)))
	s.wait(3 * time.Hour)
	s.want(s.OpenRound().Number, 1)
	s.do(mod, uphold(version(pod, 0)))
	s.wait(5 * minute)
	s.want(s.LastRound(), 2)
}

func TestAResultClearedInTheBreakIsPlayedOnTheClock(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50 unplayed=draw").paired()
	table := s.table(1)
	s.wait(20 * minute)
	s.playRound()
	s.do(mod, clearResult(table))
	s.wait(44 * minute)
	s.want(outcomes(table), "- -")
	s.wait(minute)
	s.want(outcomes(table), "draw draw")
}

func TestOneTableOrAllCanHaveMoreTime(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50").paired()
	first, a, _ := s.match(1)
	s.do(mod, extendTable(a, "5m"))
	s.do(mod, extend("10"))
	s.want([]time.Duration{first.Deadline.Ends.Sub(s.now), s.table(2).Deadline.Ends.Sub(s.now)}, []time.Duration{65 * minute, 60 * minute})
	s.wait(60 * minute)
	s.want([]league.Clock{first.Clock, s.table(2).Clock}, []league.Clock{league.InTime, league.InOvertime})
	s.play(first, 0)
	s.refused(mod, extendTable(a, "5"), "already has a report")
	start(t, 4, "swiss").weekly().refused(mod, extendTable("A", "2 days"), "only in a round on a clock")
}

func TestAnUnansweredClaimForfeitsNobody(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50 unplayed=loss").paired()
	table, a, b := s.match(1)
	s.do(a, noShow(table, b))
	s.refused(b, propose(table, s.now.Add(minute)), "played now")
	s.playRound(table)
	s.wait(3 * time.Hour)
	s.want(outcomes(table), "- -")
	s.want(len(s.posted(league.PostOverdue)), 1)
	s.do(b, answerNoShow(table, false))
	s.refused(mod, func(e *league.Edit) error { return roster.RemoveAbsentee(e, e.Table(table.ID), entrant(e, b).ID) }, "has been answered")
}

func TestChangingUnplayedSettlesWhatIsOutOfTime(t *testing.T) {
	s := start(t, 2, "swiss round-minutes=50 rounds=2").paired()
	s.wait(2 * time.Hour)
	s.asked(mod, set("unplayed", "draw"), "out of time")
	s.want(outcomes(s.table(1)), "draw draw")
	s.want(s.OnBreak(), true)
}

func TestAnUndoneRoundWaitsForTheModerator(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50 rounds=3 break-minutes=0").paired()
	s.playRound()
	s.want(s.LastRound(), 2)
	s.do(mod, undo)
	s.wait(day)
	s.want(s.LastRound(), 1)
	s.paired().playRound()
	s.want(s.LastRound(), 3)
}

func TestAPlayoffStageWaitsForTheWholeOfTheLast(t *testing.T) {
	s := start(t, 8, "swiss round-minutes=50 rounds=1 cut=8").paired()
	s.playRound()
	s.wait(5 * minute)
	for i, table := range s.PlayoffTables() {
		s.wait(time.Hour)
		s.want([]int{i, len(s.PlayoffTables())}, []int{i, 4})
		s.play(table, 0)
	}
	s.do(mod, hurry)
	s.want(len(s.PlayoffTables()), 6)
}

func TestCheckInGivesAbsenteesPlacesToThoseWhoCame(t *testing.T) {
	s := start(t, 6, "swiss round-minutes=50 max-players=4").fridays()
	s.until(friday.Add(-30 * minute))
	for _, name := range []string{"A", "B", "F"} {
		s.do(name, register)
	}
	s.do(mod, plan("C", league.SitsOut))
	s.until(friday)
	var statuses []league.Status
	for _, p := range s.Entrants() {
		statuses = append(statuses, p.Status)
	}
	s.want(statuses, []league.Status{league.Active, league.Active, league.Active, league.Absent, league.Absent, league.Active})
}

func TestCheckInLeavesOutOnlyThoseWhoHadTheirTime(t *testing.T) {
	for name, c := range map[string]struct {
		trouble func(*season)
		paired  time.Duration // after the time on the schedule
	}{
		"posted late": {func(s *season) { s.mute().until(friday.Add(time.Hour)); s.unmute() }, 120},
		"opened late": {func(s *season) { s.until(friday.Add(-70 * minute)); s.outage(30 * minute) }, 20},
		"interrupted": {func(s *season) { s.until(friday.Add(-30 * minute)); s.outage(10 * minute) }, 10},
		"missed":      {func(s *season) { s.until(friday.Add(-70 * minute)); s.outage(100 * minute) }, 90},
		"a day late":  {func(s *season) { s.until(friday.Add(-70 * minute)); s.outage(day) }, 7 * 24 * 60},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 3, "swiss round-minutes=50").fridays()
			c.trouble(s)
			s.until(friday.Add(c.paired*minute - time.Second))
			s.do("A", register)
			s.do("B", register)
			s.want(s.LastRound(), 0)
			s.wait(time.Second)
			s.want([]int{s.LastRound(), s.CountStatus(league.Absent)}, []int{1, 1})
		})
	}
}

func TestALaterStartKeepsTheCheckIns(t *testing.T) {
	s := start(t, 3, "swiss round-minutes=50").fridays()
	s.until(friday.Add(-30 * minute))
	s.do("A", register)
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "fri 20:00"}))
	s.want([]int{s.CountCheckedIn(), int(s.NextStep().Until.Sub(friday).Hours())}, []int{1, 1})
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "sun 20:00"}))
	s.want([]bool{s.CheckingIn(), s.player("A").CheckedIn}, []bool{false, false})
}

func TestAutoFollowsTheFieldUntilRoundOne(t *testing.T) {
	s := start(t, 8, "swiss rounds=auto cut=auto")
	plan := func(l *league.League) []int { return []int{l.Settings().Rounds, l.Settings().Cut} }
	s.want(plan(s.League), []int{3, 4})
	s.paired()
	for i := range 9 {
		s.do(nameOf(8+i), register)
	}
	s.want(plan(s.League), []int{3, 4})
	s.do(mod, undo)
	s.want(plan(s.League), []int{5, 8})
	s.paired().do(mod, sure(finish))
	next, _ := manage.NextSeason(s.League, 2, s.now)
	s.want(progress.Apply(next, member(mod), s.now, func(e *league.Edit) error { return manage.FoundAfter(e, nil) }), nil)
	s.want([]bool{next.Settings().AutoRounds, next.Settings().AutoCut}, []bool{true, true})
	s.want(plan(next), []int{0, 0})
}

func TestAMonthlySeasonKeepsItsDay(t *testing.T) {
	for last, want := range map[string]string{
		"2027-01-15T20:00:00Z": "2027-02-15T20:00:00Z",
		"2027-01-30T20:00:00Z": "2027-02-28T20:00:00Z",
		"2027-02-28T20:00:00Z": "2027-03-31T20:00:00Z",
		"2027-12-01T00:00:00Z": "2028-01-01T00:00:00Z",
	} {
		s := start(t, 2, "swiss pairing=open repeat=on season-ends="+last)
		next, _ := manage.NextSeason(s.League, 2, s.Season.Ends.Add(2*day))
		s.want(next.Settings().SeasonEnds.Format(time.RFC3339), want)
	}
}

func TestAnAbandonedPlayoffCallsTheModerators(t *testing.T) {
	s := start(t, 2, "swiss round-minutes=50 rounds=1 cut=2").paired()
	s.playRound()
	s.wait(12 * time.Hour)
	s.want(len(s.posted(league.PostOverdue)), 0)
	s.wait(5 * minute)
	s.want(len(s.posted(league.PostOverdue)), 1)
}

func TestTheLastTableHasTheBreakForItsBonuses(t *testing.T) {
	s := start(t, 4, "casual round-minutes=50 rounds=1").paired()
	pod, a, _, _, _ := s.firstPod()
	s.do(mod, rule(pod, a, "draw"))
	s.wait(4 * minute)
	s.want(s.TakesBonuses(pod), true)
	s.wait(minute)
	s.want(s.Over(), true)
}

func TestTheClockCanBeTurnedOnAndOffInMidSeason(t *testing.T) {
	s := start(t, 4, "swiss rounds=4").weekly()
	s.do(mod, set("round-minutes", "50"))
	s.playRound()
	s.untilDeadline()
	s.want([]int{s.Round(1).Minutes, s.Round(2).Minutes}, []int{0, 50})
	s.do(mod, set("round-minutes", "off"))
	s.want(s.Settings().Confirm, day)
	s.playRound()
	s.wait(6 * day)
	s.want(s.LastRound(), 2)
	s.wait(day)
	s.want([]int{s.LastRound(), s.Round(3).Minutes}, []int{3, 0})
}

func TestExtendingARoundThatAnUndoReopenedStartsItsClocks(t *testing.T) {
	s := start(t, 8, "casual round-minutes=50 rounds=3").paired()
	first := s.table(1)
	late := s.Entrant(first.Seats[0].Entrant).Name
	s.wait(80 * time.Minute)
	s.do(mod, sure(forcePair))
	s.do(late, reporting(first, "win"))
	s.do(mod, sure(bar(late)))
	s.do(mod, sure(undo))
	s.do(mod, sure(extend("10")))
	s.want(s.Table(first.ID).Clock, league.InTime)
}

func TestClearingTheLossesThatEndedAnEveningOpensItsRoundAgain(t *testing.T) {
	s := start(t, 4, "mmta round-minutes=50 rounds=3 max-losses=1").paired()
	first := s.table(1)
	s.do("A", reporting(first, "win"))
	s.do("B", confirm(version(s.Table(first.ID), 0)))
	s.want(s.Hold, league.Ending)
	s.do(mod, sure(clearResult(first)))
	s.want([]bool{s.Round(1).Open, s.OnBreak()}, []bool{true, false})
}
