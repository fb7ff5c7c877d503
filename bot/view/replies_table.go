package view

import (
	"slices"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// TableReply tells a player what they have just done, and where their table now stands.
func TableReply(l *league.League, t *league.Table, viewer *league.Entrant, done string, now time.Time) discord.Message {
	text := lines("**"+done+"** · "+Text(l.Title(t)), tableState(l, t, viewer.ID, now))
	if t.Settled() && t.Basis != league.ByDeadline {
		text = lines(text, afterTable(l, t, viewer, now))
	}
	message := plain(text, tableButtons(l, t, viewer.ID, now)...)
	if t.Final && t.Basis != league.ByDeadline {
		message.Rows = nil
		if t.Thread == "" { // a thread now closes, and its buttons stop working
			message.Rows = rows(standingsButton(l, 0))
		}
	}
	return message
}

// afterTable says what comes next for a player whose table is settled.
func afterTable(l *league.League, t *league.Table, p *league.Entrant, now time.Time) string {
	if slices.ContainsFunc(currentTables(l, p, now), func(other *league.Table) bool { return other != t && other.Unreported() }) {
		return "You have another table to play: see `/status`."
	}
	return playerState(l, p, now)
}

// ResultLabel spells a result out for one of its players: "I won 2-1".
func ResultLabel(l *league.League, r league.Result, side int) string {
	switch {
	case r.Drawn && r.WinnerGames == 0 && r.DrawnGames == l.Settings().BestOf:
		return "Intentional draw"
	case r.Drawn:
		return strings.TrimSpace("Draw " + r.Score())
	case r.Winner == side:
		return strings.TrimSpace("I won " + r.Score())
	case side != anyone && r.Score() != "":
		return "I lost " + r.ScoreFor(side)
	}
	return l.Describe(r).String()
}

// ResultButtons offers a player the results that their table can have.
func ResultButtons(l *league.League, t *league.Table, side int, results []league.Result) discord.Message {
	var wins, losses, draws []discord.Button
	for _, r := range results {
		mine, theirs := r.WinnerGames, r.LoserGames
		row, style := &wins, discord.Success
		switch {
		case r.Drawn:
			row, style = &draws, discord.Secondary
		case r.Winner != side:
			row, style, mine, theirs = &losses, discord.Primary, theirs, mine
		}
		*row = append(*row, button(ResultLabel(l, r, side), style, PickResult, l.ID, t.ID, r.Winner, mine, theirs, r.DrawnGames))
	}
	message := plain(Text(l.Title(t)) + ", against " + names(l, t.Others(side)) + ". How did it end?")
	if !l.SettingsOf(t).Pods() {
		message.Content += "\n-# Another score? Type it: `/report result:1-0-1`"
	}
	message.Rows = slices.Concat(rows(wins...), rows(losses...), rows(draws...))
	return message
}

// WhoDidNotCome asks whom a no-show claim is against.
func WhoDidNotCome(l *league.League, t *league.Table, claimant int) discord.Message {
	var buttons []discord.Button
	for _, id := range t.Others(claimant) {
		buttons = append(buttons, button(l.Entrant(id).Name+" did not come", discord.Danger, ClaimNoShow, l.ID, t.ID, id))
	}
	if round := l.Round(t.Round); round == nil || !round.Open {
		return plain(say("Who did not come? I will ping them. Whoever accepts the claim %s; with no answer, a moderator decides.", l.AbsenceCost(t)), buttons...)
	}
	hours := phrase.Plural(l.Settings().ConfirmHours, "hour")
	return plain(say("Who did not come? I will ping them. Whoever accepts the claim, or has ignored it for %s when the round closes, %s.", hours, l.AbsenceCost(t)), buttons...)
}

// The inputs of TimeForm.
const (
	TimeInput = "time"
	ZoneInput = "zone"
)

// TimeForm asks for a time to play. It needs the player's zone typed only if that is not known.
func TimeForm(leagueID int64, table int, zone string) discord.Modal {
	return discord.Modal{
		CustomID: Action{ProposeTime, leagueID, []int{table}}.String(),
		Title:    "Propose a time",
		Inputs: []discord.Input{
			{CustomID: TimeInput, Label: "When, by your own clock?", Placeholder: "thu 8pm", MaxLength: 100},
			{CustomID: ZoneInput, Label: "Your time zone (remembered)", Placeholder: "Berlin, or America/New_York", Value: zone, MaxLength: 100, Optional: zone != ""},
		},
	}
}

// Seated is the reply to the player whose arrival filled a table from the queue.
func Seated(l *league.League, t *league.Table, viewer *league.Entrant, now time.Time) discord.Message {
	return plain(lines("Your table is full:", seatList(l, t, viewer.ID), tableState(l, t, viewer.ID, now)), tableButtons(l, t, viewer.ID, now)...)
}

// TableLabel names one of a player's tables on a button.
func TableLabel(l *league.League, t *league.Table, side int) string {
	return l.Title(t) + " vs " + l.Names(t.Others(side))
}
