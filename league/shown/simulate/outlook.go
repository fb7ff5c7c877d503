package simulate

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// Outlook is a copy of all that a league's odds depend on. It shares nothing that the league
// can change, and any number of goroutines may use it.
type Outlook struct {
	// event ends with the rounds to come, which have no tables. It has no shuffling, and
	// not the seed that holds the last tiebreak.
	event     scoring.Event
	chain     []scoring.Tiebreaker // that will sort the final standings
	standings *scoring.Standings   // today's
	past      pairing.Request      // every active player, and the tables so far
	toCome    []pairing.Request    // how each round to come is paired

	players    []prospect // numbered as scoring does, here and in past
	contends   []bool
	contenders int

	seed       uint64
	cut        int
	openRound  int // 0 if there is none
	tablesLeft int // paired, and without a result that counts
	shuffled   bool

	bonuses     Bonuses
	awards      []bool // by phase: it has bonuses
	pastBonuses byOutcome[[]int]
}

// A prospect is an entrant's part in what is left of the league.
type prospect struct {
	name    string
	active  bool
	planned scoring.Outcome // in place of a table in the next round, or Unsettled
}

var plannedOutcomes = map[league.Plan]scoring.Outcome{league.SitsOut: scoring.Missed, league.AwardedBye: scoring.Bye}

// NewOutlook copies a league, for a cut of some size or, with 0, the one that the league plans.
// Like an automatic cut, one that is too large for the field becomes the largest that fits.
func NewOutlook(l *league.League, cut int) (*Outlook, error) {
	last := &l.LastPhase().Settings
	if cut == 0 {
		cut = last.Cut
	}
	toCome, ends := l.RoundsToCome()
	if err := cmp.Or(checkOneField(l, toCome), checkHasOdds(l, cut, ends)); err != nil {
		return nil, err
	}
	contenders, entrants := l.Contenders(), l.Entrants()
	o := &Outlook{
		event: l.Event(l.LastRound()), standings: l.Standings().Scoring, seed: l.Seed,
		players: make([]prospect, len(entrants)), contends: make([]bool, len(entrants)), contenders: len(contenders),
	}
	o.cut = bracket.Largest(last.CutStyle(), min(cut, len(contenders)))
	if o.cut == 0 {
		return nil, phrase.Refuse("%s has %s {player|players}, too few for a cut. Ask again when more have joined.", l.Name, len(contenders))
	}
	for i, p := range entrants {
		o.players[i] = prospect{name: p.Name, active: p.Status == league.Active && l.InField(p), planned: plannedOutcomes[p.Next]}
	}
	for _, row := range contenders {
		o.contends[row.Player] = true
	}
	o.notePast(l.PairingRequest(slices.DeleteFunc(contenders, func(row league.Standing) bool { return !o.players[row.Player].active })))
	for _, phase := range toCome {
		for _, planned := range l.Phases()[len(o.event.Phases):phase.ID] {
			o.event.Phases = append(o.event.Phases, planned.Settings.Rules())
		}
		s := &phase.Settings
		o.event.Rounds = append(o.event.Rounds, scoring.Round{Phase: phase.ID - 1})
		o.toCome = append(o.toCome, pairing.Request{Mode: s.Pairing, TableSize: s.TableSize(), LeftoverByes: s.LeftoverByes})
	}
	if r := l.OpenRound(); r != nil {
		o.openRound = r.Number
	}
	for _, round := range o.event.Rounds {
		for _, t := range round.Tables {
			if t.Settled() {
				continue
			}
			o.tablesLeft++
			if len(t.Seats) > largestPod {
				return nil, phrase.Refuse("A table of %s has no result, and too many ways to end to weigh them. Ask again once it has one.",
					len(t.Seats))
			}
		}
	}
	o.event.Seed, o.chain = 0, o.finalRules().Chain()
	for i := range o.event.Phases {
		o.shuffled = o.shuffled || o.event.Phases[i].Shuffle
		o.event.Phases[i].Shuffle, o.event.Phases[i].RankBy = false, o.finalRules().RankBy
	}
	o.noteBonuses(l)
	if o.bonuses != NoMoreBonuses && o.playedOut() {
		return nil, phrase.Refuse("Every table of %s has its result, but bonuses can still be recorded or disputed, and nobody can put odds "+
			"on those. `/standings` shows who would make the cut now.", l.Name)
	}
	return o, nil
}

// notePast renumbers a request's players, and counts the byes and skips that are planned as had.
func (o *Outlook) notePast(request pairing.Request) {
	for i := range request.Players {
		p := &request.Players[i]
		p.ID--
		if planned := o.players[p.ID].planned; planned == scoring.Bye {
			p.Byes++
		} else if planned == scoring.Missed {
			p.Missed++
		}
	}
	for _, table := range request.History {
		for seat := range table {
			table[seat]--
		}
	}
	o.past = request
}

// HasOdds reports whether a league is of a kind, and at a stage, that has odds of making its planned cut.
func HasOdds(l *league.League) bool {
	toCome, ends := l.RoundsToCome()
	return cmp.Or(checkOneField(l, toCome), checkHasOdds(l, l.LastPhase().Settings.Cut, ends)) == nil
}

func checkHasOdds(l *league.League, cut int, ends bool) error {
	switch {
	case l.Over():
		return phrase.Refuse("%s has finished. `/standings` shows how it ended.", l.Name)
	case l.Playoff() != nil:
		return phrase.Refuse("%s has made its cut. `/pairings` shows the playoff.", l.Name)
	case l.OpenPlay():
		return phrase.Refuse("%s is open play, so nobody knows how many games are still to come. "+
			"`/standings` shows who would make the cut today.", l.Name)
	case l.Settings().EndsSeasons():
		return phrase.Refuse("In %s a season can end early, on max-games or max-losses, which I cannot work odds out for. "+
			"`/standings` shows who would make the cut today.", l.Name)
	case cut == 0:
		return phrase.Refuse("%s has no cut planned. For the chance of a place near the top, give a size, as in `/odds cut:4`.", l.Name)
	case !ends:
		return phrase.Refuse("%s has no set number of rounds, so there is no end to play out to. "+
			"A moderator can set rounds with `/league set`.", l.Name)
	case !slices.Contains(bracket.Sizes(l.LastPhase().Settings.CutStyle()), cut):
		return phrase.Refuse("%s cannot cut to a Top %s. Choose a size that `/cut` takes.", l.Name, cut)
	}
	return nil
}

// checkOneField refuses a league whose way to the cut is not one table, paired round by round.
func checkOneField(l *league.League, toCome []*league.Phase) error {
	if l.PastRegularPlay() {
		return nil
	}
	for _, phase := range l.Phases()[l.CurrentPhase().ID-1:] {
		switch {
		case phase.Settings.GroupSize > 0:
			return phrase.Refuse("%s has groups, whose cut I cannot work odds out for. `/standings` shows who would go through today.", l.Name)
		case (phase.Fresh || phase.Advance > 0) && l.RoundsIn(phase) == 0:
			return phrase.Refuse("The cut follows %s, which has a field or a table of its own. Ask again once that is paired.", phase.Name)
		case phase.Settings.Batched() && slices.Contains(toCome, phase):
			return phrase.Refuse("%s pairs several rounds at once, which I cannot foresee. Ask again once its last batch is paired.", l.Name)
		}
	}
	return nil
}

// CheckContends refuses an entrant who has no odds.
func (o *Outlook) CheckContends(entrant int) error {
	switch {
	case entrant < 1 || entrant > len(o.players):
		return phrase.Refuse("That player is not in this league. Pick a name from the list that appears as you type.")
	case !o.contends[entrant-1]:
		return phrase.Refuse("%s is not playing in this league at the moment, and so cannot make the cut.", o.players[entrant-1].name)
	}
	return nil
}

// Fingerprint stands for an Outlook. Two with the same one give the same Odds.
type Fingerprint [sha256.Size]byte

// Fingerprint changes with a result, a pairing, an entry, a drop, a plan or a scoring setting,
// and not with a name, a pending report or a deadline. It costs one pass over the seats.
func (o *Outlook) Fingerprint() Fingerprint {
	facts := fmt.Appendln(nil, o.seed, o.cut, o.openRound, o.shuffled, o.event.Phases, o.toCome, o.contends, o.event.Adjustments, o.bonuses,
		o.awards)
	for _, p := range o.players {
		facts = fmt.Appendln(facts, p.active, p.planned)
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
			facts = strconv.AppendBool(facts, t.Forfeit)
			for _, seat := range t.Seats {
				note(seat.Player, int(seat.Outcome), seat.GameWins, seat.Place, seat.Bonus)
			}
		}
	}
	return sha256.Sum256(facts)
}

// finalRules are those that will sort the final standings.
func (o *Outlook) finalRules() *scoring.Rules { return &o.event.Phases[len(o.event.Phases)-1] }

// rulesOf takes a round's index in the event.
func (o *Outlook) rulesOf(round int) *scoring.Rules {
	return &o.event.Phases[o.event.Rounds[round].Phase]
}

// paired counts the rounds that have their tables.
func (o *Outlook) paired() int { return len(o.event.Rounds) - len(o.toCome) }

func (o *Outlook) playedOut() bool { return o.tablesLeft == 0 && len(o.toCome) == 0 }

// rankedContenders lists them as they stand today.
func (o *Outlook) rankedContenders() (players []int) {
	for _, row := range o.standings.Rows {
		if o.contends[row.Player] {
			players = append(players, row.Player)
		}
	}
	return players
}

// firstFreeRound is the index of the first round in which a player waits for the pairer.
// They do so in every later one too, and it is past the end if they never do.
func (o *Outlook) firstFreeRound(player int) int {
	switch p := o.players[player]; {
	case !p.active:
		return len(o.event.Rounds)
	case p.planned != scoring.Unsettled:
		return o.paired() + 1
	}
	return o.paired()
}

// nextTables finds the round of each player's current table, or else their next, or else an
// earlier one that still waits for a result. Rounds count from 1 here, and 0 is none.
func (o *Outlook) nextTables() []int {
	rounds := make([]int, len(o.players))
	for index, round := range o.event.Rounds {
		for _, table := range round.Tables {
			for _, seat := range table.Seats {
				if seat.Outcome == scoring.Unsettled {
					rounds[seat.Player] = index + 1
				}
			}
		}
	}
	for player, waiting := range rounds {
		if free := o.firstFreeRound(player); free < len(o.event.Rounds) && (waiting == 0 || waiting != o.openRound) {
			rounds[player] = free + 1
		}
	}
	return rounds
}
