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
	NoWinner   bool // a Loss whose wager went to nobody
	AverageBye bool // a Bye worth the mean change per table, not twice the wager
	Before     int64
	Wager      int64
	Change     int64
	After      int64
}

// Ledger replays a player's rounds. It reports false if the event has no wagers.
func (s *Standings) Ledger(player int) (Ledger, bool) {
	w := s.wagers
	if w == nil {
		return Ledger{}, false
	}
	ledger := Ledger{Start: w.start, Score: s.Row(player).Points, Orderings: w.orderings, Sampled: w.sampled}
	p := w.opening()
	for i := range w.rounds {
		r := &w.rounds[i]
		before := p.scores[player]
		r.play(p)
		if outcome := r.outcome(int32(player)); outcome != Unsettled {
			ledger.Lines = append(ledger.Lines, LedgerLine{
				Round: r.number, Outcome: outcome,
				NoWinner: slices.Contains(r.noWinner, int32(player)), AverageBye: outcome == Bye && r.averageBye,
				Before: before, Wager: r.rate.of(before), Change: p.scores[player] - before, After: p.scores[player],
			})
		}
	}
	ledger.Played = p.scores[player]
	return ledger, true
}

// outcome is Unsettled for a player with no settled table in the round.
func (r *wagerRound) outcome(player int32) Outcome {
	switch {
	case slices.ContainsFunc(r.payments, func(p payment) bool { return p.to == player }):
		return Win
	case slices.ContainsFunc(r.payments, func(p payment) bool { return slices.Contains(p.from[:], player) }), slices.Contains(r.noWinner, player):
		return Loss
	case slices.ContainsFunc(r.draws, func(drawn []int32) bool { return slices.Contains(drawn, player) }):
		return Draw
	case slices.Contains(r.byes, player):
		return Bye
	case slices.Contains(r.missed, player):
		return Missed
	}
	return Unsettled
}
