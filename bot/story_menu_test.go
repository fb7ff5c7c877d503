package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

// tryChoose picks entries from the first menu whose placeholder matches a pattern, on the newest message that has one.
func (w *world) tryChoose(who, pattern string, entries ...string) (sandbox.Answer, error) {
	m, wanted := w.member(who), regexp.MustCompile(pattern)
	for _, message := range slices.Backward(w.withinReach(m)) {
		for _, menu := range message.Components() {
			if !menu.IsMenu() || !wanted.MatchString(inEnglish(menu.Placeholder)) {
				continue
			}
			for i, entry := range entries {
				for _, option := range menu.Options {
					if inEnglish(option.Label) == entry {
						entries[i] = option.Label
					}
				}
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
			values[input] = strings.TrimSuffix(s.ts.ReadFile(name), "\n")
		} else {
			values[input] = strings.ReplaceAll(value, `\n`, "\n")
		}
		s.reader.allow(values[input])
	}
	return values
}

func TestAMenuRoutesByItsCustomID(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.run("Mod", "/league create name:Duels preset:swiss")
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: w.Box.URL(), Unpaced: true})
	w.check(err)
	defer client.Close()
	_, err = client.Send(w.ctx, w.here.ID, "", discord.Message{Rows: []discordgo.ActionsRow{
		{Components: []discordgo.MessageComponent{discordgo.SelectMenu{MenuType: discordgo.StringSelectMenu, CustomID: "status:1", Placeholder: "Which fruit?",
			Options: []discordgo.SelectMenuOption{{Label: "Fig", Value: "f", Description: "Ripe"}}}}},
		{Components: []discordgo.MessageComponent{discordgo.SelectMenu{MenuType: discordgo.UserSelectMenu, CustomID: "log:1", Placeholder: "Who played?", MaxValues: 3}}},
	}})
	w.check(err)
	if got, want := w.posts(), "menu: Which fruit?\noption: Fig | Ripe\nmenu: Who played? (members) (1 to 3)\n"; !strings.HasSuffix(got, want) {
		t.Errorf("the posts are %q, and do not end in %q", got, want)
	}
	if got, want := w.shown(w.tryChoose("Ana", "fruit", "Fig")), w.run("Ana", "/status"); got != want {
		t.Errorf("the select got %q, not %q", got, want)
	}
	if got := w.shown(w.tryChoose("Ana", "^Who", "@Ben", "@Cy")); !strings.HasPrefix(got, "Only moderators") {
		t.Errorf("a player's use of a moderators' menu got %q", got)
	}
}
