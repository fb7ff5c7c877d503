package bot

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

var reallyForget = phrase.Say(
	"Forget you in this server? Your Discord id, names, decks and time zone are taken out of its leagues and their logs. " +
		"Your results stay under the name \"Former player\" and a number, so nobody's rank moves.\n" +
		"You drop from any league that is still running, give up a table that you have not played, and cannot join that league again. " +
		"Old posts in Discord stay as they are. So does a name that was entered or imported for you and never linked to your account, " +
		"until a moderator uses `/forget player`. This cannot be undone.")

func forget(r *request) (discord.Message, error) {
	if !r.meansCaller(r.text("player")) {
		return r.forgetAnother()
	}
	if err := r.confirm(phrase.Say("Forget me"), reallyForget); err != nil {
		return discord.Message{}, err
	}
	name, err := r.Store.Forget(r.ctx, r.in.GuildID, league.PersonOf(memberOf(r.in.Caller)), r.now)
	return r.view.Say("You are forgotten in this server. Any results that your account had stay as %s.", name), err
}

// forgetAnother is for someone who has no account to ask with.
func (r *request) forgetAnother() (none discord.Message, err error) {
	if !r.moderates(0) {
		return refuse("It takes Manage Events to have someone else forgotten. To be forgotten yourself, leave the player option out.")
	}
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	person, err := r.known(d, "player")
	switch {
	case err != nil:
		return none, err
	case person.Former():
		return refuse("%s has been forgotten already.", person)
	case person.Account != "":
		return refuse("%s has an account, so only they can ask for that, with `/forget`.", person)
	}
	ask := phrase.Say("Forget %s in this server? Their names and decks are taken out of its leagues and their logs. "+
		"Their results stay under the name \"Former player\" and a number, so nobody's rank moves.\n"+
		"They drop from any league that is still running. Old posts in Discord stay as they are. This cannot be undone.", person)
	if err := r.confirm(phrase.Say("Forget them"), ask); err != nil {
		return none, err
	}
	name, err := r.Store.Forget(r.ctx, r.in.GuildID, person.Person, r.now)
	return r.view.Say("They are forgotten in this server. Their results stay as %s.", name), err
}
