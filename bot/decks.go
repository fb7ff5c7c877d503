package bot

import (
	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
)

func deck(r *request) (discord.Message, error) {
	switch {
	case r.text("deck") != "":
		return nameDeck(r)
	case r.text("player") == "":
		return listDecks(r)
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		p, err := r.entrant(l, "player")
		switch {
		case err != nil:
			return discord.Message{}, err
		case p.Account == r.in.Caller.ID:
			return r.view.Deck(l, p, p.Deck, true), nil
		case !l.DecksVisible():
			return refuse("Decks in %s are hidden until it finishes.", l.Name)
		}
		return r.view.Deck(l, p, l.DeckShown(p), false), nil
	})
}

func nameDeck(r *request) (discord.Message, error) {
	correcting := r.text("player") != "" && r.moderates(r.League)
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		switch {
		case correcting:
			return roster.CorrectDeck(e, p, r.text("deck"))
		case p.Account != r.in.Caller.ID:
			return phrase.Refuse("You can only name your own deck. To look one up, leave deck out.")
		}
		return roster.SetDeck(e, p, r.text("deck"))
	}, func(l *league.League, p *league.Entrant) discord.Message {
		return r.view.Deck(l, p, p.Deck, p.Account == r.in.Caller.ID)
	})
}

func listDecks(r *request) (discord.Message, error) {
	page := r.action.Number(1)
	if r.action.Verb != view.ShowDecks {
		page = 0
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.view.Decks(l, l.ByAccount(r.in.Caller.ID), page), nil
	})
}
