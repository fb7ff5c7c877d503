package league

import (
	"podium/league/pairing"
	"podium/league/settings"
)

// fitToField keeps rounds and cut, where they are auto, at what is usual for the field. Pairing a
// phase's first round fixes them. Open play has none, so its cut follows the field to the end.
func (e *Edit) fitToField() {
	for _, phase := range e.SelectPhases().Where(func(p *Phase) bool { return p.Settings.AutoRounds || p.Settings.AutoCut }) {
		if s := &phase.Settings; e.RoundsIn(phase) == 0 && !e.PastRegularPlay() {
			e.fitRounds(phase, s.AutoRounds)
			e.fitCut(phase, s.AutoCut)
		}
	}
}

// fitLate fixes what has become auto in a phase that has begun.
func (e *Edit) fitLate(phase *Phase, before *settings.Settings) {
	if s := &phase.Settings; !e.PastRegularPlay() {
		e.fitRounds(phase, s.AutoRounds && !before.AutoRounds)
		e.fitCut(phase, s.AutoCut && !before.AutoCut)
	}
}

// usualRounds goes by the largest group, which is the whole field where there are none.
func (l *League) usualRounds(phase *Phase) int {
	players := l.largestGroup(phase)
	if phase.Settings.Pairing == pairing.RoundRobin && players > 1 {
		return min(RoundRobinLength(players), MaxRounds)
	}
	return pairing.Suggest(players, phase.Settings.Pods()).Rounds
}

// fieldSize counts the players that a phase would have if it were paired now.
func (l *League) fieldSize(phase *Phase) int {
	players := l.SelectEntrants().Count(func(p *Entrant) bool { return p.Status == Active && l.InField(p) })
	if phase.Advance > 0 && l.RoundsIn(phase) == 0 {
		return min(players, phase.Advance)
	}
	return players
}

// fitRounds leaves a phase that has begun a further round, so that a setting never ends a league on the spot.
func (e *Edit) fitRounds(phase *Phase, auto bool) {
	if !auto || phase.Settings.OpenPlay() {
		return
	}
	phase.Settings.Rounds = e.usualRounds(phase)
	if played := e.RoundsIn(phase); played > 0 {
		phase.Settings.Rounds = min(max(phase.Settings.Rounds, played+1), MaxRounds)
	}
}

func (e *Edit) fitCut(phase *Phase, auto bool) {
	if auto {
		phase.Settings.Cut, phase.Settings.DoubleCut = pairing.Suggest(e.fieldSize(phase), phase.Settings.Pods()).Cut, false
	}
}
