package view

import (
	"fmt"
	"slices"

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
	if r := l.OpenRound(); r != nil {
		state += fmt.Sprintf(" · round %d, %s to report", r.Number, phrase.Plural(len(l.Unreported(r.Number)), "table"))
	}
	nextStandings := ""
	if !l.NextStandings.IsZero() && !l.Over() {
		nextStandings = "Standings are next posted " + When(l.NextStandings) + "."
	}
	var disputes, phases []string
	for _, t := range l.Undecided() {
		if t.Disputed() {
			disputes = append(disputes, Phrase(l.Title(t))+": "+names(l, t.Present()))
		}
	}
	for _, phase := range l.Phases() {
		if len(l.Phases()) > 1 && phase.Playoff == nil && !l.OpenPlay() {
			phases = append(phases, Text(phase.Name)+": "+phrase.Plural(l.RoundsIn(phase), "round")+" paired")
		}
	}
	message := card(l.Name, paragraphs(
		lines(fmt.Sprintf("<#%s> · %s · %s", l.Channel, l.Settings().Preset, state), planLine(l), scheduleLine(l), suggestion(l)),
		lines("**Next:** "+nextStep(l), nextStandings, moderatorHint(l)),
		UndeliveredWarning(undelivered)), blue)
	message.Embeds[0].Fields = slices.Concat(field("Disputed", lines(disputes...)), field("Phases", lines(phases...)), settingFields(l))
	message.Embeds[0].Footer = "Change any of these with /league set."
	return message
}

func settingFields(l *league.League) (fields []discord.Field) {
	for _, setting := range settings.All() {
		s := &l.PhaseFor(setting).Settings
		if !setting.Applies(s) {
			continue
		}
		if len(fields) == 0 || fields[len(fields)-1].Name != setting.Area {
			fields = append(fields, discord.Field{Name: setting.Area})
		}
		last := &fields[len(fields)-1]
		last.Value = lines(last.Value, setting.Key+": **"+settingValue(setting, s)+"**")
	}
	return fields
}

func settingValue(setting settings.Setting, s *settings.Settings) string {
	if setting.Takes == settings.Role && s.ModRole != "" {
		return "<@&" + s.ModRole + ">"
	}
	return Phrase(setting.Shown(s))
}
