package view

import (
	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/simulate"
)

// HelpReader is whom a guide is for.
type HelpReader struct {
	Moderator    bool
	SeesCommands bool // Discord shows them the moderators' commands without an admin's doing
}

const hiddenCommands = "-# Discord hides these commands from anyone without Manage Events. " +
	"If you do not see them, an admin can allow them for your role under Server Settings, Integrations, Podium."

// Help is a short guide to the commands that a league has a use for. Without one, l is nil.
func (w Writer) Help(l *league.League, reader HelpReader, privacyURL string) discord.Message {
	title, players, moderators := "Podium", anyLeagueHelp, newModeratorHelp
	if l != nil {
		title, players, moderators = l.Name+" · Help", w.playerHelp(l), w.moderatorHelp(l)
	}
	message := card(title, lines(players, "`/stats` has all-time records.", "`/forget` erases what I know of you in this server."), blue)
	if reader.Moderator {
		moderators = lines(moderators, onlyIf(!reader.SeesCommands, hiddenCommands))
		message.Embeds = append(message.Embeds, embed("For moderators", moderators, amber))
	}
	if privacyURL != "" {
		message.Rows = rows(discordgo.Button{Label: "Privacy policy", Style: discordgo.LinkButton, URL: privacyURL})
	}
	return message
}

const anyLeagueHelp = "In a league's channel, `/help` lists what that league uses.\n" +
	"`/register` joins a league.\n" +
	"`/status` shows your table and what to do next.\n" +
	"`/report` gives your result; an opponent confirms with one tap.\n" +
	"`/standings` shows the table, and `/why` explains your rank.\n" +
	"`/calculator` works out tiebreakers, with no league."

const newModeratorHelp = "**Two commands start a league:** `/league create`, then `/league schedule`. After that it runs itself.\n" +
	"`/league import` brings in a spreadsheet.\n" +
	"`/league share` makes a web page, to show outside Discord.\n" +
	"`/circuit` keeps one table over many leagues."

func onlyIf(applies bool, line string) string {
	if applies {
		return line
	}
	return ""
}

func (w Writer) playerHelp(l *league.League) string {
	s, running, regular := l.Settings(), !l.Over(), !l.PastRegularPlay()
	open, ranks := l.CheckTakesGames() == nil, !l.StandingsHidden()
	return lines(
		onlyIf(len(w.joinButton(l)) > 0, "`/register` joins the league."),
		onlyIf(running, "`/status` shows what to do next."),
		onlyIf(!running, "This league has finished. `/status` shows how you did."),
		onlyIf(open, "`/report` logs a game that you have played; an opponent confirms with one tap."),
		onlyIf(open, "`/queue` finds you a table."),
		onlyIf(running && !open, "`/report` gives your result; an opponent confirms with one tap."),
		onlyIf(regular && len(s.Bonuses) > 0, "`/bonus` records an achievement at your table."),
		onlyIf(ranks, "`/standings` shows the table, and `/why` explains your rank."),
		onlyIf(regular && l.OpenPlay(), "`/pairings` lists the games so far."),
		onlyIf(!regular || !l.OpenPlay(), "`/pairings` shows who plays whom."),
		onlyIf(ranks && simulate.HasOdds(l), "`/odds` gives your chance to make the cut."),
		w.circuitLine(l),
		onlyIf(running, "`/deck` names your deck."),
		onlyIf(regular && !l.OpenPlay() && !l.PlayedOut(), "`/skip` sits out the next round."),
		onlyIf(running, "`/drop` leaves the league."))
}

func (w Writer) moderatorHelp(l *league.League) string {
	if l.Over() {
		return lines(w.moderatorHint(l), "`/league share` makes a web page of it, and `/league create` starts another.")
	}
	rounds := !l.PastRegularPlay() && !l.OpenPlay()
	return lines(
		"`/league show` says what happens next; `/league set` changes a rule.",
		onlyIf(rounds, "`/league schedule` sets the day and hour; `/pair` pairs a round now."),
		"`/result set` rules on any table.",
		onlyIf(l.CheckTakesGames() == nil, "`/result log` records a game between others."),
		onlyIf(rounds, "`/round` extends, closes, swaps or undoes."),
		onlyIf(l.Playoff() != nil, "`/round extend` gives the open tables more time; `/round undo` takes the cut back."),
		onlyIf(l.Playoff() == nil, "`/player` adds or drops someone, or gives points."),
		onlyIf(l.Playoff() == nil, "`/cut` starts a playoff now."),
		onlyIf(l.Circuit() != "", "`/circuit` changes or shares its leaderboard."),
		"`/league share` makes a web page; `/league finish` ends the league.")
}
