package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

// TableFor returns an entrant's table in a round, or their latest if round is 0.
// In open play, round is the game's number.
func (l *League) TableFor(p *Entrant, round int) (*Table, error) {
	for _, t := range slices.Backward(l.TablesOf(p)) {
		if round == 0 || t.Round == 0 && t.Number == round || t.Round == round && !l.OpenPlay() {
			return t, nil
		}
	}
	if t := l.TableIn(p, round); t != nil { // a stage of open play's playoff
		return t, nil
	}
	switch {
	case round == 0:
		return nil, phrase.Refuse("%s has not been seated yet.", p)
	case l.OpenPlay():
		return nil, phrase.Refuse("%s did not play in game %s. `/pairings` lists the games.", p, round)
	}
	return nil, phrase.Refuse("%s has no table in round %s. `/pairings` shows who played when.", p, round)
}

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
	case verdict == "bye":
		return phrase.Refuse("%s has opponents in that round. Mark them forfeit or missed, or award a bye for the next round with `/player bye`.", e.Entrant(typed.Side))
	case verdict == "missed" || verdict == "forfeit":
		return e.ruleAbsent(t, typed.Side, verdict == "forfeit")
	}
	// Ruling from an absentee's side brings them back, and a match always has both players.
	players := filter(t.Seated(), func(id int) bool { return t.Seat(id).Outcome != scoring.Missed || id == typed.Side || !s.Pods() })
	if len(players) < 2 {
		return phrase.Refuse("Everyone else at that table is marked missed. Start again with `/result clear`.")
	}
	if verdict == "no-winner" || verdict == "double-loss" {
		return e.rule(t, players, Result{})
	}
	result, err := e.ReadResult(s, players, typed)
	if err != nil {
		return err
	}
	return e.rule(t, players, result)
}

func (e *Edit) ruleAbsent(t *Table, absent int, forfeit bool) error {
	switch s := e.SettingsOf(t); {
	case t.Round == 0:
		return phrase.Refuse("Open play has no forfeits or missed rounds. Take the game out with `/result clear`.")
	case !s.Pods() && (forfeit || e.InPlayoff(t)):
		return e.rule(t, t.Seated(), forfeitTo(s, without(t.Seated(), absent)[0]))
	case t.Seat(absent).Outcome == scoring.Missed:
		return phrase.Refuse("%s is already marked as missing %s.", e.Entrant(absent), e.Title(t))
	case e.InPlayoff(t) && len(t.Others(absent)) == 0:
		return e.checkResult(t, Result{})
	}
	e.announceRuling(t, phrase.Say("%s missed the round", e.Entrant(absent)))
	e.markMissed(t, absent, ByRuling)
	e.checkSeeds(t.Phase)
	return nil
}

// Uphold rules a dispute in favour of one of its reports.
func (e *Edit) Uphold(report int) (*Table, error) {
	r := e.Report(report)
	if r == nil {
		return nil, phrase.Refuse("That report no longer exists. `/league show` lists the disputes that are open.")
	}
	t := e.Table(r.Table)
	if !t.Disputed() || report != t.Report && report != t.Rival {
		return nil, phrase.Refuse("That dispute is over, or its reports have changed. See `/pairings`, and correct the table with `/result set` if need be.")
	}
	if err := e.checkRuling(t); err != nil {
		return nil, err
	}
	return t, e.rule(t, t.Present(), r.Result)
}

// rule decides a table among some of its players; the rest stay marked missed.
func (e *Edit) rule(t *Table, players []int, result Result) error {
	if err := e.checkResult(t, result); err != nil {
		return err
	}
	if t.Round == 0 && t.Number == 0 {
		e.giveNumber(t)
	}
	e.announceRuling(t, e.Describe(result))
	for _, id := range players {
		e.changeTable(t).Seat(id).Outcome = scoring.Unsettled
	}
	e.decide(t, result, ByRuling)
	e.checkSeeds(t.Phase)
	return nil
}

func (e *Edit) ruleOnSolo(t *Table, verdict string) error {
	p := e.Entrant(t.Seats[0].Entrant)
	outcome, known := map[string]scoring.Outcome{"bye": scoring.Bye, "missed": scoring.Missed}[verdict]
	if !known {
		return phrase.Refuse("%s had no opponent in round %s, so the result can only be bye or missed. For another round, give its number.", p, t.Round)
	}
	if outcome == t.Seats[0].Outcome {
		return nil
	}
	e.announce([]int{p.ID}, phrase.Say("Round %s (%s): %s: %s. It was: %s.", t.Round, p, e.ruled(t), outcome, t.Seats[0].Outcome))
	e.changeTable(t).Seats[0].Outcome = outcome
	e.rescore()
	e.checkSeeds(t.Phase)
	return nil
}

// ClearResult takes away a table's result and reports, so that it can be reported afresh.
// An open-play game is taken out altogether.
func (e *Edit) ClearResult(t *Table) error {
	if err := e.checkRuling(t); err != nil {
		return err
	}
	if t.Solo() {
		return phrase.Refuse("A bye or a missed round cannot be cleared. Change it with `/result set`.")
	}
	if t.Round == 0 {
		e.announceRuling(t, phrase.Say("the game does not count"))
		e.removeTables([]*Table{t})
		return nil
	}
	if t.Unreported() && len(t.Present()) == len(t.Seats) {
		return phrase.Refuse("%s has no result to clear. For another round, give its number.", e.Title(t))
	}
	e.announceRuling(t, phrase.Say("the result is cleared, and can be reported again"))
	e.changeTable(t)
	for i := range t.Seats {
		t.Seats[i].Outcome = scoring.Unsettled
	}
	e.reopenTable(t)
	e.refresh(t)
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
	was := phrase.Phrase{}
	if t.Settled() {
		was = phrase.Say(" It was: %s.", e.DescribeTable(t))
	}
	if t.Disputed() {
		e.post(Post{Kind: PostDispute, Table: t.ID, Refresh: true})
	}
	e.announce(t.Seated(), phrase.Say("%s (%s): %s: %s.%s", e.Title(t), e.Names(t.Seated()), e.ruled(t), ruling, was))
}

// ruled names who is ruling, and says so if the table is their own.
func (e *Edit) ruled(t *Table) phrase.Phrase {
	if p := e.ByAccount(e.Actor.Account); p != nil && t.Seat(p.ID) != nil {
		return phrase.Say("%s ruled on their own table", e.Actor.Name)
	}
	return phrase.Say("%s ruled", e.Actor.Name)
}
