package bot

import (
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// modRoleWarning says why calls to the league's mod-role would ping nobody. It is empty if they would ping, or Discord does not say.
func (r *request) modRoleWarning() string {
	var id string
	hasRole := r.holds(r.League, func(l *league.League) bool {
		id = l.Settings().ModRole
		return id != ""
	})
	if !hasRole {
		return ""
	}
	roles, err := r.Discord.Roles(r.ctx, r.in.GuildID)
	at := slices.IndexFunc(roles, func(role discord.Role) bool { return role.ID == id })
	switch {
	case err != nil:
		return ""
	case at < 0:
		return r.view.ModRoleDeleted()
	case roles[at].Mentionable || r.in.AppPermissions.Has(discord.MentionEveryone):
		return ""
	}
	return r.view.ModRoleUnpinged(id)
}

var errNoThread = phrase.Refuse("That table no longer has a thread. You can still rule on it from here.")

// joinThread lets in a moderator whom no mention has added to a table's thread.
func joinThread(r *request) (discord.Message, error) {
	if err := r.read(func(*league.League) error { return nil }); err != nil { // which refuses a button that is out of date
		return discord.Message{}, err
	}
	table := r.action.Number(0)
	threads, err := r.Store.Threads(r.ctx, r.League, table)
	if err != nil {
		return discord.Message{}, err
	}
	if threads[table] == "" {
		return discord.Message{}, errNoThread
	}
	err = r.addToThread(threads[table])
	switch discord.KindOf(err) {
	case discord.Gone:
		return discord.Message{}, errNoThread
	case discord.NoPermission:
		return refuse("I cannot add you to that thread. Have it unlocked, or allow me Send Messages in Threads here, then press again.")
	case discord.RetryLater, discord.ThreadCap:
		return refuse("Discord would not let me add you to that thread just now. Please press again later.")
	default:
		return r.view.JoinedThread(threads[table]), err
	}
}

// addToThread adds the caller to a thread, which it opens if it has fallen silent.
func (r *request) addToThread(thread string) error {
	err := r.Discord.AddThreadMember(r.ctx, thread, r.in.Caller.ID)
	if discord.KindOf(err) != discord.Archived {
		return err
	}
	if err := r.Discord.Unarchive(r.ctx, thread); err != nil {
		return err
	}
	return r.Discord.AddThreadMember(r.ctx, thread, r.in.Caller.ID)
}
