package league_test

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
)

func TestScheduleRefusals(t *testing.T) {
	s := start(t, 4, "swiss")
	for saying, change := range map[string]manage.ScheduleChange{
		"time zone, once": {Pairings: "mon 19:00"},
		"not a time zone": {Pairings: "mon 19:00", Zone: "Mordor"},
		"never fires":     {Standings: "0 0 30 2 *", Zone: "UTC"},
		"`someday`":       {Pairings: "mon 19:00", Zone: "UTC", Starts: "someday"},
	} {
		s.refused(mod, schedule(change), saying)
	}
}

func TestUpcomingGivesThePlan(t *testing.T) {
	s := start(t, 4, "swiss rounds=4")
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "every 2 weeks sun 8pm", Zone: "UTC", Starts: "15 january"}))
	first := time.Date(2027, 1, 17, 20, 0, 0, 0, time.UTC)
	pairings, ends := s.Upcoming(3)
	s.want([]any{pairings, ends}, []any{[]time.Time{first, first.Add(2 * week), first.Add(4 * week)}, first.Add(8 * week)})
}

func TestASeasonRunsItself(t *testing.T) {
	for _, rules := range []string{"swiss rounds=8 cut=8", "mmta rounds=8 cut=7", "hareruya rounds=8"} {
		s := startSeeded(t, 23, rules, 1, unchecked).weekly()
		for range 8 {
			s.playRound(s.table(2))
			s.untilDeadline()
		}
		s.playPlayoff()
		s.want([]any{s.Over(), s.Due.IsZero(), s.badgeCounts()["Champion"]}, []any{true, true, 1})
		for kind, want := range map[league.PostKind]int{league.PostPairings: 8, league.PostStandings: 8, league.PostFinal: 1, league.PostOverdue: 0} {
			s.want(len(s.posted(kind)), want)
		}
	}
}

func TestOnceAWeekAcrossClockChanges(t *testing.T) {
	s := startSeeded(t, 2, "swiss", 1, unchecked)
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "sun 02:30", Zone: "Europe/Berlin"}))
	s.until(s.NextPairing)
	for sunday := range 50 {
		s.want(s.OpenRound().Paired.In(s.Location()).YearDay(), 3+7*sunday)
		s.playRound()
		s.untilDeadline()
	}
}

func TestARoundEveryMinute(t *testing.T) {
	s := start(t, 4, "swiss rounds=2")
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "* * * * *", Zone: "UTC"}))
	for range 2 {
		s.wait(time.Minute)
		s.playRound()
	}
	s.wait(time.Minute)
	s.want(s.Over(), true)
}

func TestARoundPairedByHandGetsHalfAnInterval(t *testing.T) {
	s := start(t, 2, "swiss").weekly()
	monday := s.now
	s.playRound()
	s.wait(4 * day)
	s.want(s.paired().OpenRound().Deadline, monday.Add(2*week))
}

func TestClosingEarlyWaitsForTheSchedule(t *testing.T) {
	s := start(t, 2, "swiss").weekly()
	s.playRound()
	s.do(mod, closeRound)
	s.refused(mod, closeRound, "No round is open")
	s.wait(week - time.Second)
	s.want(s.LastRound(), 1)
	s.wait(time.Second)
	s.want(s.LastRound(), 2)
}

func TestRemindersGoToOpenTables(t *testing.T) {
	s := start(t, 6, "swiss threads=off").weekly()
	pending, a, _ := s.match(1)
	open := s.table(2)
	s.playRound(pending, open)
	s.until(open.Deadline.Ends.Add(-49 * time.Hour))
	s.do(a, reporting(pending, "2-0"))
	s.untilDeadline()
	reminder := league.Post{Kind: league.PostReminder, Round: 1, Tables: []int{open.ID}, Expires: open.Deadline.Ends}
	s.want(s.posted(league.PostReminder), []league.Post{reminder, reminder})
}

func TestRemindersAfterDowntime(t *testing.T) {
	for down, want := range map[time.Duration]int{week - time.Hour: 1, week + time.Hour: 0} {
		s := start(t, 2, "swiss").weekly()
		s.outage(down)
		s.wait(time.Hour / 2)
		s.want(len(s.posted(league.PostReminder)), want)
	}
}

func TestExtendingMovesEverything(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	table, deadline := s.table(1), s.now.Add(9*day)
	s.playRound(table)
	s.refused(mod, extend("soon"), "such as `2 days`")
	s.refused(mod, extend("2026-01-01"), "has passed")
	s.refused(mod, extend("2072-01-14"), "Check the year")
	s.do(mod, extend("2 days"))
	s.want([]any{table.Deadline.Ends, s.told("moved the deadline").Players}, []any{deadline, table.Present()})
	s.until(deadline.Add(-48*time.Hour - time.Second))
	s.want(len(s.posted(league.PostReminder)), 0)
	s.untilDeadline()
	s.want([]any{len(s.posted(league.PostReminder)), s.OpenRound().Paired}, []any{2, deadline})
}

func TestAnOutageForfeitsNothing(t *testing.T) {
	for _, down := range []time.Duration{week + time.Second, 2*week + day} {
		s := start(t, 4, "swiss").weekly()
		table := s.table(1)
		s.playRound(table)
		s.outage(down)
		s.want([]any{outcomes(table), table.Deadline.Ends}, []any{"- -", s.now.Add(day)})
		s.told("I was offline")
		s.wait(day)
		s.want([]int{s.LastRound(), len(s.posted(league.PostPairings))}, []int{2, 2})
	}
}

func TestAnOutageDoesNotHoldUpAPlayedRound(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	s.playRound()
	s.outage(3 * week)
	s.tick()
	s.want(s.LastRound(), 2)
}

func TestAnOutageLeavesTimeToObject(t *testing.T) {
	s := start(t, 4, "mmta").weekly()
	table, a, b, c, d := s.firstPod()
	s.do(a, reporting(table, "win"))
	s.do(b, noShow(table, d))
	s.outage(week + time.Hour)
	s.do(d, answerNoShow(table, false))
	s.do(c, dispute(version(table, 0)))
}

func TestUnpostedPairingsForfeitNothing(t *testing.T) {
	s := start(t, 4, "swiss")
	s.mute()
	s.weekly().wait(2*week - time.Hour)
	s.told("could not be posted")
	s.want(s.LastRound(), 1)
	s.unmute()
	s.want(s.OpenRound().Deadline, s.now.Add(week+time.Hour))
}

func TestASilentRoundPausesTheSchedule(t *testing.T) {
	for name, goOn := range map[string]operation{"schedule": schedule(manage.ScheduleChange{}), "extend": extend("3 days")} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 5, "swiss").weekly()
			s.wait(5 * week)
			s.want([]any{s.Hold, len(s.Unreported(1)), s.told("schedule is paused").Moderators}, []any{league.Paused, 2, true})
			s.do(mod, goOn)
			s.playRound()
			s.untilDeadline()
			s.want(s.LastRound(), 2)
		})
	}
}

func TestHoldWaitsForAModerator(t *testing.T) {
	s := start(t, 4, "swiss unplayed=hold").weekly()
	table, a, _ := s.match(1)
	s.playRound(table)
	s.wait(week + 2*day)
	s.want([]any{s.Hold, s.LastRound(), len(s.posted(league.PostOverdue))}, []any{league.Overdue, 1, 3})
	s.do(mod, rule(table, a, "forfeit"))
	s.want([]any{s.Hold, s.LastRound()}, []any{league.Running, 2})
}

func TestHoldCallsAboutTablesMadeAfterTheDeadline(t *testing.T) {
	s := start(t, 6, "swiss unplayed=hold").weekly()
	_, a, _ := s.match(1)
	_, b, _ := s.match(2)
	s.play(s.table(3), 0)
	s.wait(week)
	s.forget()
	s.do(mod, swap(a, b))
	s.want(s.posted(league.PostOverdue)[0].Tables, []int{s.table(1).ID, s.table(2).ID})
}

func TestTooFewPlayersCallsTheModerators(t *testing.T) {
	s := start(t, 2, "mmta").weekly()
	s.want(s.told("needs at least 3 players").Moderators, true)
	s.do("C", register)
	s.wait(week)
	s.want(s.LastRound(), 1)
}

func TestScheduledStandings(t *testing.T) {
	s := start(t, 2, "swiss")
	s.do(mod, schedule(manage.ScheduleChange{Standings: "daily 19:00", Zone: "UTC"}))
	s.wait(2 * day) // nothing to show yet
	s.weekly().wait(day)
	s.playRound()
	s.outage(3*day + time.Hour)
	s.untilDeadline()
	s.want(len(s.posted(league.PostStandings)), 6) // Monday, Tuesday, one for the outage, Saturday, Sunday, the close
}

func TestTurningTheScheduleOffLiftsTheDeadline(t *testing.T) {
	s := start(t, 2, "swiss").weekly()
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "Off"}))
	s.told("no longer a deadline")
	s.wait(4 * week)
	s.want(s.history("A"), "-")
}
