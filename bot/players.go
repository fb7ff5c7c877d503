package bot

import (
	"cmp"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/board"
	"podium/league/phrase"
	"podium/storage"
)

func register(r *request) (discord.Message, error) {
	return r.enter(true, (*league.Edit).Register)
}

func addPlayer(r *request) (discord.Message, error) {
	if (r.text("user") == "") == (r.text("name") == "") {
		return refuse("Give either a user, for a member of this server, or a name, for a walk-in.")
	}
	if name := r.text("name"); unmention(name) != name {
		return refuse("That is a member of this server. Pick them with the user option.")
	} else if name != "" {
		return r.enter(false, func(e *league.Edit) (*league.Entrant, error) { return e.AddWalkIn(name) })
	}
	member, err := r.member("user")
	if err != nil {
		return discord.Message{}, err
	}
	return r.enter(false, func(e *league.Edit) (*league.Entrant, error) { return e.AddPlayer(member) })
}

func (r *request) enter(self bool, admit func(*league.Edit) (*league.Entrant, error)) (discord.Message, error) {
	var p *league.Entrant
	return r.change(func(e *league.Edit) (err error) {
		if p, err = admit(e); err != nil || r.text("deck") == "" {
			return err
		}
		return e.SetDeck(p, r.text("deck"))
	}, func(l *league.League) discord.Message { return view.Joined(l, p, self) })
}

// changePlayer is change for an operation on the entrant that the player option names, or on the caller.
func (r *request) changePlayer(operate func(*league.Edit, *league.Entrant) error, render func(*league.League, *league.Entrant) discord.Message) (discord.Message, error) {
	var p *league.Entrant
	return r.change(func(e *league.Edit) (err error) {
		if p, err = r.entrant(e.League, "player"); err != nil {
			return err
		}
		return operate(e, p)
	}, func(l *league.League) discord.Message { return render(l, p) })
}

func drop(r *request) (discord.Message, error) {
	var skipping bool
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		skipping = p.Next == league.SitsOut
		return e.Drop(p, r.flag("bar"))
	}, func(l *league.League, p *league.Entrant) discord.Message {
		return view.Dropped(l, p, r.Path == "drop", skipping)
	})
}

func skip(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		if p.Next == league.AwardedBye {
			return phrase.Refuse("You have a bye next round, so there is nothing to skip.")
		}
		return e.PlanNext(p, league.SitsOut)
	}, view.Skipped)
}

func undoSkip(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		if p.Next != league.SitsOut || r.action.Number(0) != e.LastRound()+1 {
			return phrase.Refuse("You have no skip to undo. If its round is already paired, ask a moderator.")
		}
		return e.PlanNext(p, league.Plays)
	}, func(l *league.League, _ *league.Entrant) discord.Message {
		return view.Say("You play round %s after all.", l.LastRound()+1)
	})
}

func awardBye(r *request) (discord.Message, error) {
	plan, done := league.AwardedBye, "%s gets a bye in round %s. The cancel option takes it back."
	if r.flag("cancel") {
		plan, done = league.Plays, "%s plays round %s like everyone else."
	}
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error { return e.PlanNext(p, plan) },
		func(l *league.League, p *league.Entrant) discord.Message { return view.Say(done, p, l.LastRound()+1) })
}

func transfer(r *request) (discord.Message, error) {
	member, err := r.member("user")
	if err != nil {
		return discord.Message{}, err
	}
	var was string
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		was = p.Name
		return e.Transfer(p, member)
	}, func(*league.League, *league.Entrant) discord.Message {
		return view.Say("The record of %s now belongs to %s, who can use `/status` and `/report`.", was, member.Name)
	})
}

func deck(r *request) (discord.Message, error) {
	if r.text("deck") != "" {
		return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
			if p.Account != r.in.Caller.ID {
				return phrase.Refuse("You can only name your own deck. To look one up, leave deck out.")
			}
			return e.SetDeck(p, r.text("deck"))
		}, func(l *league.League, p *league.Entrant) discord.Message { return view.Deck(l, p, p.Deck, true) })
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
	threads, err := r.ownThreads()
	if err != nil {
		return discord.Message{}, err
	}
	return r.showRanked(0, func(l *league.League) (discord.Message, error) {
		if claimed := l.ClaimOf(r.in.Caller.ID); claimed != nil && l.ByAccount(r.in.Caller.ID) == nil {
			return view.Claimed(l, claimed), nil
		}
		return view.Status(l, l.ByAccount(r.in.Caller.ID), seasonsBesides(past, l.ID), threads), nil
	})
}

// ownThreads has the threads of the tables that the caller has something to do with.
func (r *request) ownThreads() (map[int]string, error) {
	var tables []int
	err := r.read(func(l *league.League) error {
		if p := l.ByAccount(r.in.Caller.ID); p != nil {
			for _, t := range board.Current(l, p) {
				tables = append(tables, t.ID)
			}
		}
		return nil
	})
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	return r.Store.Threads(r.ctx, r.League, tables...)
}

func seasonsBesides(past []storage.Season, current int64) (seasons []view.Season) {
	for _, s := range past {
		if s.League != current {
			seasons = append(seasons, view.Season{Name: s.Name, Badge: s.Badge, Dropped: s.Dropped, Rank: s.Rank, Players: s.Players})
		}
	}
	return seasons
}

func help(r *request) (discord.Message, error) {
	// The league is sought only for its mod-role, and may well not exist.
	_, moderatesSeveral := questionIn(r.findLeague(route{moderators: true}))
	return view.Help(moderatesSeveral || r.moderates(r.League)), nil
}
