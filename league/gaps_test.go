package league_test

import (
	"slices"

	"podium/league"
	"podium/league/rules/pairing"
)

// A gap is a round in which an active player has no result and no table.
type gap struct{ entrant, round int }

func gapsIn(l *league.League, players []*league.Entrant) map[gap]bool {
	gaps := map[gap]bool{}
	for _, p := range players {
		for _, r := range l.Rounds() {
			if l.TableIn(p, r.Number) == nil {
				gaps[gap{p.ID, r.Number}] = true
			}
		}
	}
	return gaps
}

// gapsAsExported lists the gaps that a league read from this one's results is to have. The file does not say who had left, or why.
func (m *monkey) gapsAsExported(read *league.League) map[gap]bool {
	gaps := map[gap]bool{}
	for g := range gapsIn(m.League, m.Entrants()) {
		if p, err := read.Find(m.Entrant(g.entrant).Name); err == nil {
			gaps[gap{p.ID, g.round}] = true
		}
	}
	return gaps
}

// checkGaps follows every edit. Each gap has to have a reason at the time when it opens.
func (m *monkey) checkGaps() {
	gaps := gapsIn(m.League, m.WithStatus(league.Active))
	for g := range gaps {
		if p := m.Entrant(g.entrant); !m.gaps[g] && !m.mayMiss(p, m.Round(g.round)) {
			m.t.Fatalf("%s has no place in round %d", p.Name, g.round)
		}
	}
	for g := range m.gaps { // a split gives back those that a merge has closed
		if p := m.Entrant(g.entrant); p != nil && (len(p.Merges) > 0 || !p.IsSomeone()) {
			gaps[g] = true
		}
	}
	m.gaps = gaps
}

func (m *monkey) mayMiss(p *league.Entrant, r *league.Round) bool {
	phase := m.Phase(r.Phase)
	return r.Number < m.TableStart(m.LastRound()) || !m.InField(p) || m.leftOutOf(p, r) || m.Playoff() != nil ||
		phase.Settings.Pairing == pairing.RoundRobin || m.hasUsedUp(p, r)
}

// hasUsedUp reports whether a player had reached max-games or max-losses before a round, if all went as reported.
func (m *monkey) hasUsedUp(p *league.Entrant, r *league.Round) bool {
	games, losses := 0, 0
	for _, t := range m.TablesOf(p) {
		result := t.Result()
		if t.State() == league.Reported {
			result = t.Reports[0].Result
		}
		switch outcome := result.OutcomeOf(p.ID).String(); {
		case t.Round > r.Number, outcome == "bye":
		case outcome == "missed":
			losses++
		case outcome == "loss":
			games, losses = games+1, losses+1
		default:
			games++
		}
	}
	s := m.Settings()
	return s.MaxGames > 0 && games >= s.MaxGames || s.MaxLosses > 0 && losses >= s.MaxLosses
}

// leftOutOf reports whether a player was not among those who went on to a round.
func (m *monkey) leftOutOf(p *league.Entrant, r *league.Round) bool {
	for _, phase := range slices.Backward(m.Phases()[:r.Phase]) {
		if field := phase.Draw.Field; field != nil {
			return !slices.Contains(field, p.ID)
		}
	}
	return false
}
