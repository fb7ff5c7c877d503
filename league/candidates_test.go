package league_test

import (
	"errors"
	"testing"
	"time"

	"podium/league"
	"podium/league/play"
	"podium/league/report"
)

// inChannel is a report with no thread or button to say which table it is for.
func inChannel(text, winner string, opponents ...string) operation {
	return func(e *league.Edit) error {
		typed, named := league.Typed{Text: text}, []int{}
		if winner != "" {
			typed.Winner = entrant(e, winner).ID
		}
		for _, name := range opponents {
			named = append(named, entrant(e, name).ID)
		}
		t, err := report.TableToReport(e.League, e.ByAccount(e.Actor.Account), typed, named, e.Now)
		if err != nil {
			return err
		}
		return report.Submit(e, t, typed)
	}
}

func (s *season) wantChoice(err error, tables ...*league.Table) {
	s.t.Helper()
	which, asked := errors.AsType[league.WhichTable](err)
	if !asked {
		s.t.Fatalf("got %v, want a choice of tables", err)
	}
	s.want(ids(which.Tables), ids(tables))
}

func ids(tables []*league.Table) (ids []int) {
	for _, t := range tables {
		ids = append(ids, t.ID)
	}
	return ids
}

func TestAReportWithOneCandidateNeedsNoQuestion(t *testing.T) {
	s := start(t, 5, "swiss")
	s.refused("A", inChannel("2-0", ""), "no table to report")
	table, a, b := s.paired().match(1)
	_, outsider, _ := s.match(2)
	s.refused(s.names(s.table(3).Present())[0], inChannel("2-0", ""), "no table to report")
	s.refused(a, inChannel("2-0", "", outsider), outsider+" is not playing at this table")
	s.do(a, inChannel("2-0", "", b))
	s.do(b, inChannel("0-2", ""))
	s.want(table.State(), league.Decided)
	s.refused(b, inChannel("2-0", ""), "is settled")
}

func TestAnotherVersionJustAfterTheDeadlineIsAskedAbout(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	table, a, b := s.match(1)
	s.until(table.Deadline.Ends.Add(-10 * time.Minute))
	s.do(a, inChannel("2-0", ""))
	s.wait(15 * time.Minute)
	s.wantChoice(s.try(b, inChannel("2-1", "")), s.latest(b), table)
}

func TestARepeatJustAfterTheDeadlineIsAskedAbout(t *testing.T) {
	s := start(t, 2, "swiss").weekly()
	table, a, _ := s.match(1)
	s.until(table.Deadline.Ends.Add(-10 * time.Minute))
	s.play(table, 0)
	s.wait(15 * time.Minute)
	s.wantChoice(s.try(a, inChannel("2-0", "")), s.latest(a), table)
	s.wait(time.Hour)
	s.do(a, inChannel("2-0", ""))
	s.want(s.latest(a).State(), league.Reported)
}

func TestAnAnswerThatComesAfterARoundOffIsAskedAbout(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, inChannel("2-0", ""))
	s.do(b, plan(b, league.SitsOut))
	s.playRound()
	s.paired().playRound()
	s.wait(day)
	s.paired()
	s.wantChoice(s.try(b, inChannel("0-2", "")), s.latest(b), table)
}

func TestALateResultIsNeverTheSilentChoice(t *testing.T) {
	s := start(t, 8, "mmta").weekly()
	old, a, b, _, _ := s.firstPod()
	s.playRound(old)
	s.untilDeadline()
	current := s.latest(a)
	var stranger string
	for _, id := range current.Present() {
		if !old.Plays(id) {
			stranger = s.Entrant(id).Name
		}
	}
	s.wantChoice(s.try(a, inChannel("win", "")), current, old)
	s.do(a, inChannel("", stranger)) // who was not in the old pod
	s.do(stranger, confirm(version(current, 0)))
	s.wait(day)
	s.do(a, inChannel("", stranger))
	s.want([]any{current.State(), old.State()}, []any{league.Decided, league.Defaulted})
	s.wantChoice(s.try(a, inChannel("win", "")), current, old)

	s.do(a, reporting(old, "win"))
	s.do(mod, rule(s.latest(b), b, "draw"))
	s.wantChoice(s.try(b, inChannel("", a)), s.latest(b), old)
}

func TestARematchIsAskedAboutOnceTheFirstGameCounts(t *testing.T) {
	s := start(t, 0, "mmta pairing=open")
	first := s.game("A", "B", "C", "D")
	again := report.Game{Winner: "A"}
	for _, after := range []time.Duration{2 * time.Hour, day} {
		s.wait(after)
		s.wantChoice(s.try("C", logAs(again, "A", "B", "D")), first)
	}
	again.Table = report.NewGame
	s.do("C", logAs(again, "A", "B", "D"))
	s.do("D", confirm(version(s.lastGame(), 0)))
	s.want(s.points("A"), 14)
}

func (s *season) queued(names ...string) *league.Table {
	s.t.Helper()
	for _, name := range names {
		s.do(name, queue)
	}
	return s.lastGame()
}

func TestAQueueTableCountsOnceWithoutItsAbsentee(t *testing.T) {
	for name, leaveOut := range map[string]func(*season, *league.Table){
		"by a claim": func(s *season, t *league.Table) { s.do("A", noShow(t, "D")); s.do("A", reporting(t, "win")) },
		"by logging the others": func(s *season, t *league.Table) {
			s.wantChoice(s.try("A", logGame("win", "B", "C")), t)
			s.do("A", logAs(report.Game{Result: "win", Table: t.ID}, "B", "C"))
		},
		"after the report": func(s *season, t *league.Table) { s.do("A", reporting(t, "win")); s.do("C", noShow(t, "D")) },
		"by a moderator":   func(s *season, t *league.Table) { s.do("A", reporting(t, "win")); s.do(mod, rule(t, "D", "missed")) },
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 0, "hareruya pairing=open")
			table := s.queued("A", "B", "C", "D")
			leaveOut(s, table)
			s.do("B", reportWinner(table, "A"))
			s.want([]int{len(s.Games()), s.points("A"), s.points("D")}, []int{1, 1140, 1000})
			s.want(s.told("D did not play").Players, []int{4})
		})
	}
}

func TestAQueueGameLoggedAgainIsAskedAbout(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	table := s.queued("A", "B")
	s.wait(3 * time.Hour)
	s.play(table, 0)
	at := s.names(table.Present())
	s.wantChoice(s.try(at[0], logGame("2-0", at[1])), table)
}

func TestABareReportDisputesNoLoggedGame(t *testing.T) {
	s := start(t, 2, "swiss pairing=open best-of=1")
	s.refused("B", inChannel("win", ""), "Name who you played")
	s.do("A", logGame("win", "B"))
	s.wantChoice(s.try("B", inChannel("win", "")), s.lastGame())
	s.do("B", inChannel("loss", ""))
	s.want(s.points("A"), 3)
}

func TestAReportCanBeWithdrawnUntilItIsConfirmed(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	s.do("A", logGame("2-0", "B"))
	mistaken := version(s.lastGame(), 0)
	s.refused("B", withdraw(mistaken), "Only A can withdraw")
	s.do("A", withdraw(mistaken))
	s.want([]any{len(s.Tables()), s.told("withdraws").Players}, []any{0, []int{2}})
	s.refused("A", withdraw(version(s.game("A", "C"), 0)), "is settled")

	s = start(t, 2, "swiss").paired()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	counted := version(table, 0)
	s.paired().do(a, withdraw(counted)) // the close counted it, but nobody has confirmed it
	s.refused(b, confirm(counted), "was withdrawn")
	s.want([]any{outcomes(table), s.posted(league.PostOverdue)[0].Tables}, []any{"- -", []int{table.ID}})
}

func TestARulingWithNoRoundAsksOnceTheFinalIsPaired(t *testing.T) {
	s := cutTo(t, 4, 4, "swiss")
	semifinal := s.latest("A")
	s.wins("AB")
	s.wantChoice(errorOf(play.TableFor(s.League, s.player("A"), 0, s.now)), s.latest("A"), semifinal)
	found, _ := play.TableFor(s.League, s.player("D"), 0, s.now)
	s.want(found, semifinal)
}
