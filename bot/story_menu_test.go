package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"podium/bot/sandbox"
)

// tryChoose picks entries from the first menu whose placeholder matches a pattern, on the newest message that has one.
func (w *world) tryChoose(who, pattern string, entries ...string) (sandbox.Answer, error) {
	m, wanted := w.member(who), regexp.MustCompile(pattern)
	for _, message := range slices.Backward(w.withinReach(m)) {
		for _, menu := range message.Components() {
			if !menu.IsMenu() || !wanted.MatchString(menu.Placeholder) {
				continue
			}
			for _, entry := range entries {
				if name, named := strings.CutPrefix(entry, "@"); named && menu.Type == sandbox.UserSelect {
					w.member(name)
				}
			}
			return w.tap(m, func() (sandbox.Answer, error) { return m.Choose(w.ctx, message, menu.CustomID, entries...) })
		}
	}
	return sandbox.Answer{}, fmt.Errorf("%s sees no menu %q", who, pattern)
}

// renderMenu is a line for a menu, and one for each of its options or of the members that it begins with.
func (w *world) renderMenu(menu sandbox.Component) string {
	out := "menu: " + menu.Placeholder
	if menu.Type == sandbox.UserSelect {
		out += " (members)"
	}
	if least, most := menu.Takes(); least != 1 || most != 1 {
		out += fmt.Sprintf(" (%d to %d)", least, most)
	}
	if menu.Disabled {
		out += " (disabled)"
	}
	for _, option := range menu.Options {
		out += "\noption: " + option.Label
		if option.Description != "" {
			out += " | " + option.Description
		}
		if option.Default {
			out += " (chosen)"
		}
	}
	for _, member := range menu.DefaultValues {
		out += "\noption: @" + w.nameOf(member.ID) + " (chosen)"
	}
	return out + "\n"
}

// typed reads the INPUT=VALUE arguments of submit.
func (s *story) typed(args []string) map[string]string {
	values := pairs(args)
	for input, value := range values {
		if name, inFile := strings.CutPrefix(value, "file:"); inFile {
			values[input] = s.ts.ReadFile(name)
		} else {
			values[input] = strings.ReplaceAll(value, `\n`, "\n")
		}
	}
	return values
}
