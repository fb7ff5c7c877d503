package simulate

import (
	"testing"

	"podium/league"
	"podium/league/play"
	"podium/league/progress"
)

// runawayLeague is in its last round, with one player so far ahead that no result can catch them.
func runawayLeague(t *testing.T, plan string) (s *season, leader int) {
	s = seasonAfter(t, plan+" rounds=3 cut=4", 12, 2, 1)
	leader = s.League.Standings().Rows[0].Entrant.ID
	change(t, s.League, func(e *league.Edit) error {
		return play.Adjust(e, e.Entrant(leader), league.Adjustment{Points: 50, Reason: "Hosting"})
	})
	check(t, s.pair())
	return s, leader
}

func TestNothingIsProvedWhileABonusCanCome(t *testing.T) {
	s, leader := runawayLeague(t, "casual bonuses=off")
	if odds := oddsOf(t, s.League, leader); odds.Overall.Verdict != Locked || odds.Bonuses != NoMoreBonuses || odds.Points < 50 {
		t.Errorf("with no bonuses: %+v", odds)
	}
	s, leader = runawayLeague(t, "casual")
	for _, odds := range allOdds(t, s.League) {
		for outcome, chance := range chancesOf(odds) {
			if chance.Verdict != Open || odds.Bonuses != BonusesAsSoFar || odds.Enumerated {
				t.Fatalf("with bonuses, after %q: %+v", outcome, odds)
			}
		}
	}
	check(t, s.settle())
	_, err := NewOutlook(s.League, 0)
	wantRefusal(t, err, "bonuses can still be recorded")
	change(t, s.League, func(e *league.Edit) error { return progress.CloseRound(e) })
	if odds := oddsOf(t, s.League, leader); odds.Overall.Verdict != Locked {
		t.Errorf("once the round has closed: %+v", odds)
	}
}

func TestTheLineTakesInBonusesLikeThoseSoFar(t *testing.T) {
	s := seasonAfter(t, "casual rounds=3 cut=4", 8, 0, 1)
	if odds := oddsOf(t, s.League, 1); odds.Bonuses != BonusesLeftOut {
		t.Errorf("with no table to go by: %+v", odds)
	}
	check(t, s.pair())
	check(t, s.settle())
	without, before := oddsOf(t, s.League, 1).Line, outlookOf(t, s.League).Fingerprint()
	for _, table := range s.League.Tables() {
		for _, id := range table.Present() {
			change(t, s.League, func(e *league.Edit) error {
				return play.RecordBonus(e, e.Table(table.ID), play.BonusEntry{Entrant: id, Name: "Elimination", Times: 10, Moderator: true})
			})
		}
	}
	with := oddsOf(t, s.League, 1).Line
	if with.Likely != without.Likely+30 || outlookOf(t, s.League).Fingerprint() == before {
		t.Errorf("the line is %+v with bonuses, and %+v without", with, without)
	}
}
