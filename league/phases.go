package league

import (
	"slices"
	"strconv"

	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Phase is a stretch of a league with its own settings. IDs count from 1.
type Phase struct {
	ID       int               `json:"id"`
	Name     string            `json:"name"`
	Settings settings.Settings `json:"settings"`
	Planned  bool              `json:"planned,omitempty"` // it begins once the phases before it have had their rounds
	Playoff  *Playoff          `json:"playoff,omitempty"` // only ever on the last phase

	Fresh   bool `json:"fresh,omitempty"`   // it starts a table of its own
	Advance int  `json:"advance,omitempty"` // how many go on to it; 0 for everyone
	Draw    Draw `json:"draw,omitzero"`

	Rotations []Rotation `json:"rotations,omitempty"` // by period
}

func (p *Phase) key() int { return p.ID }

// Detached is a copy that shares nothing which an edit may write to.
func (p *Phase) Detached() *Phase {
	own := *p
	own.Settings, own.Rotations = p.Settings.Clone(), slices.Clone(p.Rotations)
	for i, r := range p.Rotations {
		own.Rotations[i].Bonuses = slices.Clone(r.Bonuses)
	}
	if p.Playoff != nil {
		own.Playoff = new(*p.Playoff)
		own.Playoff.Seeds = slices.Clone(p.Playoff.Seeds)
	}
	return &own
}

// Phases lists the phases in order, planned ones too.
func (l *League) Phases() []*Phase { return l.phases.handAll(l.phases.list) }

// Phase returns the phase with an ID that the league itself gave out.
func (l *League) Phase(id int) *Phase { return l.phases.hand(l.phases.list[id-1]) }

// CurrentPhase is the latest phase to have begun.
func (l *League) CurrentPhase() *Phase {
	id := len(l.phases.list)
	for l.Phase(id).Planned {
		id--
	}
	return l.Phase(id)
}

// ScoredPhase is the latest phase to have begun before any playoff. Its chain sorts the standings, once any fresh table has been paired.
func (l *League) ScoredPhase() *Phase {
	if l.Playoff() != nil {
		return l.LastPhase()
	}
	return l.CurrentPhase()
}

// LastPhase is the phase that ends regular play, and so plans the cut.
func (l *League) LastPhase() *Phase {
	if l.Playoff() != nil {
		return l.Phase(len(l.phases.list) - 1)
	}
	return l.Phase(len(l.phases.list))
}

// Settings returns the settings in force.
func (l *League) Settings() *settings.Settings { return &l.CurrentPhase().Settings }

// PastRegularPlay reports whether the league has been cut or has finished.
func (l *League) PastRegularPlay() bool { return l.Over() || l.Playoff() != nil }

// OpenPlay reports whether players form their own tables.
func (l *League) OpenPlay() bool { return l.Settings().OpenPlay() }

// RoundsIn counts the rounds paired in a phase.
func (l *League) RoundsIn(phase *Phase) int {
	return l.SelectRounds().Count(func(r *Round) bool { return r.Phase == phase.ID })
}

// RoundsToCome gives the phase of each round that is planned and not yet paired. The list stops at
// a phase that has no set number of rounds, and ends reports whether there is none.
func (l *League) RoundsToCome() (rounds []*Phase, ends bool) {
	if l.PastRegularPlay() || l.OpenPlay() {
		return nil, l.PastRegularPlay()
	}
	room := MaxRounds - l.LastRound()
	for _, phase := range l.Phases()[l.CurrentPhase().ID-1:] {
		if phase.Settings.Rounds == 0 {
			return rounds, len(rounds) == room
		}
		for range min(phase.Settings.Rounds-l.RoundsIn(phase), room-len(rounds)) {
			rounds = append(rounds, phase)
		}
	}
	return rounds, true
}

// PlayedOut reports whether the last planned round has been paired.
func (l *League) PlayedOut() bool {
	rounds, ends := l.RoundsToCome()
	return ends && len(rounds) == 0
}

// NextPhase is the phase of the next round to be paired.
func (l *League) NextPhase() *Phase {
	phase := l.CurrentPhase()
	if full := phase.Settings.Rounds; full > 0 && l.RoundsIn(phase) >= full && phase.ID < len(l.phases.list) {
		return l.Phase(phase.ID + 1)
	}
	return phase
}

// LosingPhases says which phases go if only the first few are kept, if any do.
func (l *League) LosingPhases(kept int) phrase.Phrase {
	var names []string
	for _, phase := range l.Phases()[kept:] {
		names = append(names, phase.Name)
	}
	if len(names) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("What was to follow goes, with its settings: %s.", phrase.List(phrase.Commas, names))
}

// PlayoffPhase is the playoff. Until the cut it is planned, and derived from the last phase before it.
func (l *League) PlayoffPhase() *Phase {
	if l.Playoff() != nil {
		return l.CurrentPhase()
	}
	last := l.LastPhase()
	planned := last.Settings.ForPlayoff(last.Settings.InPlayoff)
	return &Phase{ID: last.ID + 1, Name: playoffName, Settings: planned, Planned: true, Playoff: &Playoff{}}
}

// playoffName always finds the playoff, which the cut names by its size.
const playoffName = "Playoff"

// PhasesWithPlayoff is Phases, with the playoff last even while it is only planned.
func (l *League) PhasesWithPlayoff() []*Phase {
	return append(slices.Clip(l.Phases()[:l.LastPhase().ID]), l.PlayoffPhase())
}

// FindPhase returns a phase, or the playoff, by its name or number.
func (l *League) FindPhase(text string) (*Phase, error) {
	phase, err := FindPhaseAmong(l.PhasesWithPlayoff(), text)
	if err != nil && phrase.Fold(text) == phrase.Fold(playoffName) {
		return l.PlayoffPhase(), nil
	}
	return phase, err
}

// FindPhaseAmong returns one of some phases by its name or number.
func FindPhaseAmong(phases []*Phase, text string) (*Phase, error) {
	text = phrase.OneLine(text)
	at := slices.IndexFunc(phases, func(p *Phase) bool { return phrase.Fold(p.Name) == phrase.Fold(text) })
	if at < 0 {
		at = slices.IndexFunc(phases, func(p *Phase) bool { return strconv.Itoa(p.ID) == text })
	}
	if at < 0 {
		return nil, phrase.Refuse("There is no phase called %s. Pick one from the list that appears as you type.", phrase.Clip(text))
	}
	return phases[at], nil
}

// Terms says who goes on to a phase, and with what.
func (p *Phase) Terms() phrase.Phrase {
	table := phrase.Say("Points carry over.")
	if p.Fresh {
		table = phrase.Say("It starts a fresh table.")
	}
	if p.Advance > 0 {
		return phrase.Join(" ", phrase.Say("Only the best %s go on.", p.Advance), table)
	}
	return table
}
