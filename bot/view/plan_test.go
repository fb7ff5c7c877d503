package view

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
)

const week = 7 * 24 * time.Hour

func schedule(t *testing.T, l *league.League, pairings string) {
	t.Helper()
	moderate(t, l, func(e *league.Edit) error {
		return manage.Schedule(e, manage.ScheduleChange{Pairings: pairings, Zone: "UTC"})
	})
}

func pair(e *league.Edit) error {
	_, err := progress.Pair(e, false)
	return err
}

func TestThePlanCountsPlannedPhases(t *testing.T) {
	planned := func(settings ...string) *league.League {
		data := fivePlayers(t, "rounds=2", "cut=2").Data()
		data.Phases[0].Name = "Draft"
		data.Phases = append(data.Phases, &league.Phase{ID: 2, Name: "Modern", Planned: true, Settings: newSettings(t, "swiss", settings...)})
		l := league.FromData(data)
		schedule(t, l, "mon 19:00")
		return l
	}
	l := planned("rounds=3", "cut=4", "win=4")
	plan := "2 rounds of Draft, then 3 rounds of Modern, then a Top 4 from " + stamp(testNow.Add(4*week)) + "."
	shows(t, textOf(t, english.opening(l)), plan, "Win 3, draw 1, loss 0, bye 3.\n**Once Modern begins:**\nWin 4,")
	shows(t, textOf(t, english.Show(l, nil)), plan, "Round 3 is paired", "Draft: 2 rounds paired\nModern: still to come")
	shows(t, textOf(t, english.Scheduled(l)), plan, "Round 5: ")
	shows(t, reader(t)(english.Standings(l, nil, 0, 0)), "After round 2 · Draft", "Top 4 cut")
	shows(t, textOf(t, english.Show(planned(), nil)), "2 rounds of Draft, then round after round of Modern. It has no end yet.", "with the phase Modern")

	moderate(t, l, progress.Finish)
	shows(t, textOf(t, english.Show(l, nil)), "\n2 rounds of Draft.\n", "[Start next season]")
}

func TestThePlanFollowsASeasonThatAnOutageMoved(t *testing.T) {
	l := newLeague(t, 4, "mmta", "pairing=open", "season-ends=2026-03-09T19:00:00Z")
	moved := testNow.Add(week + time.Hour)
	l.Season.Ends = moved
	shows(t, textOf(t, english.opening(l), english.Show(l, nil)), "Open play, ending "+stamp(moved), "Open play ends "+stamp(moved))
	lacks(t, textOf(t, english.opening(l)), stamp(testNow.Add(week)))
}

func TestANewScheduleSaysThatAnExtensionStands(t *testing.T) {
	l := newLeague(t, 4, "swiss", "rounds=2")
	schedule(t, l, "mon 19:00")
	moderate(t, l, pair)
	lacks(t, textOf(t, english.Scheduled(l)), "keeps")
	moderate(t, l, func(e *league.Edit) error { return manage.Extend(e, "2 days") })
	schedule(t, l, "mon 20:00")
	extended := stamp(testNow.Add(week + 48*time.Hour))
	shows(t, textOf(t, english.Scheduled(l)), "Round 1 keeps the deadline that a moderator gave it, "+extended, "Round 2: "+extended)
}
