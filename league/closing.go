package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
	"podium/league/settings"
)

// CloseRound closes the open round without pairing another.
func (e *Edit) CloseRound() error {
	r, err := e.roundToChange()
	if err != nil {
		return err
	}
	if len(e.Unreported(r.Number)) > 0 {
		if err := e.askToClose(r, phrase.Say("Close the round")); err != nil {
			return err
		}
	}
	e.closeRound(r)
	return nil
}

func (e *Edit) askToClose(r *Round, action phrase.Phrase) error {
	return e.ask(AskClose, action, phrase.Say("%s\nIf it closes now, %s.", e.listUnreported(r), e.UnplayedCost()))
}

func (l *League) listUnreported(r *Round) phrase.Phrase {
	open := l.Unreported(r.Number)
	return phrase.Say("%s has %s {table|tables} with no result:\n%s", l.BatchOf(r.Number).Title(), len(open), l.listTables(open))
}

// UnplayedCost says what becomes of a table that has no report when its round closes.
func (l *League) UnplayedCost() phrase.Phrase {
	switch l.Settings().Unplayed {
	case settings.UnplayedDraw:
		return phrase.Say("a table with no result is a draw")
	case settings.UnplayedHold:
		return phrase.Say("a table with no result waits for a moderator")
	case settings.UnplayedLoss:
	}
	return phrase.Say("a table with no result is a loss for everyone at it")
}

// closing is the close of a batch, once it has begun.
type closing struct {
	round   *Round
	tables  []*Table  // that were undecided
	before  []*Course // of each
	decided []*Table  // without their players, who are yet to be told
}

// closeRound closes the batch of the open round. It settles what its tables were waiting on, and posts its standings.
// What its players were not told of in time stays open.
func (e *Edit) closeRound(r *Round) { e.finishClosing(e.beginClosing(r)) }

// beginClosing settles the claims and offers of a batch that have had their time. Those stand even if it then stays open.
func (e *Edit) beginClosing(r *Round) closing {
	c := closing{round: r, tables: e.SelectBatch(r.Number).Where((*Table).undecided)}
	for _, t := range c.tables {
		c.before = append(c.before, t.course())
	}
	c.decided = filter(c.tables, e.credit)
	return c
}

func (e *Edit) finishClosing(c closing) {
	r := c.round
	for _, t := range e.SelectBatch(r.Number).Where(func(t *Table) bool { return t.BeforeClose != nil }) {
		t.BeforeClose = nil // from a close that no longer holds
	}
	for i, t := range c.tables {
		switch {
		case t.Settled():
		case t.State() == Reported && e.silenceSettles(t):
			e.accept(t)
		case t.Unreported() && e.decideUnplayed(t):
			c.decided = append(c.decided, t)
		default:
			t.Clock = NoClock
		}
		t.keepIfChanged(c.before[i])
	}
	e.setOpen(r, false)
	e.run()
	if !r.OnClock() { // whose deadline is no time of the schedule
		e.awaitPairing(r.Deadline)
	}
	e.note("Closed %s.", e.BatchOf(r.Number).Name())
	e.tellDecided(r, c.decided)
	e.post(Post{Kind: PostStandings, Round: r.Number})
}

// decideUnplayed has a table with no report follow the unplayed setting, and reports whether that decided it.
func (e *Edit) decideUnplayed(t *Table) bool {
	s := e.Settings()
	if s.Unplayed == settings.UnplayedHold || !e.HadTheirTime(t) || e.AwaitsAnswerForModerator(t) {
		return false
	}
	result := noWinner(t.Present())
	if s.Unplayed == settings.UnplayedDraw {
		result = intentionalDraw(e.SettingsOf(t), t.Present())
	}
	t.decide(result, ByDeadline)
	for _, id := range t.Present() {
		t.Seat(id).Silence = NoReport
	}
	e.note("%s had no report: %s.", e.Title(t), e.Describe(result))
	return true
}

// AwaitsAnswerForModerator reports whether a table has an unanswered claim or offer that its round's close leaves to a moderator.
func (l *League) AwaitsAnswerForModerator(t *Table) bool {
	return l.ModeratorDecides(t) && (len(t.OpenClaims()) > 0 || !t.Offer.Answer.Ends.IsZero() && !l.SettingsOf(t).Pods())
}

// HadTheirTime reports whether a round's close may decide a table that has no report: all its
// players were told of it and, where the clock closes it, not at the last moment.
func (l *League) HadTheirTime(t *Table) bool {
	r, w := l.Round(t.Round), t.Deadline
	enough := !w.Over || r.OnClock() || w.Ends.Sub(w.From) >= min(lastStretch, w.Ends.Sub(r.Paired)/2)
	return w.Told && enough && !slices.ContainsFunc(t.Present(), func(id int) bool { return !l.reachable(id) })
}

// Pressed is a player whom silence would cost a table.
type Pressed struct {
	Entrant int
	Silence Silence
	Answer  Window
}

// Pressed lists who has a claim or an offer to answer that decides a table of a round if they do not.
func (l *League) Pressed(t *Table) (pressed []Pressed) {
	if t.Kind != InRound || l.ModeratorDecides(t) {
		return nil
	}
	for _, claim := range t.OpenClaims() {
		pressed = append(pressed, Pressed{claim.Against, IgnoredClaim, claim.Answer})
	}
	if offer := t.Offer; len(pressed) == 0 && t.Unreported() && !offer.Answer.Ends.IsZero() && t.Agreed.IsZero() && !l.SettingsOf(t).Pods() {
		pressed = append(pressed, Pressed{t.Others(offer.By)[0], IgnoredOffer, offer.Answer})
	}
	return filter(pressed, func(p Pressed) bool { return l.reachable(p.Entrant) })
}

func (e *Edit) credit(t *Table) (changed bool) {
	for _, silent := range filter(e.Pressed(t), func(p Pressed) bool { return p.Answer.Over }) {
		if t.Final && t.Basis == ByDeadline {
			break
		}
		e.note("%s", e.podOrMatch(t,
			phrase.Say("%s: %s did not answer, and misses the round.", e.Title(t), e.Entrant(silent.Entrant)),
			phrase.Say("%s: %s did not answer, and forfeits the match.", e.Title(t), e.Entrant(silent.Entrant))))
		e.markAbsent(t, silent.Entrant, ByDeadline)
		t.Seat(silent.Entrant).Silence, changed = silent.Silence, true
	}
	return changed
}

// tellDecided tells the players of tables that were decided without them.
func (e *Edit) tellDecided(r *Round, tables []*Table) {
	slices.SortFunc(tables, func(a, b *Table) int { return cmp.Or(a.Round-b.Round, a.Number-b.Number) })
	if tables = slices.Compact(tables); len(tables) > 0 {
		e.post(Post{Kind: PostClosed, Round: r.Number, Tables: tableIDs(tables)})
	}
}
