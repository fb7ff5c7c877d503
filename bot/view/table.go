package view

import (
	"regexp"
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/board"
)

// ThreadName names a table's thread.
func (w Writer) ThreadName(l *league.League, t *league.Table) string {
	return clip(isolate(w.label("%s: %s", l.Title(t), l.Names(t.Seated()))), discord.MaxThreadName)
}

// seatList says who plays at a table: a line for each seat of a pod, or one for a match.
func (w Writer) seatList(l *league.League, t *league.Table, viewer int) string {
	s, toPlay := l.SettingsOf(t), !t.Settled() && t.Kind != league.Logged
	var seats, decks []string
	for i, seat := range t.Seats {
		line := "**" + name(l, seat.Entrant) + "**" + handleOf(l.Entrant(seat.Entrant))
		if s.Pods() && !t.Unordered {
			line = w.say("Seat %s: %s", i+1, markup(line))
		}
		switch {
		case seat.Outcome == scoring.Missed:
			line = w.say("%s (missed)", markup(line))
		case i == 0 && s.Pods() && toPlay:
			line = w.say("%s plays first", markup(line))
		}
		if seat.Deck != "" && (l.DecksVisible() || seat.Entrant == viewer) {
			decks = append(decks, w.say("-# %s's deck: %s", l.Entrant(seat.Entrant), markup(deck(seat.Deck))))
		}
		seats = append(seats, line)
	}
	if s.Pods() {
		return lines(append(seats, decks...)...)
	}
	format := ""
	if toPlay {
		format = w.say("Best of %s", s.BestOf)
		if s.Toss || t.Kind == league.InPlayoff {
			format += " · " + w.say("%s plays first", l.Entrant(t.Seats[0].Entrant))
		}
	}
	match := seats[0]
	for _, seat := range seats[1:] {
		match = w.say("%s vs %s", markup(match), markup(seat))
	}
	return lines(match, format, lines(decks...))
}

// handleOf follows a player's name, for an opponent who has to find them in a game's client.
func handleOf(p *league.Entrant) string {
	if p.Handle == "" {
		return ""
	}
	return " (" + Text(p.Handle) + ")"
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
func (w Writer) tableState(l *league.League, t *league.Table, viewer int) string {
	status := board.TableOf(l, t, viewer)
	var state []string
	if t.Settled() {
		state = append(state, w.resultLine(status))
	}
	switch {
	case status.Wait == board.Nothing || status.Wait == board.OthersToPlay:
	case t.Unreported():
		state = append(state, w.offerState(l, t, viewer))
	case t.Basis != league.ByReport:
		state = append(state, w.reportsState(l, status, viewer))
	}
	if t.Settled() {
		state = append(state, w.advanceState(l, status))
	}
	state = append(state, w.waitState(l, status, viewer))
	for _, claim := range t.OpenNoShows() {
		if !l.Over() {
			state = append(state, w.claimState(l, claim, viewer))
		}
	}
	return lines(state...)
}

func (w Writer) resultLine(t board.Table) string {
	switch t.Basis {
	case league.ByRuling:
		return w.say("**Result:** %s (a moderator's ruling).", t.Result)
	case league.ByDeadline:
		return w.say("**Result:** %s (given when the round closed).", t.Result)
	default:
		return w.say("**Result:** %s.", t.Result)
	}
}

func (w Writer) claimState(l *league.League, claim league.NoShow, viewer int) string {
	switch viewer {
	case claim.By:
		return w.say("You say that %s did not come. I am asking them to answer.", l.Entrant(claim.Against))
	case claim.Against:
		return w.say("%s says that you did not come. Answer with a button below.", l.Entrant(claim.By))
	}
	return w.say("%s says that %s did not come.", l.Entrant(claim.By), l.Entrant(claim.Against))
}

// reportsState gives every version of a table's result, each with its backers.
func (w Writer) reportsState(l *league.League, t board.Table, viewer int) string {
	var state []string
	for _, r := range t.Reports {
		said := w.say("%s reports: **%s**.", l.Entrant(r.By()), l.Describe(r.Result))
		if viewer == r.By() {
			said = w.say("You reported: **%s**.", l.Describe(r.Result))
		}
		if len(r.Backers) > 1 {
			said = inLine(said, w.say("Backed by %s.", l.Names(r.Backers[1:])))
		}
		state = append(state, said)
	}
	switch {
	case slices.Equal(t.Objectors, []int{viewer}):
		state = append(state, w.say("You dispute it."))
	case len(t.Objectors) > 0:
		state = append(state, w.say("Disputed by %s.", l.Names(t.Objectors)))
	}
	return lines(append(state, w.advanceState(l, t))...)
}

func (w Writer) advanceState(l *league.League, t board.Table) string {
	if t.Advances == 0 {
		return ""
	}
	return w.say("A draw sends the best seed through: %s.", l.Entrant(t.Advances))
}

// waitState says what a table is waiting for.
func (w Writer) waitState(l *league.League, t board.Table, viewer int) string {
	confirmer := phrase.Say("an opponent")
	if len(t.Reports) > 0 && len(t.Present()) == 2 {
		confirmer = l.Names(t.Others(t.Reports[0].By()))
	} else if t.InOpenPlay() {
		confirmer = phrase.Say("another player who did not win")
	}
	switch t.Wait {
	case board.Nothing, board.ClaimAnswer:
	case board.Play:
		if t.Clock != league.NoClock {
			return w.clockState(t.Table)
		}
		if t.Until.IsZero() {
			return w.say("Play, then report the result.")
		}
		return w.say("Play and report by %s.", phrase.At(t.Until, phrase.WithWait))
	case board.QueuePlay:
		return w.say("Report the game by %s, or the table lapses.", t.Until)
	case board.OverduePlay:
		return w.say("This table is overdue. Report the result, or ask a moderator.")
	case board.LateResult:
		return w.say("Played after all? Report it; it counts once an opponent confirms.")
	case board.Answer:
		return w.answerState(t, viewer, confirmer)
	case board.Confirmation:
		if len(t.Present()) == 2 && t.Seat(viewer) != nil && t.ReportOf(viewer) == nil {
			return w.say("It counts once you confirm, or else expires on %s.", t.Until)
		}
		return w.say("It counts once %s confirms, or else expires on %s.", confirmer, t.Until)
	case board.LateAnswer:
		return w.say("It is late, so it counts only once %s confirms.", confirmer)
	case board.Moderator:
		return w.say("It waits for an answer, or for a moderator.")
	case board.Ruling:
		return w.say("It counts once a moderator confirms, as a walk-in cannot. I have called them.")
	case board.Objections:
		return w.say("Those who have not confirmed can dispute it until %s.", t.Until)
	case board.DisputeToEnd:
		return w.say("A moderator has been called; you can also settle it by agreeing.")
	case board.OthersToPlay:
		return w.say("You are marked as missing this one. If that is wrong, ask a moderator.")
	}
	return ""
}

func (w Writer) answerState(t board.Table, viewer int, confirmer phrase.Phrase) string {
	switch {
	case !t.Answerable:
		return w.say("It counts once %s or a moderator confirms.", confirmer)
	case t.ReportOf(viewer) != nil:
		return w.say("It counts once %s confirms, or by itself on %s.", confirmer, t.Until)
	case t.Sooner:
		return w.say("Please confirm or dispute. With no answer it counts on %s, or when the round closes.", t.Until)
	}
	return w.say("Please confirm or dispute. With no answer it counts on %s.", t.Until)
}

// offerState gives the time that is agreed, and the one on offer.
func (w Writer) offerState(l *league.League, t *league.Table, viewer int) string {
	agreed, proposed := phrase.At(t.Agreed, phrase.WithWeekday), phrase.At(t.Offer.For, phrase.WithWeekday)
	var state []string
	switch t.Offer.By {
	case 0:
		return onlyIf(!t.Agreed.IsZero(), w.say("**Agreed:** %s.", agreed))
	case viewer:
		state = append(state, w.say("You proposed %s.", proposed))
	default:
		state = append(state, w.say("%s proposes %s.", l.Entrant(t.Offer.By), proposed))
	}
	if viewer == t.Offer.By || len(t.Offer.Accepted) > 0 {
		state = append(state, w.say("Waiting for %s to accept.", everyOne(l, t.YetToAccept())))
	}
	if !t.Agreed.IsZero() {
		state = append(state, w.say("Until that is accepted, %s stands.", agreed))
	}
	return lines(state...)
}
