package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
)

func (w Writer) logGameButton(l *league.League) []discordgo.Button {
	if !l.OpenPlay() || l.PastRegularPlay() || l.Season.Over {
		return nil
	}
	return []discordgo.Button{deedButton(w.label("Log a game"), discordgo.PrimaryButton, LogGame, l)}
}

// mostOpponents are those in the largest pod.
const mostOpponents = 4

// WhoDidYouPlay is the member picker that Log a game opens.
func (w Writer) WhoDidYouPlay(l *league.League) discord.Message {
	menu := discordgo.SelectMenu{
		MenuType: discordgo.UserSelectMenu, CustomID: deed(PickOpponents, l).String(), Placeholder: w.label("Who did you play?"),
		MinValues: new(l.Settings().SmallestTable() - 1), MaxValues: 1,
	}
	text, walkIns := w.say("Pick your opponent."), ""
	if l.Settings().Pods() {
		text, menu.MaxValues = w.say("Pick the others in your pod."), mostOpponents
	}
	if slices.ContainsFunc(l.Entrants(), func(p *league.Entrant) bool { return p.WalkIn }) {
		walkIns = w.say("-# For a game with a walk-in, use `/report` and its walk-in option.")
	}
	message := plain(lines(text, walkIns))
	message.Rows = []discordgo.ActionsRow{{Components: []discordgo.MessageComponent{menu}}}
	return message
}
