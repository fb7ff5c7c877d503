package scoring

import "slices"

// Ledger is how a player's score came about under wagers.
type Ledger struct {
	Start  int64
	Lines  []LedgerLine // the player's rounds, in the order played
	Played int64        // the score that those lines end on

	// Score is what ranks the player. It is Played unless Orderings exceeds 1: then it is
	// the mean over that many orderings of the rounds, and Lines show only the real one.
	Score     float64
	Orderings int
	Sampled   bool // the orderings are a sample drawn from the league's seed
}

// LedgerLine is one round of a ledger.
type LedgerLine struct {
	Round      int // index in Event.Rounds
	Outcome    Outcome
	ByHand     bool // points given or taken after Round, in the order of Event.Adjustments; there is no outcome
	NoWinner   bool // a Loss whose wager went to nobody
	AverageBye bool // a Bye worth the mean change per table, not twice the wager
	Before     int64
	Wager      int64
	Change     int64
	After      int64
	Opponents  []Stake // the others who played at the table, any winner first
}

// Stake is an opponent's wager at one table.
type Stake struct {
	Player int
	Wager  int64
	Won    bool
}

// Ledger replays a player's rounds. It reports false if the event has no wagers.
func (s *Standings) Ledger(player int) (Ledger, bool) {
	w := s.wagers
	if w == nil {
		return Ledger{}, false
	}
	ledger := Ledger{Start: w.start, Score: s.Row(player).Points, Orderings: w.orderings, Sampled: w.sampled}
	p := w.opening()
	give := func(played int) {
		for _, a := range w.given[played] {
			before := p.scores[player]
			p.give(a)
			if a.Player == player {
				ledger.Lines = append(ledger.Lines, LedgerLine{
					Round: a.After - 1, ByHand: true, Before: before, Change: p.scores[player] - before, After: p.scores[player],
				})
			}
		}
	}
	for i := range w.rounds {
		give(i)
		r := &w.rounds[i]
		line := r.lineOf(int32(player), p)
		r.play(p)
		if line.Outcome != Unsettled {
			line.Change, line.After = p.scores[player]-line.Before, p.scores[player]
			ledger.Lines = append(ledger.Lines, line)
		}
	}
	give(len(w.rounds))
	ledger.Played = p.scores[player]
	return ledger, true
}

// lineOf begins a player's line from the scores before the round. Its outcome is Unsettled
// if they have no settled table in it.
func (r *wagerRound) lineOf(player int32, before purses) LedgerLine {
	line := LedgerLine{Round: r.number, Before: before.scores[player], Wager: r.rate.of(before.scores[player])}
	seats := func(table []int32) bool { return slices.Contains(table, player) }
	table, winner := r.wonTableOf(player, int32(len(before.scores)-1)), int32(nobody)
	drawn := slices.IndexFunc(r.draws, func(t drawnTable) bool { return seats(t.drew) || seats(t.lost) })
	switch unwon := slices.IndexFunc(r.noWinner, seats); {
	case table != nil:
		line.Outcome, winner = Loss, table[0]
		if winner == player {
			line.Outcome = Win
		}
	case drawn >= 0:
		line.Outcome, table = Loss, slices.Concat(r.draws[drawn].drew, r.draws[drawn].lost)
		if seats(r.draws[drawn].drew) {
			line.Outcome = Draw
		}
	case unwon >= 0:
		line.Outcome, line.NoWinner, table = Loss, true, r.noWinner[unwon]
	case seats(r.byes):
		line.Outcome, line.AverageBye = Bye, r.averageBye
	case seats(r.missed):
		line.Outcome = Missed
	}
	for _, other := range table {
		if other != player {
			line.Opponents = append(line.Opponents, Stake{int(other), r.rate.of(before.scores[other]), other == winner})
		}
	}
	return line
}

// wonTableOf lists the winner and then the losers of a player's table, if it had a winner.
func (r *wagerRound) wonTableOf(player, emptyPurse int32) []int32 {
	at := slices.IndexFunc(r.payments, func(p payment) bool { return p.to == player || slices.Contains(p.from[:], player) })
	if at < 0 {
		return nil
	}
	table := []int32{r.payments[at].to}
	for _, p := range r.payments {
		if p.to == table[0] {
			table = append(table, p.from[:]...)
		}
	}
	return slices.DeleteFunc(table, func(seated int32) bool { return seated == emptyPurse })
}
