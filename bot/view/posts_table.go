package view

import (
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
	"podium/league/shown/board"
)

// The posts here are about one table, which exists. Each has no pieces once its subject has gone.

// cardPost leaves a report to its own post, so that confirming it takes one edit and not two.
func (w Writer) cardPost(l *league.League, t *league.Table, _ league.Post) []Piece {
	shown, state, buttons := t, w.tableState(l, t, board.Anyone), w.tableButtons(l, t, board.Anyone)
	oneReport := len(t.Reports) == 1 && t.Reports[0].ID == t.Confirmation.Report && !t.Disputed()
	if oneReport && (t.Basis == league.ByReport || !t.Settled() && !l.Over()) {
		shown = new(*t)
		shown.Basis, state, buttons = league.ByReport, w.say("**Result:** see the report below."), w.bonusButton(l, t)
	}
	colour := blue
	if shown.Settled() {
		colour = green
	}
	message := card(w.Printer.Text(l.Title(t)), paragraphs(w.seatList(l, shown, board.Anyone), state), colour, buttons...)
	players := mention(l, t.Present()...)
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
	text := lines(w.say("%s: %s", l.Title(t), markup(w.offerState(l, t, board.Anyone))), w.offerStakes(l, t))
	return addressed(l, t.Others(t.Offer.By), text, w.moveButtons(l, t, board.OfferMoves(t, board.Anyone))...)
}

// offerStakes warns that ignoring a proposed time loses the match, where it does.
func (w Writer) offerStakes(l *league.League, t *league.Table) string {
	pressed, proposer := l.OwedAnswers(t), l.Entrant(t.Offer.By)
	decides := func(p league.OwedAnswer) bool { return p.Silence == league.IgnoredOffer && board.SilenceDecides(t, p) }
	switch {
	case slices.ContainsFunc(pressed, decides):
		return w.say("-# If you have not answered by the deadline, %s wins the match. "+
			"Accept, decline or send another time, even once this one has passed; I do not read the chat.", proposer)
	case len(pressed) > 0 && pressed[0].Silence == league.IgnoredOffer && t.Deadline.Ends.IsZero():
		return w.say("-# If the round closes after %s with no answer, %s wins the match. "+
			"Accept, decline or send another time; I do not read the chat.", pressed[0].Answer.Ends, proposer)
	}
	return ""
}

func (w Writer) claimPost(l *league.League, t *league.Table, p league.Post) []Piece {
	claim, open := t.NoShowAgainst(p.Players[0])
	if !open || l.Over() {
		return nil
	}
	said := w.say("%s: %s says that %s did not come.", l.Title(t), l.Entrant(claim.By), l.Entrant(claim.Against))
	text := inLine(said, w.claimStakes(l, t, claim))
	return addressed(l, p.Players, text, w.moveButtons(l, t, []board.Move{{Deed: board.ContestClaim}, {Deed: board.AdmitClaim}})...)
}

func (w Writer) claimStakes(l *league.League, t *league.Table, claim league.NoShow) string {
	accused, pressed := l.Entrant(claim.Against), l.OwedAnswers(t)
	at := slices.IndexFunc(pressed, func(p league.OwedAnswer) bool { return p.Entrant == claim.Against })
	switch {
	case l.TimingOf(t).AtOnce:
		return w.say("With no answer by %s, I call the moderators.", claim.Answer.Ends)
	case at < 0 || t.Unreported() && !l.Round(t.Round).Open:
		return w.say("With no answer, a moderator decides.")
	case board.SilenceDecides(t, pressed[at]) && l.Round(t.Round).Open:
		cost := w.say("With no answer before the round closes, %s forfeits the match.", accused)
		if l.SettingsOf(t).Pods() {
			cost = w.say("With no answer before the round closes, %s misses the round.", accused)
		}
		return inLine(cost, w.say("Only these buttons answer; I do not read the chat."))
	case t.Unreported() && !t.Deadline.Ends.IsZero():
		return w.say("The deadline is too near for silence to decide it, so it counts only if %s accepts.", accused)
	case l.SettingsOf(t).Pods():
		return w.say("With no answer by %s, %s misses the round once the round has closed.", claim.Answer.Ends, accused)
	}
	return w.say("With no answer by %s, %s forfeits the match once the round has closed.", claim.Answer.Ends, accused)
}

func (w Writer) reportPost(l *league.League, t *league.Table, p league.Post) []Piece {
	r, status := t.Report(p.Report), board.TableOf(l, t, board.Anyone)
	if r == nil || l.Over() && t.Basis != league.ByReport {
		return nil
	}
	text := lines(w.Phrase(status.Title), w.reportsState(l, status, board.Anyone), w.waitState(l, status, board.Anyone))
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
		buttons = append(buttons, deedButton(w.label("Keep: %s", l.DescribeTable(t)), discordgo.SecondaryButton, Uphold, l, t.ID, 0))
	}
	text := lines(w.reportsState(l, board.TableOf(l, t, board.Anyone), board.Anyone), stands,
		w.say("Moderators: rule with a button, or with `/result set`."))
	return w.callToTable(l, t.ID, thread, w.say("%s is disputed.", l.Title(t)), text, buttons...)
}

func (w Writer) ruleButtons(l *league.League, t *league.Table) (buttons []discordgo.Button) {
	for _, r := range t.Reports {
		buttons = append(buttons, deedButton(w.label("Rule: %s", l.Describe(r.Result)), discordgo.PrimaryButton, Uphold, l, t.ID, r.ID))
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
	text := lines(w.say("⏰ %s has no result yet. The deadline is %s.", l.Title(t), phrase.At(p.Expires, phrase.WithWait)), stakes)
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
		players = append(players, t.Seated()...)
		if reminds(l, t, p) {
			waiting = append(waiting, t.Present()...)
		}
	}
	deadline := phrase.At(p.Expires, phrase.WithWait)
	text := w.say("⏰ Your table has no result yet. The deadline is %s.", deadline)
	if l.BatchOf(p.Round).Several() {
		text = w.say("⏰ Not all of your tables have a result yet. The deadline is %s.", deadline)
	}
	return pingingSome(l, players, waiting, lines(text, w.unplayedStakes(l, mostAtStake(l, tables))), w.statusButton(l))
}

// mostAtStake picks a reminder's table that the deadline can decide, or else the first. It treats each table as told of
// the deadline: the reminder itself tells it, even if a later post to it is held up.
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

// outdatedReminder replaces a reminder that no longer holds.
func (w Writer) outdatedReminder(l *league.League, p league.Post) discord.Message {
	subject, deadline := l.BatchOf(p.Round).Name(), time.Time{}
	if r := l.Round(p.Round); r != nil && r.Open {
		deadline = r.Deadline
	} else if t := l.Table(p.Table); t != nil && t.Unreported() && !l.WaitsForRuling(t) {
		subject, deadline = phrase.Say("round %s", t.Round), t.Deadline.Ends
		if t.Kind == league.InPlayoff {
			subject = phrase.Say("the playoff's open tables")
		}
	}
	if !deadline.IsZero() && !l.Over() {
		return w.Say("-# ⏰ Since this reminder, the deadline for %s is now %s. `/status` shows your table.", subject, deadline)
	}
	return w.Say("-# ⏰ This reminder no longer applies. `/status` shows your table.")
}

// attemptStakes says who loses by not answering a claim or an offer, if anyone does.
func (w Writer) attemptStakes(l *league.League, t *league.Table) string {
	var stakes []string
	for _, p := range l.OwedAnswers(t) {
		switch {
		case !board.SilenceDecides(t, p):
		case p.Silence == league.IgnoredOffer:
			stakes = append(stakes, w.say("Unless they answer the proposed time, %s forfeits the match.", l.Entrant(p.Entrant)))
		case l.SettingsOf(t).Pods():
			stakes = append(stakes, w.say("Unless they answer the no-show claim, %s misses the round.", l.Entrant(p.Entrant)))
		default:
			stakes = append(stakes, w.say("Unless they answer the no-show claim, %s forfeits the match.", l.Entrant(p.Entrant)))
		}
	}
	return lines(stakes...)
}

func (w Writer) unplayedStakes(l *league.League, t *league.Table) string {
	s := l.Settings()
	switch {
	case t.Clock != league.NoClock:
		return w.clockStakes(l, t)
	case t.Kind == league.InPlayoff || !l.HadTheirTime(t) || l.AwaitsAnswerForModerator(t):
		return w.say("After that a moderator decides.")
	}
	cost := w.say("After that, %s.", l.UnplayedCost())
	strike := w.say("Whoever has not tried to play gets a strike.")
	if l.BatchOf(t.Round).Several() {
		strike = w.say("Whoever has not tried to play at any of their tables gets a strike.")
	}
	return inLine(cost, onlyIf(s.Strikes > 0 && s.Unplayed != settings.UnplayedHold, strike))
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
		calls = append(calls, call{text: w.say("-# Played after all? `/report` it, and it counts once an opponent confirms.")})
	}
	return calling(w.say("Time is up in %s:", l.BatchOf(p.Round).Name()), calls, "\n")
}

func (w Writer) closedLine(l *league.League, t *league.Table) call {
	var accounts []string
	ping := func(players ...int) phrase.Arg {
		who := mention(l, players...)
		accounts = append(accounts, who.accounts...)
		return markup(who.text)
	}
	var news []string
	var reason string
	var struck []int
	for _, seat := range t.Seats {
		switch missed := seat.Outcome == scoring.Missed; {
		case seat.Silence == league.NoReport:
			reason = w.say("Nobody reported a result.")
		case seat.Silence == league.IgnoredOffer && missed:
			news = append(news, w.say("%s missed the round: they did not answer the proposed time.", ping(seat.Entrant)))
		case seat.Silence == league.IgnoredNoShow && missed:
			news = append(news, w.say("%s missed the round: they did not answer the no-show claim.", ping(seat.Entrant)))
		case seat.Silence == league.IgnoredOffer:
			reason = w.say("%s did not answer the proposed time.", l.Entrant(seat.Entrant))
		case seat.Silence == league.IgnoredNoShow:
			reason = w.say("%s did not answer the no-show claim.", l.Entrant(seat.Entrant))
		}
		if l.Struck(t, seat.Entrant) && l.Settings().Strikes > 0 {
			struck = append(struck, seat.Entrant)
		}
	}
	if t.Basis == league.ByDeadline && len(t.Present()) > 0 { // the rest of a pod may have their own result
		news = append(news, w.say("%s: %s.", ping(t.Present()...), l.DescribeTable(t)), reason)
	}
	if len(struck) > 0 {
		news = append(news, w.say("A strike for %s.", l.Names(struck)))
	}
	return call{w.say("- %s: %s", titleInBatch(l, t), markup(inLine(news...))), accounts}
}

// titleInBatch names a table among those of its batch, so with its round only if the batch has several.
func titleInBatch(l *league.League, t *league.Table) phrase.Phrase {
	if l.BatchOf(t.Round).Several() {
		return l.Title(t)
	}
	return phrase.Say("Table %s", t.Number)
}

// overduePost calls the moderators to tables that only they can move on.
func (w Writer) overduePost(l *league.League, p league.Post) []Piece {
	tables := slices.DeleteFunc(existing(l, p.Tables), func(t *league.Table) bool { return t.Disputed() || !l.WaitsForRuling(t) })
	if len(tables) == 0 || l.Over() {
		return nil
	}
	open, advice := make([]string, len(tables)), w.say("Rule with `/result set`.")
	for i, t := range tables {
		open[i] = w.say("- %s: %s", l.Title(t), l.Names(t.Present()))
		if cause := w.overdueCause(l, t); cause != "" {
			open[i] = w.say("- %s: %s. %s", l.Title(t), l.Names(t.Present()), markup(cause))
		}
		if t.Unreported() && (t.Kind == league.InPlayoff && !l.TimingOf(t).AtOnce || t.Kind == league.InRound && l.Round(t.Round).Open) {
			advice = w.say("Rule with `/result set`, or give more time with `/round extend`.")
		}
	}
	const room = discord.MaxContent - 200
	list := pack(open, "\n", room)
	if len(list) > 1 {
		list[0] = lines(list[0], w.say("- and more: see `/pairings`"))
	}
	buttons := w.absenteeButtons(l, tables)
	if len(tables) == 1 {
		buttons = append(buttons, w.ruleButtons(l, tables[0])...)
	}
	heading := inLine(w.say("These tables have no result, and wait for you."), advice)
	return []Piece{w.toModerators(l, lines(heading, list[0]), buttons...)}
}

func (w Writer) noLongerOverdue(*league.League, league.Post) discord.Message {
	return w.Say("-# The tables that this was about no longer wait for a moderator.")
}

func (w Writer) overdueCause(l *league.League, t *league.Table) string {
	switch claims := t.OpenNoShows(); {
	case len(claims) > 0:
		return w.say("%s has not answered a no-show claim.", l.Entrant(claims[0].Against))
	case len(t.Reports) > 0 && t.Opposed:
		return w.say("Reported as: %s. Nobody has confirmed that, and there was an objection at this table before.",
			l.Describe(t.Reports[0].Result))
	case l.AwaitsAnswerForModerator(t):
		return w.say("The time that %s proposed has had no answer, and there was an objection at this table before.",
			l.Entrant(t.Offer.By))
	case len(t.Reports) > 0:
		return w.say("Reported as: %s, but I cannot ask the others.", l.Describe(t.Reports[0].Result))
	case slices.ContainsFunc(t.Present(), func(id int) bool { return l.Entrant(id).WalkIn }):
		return w.say("A walk-in cannot report, so nobody has forfeited.")
	case t.Kind == league.InRound && !l.HadTheirTime(t):
		return w.say("I could not tell them all in time, so nobody has forfeited.")
	}
	return ""
}
