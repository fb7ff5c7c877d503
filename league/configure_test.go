package league_test

import (
	"testing"
	"time"

	"podium/league/manage"
)

func TestChangingAScoringRuleAsksAndAnnounces(t *testing.T) {
	s := start(t, 4, "swiss")
	s.do(mod, set("win", "4")) // nothing to rescore yet
	_, a, _ := s.paired().match(1)
	s.playRound()
	s.asked(mod, set("win", "5"), "win from 4 to 5 rescores")
	s.told("Mod changed win from 4 to 5")
	s.want(s.points(a), 5)
	s.do(mod, set("win", "5"))
	s.do(mod, set("strikes", "3"))
}

func TestSettingsThatThePastRulesOut(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	s.do(mod, sure(forcePair))
	s.refused(mod, set("rounds", "1"), "already has 2 rounds")
	s.refused(mod, set("pairing", "open"), "once it has begun")
	s.refused(mod, set("mod-role", s.Server), "everyone in the server")
	s.refused(mod, setIn("Cube", "win", "4"), "no phase called Cube")
}

func TestSeasonEndIsReadInTheLeaguesZone(t *testing.T) {
	s := start(t, 0, "mmta pairing=open")
	s.refused(mod, set("season-ends", "31 march"), "time zone")
	s.do(mod, schedule(manage.ScheduleChange{Zone: "Berlin"}))
	s.do(mod, set("season-ends", "31 march"))
	s.want(s.Due, time.Date(2027, 3, 31, 21, 59, 0, 0, time.UTC))
	s.refused(mod, set("season-ends", "2026-12-31T00:00:00Z"), "has passed")
}

func TestASettingOfTheWholeLeagueCanBeGivenForAPlannedPlayoff(t *testing.T) {
	s := start(t, 8, "hareruya rounds=2 cut=4").paired()
	s.playRound()
	s.do(mod, sure(setIn("playoff", "start-points", "500")))
	s.want(s.Settings().StartPoints, 500)
}
