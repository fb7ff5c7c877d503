package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
)

// button is for a verb that changes nothing in a league.
func button(label string, style discordgo.ButtonStyle, verb Verb, league int64, numbers ...int) discordgo.Button {
	return buttonFor(label, style, Action{Verb: verb, League: league, Numbers: numbers})
}

func deedButton(label string, style discordgo.ButtonStyle, verb Verb, l *league.League, numbers ...int) discordgo.Button {
	return buttonFor(label, style, deed(verb, l, numbers...))
}

func buttonFor(label string, style discordgo.ButtonStyle, action Action) discordgo.Button {
	return discordgo.Button{Label: clip(isolate(label), discord.MaxButtonLabel), Style: style, CustomID: action.String()}
}

// rows lays buttons out in as few rows as Discord allows.
func rows(buttons ...discordgo.Button) []discordgo.ActionsRow {
	var all []discordgo.ActionsRow
	for row := range slices.Chunk(buttons, discord.MaxButtons) {
		components := make([]discordgo.MessageComponent, len(row))
		for i, b := range row {
			components[i] = b
		}
		all = append(all, discordgo.ActionsRow{Components: components})
	}
	return all[:min(len(all), discord.MaxRows)]
}

func (w Writer) joinButton(l *league.League) []discordgo.Button {
	if l.PastRegularPlay() || l.EntryClosed() {
		return nil
	}
	return []discordgo.Button{deedButton(w.label("Join"), discordgo.SuccessButton, Join, l)}
}

func (w Writer) statusButton(l *league.League) discordgo.Button {
	return button(w.label("My table"), discordgo.PrimaryButton, ShowStatus, l.ID)
}

// whyButton explains an entrant's rank or, with 0, that of whoever presses it.
func (w Writer) whyButton(l *league.League, entrant int) discordgo.Button {
	return button(w.label("Why this rank?"), discordgo.SecondaryButton, ShowWhy, l.ID, entrant, 0)
}

func (w Writer) undoSkipButton(l *league.League) discordgo.Button {
	return deedButton(w.label("Undo skip"), discordgo.SecondaryButton, UndoSkip, l, l.LastRound()+1)
}

// standingsButton opens the present table. Page 0 is that of whoever presses it.
func (w Writer) standingsButton(l *league.League, page int) discordgo.Button {
	return button(w.label("Standings"), discordgo.SecondaryButton, ShowStandings, l.ID, 0, page)
}

func menuOf(customID, placeholder string, options []discordgo.SelectMenuOption) discordgo.SelectMenu {
	for i, option := range options {
		options[i].Label = clip(isolate(option.Label), discord.MaxChoiceText)
		options[i].Description = clip(isolate(option.Description), discord.MaxChoiceText)
	}
	return discordgo.SelectMenu{
		MenuType: discordgo.StringSelectMenu, CustomID: customID,
		Placeholder: clip(isolate(placeholder), discord.MaxChoiceText), Options: options,
	}
}

func menuRow(action Action, placeholder string, options []discordgo.SelectMenuOption) discordgo.ActionsRow {
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menuOf(action.String(), placeholder, options)}}
}
