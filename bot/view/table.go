package view

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/scoring"
)

// anyone stands for the reader of a public message, who may be any player at the table.
const anyone = 0

// ThreadName names a table's thread.
func ThreadName(l *league.League, t *league.Table) string {
	players := make([]string, len(t.Seats))
	for i, seat := range t.Seats {
		players[i] = l.Entrant(seat.Entrant).Name
	}
	return clip(isolate(l.Title(t)+": "+strings.Join(players, ", ")), discord.MaxThreadName)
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
		state = append(state, say("**Result:** %s%s.", l.DescribeTable(t), league.Say(basisNotes[t.Basis])))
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

func tableButtons(l *league.League, t *league.Table, viewer int, now time.Time) []discord.Button {
	if l.Over() || t.Solo() || viewer != anyone && !slices.Contains(t.Present(), viewer) {
		return nil
	}
	var buttons []discord.Button
	r := l.Report(t.Report)
	switch {
	case r != nil && viewer == r.By && (!t.Settled() || l.TakesLateResult(t)):
		buttons = append(buttons, button("Change my report", discord.Secondary, OfferResult, l.ID, t.ID))
	case r != nil:
		buttons = reportButtons(l, t, viewer, now)
	case l.TakesLateResult(t):
		buttons = append(buttons, button("Report a late result", discord.Secondary, OfferResult, l.ID, t.ID))
	case !t.Settled():
		buttons = append(buttons, button("Report result", discord.Primary, OfferResult, l.ID, t.ID))
		buttons = append(buttons, proposalButtons(l, t, viewer, now)...)
	}
	round := l.Round(t.Round)
	podStillOpen := len(t.Present()) > 2 && round != nil && round.Open && !t.Final
	if _, accused := t.NoShowAgainst(viewer); accused {
		buttons = append(buttons, claimButtons(l, t)...)
	} else if t.Round != 0 && (t.Unreported() || podStillOpen) {
		buttons = append(buttons, button("Claim a no-show", discord.Secondary, ClaimNoShow, l.ID, t.ID, 0))
	}
	return buttons
}

func reportButtons(l *league.League, t *league.Table, viewer int, now time.Time) []discord.Button {
	if !slices.ContainsFunc(t.Present(), func(id int) bool { return (viewer == anyone || viewer == id) && l.MayDispute(t, id, now) }) {
		return nil
	}
	label := "Confirm"
	if t.Rival != 0 { // there are two reports on show
		label += ": " + l.Describe(l.Report(t.Report).Result).String()
	}
	buttons := []discord.Button{button(label, discord.Success, Confirm, l.ID, t.Report)}
	if !slices.Contains(t.Disputers, viewer) {
		buttons = append(buttons, button("Dispute", discord.Danger, Dispute, l.ID, t.Report))
	}
	return buttons
}

func proposalButtons(l *league.League, t *league.Table, viewer int, now time.Time) []discord.Button {
	p := t.Proposal
	if p.By == 0 {
		return []discord.Button{button("Propose a time", discord.Secondary, AskTime, l.ID, t.ID)}
	}
	another := button("Propose another", discord.Secondary, AskTime, l.ID, t.ID)
	if t.Agreed() || viewer == p.By || slices.Contains(p.Accepted, viewer) || !p.For.After(now) {
		return []discord.Button{another}
	}
	return []discord.Button{button("Accept time", discord.Success, AcceptTime, l.ID, t.ID, int(p.For.Unix())), another}
}

func claimButtons(l *league.League, t *league.Table) []discord.Button {
	return []discord.Button{
		button("I contest it", discord.Primary, AnswerClaim, l.ID, t.ID, 0),
		button("I did not come", discord.Danger, AnswerClaim, l.ID, t.ID, 1),
	}
}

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
			message.Rows = rows(button("Standings", discord.Secondary, ShowStandings, l.ID, 0, 0))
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
	hours := league.Plural(l.Settings().ConfirmHours, "hour")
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
	var others []string
	for _, id := range t.Others(side) {
		others = append(others, l.Entrant(id).Name)
	}
	return l.Title(t) + " vs " + strings.Join(others, ", ")
}
