package league_test

import (
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/rules/settings"
)

const houseBonuses = "Blood +1; Kill +1 each; Scoop -4; Play +2 vote; Debut +3 once"

func withBonuses(t *testing.T, players int, rules, list string) *season {
	t.Helper()
	s := start(t, players, rules)
	s.do(mod, setIn("", "bonuses", list))
	return s
}

// bonus records one, as a moderator if the actor is Mod.
func bonus(t *league.Table, name, player string, times int) operation {
	return func(e *league.Edit) error {
		entry := play.BonusEntry{Name: name, Times: times, Moderator: e.Actor.Name == mod}
		if p := e.ByAccount(member(player).Account); p != nil {
			entry.Entrant = p.ID
		}
		return play.RecordBonus(e, e.Table(t.ID), entry)
	}
}

func disputeBonus(t *league.Table, change int) operation {
	return func(e *league.Edit) error { return play.DisputeBonus(e, e.Table(t.ID), change) }
}

func settleBonus(t *league.Table, change int, stands bool) operation {
	return func(e *league.Edit) error { return play.SettleBonus(e, e.Table(t.ID), change, stands) }
}

func adjust(player string, points, round int) operation {
	return func(e *league.Edit) error {
		return play.Adjust(e, e.ByAccount(member(player).Account), league.Adjustment{Points: points, Reason: "Bounty", Round: round})
	}
}

func TestEachKindOfBonusHasItsLimit(t *testing.T) {
	s := withBonuses(t, 4, "mmta", houseBonuses).paired()
	table, a, b, c, d := s.firstPod()
	s.do(b, bonus(table, "blood", b, play.OneMore))
	s.refused(c, bonus(table, "Blood", b, 1), "once a table")
	s.refused(c, bonus(table, "Blood", c, 2), "only once")
	s.refused(c, bonus(table, "Blood", b, 0), "Only whoever did")
	s.do(b, bonus(table, "Kill", b, 2))
	s.do(b, bonus(table, "Kill", b, play.OneMore))
	s.asked(c, bonus(table, "Kill", b, play.OneMore), "already recorded for "+b+", 3 times")
	s.refused(a, bonus(table, "Play", a, 1), "cannot vote for yourself")
	s.do(a, bonus(table, "Play", c, 1))
	s.do(d, bonus(table, "Play", c, 1))
	s.refused(a, bonus(table, "Play", d, 1), "Take that back first")
	s.do(a, bonus(table, "Play", "", 0))
	s.do(a, bonus(table, "Play", d, 1))
	s.refused(mod, bonus(table, "Play", a, 3), "more votes")
	s.do(d, bonus(table, "Debut", d, 1))
	s.want(s.points(b), 0) // until the table counts
	s.play(table, 0)
	s.want([]int{s.points(a), s.points(b), s.points(c), s.points(d)}, []int{7, 5, 2, 5})

	s.paired()
	s.refused(b, bonus(table, "Scoop", b, 1), "Round 1 has closed")
	s.refused(d, bonus(s.table(1), "Debut", d, 1), "once a season")
	s.do(mod, bonus(table, "Kill", b, 1))
	s.do(mod, bonus(table, "Debut", d, 0))
	s.do(d, bonus(s.table(1), "Debut", d, 1))
	s.want([]int{s.points(b), s.points(d)}, []int{2, 2})
}

func TestADisputedChangeToABonusDoesNotCount(t *testing.T) {
	s := withBonuses(t, 4, "mmta", houseBonuses).paired()
	table, a, b, c, _ := s.firstPod()
	s.play(table, 0)
	s.do(b, bonus(table, "Scoop", b, 1))
	s.wait(day)
	s.refused(a, disputeBonus(table, s.LastReport), "final")

	s.do(b, bonus(table, "Scoop", b, 0))
	s.want(s.points(b), 0)
	s.refused(b, disputeBonus(table, s.LastReport), "yourself")
	s.do(a, disputeBonus(table, s.LastReport))
	s.want(s.points(b), -4)
	s.wait(2 * day)
	s.want(len(s.posted(league.PostBonusDispute)), 3)
	s.refused(mod, cutWith(progress.CutRequest{Size: 4, Force: true}), "A bonus is disputed")
	s.do(mod, settleBonus(table, s.LastReport, false))
	s.want(s.points(b), -4)

	s.do(c, bonus(table, "Blood", c, 1))
	s.do(a, disputeBonus(table, s.LastReport))
	s.do(c, bonus(table, "Blood", c, 0))
	s.told("withdraws the disputed change")
	s.want(len(s.Undecided()), 0)
}

func TestABonusHasItsTimeBeforeTheLeagueEnds(t *testing.T) {
	s := withBonuses(t, 4, "mmta rounds=1", houseBonuses).weekly()
	table, _, b, _, _ := s.firstPod()
	s.play(table, 0)
	s.until(s.OpenRound().Deadline.Add(-time.Hour))
	s.mute(league.PostBonus).do(b, bonus(table, "Blood", b, 1))
	s.wait(2 * day)
	s.unmute()
	s.wait(20 * time.Hour)
	s.outage(5 * time.Hour)
	s.wait(3 * time.Hour)
	s.want(s.Over(), false)
	s.wait(time.Hour)
	s.want(s.Over(), true)
	s.want(s.points(b), 1)
}

func TestAnOpenGameTakesBonusesForConfirmHours(t *testing.T) {
	s := withBonuses(t, 2, "swiss pairing=open", houseBonuses)
	s.do("A", logAs(report.Game{Result: "2-0"}, "B"))
	game := s.OpenPlayTables()[0]
	s.do("B", confirm(version(game, 0)))
	s.refused(mod, cutWith(progress.CutRequest{Size: 2}), "bonuses can change until")
	s.wait(23 * time.Hour)
	s.do("B", bonus(game, "Blood", "B", 1))
	s.wait(time.Hour)
	s.refused("B", bonus(game, "Kill", "B", 1), "is over")
	s.want(s.points("B"), 1)
}

func TestRotatingBonusesAreDrawnOnceForEachPeriod(t *testing.T) {
	const list = "A +1 rotating; B +1 rotating; C +1 rotating; D +1 rotating; E +1 rotating; F +1 rotating"
	s := withBonuses(t, 4, "mmta", list)
	s.do(mod, setIn("", "rotating-bonuses", "2"))
	seen := map[settings.Bonus]bool{}
	for range 6 {
		drawn := s.paired().BonusesAt(s.table(1))
		s.want(len(drawn), 2)
		seen[drawn[0]], seen[drawn[1]] = true, true
		s.playRound()
	}
	s.want(len(seen) > 3, true)

	last := s.BonusesAt(s.table(1))
	s.do(mod, sure(undo))
	s.want(s.paired().BonusesAt(s.table(1)), last)
	s.do(mod, setIn("", "bonuses", list+"; G +1 rotating; H +1 rotating; I +1 rotating; J +1 rotating"))
	s.want(s.BonusesAt(s.table(1)), last)
	s.refused("A", bonus(s.table(1), "J", "A", 1), "not drawn for round 6")
	s.do(mod, setIn("", "bonuses", strings.ToLower(list)))
	s.do("A", bonus(s.table(1), last[0].Name, "A", 1))
	s.do("A", bonus(s.table(1), last[1].Name, "A", 1))

	s = withBonuses(t, 2, "swiss pairing=open", list)
	s.do(mod, setIn("", "rotating-bonuses", "1"))
	s.wait(week - time.Hour)
	s.do("A", logAs(report.Game{Result: "2-0"}, "B"))
	drawn, _ := s.DrawnThisWeek()
	s.forget()
	s.wait(time.Hour)
	s.told("Rotating bonuses until 16 Jan")
	s.want(s.BonusesAt(s.OpenPlayTables()[0]), drawn)
}

func TestEditingTheListLosesNoBonus(t *testing.T) {
	s := withBonuses(t, 4, "mmta", houseBonuses).paired()
	table, _, b, c, _ := s.firstPod()
	s.do(b, bonus(table, "Blood", b, 1))
	s.do(c, bonus(table, "Kill", c, 2))
	s.play(table, 0)
	s.asked(mod, setIn("", "bonuses", "BLOOD +5"), "rescores 1 of those recorded so far. The new list of bonuses leaves out 1")
	s.want([]int{s.points(b), s.points(c)}, []int{5, 2})
	s.refused(c, bonus(table, "Kill", c, 3), "not one of the bonuses")
	s.do(c, bonus(table, "Kill", c, 0))
	s.want(s.points(c), 0)
}

func TestUndoTakesBonusesAndKeepsPointsByHand(t *testing.T) {
	s := withBonuses(t, 4, "mmta", houseBonuses).paired()
	s.do("A", bonus(s.table(1), "Blood", "A", 1))
	s.refused(mod, swap("A", "B"), "already has bonuses")
	s.refused(mod, adjust("A", 2, 2), "Round 2 has not been paired")
	s.refused(mod, adjust("A", 0, 0), "other than 0")
	s.do(mod, adjust("A", -2, 0))
	s.told("Round 1: Mod took 2 points from A: Bounty")
	s.asked(mod, undo, "The bonuses recorded in it go too")
	s.told("Points that moderators gave or took in it stay")
	s.want(s.points("A"), -2)
}

func TestImpossibleBonusesAndPlacesAreRefusedFromAFile(t *testing.T) {
	sound := league.Bonus{Entrant: 1, Name: "Blood", Points: 1, Times: 1}
	changed := func(change func(*league.Bonus)) func(*league.Data) {
		return func(d *league.Data) {
			d.Tables[0].Bonuses = []league.Bonus{sound}
			change(&d.Tables[0].Bonuses[0])
		}
	}
	for saying, spoil := range map[string]func(*league.Data){
		"not at it":         changed(func(b *league.Bonus) { b.Entrant = 3 }),
		"someone unknown":   changed(func(b *league.Bonus) { b.By = 9 }),
		"short name":        changed(func(b *league.Bonus) { b.Name = "a\nb" }),
		"impossible points": changed(func(b *league.Bonus) { b.Times = -1 }),
		"needs a player":    changed(func(b *league.Bonus) { b.Change.ID = 1 }),
		"in the playoff":    func(d *league.Data) { d.Tables[2].Bonuses = []league.Bonus{sound} },
		"has a place":       func(d *league.Data) { d.Tables[0].Seats[0].Place = 2 },
		"points by hand":    func(d *league.Data) { d.Entrants[0].Adjustments = []league.Adjustment{{Points: 1, Round: 2}} },
		"drawn twice": func(d *league.Data) {
			d.Phases[0].Rotations = []league.Rotation{{Period: 1, Bonuses: []string{"A", "A"}}}
		},
	} {
		data := soundData(t)
		spoil(&data)
		wantError[phrase.Refusal](t, data.Validate(), saying)
	}
}
