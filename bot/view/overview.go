package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/settings"
)

// Show is the moderators' overview of a league.
func Show(l *league.League, undelivered []Undelivered) discord.Message {
	state := phrase.Plural(l.CountStatus(league.Active), "player")
	if waiting := len(l.WaitingList()); waiting > 0 {
		state += fmt.Sprintf(", %d waiting", waiting)
	}
	if r := l.OpenRound(); r != nil && !l.Over() {
		state += say(" · %s, %s to report", l.LastBatch().Name(), phrase.Count(len(l.Unreported(r.Number)), "table"))
	}
	nextStandings := ""
	if !l.NextStandings.IsZero() && !l.Over() {
		nextStandings = say("Standings are next posted %s.", l.NextStandings)
	}
	var disputes, phases []string
	for _, t := range l.Undecided() {
		if t.Disputed() || t.BonusDisputed() {
			disputes = append(disputes, Phrase(l.Title(t))+": "+names(l, t.Present()))
		}
	}
	for _, phase := range l.Phases() {
		switch {
		case len(l.Phases()) == 1 || phase.Playoff != nil || l.OpenPlay():
		case phase.Planned && !l.Over():
			phases = append(phases, say("%s: still to come, as %s. %s", phase.Name, phase.Settings.Preset, phase.Terms()))
		default:
			phases = append(phases, say("%s: %s paired", phase.Name, phrase.Count(l.RoundsIn(phase), "round")))
		}
	}
	message := card(l.Name, paragraphs(
		lines(fmt.Sprintf("<#%s> · %s · %s", l.Channel, l.Settings().Preset, state), planLine(l), scheduleLine(l), suggestion(l)),
		lines("**Next:** "+nextStep(l), nextStandings, moderatorHint(l)),
		UndeliveredWarning(undelivered)), blue)
	message.Embeds[0].Fields = slices.Concat(field("Disputed", lines(disputes...)), field("Phases", lines(phases...)), settingFields(l))
	switch {
	case l.Over():
		message.Rows = rows(nextSeasonButton(l))
	case l.Playoff() != nil:
		setFooter(&message, "/league set lists those that can still be changed.")
	default:
		setFooter(&message, "Change any of these with /league set.")
	}
	return message
}

func settingFields(l *league.League) (fields []*discordgo.MessageEmbedField) {
	for _, setting := range settings.All() {
		s := &l.PhaseFor(setting).Settings
		if !setting.Applies(s) || setting.Area == "League" {
			continue
		}
		if len(fields) == 0 || fields[len(fields)-1].Name != setting.Area {
			fields = append(fields, &discordgo.MessageEmbedField{Name: setting.Area})
		}
		last := fields[len(fields)-1]
		last.Value = lines(last.Value, setting.Key+": **"+Phrase(setting.Shown(s))+"**")
	}
	return fields
}
