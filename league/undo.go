package league

import (
	"slices"
	"time"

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
	kept := len(e.phases.list)
	if e.CurrentPhase().ID != r.Phase { // or the round would be paired again in that phase
		kept = r.Phase
	}
	tables, planning := slices.Clone(e.BatchTables(r.Number)), e.entrants.where(e.entrants.list, func(p *Entrant) bool {
		return p.Next != Plays && e.InField(p) && e.hasGamesLeft(p) // the rest have kept a plan that the pairing had no use for
	})
	var plans phrase.Phrase
	if len(planning) > 0 {
		plans = phrase.Say("Skips and byes for round %s are cancelled.", b.Last+1)
	}
	if err := e.discard(tables, b.Name(), e.losingPhases(kept), plans); err != nil {
		return err
	}
	e.keepPhases(kept)
	e.Phase(r.Phase).Planned = r.Began
	e.rounds.remove(e.rounds.list[b.First-1:]...)
	if phase := e.Phase(r.Phase); e.RoundsIn(phase) == 0 {
		phase.undraw()
	}
	e.restorePlans(planning, tables, b)
	e.restoreEntrants(r.Paired)
	notice := Post{Players: playersAt(tables), Text: phrase.Say("%s took back the pairings of %s. `/pair` pairs it again.", e.Actor, b.Name())}
	notice.Text = phrase.Join(" ", notice.Text, e.keepAdjustments())
	e.undoClose(r.Closed, &notice)
	e.fitToField()
	if e.run(); e.Settings().OnClock() && e.LastRound() > 0 && (e.OpenRound() == nil || e.allSettled(e.byRound.get(e.LastRound()))) {
		e.pause() // or it would be paired again after a break
	}
	e.tell(notice)
	return nil
}

// undoClose opens the latest round again if what is being undone had closed it, and has a notice say so.
func (e *Edit) undoClose(closed bool, notice *Post) {
	if !closed {
		return
	}
	if restored := e.reopenRound(); len(restored) > 0 {
		notice.Tables = tableIDs(restored)
		notice.Players = slices.Compact(slices.Sorted(slices.Values(append(notice.Players, playersAt(restored)...))))
		notice.Text = phrase.Join(" ", notice.Text, phrase.Say("%s is open again, with what its close decided taken back.", e.LastBatch().Title()))
	}
}

// restorePlans gives players the skips and byes that they had for the undone round, in place of those for the next.
func (e *Edit) restorePlans(planning []*Entrant, undone []*Table, b Batch) {
	var players []int
	for _, p := range planning {
		p.Next, players = Plays, append(players, p.ID)
	}
	if len(players) > 0 {
		e.announce(players, phrase.Say("Skips and byes for round %s are cancelled, as %s is to be paired again. Ask for yours again once it is.", b.Last+1, b.Name()))
	}
	for _, t := range filter(undone, func(t *Table) bool { return t.Basis == ByPlan }) {
		for plan, outcome := range plannedOutcomes {
			if p := e.Entrant(t.Seats[0].Entrant); p.Status == Active && outcome == t.Seats[0].Outcome {
				p.Next = plan
			}
		}
	}
}

func (e *Edit) restoreEntrants(paired time.Time) {
	last := e.LastRound()
	groups := e.pairedPhase().Draw.Groups
	for _, p := range e.entrants.where(e.entrants.list, func(p *Entrant) bool {
		return p.Returned > last || p.StruckOut > 0 || groups != nil && groups.Of(p.ID) == 0 // a file of results does not say when anyone joined
	}) {
		p.Entered, p.Returned = min(p.Entered, last), min(p.Returned, last)
		if p.Status == Active { // they may have entered since, and have no group in the phase before
			e.joinGroup(p)
			e.fillAbsences(p, scoring.Missed)
		}
		if p.StruckOut > 0 && e.TableIn(p, last) != nil { // it was the undone pairing that dropped them
			e.reinstate(p)
			e.announce([]int{p.ID}, phrase.Say("%s is back in %s, as the pairing that dropped them is taken back.", p, e.Name))
			e.takeBackPlace(paired)
		}
	}
}

// takeBackPlace returns to the head of the waiting list one of those whom an undone pairing let in, if there is no room for them.
func (e *Edit) takeBackPlace(paired time.Time) {
	filledIn := func(t *Table) bool { return t != nil && t.Basis == ByAbsence && t.Created.Equal(paired) }
	admitted := filter(e.WithStatus(Active), func(p *Entrant) bool { return filledIn(e.TableIn(p, e.LastRound())) })
	if most := e.Settings().MaxPlayers; most == 0 || e.CountStatus(Active) <= most || len(admitted) == 0 {
		return
	}
	p := admitted[len(admitted)-1]
	e.removeTables(filter(e.TablesOf(p), filledIn)...)
	e.takeOut(p, Waiting)
	p.Waiting, p.Placed = e.Created, len(e.TablesOf(p)) > 0
	e.announce([]int{p.ID}, phrase.Say("%s is back on the waiting list, as the place that opened is taken back.", p))
}

func (e *Edit) undoCut() error {
	tables, closed := slices.Clone(e.PlayoffTables()), e.Playoff().Closed
	if err := e.discard(tables, phrase.Say("the cut")); err != nil {
		return err
	}
	e.keepPhases(len(e.phases.list) - 1)
	for _, p := range e.WithStatus(Active) { // some may have been forgiven their strikes since the cut
		if e.LastRound() > 0 && e.TableIn(p, e.LastRound()) == nil && e.hasGamesLeft(p) {
			e.joinGroup(p)
			e.fillAbsences(p, scoring.Missed)
		}
	}
	notice := Post{Players: playersAt(filter(tables, (*Table).undecided)), Text: phrase.Say("%s took back the cut.", e.Actor)}
	e.undoClose(closed, &notice)
	e.fitToField()
	notice.Text = phrase.Join(" ", notice.Text, e.pause())
	e.tell(notice)
	return nil
}

// discard removes tables, asking first if any has a result or a report, or if more goes with them.
func (e *Edit) discard(tables []*Table, what phrase.Phrase, also ...phrase.Phrase) error {
	played := filter(tables, func(t *Table) bool { return !t.Solo() && !t.Unreported() })
	if slices.ContainsFunc(tables, (*Table).hasBonuses) {
		also = append(also, phrase.Say("The bonuses recorded in it go too."))
	}
	cost := phrase.Join(" ", also...)
	if len(played) > 0 {
		cost = phrase.Join(" ", phrase.Say("Taking back %s removes %s. They stay in `/league log`.", what, phrase.Count(len(played), "result")), cost)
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
