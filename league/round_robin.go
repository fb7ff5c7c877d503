package league

import (
	"slices"

	"podium/league/pairing"
	"podium/league/phrase"
)

// RoundRobinLength is how many rounds it takes for some players all to meet.
func RoundRobinLength(players int) int { return max(1, players-1+players%2) }

// roundsToMeet is how many rounds the current phase takes in all, if it goes on until each group's players have all met.
func (l *League) roundsToMeet() int {
	phase, rounds := l.CurrentPhase(), 0
	for _, members := range l.membersOf(phase) {
		rounds = max(rounds, pairing.RoundsToMeet(l.requestIn(phase, l.TableStart(l.LastRound()), members, nil)))
	}
	return l.RoundsIn(phase) + min(rounds, MaxRounds-l.LastRound())
}

// stillToPlay lists the groups that have a part in the next round. One that has finished its round robin waits for the others.
func (l *League) stillToPlay(phase *Phase, groups [][]Standing) [][]Standing {
	groups = filter(groups, func(rows []Standing) bool { return len(rows) > 0 })
	if phase.Settings.Pairing != pairing.RoundRobin || len(groups) == 1 {
		return groups
	}
	if unfinished := filter(groups, func(rows []Standing) bool { return !l.allMet(phase, entrantIDs(rows)) }); len(unfinished) > 0 {
		return unfinished
	}
	return groups
}

func (l *League) allMet(phase *Phase, players []int) bool {
	met := map[[2]int]bool{}
	for _, pair := range l.historyOf(players, l.LastRound()-l.RoundsIn(phase)+1) {
		if slices.Contains(players, pair[0]) && slices.Contains(players, pair[1]) {
			met[[2]int{slices.Min(pair), slices.Max(pair)}] = true
		}
	}
	return len(met) == len(players)*(len(players)-1)/2
}

// changeField makes a change to who is playing. A round robin that had the rounds for everyone to
// meet goes on having them, and one that had no more than that gains no rematches.
func (e *Edit) changeField(change func()) {
	defer e.fitToField()
	phase := e.CurrentPhase()
	s := &phase.Settings
	if s.Pairing != pairing.RoundRobin || e.PastRegularPlay() || e.RoundsIn(phase) == 0 || s.Rounds < max(1, e.largestGroup(phase)-1) {
		change()
		return
	}
	once := s.Rounds <= max(e.largestGroup(phase), e.roundsToMeet())
	change()
	if needed := e.roundsToMeet(); needed > s.Rounds || needed < s.Rounds && once && e.CountStatus(Active) > 1 {
		e.callModerators(phrase.Say("So that everyone plays everyone once, %s now has %s in place of %s. `/league set` can change that.", e.Name, phrase.Count(needed, "round"), s.Rounds))
		s.Rounds = needed
	}
}
