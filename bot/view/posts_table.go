package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/board"
	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// The posts here are about one table, which exists. Each has no pieces once its subject has gone.

// cardPost leaves a report to its own post, so that confirming it takes one edit and not two.
func (w Writer) cardPost(l *league.League, t *league.Table, _ league.Post) []Piece {
	shown, state, buttons := t, w.tableState(l, t, board.Anyone), w.tableButtons(l, t, board.Anyone)
	if len(t.Reports) == 1 && t.Reports[0].ID == t.Confirmation.Report && !t.Disputed() && (t.Basis == league.ByReport || !t.Settled() && !l.Over()) {
		shown = new(*t)
		shown.Basis, state, buttons = league.ByReport, "**Result:** see the report below.", w.bonusButton(l, t)
	}
	colour := blue
	if shown.Settled() {
		colour = green
	}
	message, players := card(l.Title(t).String(), paragraphs(w.seatList(l, shown, board.Anyone), state), colour, buttons...), mention(l, t.Present()...)
	setFooter(&message, isolate(l.Name))
	message.Content, message.PingUsers = players.text, players.accounts
	return []Piece{{Message: message}}
}

func addressed(l *league.League, players []int, text string, buttons ...discordgo.Button) []Piece {
	to := mention(l, players...)
	message := plain(lines(to.text, text), buttons...)
	message.PingUsers = to.accounts
	return []Piece{{Message: message}}
}

func (w Writer) offerPost(l *league.League, t *league.Table, _ league.Post) []Piece {
	switch {
	case !t.Unreported() || l.Over():
		return nil
	case t.Offer.By == 0 && !t.Agreed.IsZero(): // a notice gives the time, and pings
		return pieces(w.Say("-# %s: the time is agreed.", l.Title(t)))
	case t.Offer.By == 0:
		return nil
	}
	text := w.say("%s: ", l.Title(t)) + w.offerState(l, t, board.Anyone)
	if slices.ContainsFunc(l.Pressed(t), func(p league.Pressed) bool { return p.Silence == league.IgnoredOffer && board.SilenceDecides(t, p) }) {
		text += w.say("\n-# If you have not answered by the deadline, %s wins the match. Accept, decline or send another time, even once this one has passed; I do not read the chat.", l.Entrant(t.Offer.By))
	} else if pressed := l.Pressed(t); len(pressed) > 0 && pressed[0].Silence == league.IgnoredOffer && t.Deadline.Ends.IsZero() {
		text += w.say("\n-# If the round closes after %s with no answer, %s wins the match. Accept, decline or send another time; I do not read the chat.", pressed[0].Answer.Ends, l.Entrant(t.Offer.By))
	}
	return addressed(l, t.Others(t.Offer.By), text, w.moveButtons(l, t, board.OfferMoves(t, board.Anyone))...)
}

func (w Writer) claimPost(l *league.League, t *league.Table, p league.Post) []Piece {
	claim, open := t.ClaimAgainst(p.Players[0])
	if !open || l.Over() {
		return nil
	}
	text := w.say("%s: %s says that %s did not come. ", l.Title(t), l.Entrant(claim.By), l.Entrant(claim.Against)) + w.claimStakes(l, t, claim)
	return addressed(l, p.Players, text, w.moveButtons(l, t, []board.Move{{Deed: board.ContestClaim}, {Deed: board.AdmitClaim}})...)
}

func (w Writer) claimStakes(l *league.League, t *league.Table, claim league.Claim) string {
	accused, pressed := l.Entrant(claim.Against), l.Pressed(t)
	at := slices.IndexFunc(pressed, func(p league.Pressed) bool { return p.Entrant == claim.Against })
	switch {
	case l.TimingOf(t).AtOnce:
		return w.say("With no answer by %s, I call the moderators.", claim.Answer.Ends)
	case at < 0 || t.Unreported() && !l.Round(t.Round).Open:
		return "With no answer, a moderator decides."
	case board.SilenceDecides(t, pressed[at]) && l.Round(t.Round).Open:
		return w.say("With no answer before the round closes, %s %s. Only these buttons answer; I do not read the chat.", accused, l.AbsenceCost(t))
	case t.Unreported() && !t.Deadline.Ends.IsZero():
		return w.say("The deadline is too near for silence to decide it, so it counts only if %s accepts.", accused)
	}
	return w.say("With no answer by %s, %s %s once the round has closed.", claim.Answer.Ends, accused, l.AbsenceCost(t))
}

func (w Writer) reportPost(l *league.League, t *league.Table, p league.Post) []Piece {
	r, status := t.Report(p.Report), board.TableOf(l, t, board.Anyone)
	if r == nil || l.Over() && t.Basis != league.ByReport {
		return nil
	}
	text := lines(w.say("%s", status.Title), w.reportsState(l, status, board.Anyone), w.waitState(l, status, board.Anyone))
	if t.Basis == league.ByReport {
		text = w.say("✅ %s: **%s**. Reported by %s, with no objection.", status.Title, status.Result, l.Entrant(r.By()))
		confirmers := r.Backers[1:]
		if !t.Final { // the rest are named in one edit, at the end
			confirmers = confirmers[:min(1, len(confirmers))]
		}
		if len(confirmers) > 0 {
			text = w.say("✅ %s: **%s**. Reported by %s, confirmed by %s.", status.Title, status.Result, l.Entrant(r.By()), l.Names(confirmers))
		}
		text = lines(text, w.advanceState(l, status), w.waitState(l, status, board.Anyone))
	}
	buttons := w.moveButtons(l, t, slices.DeleteFunc(status.Moves, func(m board.Move) bool {
		return m.Report == 0 && m.Deed != board.Claim && (m.Deed != board.Bonuses || l.HasCard(t))
	}))
	return addressed(l, t.Others(r.By()), text, buttons...)
}

func (w Writer) withdrawnReport(l *league.League, p league.Post) discord.Message {
	if t := l.Table(p.Table); t != nil && t.Basis == league.ByRuling { // which may well agree with it
		return w.Say("-# %s A moderator has since ruled on it.", p.Text)
	}
	return w.Say("-# %s That no longer stands.", p.Text)
}

func (w Writer) disputePost(l *league.League, p league.Post, thread string) []Piece {
	t := l.Table(p.Table)
	switch {
	case t == nil:
		return nil
	case t.Disputed() && !l.Over():
	case t.Settled() && !t.Disputed():
		return pieces(w.Say("✅ %s: the dispute is over: %s.", l.Title(t), l.DescribeTable(t)))
	default:
		return nil
	}
	stands, buttons := "", w.ruleButtons(l, t)
	if t.Settled() {
		stands = w.say("The report is late. What the deadline gave stands meanwhile: **%s**.", l.DescribeTable(t))
		buttons = append(buttons, deedButton("Keep: "+l.DescribeTable(t).String(), discordgo.SecondaryButton, Uphold, l, t.ID, 0))
	}
	text := lines(w.reportsState(l, board.TableOf(l, t, board.Anyone), board.Anyone), stands, "Moderators: rule with a button, or with `/result set`.")
	return w.callToTable(l, t.ID, thread, w.say("%s is disputed.", l.Title(t)), text, buttons...)
}

func (w Writer) ruleButtons(l *league.League, t *league.Table) (buttons []discordgo.Button) {
	for _, r := range t.Reports {
		buttons = append(buttons, deedButton("Rule: "+l.Describe(r.Result).String(), discordgo.PrimaryButton, Uphold, l, t.ID, r.ID))
	}
	return buttons
}

// reminds reports whether a reminder of some deadline still holds for a table.
func reminds(l *league.League, t *league.Table, p league.Post) bool {
	return t.Unreported() && t.Deadline.Ends.Equal(p.Expires) && !l.Over() && !l.WaitsForRuling(t)
}

func remindsAnyone(l *league.League, p league.Post) bool {
	return slices.ContainsFunc(existing(l, append([]int{p.Table}, p.Tables...)), func(t *league.Table) bool { return reminds(l, t, p) })
}

func (w Writer) reminder(l *league.League, p league.Post) []Piece {
	if t := l.Table(p.Table); t != nil {
		return w.tableReminder(l, t, p)
	}
	return w.sharedReminder(l, p)
}

func (w Writer) tableReminder(l *league.League, t *league.Table, p league.Post) []Piece {
	if !reminds(l, t, p) {
		return nil
	}
	stakes := w.attemptStakes(l, t)
	if stakes == "" || l.SettingsOf(t).Pods() {
		stakes = lines(stakes, w.unplayedStakes(l, t))
	}
	text := lines(w.say("⏰ %s has no result yet. ", l.Title(t))+w.deadlineIs(p), stakes)
	if t.Offer.By != 0 {
		text = lines(text, w.offerState(l, t, board.Anyone))
	}
	return addressed(l, t.Present(), text, w.tableButtons(l, t, board.Anyone)...)
}

// sharedReminder is for the tables of a round that have no card.
func (w Writer) sharedReminder(l *league.League, p league.Post) []Piece {
	tables := existing(l, p.Tables)
	if r := l.Round(p.Round); len(tables) == 0 || l.Over() || !r.Open || !r.Deadline.Equal(p.Expires) {
		return nil
	}
	var players, waiting []int
	for _, t := range tables {
		if players = append(players, t.Seated()...); reminds(l, t, p) {
			waiting = append(waiting, t.Present()...)
		}
	}
	text := "⏰ Your table has no result yet. "
	if l.BatchOf(p.Round).Several() {
		text = "⏰ Not all of your tables have a result yet. "
	}
	return pingingSome(l, players, waiting, lines(text+w.deadlineIs(p), w.unplayedStakes(l, mostAtStake(l, tables))), w.statusButton(l))
}

// mostAtStake is one of a reminder's tables that the deadline can decide, if any is. Each
// counts as told, as it was when it was reminded, even while a later post to it is held up.
func mostAtStake(l *league.League, tables []*league.Table) *league.Table {
	for _, t := range tables {
		told := *t
		told.Deadline.Told = true
		if l.HadTheirTime(&told) {
			return &told
		}
	}
	return tables[0]
}

func (w Writer) deadlineIs(reminder league.Post) string {
	return "The deadline is " + whenAndIn(reminder.Expires) + "."
}

// outdatedReminder replaces a reminder that no longer holds.
func (w Writer) outdatedReminder(l *league.League, p league.Post) discord.Message {
	subject, deadline := l.BatchOf(p.Round).Name(), time.Time{}
	if r := l.Round(p.Round); r != nil && r.Open {
		deadline = r.Deadline
	} else if t := l.Table(p.Table); t != nil && t.Unreported() && !l.WaitsForRuling(t) {
		if subject, deadline = phrase.Say("round %s", t.Round), t.Deadline.Ends; t.Kind == league.InPlayoff {
			subject = phrase.Say("the playoff's open tables")
		}
	}
	if !deadline.IsZero() && !l.Over() {
		return w.Say("-# ⏰ Since this reminder, the deadline for %s is now %s. `/status` shows your table.", subject, deadline)
	}
	return plain("-# ⏰ This reminder no longer applies. `/status` shows your table.")
}

// attemptStakes says who loses by not answering a claim or an offer, if anyone does.
func (w Writer) attemptStakes(l *league.League, t *league.Table) string {
	var stakes []string
	for _, p := range l.Pressed(t) {
		switch {
		case !board.SilenceDecides(t, p):
		case p.Silence == league.IgnoredOffer:
			stakes = append(stakes, w.say("Unless they answer the proposed time, %s forfeits the match.", l.Entrant(p.Entrant)))
		default:
			stakes = append(stakes, w.say("Unless they answer the no-show claim, %s %s.", l.Entrant(p.Entrant), l.AbsenceCost(t)))
		}
	}
	return lines(stakes...)
}

func (w Writer) unplayedStakes(l *league.League, t *league.Table) string {
	if t.Clock != league.NoClock {
		return w.clockStakes(l, t)
	}
	if t.Kind == league.InPlayoff || !l.HadTheirTime(t) || l.AwaitsAnswerForModerator(t) {
		return "After that a moderator decides."
	}
	text := w.say("After that, %s.", l.UnplayedCost())
	if s := l.Settings(); s.Strikes > 0 && s.Unplayed != settings.UnplayedHold {
		if l.BatchOf(t.Round).Several() {
			return text + " Whoever has not tried to play at any of their tables gets a strike."
		}
		text += " Whoever has not tried to play gets a strike."
	}
	return text
}

func existing(l *league.League, ids []int) (tables []*league.Table) {
	for _, id := range ids {
		if t := l.Table(id); t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

// closedPost tells players what the end of a round has decided for them, and why.
func (w Writer) closedPost(l *league.League, p league.Post) []Piece {
	tables := slices.DeleteFunc(existing(l, p.Tables), func(t *league.Table) bool {
		return !slices.ContainsFunc(t.Seats, func(seat league.Seat) bool { return seat.Silence != "" })
	})
	if len(tables) == 0 {
		return nil
	}
	calls := make([]call, len(tables))
	for i, t := range tables {
		calls[i] = w.closedLine(l, t)
	}
	if slices.ContainsFunc(tables, l.TakesLateResult) {
		calls = append(calls, call{text: "-# Played after all? `/report` it, and it counts once an opponent confirms."})
	}
	return calling(w.say("Time is up in %s:", l.BatchOf(p.Round).Name()), calls, "\n")
}

var ignored = map[league.Silence]string{league.IgnoredOffer: "the proposed time", league.IgnoredClaim: "the no-show claim"}

func (w Writer) closedLine(l *league.League, t *league.Table) call {
	line := call{text: fmt.Sprintf("- Table %d:", t.Number)}
	if l.BatchOf(t.Round).Several() {
		line.text = w.say("- %s:", l.Title(t))
	}
	add := func(players []int, fate string) {
		who := mention(l, players...)
		line.text, line.accounts = line.text+" "+who.text+fate, append(line.accounts, who.accounts...)
	}
	var reason string
	var struck []int
	for _, seat := range t.Seats {
		switch {
		case seat.Silence == league.NoReport:
			reason = " Nobody reported a result."
		case seat.Silence != "" && seat.Outcome == scoring.Missed:
			add([]int{seat.Entrant}, " missed the round: they did not answer "+ignored[seat.Silence]+".")
		case seat.Silence != "":
			reason = " " + name(l, seat.Entrant) + " did not answer " + ignored[seat.Silence] + "."
		}
		if l.Struck(t, seat.Entrant) && l.Settings().Strikes > 0 {
			struck = append(struck, seat.Entrant)
		}
	}
	if t.Basis == league.ByDeadline && len(t.Present()) > 0 { // the rest of a pod may have their own result
		add(t.Present(), w.say(": %s.", l.DescribeTable(t))+reason)
	}
	if len(struck) > 0 {
		line.text += " A strike for " + names(l, struck) + "."
	}
	return line
}

// overduePost calls the moderators to tables that only they can move on.
func (w Writer) overduePost(l *league.League, p league.Post) []Piece {
	tables := slices.DeleteFunc(existing(l, p.Tables), func(t *league.Table) bool { return t.Disputed() || !l.WaitsForRuling(t) })
	if len(tables) == 0 || l.Over() {
		return nil
	}
	open, advice := make([]string, len(tables)), "Rule with `/result set`."
	for i, t := range tables {
		open[i] = w.say("- %s: %s", l.Title(t), l.Names(t.Present())) + w.overdueCause(l, t)
		if t.Unreported() && (t.Kind == league.InPlayoff && !l.TimingOf(t).AtOnce || t.Kind == league.InRound && l.Round(t.Round).Open) {
			advice = "Rule with `/result set`, or give more time with `/round extend`."
		}
	}
	const room = discord.MaxContent - 200
	list := pack(open, "\n", room)
	if len(list) > 1 {
		list[0] += "\n- and more: see `/pairings`"
	}
	buttons := w.absenteeButtons(l, tables)
	if len(tables) == 1 {
		buttons = append(buttons, w.ruleButtons(l, tables[0])...)
	}
	return []Piece{w.toModerators(l, "These tables have no result, and wait for you. "+advice+"\n"+list[0], buttons...)}
}

func (w Writer) noLongerOverdue(*league.League, league.Post) discord.Message {
	return plain("-# The tables that this was about no longer wait for a moderator.")
}

func (w Writer) overdueCause(l *league.League, t *league.Table) string {
	switch claims := t.OpenClaims(); {
	case len(claims) > 0:
		return w.say(". %s has not answered a no-show claim.", l.Entrant(claims[0].Against))
	case len(t.Reports) > 0 && t.Opposed:
		return w.say(". Reported as: %s. Nobody has confirmed that, and there was an objection at this table before.", l.Describe(t.Reports[0].Result))
	case l.AwaitsAnswerForModerator(t):
		return w.say(". The time that %s proposed has had no answer, and there was an objection at this table before.", l.Entrant(t.Offer.By))
	case len(t.Reports) > 0:
		return w.say(". Reported as: %s, but I cannot ask the others.", l.Describe(t.Reports[0].Result))
	case slices.ContainsFunc(t.Present(), func(id int) bool { return l.Entrant(id).WalkIn }):
		return ". A walk-in cannot report, so nobody has forfeited."
	case t.Kind == league.InRound && !l.HadTheirTime(t):
		return ". I could not tell them all in time, so nobody has forfeited."
	}
	return ""
}
