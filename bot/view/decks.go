package view

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// Deck shows a player's deck to someone who may see it.
func (w Writer) Deck(l *league.League, p *league.Entrant, text string, own bool) discord.Message {
	switch {
	case own:
		return plain(w.ownDeck(l, p))
	case text == "":
		return w.Say("%s has not named a deck.", p)
	}
	return w.Say("%s plays %s", p, markup(deck(text)))
}

func (w Writer) ownDeck(l *league.League, p *league.Entrant) string {
	switch {
	case p.Deck == "" && l.Over():
		return w.say("You did not name a deck.")
	case p.Deck == "":
		return w.say("You have not named a deck. Add a name or a link: `/deck deck:Mono Red`.")
	case l.Over():
		return w.say("Your deck: %s", markup(deck(p.Deck)))
	}
	seen, change := w.say("Others see it once the league finishes."), w.say("A change applies from your next table.")
	if l.DecksVisible() {
		seen = w.say("Others can see it.")
	}
	if l.DeckLocked(p) {
		change = w.say("It is locked for the season.")
	} else if l.Settings().DeckRule == settings.DeckLocked {
		change = w.say("You can change it until your first table.")
	}
	return lines(w.say("Your deck: %s", markup(deck(p.Deck))), seen+" "+change)
}

// decksPerPage fit a message even with the longest names and decks.
const decksPerPage = 8

// Decks is a page of the decks that a viewer may see, after their own. The viewer is nil if they have not joined.
func (w Writer) Decks(l *league.League, viewer *league.Entrant, page int) discord.Message {
	own := ""
	if viewer != nil {
		own = w.ownDeck(l, viewer)
	}
	if !l.DecksVisible() {
		return plain(lines(own, w.say("The other decks in %s are hidden until it finishes.", l.Name)))
	}
	players := slices.DeleteFunc(slices.Clone(l.Entrants()), func(p *league.Entrant) bool {
		return l.DeckShown(p) == "" || p.Status == league.StandIn
	})
	if len(players) == 0 {
		return plain(lines(own, w.say("Nobody in %s has named a deck.", l.Name)))
	}
	slices.SortStableFunc(players, func(a, b *league.Entrant) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	p := w.turnTo(page, len(players), decksPerPage, -1)
	list := listing{Writer: w, title: titled(l.Name, w.label("Decks")), head: own, colour: blue}
	for _, player := range players[p.from:p.to] {
		list.items = append(list.items, "**"+Text(clip(player.Name, phoneWidth))+"**: "+deck(l.DeckShown(player)))
	}
	return p.finish(list.page(), ShowDecks, l, 0)
}

// The inputs of JoinForm.
const (
	DeckInput   = "deck"
	HandleInput = "handle"
)

// JoinForm asks for the deck that a league needs of whoever joins.
func (w Writer) JoinForm(l *league.League) discord.Modal {
	label := w.label("Your deck: a name or a link")
	if l.Settings().DeckRule == settings.DeckLocked {
		label = w.label("Your deck for the season: a name or a link")
	}
	return discord.Modal{
		CustomID: deed(JoinWithDeck, l).String(),
		Title:    w.label("Join with your deck"),
		Inputs: []discordgo.TextInput{
			{
				CustomID: DeckInput, Label: label, Placeholder: w.label("Mono Red"),
				MaxLength: league.MaxDeckLength, Style: discordgo.TextInputShort, Required: true,
			},
			{
				CustomID: HandleInput, Label: w.label("Arena, MTGO or SpellTable name, if any"),
				MaxLength: league.MaxHandleLength, Style: discordgo.TextInputShort,
			},
		},
	}
}

// JoinedWith says what was saved of the details given on joining, and what else is special about a player.
func (w Writer) JoinedWith(l *league.League, p *league.Entrant, given roster.Details) string {
	var notes []string
	if given.Deck != "" {
		notes = append(notes, w.say("Deck: %s", markup(deck(p.Deck))))
	}
	if given.Handle != "" && p.Handle == "" {
		notes = append(notes, w.say("The handle is taken away."))
	} else if given.Handle != "" {
		notes = append(notes, w.say("Handle, which opponents see: %s", p.Handle))
	}
	if p.WalkIn {
		notes = append(notes, w.say("As a walk-in they cannot answer a report, so a moderator confirms where no other member is "+
			"at the table. `/player merge` gives their records to a member."))
	}
	if !l.OpenPlay() && l.LimitReached(p) == league.AllLosses {
		notes = append(notes, w.say("Missed rounds count as losses, so %s has reached max-losses and is not paired.", p))
	}
	return lines(notes...)
}
