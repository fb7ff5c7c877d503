package view

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// SettingsInput is the input of SettingsForm.
const SettingsInput = "settings"

// SettingsForm has some lines of settings to edit. It carries the number of the draft that knows what they were.
func (w Writer) SettingsForm(l *league.League, draft int, text string) discord.Modal {
	return discord.Modal{
		CustomID: deed(SaveSettings, l, draft).String(),
		Title:    w.label("Settings"),
		Inputs: []discordgo.TextInput{{
			CustomID: SettingsInput, Label: w.label("One setting a line, such as win: 3"), Value: text,
			MaxLength: discord.MaxInput, Style: discordgo.TextInputParagraph, Required: true,
		}},
	}
}

// SettingLines has the settings that differ from the preset's. With no phase named, each is read from its usual phase.
// It leaves the longest values out until the rest fit a form, and names them.
func (w Writer) SettingLines(l *league.League, named *league.Phase) string {
	changed, note := l.ChangedSettings(named), ""
	for {
		var all []string
		for _, a := range changed {
			all = append(all, a.String())
		}
		if text := lines(append(all, note)...); discord.Length(text) <= discord.MaxInput {
			return text
		}
		longest := slices.MaxFunc(changed, func(a, b settings.Assignment) int { return len(a.Value) - len(b.Value) })
		changed = slices.DeleteFunc(changed, func(a settings.Assignment) bool { return a == longest })
		note = lines(note, "# "+w.label("%s is too long for this form, and stays as it is.", phrase.Key(longest.Key)))
	}
}

// shownLength is how much of a long value a list of settings shows.
const shownLength = 120

func (w Writer) shownValue(l *league.League, setting settings.Setting, phase *league.Phase) string {
	shown := setting.Shown(l.SettingsIn(phase))
	shown.Args[0].Text = clip(shown.Args[0].Text, shownLength)
	return "**" + w.Phrase(shown) + "**"
}

// settingIs gives a setting's value, with its phase if the phases differ in it.
func (w Writer) settingIs(l *league.League, setting settings.Setting, phase *league.Phase) phrase.Phrase {
	value := markup(w.shownValue(l, setting, phase))
	if slices.ContainsFunc(l.Phases(), func(other *league.Phase) bool {
		return setting.Differs(&other.Settings, &phase.Settings)
	}) {
		return phrase.Say("%s in %s", value, phase.Name)
	}
	return phrase.Say("%s", value)
}

// SettingExplained is the reply to /league set with no value.
func (w Writer) SettingExplained(l *league.League, setting settings.Setting, phase *league.Phase) discord.Message {
	if err := setting.CheckApplies(&phase.Settings); err != nil {
		return w.Sentence(phrase.Of(err))
	}
	return plain(lines(
		w.say("%s is %s.", phrase.Key(setting.Key), w.settingIs(l, setting, phase)),
		w.say("-# %s.", setting.Help),
		w.say("To change it, give a value too: %s.", setting.Allowed(&phase.Settings)),
	))
}

// SettingChanged is the reply to /league set for one setting, which may have moved others.
func (w Writer) SettingChanged(
	l *league.League, setting settings.Setting, phase *league.Phase, changes []manage.SettingChange,
) discord.Message {
	key, value := phrase.Key(setting.Key), w.settingIs(l, setting, phase)
	if len(changes) == 0 {
		return plain(lines(w.say("%s is already %s, so nothing changed.", key, value), w.settingAdvice(l, setting)))
	}
	reply := lines(w.say("Saved: %s is %s.", key, value), w.say("-# %s.", setting.Help))
	moved := slices.DeleteFunc(slices.Clone(changes), func(c manage.SettingChange) bool { return c.Key == setting.Key })
	if len(moved) > 0 {
		reply = lines(reply, w.say("With it, these have changed:"), w.changeList(l, moved))
	}
	return plain(lines(reply, w.settingAdvice(l, setting)))
}

// SettingsChanged is the reply to the form.
func (w Writer) SettingsChanged(l *league.League, changes []manage.SettingChange) discord.Message {
	if len(changes) == 0 {
		return w.Say("Those are the settings already, so nothing changed. A line that is taken out leaves its setting as it is.")
	}
	reply := []string{w.say("Saved:"), w.changeList(l, changes)}
	for _, change := range changes {
		if advice := w.settingAdvice(l, change.Setting); !slices.Contains(reply, advice) {
			reply = append(reply, advice)
		}
	}
	if text := lines(reply...); discord.Length(text) > discord.MaxContent {
		return card("", text, grey)
	}
	return plain(lines(reply...))
}

func (w Writer) changeList(l *league.League, changes []manage.SettingChange) string {
	list := make([]string, len(changes))
	for i, change := range changes {
		list[i] = w.say("- %s is %s", phrase.Key(change.Key), w.settingIs(l, change.Setting, change.Phase))
	}
	return strings.Join(list, "\n")
}

// settingAdvice says what follows from a setting, if anything does.
func (w Writer) settingAdvice(l *league.League, setting settings.Setting) string {
	switch {
	case setting.Takes == settings.Role && l.Settings().ModRole != "":
		return w.say("To show that role the moderator commands, open Server Settings, Integrations, Podium, and allow it on each.")
	case l.Spent(setting):
		return w.say("It is too late for %s to change this season. It holds from the next.", phrase.Key(setting.Key))
	case setting.Effect == settings.Replans:
		return "\n" + w.planAndNext(l, w.nextStep(l))
	}
	return ""
}
