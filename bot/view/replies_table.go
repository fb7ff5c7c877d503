package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
)

// TableReply tells a player what they have just done, and where their table now stands.
func (w Writer) TableReply(l *league.League, t *league.Table, viewer *league.Entrant, done phrase.Phrase) discord.Message {
	heading := w.say("**%s** · %s", done, l.Title(t))
	if l.Table(t.ID) == nil || t.Seat(viewer.ID) == nil {
		return plain(lines(heading, w.say("That table is off for you, and counts for nothing."), w.playerState(l, viewer)))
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
		return w.say("You have another table to play: see `/status`.")
	}
	return w.playerState(l, p)
}

// ResultLabel spells a result out for one of its players: "I won 2-1".
func ResultLabel(l *league.League, r league.Result, side int) phrase.Phrase {
	switch games := r.Games(); {
	case r.Drawn() && r.GameDraws > 0 && r.Scores[0].GameWins == 0:
		return phrase.Say("Intentional draw")
	case r.Drawn() && games == "":
		return phrase.Say("Draw")
	case r.Drawn():
		return phrase.Say("Draw %s", games)
	case r.Winner() == side && games == "":
		return phrase.Say("I won")
	case r.Winner() == side:
		return phrase.Say("I won %s", games)
	case side != board.Anyone && games != "":
		return phrase.Say("I lost %s", r.GamesFor(side))
	}
	return l.Describe(r)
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
		*row = append(*row, deedButton(w.Printer.Text(ResultLabel(l, r, side)), style, PickResult, l, t.ID, r.Winner(), mine, theirs,
			r.GameDraws))
	}
	hint := ""
	if s := l.SettingsOf(t); !s.Pods() {
		hint = w.say("-# Another score? Type it: `/report result:1-0-1`")
	} else if !s.ByPlace() && len(t.Present()) > 2 {
		hint = w.say("-# Someone was out before a draw? Type it: `/report result:draw out:name`")
	}
	message := plain(lines(w.say("%s, against %s. How did it end?", l.Title(t), l.Names(t.Others(side))), hint))
	message.Rows = slices.Concat(rows(wins...), rows(losses...), rows(draws...))
	return message
}

// WhoDidNotCome asks whom a no-show claim is against. The claimant can also own up.
func (w Writer) WhoDidNotCome(l *league.League, t *league.Table, claimant int) discord.Message {
	var buttons []discordgo.Button
	for _, id := range t.Others(claimant) {
		buttons = append(buttons, deedButton(w.label("%s did not come", l.Entrant(id)), discordgo.DangerButton, ClaimNoShow, l, t.ID, id))
	}
	if t.Unreported() {
		buttons = append(buttons, deedButton(w.label("I cannot play"), discordgo.SecondaryButton, Concede, l, t.ID))
	}
	if t.InOpenPlay() {
		return plain(w.say("Who did not come? They leave the table at no cost, and are told. With too few left, the table is off."), buttons...)
	}
	return plain(inLine(w.say("Who did not come? I will ping them."), w.claimCost(l, t)), buttons...)
}

// claimCost says what a no-show claim will do to the player that it names.
func (w Writer) claimCost(l *league.League, t *league.Table) string {
	pod := l.SettingsOf(t).Pods()
	switch {
	case l.TimingOf(t).AtOnce:
		wait := phrase.Length(l.TimingOf(t).NoShowTime)
		if pod {
			return w.say("Whoever accepts the claim misses the round; with no answer in %s, I call the moderators.", wait)
		}
		return w.say("Whoever accepts the claim forfeits the match; with no answer in %s, I call the moderators.", wait)
	case l.ModeratorDecides(t) || !l.Round(t.Round).Open:
		if pod {
			return w.say("Whoever accepts the claim misses the round; with no answer, a moderator decides.")
		}
		return w.say("Whoever accepts the claim forfeits the match; with no answer, a moderator decides.")
	}
	wait := phrase.Length(l.Settings().Confirm)
	if pod {
		return w.say("Whoever accepts the claim, or has ignored it for %s when the round closes, misses the round.", wait)
	}
	return w.say("Whoever accepts the claim, or has ignored it for %s when the round closes, forfeits the match.", wait)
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
		Title:    w.label("Propose a time"),
		Inputs: []discordgo.TextInput{
			{
				CustomID: TimeInput, Label: w.label("When, by your own clock?"), Placeholder: w.label("thu 8pm"),
				MaxLength: 100, Style: discordgo.TextInputShort, Required: true,
			},
			{
				CustomID: ZoneInput, Label: w.label("Your time zone (remembered)"), Placeholder: w.label("Berlin, or America/New_York"),
				Value: zone, MaxLength: 100, Style: discordgo.TextInputShort, Required: zone == "",
			},
		},
	}
}

// TableLabel names one of a player's tables on a button, with what sets it apart.
func TableLabel(l *league.League, t *league.Table, side int) phrase.Phrase {
	label := phrase.Say("%s vs %s", l.Title(t), l.Names(t.Others(side)))
	switch {
	case t.Solo():
		label = l.Title(t)
	case t.Basis == league.ByDeadline:
		label = phrase.Say("%s (late) vs %s", l.Title(t), l.Names(t.Others(side)))
	}
	return label
}

// TableSummary says what a league has of a table, for someone who must tell whether it is the one that they mean.
func TableSummary(l *league.League, t *league.Table) phrase.Phrase {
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
