package view

import (
	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/simulate"
)

// HelpReader is whom a guide is for.
type HelpReader struct {
	Moderator    bool
	SeesCommands bool // Discord shows them the moderators' commands without an admin's doing
}

var hiddenCommands = phrase.Say("-# Discord hides these commands from anyone without Manage Events. " +
	"If you do not see them, an admin can allow them for your role under Server Settings, Integrations, Podium.")

// Help is a short guide to the commands that a league has a use for. Without one, l is nil.
func (w Writer) Help(l *league.League, reader HelpReader, privacyURL string) discord.Message {
	title, players, moderators := "Podium", w.anyLeagueHelp(), w.newModeratorHelp()
	if l != nil {
		title, players, moderators = titled(l.Name, w.label("Help")), w.playerHelp(l), w.moderatorHelp(l)
	}
	players = lines(players, w.say("`/stats` has all-time records."), w.say("`/forget` erases what I know of you in this server."))
	message := card(title, players, blue)
	if reader.Moderator {
		moderators = lines(moderators, onlyIf(!reader.SeesCommands, w.Phrase(hiddenCommands)))
		message.Embeds = append(message.Embeds, embed(w.label("For moderators"), moderators, amber))
	}
	if privacyURL != "" {
		message.Rows = rows(discordgo.Button{Label: w.label("Privacy policy"), Style: discordgo.LinkButton, URL: privacyURL})
	}
	return message
}

func (w Writer) anyLeagueHelp() string {
	return lines(
		w.say("In a league's channel, `/help` lists what that league uses."),
		w.say("`/register` joins a league."),
		w.say("`/status` shows your table and what to do next."),
		w.say("`/report` gives your result; an opponent confirms with one tap."),
		w.say("`/standings` shows the table, and `/why` explains your rank."),
		w.say("`/calculator` works out tiebreakers, with no league."))
}

func (w Writer) newModeratorHelp() string {
	return lines(
		w.say("**Two commands start a league:** `/league create`, then `/league schedule`. After that it runs itself."),
		w.say("`/league import` brings in a spreadsheet."),
		w.say("`/league share` makes a web page, to show outside Discord."),
		w.say("`/circuit` keeps one table over many leagues."))
}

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
		onlyIf(len(w.joinButton(l)) > 0, w.say("`/register` joins the league.")),
		onlyIf(l.SigningUp(), w.say("`/register` also signs you up for the next round, as **I'm in** does.")),
		onlyIf(running, w.say("`/status` shows what to do next.")),
		onlyIf(!running, w.say("This league has finished. `/status` shows how you did.")),
		onlyIf(open, w.say("`/report` logs a game that you have played; an opponent confirms with one tap.")),
		onlyIf(open, w.say("`/queue` finds you a table.")),
		onlyIf(running && !open, w.say("`/report` gives your result; an opponent confirms with one tap.")),
		onlyIf(regular && len(s.Bonuses) > 0, w.say("`/bonus` records an achievement at your table.")),
		onlyIf(ranks, w.say("`/standings` shows the table, and `/why` explains your rank.")),
		onlyIf(regular && l.OpenPlay(), w.say("`/pairings` lists the games so far.")),
		onlyIf(!regular || !l.OpenPlay(), w.say("`/pairings` shows who plays whom.")),
		onlyIf(ranks && simulate.HasOdds(l), w.say("`/odds` gives your chance to make the cut.")),
		w.circuitLine(l),
		onlyIf(running, w.say("`/deck` names your deck.")),
		onlyIf(regular && !l.OpenPlay() && !l.PlayedOut(), w.say("`/skip` sits out the next round.")),
		onlyIf(running, w.say("`/drop` leaves the league.")))
}

func (w Writer) moderatorHelp(l *league.League) string {
	if l.Over() {
		return lines(w.moderatorHint(l), w.say("`/league share` makes a web page of it, and `/league create` starts another."))
	}
	rounds := !l.PastRegularPlay() && !l.OpenPlay()
	return lines(
		w.say("`/league show` says what happens next; `/league set` changes a rule."),
		onlyIf(rounds, w.say("`/league schedule` sets the day and hour; `/pair` pairs a round now.")),
		w.say("`/result set` rules on any table."),
		onlyIf(l.CheckTakesGames() == nil, w.say("`/result log` records a game between others.")),
		onlyIf(rounds, w.say("`/round` extends, closes, swaps or undoes.")),
		onlyIf(l.Playoff() != nil, w.say("`/round extend` gives the open tables more time; `/round undo` takes the cut back.")),
		onlyIf(l.Playoff() == nil, w.say("`/player` adds, drops or merges players, or gives points.")),
		onlyIf(l.Playoff() == nil, w.say("`/cut` starts a playoff now.")),
		onlyIf(l.Circuit() != "", w.say("`/circuit` changes or shares its leaderboard.")),
		w.say("`/league share` makes a web page; `/league finish` ends the league."))
}
