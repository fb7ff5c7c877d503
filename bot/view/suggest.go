package view

import (
	"cmp"
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// Choice is one line of an autocomplete. Its name is plain text.
func Choice(name, value string) discord.Choice {
	return discord.Choice{Name: clip(isolate(name), discord.MaxChoiceText), Value: value}
}

// Matching keeps the choices that hold what was typed, an exact value first.
func Matching(choices []discord.Choice, typed string) []discord.Choice {
	typed = phrase.Fold(strings.TrimSpace(typed))
	var exact, rest []discord.Choice
	for _, c := range choices {
		switch value := strings.ToLower(c.Value); {
		case discord.Length(c.Value) > discord.MaxChoiceText || c.Value == "":
		case value == typed:
			exact = append(exact, c)
		case strings.Contains(phrase.Fold(c.Name), typed) || strings.HasPrefix(value, typed):
			rest = append(rest, c)
		}
	}
	return append(exact, rest...)
}

// mentions reports whether some words of ours hold what was typed, in the reader's language or in that of the docs.
func (w Writer) mentions(words phrase.Phrase, typed string) bool {
	return strings.Contains(phrase.Lower(w.Printer.Text(words)+"\n"+words.String()), phrase.Lower(typed))
}

func (w Writer) droppedLabel(name string) string { return w.label("%s (dropped)", name) }

// PlayerIn is the name in the label of a suggested player, which Discord may send in place of its value.
func (w Writer) PlayerIn(label string) string {
	const anyName = "\x00"
	before, after, _ := strings.Cut(w.droppedLabel(anyName), anyName)
	label = strings.Trim(label, isolates)
	if strings.HasPrefix(label, before) && strings.HasSuffix(label, after) {
		label = strings.TrimSuffix(strings.TrimPrefix(label, before), after)
	}
	return strings.Trim(label, isolates)
}

// PlayerChoices offers the entrants whose name or username holds what was typed.
func (w Writer) PlayerChoices(entrants []*league.Entrant, typed string) []discord.Choice {
	typed = phrase.Fold(strings.TrimPrefix(w.PlayerIn(strings.TrimSpace(typed)), "@"))
	var first, rest []discord.Choice
	for _, p := range entrants {
		name := phrase.Fold(p.Name)
		label := p.Name
		if p.Left() {
			label = w.droppedLabel(p.Name)
		}
		switch {
		case p.Vacant():
		case name == typed:
			first = slices.Insert(first, 0, Choice(label, p.RecordID()))
		case len(first) < discord.MaxChoices && strings.HasPrefix(name, typed):
			first = append(first, Choice(label, p.RecordID()))
		case len(rest) < discord.MaxChoices && (strings.Contains(name, typed) || strings.Contains(strings.ToLower(p.Username), typed)):
			rest = append(rest, Choice(label, p.RecordID()))
		}
		if typed == "" && len(first) == discord.MaxChoices {
			break
		}
	}
	return append(first, rest...)
}

// ResultText is a result as one of its players would type it. A pod's loss needs the winner named as well.
func ResultText(r league.Result, side int) string {
	switch {
	case r.Drawn() && r.Scores[0].GameWins == 0:
		return "draw"
	case r.Games() != "":
		return r.GamesFor(side)
	case r.Winner() == side:
		return "win"
	}
	return "loss"
}

// SettingChoices offers the settings that can still change something, found by key or by meaning. With no phase named, each is
// read from its usual phase. Only ValueChoices shows the meaning, because a label that is picked stays in the message box.
func (w Writer) SettingChoices(l *league.League, named *league.Phase, typed string) []discord.Choice {
	var inForce, unused, rare, byMeaning []discord.Choice
	for _, setting := range settings.All() {
		phase := cmp.Or(named, l.PhaseFor(setting))
		s := l.SettingsIn(phase)
		if !l.Settable(setting, phase) {
			continue
		}
		value := w.Printer.Text(setting.Shown(s))
		if setting.Takes == settings.Chain {
			value = w.chainNames(s)
		}
		choice := Choice(setting.Key+" ("+value+")", setting.Key)
		switch {
		case len(Matching([]discord.Choice{choice}, typed)) == 0:
			if w.mentions(setting.Help, typed) {
				byMeaning = append(byMeaning, choice)
			}
		case setting.InForce(s): // there are more settings than a list holds
			inForce = append(inForce, choice)
		case setting.Rare:
			rare = append(rare, choice)
		default:
			unused = append(unused, choice)
		}
	}
	return append(Matching(slices.Concat(inForce, unused, rare), typed), byMeaning...)
}

// ValueChoices offers values for a setting: the current one with the setting's meaning, some usual ones,
// and what was typed if it is allowed.
func (w Writer) ValueChoices(setting settings.Setting, s *settings.Settings, typed string) []discord.Choice {
	if setting.Takes == settings.Chain {
		return w.chainChoices(setting, s, typed)
	}
	current := setting.Value(s)
	label := w.label("%s (now). %s", current, setting.Help)
	whole := w.label("%s (now). %s. Takes %s", current, setting.Help, setting.Allowed(s))
	if discord.Length(whole) <= discord.MaxChoiceText {
		label = whole
	}
	choices := []discord.Choice{Choice(label, current)}
	for _, example := range setting.Examples(s) {
		if example != current {
			choices = append(choices, Choice(example, example))
		}
	}
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return choices
	}
	choices = slices.DeleteFunc(choices, func(c discord.Choice) bool { return !strings.HasPrefix(c.Value, strings.ToLower(typed)) })
	if !slices.ContainsFunc(choices, func(c discord.Choice) bool { return c.Value == typed }) {
		if _, err := s.With(settings.Assignment{Key: setting.Key, Value: typed}); err == nil {
			choices = slices.Insert(choices, 0, Choice(typed, typed))
		} else if len(choices) == 0 {
			choices = append(choices, Choice(w.label("%s? It takes %s", typed, setting.Allowed(s)), typed))
		}
	}
	return slices.DeleteFunc(choices, func(c discord.Choice) bool { return discord.Length(c.Value) > discord.MaxChoiceText })
}

// chainChoices offers lists of tiebreakers, spelt out: what was typed, the current and the usual
// ones, and each way to finish the last key, which may be typed as part of its name.
func (w Writer) chainChoices(setting settings.Setting, s *settings.Settings, typed string) (choices []discord.Choice) {
	typed = phrase.Lower(typed)
	lists := append([]string{typed, setting.Value(s)}, setting.Examples(s)...)
	lists = slices.DeleteFunc(lists, func(list string) bool { return !strings.HasPrefix(list, typed) })
	last := strings.LastIndex(typed, ",") + 1
	begun := strings.TrimSpace(typed[last:])
	for _, t := range scoring.Tiebreakers() {
		if strings.HasPrefix(t.Key, begun) || w.mentions(t.Name, begun) {
			lists = append(lists, typed[:last]+t.Key)
		}
	}
	for _, list := range lists {
		with, err := s.With(settings.Assignment{Key: setting.Key, Value: list})
		if err != nil {
			continue
		}
		value := setting.Value(&with)
		label := value
		if value == setting.Value(s) {
			label = w.label("%s (now)", value)
		}
		if choice := Choice(label+" · "+w.chainNames(&with), value); !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	if len(choices) == 0 {
		choices = append(choices, Choice(w.label("%s? Type part of a tiebreaker's name, with commas between several", typed), typed))
	}
	return Matching(choices, "")
}

func (w Writer) chainNames(s *settings.Settings) string {
	var names []string
	for _, key := range s.Tiebreakers {
		t, _ := scoring.Lookup(key)
		names = append(names, w.Printer.Text(t.Name))
	}
	return cmp.Or(strings.Join(names, ", "), w.label("no tiebreakers"))
}

// ResultChoices spells out the usual results: a player's own, or those of a moderator's ruling on someone.
func (w Writer) ResultChoices(l *league.League, ruling bool) (choices []discord.Choice) {
	const side, opponent = 1, 2
	for _, r := range league.Choices(l.SettingsInPlay(), []int{side, opponent}, league.Typed{Side: side}) {
		var label string
		switch won, games := r.Winner() == side, r.GamesFor(side); {
		case r.Drawn() || !ruling && (won || games != ""):
			label = w.Printer.Text(ResultLabel(l, r, side))
		case !ruling:
			label = w.label("I lost")
		case won && games == "":
			label = w.label("They won")
		case won:
			label = w.label("They won %s", games)
		case games == "":
			label = w.label("They lost")
		default:
			label = w.label("They lost %s", games)
		}
		choices = append(choices, Choice(label, ResultText(r, side)))
	}
	if ruling {
		choices = append(choices,
			Choice(w.label("They forfeit"), "forfeit"),
			Choice(w.label("They missed the round"), "missed"),
			Choice(w.label("No winner: a loss for all"), "no-winner"),
		)
	}
	return choices
}
