package manage

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/scoring"
)

// Undo puts the league back as it was before its latest pairing, or its cut. The log keeps any results that go.
func Undo(e *league.Edit) error {
	if !e.Over() && e.Playoff() != nil {
		return undoCut(e)
	}
	if err := e.CheckHasRounds(); err != nil {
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
	tables, planning := slices.Clone(e.BatchTables(r.Number)), planningAhead(e.League)
	costs := []phrase.Phrase{e.LosingPhases(keptPhases), dropPointsOfNewField(e, b), reopeningCost(e.League, r.Closed, b.First-1)}
	if len(planning) > 0 {
		costs = append(costs, phrase.Say("Skips and byes for round %s are cancelled.", b.Last+1))
	}
	if err := discard(e, tables, b.Name(), costs...); err != nil {
		return err
	}
	e.KeepPhases(keptPhases)
	e.KeepRounds(b.First - 1)
	phase.Planned = r.Began
	phase.Rotations = lists.Filter(phase.Rotations, func(drawn league.Rotation) bool { return drawn.Period < b.First })
	if e.RoundsIn(phase) == 0 {
		undraw(phase)
	}
	restorePlans(e, planning, tables, b)
	restoreSignUps(e, tables)
	restoreEntrants(e, r.Prior)
	notice := league.Post{Players: league.PlayersAt(tables)}
	news := phrase.Say("%s took back the pairings of %s. Once the field is right, `/pair` pairs it again.", e.Actor, b.Name())
	notice.Text = phrase.Join(" ", news, keepAdjustments(e))
	if r.Closed {
		reopenRound(e)
	}
	rewindPairing(e, r.Prior.Calendar)
	if r.Closed {
		retellReopened(e, &notice)
	}
	roster.FitToField(e)
	e.Tell(notice)
	return nil
}

// planningAhead lists those who have asked for a skip or been given a bye since the latest pairing.
func planningAhead(l *league.League) []*league.Entrant {
	return l.SelectEntrants().Where(func(p *league.Entrant) bool {
		passedOver := l.TableIn(p, l.LastRound()) == nil && (!l.InField(p) || !l.HasGamesLeft(p)) // so the pairing left their plan alone
		return p.Next != league.Plays && !passedOver
	})
}

// restorePlans gives players the skips and byes that they had for the undone round, in place of those for the next.
func restorePlans(e *league.Edit, planning []*league.Entrant, undone []*league.Table, b league.Batch) {
	var players []int
	for _, p := range planning {
		p.Next, players = league.Plays, append(players, p.ID)
	}
	if len(players) > 0 {
		e.Announce(players, phrase.Say("Skips and byes for round %s are cancelled, as %s is to be paired again. Ask for yours again once it is.",
			b.Last+1, b.Name()))
	}
	for _, t := range slices.Backward(lists.Filter(undone, func(t *league.Table) bool { return t.Basis == league.ByPlan })) {
		for plan, outcome := range league.PlannedOutcomes {
			if p := e.Entrant(t.Seats[0].Entrant); p.Status == league.Active && outcome == t.Seats[0].Outcome {
				p.Next = plan
			}
		}
	}
}

// restoreSignUps takes back the sign-ups for the round after an undone one. Whoever had a table in that is in for it again.
func restoreSignUps(e *league.Edit, undone []*league.Table) {
	next, wereIn := e.LastRound()+1, map[int]bool{}
	for _, t := range lists.Filter(undone, func(t *league.Table) bool { return t.Basis != league.ByAbsence }) {
		for _, id := range t.Seated() {
			wereIn[id] = true
		}
	}
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return p.SignedUpFor > next }) {
		p.SignedUpFor = 0
		if wereIn[p.ID] || p.Returned >= next {
			p.SignedUpFor = next
		}
	}
}

// restoreEntrants takes back what an undone pairing did to the field, and dates any entry since then from before it.
func restoreEntrants(e *league.Edit, prior league.Prior) {
	if e.LastRound() > 0 || checkInGoesOn(e, prior.Calendar) { // or else those who missed it would be paired
		takeBackEntries(e, prior)
	}
	last, groups := e.LastRound(), e.PairedPhase().Draw.Groups
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool {
		lacksGroup := groups != nil && groups.Of(p.ID) == 0 && e.InField(p) // a file of results does not say when anyone joined
		return p.Returned > last || lacksGroup
	}) {
		p.Entered, p.Returned = min(p.Entered, last), min(p.Returned, last)
		catchUp(e, p)
	}
}

// catchUp gives an active player the group and the missed rounds that they would have had, had they entered before an undo.
func catchUp(e *league.Edit, p *league.Entrant) {
	if p.Status == league.Active {
		roster.JoinGroup(e, p)
		roster.FillAbsences(e, p, scoring.Missed)
	}
}

// backSinceCut reports whether a player lacks the last round for having been out of the league, as one does whose strikes
// were forgiven in the playoff. A limit leaves the same gap, by right, and a correction may have lifted it since.
func backSinceCut(l *league.League, p *league.Entrant) bool {
	if l.LastRound() == 0 || l.TableIn(p, l.LastRound()) != nil || !l.InField(p) || !l.HasGamesLeft(p) {
		return false
	}
	dropped := func(change league.EntryChange) bool { return change.Entrant == p.ID && change.Became == league.Dropped }
	return !l.Settings().EndsSeasons() ||
		slices.ContainsFunc(l.Rounds(), func(r *league.Round) bool { return slices.ContainsFunc(r.Prior.Entries, dropped) })
}

func undoCut(e *league.Edit) error {
	tables, closed := slices.Clone(e.PlayoffTables()), e.Playoff().Closed
	if err := discard(e, tables, phrase.Say("the cut"), reopeningCost(e.League, closed, e.LastRound())); err != nil {
		return err
	}
	e.KeepPhases(e.SelectPhases().Len() - 1)
	for _, p := range e.WithStatus(league.Active) {
		if backSinceCut(e.League, p) {
			catchUp(e, p)
		}
	}
	notice := league.Post{Players: league.PlayersAt(lists.Filter(tables, (*league.Table).Undecided)),
		Text: phrase.Say("%s took back the cut.", e.Actor)}
	if closed {
		reopenRound(e)
		progress.RenewDeadline(e)
		retellReopened(e, &notice)
	}
	roster.FitToField(e)
	notice.Text = phrase.Join(" ", notice.Text, progress.Pause(e))
	e.Tell(notice)
	return nil
}

// discard removes tables, asking first if any has a result or a report, or if more goes with them.
func discard(e *league.Edit, tables []*league.Table, what phrase.Phrase, also ...phrase.Phrase) error {
	played := lists.Filter(tables, func(t *league.Table) bool { return !t.Solo() && !t.Unreported() })
	if slices.ContainsFunc(tables, hasBonuses) {
		also = slices.Insert(also, 0, phrase.Say("The bonuses recorded in it go too."))
	}
	cost := phrase.Join("\n", also...)
	if len(played) > 0 {
		cost = phrase.Join(" ", phrase.Say("Taking back %s removes %s {result|results}. They stay in `/league log`.", what, len(played)), cost)
	} else if !cost.Empty() {
		cost = phrase.Say("Take back %s? %s", what, cost)
	}
	if !cost.Empty() {
		if err := e.Ask(league.AskUndo, phrase.Say("Take it back"), cost); err != nil {
			return err
		}
	}
	for _, t := range played {
		result := t.Result()
		if !t.Settled() {
			result = t.Reports[0].Result
		}
		e.Note("%s (%s): removed with its result: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(result))
	}
	e.RemoveTables(tables...)
	return nil
}

// undraw puts a phase back as it was before its first pairing.
func undraw(p *league.Phase) {
	p.Settings.Rounds, p.Draw = p.RoundsAsked(), league.Draw{Seeding: p.Draw.Seeding, Placed: p.Draw.Placed}
}
