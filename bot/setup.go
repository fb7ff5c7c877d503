package bot

import (
	"cmp"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/rules/settings"
)

// checkHome refuses a channel that the bot cannot run a league in.
func checkHome(thread bool, permissions discord.Permissions) error {
	if thread {
		return phrase.Refuse("A league lives in a channel, not in a thread. Run this in the channel itself.")
	}
	if permissions.Missing(essential) != 0 {
		return phrase.Refuse("I cannot post in that channel. In its permissions, allow me %s, then try again.", permissions.Missing(Permissions))
	}
	return nil
}

// newHeader places a new league in the caller's channel.
func (r *request) newHeader(name string) (league.Header, error) {
	if err := checkHome(r.in.ParentID != "", r.in.AppPermissions); err != nil {
		return league.Header{}, err
	}
	return league.Header{Server: r.in.GuildID, Channel: r.in.ChannelID, Name: name, Seed: r.Seed()}, nil
}

// found saves a new league, and warns of what its channel will not let the bot do.
func (r *request) found(
	l *league.League, operate func(*league.Edit) error, render func(*league.League) discord.Message,
) (reply discord.Message, err error) {
	if r.League, err = r.Store.Create(r.ctx, r.write(), l, operate); err != nil {
		return reply, err
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		return view.WithNote(render(l), r.view.MissingPermissions(r.in.AppPermissions.Missing(Permissions))), nil
	})
}

func createLeague(r *request) (discord.Message, error) {
	chosen, err := settings.New(r.text("preset"))
	if err == nil {
		given := r.assignments("pairing", "rounds", "cut")
		if minutes := r.text("minutes"); minutes != "" {
			given = append(given, settings.Assignment{Key: "round-minutes", Value: minutes})
		}
		chosen, err = chosen.With(given...)
	}
	if err != nil {
		return discord.Message{}, err
	}
	header, err := r.newHeader(r.text("name"))
	if err != nil {
		return discord.Message{}, err
	}
	return r.found(league.New(header, chosen), manage.Found, r.view.Created)
}

func nextSeason(r *request) (discord.Message, error) {
	var next *league.League
	var invited []string
	err := r.read(func(l *league.League) error {
		if !l.Over() {
			return phrase.Refuse("%s has been reopened. Finish it first, with `/league finish`.", l.Name)
		}
		next, invited = manage.NextSeason(l, r.Seed(), r.now)
		return nil
	})
	if err != nil {
		return discord.Message{}, err
	}
	r.action = view.Action{} // it was of the old league
	return r.found(next, func(e *league.Edit) error { return manage.FoundAfter(e, invited) }, func(l *league.League) discord.Message {
		return r.view.Done(l, phrase.Say("**%s** is open, with the same settings and schedule. I am inviting last season's players.", l.Name))
	})
}

func showLeague(r *request) (discord.Message, error) {
	undelivered, err := r.undelivered()
	if err != nil {
		return discord.Message{}, err
	}
	warning := r.modRoleWarning()
	return r.show(func(l *league.League) (discord.Message, error) {
		return view.WithNote(r.view.Show(l, undelivered), warning), nil
	})
}

func schedule(r *request) (discord.Message, error) {
	change := manage.ScheduleChange{
		Pairings: r.text("pairings"), Standings: r.text("standings"), Zone: r.text("timezone"), Starts: r.text("starts"),
	}
	return r.change(func(e *league.Edit) error { return manage.Schedule(e, change) }, r.view.Scheduled)
}

func finish(r *request) (discord.Message, error) {
	return r.apply(progress.Finish, phrase.Say("I am posting the final table."))
}

func reopen(r *request) (discord.Message, error) {
	return r.apply(progress.Reopen, phrase.Say("Reopened. Results can be corrected again."))
}

var errCannotPost = phrase.Refuse("You cannot post in that channel yourself, so I will not post there for you. Ask someone who can.")

func move(r *request) (discord.Message, error) {
	channel, permissions, thread := r.in.ChannelID, r.in.AppPermissions, r.in.ParentID != ""
	if named, given := r.Channels[r.text("channel")]; given {
		// Where Discord does not say what the bot may do, the posts will show.
		channel, permissions, thread = named.ID, cmp.Or(named.AppPermissions, Permissions), named.Type.IsThread()
	}
	if err := checkHome(thread, permissions); err != nil {
		return discord.Message{}, err
	}
	if !r.mayPostIn(channel) {
		return discord.Message{}, errCannotPost
	}
	if err := r.checkCircuitMove(channel); err != nil {
		return discord.Message{}, err
	}
	reply, err := r.apply(func(e *league.Edit) error { return manage.Move(e, channel) }, phrase.Say("Moved. I am posting the league there."))
	if err != nil {
		return reply, err
	}
	return view.WithNote(reply, r.view.MissingPermissions(permissions.Missing(Permissions))), r.Store.Unpark(r.ctx, r.League)
}

func showLog(r *request) (discord.Message, error) {
	page := 1
	if r.Path == "" {
		page = min(max(1, r.action.Number(0)), 1<<20)
	}
	entries, total, err := r.Store.Log(r.ctx, r.League, (page-1)*view.LogPageSize, view.LogPageSize)
	if err != nil {
		return discord.Message{}, err
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.view.Log(l.ID, l.Name, entries, page, total), nil
	})
}
