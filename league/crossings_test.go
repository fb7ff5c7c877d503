package league_test

import (
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/files/sheet"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/report"
	"podium/league/restore"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// importing is a league under some rules that has been filled from a file of results.
func importing(t *testing.T, rules, results string) *season {
	t.Helper()
	s := start(t, 0, rules)
	file, err := sheet.Read(strings.NewReader(results), sheet.Options{Settings: s.Settings()})
	s.want(err, nil)
	s.saved = nil // an import replaces every row
	s.do(mod, sure(func(e *league.Edit) error { return restore.Adopt(e, file.Data) }))
	s.saved = storeOf(s.League)
	return s
}

// reimported is what the league's results.csv reads back as.
func (s *season) reimported() *league.League {
	s.t.Helper()
	var results strings.Builder
	s.want(sheet.WriteResults(&results, s.League), nil)
	file, err := sheet.Read(strings.NewReader(results.String()), sheet.Options{Settings: &s.Phase(1).Settings})
	s.want(err, nil)
	return league.FromData(file.Data)
}

func addWalkIn(name string) operation {
	return func(e *league.Edit) error {
		return errorOf(roster.Add(e, league.Member{Name: name}, roster.Details{Deck: "Tron"}))
	}
}

func TestAnEveningGoesOnFromAnImportedOpenRound(t *testing.T) {
	s := importing(t, "swiss round-minutes=50 rounds=2", "round,table,player,result\n1,1,A,\n1,1,B,\n")
	s.want(s.table(1).Deadline.Ends, s.now.Add(50*time.Minute))
	s.do(mod, rule(s.table(1), "A", "2-0"))
	s.wait(5 * time.Minute)
	s.want(s.LastRound(), 2)
}

func TestAReopenedEveningTimesTheTablesThatItsCloseLeftOpen(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50 rounds=2").paired()
	s.play(s.table(1), 0)
	s.do(mod, sure(closeRound))
	s.do(mod, sure(clearResult(s.table(1))))
	s.want(s.table(2).Clock, league.InTime)
}

func TestTheSameScoreTwiceInAnEveningRaisesNoQuestion(t *testing.T) {
	s := start(t, 4, "swiss round-minutes=50 rounds=2").paired()
	_, winner, _ := s.match(1)
	s.playRound()
	meant := func() error {
		return errorOf(report.TableToReport(s.League, s.player(winner), league.Typed{Text: "2-0"}, nil, s.now))
	}
	s.wait(6 * time.Minute)
	wantError[league.WhichTable](t, meant(), "")
	s.wait(30 * time.Minute)
	s.want(meant(), nil)
}

func TestModeratorsConfirmForAnImportedNameThatBecomesAWalkIn(t *testing.T) {
	s := importing(t, "swiss", "round,table,player,result,player_id\n1,1,A,,"+member("A").Account+"\n1,1,Walt,,\n")
	s.do("A", reporting(s.table(1), "2-0"))
	s.forget()
	s.do(mod, addWalkIn("Walt"))
	s.want(len(s.posted(league.PostOverdue)), 1)
}

func TestPointsByHandSurviveLeavingOpenPlay(t *testing.T) {
	s := start(t, 2, "swiss pairing=open")
	s.do("A", logGame("2-0", "B"))
	s.do(mod, func(e *league.Edit) error {
		return play.Adjust(e, entrant(e, "A"), league.Adjustment{Points: 2, Reason: "Judged"})
	})
	s.do("A", withdraw(version(s.Tables()[0], 0)))
	s.do(mod, sure(set("pairing", "swiss")))
	s.want(s.points("A"), 2)
}

func TestUndoGivesAGroupToAnImportedLateEntrant(t *testing.T) {
	s := importing(t, "swiss", "round,table,player,result,phase,group\n1,1,A,win,One,A\n1,1,B,loss,One,A\n2,1,A,,Two,A\n2,1,C,,Two,A\n")
	s.do(mod, sure(undo))
	s.want(s.GroupOf(s.Entrant(3)), league.Group(1))
}

func TestAMissedRoundNeedsNoGroupInAFile(t *testing.T) {
	s := importing(t, "swiss", "round,table,player,result,group\n1,1,A,win,A\n1,1,B,loss,A\n1,,C,missed,\n")
	s.want(s.Entrant(3).Status, league.Dropped)
}

func TestASeedNeedsNoGroupInAFile(t *testing.T) {
	s := importing(t, "swiss", "round,table,player,result,phase,stage,group\n1,1,A,win,One,,\n1,1,B,loss,One,,\n1,,C,bye,One,,\n"+
		"2,1,A,win,Two,,A\n2,1,B,loss,Two,,A\n3,1,A,,Final,playoff,\n3,1,C,,Final,playoff,\n")
	s.want(s.names(s.PlayoffTables()[0].Seated()), []string{"A", "C"})
}

func TestAPlayoffOfAnotherKindReadsBack(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	s.playRound()
	s.do(mod, sure(planPhase(manage.PhasePlan{Name: "Pods", Preset: "mmta"})))
	s.do(mod, sure(cut(4)))
	again := s.reimported()
	s.want(len(again.PlayoffTables()[0].Seats), 4)
	s.want(pointsOf(again), pointsOf(s.League))
}

func TestAForfeitStaysUnratedInAFileOnceAnotherPhaseBegins(t *testing.T) {
	s := start(t, 4, "swiss rank-by=rating").paired()
	first, a, _ := s.match(1)
	s.do(a, sure(concede(first)))
	s.playRound()
	s.do(mod, sure(planPhase(manage.PhasePlan{Name: "Pods", Preset: "mmta"})))
	s.want(pointsOf(s.reimported()), pointsOf(s.League))
}

func TestLimitsEndAPhaseThatOnlyTheBestWentOnTo(t *testing.T) {
	for _, c := range []struct {
		limit  string
		rounds int
	}{{"max-games=2", 2}, {"max-games=1", 1}} {
		s := start(t, 4, "swiss rounds=1 "+c.limit)
		s.do(mod, planPhase(manage.PhasePlan{Name: "Finals", Advance: new(2), Settings: []settings.Assignment{{Key: "rounds", Value: "3"}}}))
		s.weekly().playRound()
		s.do("E", register) // two who have games left, and do not go on
		s.do("F", register)
		for range 3 {
			s.wait(week)
			s.playRound()
		}
		s.want(s.Over(), true)
		s.want(s.LastRound(), c.rounds)
	}
}

func TestLimitsThatEndPodsEarlyMakeNoCutForTwo(t *testing.T) {
	s := start(t, 8, "mmta rounds=2 max-losses=1")
	s.do(mod, planPhase(manage.PhasePlan{Name: "Duels", Preset: "swiss", Settings: []settings.Assignment{{Key: "cut", Value: "2"}}}))
	s.weekly().playRound()
	s.wait(week)
	s.want(s.Over(), true)
	s.want(s.Playoff() == nil, true)
}

func TestASoonerDeadlineBindsOnceItsNoticeArrivesHoweverLate(t *testing.T) {
	s := start(t, 4, "swiss").weekly()
	s.mute()
	s.do(mod, sure(extend("thu 19:00")))
	s.wait(5 * day)
	s.unmute()
	s.play(s.table(1), 0)
	s.wait(15 * day)
	s.want(s.Round(1).Open, false)
}
