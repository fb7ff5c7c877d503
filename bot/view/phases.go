package view

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
)

// PhaseStarted is the reply to /league phase.
func (w Writer) PhaseStarted(l *league.League, phase *league.Phase) discord.Message {
	preset := phrase.Key(phase.Settings.Preset)
	reply := w.say("The phase begins with the next round, under the %s preset. `/league set` now changes its settings.", preset)
	if phase.Planned {
		reply = w.say("**%s** is planned, under the %s preset. `/league set` changes its settings if you name it as the phase.",
			phase.Name, preset)
	}
	return plain(paragraphs(lines(reply, w.sentences(board.Shape(l))), w.planAndNext(l, w.nextStep(l))))
}

// PhaseRemoved is the reply to /league phase with remove.
func (w Writer) PhaseRemoved(l *league.League) discord.Message {
	return plain(paragraphs(w.say("Removed."), w.planAndNext(l, w.nextStep(l))))
}

// Placed is the reply to /player group.
func (w Writer) Placed(p *league.Entrant, phase *league.Phase) discord.Message {
	switch g := phase.Draw.Placed.Of(p.ID); {
	case g == 0:
		return w.Say("%s is left to the draw.", p)
	case phase.Draw.Groups != nil:
		return w.Say("%s is now in group %s. I am telling those whose tables change.", p, g)
	case phase.ID > 1:
		return w.Say("%s will be in group %s of %s.", p, g, phase.Name)
	default:
		return w.Say("%s will be in group %s.", p, g)
	}
}
