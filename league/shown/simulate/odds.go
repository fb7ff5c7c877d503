package simulate

import (
	"slices"

	"podium/league/rules/scoring"
)

// Verdict is what has been proved of a player's place in the cut.
type Verdict uint8

// The verdicts. Locked and Out hold whatever results the remaining tables get, provided that:
//   - nobody joins, drops, misses a table, or gets a skip or a bye that is not yet planned;
//   - settled results and the settings stand, and no points are given by hand;
//   - the cut comes after the planned rounds.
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
	Margin      float64 // Probability is this close 95 times in 100; 0 if it is enumerated or proved, 1 if it never came up
	Verdict     Verdict
}

// Line is the points of the last player in the cut. It was from Low to High in nine of ten
// futures weighed. More than High is nearly always enough, and exactly the line needs tiebreakers.
type Line struct{ Low, Likely, High float64 }

// Odds is a player's prospects. They assume equal skill, that DrawRate of tables are drawn,
// and that a random last tiebreak is a fair lot.
type Odds struct {
	Entrant int
	Points  float64 // as the standings have them now; like Line, an average or a rating where that is what ranks
	RankBy  scoring.RankBy
	Overall Chance

	// Win, Draw and Loss are the chances after each outcome at the player's table in Round.
	// Round is 0, and they mean nothing, if the player has no table left.
	Win, Draw, Loss Chance
	Round           int
	Paired          bool // that table exists; if not, a bye in Round puts it off to the next

	Line Line

	Enumerated bool // every combination of results was weighed, so there is no sampling error
	Samples    int  // otherwise, how often the league was played out

	Cut        int
	Contenders int  // who compete for the cut: those in the standings who have not dropped
	TablesLeft int  // paired but unsettled; a report that is pending or disputed counts as none
	RoundsLeft int  // still to be paired
	Unshuffled bool // the league shuffles scores, but these odds take the rounds in their order
	Bonuses    Bonuses
}

// anyOutcome stands for the overall chance, beside Win, Draw and Loss.
const anyOutcome = scoring.Unsettled

// byOutcome holds something for each of a player's four chances.
type byOutcome[T any] [scoring.Draw + 1]T

// The work that the estimate may take, and the proofs as much again. A step takes a nanosecond or two.
const (
	stepBudget   = 290_000_000
	stepsToPause = 4_000_000
)

// A forecast is the working out of an outlook's odds.
type forecast struct {
	*Outlook
	asked  []int // by player, the round of the table that their three chances are about, or 0
	askers int   // the players who have such a table
	pause  func() error
	steps  int    // since the last pause
	bound  *bound // nil where points alone prove nothing

	// The future in hand.
	projection *scoring.Projection
	outcomes   []scoring.Outcome // by player, at the table that they ask about; anyOutcome until they have had it
	unanswered int
}

// Odds works out every entrant's chances, in the order of their IDs. It counts steps and not
// time, so the answer never depends on the machine. Every few milliseconds it calls pause,
// and gives up if that fails. Entrants whom CheckContends refuses have no chances.
func (o *Outlook) Odds(pause func() error) ([]Odds, error) {
	f := o.forecast(pause)
	count, err := f.estimate()
	if err != nil {
		return nil, err
	}
	proved, err := f.prove(count.certainties())
	if err != nil {
		return nil, err
	}
	shared := Odds{
		Line: count.line(), Enumerated: count.samples == 0, Samples: count.samples,
		Cut: o.cut, Contenders: o.contenders, TablesLeft: o.tablesLeft, RoundsLeft: len(o.toCome),
		Unshuffled: o.shuffled && !o.playedOut(), RankBy: o.finalRules().RankBy, Bonuses: o.bonuses,
	}
	all, today := slices.Repeat([]Odds{shared}, len(o.players)), f.scoresToday()
	for player := range all {
		chance := func(outcome scoring.Outcome) Chance {
			c := count.chance(player, outcome)
			c.Verdict = proved[player][outcome]
			if c.Verdict != Open {
				c.Margin = 0
			}
			return c
		}
		odds := &all[player]
		odds.Entrant, odds.Points, odds.Overall = player+1, today[player], chance(anyOutcome)
		if count.seated(player) {
			odds.Round, odds.Paired = f.asked[player], f.asked[player] <= o.paired()
			odds.Win, odds.Draw, odds.Loss = chance(scoring.Win), chance(scoring.Draw), chance(scoring.Loss)
		}
	}
	return all, nil
}

// scoresToday is what each player has now, by the measure that will sort the final standings. A phase to come may bring another.
func (f *forecast) scoresToday() []float64 {
	f.restart()
	today := make([]float64, len(f.players))
	for player, score := range f.projection.Scores() {
		today[player] = f.projection.ScoreOf(score)
		if f.standings.RankBy == f.finalRules().RankBy {
			today[player] = f.standings.Row(player).Score
		}
	}
	return today
}

func (o *Outlook) forecast(pause func() error) *forecast {
	f := &forecast{Outlook: o, asked: o.nextTables(), pause: pause, projection: scoring.Project(o.event),
		outcomes: make([]scoring.Outcome, len(o.players))}
	for _, round := range f.asked {
		if round > 0 {
			f.askers++
		}
	}
	f.bound = f.newBound()
	return f
}

// spend counts some work, and pauses when it is time to.
func (f *forecast) spend(steps int) error {
	f.steps += steps
	if f.steps < stepsToPause {
		return nil
	}
	f.steps = 0
	return f.pause()
}

// estimate weighs every future if there are few, and samples them otherwise.
func (f *forecast) estimate() (*tally, error) {
	count := newTally(f.outcomes)
	if f.playedOut() { // the standings show the last tiebreak by now
		ranked := f.rankedContenders()
		count.add(&scoring.Cut{In: ranked[:f.cut]}, f.standings.Row(ranked[f.cut-1]).Score, 1)
		return count, nil
	}
	open := f.openRounds(f.likelyEndingsThatMatter)
	if f.bonuses == BonusesAsSoFar || !f.canEnumerate(open, mostToWeigh) {
		return count, f.sample(open, count)
	}
	return count, f.enumerate(open, func(chance float64) bool {
		cut := f.finalCut(everyone)
		count.add(cut, f.projection.ScoreOf(cut.Line), chance)
		return true
	})
}

// likelyEndingsThatMatter leaves game scores out unless a tiebreaker reads them.
func (o *Outlook) likelyEndingsThatMatter(rules *scoring.Rules, present int) []ending {
	simplified := *rules
	if o.firstGameStep() == len(o.chain) {
		simplified.BestOf = 1
	}
	return likelyEndings(&simplified, present)
}

// firstGameStep is the first tiebreaker that reads game scores, or the length of the chain.
func (o *Outlook) firstGameStep() int {
	if step := slices.IndexFunc(o.chain, func(t scoring.Tiebreaker) bool { return t.ReadsGames }); step >= 0 {
		return step
	}
	return len(o.chain)
}

func everyone(int) bool { return true }

// finalCut ends the future in hand. It leaves a tie that a lot will break, which keeps the lot secret.
func (f *forecast) finalCut(matters func(player int) bool) *scoring.Cut {
	cut := f.projection.Cut(f.cut, f.contends, len(f.chain), matters)
	if f.finalRules().TiesByEntry {
		slices.Sort(cut.Tied)
		cut.Tied = cut.Tied[:cut.Seats]
	}
	return cut
}
