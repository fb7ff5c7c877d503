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
	"podium/league/phrase"
	"podium/league/settings"
)

// The options that `/league set` gains from its form.
const (
	linesOption  = "lines"
	reopenOption = "reopen"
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
			return view.SettingExplained(l, setting, r.phaseFor(l, setting)), nil
		})
	}
	return r.set([]settings.Assignment{r.assignment(setting, r.text("value"))}, func(l *league.League, changes []league.SettingChange) discord.Message {
		return view.SettingChanged(l, setting, r.phaseFor(l, setting), changes)
	})
}

func (r *request) set(assignments []settings.Assignment, render func(*league.League, []league.SettingChange) discord.Message) (discord.Message, error) {
	if err := r.checkCircuitSetting(assignments); err != nil {
		return discord.Message{}, err
	}
	var changes []league.SettingChange
	reply, err := r.changeQueue(func(e *league.Edit) (err error) {
		changes, err = e.SetAll(assignments, r.text("phase"))
		return err
	}, func(l *league.League) discord.Message { return render(l, changes) })
	if err == nil && slices.ContainsFunc(changes, func(c league.SettingChange) bool { return c.Takes == settings.Role }) {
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

func (r *request) openSettingsForm() (discord.Message, error) {
	return r.show(func(l *league.League) (none discord.Message, err error) {
		if l.Over() {
			return refuse("%s has finished, so its settings are fixed. `/league reopen` takes that back.", l.Name)
		}
		var named *league.Phase
		if r.text("phase") != "" {
			if named, err = l.FindPhase(r.text("phase")); err != nil {
				return none, err
			}
		}
		r.form = new(view.SettingsForm(l, named, r.text(linesOption)))
		return none, nil
	})
}

// saveSettings goes on as the command, which can wait for a yes.
func saveSettings(r *request) (discord.Message, error) {
	r.Path, r.Options = "league set", map[string]string{linesOption: r.in.Fields[view.SettingsInput]}
	if phase := r.action.Number(0); phase != 0 {
		r.Options["phase"] = strconv.Itoa(phase)
	}
	return r.setLines()
}

// setLines saves the form. Discord forgets a form once it is sent, so a refusal keeps what was typed.
func (r *request) setLines() (reply discord.Message, err error) {
	lines, err := settings.ReadLines(r.Options[linesOption])
	if err == nil {
		var assignments []settings.Assignment
		for _, line := range lines {
			setting, _ := settings.Lookup(line.Key) // ReadLines has found it
			assignments = append(assignments, r.assignment(setting, line.Value))
		}
		reply, err = r.set(assignments, view.SettingsChanged)
	}
	if refusal, refused := errors.AsType[phrase.Refusal](err); refused {
		return reply, question{text: phrase.Say("Nothing was saved.\n%s", refusal.Phrase), answers: []answer{option("Correct it", reopenOption, "true")}}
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
