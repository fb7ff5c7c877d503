package scoring

// Additive reports whether players are ranked by the plain sum of what each table gives them.
func (r *Rules) Additive() bool {
	return !r.Wagers && r.CountBest == 0 && r.RankBy != ByAverage && r.RankBy != ByRating
}

// Scores is what sorts each player first, as a whole number that ScoreOf reads. It counts every real
// result, so only rounds to come may be supposed after it. The list lasts until the next call.
func (p *Projection) Scores() []int64 {
	switch rules := &p.tally.rules; {
	case rules.Wagers:
		p.wagering.playUpTo(len(p.event.Rounds))
		return p.wagering.now.scores[:p.event.Players]
	case rules.RankBy == ByRating:
		p.rating.rateUpTo(len(p.event.Rounds) - 1)
		return p.rating.now
	case rules.RankBy == ByAverage:
		for player := range p.scores {
			p.totals = p.supposedTotals(p.totals[:0], player)
			p.scores[player] = averageKey(p.points[player], p.known[player].rounds()+int64(len(p.totals)))
		}
		return p.scores
	case rules.CountBest > 0:
		for player := range p.scores {
			p.totals = p.supposedTotals(p.tally.roundTotals(p.totals[:0], player), player)
			p.scores[player] = rules.sumOfBest(p.totals) + p.tally.given[player]
		}
		return p.scores
	}
	return p.points
}

// ScoreOf turns one of Scores into a Row's Score.
func (p *Projection) ScoreOf(score int64) float64 {
	if p.RankBy == ByAverage {
		return float64(score) / averageUnit
	}
	return float64(score)
}

// supposedTotals appends what a player earns at each of their supposed tables.
func (p *Projection) supposedTotals(totals []int64, player int) []int64 {
	for _, round := range p.supposed {
		if at := round.seats[player]; at.table > 0 {
			totals = append(totals, round.tables[at.table-1].total(int(at.seat-1)))
		}
	}
	return totals
}
