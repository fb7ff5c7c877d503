package bot

import (
	"cmp"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

func register(r *request) (discord.Message, error) {
	return r.enter(true, (*league.Edit).Register)
}

func addPlayer(r *request) (discord.Message, error) {
	member, err := r.member("user")
	if err != nil {
		return discord.Message{}, err
	}
	return r.enter(false, func(e *league.Edit) (*league.Entrant, error) { return e.AddPlayer(member) })
}

func (r *request) enter(self bool, admit func(*league.Edit) (*league.Entrant, error)) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		p, err := admit(e)
		if err == nil && r.text("deck") != "" {
			err = e.SetDeck(p, r.text("deck"))
		}
		if err != nil {
			return discord.Message{}, err
		}
		return view.Joined(e.League, p, self, e.Now), nil
	})
}

// changePlayer is change for an operation on the entrant that the player option names, or on the caller.
func (r *request) changePlayer(operate func(*league.Edit, *league.Entrant) (discord.Message, error)) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		p, err := r.entrant(e.League, "player")
		if err != nil {
			return discord.Message{}, err
		}
		return operate(e, p)
	})
}

func drop(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		back := "`/register` brings them back."
		switch {
		case e.Playoff() != nil && r.Path == "drop":
			return view.Say("You have left %s. Your results stay in the standings.", e.Name), e.Drop(p, false)
		case e.Playoff() != nil:
			back = "Nobody can join during the playoff."
		case r.flag("bar"):
			back = "Only `/player add` brings them back."
		case r.Path == "drop":
			return view.Say("You have left %s. Your results stay in the standings, and `/register` brings you back.", e.Name), e.Drop(p, false)
		}
		return view.Say("%s has left %s. Their results stay in the standings. "+back, p, e.Name), e.Drop(p, r.flag("bar"))
	})
}

func skip(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		if p.Next == league.AwardedBye {
			return refuse("You have a bye next round, so there is nothing to skip.")
		}
		return view.Skipped(e.League, p), e.PlanNext(p, league.SitsOut)
	})
}

func undoSkip(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		if p.Next != league.SitsOut {
			return refuse("You have no skip to undo. If its round is already paired, ask a moderator.")
		}
		return view.Say("You play round %s after all.", len(e.Rounds)+1), e.PlanNext(p, league.Plays)
	})
}

func awardBye(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		if r.flag("cancel") {
			return view.Say("%s plays round %s like everyone else.", p, len(e.Rounds)+1), e.PlanNext(p, league.Plays)
		}
		return view.Say("%s gets a bye in round %s. The cancel option takes it back.", p, len(e.Rounds)+1), e.PlanNext(p, league.AwardedBye)
	})
}

func transfer(r *request) (discord.Message, error) {
	member, err := r.member("user")
	if err != nil {
		return discord.Message{}, err
	}
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		return view.Say("The record of %s now belongs to %s, who can use `/status` and `/report`.", p.Name, member.Name), e.Transfer(p, member)
	})
}

func deck(r *request) (discord.Message, error) {
	if r.text("deck") != "" {
		return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
			if p.Account != r.in.Caller.ID {
				return refuse("You can only name your own deck. To look one up, leave deck out.")
			}
			err := e.SetDeck(p, r.text("deck"))
			return view.Deck(e.League, p, p.Deck, true), err
		})
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		p, err := r.entrant(l, "player")
		switch {
		case err != nil:
			return discord.Message{}, err
		case p.Account == r.in.Caller.ID:
			return view.Deck(l, p, p.Deck, true), nil
		case !l.DecksVisible():
			return refuse("Decks in %s are hidden until it finishes.", l.Name)
		}
		playing := ""
		if round := l.OpenRound(); round != nil && l.TableIn(p, round.Number) != nil {
			playing = l.TableIn(p, round.Number).Seat(p.ID).Deck
		}
		return view.Deck(l, p, cmp.Or(playing, p.Deck), false), nil
	})
}

func status(r *request) (discord.Message, error) {
	past, err := r.Store.Seasons(r.ctx, r.in.GuildID, r.in.Caller.ID)
	if err != nil {
		return discord.Message{}, err
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		return view.Status(l, l.ByAccount(r.in.Caller.ID), seasonsBesides(past, l.ID), r.now), nil
	})
}

func seasonsBesides(past []storage.Season, current int64) (seasons []view.Season) {
	for _, s := range past {
		if s.League != current {
			seasons = append(seasons, view.Season{Name: s.Name, Badge: s.Badge, Rank: s.Rank, Players: s.Players})
		}
	}
	return seasons
}

func queue(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		t, err := e.ToggleQueue()
		switch p := e.ByAccount(r.in.Caller.ID); {
		case err != nil:
			return discord.Message{}, err
		case t != nil:
			return view.Seated(e.League, t, p, e.Now), nil
		default:
			return view.Queued(e.League, p, e.Now), nil
		}
	})
}

func help(r *request) (discord.Message, error) {
	// The league is sought only for its mod-role, and may well not exist.
	_, moderatesSeveral := questionIn(r.findLeague(route{moderators: true}))
	return view.Help(moderatesSeveral || r.moderates(r.League)), nil
}
