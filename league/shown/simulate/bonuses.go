package simulate

import (
	"math/rand/v2"
	"slices"

	"podium/league"
	"podium/league/rules/scoring"
)

// Bonuses says what the odds make of bonuses that may yet be recorded. While any may, nothing is proved.
type Bonuses uint8

// The ways with bonuses.
const (
	NoMoreBonuses  Bonuses = iota
	BonusesAsSoFar         // each seat gets those of a seat with its outcome so far, drawn at random
	BonusesLeftOut         // no table has been played to go by
)

// noteBonuses finds whether bonuses can still change a total, and what the seats so far have had.
func (o *Outlook) noteBonuses(l *league.League) {
	for _, phase := range l.Phases() {
		o.awards = append(o.awards, len(phase.Settings.Bonuses) > 0)
	}
	open := slices.ContainsFunc(l.Tables(), func(t *league.Table) bool {
		return l.TakesBonuses(t) || t.BonusesOpen() || len(t.Bonuses) > 0 && !t.Settled()
	})
	for index, round := range o.event.Rounds {
		if !o.awards[round.Phase] {
			continue
		}
		open = open || index >= o.paired()
		for _, t := range round.Tables {
			for _, seat := range t.Seats {
				if t.Rated() && seat.Outcome.Played() {
					o.pastBonuses[seat.Outcome] = append(o.pastBonuses[seat.Outcome], seat.Bonus)
					o.pastBonuses[anyOutcome] = append(o.pastBonuses[anyOutcome], seat.Bonus)
				}
			}
		}
	}
	switch {
	case !open || o.finalRules().RankBy == scoring.ByRating:
	case len(o.pastBonuses[anyOutcome]) == 0:
		o.bonuses = BonusesLeftOut
	default:
		o.bonuses = BonusesAsSoFar
	}
}

// award gives bonuses to the players of a round's tables, which have their endings.
func (s *sampler) award(r *openRound) {
	if s.bonuses != BonusesAsSoFar || !s.awards[s.event.Rounds[r.index].Phase] {
		return
	}
	rules, rng := s.rulesOf(r.index), rand.New(s.rng)
	for i := range r.menus {
		t := &r.tables[i]
		t.Bonuses = t.Bonuses[:0]
		for _, seat := range t.Ending.Table.Seats {
			bonus := 0
			if seat.Outcome.Played() {
				past := s.pastBonuses[seat.Outcome]
				if len(past) == 0 {
					past = s.pastBonuses[anyOutcome]
				}
				bonus = rules.Capped(past[rng.IntN(len(past))])
			}
			t.Bonuses = append(t.Bonuses, int64(bonus))
		}
	}
}
