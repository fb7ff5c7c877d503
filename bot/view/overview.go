package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Show is the moderators' overview of a league.
func (w Writer) Show(l *league.League, undelivered []Undelivered) discord.Message {
	players := l.CountStatus(league.Active)
	state := w.say("%s {player|players}", players)
	if waiting := len(l.WaitingList()); waiting > 0 {
		state = w.say("%s {player|players}, %s waiting", players, waiting)
	}
	if r := l.OpenRound(); r != nil && !l.Over() {
		state += " · " + w.say("%s, %s {table|tables} to report", l.LastBatch().Name(), len(l.Unreported(r.Number)))
	}
	nextStandings := ""
	if !l.NextStandings.IsZero() && !l.Over() {
		nextStandings = w.say("Standings are next posted %s.", l.NextStandings)
	}
	var disputes, phases []string
	for _, t := range l.Undecided() {
		if t.Disputed() || t.BonusDisputed() {
			disputes = append(disputes, w.Phrase(l.Title(t))+": "+names(l, t.Present()))
		}
	}
	for _, phase := range l.Phases() {
		switch {
		case l.LastPhase().ID == 1 || phase.Playoff != nil || l.OpenPlay():
		case phase.Planned && !l.Over():
			phases = append(phases, w.say("%s: still to come, as %s. %s", phase.Name, phrase.Key(phase.Settings.Preset), phase.Terms()))
		default:
			phases = append(phases, w.say("%s: %s {round|rounds} paired", phase.Name, l.RoundsIn(phase)))
		}
	}
	summary := "<#" + l.Channel + "> · " + w.say("%s preset", phrase.Key(l.Settings().Preset)) + " · " + state
	message := card(l.Name, paragraphs(
		lines(summary, w.planLine(l), w.scheduleLine(l), w.suggestion(l)),
		lines(w.say("**Next:**")+" "+w.nextStep(l), nextStandings, w.moderatorHint(l)),
		w.UndeliveredWarning(undelivered)), blue)
	message.Embeds[0].Fields = slices.Concat(
		field(w.label("Disputed"), lines(disputes...)),
		field(w.label("Phases"), lines(phases...)),
		w.settingFields(l))
	message.Rows = rows(w.attendanceButton(l)...)
	switch {
	case l.Over():
		message.Rows = rows(w.nextSeasonButton(l))
	case l.Playoff() != nil:
		setFooter(&message, w.label("/league set lists those that can still be changed."))
	default:
		setFooter(&message, w.label("/league set changes these, and has more that this league does not use."))
	}
	return message
}

// settingFields lists the rules that the league runs by, each with its meaning while there is room.
func (w Writer) settingFields(l *league.League) (fields []*discordgo.MessageEmbedField) {
	const mostExplained = 36
	inForce := slices.DeleteFunc(settings.All(), func(setting settings.Setting) bool {
		return !setting.InForce(&l.PhaseFor(setting).Settings)
	})
	for _, setting := range inForce {
		line := setting.Key + ": " + w.shownValue(l, setting, l.PhaseFor(setting))
		switch {
		case len(inForce) > mostExplained:
		case setting.Takes == settings.Chain:
			line += "\n-# " + w.chainNames(&l.PhaseFor(setting).Settings)
		default:
			line += "\n-# " + w.Phrase(setting.Help)
		}
		area, last := w.Printer.Text(setting.Area.Title()), len(fields)-1
		if last >= 0 && fields[last].Name == area && discord.Length(fields[last].Value+line) < discord.MaxFieldValue {
			fields[last].Value += "\n" + line
		} else {
			fields = append(fields, &discordgo.MessageEmbedField{Name: area, Value: line})
		}
	}
	return fields
}
