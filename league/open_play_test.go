package league_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/report"
	"podium/league/rules/bracket"
)

func (s *season) lastGame() *league.Table { return s.Tables()[len(s.Tables())-1] }

// game has the first player log a win, and the second confirm it.
func (s *season) game(players ...string) *league.Table {
	s.t.Helper()
	s.do(players[0], logAs(report.Game{Result: s.win(), Table: report.NewGame}, players[1:]...))
	s.do(players[1], confirm(version(s.lastGame(), 0)))
	return s.lastGame()
}

func TestPlayingRegisters(t *testing.T) {
	s := start(t, 0, "hareruya pairing=open")
	s.do("A", logAs(report.Game{Result: "win", Seat: 2}, "B", "C", "D"))
	s.want([]any{s.names(s.lastGame().Present()), len(s.Standings().Rows)}, []any{[]string{"B", "A", "C", "D"}, 1})
	s.do("B", confirm(version(s.lastGame(), 0)))
	s.want([]any{s.points("A"), s.points("C"), s.player("B").Status, s.player("C").Status}, []any{1210, 930, league.Active, league.Guest})
}

func TestGamesThatCannotBeLogged(t *testing.T) {
	s := start(t, 4, "mmta pairing=open max-players=3")
	s.do(mod, bar("D"))
	s.refused("A", logGame("win", "B"), "three to five")
	s.refused("A", logGame("win", "B", "C", "E", "F", "G"), "three to five")
	s.refused("A", logGame("win", "Y", "Y"), "named twice")
	s.refused("A", logGame("win", "B", "A"), "named twice")
	s.refused("A", logGame("win", "B", "D"), "removed D")
	s.refused("D", logGame("win", "A", "B"), "removed you")
	s.refused("Z", logGame("win", "A", "B"), "is full")
	s.do("Z", register)
	s.refused("Z", queue, "You are on the waiting list")
	s.refused("A", logAs(report.Game{Winner: "D"}, "B", "C"), "not playing at this table")
	s.refused("A", logAs(report.Game{Result: "win", Seat: 4}, "B", "C"), "from 1 to 3")
	s.refused(mod, pair, "no rounds")
	s.refused("A", plan("A", league.SitsOut), "no byes")
	s.refused(mod, schedule(manage.ScheduleChange{Pairings: "mon 19:00", Zone: "UTC"}), "no rounds to pair")
	start(t, 2, "swiss").refused("A", logGame("2-0", "B"), "pairs its players")
	start(t, 2, "swiss pairing=open").refused("A", logGame("2-0", "B", "C"), "one opponent")
}

func TestNobodyLosesBySilence(t *testing.T) {
	s := start(t, 0, "mmta pairing=open")
	s.do("A", logAs(report.Game{Winner: "B"}, "B", "C", "D"))
	logged := version(s.lastGame(), 0)
	s.do("B", confirm(logged)) // the winner's word is not enough
	s.want(s.points("B"), 0)
	s.wait(day)
	s.want([]any{len(s.Tables()), s.told("not confirmed in time").Players}, []any{0, []int{1, 2, 3, 4}})
	s.refused("C", confirm(logged), "no longer exists")
}

func TestAnOutageDoesNotExpireAGame(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	s.do("A", logGame("2-0", "B"))
	s.outage(3 * day)
	s.do("B", confirm(version(s.lastGame(), 0)))
	s.want(s.points("A"), 3)
}

func TestTheSameGameLoggedTwiceCountsOnce(t *testing.T) {
	s := start(t, 0, "mmta pairing=open")
	s.do("A", logGame("win", "B", "C"))
	s.do("C", logAs(report.Game{Winner: "A"}, "B", "A"))
	wantError[league.WhichTable](t, s.try("B", logAs(report.Game{Winner: "A"}, "C", "A")), "")
	s.do("B", logAs(report.Game{Winner: "A", Table: 1}, "C", "A"))
	s.want([]int{len(s.Tables()), s.points("A")}, []int{1, 7})
	wantError[league.WhichTable](t, s.try("B", logAs(report.Game{Winner: "A"}, "C", "A")), "")
	s.wait(47 * time.Hour)
	wantError[league.WhichTable](t, s.try("B", logAs(report.Game{Winner: "A"}, "C", "A")), "")
	s.wait(2 * time.Hour)
	s.do("B", logAs(report.Game{Winner: "A"}, "C", "A"))
	s.want(len(s.Tables()), 2)
}

func TestOnlyThePlayerKnowsAConflictFromARematch(t *testing.T) {
	for answer, games := range map[int]int{1: 1, report.NewGame: 2} {
		s := start(t, 0, "swiss pairing=open")
		s.do("A", logGame("2-0", "B"))
		wantError[league.WhichTable](t, s.try("B", logGame("2-1", "A")), "")
		s.do("B", logAs(report.Game{Result: "2-1", Table: answer}, "A"))
		s.want([]any{len(s.Tables()), s.Tables()[0].Disputed()}, []any{games, games == 1})
	}
}

func TestGamesScoreInTheOrderFirstReported(t *testing.T) {
	inOrder := start(t, 4, "hareruya pairing=open")
	inOrder.game("B", "A", "C")
	inOrder.game("A", "B", "C", "D")

	s := start(t, 4, "hareruya pairing=open")
	for _, name := range []string{"A", "B", "C", "D"} {
		s.do(name, queue)
	}
	seatedFirst := s.lastGame()
	s.do("C", logAs(report.Game{Result: "win", Table: report.NewGame}, "A", "B"))
	reportedFirst := s.lastGame()
	s.do("A", reporting(seatedFirst, "win"))
	s.do("B", confirm(version(seatedFirst, 0)))
	s.do(mod, rule(reportedFirst, "B", "win"))
	s.want(spell(s.Standings()), spell(inOrder.Standings()))
	found, _ := play.TableFor(s.League, s.player("A"), 2, s.now)
	s.want(found, seatedFirst)
	s.refused(mod, rule(reportedFirst, "A", "missed"), "no forfeits")
	s.refused(mod, rule(seatedFirst, "A", "missed"), "is the winner")
	s.do(mod, clearResult(reportedFirst))
	s.want(s.points("A"), 1210)
}

func TestGuardsNameTheLimitAndWhenItLifts(t *testing.T) {
	s := start(t, 0, "swiss pairing=open max-games-per-week=2 max-meetings=2")
	s.game("A", "B")
	s.wait(day)
	s.game("A", "B")
	s.refused("C", logGame("2-0", "A"), "A has reached max-games-per-week, 2 games in 7 days. That lifts 9 Jan 2027 09:00")
	s.refused("A", queue, "max-games-per-week")
	s.wait(6 * day)
	s.refused("B", logGame("2-0", "A"), "max-meetings, 2 games together. That lifts next season")
	s.game("C", "A")
}

func TestMinGamesToBeRankedAndMakeTheCut(t *testing.T) {
	s := start(t, 0, "swiss pairing=open min-games=2")
	s.game("A", "B")
	s.game("B", "C")
	s.game("D", "C")
	s.want([]int{len(s.Contenders()), len(s.Standings().Rows)}, []int{2, 4})
	s.do(mod, sure(cut(2)))
	s.want(s.lineups(), "BC")
	s.refused("A", logGame("2-0", "D"), "playoff has begun")
}

func TestQueue(t *testing.T) {
	s := start(t, 0, "mmta pairing=open pod-size=3")
	for _, name := range []string{"A", "B", "B", "C"} {
		s.do(name, queue)
	}
	s.want(s.Queue(), []*league.Entrant{s.player("A"), s.player("C")})
	s.do("D", queue)
	s.want([]any{len(s.Queue()), len(s.posted(league.PostTable))}, []any{0, 1})
	s.do("A", logGame("win", "D", "C"))
	s.want([]int{len(s.Tables()), s.lastGame().Number}, []int{1, 1})

	s.do("B", queue)
	s.wait(2 * time.Hour)
	s.want([]any{len(s.Queue()), s.told("out of the queue").Players}, []any{0, []int{2}})
}

func TestADropCallsOffAQueueTable(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	s.do("A", queue)
	s.do("B", queue)
	s.do("A", drop("A"))
	s.want([]any{len(s.Tables()), s.told("is off").Players}, []any{0, []int{2}})
}

func TestQueueAvoidsRepeats(t *testing.T) {
	s := start(t, 0, "swiss pairing=open max-meetings=2")
	s.game("A", "B")
	s.game("A", "B")
	s.game("A", "C")
	s.do("A", queue)
	s.wait(time.Minute)
	s.do("B", queue) // may not meet A again
	s.do("C", queue)
	s.want(s.Queue(), []*league.Entrant{s.player("A")})
	s.wait(day)
	s.want(len(s.Tables()), 3) // nobody reported, so the table has lapsed
}

func TestTheSeasonEndsOnItsDate(t *testing.T) {
	for rules, over := range map[string]bool{"hareruya pairing=open": true, "hareruya pairing=open cut=16": false} {
		s := start(t, 0, rules)
		s.do(mod, set("season-ends", "2027-01-09T09:00:00Z"))
		s.game("A", "B", "C", "D")
		s.wait(week - time.Hour)
		s.do("B", logGame("win", "A", "C"))
		s.do("D", queue)
		s.wait(time.Hour)
		s.told("already logged confirmed")
		s.refused("A", logGame("win", "B", "D"), "The season ended")
		s.refused("D", queue, "The season ended")
		s.do("C", confirm(version(s.lastGame(), 0)))
		s.wait(day)
		s.playPlayoff()
		s.want([]any{len(s.Games()), s.Playoff() == nil, s.player("A").Badge}, []any{2, over, bracket.Champion})
	}
}

func TestAReopenedSeasonEndsAgain(t *testing.T) {
	s := start(t, 4, "mmta pairing=open cut=4")
	s.do(mod, set("season-ends", "2027-01-09T09:00:00Z"))
	s.wait(week)
	s.want([]any{s.Over(), len(s.badgeCounts())}, []any{true, 0}) // with no games there is nothing to cut
	s.do(mod, reopen)
	s.wait(day)
	s.do(mod, set("season-ends", "2027-01-16T09:00:00Z"))
	s.wait(week)
	s.want(s.Finished, saturday.Add(2*week))
}

func TestASeasonHasRoomForSoManyGames(t *testing.T) {
	played := start(t, 3, "mmta pairing=open")
	game, data := *played.game("A", "B", "C"), played.Data()
	for data.LastTable < league.MaxGames {
		data.LastTable++
		data.Tables = append(data.Tables, &league.Table{ID: data.LastTable, Kind: league.Logged, Phase: 1, Seats: game.Seats, Basis: league.ByImport, Final: true})
	}
	s := &season{League: league.FromData(data), t: t}
	s.refused("A", logGame("win", "B", "D"), "the most that a season can hold")
}

func TestLoggingAGameTellsNothingOfAnotherTableWhileStandingsAreHidden(t *testing.T) {
	for rules, asked := range map[string]bool{"mmta pairing=open": true, "mmta pairing=open standings=hidden": false} {
		s := start(t, 4, rules)
		s.do("A", logGame("win", "B", "C"))
		_, doubted := errors.AsType[league.WhichTable](s.try("D", logAs(report.Game{Winner: "A"}, "A", "B", "C")))
		s.want(doubted, asked)
	}
}

func TestLoggingTheOtherSideOfOnesDisputeAsksWhetherItIsARematch(t *testing.T) {
	s := start(t, 0, "swiss pairing=open")
	s.do("A", logGame("1-1", "B"))
	s.do("B", logAs(report.Game{Result: "0-2", Table: 1}, "A"))
	wantError[league.WhichTable](t, s.try("B", logGame("1-1", "A")), "")
	s.do("B", logAs(report.Game{Result: "1-1", Table: 1}, "A"))
	s.want(s.Tables()[0].Settled(), true)
}

func TestNobodyIsSentBackToAQueueThatClosesAsTheyLeaveIt(t *testing.T) {
	s := start(t, 4, "mmta pairing=open")
	s.do(mod, set("season-ends", s.now.Add(league.QueueTime).Format(time.RFC3339)))
	s.do("A", queue)
	s.wait(league.QueueTime)
	s.want(slices.ContainsFunc(s.posts, func(p league.Post) bool { return strings.Contains(p.Text.String(), "joins again") }), false)
}
