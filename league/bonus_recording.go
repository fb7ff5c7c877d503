package league

import (
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

// The limits on what is recorded at one table.
const (
	MaxBonusTimes   = 99
	maxTableBonuses = 500
)

// OneMore is the Times of a BonusEntry that does not say how many.
const OneMore = -1

// BonusEntry is a bonus as someone records it.
type BonusEntry struct {
	Entrant   int // who earned it; 0 for the actor, or in taking a vote back, whoever has it
	Name      string
	Times     int  // in all, where 0 takes it back; or OneMore
	Moderator bool // the actor is one
}

// TakesBonuses reports whether a table's players can record bonuses now.
func (l *League) TakesBonuses(t *Table) bool {
	switch {
	case l.Over() || t.Solo() || t.Kind == InPlayoff || len(l.SettingsOf(t).Bonuses) == 0:
		return false
	case t.Open():
		return t.Unreported() || !t.BonusTime.Ends.IsZero()
	}
	return l.Round(t.Round).Open || l.OnBreakAfter(l.Round(t.Round))
}

// TableForBonus finds the table at which a caller, who may be nil if they moderate, records a bonus for a player: in a round
// or a game, if that is not 0. Failing one that is open to them it is the likeliest, whose refusal says why; or nil.
func (l *League) TableForBonus(caller, earner *Entrant, round int, moderator bool, now time.Time) (*Table, error) {
	meant := func(t *Table) bool {
		return l.TakesBonuses(t) && (round == 0 || round == t.Round || t.Open() && round == t.Number)
	}
	open := l.recentOf(earner, func(t *Table) bool { return meant(t) && caller != nil && t.Plays(caller.ID) })
	if moderator {
		open = l.recentOf(earner, meant)
	}
	switch {
	case len(open) == 1 && round == 0 && l.tableBefore(open[0], earner, now) != nil:
		return nil, WhichTable{[]*Table{l.tableBefore(open[0], earner, now), open[0]}}
	case len(open) == 1:
		return open[0], nil
	case len(open) > 1:
		return nil, WhichTable{open}
	case moderator && l.Begun():
		return l.TableFor(earner, round, now)
	case caller == nil:
		return nil, nil
	case round > 0:
		return l.TableFor(caller, round, now)
	}
	return l.LatestTable(caller), nil
}

// tableBefore returns a player's table of the round before, while their new one is too young to have been played; or else nil.
func (l *League) tableBefore(t *Table, p *Entrant, now time.Time) *Table {
	if t.Kind != InRound || !t.Unreported() || !l.tooYoung(t, now) {
		return nil
	}
	before := l.TableIn(p, l.BatchOf(t.Round).First-1)
	if before == nil || before.Solo() || !before.Plays(p.ID) || len(l.SettingsOf(before).Bonuses) == 0 {
		return nil
	}
	return before
}

// LatestTable is the last that an entrant shared with others, or nil.
func (l *League) LatestTable(p *Entrant) *Table {
	if tables := l.recentOf(p, func(t *Table) bool { return !t.Solo() }); len(tables) > 0 {
		return tables[0]
	}
	return nil
}

// CheckBonuses refuses a table at which nobody can record a bonus.
func (l *League) CheckBonuses(t *Table) error {
	switch {
	case l.Over():
		return l.checkRunning()
	case t == nil:
		return phrase.Refuse("That table no longer exists. `/status` shows your current one.")
	case len(l.SettingsOf(t).Bonuses)+len(t.Bonuses) == 0:
		return l.RefuseNoBonuses()
	case t.Kind == InPlayoff:
		return phrase.Refuse("A playoff table gives no points, so it has no bonuses.")
	}
	return nil
}

// RefuseNoBonuses is for a league that has no list.
func (l *League) RefuseNoBonuses() error {
	return phrase.Refuse("%s has no bonuses. A moderator can list some in its bonuses setting.", l.Name)
}

// recorder returns the actor's entrant, if they can record bonuses at a table as one of its players.
func (e *Edit) recorder(t *Table) (*Entrant, error) {
	p, err := e.SeatOf(t, e.Actor.Account)
	switch {
	case err != nil || e.TakesBonuses(t):
		return p, err
	case len(e.SettingsOf(t).Bonuses) == 0:
		return nil, e.RefuseNoBonuses()
	case t.Open():
		return nil, phrase.Refuse("The time to record the bonuses of %s is over. Ask a moderator.", e.Title(t))
	}
	return nil, phrase.Refuse("Round %s has closed, so only a moderator can change its bonuses.", t.Round)
}

// RecordBonus records a bonus, changes its times or takes it back. What a player of the table does can be
// disputed by the others, though they be a moderator. What only a moderator can do is a ruling.
func (e *Edit) RecordBonus(t *Table, entry BonusEntry) error {
	if err := e.CheckBonuses(t); err != nil {
		return err
	}
	p, err := e.recorder(t)
	if err != nil && (!entry.Moderator || entry.Entrant == 0) {
		return err
	}
	listed, err := e.findBonus(t, entry)
	if err != nil {
		return err
	}
	if entry.Entrant == 0 {
		entry.Entrant = p.ID
		if vote := t.bonusWhere(func(b *Bonus) bool { return b.Name == listed.Name && b.By == p.ID && b.Times > 0 }); vote != nil && listed.Limit == settings.ByVote && entry.Times == 0 {
			entry.Entrant = vote.Entrant
		}
	}
	switch {
	case t.Seat(entry.Entrant) == nil:
		return e.refuseStranger(entry.Entrant, t.Seated())
	case !t.Plays(entry.Entrant) && entry.Times != 0:
		return phrase.Refuse("%s did not play in that round, and so has no bonuses in it. A moderator can give points with `/player points`.", e.Entrant(entry.Entrant))
	case entry.Times != OneMore && !between(entry.Times, 0, MaxBonusTimes):
		return phrase.Refuse("times is a number from 0, which takes a bonus back, to %s.", MaxBonusTimes)
	case len(t.Bonuses) >= maxTableBonuses && entry.Times != 0:
		return phrase.Refuse("A table can have %s bonuses at most.", maxTableBonuses)
	case p == nil:
		return e.ruleOnBonus(t, listed, entry)
	}
	others := t.bonusWhere(func(b *Bonus) bool { return b.is(listed.Name, entry.Entrant) && b.By != p.ID && t.stands(*b) })
	overrules := entry.Times == 0 && t.ownBonus(listed.Name, entry.Entrant, p.ID).Times == 0 || entry.Times != OneMore && listed.Limit != settings.ByVote
	if entry.Moderator && others != nil && overrules {
		return e.ruleOnBonus(t, listed, entry)
	}
	return e.changeBonus(t, p, listed, entry, others)
}

// findBonus looks a name up in the list. One that is being taken back need only have been recorded.
func (e *Edit) findBonus(t *Table, entry BonusEntry) (settings.Bonus, error) {
	s := e.SettingsOf(t)
	listed, found := s.Bonus(entry.Name)
	recorded := t.bonusWhere(func(b *Bonus) bool { return settings.SameName(b.Name, entry.Name) })
	switch {
	case entry.Times == 0 && recorded != nil:
		listed.Name = recorded.Name
	case !found:
		return listed, phrase.Refuse("\"%s\" is not one of the bonuses of %s. Pick one from the list that appears as you type.", phrase.Clip(entry.Name), e.Name)
	case entry.Times == 0 || slices.Contains(e.BonusesAt(t), listed):
	case s.RotatingBonuses == 0:
		return listed, phrase.Refuse("%s is a rotating bonus, and none are drawn until a moderator sets rotating-bonuses.", listed.Name)
	case t.Open():
		return listed, phrase.Refuse("%s is a rotating bonus, and was not drawn for the week of that game.", listed.Name)
	default:
		return listed, phrase.Refuse("%s is a rotating bonus, and was not drawn for round %s.", listed.Name, t.Round)
	}
	return listed, nil
}

// changeBonus is a player's change to their own record, beside which there may be another's of the same.
func (e *Edit) changeBonus(t *Table, p *Entrant, listed settings.Bonus, entry BonusEntry, others *Bonus) error {
	own, earner := t.ownBonus(listed.Name, entry.Entrant, p.ID), e.Entrant(entry.Entrant)
	times := timesAfter(own.Times, listed, entry)
	switch {
	case times > 0 && listed.Limit == settings.ByVote && earner.ID == p.ID:
		return phrase.Refuse("%s is a vote, and you cannot vote for yourself. Name another player at the table.", listed.Name)
	case times == 0 && own.Times == 0 && others != nil:
		return phrase.Refuse("You did not record %s for %s. Only whoever did, or a moderator, can take it back; if it is wrong, dispute it.", listed.Name, earner)
	case times == own.Times:
		return e.refuseUnchanged(listed, earner, times)
	case times > 1 && listed.Limit == settings.ByVote:
		return phrase.Refuse("%s is a vote, and you have only one.", listed.Name)
	case own.Disputed() && times != own.Change.Was:
		return phrase.Refuse("Your record of %s for %s is disputed, so it waits for a moderator. To give way, send it again with `times:%s`.",
			listed.Name, earner, own.Change.Was)
	case times > own.Times:
		if err := e.makeRoomFor(t, listed, own, times); err != nil {
			return err
		}
	}
	if others != nil && own.Times == 0 && listed.Limit == settings.EachTime {
		again := phrase.Say("%s is already recorded for %s, %s {time|times}. Does yours come on top of that?", listed.Name, earner, t.timesOf(listed.Name, earner.ID))
		if err := e.ask(AskBonus, phrase.Say("Add it"), again); err != nil {
			return err
		}
	}
	if err := e.askIfTooMany(t, listed, entry); err != nil {
		return err
	}
	if own.Times == 0 && !own.Pending() {
		own.Points = listed.Points
	}
	e.proposeBonus(t, own, times)
	return nil
}

// proposeBonus gives a player's record new times, and the table its time to dispute all that is not final in it.
func (e *Edit) proposeBonus(t *Table, own Bonus, times int) {
	wasDisputed, before := own.Disputed(), own.Times
	if !own.Pending() {
		e.LastReport++
		own.Change = BonusChange{ID: e.LastReport, Was: own.Times}
	}
	own.Times, own.Change.Answer = times, e.answerWindow()
	own.Contested = wasDisputed || t.bonusWhere(func(b *Bonus) bool { return b.is(own.Name, own.Entrant) && b.Contested }) != nil
	if own.Times == own.Change.Was {
		own.Change.Was = before
		text := phrase.Say("%s: %s.", e.Title(t), e.DescribeChange(own))
		if wasDisputed {
			text = phrase.Say("%s: %s withdraws the disputed change to %s for %s.", e.Title(t), e.Entrant(own.By), own.Name, e.Entrant(own.Entrant))
		}
		own.Change = BonusChange{} // it is back to what was final
		t.putBonus(own)
		e.tell(Post{Table: t.ID, Players: t.Others(own.By), Text: text})
		return
	}
	text := phrase.Say("%s: %s.", e.Title(t), e.DescribeChange(own))
	e.note("%s", text)
	e.post(Post{Kind: PostBonus, Table: t.ID, Report: own.Change.ID, Text: text})
	if own.Contested {
		e.callAboutBonus(t, &own)
	}
	t.putBonus(own)
}

// askIfTooMany catches a slip in a typed number: more than once for each opponent in each game.
func (e *Edit) askIfTooMany(t *Table, listed settings.Bonus, entry BonusEntry) error {
	s := e.SettingsOf(t)
	likely := len(t.Present()) - 1
	if !s.Pods() {
		likely = s.BestOf
	}
	if entry.Times <= max(1, likely) {
		return nil
	}
	return e.ask(AskBonus, phrase.Say("Record it"), phrase.Say("That gives %s %s %s times at a table of %s, for %s points. Is that right?",
		e.Entrant(entry.Entrant), listed.Name, entry.Times, len(t.Present()), Signed(entry.Times*listed.Points)))
}

func timesAfter(before int, listed settings.Bonus, entry BonusEntry) int {
	switch {
	case entry.Times != OneMore:
		return entry.Times
	case listed.Limit == settings.EachTime:
		return min(before+1, MaxBonusTimes)
	}
	return 1
}

func (l *League) refuseUnchanged(listed settings.Bonus, earner *Entrant, times int) error {
	if times == 0 {
		return phrase.Refuse("%s is not recorded for %s at that table, so there is nothing to take back.", listed.Name, earner)
	}
	return phrase.Refuse("%s is already recorded for %s at that table. `times:0` takes it back.", listed.Name, earner)
}

// makeRoomFor refuses more of a bonus than its limit allows. Where only a record that does not count is in the way,
// such as that of a missed table, it goes for good: a correction could otherwise make both count.
func (e *Edit) makeRoomFor(t *Table, listed settings.Bonus, own Bonus, times int) error {
	earner, tables := e.Entrant(own.Entrant), []*Table{t}
	rival := func(at *Table, b *Bonus) bool {
		return b.is(own.Name, own.Entrant) && (at.ID != t.ID || b.By != own.By)
	}
	switch listed.Limit {
	case settings.EachTime:
		return nil
	case settings.ByVote:
		if own.By == 0 {
			return e.checkVotes(t, own, times)
		}
		rival = func(_ *Table, b *Bonus) bool { return b.Name == own.Name && b.By == own.By && b.Entrant != own.Entrant }
	case settings.OnceASeason:
		tables = e.SelectTablesOf(own.Entrant).Where(func(at *Table) bool {
			return at.bonusWhere(func(b *Bonus) bool { return b.Entrant == own.Entrant && rival(at, b) }) != nil
		})
	case settings.OnceATable:
	}
	if times > 1 {
		return phrase.Refuse("%s can be earned only once, so times is 1 or 0.", listed.Name)
	}
	for _, at := range tables {
		switch b := at.bonusWhere(func(b *Bonus) bool { return rival(at, b) && at.stands(*b) }); {
		case b == nil:
			for i := range at.Bonuses {
				if void := &at.Bonuses[i]; rival(at, void) {
					void.Times, void.Change = 0, BonusChange{}
				}
			}
			at.dropEmptyBonuses()
		case listed.Limit == settings.ByVote:
			return phrase.Refuse("You have given %s to %s already. Take that back first, with `times:0`.", listed.Name, e.Entrant(b.Entrant))
		case at.ID != t.ID:
			return phrase.Refuse("%s counts once a season, and %s has it already: %s.", listed.Name, earner, e.Title(at))
		default:
			return phrase.Refuse("%s counts once a table, and is already recorded for %s.", listed.Name, earner)
		}
	}
	if listed.Limit == settings.ByVote {
		return e.checkVotes(t, own, times)
	}
	return nil
}

// checkVotes refuses more votes than a table's players have. It can come to that once a moderator has entered some.
func (l *League) checkVotes(t *Table, own Bonus, times int) error {
	voters, all := len(t.Present()), times-own.Times
	for _, id := range t.Present() {
		all += t.timesOf(own.Name, id)
	}
	if all > voters || t.timesOf(own.Name, own.Entrant)+times-own.Times >= voters {
		return phrase.Refuse("That is more votes for %s than the table has: each of its %s players has one, for someone else.", own.Name, voters)
	}
	return nil
}
