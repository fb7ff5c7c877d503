package league_test

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/report"
)

func TestADeadlineGivesBackWhatAnOutageTook(t *testing.T) {
	for name, c := range map[string]struct{ from, to, deadline time.Duration }{
		"until a minute before": {time.Hour, week - time.Minute, week + day - time.Minute},
		"on the last day":       {week - 5*time.Hour, week - time.Hour, week + 4*time.Hour},
		"briefly":               {week - 2*time.Hour, week - time.Hour, week},
		"midweek":               {day, 5 * day, week},
		"over the deadline":     {week - time.Minute, week + time.Hour, week + time.Hour + day},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 4, "swiss rounds=1").weekly()
			paired, table := s.now, s.table(1)
			s.playRound(table)
			s.wait(c.from)
			s.outage(c.to - c.from)
			s.until(paired.Add(c.deadline - time.Second))
			s.want([]any{outcomes(table), s.Over()}, []any{"- -", false})
			if c.deadline > week {
				s.want(s.told("I was offline").Players, table.Present())
			}
			s.wait(time.Second)
			s.want([]any{outcomes(table), s.Over()}, []any{"loss loss", true})
		})
	}
}

func TestASeasonsEndAndAQueueTableOutliveAnOutage(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	s.do(mod, set("season-ends", "2027-01-09T09:00:00Z"))
	s.game("A", "B")
	s.wait(week - 12*time.Hour)
	table := s.queued("C", "D")
	s.outage(2 * day)
	s.want([]any{s.Season.Ends, table.Deadline.Ends}, []any{s.now.Add(12 * time.Hour), s.now.Add(day)})
	s.wait(23 * time.Hour) // past the season's end, which lets a seated game finish
	s.refused("A", logGame("2-0", "C"), "The season ended")
	s.play(table, 0)
	s.want([]any{s.Over(), len(s.Games())}, []any{true, 2})
}

func TestAReportThatWasNeverPostedWaits(t *testing.T) {
	s := start(t, 2, "swiss rounds=1").weekly()
	table, a, _ := s.match(1)
	s.mute().do(a, reporting(table, "2-0"))
	s.wait(2 * week)
	s.want([]any{table.State(), s.Over()}, []any{league.Reported, false})
	s.unmute()
	s.wait(day - time.Second)
	s.want(table.Final, false)
	s.wait(time.Second)
	s.want([]any{outcomes(table), s.Over()}, []any{"win loss", true})
}

func TestATableThatWasToldLateOrNeverWaitsForAModerator(t *testing.T) {
	for _, toldAfter := range []time.Duration{week - time.Hour, week} {
		s := start(t, 4, "swiss strikes=1")
		s.lost = func(p league.Post) bool { return p.Table == 1 }
		table := s.weekly().table(1)
		s.playRound(table)
		s.wait(toldAfter)
		s.unmute()
		s.wait(time.Hour)
		s.want([]any{outcomes(table), s.LastRound(), s.CountStatus(league.Active)}, []any{"- -", 2, 4})
		s.want(s.posted(league.PostOverdue)[0].Tables, []int{table.ID})
	}
}

func TestALastMomentWithdrawalCostsTheOpponentNothing(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	table, a, b := s.match(1)
	s.playRound(table)
	s.wait(week - 12*time.Hour)
	s.do(a, reporting(table, "0-2"))
	s.wait(11 * time.Hour)
	s.do(a, withdraw(version(table, 0)))
	s.untilDeadline()
	s.want([]any{outcomes(table), s.Strikes(s.player(b))}, []any{"- -", 0})
}

func TestAWithdrawnQueueTableHasItsDayAgain(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	table := s.queued("A", "B")
	s.wait(20 * time.Hour)
	s.do("A", reporting(table, "2-0"))
	s.wait(20 * time.Hour)
	s.do("A", withdraw(version(table, 0)))
	s.wait(day - time.Second)
	s.want([]any{len(s.Tables()), len(s.notices())}, []any{1, 2})
	s.wait(time.Second)
	s.want(s.told("has lapsed").Players, table.Present())
}

func TestUnpostedOffersAndClaimsWinNothing(t *testing.T) {
	s := start(t, 6, "swiss").weekly().mute(league.PostOffer, league.PostNoShow)
	offered, a, _ := s.match(1)
	claimed, c, d := s.match(2)
	s.playRound(offered, claimed)
	s.do(a, propose(offered, s.now.Add(day)))
	s.do(c, noShow(claimed, d))
	s.untilDeadline()
	s.want([]string{outcomes(offered), outcomes(claimed)}, []string{"loss loss", "loss loss"})
}

func TestAnyPressAnswersAnOffer(t *testing.T) {
	for _, press := range []func(*league.Table, time.Time) operation{acceptTime, declineTime} {
		s := start(t, 4, "swiss").weekly()
		table, a, b := s.match(1)
		s.playRound(table)
		lapsed := s.now.Add(time.Minute)
		s.do(a, propose(table, lapsed))
		s.wait(2 * day)
		s.do(b, press(table, lapsed))
		s.untilDeadline()
		s.want([]any{outcomes(table), s.Strikes(s.player(b))}, []any{"loss loss", 0})
	}
}

func TestAnAgreedTimeStands(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	table, a, b := s.match(1)
	s.playRound(table)
	agreed := s.now.Add(3 * day)
	s.do(a, propose(table, agreed))
	s.do(b, acceptTime(table, agreed))
	s.refused(a, noShow(table, b), "still to come")
	s.do(a, propose(table, agreed.Add(day)))
	s.untilDeadline()
	s.want([]any{table.Agreed, outcomes(table)}, []any{agreed, "loss loss"})
}

func TestAnIgnoredOfferWinsThoughNobodyReported(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	table, a, _ := s.match(1)
	s.do(a, propose(table, s.now.Add(day)))
	s.untilDeadline()
	s.want([]any{outcomes(table), table.Seats[1].Silence, s.Hold}, []any{"win loss", league.IgnoredOffer, league.Paused})
	s.want(s.posted(league.PostClosed)[0].Tables, []int{table.ID})
}

func TestTheQueueSeatsNobodyTwice(t *testing.T) {
	s := start(t, 0, "swiss pairing=open max-games-per-week=1")
	table := s.queued("A", "B")
	s.refused("A", queue, "already have a table")
	s.do("A", reporting(table, "2-0"))
	s.refused("A", queue, "max-games-per-week")
	s.do("C", queue)
	s.do(bot, func(e *league.Edit) error { report.LeaveQueue(e, []string{member("C").Account}); return nil })
	s.want(len(s.Queue()), 0)
}

// unseen makes a player one whom no post reaches, as after an import on another server.
func unseen(name string) operation {
	return func(e *league.Edit) error { entrant(e, name).Unseen = true; return nil }
}

func TestSilenceCostsNobodyWhomPostsCannotReach(t *testing.T) {
	s := start(t, 6, "swiss").weekly()
	claimed, a, b := s.match(1)
	reported, c, d := s.match(2)
	s.do(bot, unseen(b))
	s.do(bot, unseen(d))
	s.do(bot, leftServer(b))
	s.do(a, noShow(claimed, b))
	s.do(c, reporting(reported, "2-0"))
	s.untilDeadline()
	s.want([]any{outcomes(claimed), outcomes(reported), s.player(b).Status}, []any{"- -", "- -", league.Active})

	s.do(d, deck(d, "Elves"))
	s.wait(day - time.Second)
	s.want(outcomes(reported), "- -")
	s.wait(time.Second)
	s.want(outcomes(reported), "win loss")
}

func TestAClaimMadeBeforeAPlayerCouldHearItDoesNotStand(t *testing.T) {
	s := start(t, 4, "mmta").weekly()
	table, a, b, _, d := s.firstPod()
	s.do(bot, unseen(d))
	s.do(a, reporting(table, "win"))
	s.do(b, noShow(table, d))
	s.wait(week - time.Hour)
	s.do(d, deck(d, "Elves"))
	s.untilDeadline()
	s.want(outcomes(table), "win loss loss loss")
}

func TestAClockThatJumpedLeavesNothingAhead(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	deadline := s.Deadline()
	table, a, _ := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.jumpAhead()
	s.want([]any{s.Deadline(), table.Confirmation.Ends}, []any{deadline, s.now.Add(day)})

	s = start(t, 0, "swiss pairing=open")
	s.do(mod, set("season-ends", "2027-01-30T09:00:00Z"))
	s.jumpAhead()
	s.wait(5 * week)
	s.want(s.Finished, saturday.Add(4*week))
}

func TestWithdrawingFromADisputeLeavesTimeToAnswer(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.do(b, reporting(table, "2-0"))
	s.wait(2 * day)
	s.do(b, withdraw(version(table, 1)))
	s.wait(day - time.Second)
	s.want([]any{table.State(), len(s.posted(league.PostReport))}, []any{league.Reported, 2})
}

func TestAnAbsenteesConfirmationDoesNotCount(t *testing.T) {
	s := start(t, 4, "mmta").paired()
	table, a, b, _, _ := s.firstPod()
	s.do(a, reporting(table, "win"))
	s.do(b, confirm(version(table, 0)))
	s.do(mod, rule(table, b, "missed"))
	s.want(outcomes(table), "- missed - -")
}
