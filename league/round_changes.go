package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

func (e *Edit) roundToChange() (*Round, error) {
	if err := e.checkHasRounds(); err != nil {
		return nil, err
	}
	if r := e.OpenRound(); r != nil {
		return r, nil
	}
	return nil, phrase.Refuse("No round is open. `/pair` starts the next.")
}

// CloseRound closes the open round without pairing another.
func (e *Edit) CloseRound() error {
	r, err := e.roundToChange()
	if err != nil {
		return err
	}
	if open := e.Unreported(r.Number); len(open) > 0 {
		if err := e.ask("Close the round", phrase.Say("%s\nIf it closes now, %s.", e.listUnreported(r, open), e.UnplayedCost())); err != nil {
			return err
		}
	}
	e.closeRound(r)
	return nil
}

// Swap exchanges the places of two players in the open round. Their tables are made anew,
// so that nothing said at the old ones carries over.
func (e *Edit) Swap(a, b *Entrant) error {
	r, err := e.roundToChange()
	if err != nil {
		return err
	}
	var tables []*Table
	for _, p := range []*Entrant{a, b} {
		t := e.TableIn(p, r.Number)
		switch {
		case t == nil || p.Status != Active:
			return phrase.Refuse("%s is not in round %s.", p, r.Number)
		case !t.Solo() && (!t.Unreported() || len(t.Present()) < len(t.Seats)):
			return phrase.Refuse("%s already has a report or a result. Clear it with `/result clear` first.", e.Title(t))
		}
		tables = append(tables, t)
	}
	if a == b {
		return phrase.Refuse("Name two different players.")
	}
	tables = slices.Compact(tables)
	e.removeTables(tables)
	other := map[int]int{a.ID: b.ID, b.ID: a.ID}
	var concerned []int
	for _, old := range tables {
		players := old.Seated()
		for i, id := range players {
			if other[id] != 0 {
				players[i] = other[id]
			}
		}
		concerned = append(concerned, players...)
		if old.Solo() {
			e.addSolo(r, players[0], old.Seats[0].Outcome, ByRuling)
		} else {
			e.openTable(e.addTable(&Table{Phase: r.Phase, Round: r.Number, Number: old.Number, Deadline: old.Deadline}, players...))
		}
	}
	e.announce(concerned, phrase.Say("Round %s: %s swapped the places of %s and %s. `/status` shows your table.", r.Number, e.Actor.Name, a, b))
	e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
	return nil
}

// Undo takes back the latest pairing, or the cut. The audit trail keeps any results that go with it.
func (e *Edit) Undo() error {
	if !e.Over() && e.Playoff() != nil {
		return e.undoCut()
	}
	if err := e.checkHasRounds(); err != nil {
		return err
	}
	r := e.Round(len(e.Rounds))
	if r == nil {
		return phrase.Refuse("No round has been paired yet.")
	}
	tables := slices.Clone(e.TablesIn(r.Number))
	if err := e.discard(tables, phrase.Say("round %s", r.Number)); err != nil {
		return err
	}
	e.cancelPlans()
	for _, t := range filter(tables, func(t *Table) bool { return t.Basis == ByPlan }) {
		if p := e.Entrant(t.Seats[0].Entrant); p.Status == Active {
			e.changeEntrant(p).Next = map[scoring.Outcome]Plan{scoring.Bye: AwardedBye, scoring.Missed: SitsOut}[t.Seats[0].Outcome]
		}
	}
	var unbegun phrase.Phrase
	if phase := e.CurrentPhase(); phase.ID != r.Phase { // or the round would be paired again in that phase
		unbegun = phrase.Say(" The %s phase, which was to follow, goes with them.", phase.Name)
		e.keepPhases(r.Phase)
	}
	e.Rounds = e.Rounds[:r.Number-1]
	delete(e.rounds, r)
	e.changes.RemovedRounds = append(e.changes.RemovedRounds, r.Number)
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return p.Returned >= r.Number }) {
		e.changeEntrant(p)
		p.Entered, p.Returned = min(p.Entered, len(e.Rounds)), len(e.Rounds)
	}
	e.Hold, e.NextPairing = Running, e.pairingAfter(e.Now)
	e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
	e.announce(nil, phrase.Say("%s took back the pairings of round %s.%s `/pair` pairs it again.", e.Actor.Name, r.Number, unbegun))
	return nil
}

// cancelPlans takes back the skips and byes for the next round, which would otherwise fall on the one being undone.
func (e *Edit) cancelPlans() {
	var players []int
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return p.Next != Plays }) {
		e.changeEntrant(p).Next = Plays
		players = append(players, p.ID)
	}
	if round := len(e.Rounds); len(players) > 0 {
		e.announce(players, phrase.Say("Skips and byes for round %s are cancelled, as round %s is to be paired again. Ask for yours again once it is.", round+1, round))
	}
}

// discard removes tables, asking first if any has a result or a report.
func (e *Edit) discard(tables []*Table, what phrase.Phrase) error {
	played := filter(tables, func(t *Table) bool { return !t.Solo() && !t.Unreported() })
	if len(played) > 0 {
		question := phrase.Say("Taking back %s removes %s. They stay in `/league log`.", what, phrase.Count(len(played), "result"))
		if err := e.ask("Take it back", question); err != nil {
			return err
		}
	}
	for _, t := range played {
		result := t.Result()
		if !t.Settled() {
			result = e.Report(t.Report).Result
		}
		e.log("%s (%s): removed with its result: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(result))
	}
	e.removeTables(tables)
	return nil
}
