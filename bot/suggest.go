package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/outbox"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
	"podium/league/rules/settings"
	"podium/storage"
)

// suggestions has, for some of a command's options, the choices for what was typed.
type suggestions map[string]func(r *request, typed string) ([]discord.Choice, error)

// suggesters has, for each option that autocompletes from its league, the choices for what was typed.
// An option that does so in only one command is listed after that command's path.
var suggesters = map[string]func(r *request, l *league.League, typed string) []discord.Choice{
	"player":      suggestPlayers,
	"bonus name":  suggestBonuses,
	"versus":      suggestPlayers,
	"seeds":       suggestPlayerList,
	"cut advance": suggestPlayerList,
	"opponents":   suggestPlayerList,
	"walk-in":     suggestWalkIns,
	"winner":      suggestWinners,
	"second":      suggestWinners,
	"third":       suggestWinners,
	"fourth":      suggestWinners,
	"out":         suggestPlayerList,
	"result":      suggestResults,
	"setting": func(r *request, l *league.League, typed string) []discord.Choice {
		named, _ := l.FindPhase(r.text("phase"))
		return r.view.SettingChoices(l, named, typed)
	},
	"value": suggestValues,
	"phase": suggestPhases,
	"timezone": func(_ *request, l *league.League, typed string) []discord.Choice {
		return asChoices(calendar.SuggestZones(cmp.Or(typed, l.Zone))...)
	},
	"pairings":  suggestSchedules,
	"standings": suggestSchedules,
	"time": func(_ *request, l *league.League, typed string) []discord.Choice {
		if l.OpenRound().OnClock() {
			return withTyped(typed, asChoices("5 minutes", "10 minutes", "15 minutes"))
		}
		return withTyped(typed, asChoices("1 day", "2 days", "3 days", "1 week"))
	},
}

func suggesterKey(path, option string) string {
	if suggesters[path+" "+option] != nil {
		return path + " " + option
	}
	return option
}

// suggest answers an autocomplete. It offers nothing that the command itself would refuse to show.
func (r *request) suggest() {
	var choices []discord.Choice
	err := outbox.Guarded(func() (err error) {
		choices, err = r.choices(r.Options[r.in.Focused])
		return err
	})
	if err != nil {
		r.Log.Error("cannot make suggestions", "command", r.Path, "option", r.in.Focused, "server", r.in.GuildID, "error", err)
	}
	r.noteUnanswered(r.Discord.Suggest(r.ctx, r.in, choices))
	r.Acknowledged(time.Since(r.in.Received))
}

func (r *request) choices(typed string) (choices []discord.Choice, err error) {
	if r.in.Focused == "league" {
		return r.suggestLeagues(typed)
	}
	chosen, suggester := commands[r.Path], suggesters[suggesterKey(r.Path, r.in.Focused)]
	if suggest := chosen.suggest[r.in.Focused]; suggest != nil {
		return r.suggestInTime(chosen, suggest, typed)
	}
	if admitted := suggester != nil && chosen.scope != noLeague && r.admit(chosen) == nil; !admitted {
		return withTyped(typed, nil), r.orUnread(nil) // the command will ask which league, or say why not
	}
	if setting, _ := settings.Lookup(r.text("setting")); r.in.Focused == "value" && setting.Takes == settings.Role {
		return r.suggestRoles(typed)
	} else if r.in.Focused == "value" && setting.Takes == settings.Circuit {
		choices, err = suggestCircuits(r, typed)
		return withTyped(typed, append(choices, asChoices(settings.Off)...)), err
	}
	err = r.Store.Read(r.ctx, r.League, func(l *league.League) error {
		choices = suggester(r, l, typed)
		return nil
	})
	return choices, err
}

// suggestInTime offers nothing where the command would refuse or ask, or where its work is too slow for Discord.
// What the work has read by then stays cached.
func (r *request) suggestInTime(
	chosen route, suggest func(*request, string) ([]discord.Choice, error), typed string,
) ([]discord.Choice, error) {
	const patience = 2 * time.Second
	if chosen.managers && !r.moderates(0) {
		return nil, nil
	}
	whole := r.ctx
	limited, cancel := context.WithTimeout(whole, patience)
	defer cancel()
	r.ctx = limited
	choices, err := suggest(r, typed)
	r.ctx = whole
	_, refused := errors.AsType[phrase.Refusal](err)
	if _, asked := questionIn(err); refused || asked || errors.Is(err, fair.ErrBusy) || err != nil && limited.Err() != nil {
		return withTyped(typed, nil), nil
	}
	return choices, err
}

// readLabels turns a suggestion's label back into its value. Discord sends the label when a
// command is pasted, or edited after the suggestion was picked.
func (r *request) readLabels() {
	for _, option := range []string{"result", "setting", "value", "pairings", "standings"} {
		if text := r.text(option); strings.Contains(text, " ") {
			firstWord, _, _ := strings.Cut(text, " ")
			r.holds(r.League, func(l *league.League) bool {
				for _, choice := range append(suggesters[option](r, l, ""), suggesters[option](r, l, firstWord)...) {
					if choice.Name == text {
						r.Options[option] = choice.Value
					}
				}
				return true
			})
		}
	}
}

func (r *request) suggestLeagues(typed string) ([]discord.Choice, error) {
	all, err := r.Store.Leagues(r.ctx, r.in.GuildID)
	typed = strings.ToLower(phrase.OneLine(typed))
	all = only(all, func(l storage.Summary) bool {
		return strings.Contains(strings.ToLower(r.labelOf(l)), typed) || handleOf(l) == typed
	})
	all = slices.Concat(only(all, func(l storage.Summary) bool { return !l.Over }), only(all, func(l storage.Summary) bool { return l.Over }))
	var choices []discord.Choice
	all = r.visible(all[:min(len(all), 2*discord.MaxChoices)])
	for i, label := range r.labels(all) {
		choices = append(choices, view.Choice(label, handleOf(all[i])))
	}
	return choices, err
}

func (r *request) suggestRoles(typed string) ([]discord.Choice, error) {
	roles, err := r.Discord.Roles(r.ctx, r.in.GuildID)
	choices := asChoices("off")
	for _, role := range roles {
		if role.ID != r.in.GuildID {
			choices = append(choices, view.Choice("@"+role.Name, role.ID))
		}
	}
	return view.Matching(choices, typed), err
}

func asChoices(values ...string) (choices []discord.Choice) {
	for _, value := range values {
		choices = append(choices, view.Choice(value, value))
	}
	return choices
}

// withTyped offers the examples that match, or else what was typed, so that the list never looks like a refusal.
func withTyped(typed string, examples []discord.Choice) []discord.Choice {
	if matching := view.Matching(examples, typed); len(matching) > 0 {
		return matching
	}
	return view.Matching(asChoices(phrase.OneLine(typed)), "")
}

func suggestPlayers(r *request, l *league.League, typed string) []discord.Choice {
	return r.view.PlayerChoices(l.Entrants(), typed)
}

func suggestPlayerList(r *request, l *league.League, typed string) []discord.Choice {
	return r.completeList(l.Entrants(), typed)
}

func suggestWalkIns(r *request, l *league.League, typed string) []discord.Choice {
	return r.completeList(slices.DeleteFunc(slices.Clone(l.Entrants()), func(p *league.Entrant) bool { return !p.WalkIn }), typed)
}

func (r *request) completeList(players []*league.Entrant, typed string) []discord.Choice {
	return completeLast(typed, func(begun string) []discord.Choice { return r.view.PlayerChoices(players, begun) })
}

// completeLast completes the last of several names with commas between.
func completeLast(typed string, complete func(begun string) []discord.Choice) []discord.Choice {
	last := strings.LastIndex(typed, ",") + 1
	choices := complete(typed[last:])
	for i, choice := range choices {
		choices[i] = view.Choice(typed[:last]+choice.Name, typed[:last]+choice.Value)
	}
	return view.Matching(choices, "")
}

// suggestWinners offers those who may have been at the table.
func suggestWinners(r *request, l *league.League, typed string) []discord.Choice {
	if r.Path != "report" {
		return suggestPlayers(r, l, typed)
	}
	choices := []discord.Choice{view.Choice(r.view.Printer.Text(phrase.Say("Me")), r.in.Caller.ID)}
	for _, option := range opponentOptions {
		if account := r.text(option); account != "" {
			name := cmp.Or(r.Users[account].Name, r.view.Printer.Text(phrase.Say("The player in %s", phrase.Key(option))))
			if p := l.ByAccount(account); p != nil {
				name = p.Name
			}
			choices = append(choices, view.Choice(name, account))
		}
	}
	for name := range strings.SplitSeq(r.text("walk-in"), ",") {
		if walkIn, err := l.Find(r.nameIn(name)); err == nil {
			choices = append(choices, view.Choice(walkIn.Name, walkIn.RecordID()))
		}
	}
	p := l.ByAccount(r.in.Caller.ID)
	if p == nil || len(choices) > 1 {
		return view.Matching(choices, typed)
	}
	players := []*league.Entrant{p}
	for _, t := range l.Reportable(p) {
		for _, id := range t.Present() {
			if !slices.Contains(players, l.Entrant(id)) {
				players = append(players, l.Entrant(id))
			}
		}
	}
	return r.view.PlayerChoices(players, typed)
}

func suggestResults(r *request, l *league.League, typed string) []discord.Choice {
	return withTyped(typed, r.view.ResultChoices(l, r.Path != "report"))
}

func suggestValues(r *request, l *league.League, typed string) []discord.Choice {
	setting, err := settings.Lookup(r.text("setting"))
	if err != nil {
		return nil
	}
	if setting.Takes == settings.Date {
		return withTyped(typed, asChoices("in 1 week", "in 4 weeks", "in 8 weeks", "off"))
	}
	return r.view.ValueChoices(setting, l.SettingsIn(r.phaseFor(l, setting)), typed)
}

func suggestPhases(r *request, l *league.League, typed string) (choices []discord.Choice) {
	phases := l.PhasesWithPlayoff()
	if r.Path != "league set" {
		phases = l.Phases()
	}
	for _, phase := range phases {
		choices = append(choices, view.Choice(phase.Name, phase.Name))
	}
	return view.Matching(choices, typed)
}

func suggestSchedules(r *request, _ *league.League, typed string) []discord.Choice {
	choices := withTyped(typed, asChoices("mon 19:00", "sunday 8pm", "every 2 weeks sunday 8pm", "daily 09:00", "off"))
	for i, choice := range choices {
		text, _, unclear := calendar.ReadSchedule(choice.Value, time.UTC)
		if schedule, err := calendar.Parse(text, time.UTC, r.now); unclear == nil && err == nil {
			choices[i] = view.Choice(choice.Value+" ("+r.view.Printer.Text(schedule.Describe())+")", choice.Value)
		}
	}
	return choices
}
