package league_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"
	"time"

	"podium/league"
	"podium/league/play"
	"podium/league/report"
)

// An objection is a way for one player to try for points, and for someone else to stop them.
type objection struct {
	attempt, object operation
	by              string
	bonus           string
}

// objections lists the ways in which a player can be stopped at a table that is still to be played.
func (m *monkey) objections(t *league.Table, player, other string) []objection {
	latestReport := func(e *league.Edit) error { return report.Dispute(e, e.Table(t.ID), e.LastReport) }
	all := []objection{
		{attempt: reporting(t, "win"), object: latestReport, by: other},
		{attempt: reporting(t, fmt.Sprintf("%d-0", m.SettingsOf(t).WinsNeeded())), object: latestReport, by: other},
		{attempt: noShow(t, other), object: answerNoShow(t, false), by: other},
	}
	for _, b := range m.BonusesAt(t) {
		undone := func(e *league.Edit) error { return play.SettleBonus(e, e.Table(t.ID), e.LastReport, false) }
		disputed := func(e *league.Edit) error { return play.DisputeBonus(e, e.Table(t.ID), e.LastReport) }
		takenAway := func(e *league.Edit) error {
			return play.RecordBonus(e, e.Table(t.ID), play.BonusEntry{Entrant: entrant(e, player).ID, Name: b.Name, Moderator: true})
		}
		if attempt := ownBonus(t, b.Name, play.OneMore); b.Points > 0 {
			all = append(all, objection{attempt, disputed, other, b.Name}, objection{attempt, undone, mod, b.Name}, objection{attempt, takenAway, mod, b.Name})
		}
	}
	return all
}

func ownBonus(t *league.Table, name string, times int) operation {
	return func(e *league.Edit) error {
		return play.RecordBonus(e, e.Table(t.ID), play.BonusEntry{Name: name, Times: times})
	}
}

// checkObjectionsHold has a player be stopped in a copy of the league, and then try everything while all others are silent.
func (m *monkey) checkObjectionsHold() {
	s := m.aside()
	open := slices.DeleteFunc(s.Undecided(), func(t *league.Table) bool { return !t.Unreported() || len(t.Bonuses)+len(t.NoShows) > 0 })
	if len(open) == 0 {
		return
	}
	t := pick(m, open...)
	at := s.names(t.Present())
	player, other := at[0], at[1]
	o := pick(m, m.objections(t, player, other)...)
	if s.try(player, sure(o.attempt)) != nil || s.try(o.by, sure(o.object)) != nil {
		return // there was nothing to object to, as with a walk-in or a limit
	}
	m.trail = append(m.trail, fmt.Sprint(o.by, " stops ", player, " at table ", t.ID))
	id := s.player(player).ID
	for range 12 {
		withdrawal := func(e *league.Edit) error {
			if own := cmp.Or(e.Table(t.ID), &league.Table{}).ReportOf(id); own != nil {
				return report.Withdraw(e, e.Table(t.ID), own.ID)
			}
			return nil
		}
		_ = s.try(player, sure(pick(m, o.attempt, o.attempt, withdrawal, withdrawal, reporting(t, s.win()), noShow(t, other),
			propose(t, s.now.Add(time.Hour)), ownBonus(t, o.bonus, m.IntN(3)))))
		s.wait(pick(m, 0, 0, time.Minute, time.Hour, 2*day))
	}
	s.wait(2 * week)
	switch now := s.Table(t.ID); {
	case now == nil:
	case o.bonus != "" && slices.ContainsFunc(now.BonusLines(id), func(line league.BonusLine) bool { return line.Name == o.bonus }):
		m.t.Fatalf("%s has %s after all: %s", player, o.bonus, asJSON(now))
	case o.bonus == "" && now.Settled() && now.Result().Winner() == id && now.Basis != league.ByConcession:
		m.t.Fatalf("%s has won after all: %s", player, asJSON(now))
	}
}

func TestAllThatIsNotFinalOfABonusCanBeDisputed(t *testing.T) {
	s := start(t, 4, "casual").paired()
	table, a, b, _, _ := s.firstPod()
	s.do(a, ownBonus(table, "Elimination", play.OneMore))
	first := s.LastReport
	s.do(a, ownBonus(table, "Elimination", play.OneMore))
	s.do(b, func(e *league.Edit) error { return play.DisputeBonus(e, e.Table(table.ID), first) })
	s.want(len(table.BonusLines(s.player(a).ID)), 0)
	s.refused(a, ownBonus(table, "Elimination", play.OneMore), "`times:0`")
	s.do(a, ownBonus(table, "Elimination", 0))
	s.want(table.BonusDisputed(), false)
}

func TestABonusOfMoreTimesThanThereAreOpponentsIsAskedAbout(t *testing.T) {
	s := start(t, 4, "casual").paired()
	table, a, _, _, _ := s.firstPod()
	s.do(a, ownBonus(table, "Elimination", 3))
	s.asked(a, ownBonus(table, "Elimination", 9), "9 times at a table of 4")
}
