package view

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// Sentence shows a phrase of any length.
func (w Writer) Sentence(p phrase.Phrase) discord.Message {
	text := w.Phrase(p)
	if discord.Length(text) > discord.MaxContent {
		return card("", text, grey)
	}
	return plain(text)
}

// Apology is the reply to a failure that is not the user's doing.
func (w Writer) Apology(reference string) discord.Message {
	return w.Say("Sorry, something went wrong on my side. Check `/status`, then try again. "+
		"If it keeps happening, give whoever hosts me this reference: %s.", reference)
}

// Answer is a button of a question or, with picks, a menu from which several can be picked.
type Answer struct {
	Label phrase.Phrase
	Picks []Pick
}

// Pick is one line of an answer's menu.
type Pick struct {
	Label phrase.Phrase
	Value string
}

// Ask puts a question. A grave one has one answer, which is shown in red.
func (w Writer) Ask(question phrase.Phrase, draft int, answers []Answer, grave, cancellable bool) discord.Message {
	var buttons []discordgo.Button
	var menus []discordgo.ActionsRow
	for i, answer := range answers {
		if len(answer.Picks) == 0 {
			buttons = append(buttons, button(w.Printer.Text(answer.Label), discordgo.PrimaryButton, Resume, 0, draft, i))
			continue
		}
		menu := menuOf(Action{Verb: Resume, Numbers: []int{draft, i}}.String(), w.Printer.Text(answer.Label), w.menuOptions(answer.Picks))
		menu.MaxValues = len(answer.Picks)
		menus = append(menus, discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}})
	}
	if grave {
		buttons[0].Style = discordgo.DangerButton
	}
	if cancellable {
		buttons = append(buttons, button(w.label("Cancel"), discordgo.SecondaryButton, Cancel, 0, draft))
	}
	message := w.Sentence(question)
	message.Rows = append(menus, rows(buttons...)...)
	return message
}

func (w Writer) menuOptions(picks []Pick) []discordgo.SelectMenuOption {
	options := make([]discordgo.SelectMenuOption, len(picks))
	for i, pick := range picks {
		options[i] = discordgo.SelectMenuOption{Label: w.Printer.Text(pick.Label), Value: pick.Value}
	}
	return options
}

// Done confirms a moderator's change, and says what comes next.
func (w Writer) Done(l *league.League, done phrase.Phrase) discord.Message {
	return plain(lines(w.Phrase(done), w.nextStep(l), w.moderatorHint(l)))
}

// WithNote adds a paragraph to a reply, if there is room.
func WithNote(message discord.Message, note string) discord.Message {
	message.Content = clip(paragraphs(message.Content, note), discord.MaxContent)
	return message
}

// WithSentence is WithNote for a note that is not yet written out.
func (w Writer) WithSentence(message discord.Message, note phrase.Phrase) discord.Message {
	return WithNote(message, w.Phrase(note))
}

// LeagueNote names the league that a reply is about, unless name is empty.
func (w Writer) LeagueNote(name string) string { return onlyIf(name != "", w.say("-# In %s", name)) }

// InLeague says which league a reply is about, unless name is empty or an embed's title does.
func (w Writer) InLeague(message discord.Message, name string) discord.Message {
	if name != "" && len(message.Embeds) == 0 && !strings.Contains(message.Content, Text(name)) {
		message.Content = clip(lines(message.Content, w.LeagueNote(name)), discord.MaxContent)
	}
	return message
}
