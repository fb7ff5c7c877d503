package bot

import (
	"podium/bot/discord"
	"podium/league/phrase"
)

var reallyForget = phrase.Say(
	"Forget you in this server? Your Discord id, names, decks and time zone are taken out of its leagues and their logs. " +
		"Your results stay under the name \"Former player\" and a number, so nobody's rank moves.\n" +
		"You drop from any league that is still running, give up a table that you have not played, and cannot join that league again. " +
		"Old posts in Discord stay as they are. This cannot be undone.")

func forget(r *request) (discord.Message, error) {
	if err := r.confirm(phrase.Say("Forget me"), reallyForget); err != nil {
		return discord.Message{}, err
	}
	name, err := r.Store.Forget(r.ctx, r.in.GuildID, r.in.Caller.ID, r.now)
	return r.view.Say("You are forgotten in this server. Any results of yours stay as %s.", name), err
}
