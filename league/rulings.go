package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

// SetResult is a moderator's ruling on any table. Beyond what a player can report, the
// result may be forfeit or missed, both said of typed.Side, or no-winner.
func (e *Edit) SetResult(t *Table, typed Typed) error {
	if err := e.checkRuling(t); err != nil {
		return err
	}
	s, verdict := e.SettingsOf(t), phrase.Keyword(typed.Text)
	switch {
	case t.Solo():
		return e.ruleOnSolo(t, verdict)
	case t.Seat(typed.Side) == nil:
		return phrase.Refuse("Name one of the players at that table: %s.", e.Names(t.Seated()))
	case len(typed.named()) > 0 && slices.Contains([]string{"missed", "forfeit", "no-winner", "double-loss"}, verdict):
		return phrase.Refuse("Places go with a win, a loss or a draw, and not with %s. Leave them out.", verdict)
	case verdict == "bye":
		return phrase.Refuse("%s has opponents in that round. Mark them forfeit or missed, or award a bye for the next round with `/player bye`.", e.Entrant(typed.Side))
	case verdict == "missed" || verdict == "forfeit":
		return e.ruleAbsent(t, typed.Side, verdict == "forfeit")
	}
	players := e.RuledAmong(t, typed.Side)
	if len(players) < 2 {
		return phrase.Refuse("Everyone else at that table is marked missed. Start again with `/result clear`.")
	}
	if verdict == "no-winner" || verdict == "double-loss" {
		return e.rule(t, noWinner(players))
	}
	result, err := e.ReadResult(s, players, typed)
	if err != nil {
		return err
	}
	return e.rule(t, result)
}

// RuledAmong lists the players of a ruling that is told from one side. Ruling from an absentee's
// side brings them back, and a match always has both players.
func (l *League) RuledAmong(t *Table, side int) []int {
	return filter(t.Seated(), func(id int) bool { return t.Plays(id) || id == side || !l.SettingsOf(t).Pods() })
}

func (e *Edit) ruleAbsent(t *Table, absent int, forfeit bool) error {
	switch s := e.SettingsOf(t); {
	case t.Open() && len(t.Seats) <= s.SmallestTable():
		return phrase.Refuse("Open play has no forfeits or missed rounds. Take the game out with `/result clear`.")
	case t.Open() && t.Result().Winner() == absent:
		return phrase.Refuse("%s is the winner of %s. Give it another result first.", e.Entrant(absent), e.Title(t))
	case t.Open() && t.Result().restsOn(absent):
		return phrase.Refuse("%s is one of the two who drew %s. Give it another result first.", e.Entrant(absent), e.Title(t))
	case t.Open():
		e.leaveOut(t, absent)
	case !s.Pods() && (forfeit || t.Kind == InPlayoff):
		return e.rule(t, forfeitTo(s, t.Seated(), without(t.Seated(), absent)[0]))
	case !t.Plays(absent):
		return phrase.Refuse("%s is already marked as missing %s.", e.Entrant(absent), e.Title(t))
	case t.Kind == InPlayoff && len(t.Others(absent)) == 0:
		return e.checkResult(t, Result{})
	default:
		e.announceRuling(t, phrase.Say("%s missed the round", e.Entrant(absent)))
		t.Seat(absent).Silence, t.Claims = "", filter(t.Claims, func(c Claim) bool { return c.Against != absent })
		e.markMissed(t, absent, ByRuling)
	}
	e.checkSeeds(t.Phase)
	return nil
}

// Uphold rules a dispute in favour of one of its reports or, with 0, of the result that the deadline gave.
func (e *Edit) Uphold(t *Table, report int) error {
	if err := e.checkRuling(t); err != nil {
		return err
	}
	switch r := t.Report(report); {
	case !e.WaitsForRuling(t):
	case r != nil:
		return e.rule(t, r.Result)
	case report == 0 && t.Basis == ByDeadline:
		e.announceResult(t.Seated(), phrase.Say("%s (%s): %s: the result stands: %s.", e.Title(t), e.Names(t.Seated()), e.ruled(t), e.DescribeTable(t)))
		t.dropReports()
		t.Basis, t.Claims = ByRuling, nil
		return nil
	}
	return phrase.Refuse("That dispute is over, or its reports have changed. See `/pairings`, and correct the table with `/result set` if need be.")
}

// rule decides a table among the players of a result; the rest stay marked missed.
func (e *Edit) rule(t *Table, result Result) error {
	if err := e.checkResult(t, result); err != nil {
		return err
	}
	if t.Open() && t.Number == 0 {
		e.giveNumber(t)
	}
	e.announceRuling(t, e.Describe(result))
	t.decide(result, ByRuling)
	e.checkSeeds(t.Phase)
	return nil
}

func (e *Edit) ruleOnSolo(t *Table, verdict string) error {
	seat := &t.Seats[0]
	p := e.Entrant(seat.Entrant)
	outcome, known := map[string]scoring.Outcome{"bye": scoring.Bye, "missed": scoring.Missed}[verdict]
	switch {
	case !known:
		return phrase.Refuse("%s had no opponent in round %s, so the result can only be bye or missed. For another round, give its number.", p, t.Round)
	case outcome == seat.Outcome:
		return phrase.Refuse("Round %s already counts as %s for %s.", t.Round, outcome, p)
	}
	e.announceResult([]int{p.ID}, phrase.Say("Round %s (%s): %s: %s. It was: %s.", t.Round, p, e.ruled(t), outcome, seat.Outcome))
	seat.Outcome, t.Basis = outcome, ByRuling
	e.checkSeeds(t.Phase)
	return nil
}

// ClearResult takes away a table's result and reports, so that it can be reported afresh.
// An open-play game is taken out altogether.
func (e *Edit) ClearResult(t *Table) error {
	if err := e.checkRuling(t); err != nil {
		return err
	}
	switch {
	case t.Solo():
		return phrase.Refuse("A bye or a missed round cannot be cleared. Change it with `/result set`.")
	case t.Open():
		e.announceRuling(t, phrase.Say("the game does not count"))
		e.removeTables(t)
	case t.Unreported() && len(t.Present()) == len(t.Seats):
		return phrase.Refuse("%s has no result to clear. For another round, give its number.", e.Title(t))
	default:
		e.announceRuling(t, phrase.Say("the result is cleared, and can be reported again"))
		for i := range t.Seats {
			t.Seats[i].restore()
		}
		t.Claims, t.Offer.Answer, t.Opposed = nil, Window{}, false
		e.reopen(t)
		t.Called = e.Now // the moderators know
	}
	e.checkSeeds(t.Phase)
	return nil
}

func (e *Edit) checkRuling(t *Table) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if t == nil {
		return phrase.Refuse("That table no longer exists. `/pairings` shows the current ones.")
	}
	return e.checkDependents(t)
}

// announceRuling is called with the table as it was before the ruling.
func (e *Edit) announceRuling(t *Table, ruling phrase.Phrase) {
	text := phrase.Say("%s (%s): %s: %s.", e.Title(t), e.Names(t.Seated()), e.ruled(t), ruling)
	if t.Settled() {
		text = phrase.Join(" ", text, phrase.Say("It was: %s.", e.DescribeTable(t)))
	}
	e.tell(Post{Players: t.Seated(), Tables: []int{t.ID}, Text: text, Secret: true})
}

// ruled names who is ruling, and says so if the table is their own.
func (e *Edit) ruled(t *Table) phrase.Phrase {
	if p := e.ByAccount(e.Actor.Account); p != nil && t.Seat(p.ID) != nil {
		return phrase.Say("%s ruled on their own table", e.Actor)
	}
	return phrase.Say("%s ruled", e.Actor)
}
