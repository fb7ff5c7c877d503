package league_test

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
)

func TestForcingARoundThatNobodyHasPlayedAsks(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	s.playRound()
	s.untilDeadline()
	s.asked(mod, forcePair, "nobody has reported a result in it")
	s.do(mod, sure(undo))
	s.want([]any{s.OpenRound().Number, len(s.Unreported(2))}, []any{2, 2})
}

func TestFinishingAsksAboutWhatIsPlanned(t *testing.T) {
	s := start(t, 4, "swiss rounds=2 cut=4").paired()
	s.playRound()
	s.asked(mod, finish, "1 more round and a Top 4")
}

func TestANewPhaseAsksAboutTheRoundsThatItCutsShort(t *testing.T) {
	start(t, 4, "swiss rounds=3").paired().asked(mod, phase("Constructed"), "Main then ends with 2 rounds still to play")
}

func TestFinishingAsksAboutAPlannedPhase(t *testing.T) {
	s := start(t, 4, "swiss").withPlannedPhase(4).paired()
	s.playRound()
	s.asked(mod, finish, "the Constructed phase")
}

func TestUndoingACutReopensTheRoundThatItClosed(t *testing.T) {
	s := cutTo(t, 2, 4, "swiss")
	s.do(mod, undo)
	s.want(s.OpenRound(), s.Round(1))
}

func TestUndoTakesBackAllThatTheDeadlineDid(t *testing.T) {
	s := start(t, 6, "swiss strikes=1").weekly()
	silent := s.table(1)
	offered, a, _ := s.match(2)
	reported, c, _ := s.match(3)
	s.do(a, propose(offered, s.now.Add(day)))
	s.wait(week - time.Hour)
	s.do(c, reporting(reported, "2-0"))
	s.untilDeadline()
	s.want(s.CountStatus(league.Active), 3)
	s.asked(mod, undo, "Round 1 opens again")
	s.want([]any{outcomes(silent), outcomes(offered), reported.State(), s.CountStatus(league.Active)}, []any{"- -", "- -", league.Reported, 6})
	s.want([]any{len(s.told("Round 1 is open again").Players), s.Deadline()}, []any{6, s.now.Add(week)})
}

func TestUndoGivesAPodBackItsAbsentee(t *testing.T) {
	for result, want := range map[string]string{"win": "win loss loss loss", "draw": "draw draw draw draw"} {
		s := start(t, 4, "mmta").weekly()
		table, a, b, _, d := s.firstPod()
		s.do(a, reporting(table, result))
		s.do(b, noShow(table, d))
		s.untilDeadline()
		s.do(mod, sure(undo))
		s.want([]any{outcomes(table), s.Strikes(s.player(d))}, []any{want, 0})
		s.do(d, answerNoShow(table, false))
	}
}

func TestNextSeasonPlansEveryPhaseAndTheCut(t *testing.T) {
	s := start(t, 4, "swiss rounds=1")
	s.paired().playRound()
	s.do(mod, phase("Constructed"))
	s.do(mod, set("win", "5"))
	s.paired().playRound()
	s.do(mod, sure(cut(2)))
	s.playPlayoff()

	next, _ := s.next()
	next.do("A", register)
	next.do("B", register)
	next.weekly().playRound()
	next.untilDeadline()
	next.want(next.Settings().Win, 5)
	next.do(mod, undo)
	next.want([]any{next.Settings().Win, next.LastPhase().Planned}, []any{3, true})
	next.untilDeadline()
	next.playRound()
	next.untilDeadline()
	next.want(len(next.Playoff().Seeds), 2)
}

func TestNextSeasonInvitesThoseWhoWereOnlyNamed(t *testing.T) {
	s := start(t, 0, "mmta pairing=open")
	s.game("A", "B", "C")
	s.do(mod, sure(finish))
	_, invited := s.next()
	s.want(invited, []string{member("A").Account, member("B").Account, member("C").Account})
}

func TestASmallChangeOfScheduleKeepsTheDeadline(t *testing.T) {
	for name, c := range map[string]struct {
		extension string
		change    manage.ScheduleChange
		moves     time.Duration
	}{
		"an hour later":             {"", manage.ScheduleChange{Pairings: "mon 20:00"}, time.Hour},
		"another zone":              {"", manage.ScheduleChange{Zone: "Berlin"}, -time.Hour},
		"retyped, once extended":    {"2 days", manage.ScheduleChange{Pairings: "monday 7pm"}, 0},
		"another zone, if extended": {"2 days", manage.ScheduleChange{Zone: "Berlin"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 2, "swiss").weekly()
			if s.wait(4 * day); c.extension != "" {
				s.do(mod, extend(c.extension))
			}
			deadline := s.Deadline()
			s.do(mod, schedule(c.change))
			s.want(s.Deadline(), deadline.Add(c.moves))
		})
	}
}

func TestReopeningBlamesNoOutage(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	s.do(mod, extend("2 days"))
	s.do(mod, sure(finish))
	s.wait(week)
	s.do(mod, reopen)
	s.wait(week)
	s.want([]any{s.Deadline().IsZero(), s.OpenRound() != nil, len(s.posted(league.PostOverdue))}, []any{true, true, 0})
}

func TestAnUnconfirmedLateResultIsNotLostSilently(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	table, a, _ := s.match(1)
	s.do(mod, sure(closeRound))
	s.do(a, reporting(table, "2-0"))
	s.do(mod, sure(finish))
	s.want(s.told("late result was not confirmed").Players, table.Present()[:1])
}

func TestConcedingOneMatch(t *testing.T) {
	s := start(t, 2, "swiss strikes=1").weekly()
	table, a, _ := s.match(1)
	s.asked(a, concede(table), "forfeits the match, with no strike")
	s.untilDeadline()
	s.want([]any{outcomes(table), s.player(a).Status, s.LastRound()}, []any{"loss win", league.Active, 2})
}

func TestSeatingALateEntrantWithTheBye(t *testing.T) {
	s := start(t, 3, "swiss").paired()
	_, a, _ := s.match(1)
	lucky := s.names(s.table(2).Present())[0]
	s.do("Z", register)
	s.refused(mod, seatWith("Z", a), "already has an opponent")
	s.refused(mod, seatWith(a, "Z"), "already has a table")
	s.do(mod, seatWith("Z", lucky))
	s.want([]any{s.sizes(), s.names(s.table(2).Present()), s.table(2).Deadline.Told}, []any{"22", []string{lucky, "Z"}, true})
}

func TestUndoPutsBackThoseWhoWaitedForARoundRobinToEnd(t *testing.T) {
	s := start(t, 4, "swiss pairing=round-robin rounds=3")
	s.do(mod, planPhase(manage.PhasePlan{Name: "Finals", Preset: "mmta"}))
	for range 3 {
		s.paired().playRound()
	}
	s.do("Z", register)
	s.do(mod, sure(pair))
	s.want(s.player("Z").Status, league.Active)
	s.do(mod, sure(undo))
	s.want(s.player("Z").Status, league.Waiting)
}

func TestAPlayerForgivenDuringThePlayoffHasMissedTheirRoundsOnceTheCutIsUndone(t *testing.T) {
	s := start(t, 6, "swiss strikes=1 rounds=2 cut=2 max-losses=3").weekly()
	unplayed, absent, _ := s.match(1)
	s.play(s.table(2), 0)
	s.play(s.table(3), 0)
	s.untilDeadline()
	s.playRound()
	s.do(mod, sure(cut(2)))
	s.want([]any{s.Playoff() != nil, s.player(absent).Status}, []any{true, league.Dropped})
	s.do(mod, sure(rule(unplayed, absent, "0-2")))
	s.do(mod, sure(undo))
	s.want([]any{s.player(absent).Status, outcomes(s.TableIn(s.player(absent), 2))}, []any{league.Active, "missed"})
}

func TestUndoingACutChargesNobodyForARoundThatTheirLimitKeptThemOutOf(t *testing.T) {
	s := start(t, 4, "swiss max-losses=1 rounds=2 cut=2").paired()
	first, _, loser := s.match(1)
	s.playRound()
	s.paired().playRound()
	s.do(mod, sure(rule(first, loser, "1-1")))
	s.do(mod, sure(cut(2)))
	s.want(s.Playoff() != nil, true)
	s.do(mod, sure(undo))
	s.want(s.TableIn(s.player(loser), 2) == nil, true)
}
