package league

import (
	"slices"
	"strconv"
	"strings"

	"podium/league/phrase"
	"podium/league/settings"
)

// StartPhase begins a further phase with the next round, under a copy of the current settings.
func (e *Edit) StartPhase(name string, assignments ...settings.Assignment) error {
	if err := e.checkHasRounds(); err != nil {
		return err
	}
	name = phrase.OneLine(name)
	if err := checkName("phase", name); err != nil {
		return err
	}
	next, err := e.Settings().With(assignments...)
	if err != nil {
		return err
	}
	current := e.CurrentPhase()
	switch {
	case next.OpenPlay():
		return errOpenPlayFixed
	case len(e.Rounds) >= MaxRounds:
		return errMostRounds
	}
	if other, _ := e.FindPhase(name); other != nil && (other != current || e.RoundsIn(current) > 0) {
		return phrase.Refuse("There is already a phase called %s. Choose another name.", other.Name)
	}
	if e.RoundsIn(current) == 0 { // a phase with no rounds has nothing to keep
		e.changePhase(current)
		current.Name, current.Settings = name, next
	} else {
		e.addPhase(&Phase{Name: name, Settings: next})
	}
	e.announce(nil, phrase.Say("The %s phase begins with round %s. Points carry over.", name, len(e.Rounds)+1))
	e.rescore()
	e.refreshOpening()
	return nil
}

// FindPhase returns a phase by its name or number.
func (l *League) FindPhase(text string) (*Phase, error) {
	text = phrase.OneLine(text)
	at := slices.IndexFunc(l.Phases, func(p *Phase) bool { return strings.EqualFold(p.Name, text) })
	if at < 0 {
		at = slices.IndexFunc(l.Phases, func(p *Phase) bool { return strconv.Itoa(p.ID) == text })
	}
	if at < 0 {
		return nil, phrase.Refuse("There is no phase called %s. Pick one from the list that appears as you type.", phrase.Clip(text))
	}
	return l.Phases[at], nil
}
