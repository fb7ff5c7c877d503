package league

import (
	"podium/league/pairing"
	"podium/league/phrase"
)

// roundsToMeet is how many rounds the current phase takes in all, if it goes on until its players have all met.
func (l *League) roundsToMeet() int {
	phase, rounds := l.CurrentPhase(), 0
	if active := l.activeRows(); len(active) > 1 {
		request := l.requestIn(phase, active)
		request.Away = nil
		rounds = min(pairing.RoundsToMeet(request), MaxRounds-l.LastRound())
	}
	return l.RoundsIn(phase) + rounds
}

// changeField makes a change to who is playing. A round robin that had the rounds for everyone to
// meet goes on having them, and one that had no more than that gains no rematches.
func (e *Edit) changeField(change func()) {
	phase, field := e.CurrentPhase(), e.CountStatus(Active)
	s := &phase.Settings
	if s.Pairing != pairing.RoundRobin || e.PastRegularPlay() || e.RoundsIn(phase) == 0 || s.Rounds < max(1, field-1) {
		change()
		return
	}
	once := s.Rounds <= max(field, e.roundsToMeet())
	change()
	if needed := e.roundsToMeet(); needed > s.Rounds || needed < s.Rounds && once && e.CountStatus(Active) > 1 {
		e.callModerators(phrase.Say("So that everyone plays everyone once, %s now has %s in place of %s. `/league set` can change that.", e.Name, phrase.Count(needed, "round"), s.Rounds))
		s.Rounds = needed
	}
}
