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

func (r *request) enter(self bool, admit func(*league.Edit) (*league.Entrant, error)) (discord.Message, error) {
	var p *league.Entrant
	return r.change(func(e *league.Edit) (err error) {
		p, err = admit(e)
		return err
	}, func(l *league.League) discord.Message {
		return view.WithNote(r.view.Joined(l, p, self), r.view.JoinedWith(l, p, r.details()))
	})
}
