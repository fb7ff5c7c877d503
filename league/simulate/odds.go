package simulate

import (
	"context"
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

// Verdict is what has been proved of a player's place in the cut.
type Verdict uint8

// The verdicts. Locked and Out hold whatever results the remaining tables get, provided that:
//   - nobody joins, drops, misses a table, or gets a skip or a bye that is not yet planned;
//   - settled results and the settings stand;
//   - the cut comes after the planned rounds of this phase.
//
// A player who could end in a full tie across the line is Open, since a moderator may name
// who advances.
const (
	Open Verdict = iota // not proved either way, even if Probability is 0 or 1
	Locked
	Out
)

// Chance is how likely a player is to make the cut.
type Chance struct {
	Probability float64 // from 0 to 1
	Margin      float64 // Probability is this close 95 times in 100; 0 if it is enumerated or proved
	Verdict     Verdict
}

// Line is the points of the last player in the cut. It was from Low to High in nine of ten
// futures weighed. More than High is nearly always enough, and exactly the line needs tiebreakers.
type Line struct{ Low, Likely, High float64 }

// Odds is a player's prospects. They assume equal skill, that DrawRate of tables are drawn,
// and that a random last tiebreak is a fair lot.
type Odds struct {
	Entrant int
	Points  float64 // as the standings have them now
	Overall Chance

	// Win, Draw and Loss are the chances after each outcome at the player's table in Round.
	// Round is 0, and they mean nothing, if the player has no table left.
	Win, Draw, Loss Chance
	Round           int
	Paired          bool // that table exists; if not, a bye in Round puts it off to the next

	Line Line

	Enumerated bool // every combination of results was weighed, so there is no sampling error
	Samples    int  // otherwise, how often the league was played out for each chance

	Cut        int
	Contenders int  // who compete for the cut: those in the standings who have not dropped
	TablesLeft int  // paired but unsettled; a report that is pending or disputed counts as none
	RoundsLeft int  // still to be paired
	Unshuffled bool // the league shuffles scores, but these odds take the rounds in their order
}

// anyOutcome stands for the overall chance, beside Win, Draw and Loss.
const anyOutcome = scoring.Unsettled

var tableOutcomes = []scoring.Outcome{scoring.Win, scoring.Draw, scoring.Loss}

// A question is the working out of one player's odds.
type question struct {
	*Outlook
	player int
	round  int // of the table that the three chances are about, or 0
}

// Odds works out an entrant's chances, in a few seconds of one core at most. It counts
// steps and not time, so the answer never depends on the speed or the cores of a machine.
func (o *Outlook) Odds(ctx context.Context, entrant int) (Odds, error) {
	switch {
	case entrant < 1 || entrant > len(o.players):
		return Odds{}, phrase.Refuse("That player is not in this league. Pick a name from the list that appears as you type.")
	case !o.players[entrant-1].contends:
		return Odds{}, phrase.Refuse("%s is not playing in this league at the moment, and so cannot make the cut. `/register` joins.", o.players[entrant-1].name)
	}
	q := question{Outlook: o, player: entrant - 1}
	q.round = q.nextTable()
	count, err := q.estimate(ctx)
	if err != nil {
		return Odds{}, err
	}
	odds := Odds{
		Entrant: entrant, Points: o.standings.Row(q.player).Points, Line: count.line(),
		Enumerated: count.samples[anyOutcome] == 0, Samples: count.samples[anyOutcome],
		Cut: o.cut, Contenders: o.contenders, TablesLeft: o.tablesLeft, RoundsLeft: o.roundsLeft,
		Unshuffled: o.shuffled && !o.playedOut(),
	}
	chances := map[scoring.Outcome]*Chance{anyOutcome: &odds.Overall}
	if count.weight[scoring.Win] > 0 {
		odds.Round, odds.Paired, odds.Samples = q.round, q.paired(), count.samples[scoring.Win]
		chances[scoring.Win], chances[scoring.Draw], chances[scoring.Loss] = &odds.Win, &odds.Draw, &odds.Loss
	}
	for outcome, chance := range chances {
		*chance = count.chance(outcome)
	}
	if err := q.prove(ctx, chances); err != nil {
		return Odds{}, err
	}
	return odds, nil
}

func (o *Outlook) playedOut() bool { return o.tablesLeft == 0 && o.roundsLeft == 0 }

// nextTable finds the round of the player's current table, or else their next, or else an
// earlier one that still waits for a result.
func (q question) nextTable() int {
	waiting := 0
	_, open := q.draft(plainEndings)
	for _, t := range open {
		if t.seatOf(q.player) > 0 {
			waiting = t.round
		}
	}
	if free := q.freeRounds(q.player); free > 0 && (waiting == 0 || waiting != q.openRound) {
		return len(q.event.Rounds) + q.roundsLeft - free + 1
	}
	return waiting
}

// paired reports whether the table in question exists already.
func (q question) paired() bool { return q.round > 0 && q.round <= len(q.event.Rounds) }

// concerns reports whether a table could be the one in question.
func (q question) concerns(t openTable) bool {
	return q.round > 0 && t.round >= q.round && t.seatOf(q.player) > 0
}

// estimate weighs every future if there are few, and samples them otherwise.
func (q question) estimate(ctx context.Context) (*tally, error) {
	count := &tally{lines: map[float64]float64{}}
	if q.playedOut() { // the standings show the last tiebreak by now
		place := q.placeIn(q.standings, len(q.standings.Chain))
		count.add(anyOutcome, 1, place.share(q.cut, true), place.line)
		return count, nil
	}
	event, open := q.draft(q.likelyEndingsThatMatter)
	if !q.canEnumerate(open) {
		return count, q.sample(ctx, count)
	}
	for f := range q.futures(ctx, event, open) {
		q.record(count, f.standings, f.outcome, f.chance)
	}
	return count, ctx.Err()
}

// likelyEndingsThatMatter leaves game scores out unless a tiebreaker reads them.
func (q question) likelyEndingsThatMatter(rules *scoring.Rules, present int) []ending {
	model := *rules
	if q.firstGameStep() == len(q.standings.Chain) {
		model.BestOf = 1
	}
	return likelyEndings(&model, present)
}

// firstGameStep is the first tiebreaker that reads game scores, or the length of the chain.
func (o *Outlook) firstGameStep() int {
	if step := slices.IndexFunc(o.standings.Chain, readsGames); step >= 0 {
		return step
	}
	return len(o.standings.Chain)
}

func readsGames(t scoring.Tiebreaker) bool { return t.Key == "gw" || t.Key == "ogw" }

func (q question) record(count *tally, final *scoring.Standings, outcome scoring.Outcome, weight float64) {
	place := q.placeIn(final, len(final.Chain))
	count.add(outcome, weight, place.share(q.cut, q.rules().TiesByEntry), place.line)
}

// A place is where a player ends, counted in the contenders above them: as ranked, and if
// the ties at some step of the chain all fell their way, or all against them.
type place struct {
	ranked, best, worst int
	line                float64 // the points of the last player in the cut
}

func (q question) placeIn(final *scoring.Standings, tiedFrom int) place {
	at := final.Row(q.player).Rank - 1
	tied := func(row int) bool {
		return final.Decide(final.Rows[row].Player, final.Rows[row+1].Player).Step >= tiedFrom
	}
	first, last := at, at
	for first > 0 && tied(first-1) {
		first--
	}
	for last+1 < len(final.Rows) && tied(last) {
		last++
	}
	var p place
	above := 0
	for i := range final.Rows {
		if i == first {
			p.best = above
		}
		if i == at {
			p.ranked = above
		}
		if row := &final.Rows[i]; q.players[row.Player].contends {
			if above++; above == q.cut {
				p.line = row.Points
			}
		}
		if i == last {
			p.worst = above - 1
		}
	}
	return p
}

// share is how much of a seat in the cut a place is worth. A tie that a lot will break is
// shared evenly, which keeps the lot secret.
func (p place) share(cut int, orderKnown bool) float64 {
	if orderKnown {
		p.best, p.worst = p.ranked, p.ranked
	}
	return min(1, max(0, float64(cut-p.best)/float64(p.worst-p.best+1)))
}

func (p place) verdict(cut int) Verdict {
	switch {
	case p.worst < cut:
		return Locked
	case p.best >= cut:
		return Out
	}
	return Open
}
