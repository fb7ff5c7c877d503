package discord_test

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

func TestMenusBringTheirChoices(t *testing.T) {
	w := newWorld(t)
	next := w.intercept()
	bo := w.guild.AddMember("Bo")
	bo.SetNickname("Bolt")
	post, _ := w.box.Message(w.send(w.channel.ID, discord.Message{Rows: []discordgo.ActionsRow{
		{Components: []discordgo.MessageComponent{discordgo.SelectMenu{CustomID: "bonuses", MinValues: new(0), MaxValues: 2, Options: []discordgo.SelectMenuOption{{Label: "First blood", Value: "1"}, {Label: "Combo", Value: "2"}}}}},
		{Components: []discordgo.MessageComponent{discordgo.SelectMenu{CustomID: "players", MenuType: discordgo.UserSelectMenu, MaxValues: 3}}},
	}}))
	choose := func(menu string, entries ...string) *discord.Interaction {
		in, answer := next(func() (sandbox.Answer, error) { return w.ana.Choose(t.Context(), post, menu, entries...) })
		w.ok(w.client.Reply(t.Context(), in, hello))
		answer()
		same(t, in.CustomID, menu)
		return in
	}
	same(t, choose("bonuses", "Combo", "First blood").Values, []string{"2", "1"})
	same(t, choose("bonuses").Values, nil)
	in := choose("players", "@Bo", sandbox.BotID)
	same(t, in.Values, []string{bo.ID, sandbox.BotID})
	picked, bot := in.Resolved.Users[bo.ID], in.Resolved.Users[sandbox.BotID]
	same(t, picked.Name, "Bolt")
	same(t, []bool{picked.Member, picked.Bot, bot.Bot}, []bool{true, false, true})
}

func TestAFormKeepsALongParagraph(t *testing.T) {
	w := newWorld(t)
	next := w.intercept()
	text := strings.Repeat("rounds: é\n", discord.MaxInput/10-1) + "rounds: 10"
	in, answer := next(w.typing("/hello"))
	w.ok(w.client.OpenModal(t.Context(), in, discord.Modal{CustomID: "form", Title: "Settings", Inputs: []discordgo.TextInput{
		{CustomID: "lines", Label: "Settings", Style: discordgo.TextInputParagraph, Required: true, Value: text},
	}}))
	form := answer().Modal
	in, answer = next(func() (sandbox.Answer, error) { return w.ana.Submit(t.Context(), form, nil) })
	same(t, in.Fields["lines"], text)
	w.ok(w.client.Reply(t.Context(), in, hello))
	answer()
}

func TestAFormBringsWhatItsMenusHaveChosen(t *testing.T) {
	w := newWorld(t)
	next := w.intercept()
	bo := w.guild.AddMember("Bo")
	formats := []discordgo.SelectMenuOption{{Label: "Pauper", Value: "p"}, {Label: "Modern", Value: "m", Default: true}}
	in, answer := next(w.typing("/hello"))
	w.ok(w.client.OpenModal(t.Context(), in, discord.Modal{
		CustomID: "form", Title: "Log a game",
		Menus: []discord.Menu{
			{Label: "Format", Select: discordgo.SelectMenu{CustomID: "format", Options: formats}},
			{Label: "Opponents", Select: discordgo.SelectMenu{CustomID: "who", MenuType: discordgo.UserSelectMenu, MaxValues: 3}},
			{Label: "Judge", Select: discordgo.SelectMenu{CustomID: "judge", MenuType: discordgo.UserSelectMenu, MinValues: new(0)}},
		},
		Inputs: []discordgo.TextInput{{CustomID: "deck", Label: "Deck", Style: discordgo.TextInputShort}},
	}))
	form := answer().Modal
	if _, err := w.ana.Submit(t.Context(), form, nil); err == nil || !strings.Contains(err.Error(), "Opponents") {
		t.Errorf("a form without its required menu got %v", err)
	}
	in, answer = next(func() (sandbox.Answer, error) {
		return w.ana.Submit(t.Context(), form, map[string]string{"Opponents": "@Bo\n@Ana Lima", "Deck": "Elves"})
	})
	same(t, in.Chosen, map[string][]string{"format": {"m"}, "who": {bo.ID, w.ana.ID}, "judge": {}})
	same(t, in.Fields, map[string]string{"deck": "Elves"})
	same(t, in.Resolved.Users[bo.ID].Name, "Bo")
	w.ok(w.client.Reply(t.Context(), in, hello))
	answer()
}
