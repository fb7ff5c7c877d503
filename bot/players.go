package bot

import (
	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
)

// changePlayer is change for an operation on the entrant that the player option names, or on the caller.
func (r *request) changePlayer(
	operate func(*league.Edit, *league.Entrant) error, render func(*league.League, *league.Entrant) discord.Message,
) (discord.Message, error) {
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
		return roster.Drop(e, p, r.flag("bar"))
	}, func(l *league.League, p *league.Entrant) discord.Message {
		return r.view.Dropped(l, p, r.Path == "drop", skipping)
	})
}

func skip(r *request) (discord.Message, error) {
	moderator := r.moderates(r.League)
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		switch own := p.Account == r.in.Caller.ID; {
		case !own && !moderator:
			return phrase.Refuse("Only a moderator can have someone else sit out. To sit out yourself, leave the player option out.")
		case p.Next == league.AwardedBye && own:
			return phrase.Refuse("You have a bye next round, so there is nothing to skip.")
		case p.Next == league.AwardedBye:
			return phrase.Refuse("%s has a bye next round. `/player bye` takes that back with its cancel option.", p)
		}
		return roster.PlanNext(e, p, league.SitsOut)
	}, func(l *league.League, p *league.Entrant) discord.Message {
		if p.Account != r.in.Caller.ID {
			return r.view.Say("%s sits out %s. `/player bye` takes that back with its cancel option.", p, l.NextBatch().Name())
		}
		return r.view.Skipped(l, p)
	})
}

func undoSkip(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		if p.Next != league.SitsOut || r.action.Number(0) != e.LastRound()+1 {
			return phrase.Refuse("You have no skip to undo. If its round is already paired, ask a moderator.")
		}
		return roster.PlanNext(e, p, league.Plays)
	}, func(l *league.League, _ *league.Entrant) discord.Message {
		return r.view.Say("You play round %s after all.", l.LastRound()+1)
	})
}

func awardBye(r *request) (discord.Message, error) {
	plan := league.AwardedBye
	if r.flag("cancel") {
		plan = league.Plays
	}
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		return roster.PlanNext(e, p, plan)
	}, func(l *league.League, p *league.Entrant) discord.Message {
		if plan == league.Plays {
			return r.view.Say("%s plays round %s like everyone else.", p, l.LastRound()+1)
		}
		return r.view.Say("%s gets a bye in round %s. The cancel option takes it back.", p, l.LastRound()+1)
	})
}

func transfer(r *request) (discord.Message, error) {
	member, err := r.member("user")
	if err != nil {
		return discord.Message{}, err
	}
	var was string
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		was = p.Name
		return roster.Transfer(e, p, member)
	}, func(*league.League, *league.Entrant) discord.Message {
		return r.view.Say("The record of %s now belongs to %s, who can use `/status` and `/report`.", was, member.Name)
	})
}

func help(r *request) (discord.Message, error) {
	// There may well be no league, and one in another channel is sought only for its mod-role.
	_, moderatesSeveral := questionIn(r.findLeague(route{moderators: true}))
	moderator := moderatesSeveral || r.moderates(r.League)
	reader := view.HelpReader{Moderator: moderator, SeesCommands: r.in.Permissions.Has(discord.ManageEvents)}
	if r.League == 0 || r.away != "" {
		return r.view.Help(nil, reader, r.PrivacyURL), nil
	}
	return r.show(func(l *league.League) (discord.Message, error) { return r.view.Help(l, reader, r.PrivacyURL), nil })
}
