package view

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// revealed is when a league's hidden standings are shown.
func revealed(l *league.League) phrase.Phrase {
	if l.LastPhase().Settings.Cut > 0 {
		return phrase.Say("the cut")
	}
	return phrase.Say("the finish")
}

func (w Writer) hiddenLine(l *league.League) string {
	if !l.StandingsHidden() {
		return ""
	}
	return w.say("The standings are hidden until %s.", revealed(l))
}

// RefuseHidden is the answer to a player who asks for what would give hidden standings away.
func RefuseHidden(l *league.League) error {
	return phrase.Refuse("The standings of %s are hidden until %s. `/status` shows your own results.", l.Name, revealed(l))
}

// ForModerators says of a reply that shows hidden standings that players do not see it.
func (w Writer) ForModerators(l *league.League, message discord.Message) discord.Message {
	if !l.StandingsHidden() {
		return message
	}
	return WithNote(message, w.say("-# For moderators only: players see no standings until %s.", revealed(l)))
}

func (w Writer) hiddenStandings(l *league.League) discord.Message {
	text := w.hiddenLine(l) + " " + w.say("They appear here then.")
	return card(titled(l.Name, w.label("Live standings")), text, grey, w.statusButton(l))
}
