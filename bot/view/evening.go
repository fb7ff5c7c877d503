package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// hourAndIn is for a time of this evening.
func hourAndIn(at time.Time) phrase.Arg { return phrase.At(at, phrase.HourWithWait) }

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
	all := pieces(card(titled(l.Name, w.label("Check-in")), lines(
		w.say("Round 1 is paired %s.", phrase.At(l.CheckIn.Ends, phrase.WithWait)),
		w.say("Press **Check in** before then to play, whether or not you have joined."),
		w.say("Checked in: %s of %s.", l.CountCheckedIn(), len(expected))),
		blue, append([]discordgo.Button{w.checkInButton(l)}, w.attendanceButton(l)...)...))
	if len(missing) == 0 {
		return all
	}
	text := w.say("Check-in is open. Whoever has not checked in is left out of round 1.")
	return append(all, aside(pingingSome(l, expected, missing, text, w.checkInButton(l)))...)
}

func aside(all []Piece) []Piece {
	for i := range all {
		all[i].Aside = true
	}
	return all
}

func checkingIn(l *league.League, _ league.Post) bool { return l.CheckingIn() }

func (w Writer) checkInButton(l *league.League) discordgo.Button {
	return deedButton(w.label("Check in"), discordgo.SuccessButton, Join, l)
}

func (w Writer) leftOutPost(l *league.League, p league.Post) []Piece {
	absent := slices.DeleteFunc(slices.Clone(p.Players), func(id int) bool { return l.Entrant(id).Status != league.Absent })
	if len(absent) == 0 || l.PastRegularPlay() {
		return nil
	}
	return pinging(mentionEach(l, absent), w.leftOut(l), w.joinButton(l)...)
}

func (w Writer) leftOut(l *league.League) string {
	if l.Settings().LateEntry == settings.LateClosed {
		return w.say("You did not check in, so you were left out of round 1. Only a moderator can add you now.")
	}
	return w.say("You did not check in, so you were left out of round 1. You can still join, from the next round.")
}

// checkInState says whether a player who is expected has checked in, while that matters.
func (w Writer) checkInState(l *league.League, p *league.Entrant) string {
	switch {
	case l.MustCheckIn(p):
		return w.say("You have not checked in yet. Press **Check in** to be paired.")
	case l.CheckingIn() && p.CheckedIn:
		return w.say("You are checked in.")
	}
	return ""
}

// tableCalls pings the players of some tables, a line for each. Its messages stay the same as they are reported.
func (w Writer) tableCalls(l *league.League, heading string, tables []*league.Table) []Piece {
	calls, done := make([]call, len(tables)), map[string]bool{}
	for i, t := range tables {
		calls[i] = mention(l, t.Seated()...)
		players := markup(calls[i].text)
		if t.Solo() {
			calls[i].text = w.say("Bye: %s", players)
		} else {
			calls[i].text = w.say("Table %s: %s", t.Number, players)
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
	all := w.tableCalls(l, w.say("Round %s has begun. Time is called at %s.", r.Number, hourAndIn(r.Deadline)), tables)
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
	called := w.say("⏰ **Time** in round %s. Overtime ends at %s.", p.Round, hourAndIn(tables[at].Deadline.Ends))
	return w.tableCalls(l, called+" "+w.clockStakes(l, tables[at]), tables)
}

// clockStakes says what follows the end of a table's time, or of its overtime.
func (w Writer) clockStakes(l *league.League, t *league.Table) string {
	overtime := l.Settings().OvertimeMinutes
	overtimeAhead := t.Clock == league.InTime && overtime > 0
	needsRuling := t.Deadline.Told && !l.HadTheirTime(t)
	switch {
	case overtimeAhead && needsRuling:
		return w.say("After %s {minute|minutes} of overtime, a moderator decides.", overtime)
	case overtimeAhead:
		return w.say("After %s {minute|minutes} of overtime, %s.", overtime, l.UnplayedCost())
	case needsRuling:
		return w.say("After that, a moderator decides.")
	}
	return w.say("After that, %s.", l.UnplayedCost())
}

func (w Writer) clockState(t *league.Table) string {
	if t.Clock == league.InOvertime {
		return w.say("Time has been called. Overtime ends at %s.", hourAndIn(t.Deadline.Ends))
	}
	return w.say("Time is called at %s.", hourAndIn(t.Deadline.Ends))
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
		item := fmt.Sprintf("`%d` %s", t.Number, clip(names(l, t.Present()), 100))
		if state := w.outState(l, r, t); state != "" {
			item += " · " + state
		}
		items = append(items, item)
	}
	if len(out) > shown {
		items = append(items, w.say("and %s more: see `/pairings`", len(out)-shown))
	}
	head := lines(w.say("**Round %s: %s {table|tables} still out**", r.Number, len(out)), w.say("Time: %s", hourAndIn(r.Deadline)))
	return pieces(card(titled(l.Name, w.label("Tables still out")), paragraphs(head, lines(items...)), amber, w.statusButton(l)))
}

func (w Writer) outState(l *league.League, r *league.Round, t *league.Table) string {
	switch {
	case t.Disputed():
		return w.say("disputed")
	case l.WaitsForRuling(t):
		return w.say("waits for a moderator")
	case !t.Unreported():
		return w.say("to be confirmed")
	case t.Clock == league.InOvertime:
		return w.say("overtime until %s", phrase.At(t.Deadline.Ends, phrase.Hour))
	case !t.Deadline.Ends.Equal(r.Deadline):
		return w.say("until %s", phrase.At(t.Deadline.Ends, phrase.Hour))
	}
	return ""
}

func roundIsOpen(l *league.League, p league.Post) bool {
	return !l.Over() && l.Round(p.Round) != nil && l.Round(p.Round).Open
}

// absenteeButtons lets a moderator uphold the no-show claims that have gone unanswered in an evening.
func (w Writer) absenteeButtons(l *league.League, tables []*league.Table) (buttons []discordgo.Button) {
	for _, t := range tables {
		for _, claim := range l.IgnoredNoShows(t) {
			if l.TimingOf(t).AtOnce {
				label := w.label("Forfeit and drop %s", l.Entrant(claim.Against))
				buttons = append(buttons, deedButton(label, discordgo.DangerButton, RemoveAbsentee, l, t.ID, claim.Against))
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
