package simulate

import (
	"context"
	"maps"
	"slices"

	"podium/league/scoring"
)

// prove gives a verdict to the chances that look certain, where it can be shown that they are.
func (q question) prove(ctx context.Context, chances map[scoring.Outcome]*Chance) error {
	claims := map[scoring.Outcome]Verdict{}
	for outcome, chance := range chances {
		switch chance.Probability {
		case 1:
			claims[outcome] = Locked
		case 0:
			claims[outcome] = Out
		}
	}
	grant := func(holds func(scoring.Outcome, Verdict) bool) {
		for outcome, claim := range claims {
			if holds(outcome, claim) {
				chances[outcome].Verdict, chances[outcome].Margin = claim, 0
				delete(claims, outcome)
			}
		}
	}
	switch {
	case len(claims) == 0:
	case q.cut == q.contenders:
		grant(func(scoring.Outcome, Verdict) bool { return true })
	case q.playedOut():
		verdict := q.placeIn(q.standings, len(q.standings.Chain)).verdict(q.cut)
		grant(func(_ scoring.Outcome, claim Verdict) bool { return claim == verdict })
	case !q.shuffled:
		if b := q.newBound(); b != nil {
			grant(b.proves)
		}
		upheld := q.upheld(ctx, maps.Clone(claims))
		grant(func(outcome scoring.Outcome, claim Verdict) bool { return upheld[outcome] == claim })
	}
	return ctx.Err()
}

// upheld tries claims against every legal result, and returns those that survive: none, if
// there are too many results. Where game scores are what makes them too many, it leaves the
// scores out, and takes any tie that they would break as going either way.
func (q question) upheld(ctx context.Context, claims map[scoring.Outcome]Verdict) map[scoring.Outcome]Verdict {
	event, open := q.draft(plainEndings)
	if len(claims) == 0 || !q.canEnumerate(open) {
		return nil
	}
	tiedFrom := q.firstGameStep()
	if scored, tables := q.draft(scoredEndings); tiedFrom < len(q.standings.Chain) && q.canEnumerate(tables) {
		event, open, tiedFrom = scored, tables, len(q.standings.Chain)
	}
	for f := range q.futures(ctx, event, open) {
		verdict := q.placeIn(f.standings, tiedFrom).verdict(q.cut)
		maps.DeleteFunc(claims, func(outcome scoring.Outcome, claim Verdict) bool {
			return claim != verdict && (outcome == anyOutcome || outcome == f.outcome)
		})
		if len(claims) == 0 {
			break
		}
	}
	return claims
}

// A bound proves verdicts from points alone, in a field of any size. The latest round's tables
// share no player, so each can be taken at its worst for the claim by itself. For any other
// table or round, everyone is allowed the most, or the least, that it can give.
type bound struct {
	question
	tables []openTable          // the latest round's
	after  []*scoring.Standings // with each of those tables given its first ending, its second...
	gains  []span               // by player, from everything else
	apart  []scoring.Seat       // those at none of the tables
}

type span struct{ least, most int }

func (s *span) add(least, most int) { s.least, s.most = s.least+least, s.most+most }

// roundSpan is what a round that is still to be paired can give, a bye included.
func roundSpan(rules *scoring.Rules) span {
	return span{min(rules.Loss, rules.Bye), max(rules.Win, rules.Bye)}
}

// newBound returns nil where wagers would build on results that are not yet known.
func (q question) newBound() *bound {
	event, open := q.draft(plainEndings)
	b := &bound{question: q, gains: make([]span, len(q.players))}
	seated, mostEndings := make([]bool, len(q.players)), 1
	for _, t := range open {
		latest := t.round == len(event.Rounds)
		if latest {
			b.tables, mostEndings = append(b.tables, t), max(mostEndings, len(t.endings))
		}
		for _, seat := range t.Seats {
			if latest {
				seated[seat.Player] = true
			} else if seat.Outcome != scoring.Missed {
				b.gains[seat.Player].add(t.rules.Loss, t.rules.Win)
			}
		}
	}
	if q.rules().Wagers && (q.roundsLeft > 0 || len(b.tables) < len(open)) {
		return nil
	}
	for player, p := range q.players {
		free, round := q.freeRounds(player), roundSpan(q.rules())
		b.gains[player].add(free*round.least, free*round.most)
		if p.active && q.roundsLeft > 0 {
			planned := worth(q.rules(), p.plannedOutcome())
			b.gains[player].add(planned, planned)
		}
		if !seated[player] {
			b.apart = append(b.apart, scoring.Seat{Player: player})
		}
	}
	for i := range mostEndings {
		for _, t := range b.tables {
			t.end(t.endings[min(i, len(t.endings)-1)])
		}
		b.after = append(b.after, scoring.Rank(event))
	}
	return b
}

// proves reports whether a claim holds after every ending that gives the player an outcome.
func (b *bound) proves(outcome scoring.Outcome, claim Verdict) bool {
	gain := b.gains[b.player]
	if outcome != anyOutcome && !b.paired() {
		points, round := worth(b.rules(), outcome), roundSpan(b.rules())
		gain.add(points-round.least, points-round.most)
	}
	own := slices.IndexFunc(b.tables, func(t openTable) bool { return t.seatOf(b.player) > 0 })
	if own < 0 {
		return b.holds(claim, gain, own, b.after[0])
	}
	t := b.tables[own]
	for i, e := range t.endings {
		ruledOut := outcome != anyOutcome && b.concerns(t) && e.OutcomeOf(t.seatOf(b.player)) != outcome
		if !ruledOut && !b.holds(claim, gain, own, b.after[i]) {
			return false
		}
	}
	return true
}

// holds tests a claim once the player's own table has ended as it does in some standings.
// It counts the rivals who could reach the player's points, or who could fail to pass them.
func (b *bound) holds(claim Verdict, gain span, own int, known *scoring.Standings) bool {
	points := known.Row(b.player).Points
	against := func(seats []scoring.Seat, s *scoring.Standings) (rivals int) {
		for _, seat := range seats {
			lead, theirs := s.Row(seat.Player).Points-points, b.gains[seat.Player]
			if seat.Player != b.player && b.players[seat.Player].contends &&
				(claim == Locked && lead >= float64(gain.least-theirs.most) || claim == Out && lead <= float64(gain.most-theirs.least)) {
				rivals++
			}
		}
		return rivals
	}
	rivals := against(b.apart, known)
	for i, t := range b.tables {
		most := against(t.Seats, known)
		for _, s := range b.after {
			if i != own {
				most = max(most, against(t.Seats, s))
			}
		}
		rivals += most
	}
	if claim == Locked {
		return rivals < b.cut
	}
	return b.contenders-1-rivals >= b.cut
}
