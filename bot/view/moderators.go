package view

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// toModerators pings the mod-role and the league's creator. The role alone may reach nobody:
// it can be empty, deleted or not mentionable, and Discord says nothing of that.
func (w Writer) toModerators(l *league.League, text string, buttons ...discordgo.Button) Piece {
	var mentions, roles, users []string
	if role := l.Settings().ModRole; role != "" {
		mentions, roles = append(mentions, "<@&"+role+">"), []string{role}
	}
	if l.Creator != "" {
		mentions, users = append(mentions, "<@"+l.Creator+">"), []string{l.Creator}
	}
	if len(mentions) == 0 {
		mentions = []string{w.say("**Moderators:**")}
	}
	message := plain(strings.Join(mentions, " ")+" "+text, buttons...)
	message.PingRoles, message.PingUsers = roles, users
	return Piece{Message: message}
}

// callToTable links a table's thread, if it has one. A mention there lets in the moderators whom it pings, and a button the rest.
func (w Writer) callToTable(l *league.League, table int, thread, heading, text string, buttons ...discordgo.Button) []Piece {
	if thread != "" {
		heading += " <#" + thread + ">"
		buttons = append(buttons, deedButton(w.label("Join thread"), discordgo.SecondaryButton, JoinThread, l, table))
	}
	call := w.toModerators(l, lines(heading, text), buttons...)
	call.InChannel = true
	if thread == "" || len(call.PingUsers)+len(call.PingRoles) == 0 {
		return []Piece{call}
	}
	inThread := w.toModerators(l, w.say("This table has a dispute for you to rule on."))
	inThread.Aside = true
	return []Piece{call, inThread}
}

// JoinedThread is the reply to a moderator who has been added to a table's thread.
func (w Writer) JoinedThread(thread string) discord.Message {
	return w.Say("You are in %s now.", markup("<#"+thread+">"))
}

// ModRoleDeleted warns of a mod-role that the server no longer has.
func (w Writer) ModRoleDeleted() string {
	return w.say("⚠️ The league's mod-role has been deleted, so my calls do not reach those who had it. " +
		"Choose another with `/league set setting:mod-role`.")
}

// ModRoleUnpinged warns of a mod-role that is not mentionable.
func (w Writer) ModRoleUnpinged(role string) string {
	return w.say("⚠️ I cannot ping %s, so my calls do not reach its members. "+
		"Under Server Settings, Roles, turn on **Allow anyone to @mention this role**.", phrase.Role(role))
}

// stalledPost calls the moderators to a league that has no date ahead.
func (w Writer) stalledPost(l *league.League, _ league.Post) []Piece {
	waiting, advice := w.say("**%s** has no date ahead, and waits for you.", l.Name), w.moderatorHint(l)
	if r := l.OpenRound(); l.Playoff() != nil && l.Hold != league.Paused || r != nil && len(l.Unreported(r.Number)) > 0 {
		advice = lines(w.say("Some tables have no result. `/pairings` shows them, and `/result set` rules on one."), advice)
	}
	return []Piece{w.toModerators(l, lines(waiting, w.nextStep(l), advice))}
}
