package manage

import (
	"cmp"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// PhasePlan is the options of `/league phase`. What is left out is as in the phase before.
type PhasePlan struct {
	Name     string
	Preset   string
	Advance  *int  // 0 for everyone
	Carry    *bool // whether it goes on with the table
	Settings []settings.Assignment
}

func (p PhasePlan) onlyNames() bool {
	return p.Preset == "" && p.Advance == nil && p.Carry == nil && len(p.Settings) == 0
}

// StartPhase adds a phase. Before round 1 it follows those already planned; later it begins with
// the next round. A phase of that name which has had no round is changed instead.
func StartPhase(e *league.Edit, plan PhasePlan) (*league.Phase, error) {
	plan.Name = phrase.OneLine(plan.Name)
	if err := cmp.Or(e.CheckHasRounds(), league.CheckName(phrase.Say("the phase"), plan.Name)); err != nil {
		return nil, err
	}
	cut := e.LastPhase().Settings.Cut
	phase, costs, err := phaseToPlan(e, plan)
	if err != nil {
		return nil, err
	}
	if err := applyPlan(e, phase, plan); err != nil {
		return nil, err
	}
	roster.FitToField(e)
	if cut > 0 && e.LastPhase().Settings.Cut == 0 && !e.LastPhase().Settings.AutoCut {
		costs = phrase.Join(" ",
			costs, phrase.Say("The planned Top %s goes, as %s cannot end in one; `/league set` plans another cut.", cut, phase.Name))
	}
	switch {
	case costs.Empty():
	case phase.Planned:
		err = e.Ask(league.AskPhase, phrase.Say("Plan it"), phrase.Say("Plan %s? %s", phase.Name, costs))
	default:
		err = e.Ask(league.AskPhase, phrase.Say("Begin it"), phrase.Say("Begin %s with the next round? %s", phase.Name, costs))
	}
	switch {
	case e.LastRound() == 0: // the opening post says so
		e.Note("Planned the %s phase.", phase.Name)
	case phase.Planned:
		e.Announce(nil, phrase.Say("%s changed the plan for the %s phase. %s", e.Actor, phase.Name, phase.Terms()))
	default:
		progress.AnnouncePhase(e)
	}
	return phase, err
}

// phaseToPlan finds or adds the phase that a plan is for, and says what adding it gives up.
func phaseToPlan(e *league.Edit, plan PhasePlan) (phase *league.Phase, costs phrase.Phrase, err error) {
	current, last := e.CurrentPhase(), e.LastPhase()
	switch named, _ := league.FindPhaseAmong(e.Phases(), plan.Name); {
	case e.LastRound() >= league.MaxRounds:
		return nil, costs, league.ErrMostRounds
	case named != nil && (named.ID < current.ID || e.RoundsIn(named) > 0):
		return nil, costs, phrase.Refuse("There is already a phase called %s. Choose another name.", named.Name)
	case named != nil && phrase.Fold(named.Name) == phrase.Fold(plan.Name):
		return named, costs, nil
	case e.RoundsIn(current) > 0:
		costs = phrase.Join(" ", losingRounds(e.League, current), e.LosingPhases(current.ID))
		before := last.Settings
		e.KeepPhases(current.ID)
		phase = e.AddPhase(&league.Phase{Settings: current.Settings.Clone()})
		if before.SameKind(&phase.Settings) {
			phase.Settings.TakeCutFrom(&before)
		}
		phase.Settings.Rounds = current.RoundsAsked()
		return phase, costs, nil
	case e.LastRound() > 0, last.ID == 1 && (plan.onlyNames() || !last.Settings.Ends()): // a phase with no rounds has nothing to keep
		return current, costs, nil
	case !last.Settings.Ends():
		return nil, costs, phrase.Refuse("%s needs a number of rounds before a phase can follow it. "+
			"Give it one with `/league phase`, by its name.", last.Name)
	case last.ID >= league.MaxRounds:
		return nil, costs, league.ErrMostRounds
	}
	return e.AddPhase(&league.Phase{Settings: last.Settings.Clone(), Planned: true}), costs, nil
}

func applyPlan(e *league.Edit, phase *league.Phase, plan PhasePlan) error {
	s, err := phase.Settings.WithPreset(cmp.Or(plan.Preset, string(phase.Settings.Preset)))
	if err == nil {
		s, err = s.With(plan.Settings...)
	}
	if err != nil {
		return err
	}
	if plan.Advance != nil {
		phase.Advance = *plan.Advance
	}
	if plan.Carry != nil {
		phase.Fresh = !*plan.Carry
	}
	switch first := phase.ID == 1; {
	case s.OpenPlay():
		return errOpenPlayFixed
	case first && (phase.Advance > 0 || phase.Fresh):
		return phrase.Refuse("advance and carry are for a phase that follows another. "+
			"Give %s a number of rounds with `/league set`, and then plan the next under a name of its own.", phase.Name)
	case phase.Advance != 0 && !lists.Between(phase.Advance, s.SmallestTable(), league.MaxPlayers):
		return phrase.Refuse("advance is how many go on: from %s, which a table needs, to %s. 0 lets everyone.",
			s.SmallestTable(), league.MaxPlayers)
	case !first && plan.Carry != nil && *plan.Carry && !s.SameKind(&e.Phase(phase.ID-1).Settings):
		before := e.Phase(phase.ID - 1)
		return phrase.Refuse("The %s and %s presets score in different ways, so the table of %s cannot be carried. "+
			"Leave carry out, for a fresh one.", before.Settings.Preset, s.Preset, before.Name)
	}
	if err := checkFits(e.League, phase, &s); err != nil {
		return err
	}
	phase.Name, phase.Settings = plan.Name, s
	freshenTables(e)
	return nil
}

// freshenTables gives a fresh table to each phase that cannot carry the one before it.
func freshenTables(e *league.Edit) {
	for _, phase := range e.Phases()[1:] {
		phase.Fresh = phase.Fresh || !phase.Settings.SameKind(&e.Phase(phase.ID-1).Settings)
	}
}

// RemovePhase takes the last phase out of the plan, if it has had no round.
func RemovePhase(e *league.Edit, name string) error {
	phase, err := league.FindPhaseAmong(e.Phases(), name)
	if err := cmp.Or(e.CheckHasRounds(), err); err != nil {
		return err
	}
	switch last := e.LastPhase(); {
	case phase.ID == 1:
		return phrase.Refuse("%s is the first phase, which a league cannot do without.", phase.Name)
	case e.RoundsIn(phase) > 0:
		return phrase.Refuse("%s has been paired. `/round undo` takes its rounds back.", phase.Name)
	case phase != last:
		return phrase.Refuse("%s follows %s. Remove that first.", last.Name, phase.Name)
	}
	before := &e.Phase(phase.ID - 1).Settings
	if before.SameKind(&phase.Settings) {
		before.TakeCutFrom(&phase.Settings)
	}
	if err := e.Ask(league.AskPhase, phrase.Say("Remove it"),
		phrase.Say("Remove %s from the plan, with its settings?", phase.Name)); err != nil {
		return err
	}
	e.KeepPhases(phase.ID - 1)
	e.Announce(nil, phrase.Say("%s took the %s phase out of the plan.", e.Actor, phase.Name))
	return nil
}

// losingRounds says how many of its planned rounds a phase gives up by ending now, if any.
func losingRounds(l *league.League, phase *league.Phase) phrase.Phrase {
	left := phase.Settings.Rounds - l.RoundsIn(phase)
	if left <= 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("%s then ends with %s {round|rounds} still to play.", phase.Name, left)
}
