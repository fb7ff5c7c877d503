package league

import (
	"slices"
	"sort"

	"podium/internal/lists"
	"podium/league/rules/scoring"
)

// RankHistory returns a function that gives, for each of some entrants, their rank after each round, counted
// across any groups, or 0 while they were not listed. It does the slow work, and does not read the league.
func (l *League) RankHistory(entrants []int) func() [][]int {
	var phases []phaseHistory
	for round := 1; round <= l.LastRound(); round += l.RoundsIn(l.PhaseAt(round)) {
		phases = append(phases, l.historyFrom(round))
	}
	return func() [][]int {
		history := make([][]int, len(entrants))
		for _, phase := range phases {
			for round := phase.first; round <= len(phase.event.Rounds); round++ {
				ranks := phase.ranksAfter(round)
				for i, id := range entrants {
					history[i] = append(history[i], ranks[id-1])
				}
			}
		}
		return history
	}
}

// phaseHistory is a copy of what it takes to rank each round of a phase.
type phaseHistory struct {
	event      scoring.Event // to the phase's last round
	first      int
	listedFrom []int
	sections   []Standing // by player, with no row
}

func (l *League) historyFrom(first int) phaseHistory {
	last := first + l.RoundsIn(l.PhaseAt(first)) - 1
	h, roll := phaseHistory{event: l.Event(last), first: first}, l.rollAfter(last)
	for _, p := range l.Entrants() {
		h.listedFrom = append(h.listedFrom, sort.Search(last+1, func(round int) bool { return roll.lists(p, &scoring.Row{}, round) }))
		h.sections = append(h.sections, roll.section(p))
	}
	return h
}

func (h phaseHistory) ranksAfter(round int) []int {
	sofar := h.event
	sofar.Rounds, sofar.Phases = sofar.Rounds[:round], sofar.Phases[:sofar.Rounds[round-1].Phase+1]
	if round < len(h.event.Rounds) {
		sofar.Adjustments = lists.Filter(sofar.Adjustments, func(a scoring.Adjustment) bool { return a.After <= round })
	}
	s := &Standings{Scoring: scoring.Rank(sofar), Grouped: sofar.Groups != nil}
	for i, row := range s.Scoring.Rows {
		if line := h.sections[row.Player]; h.listedFrom[row.Player] <= round {
			line.Row = &s.Scoring.Rows[i]
			s.Rows = append(s.Rows, line)
		}
	}
	slices.SortStableFunc(s.Rows, bySection)
	ranks := make([]int, sofar.Players)
	for i, row := range s.Order() {
		ranks[row.Player] = i + 1
	}
	return ranks
}
