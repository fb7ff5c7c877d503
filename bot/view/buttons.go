package view

import (
	"slices"

	"podium/bot/discord"
	"podium/league"
)

// button is for a verb that changes nothing in a league.
func button(label string, style discord.ButtonStyle, verb Verb, league int64, numbers ...int) discord.Button {
	return buttonFor(label, style, Action{Verb: verb, League: league, Numbers: numbers})
}

func deedButton(label string, style discord.ButtonStyle, verb Verb, l *league.League, numbers ...int) discord.Button {
	return buttonFor(label, style, deed(verb, l, numbers...))
}

func buttonFor(label string, style discord.ButtonStyle, action Action) discord.Button {
	return discord.Button{Label: clip(isolate(label), discord.MaxButtonLabel), Style: style, CustomID: action.String()}
}

// rows lays buttons out in as few rows as Discord allows.
func rows(buttons ...discord.Button) []discord.Row {
	var all []discord.Row
	for row := range slices.Chunk(buttons, discord.MaxButtons) {
		all = append(all, discord.Row{Buttons: row})
	}
	return all[:min(len(all), discord.MaxRows)]
}

func joinButton(l *league.League) []discord.Button {
	if l.PastRegularPlay() {
		return nil
	}
	return []discord.Button{deedButton("Join", discord.Success, Join, l)}
}

func statusButton(l *league.League) discord.Button {
	return button("My table", discord.Primary, ShowStatus, l.ID)
}

func undoSkipButton(l *league.League) discord.Button {
	return deedButton("Undo skip", discord.Secondary, UndoSkip, l, l.LastRound()+1)
}

// standingsButton opens the present table. Page 0 is that of whoever presses it.
func standingsButton(l *league.League, page int) discord.Button {
	return button("Standings", discord.Secondary, ShowStandings, l.ID, 0, page)
}
