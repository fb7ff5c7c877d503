package league

import (
	"slices"

	"podium/internal/lists"
	"podium/league/rules/pairing"
)

// RoundRobinLength is how many rounds it takes for some players all to meet.
func RoundRobinLength(players int) int { return max(1, players-1+players%2) }

// IsRoundRobin reports whether the phase pairs everyone with everyone.
func (p *Phase) IsRoundRobin() bool { return p.Settings.Pairing == pairing.RoundRobin }

// InFullRoundRobin reports whether a round robin is under way that has the rounds for everyone to meet.
func (l *League) InFullRoundRobin() bool {
	phase := l.CurrentPhase()
	return phase.IsRoundRobin() && !l.PastRegularPlay() && l.RoundsIn(phase) > 0 && phase.Settings.Rounds >= max(1, l.LargestGroup(phase)-1)
}

// StillToPlay lists the groups that have a part in the next round. One that has finished its round robin waits for the others.
func (l *League) StillToPlay(phase *Phase, groups [][]Standing) [][]Standing {
	groups = lists.Filter(groups, func(rows []Standing) bool { return len(rows) > 0 })
	if !phase.IsRoundRobin() || len(groups) == 1 {
		return groups
	}
	if unfinished := lists.Filter(groups, func(rows []Standing) bool { return !l.AllMet(phase, EntrantIDs(rows)) }); len(unfinished) > 0 {
		return unfinished
	}
	return groups
}

// AllMet reports whether each two of some players have shared a table in a phase.
func (l *League) AllMet(phase *Phase, players []int) bool {
	met := map[[2]int]bool{}
	for _, pair := range l.HistoryOf(players, l.LastRound()-l.RoundsIn(phase)+1, (*Table).Seated) {
		if slices.Contains(players, pair[0]) && slices.Contains(players, pair[1]) {
			met[[2]int{slices.Min(pair), slices.Max(pair)}] = true
		}
	}
	return len(met) == len(players)*(len(players)-1)/2
}

// SatOut reports whether a player has nothing to play in a round of a round robin.
func (l *League) SatOut(p *Entrant, r *Round) bool {
	return l.Phase(r.Phase).IsRoundRobin() && l.TableIn(p, r.Number) == nil
}
