package view

import "podium/bot/discord"

// Help is a short guide for a player, or for a moderator.
func Help(moderator bool) discord.Message {
	message := card("Podium", lines(
		"`/register` joins this channel's league.",
		"`/status` shows your table and what to do next.",
		"`/report` gives your result; an opponent confirms with one tap.",
		"`/bonus` records an achievement, if the league has them.",
		"`/standings` and `/pairings` show the league.",
		"`/why` explains your rank.",
		"`/odds` gives your chance to make the cut.",
		"`/skip` sits out a round; `/drop` leaves.",
		"`/deck` names your deck, or lists the others.",
		"`/queue` finds a table in open play.",
		"`/leaderboard` and `/stats` look across leagues.",
		"`/calculator` works out tiebreakers.",
		"`/forget` erases what I know of you in this server."), blue)
	if moderator {
		message.Embeds = append(message.Embeds, embed("For moderators", lines(
			"**Two commands start a league:** `/league create`, then `/league schedule`. After that it runs itself.",
			"`/league show` says what happens next; `/league set` changes a rule.",
			"`/pair` pairs a round now.",
			"`/result set` rules on any table.",
			"`/player` adds, drops or transfers someone, or awards a bye or points.",
			"`/round` extends, closes, swaps or undoes.",
			"`/cut` starts the playoff; `/league finish` ends the league.",
			"`/circuit` keeps one table over many leagues.",
			"`/league import` brings in a spreadsheet."), amber))
	}
	return message
}
