package league_test

import (
	"slices"

	"podium/league"
	"podium/league/rules/settings"
)

// These say when the rules plainly allow an action. They go by the stored facts, and ask none of the league's own checks.

func (m *monkey) sitsAt(t *league.Table, name string) bool {
	p := m.player(name)
	return !m.Over() && p != nil && p.Status == league.Active && !t.Solo() && t.Plays(p.ID)
}

func (m *monkey) mayPlay(t *league.Table, name string) bool {
	return m.sitsAt(t, name) && t.Basis == "" && len(t.Reports) == 0
}

func (m *monkey) mayAnswer(t *league.Table, name string, report int) bool {
	return m.sitsAt(t, name) && t.Basis == "" && t.Report(report) != nil && !t.Report(report).BackedBy(m.player(name).ID)
}

func (m *monkey) mayRule(t *league.Table) bool {
	return !m.Over() && t.Kind != league.InPlayoff && len(t.Present()) > 1
}

func (m *monkey) mayJoin(name string) bool {
	open := m.Settings().LateEntry != settings.LateClosed || m.LastRound() == 0
	claimsLockedDeck := m.Settings().DeckRule == settings.DeckLocked && m.EntrantOf(league.Member{Name: name}) != nil
	return !m.PastRegularPlay() && m.player(name) == nil && !claimsLockedDeck && open && !m.Narrowed()
}

// mayPair holds for a round of the phase under way, with enough players whom no strike or limit can keep out.
func (m *monkey) mayPair() bool {
	s, played := m.Settings(), m.RoundsIn(m.CurrentPhase())
	sure := slices.DeleteFunc(slices.Clone(m.WithStatus(league.Active)), func(p *league.Entrant) bool { return !m.InField(p) })
	return !m.PastRegularPlay() && played > 0 && (s.Rounds == 0 || played < s.Rounds) && m.LastRound() < league.MaxRounds &&
		len(sure) >= s.TableSize() && !s.EndsSeasons() && !slices.ContainsFunc(sure, func(p *league.Entrant) bool {
		return slices.ContainsFunc(m.TablesOf(p), func(t *league.Table) bool { return t.Basis == league.ByDeadline || t.Deadline.Over })
	})
}
