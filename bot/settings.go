package bot

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// The options that `/league set` gains from its form.
const (
	linesOption  = "lines"
	reopenOption = "reopen"
	shownOption  = "shown" // the lines that the form opened with
)

func setSetting(r *request) (discord.Message, error) {
	switch key, value := r.text("setting"), r.text("value"); {
	case r.text(linesOption) != "" && !r.flag(reopenOption):
		return r.setLines()
	case key == "" && value != "":
		return refuse("Say which setting that value is for. Or leave both out, for a form that sets many at once.")
	case key == "":
		return r.openSettingsForm()
	}
	setting, err := settings.Lookup(r.text("setting"))
	if err != nil {
		return discord.Message{}, err
	}
	if r.text("value") == "" {
		return r.show(func(l *league.League) (discord.Message, error) {
			return r.view.SettingExplained(l, setting, r.phaseFor(l, setting)), nil
		})
	}
	assignments := []settings.Assignment{r.assignment(setting, r.text("value"))}
	return r.set(assignments, func(l *league.League, changes []manage.SettingChange) discord.Message {
		return r.view.SettingChanged(l, setting, r.phaseFor(l, setting), changes)
	})
}

func (r *request) set(
	assignments []settings.Assignment, render func(*league.League, []manage.SettingChange) discord.Message,
) (discord.Message, error) {
	if err := r.checkCircuitSetting(assignments); err != nil {
		return discord.Message{}, err
	}
	var changes []manage.SettingChange
	reply, err := r.changeQueue(func(e *league.Edit) (err error) {
		changes, err = manage.SetAll(e, assignments, r.text("phase"))
		return err
	}, func(l *league.League) discord.Message { return render(l, changes) })
	if err == nil && slices.ContainsFunc(changes, func(c manage.SettingChange) bool { return c.Takes == settings.Role }) {
		reply = view.WithNote(reply, r.modRoleWarning())
	}
	return reply, err
}

// assignment looks up what only the server knows of a value.
func (r *request) assignment(setting settings.Setting, value string) settings.Assignment {
	if setting.Takes == settings.Role {
		value = r.roleID(value)
	}
	return settings.Assignment{Key: setting.Key, Value: value}
}

// openSettingsForm keeps the lines that it shows, so that only those which are then edited count.
func (r *request) openSettingsForm() (none discord.Message, err error) {
	var form discord.Modal
	opened := command{Path: "league set", League: r.League, Options: map[string]string{}}
	err = r.read(func(l *league.League) (err error) {
		if l.Over() {
			return phrase.Refuse("%s has finished, so its settings are fixed. `/league reopen` takes that back.", l.Name)
		}
		var named *league.Phase
		if r.text("phase") != "" {
			if named, err = l.FindPhase(r.text("phase")); err != nil {
				return err
			}
			opened.Options["phase"] = strconv.Itoa(named.ID)
		}
		opened.Options[shownOption] = cmp.Or(r.text(shownOption), r.view.SettingLines(l, named))
		form = r.view.SettingsForm(l, r.draftNumber(), cmp.Or(r.text(linesOption), opened.Options[shownOption]))
		return nil
	})
	if err == nil {
		err = r.keep(draft{Command: opened}, r.draftNumber())
	}
	if err == nil {
		r.form = &form
	}
	return none, err
}

// saveSettings goes on as the command, which can wait for a yes.
func saveSettings(r *request) (none discord.Message, err error) {
	opened, err := r.storedDraft(r.action.Number(0))
	if err != nil {
		return none, err
	}
	if opened == nil {
		return refuse("That form was open for too long to tell what you changed in it, so nothing was saved. Open it again with `/league set`.")
	}
	r.goOnAs(opened.Command.Path, opened.Command.Options)
	r.Options[linesOption] = r.in.Fields[view.SettingsInput]
	return r.setLines()
}

// setLines saves the form. Discord forgets a form once it is sent, so a refusal keeps what was typed.
func (r *request) setLines() (reply discord.Message, err error) {
	lines, err := settings.ReadLines(r.Options[linesOption])
	if err == nil {
		var assignments []settings.Assignment
		shown, _ := settings.ReadLines(r.Options[shownOption]) // which are our own
		for _, line := range slices.DeleteFunc(lines, func(line settings.Assignment) bool { return slices.Contains(shown, line) }) {
			setting, _ := settings.Lookup(line.Key) // ReadLines has found it
			assignments = append(assignments, r.assignment(setting, line.Value))
		}
		reply, err = r.set(assignments, r.view.SettingsChanged)
	}
	if refusal, refused := errors.AsType[phrase.Refusal](err); refused {
		return reply, question{
			text:    phrase.Say("Nothing was saved.\n%s", refusal.Phrase),
			answers: []answer{option(phrase.Say("Correct it"), reopenOption, "true")},
		}
	}
	return reply, err
}

// phaseFor returns the phase that the phase option names or, without one, a setting's usual phase.
func (r *request) phaseFor(l *league.League, setting settings.Setting) *league.Phase {
	named, _ := l.FindPhase(r.text("phase"))
	return cmp.Or(named, l.PhaseFor(setting))
}

// roleID turns a role's mention or name into its ID. Anything else is left for the setting to refuse.
func (r *request) roleID(text string) string {
	text = unmention(text)
	roles, err := r.Discord.Roles(r.ctx, r.in.GuildID)
	at := slices.IndexFunc(roles, func(role discord.Role) bool {
		return role.ID == text || strings.EqualFold(strings.TrimPrefix(role.Name, "@"), strings.TrimPrefix(text, "@"))
	})
	switch {
	case at >= 0:
		return roles[at].ID
	case err == nil && strings.Trim(text, "0123456789") == "":
		return "@" + text // an ID, but not of this server's roles
	}
	return text
}
