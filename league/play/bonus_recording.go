package play

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// findRecorder returns the actor's entrant, if they can record bonuses at a table as one of its players.
func findRecorder(e *league.Edit, t *league.Table) (*league.Entrant, error) {
	p, err := e.SeatOf(t, e.Actor.Account)
	switch {
	case err != nil || e.TakesBonuses(t):
		return p, err
	case len(e.SettingsOf(t).Bonuses) == 0:
		return nil, e.RefuseNoBonuses()
	case t.InOpenPlay():
		return nil, phrase.Refuse("The time to record the bonuses of %s is over. Ask a moderator.", e.Title(t))
	}
	return nil, phrase.Refuse("Round %s has closed, so only a moderator can change its bonuses.", t.Round)
}

// RecordBonus records a bonus, changes its times or takes it back. What a player of the table does can be
// disputed by the others, though they be a moderator. What only a moderator can do is a ruling.
func RecordBonus(e *league.Edit, t *league.Table, entry BonusEntry) error {
	if err := e.CheckBonuses(t); err != nil {
		return err
	}
	p, err := findRecorder(e, t)
	if err != nil && (!entry.Moderator || entry.Entrant == 0) {
		return err
	}
	listed, err := findBonus(e, t, entry)
	if err != nil {
		return err
	}
	if entry.Entrant == 0 {
		entry.Entrant = p.ID
		if vote := t.BonusWhere(func(b *league.Bonus) bool { return b.Name == listed.Name && b.By == p.ID && b.Times > 0 }); vote != nil &&
			listed.Limit == settings.ByVote && entry.Times == 0 {
			entry.Entrant = vote.Entrant
		}
	}
	switch {
	case t.Seat(entry.Entrant) == nil:
		return e.RefuseStranger(entry.Entrant, t.Seated())
	case !t.Plays(entry.Entrant) && entry.Times != 0:
		return phrase.Refuse("%s did not play in that round, and so has no bonuses in it. A moderator can give points with `/player points`.",
			e.Entrant(entry.Entrant))
	case entry.Times != OneMore && !lists.Between(entry.Times, 0, league.MaxBonusTimes):
		return phrase.Refuse("times is a number from 0, which takes a bonus back, to %s.", league.MaxBonusTimes)
	case len(t.Bonuses) >= league.MaxTableBonuses && entry.Times != 0:
		return phrase.Refuse("A table can have %s bonuses at most.", league.MaxTableBonuses)
	case p == nil:
		return ruleOnBonus(e, t, listed, entry)
	}
	others := t.BonusWhere(func(b *league.Bonus) bool {
		return isRecordOf(b, listed.Name, entry.Entrant) && b.By != p.ID && t.BonusStands(*b)
	})
	overrules := entry.Times == 0 && ownBonus(t, listed.Name, entry.Entrant, p.ID).Times == 0 ||
		entry.Times != OneMore && listed.Limit != settings.ByVote
	if entry.Moderator && others != nil && overrules {
		return ruleOnBonus(e, t, listed, entry)
	}
	return changeBonus(e, t, p, listed, entry, others)
}

// findBonus looks a name up in the list. One that is being taken back need only have been recorded.
func findBonus(e *league.Edit, t *league.Table, entry BonusEntry) (settings.Bonus, error) {
	s := e.SettingsOf(t)
	listed, found := s.Bonus(entry.Name)
	recorded := t.BonusWhere(func(b *league.Bonus) bool { return settings.SameName(b.Name, entry.Name) })
	switch {
	case entry.Times == 0 && recorded != nil:
		listed.Name = recorded.Name
	case !found:
		return listed, phrase.Refuse("\"%s\" is not one of the bonuses of %s. Pick one from the list that appears as you type.",
			phrase.Clip(entry.Name), e.Name)
	case entry.Times == 0 || slices.Contains(e.BonusesAt(t), listed):
	case s.RotatingBonuses == 0:
		return listed, phrase.Refuse("%s is a rotating bonus, and none are drawn until a moderator sets rotating-bonuses.", listed.Name)
	case t.InOpenPlay():
		return listed, phrase.Refuse("%s is a rotating bonus, and was not drawn for the week of that game.", listed.Name)
	default:
		return listed, phrase.Refuse("%s is a rotating bonus, and was not drawn for round %s.", listed.Name, t.Round)
	}
	return listed, nil
}

// changeBonus is a player's change to their own record, beside which there may be another's of the same.
func changeBonus(e *league.Edit, t *league.Table, p *league.Entrant, listed settings.Bonus, entry BonusEntry, others *league.Bonus) error {
	own, earner := ownBonus(t, listed.Name, entry.Entrant, p.ID), e.Entrant(entry.Entrant)
	times := timesAfter(own.Times, listed, entry)
	switch {
	case times > 0 && listed.Limit == settings.ByVote && earner.ID == p.ID:
		return phrase.Refuse("%s is a vote, and you cannot vote for yourself. Name another player at the table.", listed.Name)
	case times == 0 && own.Times == 0 && others != nil:
		return phrase.Refuse("You did not record %s for %s. Only whoever did, or a moderator, can take it back; if it is wrong, dispute it.",
			listed.Name, earner)
	case times == own.Times:
		return refuseUnchanged(listed, earner, times)
	case times > 1 && listed.Limit == settings.ByVote:
		return phrase.Refuse("%s is a vote, and you have only one.", listed.Name)
	case own.Disputed() && times != own.Change.Was:
		return phrase.Refuse("Your record of %s for %s is disputed, so it waits for a moderator. To give way, send it again with `times:%s`.",
			listed.Name, earner, own.Change.Was)
	case times > own.Times:
		if err := makeRoomFor(e, t, listed, own, times); err != nil {
			return err
		}
	}
	if others != nil && own.Times == 0 && listed.Limit == settings.EachTime {
		again := phrase.Say("%s is already recorded for %s, %s {time|times}. Does yours come on top of that?",
			listed.Name, earner, timesOf(t, listed.Name, earner.ID))
		if err := e.Ask(league.AskBonus, phrase.Say("Add it"), again); err != nil {
			return err
		}
	}
	if err := askIfTooMany(e, t, listed, entry); err != nil {
		return err
	}
	if own.Times == 0 && !own.Pending() {
		own.Points = listed.Points
	}
	proposeBonus(e, t, own, times)
	return nil
}

// proposeBonus gives a player's record new times, and the table its time to dispute all that is not final in it.
func proposeBonus(e *league.Edit, t *league.Table, own league.Bonus, times int) {
	wasDisputed, before := own.Disputed(), own.Times
	if !own.Pending() {
		e.LastReport++
		own.Change = league.BonusChange{ID: e.LastReport, Was: own.Times}
	}
	own.Times, own.Change.Answer = times, e.AnswerWindow()
	own.Contested = wasDisputed ||
		t.BonusWhere(func(b *league.Bonus) bool { return isRecordOf(b, own.Name, own.Entrant) && b.Contested }) != nil
	if own.Times == own.Change.Was {
		own.Change.Was = before
		text := phrase.Say("%s: %s.", e.Title(t), e.DescribeChange(own))
		if wasDisputed {
			text = phrase.Say("%s: %s withdraws the disputed change to %s for %s.", e.Title(t), e.Entrant(own.By), own.Name, e.Entrant(own.Entrant))
		}
		own.Change = league.BonusChange{} // it is back to what was final
		putBonus(t, own)
		e.Tell(league.Post{Table: t.ID, Players: t.Others(own.By), Text: text})
		return
	}
	text := phrase.Say("%s: %s.", e.Title(t), e.DescribeChange(own))
	e.Note("%s", text)
	e.Post(league.Post{Kind: league.PostBonus, Table: t.ID, Report: own.Change.ID, Text: text})
	if own.Contested {
		callAboutBonus(e, t, &own)
	}
	putBonus(t, own)
}

// askIfTooMany catches a slip in a typed number: more than once for each opponent in each game.
func askIfTooMany(e *league.Edit, t *league.Table, listed settings.Bonus, entry BonusEntry) error {
	s := e.SettingsOf(t)
	likely := len(t.Present()) - 1
	if !s.Pods() {
		likely = s.BestOf
	}
	if entry.Times <= max(1, likely) {
		return nil
	}
	return e.Ask(league.AskBonus, phrase.Say("Record it"),
		phrase.Say("That gives %s %s %s times at a table of %s, for %s points. Is that right?",
			e.Entrant(entry.Entrant), listed.Name, entry.Times, len(t.Present()), league.Signed(entry.Times*listed.Points)))
}

func timesAfter(before int, listed settings.Bonus, entry BonusEntry) int {
	switch {
	case entry.Times != OneMore:
		return entry.Times
	case listed.Limit == settings.EachTime:
		return min(before+1, league.MaxBonusTimes)
	}
	return 1
}

func refuseUnchanged(listed settings.Bonus, earner *league.Entrant, times int) error {
	if times == 0 {
		return phrase.Refuse("%s is not recorded for %s at that table, so there is nothing to take back.", listed.Name, earner)
	}
	return phrase.Refuse("%s is already recorded for %s at that table. `times:0` takes it back.", listed.Name, earner)
}

// makeRoomFor refuses more of a bonus than its limit allows. Where only a record that does not count is in the way,
// such as that of a missed table, it goes for good: a correction could otherwise make both count.
func makeRoomFor(e *league.Edit, t *league.Table, listed settings.Bonus, own league.Bonus, times int) error {
	earner, tables := e.Entrant(own.Entrant), []*league.Table{t}
	rival := func(at *league.Table, b *league.Bonus) bool {
		return isRecordOf(b, own.Name, own.Entrant) && (at.ID != t.ID || b.By != own.By)
	}
	switch listed.Limit {
	case settings.EachTime:
		return nil
	case settings.ByVote:
		if own.By == 0 {
			return checkVotes(t, own, times)
		}
		rival = func(_ *league.Table, b *league.Bonus) bool {
			return b.Name == own.Name && b.By == own.By && b.Entrant != own.Entrant
		}
	case settings.OnceASeason:
		tables = e.SelectTablesOf(own.Entrant).Where(func(at *league.Table) bool {
			return at.BonusWhere(func(b *league.Bonus) bool { return b.Entrant == own.Entrant && rival(at, b) }) != nil
		})
	case settings.OnceATable:
	}
	if times > 1 {
		return phrase.Refuse("%s can be earned only once, so times is 1 or 0.", listed.Name)
	}
	for _, at := range tables {
		switch b := at.BonusWhere(func(b *league.Bonus) bool { return rival(at, b) && at.BonusStands(*b) }); {
		case b == nil:
			for i := range at.Bonuses {
				if void := &at.Bonuses[i]; rival(at, void) {
					void.Times, void.Change = 0, league.BonusChange{}
				}
			}
			dropEmptyBonuses(at)
		case listed.Limit == settings.ByVote:
			return phrase.Refuse("You have given %s to %s already. Take that back first, with `times:0`.", listed.Name, e.Entrant(b.Entrant))
		case at.ID != t.ID:
			return phrase.Refuse("%s counts once a season, and %s has it already: %s.", listed.Name, earner, e.Title(at))
		default:
			return phrase.Refuse("%s counts once a table, and is already recorded for %s.", listed.Name, earner)
		}
	}
	if listed.Limit == settings.ByVote {
		return checkVotes(t, own, times)
	}
	return nil
}

// checkVotes refuses more votes than a table's players have. It can come to that once a moderator has entered some.
func checkVotes(t *league.Table, own league.Bonus, times int) error {
	voters, all := len(t.Present()), times-own.Times
	for _, id := range t.Present() {
		all += timesOf(t, own.Name, id)
	}
	if all > voters || timesOf(t, own.Name, own.Entrant)+times-own.Times >= voters {
		return phrase.Refuse("That is more votes for %s than the table has: each of its %s players has one, for someone else.", own.Name, voters)
	}
	return nil
}

// BonusEntry is a bonus as someone records it.
type BonusEntry struct {
	Entrant   int // who earned it; 0 for the actor, or in taking a vote back, whoever has it
	Name      string
	Times     int  // in all, where 0 takes it back; or OneMore
	Moderator bool // the actor is one
}

// OneMore is the Times of a BonusEntry that does not say how many.
const OneMore = -1

// ownBonus is a copy of one person's record, which is empty if they have none.
func ownBonus(t *league.Table, name string, entrant, by int) league.Bonus {
	if b := t.BonusWhere(func(b *league.Bonus) bool { return isRecordOf(b, name, entrant) && b.By == by }); b != nil {
		return *b
	}
	return league.Bonus{Entrant: entrant, Name: name, By: by}
}

// timesOf adds up the records of a player's bonus, but for those of an absentee.
func timesOf(t *league.Table, name string, entrant int) (times int) {
	for _, b := range t.Bonuses {
		if isRecordOf(&b, name, entrant) && (b.By == 0 || t.Plays(b.By)) {
			times += b.Times
		}
	}
	return times
}
