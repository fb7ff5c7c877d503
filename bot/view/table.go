package view

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// anyone stands for the reader of a public message, who may be any player at the table.
const anyone = 0

// ThreadName names a table's thread.
func ThreadName(l *league.League, t *league.Table) string {
	return clip(isolate(l.Title(t)+": "+l.Names(t.Seated())), discord.MaxThreadName)
}

func tableCard(l *league.League, t *league.Table, now time.Time) discord.Message {
	colour := blue
	if t.Settled() {
		colour = green
	}
	message := card(l.Title(t), paragraphs(seatList(l, t, anyone), tableState(l, t, anyone, now)), colour, tableButtons(l, t, anyone, now)...)
	message.Embeds[0].Footer = isolate(l.Name)
	return message
}

// seatList says who plays at a table: a line for each seat of a pod, or one for a match.
func seatList(l *league.League, t *league.Table, viewer int) string {
	s := l.SettingsOf(t)
	var seats, decks []string
	for i, seat := range t.Seats {
		line := "**" + name(l, seat.Entrant) + "**"
		if s.Pods() {
			line = fmt.Sprintf("Seat %d: %s", i+1, line)
		}
		switch {
		case seat.Outcome == scoring.Missed:
			line += " (missed)"
		case i == 0 && s.Pods() && !t.Settled():
			line += " plays first"
		}
		if seat.Deck != "" && (l.DecksVisible() || seat.Entrant == viewer) {
			decks = append(decks, "-# "+name(l, seat.Entrant)+"'s deck: "+deck(seat.Deck))
		}
		seats = append(seats, line)
	}
	if s.Pods() {
		return lines(append(seats, decks...)...)
	}
	format := ""
	if !t.Settled() {
		format = fmt.Sprintf("Best of %d", s.BestOf)
		if s.Toss || l.InPlayoff(t) {
			format += " · " + name(l, t.Seats[0].Entrant) + " plays first"
		}
	}
	return lines(strings.Join(seats, " vs "), format, lines(decks...))
}

var deckLink = regexp.MustCompile(`^https://[\w.-]+(/[\w./?=&%#~+-]*)?$`)

// deck leaves a bare link tappable, as its address shows where it goes.
func deck(text string) string {
	if deckLink.MatchString(text) {
		return "<" + text + ">"
	}
	return Text(text)
}

// tableState says where a table stands and what happens next.
func tableState(l *league.League, t *league.Table, viewer int, now time.Time) string {
	var state []string
	if t.Settled() {
		state = append(state, say("**Result:** %s%s.", l.DescribeTable(t), phrase.Say(basisNotes[t.Basis])))
	}
	switch r := l.Report(t.Report); {
	case l.Over():
	case viewer != anyone && !slices.Contains(t.Present(), viewer):
		state = append(state, "You are marked as missing this one. If that is wrong, ask a moderator.")
	case r != nil && (!t.Final || l.TakesLateResult(t)):
		state = append(state, reportState(l, t, r, viewer))
	case l.TakesLateResult(t):
		state = append(state, "Played after all? Report it; it counts once an opponent confirms.")
	case t.Unreported():
		state = append(state, proposalState(l, t, viewer), deadlineState(t, now))
	}
	for _, claim := range t.NoShows {
		state = append(state, claimState(l, claim, viewer))
	}
	return lines(state...)
}

func claimState(l *league.League, claim league.NoShow, viewer int) string {
	switch viewer {
	case claim.By:
		return say("You say that %s did not come. I have asked them to answer.", l.Entrant(claim.Against))
	case claim.Against:
		return say("%s says that you did not come. Answer with a button below.", l.Entrant(claim.By))
	}
	return say("%s says that %s did not come.", l.Entrant(claim.By), l.Entrant(claim.Against))
}

var basisNotes = map[league.Basis]string{league.ByRuling: " (a moderator's ruling)", league.ByDeadline: " (given when the round closed)"}

func reportState(l *league.League, t *league.Table, r *league.Report, viewer int) string {
	said, confirmer := say("%s reports: **%s**.", l.Entrant(r.By), l.Describe(r.Result)), "an opponent"
	if viewer == r.By {
		said = say("You reported: **%s**.", l.Describe(r.Result))
	}
	if others := t.Others(r.By); len(others) == 1 {
		confirmer = name(l, others[0])
	}
	switch {
	case t.Disputed():
		dispute := disputeState(l, t)
		if t.Rival == 0 && slices.Equal(t.Disputers, []int{viewer}) {
			dispute = "You dispute it."
		}
		return said + "\n" + dispute + " A moderator has been called; you can also settle it by agreeing."
	case t.Basis == league.ByReport:
		return "Those who have not confirmed can dispute it until " + When(r.Until) + "."
	case t.Settled():
		return said + "\nIt is late, so it counts only once " + confirmer + " confirms."
	case t.Round == 0 && len(t.Seats) > 2:
		return said + "\nIt counts once another player who did not win confirms, or else expires on " + When(r.Until) + "."
	case t.Round == 0:
		return said + "\nIt counts once " + confirmer + " confirms, or else expires on " + When(r.Until) + "."
	case viewer != anyone && r.BackedBy(viewer):
		return said + "\nIt counts once " + confirmer + " confirms, or by itself on " + When(r.Until) + "."
	}
	said += "\nPlease confirm or dispute. With no answer it counts on " + When(r.Until)
	if round := l.Round(t.Round); round != nil && round.Open {
		said += ", or when the round closes"
	}
	return said + "."
}

func disputeState(l *league.League, t *league.Table) string {
	rival := l.Report(t.Rival)
	if rival == nil {
		return "Disputed by " + names(l, t.Disputers) + "."
	}
	state := say("%s reports: **%s**.", l.Entrant(rival.By), l.Describe(rival.Result))
	if others := slices.DeleteFunc(slices.Clone(t.Disputers), rival.BackedBy); len(others) > 0 {
		state += " Also disputed by " + names(l, others) + "; `/league log` has every version."
	}
	return state
}

func deadlineState(t *league.Table, now time.Time) string {
	switch {
	case t.Deadline.IsZero():
		return "Play, then report the result."
	case t.Round == 0:
		return "Report the game by " + When(t.Deadline) + ", or the table lapses."
	case !t.Deadline.After(now):
		return "The deadline has passed. Report the result, or ask a moderator."
	}
	return "Play and report by " + whenAndIn(t.Deadline) + "."
}

func proposalState(l *league.League, t *league.Table, viewer int) string {
	p := t.Proposal
	switch {
	case p.By == 0:
		return ""
	case t.Agreed():
		return "**Agreed:** " + dayAndWhen(p.For) + "."
	}
	state := name(l, p.By) + " proposes " + dayAndWhen(p.For) + "."
	if viewer == p.By {
		state = "You proposed " + dayAndWhen(p.For) + "."
	}
	if viewer == p.By || len(p.Accepted) > 0 {
		waiting := slices.DeleteFunc(t.Others(p.By), func(id int) bool { return slices.Contains(p.Accepted, id) })
		state += "\nWaiting for " + namesAnd(l, waiting) + " to accept."
	}
	return state
}
