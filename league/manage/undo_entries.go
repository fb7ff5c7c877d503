package manage

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// takeBackEntries undoes a pairing's changes to the field, but for those that something else has followed.
func takeBackEntries(e *league.Edit, prior league.Prior) {
	phase := e.PairedPhase()
	var back, waiting []int
	for _, change := range slices.Backward(prior.Entries) {
		p, was := e.Entrant(change.Entrant), change.Was
		if p.Status != change.Became || p.Status == league.Dropped && p.StruckOut == 0 {
			continue
		}
		p.Status, p.StruckOut, p.Next, p.Placed, p.Waiting = was.Status, was.StruckOut, was.Next, was.Placed, was.Waiting
		p.Entered, p.Returned = was.Entered, was.Returned
		if p.Status == league.Active {
			back = append(back, p.ID)
			continue
		}
		waiting = append(waiting, p.ID)
		e.RemoveTables(lists.Filter(e.TablesOf(p), func(t *league.Table) bool { return t.Solo() && t.ID > prior.LastTable })...)
		if was.Group == 0 && e.GroupOf(p) != 0 {
			phase.Draw.Groups = withoutEntrant(phase.Draw.Groups, p.ID)
		}
	}
	if length := prior.Length; length.Was > 0 && phase.Settings.Rounds == length.Became {
		phase.Settings.Rounds = length.Was
		if !length.Fitted {
			phase.Draw.Fitted, phase.Draw.Asked = false, 0
		}
	}
	if len(back) > 0 {
		e.Announce(back, phrase.Say("The pairing that left these players out is taken back, so they are in %s again: %s.",
			e.Name, e.SomeNames(back)))
	}
	if len(waiting) > 0 {
		e.Announce(waiting, phrase.Say("The places that the pairing opened are taken back, so these players are on the waiting list again: %s.",
			e.SomeNames(waiting)))
	}
}

// keepAdjustments moves the points by hand of rounds that have been undone to the last that is left, and says so.
// They were no result of the pairing.
func keepAdjustments(e *league.Edit) (told phrase.Phrase) {
	undone := func(a league.Adjustment) bool { return a.Round > e.LastRound() }
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return slices.ContainsFunc(p.Adjustments, undone) }) {
		for i, a := range p.Adjustments {
			p.Adjustments[i].Round = min(a.Round, e.LastRound())
		}
		told = phrase.Say("Points that moderators gave or took in it stay.")
	}
	return told
}

// dropPointsOfNewField takes away the points by hand of a batch that began a fresh table or a narrower field, and says so.
// In the rounds before it they would change who goes on.
func dropPointsOfNewField(e *league.Edit, b league.Batch) (cost phrase.Phrase) {
	phase := e.PhaseAt(b.First)
	if e.PhaseAt(b.First-1).ID == phase.ID || !phase.Fresh && phase.Advance == 0 {
		return cost
	}
	inBatch := func(a league.Adjustment) bool { return b.Has(a.Round) }
	var players []int
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return slices.ContainsFunc(p.Adjustments, inBatch) }) {
		p.Adjustments, players = lists.Filter(p.Adjustments, func(a league.Adjustment) bool { return !inBatch(a) }), append(players, p.ID)
	}
	if len(players) > 0 {
		cost = phrase.Say("The points by hand that these players had in %s go too: %s.", phase.Name, e.SomeNames(players))
		e.Note("%s", cost)
	}
	return cost
}

// withoutEntrant returns a copy in which an entrant is in no group.
func withoutEntrant(groups league.Groups, entrant int) league.Groups {
	own := groups.With(entrant, 0)
	for len(own) > 0 && own[len(own)-1] == 0 {
		own = own[:len(own)-1]
	}
	return own
}
