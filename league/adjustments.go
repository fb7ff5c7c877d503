package league

import (
	"slices"

	"podium/league/phrase"
)

// Adjustment is points that a moderator gave a player, or took from them.
type Adjustment struct {
	Points int    `json:"points"`
	Reason string `json:"reason"`
	// Round is the round, or in open play the game, whose results it follows. With 0 it precedes them all.
	Round int `json:"round,omitempty"`
}

// The limits on points by hand.
const (
	MaxAdjustment   = 1_000_000 // either way
	MaxReasonLength = 200
	MaxAdjustments  = 200 // of one player
)

// Adjust gives a player points, or takes some away. Without a round they follow the latest results.
func (e *Edit) Adjust(p *Entrant, a Adjustment) error {
	a.Reason = phrase.OneLine(a.Reason)
	switch latest := e.latestPeriod(); {
	case e.Over():
		return e.checkRunning()
	case a.Points == 0 || !between(a.Points, -MaxAdjustment, MaxAdjustment):
		return phrase.Refuse("Give a number of points other than 0, and at most %s. A negative one takes points away.", MaxAdjustment)
	case a.Reason == "" || !oneLine(a.Reason, MaxReasonLength):
		return phrase.Refuse("Give a reason of 1 to %s characters. It is posted with the points.", MaxReasonLength)
	case len(p.Adjustments) >= MaxAdjustments:
		return phrase.Refuse("%s has had points by hand %s times, which is the limit.", p, MaxAdjustments)
	case !p.Placed && p.Status != Guest || p.Status == StandIn:
		return phrase.Refuse("%s has no place in %s, so they have no points to change.", p, e.Name)
	case a.Round > latest && e.OpenPlay():
		return phrase.Refuse("There is no game %s yet. Leave round out.", a.Round)
	case a.Round > latest:
		return phrase.Refuse("Round %s has not been paired. Leave round out, or give an earlier one.", a.Round)
	case a.Round == 0:
		a.Round = latest
		if e.TableStart(e.LastRound()) > 1 {
			if table, _ := e.LastStanding(p); table != nil { // they may have been left behind in an earlier one
				a.Round = table.Round
			}
		}
	}
	p.Adjustments = append(p.Adjustments, a)
	text := phrase.Say("%s gave %s %s {point|points}: %s", e.Actor, p, a.Points, a.Reason)
	if a.Points < 0 {
		text = phrase.Say("%s took %s {point|points} from %s: %s", e.Actor, -a.Points, p, a.Reason)
	}
	if a.Round > 0 && !e.OpenPlay() {
		text = phrase.Say("Round %s: %s", a.Round, text)
	}
	e.announceResult([]int{p.ID}, text)
	e.checkSeeds(e.phaseAt(min(a.Round, e.LastRound())).ID)
	return nil
}

// latestPeriod is the last round or, in open play, the last game.
func (l *League) latestPeriod() int {
	if l.OpenPlay() {
		return l.LastGame
	}
	return l.LastRound()
}

// keepAdjustments moves the points by hand of rounds that have been undone to the last that is left, and says so.
// They were no result of the pairing.
func (e *Edit) keepAdjustments() (told phrase.Phrase) {
	undone := func(a Adjustment) bool { return a.Round > e.LastRound() }
	for _, p := range e.SelectEntrants().Where(func(p *Entrant) bool { return slices.ContainsFunc(p.Adjustments, undone) }) {
		for i, a := range p.Adjustments {
			p.Adjustments[i].Round = min(a.Round, e.LastRound())
		}
		told = phrase.Say("Points that moderators gave or took in it stay.")
	}
	return told
}

// dropPointsOfNewField takes away the points by hand of a batch that began a fresh table or a narrower field, and says so.
// In the rounds before it they would change who goes on.
func (e *Edit) dropPointsOfNewField(b Batch) (cost phrase.Phrase) {
	phase := e.phaseAt(b.First)
	if e.phaseAt(b.First-1).ID == phase.ID || !phase.Fresh && phase.Advance == 0 {
		return cost
	}
	inBatch := func(a Adjustment) bool { return b.Has(a.Round) }
	var players []int
	for _, p := range e.SelectEntrants().Where(func(p *Entrant) bool { return slices.ContainsFunc(p.Adjustments, inBatch) }) {
		p.Adjustments, players = filter(p.Adjustments, func(a Adjustment) bool { return !inBatch(a) }), append(players, p.ID)
	}
	if len(players) > 0 {
		cost = phrase.Say("The points by hand that these players had in %s go too: %s.", phase.Name, e.someNames(players))
		e.note("%s", cost)
	}
	return cost
}

func (v validation) adjustmentsFault(p *Entrant) flaw {
	return unless(len(p.Adjustments) <= 2*MaxAdjustments && !slices.ContainsFunc(p.Adjustments, func(a Adjustment) bool {
		return !between(a.Points, -MaxAdjustment, MaxAdjustment) || !oneLine(a.Reason, MaxReasonLength) || !between(a.Round, 0, v.latestPeriod())
	}), "%s has points by hand that are too many, in a round that is not there, or without a short reason on one line.")
}
