package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/settings"
)

// hourAndIn is for a time of this evening.
func hourAndIn(at time.Time) string { return fmt.Sprintf("<t:%d:t> (<t:%d:R>)", at.Unix(), at.Unix()) }

// checkInPost counts who is here. The pings follow it, for those who are not yet.
func (w Writer) checkInPost(l *league.League, _ league.Post) []Piece {
	switch {
	case l.CheckIn.Ends.IsZero():
		return nil
	case !l.CheckingIn():
		return pieces(w.Say("-# Check-in for %s has closed.", l.Name))
	}
	var expected, missing []int
	for _, p := range l.Entrants() {
		if p.Expected() {
			expected = append(expected, p.ID)
		}
		if l.MustCheckIn(p) {
			missing = append(missing, p.ID)
		}
	}
	all := pieces(card(l.Name+" · Check-in", lines(
		"Round 1 is paired "+whenAndIn(l.CheckIn.Ends)+".",
		"Press **Check in** before then to play, whether or not you have joined.",
		fmt.Sprintf("Checked in: %d of %d.", l.CountCheckedIn(), len(expected))), blue, w.checkInButton(l)))
	if len(missing) == 0 {
		return all
	}
	return append(all, aside(pingingSome(l, expected, missing, "Check-in is open. Whoever has not checked in is left out of round 1.", w.checkInButton(l)))...)
}

func aside(all []Piece) []Piece {
	for i := range all {
		all[i].Aside = true
	}
	return all
}

func checkingIn(l *league.League, _ league.Post) bool { return l.CheckingIn() }

func (w Writer) checkInButton(l *league.League) discordgo.Button {
	return deedButton("Check in", discordgo.SuccessButton, Join, l)
}

func (w Writer) leftOutPost(l *league.League, p league.Post) []Piece {
	absent := slices.DeleteFunc(slices.Clone(p.Players), func(id int) bool { return l.Entrant(id).Status != league.Absent })
	if len(absent) == 0 || l.PastRegularPlay() {
		return nil
	}
	return pinging(mentionEach(l, absent), w.leftOut(l), w.joinButton(l)...)
}

func (w Writer) leftOut(l *league.League) string {
	const why = "You did not check in, so you were left out of round 1. "
	if l.Settings().LateEntry == settings.LateClosed {
		return why + "Only a moderator can add you now."
	}
	return why + "You can still join, from the next round."
}

// checkInState says whether a player who is expected has checked in, while that matters.
func (w Writer) checkInState(l *league.League, p *league.Entrant) string {
	switch {
	case l.MustCheckIn(p):
		return "You have not checked in yet. Press **Check in** to be paired."
	case l.CheckingIn() && p.CheckedIn:
		return "You are checked in."
	}
	return ""
}

// tableCalls pings the players of some tables, a line for each. Its messages stay the same as they are reported.
func (w Writer) tableCalls(l *league.League, heading string, tables []*league.Table) []Piece {
	calls, done := make([]call, len(tables)), map[string]bool{}
	for i, t := range tables {
		calls[i] = mention(l, t.Seated()...)
		if calls[i].text = fmt.Sprintf("Table %d: %s", t.Number, calls[i].text); t.Solo() {
			calls[i].text = "Bye: " + mention(l, t.Seated()...).text
		}
		for _, id := range t.Seated() {
			done[l.Entrant(id).Account] = !t.Solo() && (!t.Unreported() || !t.Plays(id))
		}
	}
	all := calling(heading, calls, "\n")
	for i := range all {
		all[i].PingUsers = slices.DeleteFunc(all[i].PingUsers, func(account string) bool { return done[account] })
	}
	return all
}

// seatCalls tells players their tables in a round on the clock.
func (w Writer) seatCalls(l *league.League, r *league.Round, tables []*league.Table) []Piece {
	all := w.tableCalls(l, fmt.Sprintf("Round %d has begun. Time is called at %s.", r.Number, hourAndIn(r.Deadline)), tables)
	all[len(all)-1].Rows = rows(w.statusButton(l))
	return all
}

func (w Writer) seatsPost(l *league.League, p league.Post) []Piece {
	return w.seatCalls(l, l.Round(p.Round), existing(l, p.Tables))
}

// stillPlaying reports whether any of a post's tables is on the clock with no report.
func stillPlaying(l *league.League, p league.Post) bool {
	return !l.Over() && slices.ContainsFunc(existing(l, p.Tables), playing)
}

func playing(t *league.Table) bool { return t.Clock != league.NoClock && t.Unreported() }

func (w Writer) timePost(l *league.League, p league.Post) []Piece {
	tables := existing(l, p.Tables)
	at := slices.IndexFunc(tables, playing)
	if at < 0 {
		return nil
	}
	return w.tableCalls(l, fmt.Sprintf("⏰ **Time** in round %d. Overtime ends at %s. %s", p.Round, hourAndIn(tables[at].Deadline.Ends), w.clockStakes(l, tables[at])), tables)
}

// clockStakes says what follows the end of a table's time, or of its overtime.
func (w Writer) clockStakes(l *league.League, t *league.Table) string {
	end := phrase.Say("a moderator decides")
	if l.HadTheirTime(t) || !t.Deadline.Told {
		end = l.UnplayedCost()
	}
	if overtime := l.Settings().OvertimeMinutes; t.Clock == league.InTime && overtime > 0 {
		return w.say("After %s {minute|minutes} of overtime, %s.", overtime, end)
	}
	return w.say("After that, %s.", end)
}

func (w Writer) clockState(t *league.Table) string {
	if t.Clock == league.InOvertime {
		return "Time has been called. Overtime ends at " + hourAndIn(t.Deadline.Ends) + "."
	}
	return "Time is called at " + hourAndIn(t.Deadline.Ends) + "."
}

// tablesOutPost is the one message that follows a round on the clock.
func (w Writer) tablesOutPost(l *league.League, p league.Post) []Piece {
	const shown = 24 // which fit in an embed, whatever the names
	r := l.Round(p.Round)
	if !r.Open || l.Over() {
		return pieces(w.Say("-# Round %s is over.", r.Number))
	}
	out := slices.DeleteFunc(slices.Clone(l.TablesIn(r.Number)), (*league.Table).Settled)
	var items []string
	for _, t := range out[:min(shown, len(out))] {
		items = append(items, fmt.Sprintf("`%d` %s%s", t.Number, clip(names(l, t.Present()), 100), w.outState(l, r, t)))
	}
	if len(out) > shown {
		items = append(items, fmt.Sprintf("and %d more: see `/pairings`", len(out)-shown))
	}
	head := fmt.Sprintf("**Round %d: %s still out**\nTime: %s", r.Number, phrase.Plural(len(out), "table"), hourAndIn(r.Deadline))
	return pieces(card(l.Name+" · Tables still out", paragraphs(head, lines(items...)), amber, w.statusButton(l)))
}

func (w Writer) outState(l *league.League, r *league.Round, t *league.Table) string {
	switch {
	case t.Disputed():
		return " · disputed"
	case l.WaitsForRuling(t):
		return " · waits for a moderator"
	case !t.Unreported():
		return " · to be confirmed"
	case t.Clock == league.InOvertime:
		return fmt.Sprintf(" · overtime until <t:%d:t>", t.Deadline.Ends.Unix())
	case !t.Deadline.Ends.Equal(r.Deadline):
		return fmt.Sprintf(" · until <t:%d:t>", t.Deadline.Ends.Unix())
	}
	return ""
}

func roundIsOpen(l *league.League, p league.Post) bool {
	return !l.Over() && l.Round(p.Round) != nil && l.Round(p.Round).Open
}

// absenteeButtons lets a moderator uphold the no-show claims that have gone unanswered in an evening.
func (w Writer) absenteeButtons(l *league.League, tables []*league.Table) (buttons []discordgo.Button) {
	for _, t := range tables {
		for _, claim := range l.IgnoredClaims(t) {
			if l.TimingOf(t).AtOnce {
				buttons = append(buttons, deedButton("Forfeit and drop "+l.Entrant(claim.Against).Name, discordgo.DangerButton, RemoveAbsentee, l, t.ID, claim.Against))
			}
		}
	}
	return buttons
}

// Extended is the reply to /round extend, for one table or with nil for all.
func (w Writer) Extended(l *league.League, t *league.Table) discord.Message {
	switch {
	case t != nil:
		return w.Say("%s plays until %s. I am telling them.", l.Title(t), t.Deadline.Ends)
	case l.OpenRound().OnClock():
		return w.Say("The clock has moved at every table that is still playing, and I am telling them.")
	}
	return w.Say("The deadline is now %s. I am telling those who are still to play.", l.Deadline())
}
