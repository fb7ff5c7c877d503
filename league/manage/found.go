// Package manage has what organisers change: creating a league, its settings, schedule and phases, seats by hand, and undo.
package manage

import (
	"cmp"

	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/roster"
)

// Found opens a new league, and posts its rules.
func Found(e *league.Edit) error {
	e.Name, e.Creator, e.Created = phrase.OneLine(e.Name), cmp.Or(e.Actor.Account, e.Creator), e.Now
	if err := league.CheckName(phrase.Say("the league"), e.Name); err != nil {
		return err
	}
	e.Replace(e.Data())
	progress.OpenSeason(e)
	roster.FitToField(e)
	e.Note("Created %s with the %s preset.", e.Name, e.Settings().Preset)
	e.Post(league.Post{Kind: league.PostOpening})
	return nil
}

// Rename gives the league another name.
func Rename(e *league.Edit, name string) error {
	name = phrase.OneLine(name)
	if err := league.CheckName(phrase.Say("the league"), name); err != nil || name == e.Name {
		return err
	}
	e.Announce(nil, phrase.Say("%s renamed %s to %s.", e.Actor, e.Name, name))
	e.Name = name
	return nil
}

// Move gives the league another channel, and posts there what is being played.
func Move(e *league.Edit, channel string) error {
	if channel == e.Channel {
		return phrase.Refuse("%s is already in that channel.", e.Name)
	}
	e.Channel = channel
	e.Note("Moved the league to another channel.")
	if !e.Over() {
		progress.PostAfresh(e)
	}
	roster.OfferLinks(e)
	return nil
}

// SetCircuit changes the circuit setting, even after the finish. With "" the league counts toward none.
func SetCircuit(e *league.Edit, name string) {
	if name == "" {
		e.Note("Took the league out of the circuit %s.", e.Circuit())
	} else {
		e.Note("Added the league to the circuit %s.", name)
	}
	for _, phase := range e.Phases() {
		phase.Settings.Circuit = name
	}
}

// NoteLivePage logs that the league's page has been given a link, or has lost it.
func NoteLivePage(e *league.Edit, live bool) {
	if live {
		e.Note("Made a live link to the league's page.")
	} else {
		e.Note("Turned off the live link to the league's page.")
	}
}
