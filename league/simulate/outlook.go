package simulate

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"podium/league"
	"podium/league/bracket"
	"podium/league/pairing"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Outlook is a copy of all that a league's odds depend on. It shares nothing that the league
// can change, and any number of goroutines may use it.
type Outlook struct {
	event      scoring.Event // without shuffling, and without the seed that holds the last tiebreak
	standings  *scoring.Standings
	request    pairing.Request // for every active player
	players    []prospect      // numbered as scoring does
	seed       uint64
	cut        int
	contenders int
	openRound  int // 0 if there is none
	roundsLeft int // still to be paired
	tablesLeft int // paired, and without a result that counts
	shuffled   bool
}

// A prospect is an entrant's part in what is left of the league.
type prospect struct {
	name     string
	contends bool
	active   bool
	next     league.Plan
}

// NewOutlook copies a league, for a cut of some size or, with 0, the one that the league plans.
// Like an automatic cut, one that is too large for the field becomes the largest that fits.
func NewOutlook(l *league.League, cut int) (*Outlook, error) {
	settings := l.Settings()
	if cut == 0 {
		cut = settings.Cut
	}
	if err := checkHasOdds(l, cut); err != nil {
		return nil, err
	}
	contenders := l.Contenders()
	o := &Outlook{
		event: l.Event(len(l.Rounds)), standings: l.Standings().Scoring, seed: l.Seed,
		players: make([]prospect, len(l.Entrants)), contenders: len(contenders),
		roundsLeft: max(0, min(settings.Rounds-l.RoundsIn(l.CurrentPhase()), league.MaxRounds-len(l.Rounds))),
	}
	if o.cut = bracket.Largest(settings.CutStyle(), min(cut, len(contenders))); o.cut == 0 {
		return nil, phrase.Refuse("%s has %s, too few for a cut. Ask again when more have joined.", l.Name, phrase.Plural(len(contenders), "player"))
	}
	for i, p := range l.Entrants {
		o.players[i] = prospect{name: p.Name, active: p.Status == league.Active, next: p.Next}
	}
	for _, row := range contenders {
		o.players[row.Player].contends = true
	}
	o.request = l.PairingRequest(slices.DeleteFunc(contenders, func(row league.Standing) bool { return !o.players[row.Player].active }))
	o.request.LowEffort, o.request.RoundsAfter = true, 0
	if r := l.OpenRound(); r != nil {
		o.openRound = r.Number
	}
	for _, t := range l.Tables {
		if !t.Settled() {
			o.tablesLeft++
		}
	}
	o.event.Seed = 0
	for i := range o.event.Phases {
		o.shuffled = o.shuffled || o.event.Phases[i].Shuffle
		o.event.Phases[i].Shuffle = false
	}
	return o, nil
}

func checkHasOdds(l *league.League, cut int) error {
	switch settings := l.Settings(); {
	case l.Over():
		return phrase.Refuse("%s has finished. `/standings` shows how it ended.", l.Name)
	case l.Playoff() != nil:
		return phrase.Refuse("%s has made its cut. `/pairings` shows the playoff.", l.Name)
	case l.OpenPlay():
		return phrase.Refuse("%s is open play, so nobody knows how many games are still to come. `/standings` shows who would make the cut today.", l.Name)
	case cut == 0:
		return phrase.Refuse("%s has no cut planned. A moderator can set cut with `/league set`.", l.Name)
	case settings.Rounds == 0:
		return phrase.Refuse("%s has no set number of rounds, so there is no end to play out to. A moderator can set rounds with `/league set`.", l.Name)
	case !slices.Contains(bracket.Sizes(settings.CutStyle()), cut):
		return phrase.Refuse("%s cannot cut to a Top %s. Choose a size that `/cut` takes.", l.Name, cut)
	}
	return nil
}

// Fingerprint stands for an Outlook. Two with the same one give the same Odds.
type Fingerprint [sha256.Size]byte

// Fingerprint changes with a result, a pairing, an entry, a drop, a plan or a scoring setting,
// and not with a name, a pending report or a deadline. It costs one pass over the seats.
func (o *Outlook) Fingerprint() Fingerprint {
	facts := fmt.Appendln(nil, o.seed, o.cut, o.openRound, o.roundsLeft, o.shuffled, o.event.Phases, o.request.Mode, o.request.LeftoverByes)
	for _, p := range o.players {
		facts = fmt.Appendln(facts, p.contends, p.active, p.next)
	}
	note := func(numbers ...int) {
		for _, n := range numbers {
			facts = binary.AppendUvarint(facts, uint64(n))
		}
	}
	for _, round := range o.event.Rounds {
		note(round.Phase, len(round.Tables))
		for _, t := range round.Tables {
			note(t.GameDraws, len(t.Seats))
			for _, seat := range t.Seats {
				note(seat.Player, int(seat.Outcome), seat.GameWins)
			}
		}
	}
	return sha256.Sum256(facts)
}

// rules are those of the rounds still to be paired, and the ones that sort the standings.
func (o *Outlook) rules() *scoring.Rules { return &o.event.Phases[len(o.event.Phases)-1] }

// draft returns a copy of the event in which the unsettled tables can be given results,
// and those tables, earliest first, each with the endings that a model allows it.
func (o *Outlook) draft(model func(rules *scoring.Rules, present int) []ending) (scoring.Event, []openTable) {
	event := o.event
	event.Rounds = slices.Clone(event.Rounds)
	var open []openTable
	for r := range event.Rounds {
		round := &event.Rounds[r]
		if !slices.ContainsFunc(round.Tables, unsettled) {
			continue
		}
		round.Tables = slices.Clone(round.Tables)
		for i := range round.Tables {
			if table := &round.Tables[i]; unsettled(*table) {
				table.Seats = slices.Clone(table.Seats)
				t := openTable{Table: table, round: r + 1, rules: &event.Phases[round.Phase]}
				t.endings = model(t.rules, t.present())
				open = append(open, t)
			}
		}
	}
	return event, open
}

func unsettled(t scoring.Table) bool {
	return slices.ContainsFunc(t.Seats, func(s scoring.Seat) bool { return s.Outcome == scoring.Unsettled })
}

// plannedOutcome is what a player gets in place of a table in the next round, or Unsettled.
func (p prospect) plannedOutcome() scoring.Outcome {
	switch p.next {
	case league.SitsOut:
		return scoring.Missed
	case league.AwardedBye:
		return scoring.Bye
	}
	return scoring.Unsettled
}

// freeRounds counts the rounds still to be paired in which a player waits for the pairer.
func (o *Outlook) freeRounds(player int) int {
	switch p := o.players[player]; {
	case !p.active:
		return 0
	case p.next != league.Plays:
		return max(0, o.roundsLeft-1)
	}
	return o.roundsLeft
}

// The work that one part of an answer may take. A step is about one seat in one ranking.
const stepBudget = 40_000_000

// rankSteps is the work of ranking an event of so many rounds.
func (o *Outlook) rankSteps(rounds int) int {
	const stepsToSort = 6
	return len(o.players) * (rounds*o.rules().TableSize/2 + stepsToSort)
}
