package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

// Undo puts the league back as it was before its latest pairing, or its cut. The log keeps any results that go.
func (e *Edit) Undo() error {
	if !e.Over() && e.Playoff() != nil {
		return e.undoCut()
	}
	if err := e.checkHasRounds(); err != nil {
		return err
	}
	b := e.LastBatch()
	r := e.Round(b.First)
	if r == nil {
		return phrase.Refuse("No round has been paired yet.")
	}
	phase, keptPhases := e.Phase(r.Phase), e.SelectPhases().Len()
	if e.CurrentPhase().ID != r.Phase { // or the round would be paired again in that phase
		keptPhases = r.Phase
	}
	tables, planning := slices.Clone(e.BatchTables(r.Number)), e.planningAhead()
	costs := []phrase.Phrase{e.losingPhases(keptPhases), e.dropPointsOfNewField(b), e.reopeningCost(r.Closed, b.First-1)}
	if len(planning) > 0 {
		costs = append(costs, phrase.Say("Skips and byes for round %s are cancelled.", b.Last+1))
	}
	if err := e.discard(tables, b.Name(), costs...); err != nil {
		return err
	}
	e.keepPhases(keptPhases)
	e.KeepRounds(b.First - 1)
	phase.Planned = r.Began
	phase.Rotations = filter(phase.Rotations, func(drawn Rotation) bool { return drawn.Period < b.First })
	if e.RoundsIn(phase) == 0 {
		phase.undraw()
	}
	e.restorePlans(planning, tables, b)
	e.restoreEntrants(r.Prior)
	notice := Post{Players: playersAt(tables)}
	news := phrase.Say("%s took back the pairings of %s. Once the field is right, `/pair` pairs it again.", e.Actor, b.Name())
	notice.Text = phrase.Join(" ", news, e.keepAdjustments())
	if r.Closed {
		e.reopenRound()
	}
	e.rewindPairing(r.Prior.Calendar)
	if r.Closed {
		e.retellReopened(&notice)
	}
	e.fitToField()
	e.tell(notice)
	return nil
}

// planningAhead lists those who have asked for a skip or been given a bye since the latest pairing.
func (l *League) planningAhead() []*Entrant {
	return l.SelectEntrants().Where(func(p *Entrant) bool {
		passedOver := l.TableIn(p, l.LastRound()) == nil && (!l.InField(p) || !l.hasGamesLeft(p)) // so the pairing left their plan alone
		return p.Next != Plays && !passedOver
	})
}

// restorePlans gives players the skips and byes that they had for the undone round, in place of those for the next.
func (e *Edit) restorePlans(planning []*Entrant, undone []*Table, b Batch) {
	var players []int
	for _, p := range planning {
		p.Next, players = Plays, append(players, p.ID)
	}
	if len(players) > 0 {
		e.announce(players, phrase.Say("Skips and byes for round %s are cancelled, as %s is to be paired again. Ask for yours again once it is.",
			b.Last+1, b.Name()))
	}
	for _, t := range slices.Backward(filter(undone, func(t *Table) bool { return t.Basis == ByPlan })) {
		for plan, outcome := range plannedOutcomes {
			if p := e.Entrant(t.Seats[0].Entrant); p.Status == Active && outcome == t.Seats[0].Outcome {
				p.Next = plan
			}
		}
	}
}

// restoreEntrants takes back what an undone pairing did to the field, and dates any entry since then from before it.
func (e *Edit) restoreEntrants(prior Prior) {
	if e.LastRound() > 0 || e.checkInGoesOn(prior.Calendar) { // or else those who missed it would be paired
		e.takeBackEntries(prior)
	}
	last, groups := e.LastRound(), e.pairedPhase().Draw.Groups
	for _, p := range e.SelectEntrants().Where(func(p *Entrant) bool {
		return p.Returned > last || groups != nil && groups.Of(p.ID) == 0 // a file of results does not say when anyone joined
	}) {
		p.Entered, p.Returned = min(p.Entered, last), min(p.Returned, last)
		e.catchUp(p)
	}
}

// catchUp gives an active player the group and the missed rounds that they would have had, had they entered before an undo.
func (e *Edit) catchUp(p *Entrant) {
	if p.Status == Active {
		e.joinGroup(p)
		e.fillAbsences(p, scoring.Missed)
	}
}

func (e *Edit) undoCut() error {
	tables, closed := slices.Clone(e.PlayoffTables()), e.Playoff().Closed
	if err := e.discard(tables, phrase.Say("the cut"), e.reopeningCost(closed, e.LastRound())); err != nil {
		return err
	}
	e.keepPhases(e.SelectPhases().Len() - 1)
	for _, p := range e.WithStatus(Active) { // some may have been forgiven their strikes since the cut
		if e.LastRound() > 0 && e.TableIn(p, e.LastRound()) == nil && e.hasGamesLeft(p) {
			e.catchUp(p)
		}
	}
	notice := Post{Players: playersAt(filter(tables, (*Table).undecided)), Text: phrase.Say("%s took back the cut.", e.Actor)}
	if closed {
		e.reopenRound()
		e.renewDeadline()
		e.retellReopened(&notice)
	}
	e.fitToField()
	notice.Text = phrase.Join(" ", notice.Text, e.pause())
	e.tell(notice)
	return nil
}

// discard removes tables, asking first if any has a result or a report, or if more goes with them.
func (e *Edit) discard(tables []*Table, what phrase.Phrase, also ...phrase.Phrase) error {
	played := filter(tables, func(t *Table) bool { return !t.Solo() && !t.Unreported() })
	if slices.ContainsFunc(tables, (*Table).hasBonuses) {
		also = slices.Insert(also, 0, phrase.Say("The bonuses recorded in it go too."))
	}
	cost := phrase.Join("\n", also...)
	if len(played) > 0 {
		cost = phrase.Join(" ", phrase.Say("Taking back %s removes %s {result|results}. They stay in `/league log`.", what, len(played)), cost)
	} else if !cost.Empty() {
		cost = phrase.Say("Take back %s? %s", what, cost)
	}
	if !cost.Empty() {
		if err := e.ask(AskUndo, phrase.Say("Take it back"), cost); err != nil {
			return err
		}
	}
	for _, t := range played {
		result := t.Result()
		if !t.Settled() {
			result = t.Reports[0].Result
		}
		e.note("%s (%s): removed with its result: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(result))
	}
	e.removeTables(tables...)
	return nil
}
