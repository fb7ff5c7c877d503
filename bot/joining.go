package bot

import (
	"errors"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/roster"
)

func (r *request) details() roster.Details {
	return roster.Details{Deck: r.text("deck"), Handle: r.text("handle")}
}

func register(r *request) (discord.Message, error) {
	return r.enter(true, func(e *league.Edit) (*league.Entrant, error) { return roster.Join(e, r.details()) })
}

// joinButton opens a form where the league asks for a deck.
func joinButton(r *request) (discord.Message, error) {
	reply, err := register(r)
	if _, needed := errors.AsType[roster.NeedsDeck](err); !needed {
		return reply, err
	}
	return r.show(func(l *league.League) (none discord.Message, err error) {
		r.form = new(r.view.JoinForm(l))
		return none, nil
	})
}

func joinWithDeck(r *request) (discord.Message, error) {
	r.Options = map[string]string{"deck": r.in.Fields[view.DeckInput], "handle": r.in.Fields[view.HandleInput]}
	return register(r)
}

func addPlayer(r *request) (reply discord.Message, err error) {
	newcomer := league.Member{Name: r.text("name")}
	switch {
	case (r.text("user") == "") == (newcomer.Name == ""):
		return refuse("Give either a user, for a member of this server, or a name, for a walk-in.")
	case unmention(newcomer.Name) != newcomer.Name:
		return refuse("That is a member of this server. Pick them with the user option.")
	case newcomer.Name == "":
		if newcomer, err = r.member("user"); err != nil {
			return reply, err
		}
	}
	return r.enter(false, func(e *league.Edit) (*league.Entrant, error) { return roster.Add(e, newcomer, r.details()) })
}

func (r *request) enter(self bool, admit func(*league.Edit) (*league.Entrant, error)) (discord.Message, error) {
	var p *league.Entrant
	return r.change(func(e *league.Edit) (err error) {
		p, err = admit(e)
		return err
	}, func(l *league.League) discord.Message {
		return view.WithNote(r.view.Joined(l, p, self), r.view.JoinedWith(l, p, r.details()))
	})
}
