package view

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/board"
	"podium/league/phrase"
)

// TableReply tells a player what they have just done, and where their table now stands.
func (w Writer) TableReply(l *league.League, t *league.Table, viewer *league.Entrant, done string) discord.Message {
	heading := "**" + done + "** · " + w.Phrase(l.Title(t))
	if l.Table(t.ID) == nil || t.Seat(viewer.ID) == nil {
		return plain(lines(heading, "That table is off for you, and counts for nothing.", w.playerState(l, viewer)))
	}
	text := lines(heading, w.tableState(l, t, viewer.ID))
	if t.Settled() && t.Basis != league.ByDeadline {
		text = lines(text, w.afterTable(l, t, viewer))
	}
	message := plain(text, w.tableButtons(l, t, viewer.ID)...)
	if t.State() == league.Decided && !l.HasCard(t) && !l.StandingsHidden() { // a thread now closes, and its buttons stop working
		message.Rows = rows(append(w.bonusButton(l, t), w.standingsButton(l, 0))...)
	}
	return message
}

// afterTable says what comes next for a player whose table is settled.
func (w Writer) afterTable(l *league.League, t *league.Table, p *league.Entrant) string {
	if slices.ContainsFunc(board.Current(l, p), func(other board.Table) bool { return other.Table != t && other.Unreported() }) {
		return "You have another table to play: see `/status`."
	}
	return w.playerState(l, p)
}

// ResultLabel spells a result out for one of its players: "I won 2-1".
func (w Writer) ResultLabel(l *league.League, r league.Result, side int) string {
	switch {
	case r.Drawn() && r.GameDraws > 0 && r.Scores[0].GameWins == 0:
		return "Intentional draw"
	case r.Drawn():
		return strings.TrimSpace("Draw " + r.Games())
	case r.Winner() == side:
		return strings.TrimSpace("I won " + r.Games())
	case side != board.Anyone && r.Games() != "":
		return "I lost " + r.GamesFor(side)
	}
	return l.Describe(r).String()
}

// ResultButtons offers a player the results that their table can have.
func (w Writer) ResultButtons(l *league.League, t *league.Table, side int, results []league.Result) discord.Message {
	var wins, losses, draws []discordgo.Button
	for _, r := range results {
		mine, theirs := r.Scores[0].GameWins, r.Scores[1].GameWins
		if r.Scores[0].Entrant != side {
			mine, theirs = theirs, mine
		}
		row, style := &wins, discordgo.SuccessButton
		switch {
		case r.Drawn():
			row, style = &draws, discordgo.SecondaryButton
		case r.Winner() != side:
			row, style = &losses, discordgo.PrimaryButton
		}
		*row = append(*row, deedButton(w.ResultLabel(l, r, side), style, PickResult, l, t.ID, r.Winner(), mine, theirs, r.GameDraws))
	}
	message := plain(w.Phrase(l.Title(t)) + ", against " + names(l, t.Others(side)) + ". How did it end?")
	if s := l.SettingsOf(t); !s.Pods() {
		message.Content += "\n-# Another score? Type it: `/report result:1-0-1`"
	} else if !s.ByPlace() && len(t.Present()) > 2 {
		message.Content += "\n-# Someone was out before a draw? Type it: `/report result:draw out:name`"
	}
	message.Rows = slices.Concat(rows(wins...), rows(losses...), rows(draws...))
	return message
}

// WhoDidNotCome asks whom a no-show claim is against. The claimant can also own up.
func (w Writer) WhoDidNotCome(l *league.League, t *league.Table, claimant int) discord.Message {
	var buttons []discordgo.Button
	for _, id := range t.Others(claimant) {
		buttons = append(buttons, deedButton(l.Entrant(id).Name+" did not come", discordgo.DangerButton, ClaimNoShow, l, t.ID, id))
	}
	if t.Unreported() {
		buttons = append(buttons, deedButton("I cannot play", discordgo.SecondaryButton, Concede, l, t.ID))
	}
	switch {
	case t.Open():
		return plain("Who did not come? They leave the table at no cost, and are told. With too few left, the table is off.", buttons...)
	case l.TimingOf(t).AtOnce:
		return plain(w.say("Who did not come? I will ping them. Whoever accepts the claim %s; with no answer in %s, I call the moderators.", l.AbsenceCost(t), phrase.Length(l.TimingOf(t).ClaimTime)), buttons...)
	case l.ModeratorDecides(t) || !l.Round(t.Round).Open:
		return plain(w.say("Who did not come? I will ping them. Whoever accepts the claim %s; with no answer, a moderator decides.", l.AbsenceCost(t)), buttons...)
	}
	return plain(w.say("Who did not come? I will ping them. Whoever accepts the claim, or has ignored it for %s when the round closes, %s.", phrase.Length(l.Settings().Confirm), l.AbsenceCost(t)), buttons...)
}

// The inputs of TimeForm.
const (
	TimeInput = "time"
	ZoneInput = "zone"
)

// TimeForm asks for a time to play. It needs the player's zone typed only if that is not known.
func (w Writer) TimeForm(l *league.League, table int, zone string) discord.Modal {
	return discord.Modal{
		CustomID: deed(ProposeTime, l, table).String(),
		Title:    "Propose a time",
		Inputs: []discordgo.TextInput{
			{CustomID: TimeInput, Label: "When, by your own clock?", Placeholder: "thu 8pm", MaxLength: 100, Style: discordgo.TextInputShort, Required: true},
			{CustomID: ZoneInput, Label: "Your time zone (remembered)", Placeholder: "Berlin, or America/New_York", Value: zone, MaxLength: 100, Style: discordgo.TextInputShort, Required: zone == ""},
		},
	}
}

// TableLabel names one of a player's tables on a button, with what sets it apart.
func (w Writer) TableLabel(l *league.League, t *league.Table, side int) string {
	label := phrase.Say("%s vs %s", l.Title(t), l.Names(t.Others(side)))
	switch {
	case t.Solo():
		label = l.Title(t)
	case t.Basis == league.ByDeadline:
		label = phrase.Say("%s (late) vs %s", l.Title(t), l.Names(t.Others(side)))
	}
	return label.String()
}

// TableSummary says what a league has of a table, for someone who must tell whether it is the one that they mean.
func (w Writer) TableSummary(l *league.League, t *league.Table) phrase.Phrase {
	state := phrase.Say("no result yet")
	switch {
	case t.Solo():
		state = phrase.Say("%s", t.Seats[0].Outcome)
	case t.Disputed():
		state = phrase.Say("disputed")
	case len(t.Reports) > 0 && t.Basis != league.ByReport:
		state = phrase.Say("reported as: %s", l.Describe(t.Reports[0].Result))
	case t.Basis == league.ByDeadline:
		state = phrase.Say("closed with no report")
	case t.Settled():
		state = l.DescribeTable(t)
	}
	if t.Created.IsZero() { // it came from a file with no dates
		return phrase.Say("- %s (%s): %s", l.Title(t), l.Names(t.Present()), state)
	}
	return phrase.Say("- %s (%s), from %s: %s", l.Title(t), l.Names(t.Present()), t.Created, state)
}
