package bot

import (
	"slices"

	"podium/bot/discord"
	"podium/league/phrase"
	"podium/league/shown/recap"
	"podium/league/shown/stats"
)

func showStats(r *request) (discord.Message, error) {
	if r.text("player")+r.text("versus") == "" {
		return r.fromArchive(func(a *stats.Archive) (discord.Message, error) {
			return r.view.Overview(a.Overview(), r.action.Number(1)), nil
		})
	}
	return r.fromArchive(func(a *stats.Archive) (discord.Message, error) {
		person, err := r.played(a, "player")
		if err != nil {
			return discord.Message{}, err
		}
		if r.text("versus") == "" {
			return r.view.Career(a.CareerOf(person)), nil
		}
		switch other, err := r.played(a, "versus"); {
		case err != nil:
			return discord.Message{}, err
		case other == person:
			return refuse("That is the same player twice. Name someone else as versus.")
		default:
			return r.view.Rivalry(a.RivalryOf(person, other)), nil
		}
	})
}

func showOwnStats(r *request) (discord.Message, error) {
	r.Options = map[string]string{"player": "me"}
	return showStats(r)
}

// played finds whom an option names among those who have results.
func (r *request) played(a *stats.Archive, name string) (int, error) {
	at, err := r.person(a.People, name)
	switch {
	case err != nil || at >= 0:
		return at, err
	case r.meansCaller(r.text(name)):
		return at, phrase.Refuse("You have no results yet, in the leagues that you can see.")
	}
	return at, phrase.Refuse("I have no results of that player, in the leagues that you can see. " +
		"Pick a name from the list that appears as you type.")
}

// fromArchive renders a reply from the server's leagues that the caller may see. Discord is asked between two turns, and holds up neither.
func (r *request) fromArchive(render func(*stats.Archive) (discord.Message, error)) (reply discord.Message, err error) {
	leagues, err := r.visibleRecaps()
	if err != nil {
		return reply, err
	}
	err = r.heavy.Do(r.ctx, r.asker(), func() (err error) {
		reply, err = render(stats.Open(leagues))
		return err
	})
	return reply, err
}

// visibleRecaps is seen for all of a server's leagues, none of which it loads.
func (r *request) visibleRecaps() ([]*recap.Recap, error) {
	turn, err := r.heavy.Take(r.ctx, r.asker())
	if err != nil {
		return nil, err
	}
	all, err := r.Store.Recaps(r.ctx, r.in.GuildID, func() error { return turn.Yield(r.ctx) })
	turn.Release()
	insider := func(l *recap.Recap) bool {
		return r.moderates(0) || slices.Contains(r.in.Roles, l.ModRole) || slices.ContainsFunc(l.Players, func(p recap.Player) bool {
			return p.Account == r.in.Caller.ID && slices.Contains(playing, p.Status)
		})
	}
	return inSight(r, all, r.trust(), func(l *recap.Recap) string { return l.Channel }, insider), err
}

func suggestArchived(r *request, typed string) (choices []discord.Choice, err error) {
	_, err = r.fromArchive(func(a *stats.Archive) (none discord.Message, _ error) {
		choices = r.view.PersonChoices(a.People, typed)
		return none, nil
	})
	return choices, err
}
