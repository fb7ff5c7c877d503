package league

import (
	"strings"

	"podium/league/phrase"
)

// Circuit is the name of the circuit that the league counts toward, or "".
func (l *League) Circuit() string { return l.Settings().Circuit }

// SetCircuit changes the circuit setting, even after the finish. With "" the league counts toward none.
func (e *Edit) SetCircuit(name string) {
	if name == "" {
		e.note("Took the league out of the circuit %s.", e.Circuit())
	} else {
		e.note("Added the league to the circuit %s.", name)
	}
	for _, phase := range e.Phases() {
		phase.Settings.Circuit = name
	}
}

// File is Adopt for a past event, which is finished as its file leaves it, and posts nothing.
func (e *Edit) File(data Data) error {
	e.Sure = true
	if err := e.Adopt(data); err != nil {
		return err
	}
	e.Filed = true
	if !e.Begun() && !e.TableOnly() {
		return phrase.Refuse("That file has no results.")
	}
	var err error
	if !e.Over() {
		err = e.Finish()
	}
	e.unpost(func(Post) bool { return true })
	return err
}

// Link is Transfer without the post, for a record that is one of many to be moved.
func (e *Edit) Link(p *Entrant, to Member) error {
	if err := e.checkFree(to, p); err != nil {
		return err
	}
	e.note("%s moved the record of %s to %s.", e.Actor, p, to)
	e.link(p, to)
	e.welcome(p.ID)
	return nil
}

// Former reports whether the entrant is what is left of someone who asked to be forgotten.
func (p *Entrant) Former() bool { return p.Account == "" && strings.HasPrefix(p.Name, FormerPlayer) }
