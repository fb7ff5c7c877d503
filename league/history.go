package league

import (
	"sort"

	"podium/league/scoring"
)

// RankHistory returns a function that gives, for each of some entrants, the rank that the standings
// showed after each round, or 0 while they were not listed. It does the slow work, and does not read the league.
func (l *League) RankHistory(entrants []int) func() [][]int {
	event := l.Event(l.LastRound())
	listedFrom := make([]int, event.Players)
	for i, p := range l.Entrants() {
		listedFrom[i] = sort.Search(l.LastRound()+1, func(round int) bool { return l.listed(p, &scoring.Row{}, round) })
	}
	return func() [][]int {
		history := make([][]int, len(entrants))
		for i, round := range event.Rounds {
			sofar := event
			sofar.Rounds, sofar.Phases = event.Rounds[:i+1], event.Phases[:round.Phase+1]
			ranks, listed := make([]int, event.Players), 0
			for _, row := range scoring.Rank(sofar).Rows {
				if listedFrom[row.Player] <= i+1 {
					listed++
					ranks[row.Player] = listed
				}
			}
			for j, id := range entrants {
				history[j] = append(history[j], ranks[id-1])
			}
		}
		return history
	}
}
