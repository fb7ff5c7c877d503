package play

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// SetResult is a moderator's ruling on any table. Beyond what a player can report, the
// result may be forfeit or missed, both said of typed.Side, or no-winner.
func SetResult(e *league.Edit, t *league.Table, typed league.Typed) error {
	if err := CheckRuling(e, t); err != nil {
		return err
	}
	s, verdict := e.SettingsOf(t), phrase.Keyword(typed.Text)
	switch {
	case t.Solo():
		return ruleOnSolo(e, t, verdict)
	case t.Seat(typed.Side) == nil:
		return phrase.Refuse("Name one of the players at that table: %s.", e.Names(t.Seated()))
	case len(typed.NamedPlayers()) > 0 && slices.Contains([]string{"missed", "forfeit", "no-winner", "double-loss"}, verdict):
		return phrase.Refuse("Places go with a win, a loss or a draw, and not with %s. Leave them out.", verdict)
	case verdict == "bye":
		return phrase.Refuse("%s has opponents in that round. "+
			"Mark them forfeit or missed, or award a bye for the next round with `/player bye`.", e.Entrant(typed.Side))
	case verdict == "missed" || verdict == "forfeit":
		return RuleAbsent(e, t, typed.Side, verdict == "forfeit")
	}
	players := e.RuledAmong(t, typed.Side)
	if len(players) < 2 {
		return phrase.Refuse("Everyone else at that table is marked missed. Start again with `/result clear`.")
	}
	if verdict == "no-winner" || verdict == "double-loss" {
		return giveRuling(e, t, league.NoWinner(players))
	}
	result, err := e.ReadResult(s, players, typed)
	if err != nil {
		return err
	}
	return giveRuling(e, t, result)
}

// RuleAbsent is a moderator's ruling that a player did not come.
func RuleAbsent(e *league.Edit, t *league.Table, absent int, forfeit bool) error {
	switch s := e.SettingsOf(t); {
	case t.InOpenPlay() && len(t.Seats) <= s.SmallestTable():
		return phrase.Refuse("Open play has no forfeits or missed rounds. Take the game out with `/result clear`.")
	case t.InOpenPlay() && t.Result().Winner() == absent:
		return phrase.Refuse("%s is the winner of %s. Give it another result first.", e.Entrant(absent), e.Title(t))
	case t.InOpenPlay() && t.Result().RestsOn(absent):
		return phrase.Refuse("%s is one of the two who drew %s. Give it another result first.", e.Entrant(absent), e.Title(t))
	case t.InOpenPlay():
		LeaveOut(e, t, absent)
	case !s.Pods() && (forfeit || t.Kind == league.InPlayoff):
		return giveRuling(e, t, forfeitTo(s, t.Seated(), lists.Without(t.Seated(), absent)[0]))
	case !t.Plays(absent):
		return phrase.Refuse("%s is already marked as missing %s.", e.Entrant(absent), e.Title(t))
	case t.Kind == league.InPlayoff && len(t.Others(absent)) == 0:
		return e.CheckResult(t, league.Result{})
	default:
		announceRuling(e, t, phrase.Say("%s missed the round", e.Entrant(absent)))
		t.Seat(absent).Silence, t.NoShows = "", lists.Filter(t.NoShows, func(c league.NoShow) bool { return c.Against != absent })
		markMissed(e, t, absent, league.ByRuling)
	}
	CheckSeeds(e, t.Phase)
	return nil
}

// Uphold rules a dispute in favour of one of its reports or, with 0, of the result that the deadline gave.
func Uphold(e *league.Edit, t *league.Table, report int) error {
	if err := CheckRuling(e, t); err != nil {
		return err
	}
	switch r := t.Report(report); {
	case !e.WaitsForRuling(t):
	case r != nil:
		return giveRuling(e, t, r.Result)
	case report == 0 && t.Basis == league.ByDeadline:
		e.AnnounceResult(t.Seated(),
			phrase.Say("%s (%s): %s: the result stands: %s.", e.Title(t), e.Names(t.Seated()), whoRuled(e, t), e.DescribeTable(t)))
		DropReports(t)
		t.Basis, t.NoShows = league.ByRuling, nil
		return nil
	}
	return phrase.Refuse("That dispute is over, or its reports have changed. " +
		"See `/pairings`, and correct the table with `/result set` if need be.")
}

// giveRuling decides a table among the players of a result; the rest stay marked missed.
func giveRuling(e *league.Edit, t *league.Table, result league.Result) error {
	if err := e.CheckResult(t, result); err != nil {
		return err
	}
	if t.InOpenPlay() && t.Number == 0 {
		GiveNumber(e, t)
	}
	announceRuling(e, t, e.Describe(result))
	Decide(t, result, league.ByRuling)
	CheckSeeds(e, t.Phase)
	return nil
}

func ruleOnSolo(e *league.Edit, t *league.Table, verdict string) error {
	seat := &t.Seats[0]
	p := e.Entrant(seat.Entrant)
	outcome, known := map[string]scoring.Outcome{"bye": scoring.Bye, "missed": scoring.Missed}[verdict]
	switch {
	case !known:
		return phrase.Refuse("%s had no opponent in round %s, so the result can only be bye or missed. For another round, give its number.",
			p, t.Round)
	case outcome == seat.Outcome:
		return phrase.Refuse("Round %s already counts as %s for %s.", t.Round, outcome, p)
	}
	e.AnnounceResult([]int{p.ID}, phrase.Say("Round %s (%s): %s: %s. It was: %s.", t.Round, p, whoRuled(e, t), outcome, seat.Outcome))
	seat.Outcome, t.Basis = outcome, league.ByRuling
	CheckSeeds(e, t.Phase)
	return nil
}

// ClearResult takes away a table's result and reports, so that it can be reported afresh.
// An open-play game is taken out altogether.
func ClearResult(e *league.Edit, t *league.Table) error {
	if err := CheckRuling(e, t); err != nil {
		return err
	}
	switch {
	case t.Solo():
		return phrase.Refuse("A bye or a missed round cannot be cleared. Change it with `/result set`.")
	case t.InOpenPlay():
		announceRuling(e, t, phrase.Say("the game does not count"))
		e.RemoveTables(t)
	case t.Unreported() && len(t.Present()) == len(t.Seats):
		return phrase.Refuse("%s has no result to clear. For another round, give its number.", e.Title(t))
	default:
		announceRuling(e, t, phrase.Say("the result is cleared, and can be reported again"))
		for i := range t.Seats {
			clearSeat(&t.Seats[i])
		}
		t.NoShows, t.Offer.Answer, t.Opposed = nil, league.Window{}, false
		reopen(e, t)
		t.Called = e.Now // the moderators know
	}
	CheckSeeds(e, t.Phase)
	return nil
}

// CheckRuling refuses a table that a moderator cannot rule on.
func CheckRuling(e *league.Edit, t *league.Table) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	if t == nil {
		return phrase.Refuse("That table no longer exists. `/pairings` shows the current ones.")
	}
	return checkDependents(e.League, t)
}

// announceRuling is called with the table as it was before the ruling.
func announceRuling(e *league.Edit, t *league.Table, ruling phrase.Phrase) {
	text := phrase.Say("%s (%s): %s: %s.", e.Title(t), e.Names(t.Seated()), whoRuled(e, t), ruling)
	if t.Settled() {
		text = phrase.Join(" ", text, phrase.Say("It was: %s.", e.DescribeTable(t)))
	}
	e.Tell(league.Post{Players: t.Seated(), Tables: []int{t.ID}, Text: text, Secret: true})
}

// whoRuled names who is ruling, and says so if the table is their own.
func whoRuled(e *league.Edit, t *league.Table) phrase.Phrase {
	if p := e.ByAccount(e.Actor.Account); p != nil && t.Seat(p.ID) != nil {
		return phrase.Say("%s ruled on their own table", e.Actor)
	}
	return phrase.Say("%s ruled", e.Actor)
}

// checkDependents refuses to change a playoff result that later ones rest on.
func checkDependents(l *league.League, t *league.Table) error {
	if t.Slot == 0 {
		return nil
	}
	dependents := l.Bracket().Dependents(t.Slot)
	for _, other := range slices.Backward(l.PlayoffTables()) {
		walkover := other.Basis == league.ByConcession && slices.ContainsFunc(other.Seated(), func(id int) bool { return l.Entrant(id).Left() })
		if slices.Contains(dependents, other.Slot) && !other.Unreported() && !walkover {
			return phrase.Refuse("%s (%s) depends on that table, and has a result. Take that away first, with `/result clear` "+
				"for %s in round %s.", l.Title(other), l.Names(other.Seated()), l.Entrant(other.Seats[0].Entrant), other.Round)
		}
	}
	return nil
}

func forfeitTo(s *settings.Settings, players []int, winner int) league.Result {
	r := league.Won(players, winner, s.WinsNeeded(), 0)
	r.Forfeit = true
	return r
}
