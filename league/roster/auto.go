package roster

import (
	"podium/league"
	"podium/league/rules/pairing"
	"podium/league/rules/settings"
)

// FitToField keeps rounds and cut, where they are auto, at what is usual for the field. Pairing a
// phase's first round fixes them. Open play has none, so its cut follows the field to the end.
func FitToField(e *league.Edit) {
	for _, phase := range e.SelectPhases().Where(func(p *league.Phase) bool { return p.Settings.AutoRounds || p.Settings.AutoCut }) {
		if s := &phase.Settings; e.RoundsIn(phase) == 0 && !e.PastRegularPlay() {
			fitRounds(e, phase, s.AutoRounds)
			fitCut(e, phase, s.AutoCut)
		}
	}
}

// FitLate fixes what has become auto in a phase that has begun.
func FitLate(e *league.Edit, phase *league.Phase, before *settings.Settings) {
	if s := &phase.Settings; !e.PastRegularPlay() {
		fitRounds(e, phase, s.AutoRounds && !before.AutoRounds)
		fitCut(e, phase, s.AutoCut && !before.AutoCut)
	}
}

// usualRounds goes by the largest group, which is the whole field where there are none.
func usualRounds(l *league.League, phase *league.Phase) int {
	players := l.LargestGroup(phase)
	if phase.Settings.Pairing == pairing.RoundRobin && players > 1 {
		return min(league.RoundRobinLength(players), league.MaxRounds)
	}
	return pairing.Suggest(players, phase.Settings.Pods()).Rounds
}

// fitRounds leaves a phase that has begun a further round, so that a setting never ends a league on the spot.
func fitRounds(e *league.Edit, phase *league.Phase, auto bool) {
	if !auto || phase.Settings.OpenPlay() {
		return
	}
	phase.Settings.Rounds = usualRounds(e.League, phase)
	if played := e.RoundsIn(phase); played > 0 {
		phase.Settings.Rounds = min(max(phase.Settings.Rounds, played+1), league.MaxRounds)
	}
}

func fitCut(e *league.Edit, phase *league.Phase, auto bool) {
	if auto {
		phase.Settings.Cut, phase.Settings.DoubleCut = pairing.Suggest(e.FieldSize(phase), phase.Settings.Pods()).Cut, false
	}
}
