package board

import (
	"slices"

	"podium/league"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
)

// Course is one player's way through the standings.
type Course struct {
	league.Member
	Ranks             []int // after each round, or 0 while they were not listed
	Champion, Dropped bool
}

const (
	chartLines = 8
	// chartBudget is a few seconds of ranking. Only a large shuffled league needs more, and goes without a chart.
	chartBudget = 2_000_000_000
)

// Chart returns a function that gives the courses of the leaders and the champion, or nil if there
// is no chart. The function does the slow work, and does not read the league.
func Chart(l *league.League) func() []Course {
	s := StandingsOf(l, 0)
	if !s.Played || l.LastRound() < 2 || chartWork(l) > chartBudget {
		return nil
	}
	var lines []Line
	for _, row := range s.Order() {
		lines = append(lines, s.Lines[s.Index(row.Entrant)])
	}
	leaders := lines[:min(len(lines), chartLines)]
	if at := slices.IndexFunc(lines, func(line Line) bool { return line.Badge == bracket.Champion }); at >= chartLines {
		leaders[chartLines-1] = lines[at]
	}
	courses, entrants := make([]Course, len(leaders)), make([]int, len(leaders))
	for i, line := range leaders {
		courses[i] = Course{Member: line.Entrant.Member, Champion: line.Badge == bracket.Champion, Dropped: line.Dropped}
		entrants[i] = line.Entrant.ID
	}
	history := l.RankHistory(entrants)
	return func() []Course {
		ranked := slices.Clone(courses)
		for i, ranks := range history() {
			ranked[i].Ranks = ranks
		}
		return ranked
	}
}

// chartWork estimates what ranking the league after every round takes, in replays of one seat.
func chartWork(l *league.League) int64 {
	const replaysPerRanking = 200
	work, orderings := int64(0), int64(1)
	for _, r := range l.Rounds() {
		if l.Phase(r.Phase).Settings.Shuffle {
			orderings = min(orderings*int64(r.Number), scoring.MaxOrderings)
		}
		work += int64(len(l.Entrants())) * int64(r.Number) * (replaysPerRanking + orderings)
	}
	return work
}
