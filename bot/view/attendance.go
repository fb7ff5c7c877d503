package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/internal/lists"
	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/roster"
)

// NewcomersInput is the input of the form of Who is here? that takes names.
const NewcomersInput = "newcomers"

// attendanceButton is for moderators.
func (w Writer) attendanceButton(l *league.League) []discordgo.Button {
	if roster.CheckEntry(l) != nil {
		return nil
	}
	return []discordgo.Button{deedButton(w.label("Who is here?"), discordgo.SecondaryButton, AskWhoIsHere, l)}
}

// WhoIsHere is a form with a menu for each 25 of the first regulars, and room for more names.
func (w Writer) WhoIsHere(l *league.League, regulars []league.Person) discord.Modal {
	const menus, mostTyped = discord.MaxRows - 1, 4000
	form := discord.Modal{CustomID: deed(TakeAttendance, l).String(), Title: w.label("Who is here?")}
	for some := range slices.Chunk(regulars[:min(len(regulars), menus*discord.MaxChoices)], discord.MaxChoices) {
		options := make([]discordgo.SelectMenuOption, len(some))
		for i, person := range some {
			options[i] = discordgo.SelectMenuOption{Label: person.Name, Value: person.PersonID()}
		}
		label := w.label("Regulars")
		if before := len(form.Menus) * discord.MaxChoices; before > 0 {
			label = w.label("Regulars %s to %s", before+1, before+len(some))
		}
		menu := menuOf(fmt.Sprint("regulars-", len(form.Menus)+1), w.label("Tick who is here"), options)
		menu.MinValues, menu.MaxValues = new(0), len(options)
		form.Menus = append(form.Menus, discord.Menu{Label: label, Select: menu})
	}
	form.Inputs = []discordgo.TextInput{{
		CustomID: NewcomersInput, Label: w.label("Anyone else"), Placeholder: w.label("Names, with commas between"),
		MaxLength: mostTyped, Style: discordgo.TextInputParagraph,
	}}
	return form
}

// Arrived is the reply to entering several people. It lists the newcomers, so that a misspelt name is noticed.
func (w Writer) Arrived(l *league.League, arrivals, newcomers []roster.Arrival) discord.Message {
	head := w.say("%s {player is|players are} in **%s**: %s.", len(arrivals), l.Name, arrivalNames(arrivals))
	if l.SigningUp() {
		head = w.say("%s {player is|players are} in for %s of **%s**: %s.", len(arrivals), l.NextBatch().Name(), l.Name, arrivalNames(arrivals))
	}
	text := lines(head, w.Aliases(arrivals), onlyIf(len(newcomers) > 0, w.say("New to me: %s.", arrivalNames(newcomers))), w.nextStep(l))
	buttons := w.attendanceButton(l)
	if len(l.Claimed()) > 0 {
		buttons = append(buttons, w.reviewButton(l))
	}
	if discord.Length(text) > discord.MaxContent {
		return card("", text, grey, buttons...)
	}
	return plain(text, buttons...)
}

const mostArrivalsNamed = 40

func arrivalNames(arrivals []roster.Arrival) phrase.Phrase {
	return games.Some(arrivals, mostArrivalsNamed, func(who roster.Arrival) phrase.Phrase { return phrase.Say("%s", phrase.Shorten(who.Name, 30)) })
}

// Aliases says whom the names mean that are not their people's own.
func (w Writer) Aliases(arrivals []roster.Arrival) string {
	var said []string
	for _, who := range arrivals {
		if who.UnderAnotherName() && len(said) < mostArrivalsNamed/4 {
			said = append(said, w.say("%s is %s.", who.As, Told(who.Member)))
		}
	}
	return inLine(said...)
}

// signUpPost counts who is in for the next round. The pings follow it, for those who have yet to say.
func (w Writer) signUpPost(l *league.League, p league.Post) []Piece {
	if !takesSignUps(l, p) {
		return pieces(w.Say("-# Sign-up for round %s has closed.", p.Round))
	}
	in, next := l.SelectEntrants().Count(func(p *league.Entrant) bool { return p.Status == league.Active && l.SignedUp(p) }), l.NextBatch()
	all := pieces(card(titled(l.Name, w.label("Sign-up")), lines(
		w.say("Press **I'm in** to be paired in %s. Whoever does not sits it out, with no strike.", next.Name()),
		w.nextStep(l),
		w.say("In so far: %s.", in)), blue, append([]discordgo.Button{w.signUpButton(l)}, w.attendanceButton(l)...)...))
	missing := lists.Filter(p.Players, func(id int) bool { return l.MustSignUp(l.Entrant(id)) })
	if len(missing) == 0 {
		return all
	}
	return append(all, aside(pingingSome(l, p.Players, missing, w.say("Are you in for %s?", next.Name()), w.signUpButton(l)))...)
}

func takesSignUps(l *league.League, p league.Post) bool {
	return l.SigningUp() && p.Round == l.LastRound()+1
}

func (w Writer) signUpButton(l *league.League) discordgo.Button {
	return deedButton(w.label("I'm in"), discordgo.SuccessButton, Join, l)
}

// signUpState says whether a player is in for the next round, where they have to say so.
func (w Writer) signUpState(l *league.League, p *league.Entrant) string {
	switch {
	case l.MustSignUp(p):
		return w.say("You have not signed up for %s. Press **I'm in** to be paired, or you sit it out.", l.NextBatch().Name())
	case l.SigningUp() && l.SignedUp(p):
		return w.say("You are in for %s.", l.NextBatch().Name())
	}
	return ""
}
