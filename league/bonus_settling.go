package league

// How a change to a bonus becomes final: by time, by a ruling, or by a change to the list.

import (
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

var errBonusFinal = phrase.Refuse("That change is final, or has been replaced. If a bonus is wrong, a moderator can correct it with `/bonus`.")

// DisputeBonus objects to a change, which then does not count until a moderator rules or its recorder gives way.
func (e *Edit) DisputeBonus(t *Table, change int) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	switch b := t.ChangedBonus(change); {
	case b == nil:
		return errBonusFinal
	case b.By == p.ID:
		return phrase.Refuse("You recorded that yourself. Change it with `/bonus`, where `times:0` takes it back.")
	case !b.Disputed():
		b.Change.Objector, b.Contested = p.ID, true
		e.note("%s: disputed a change: %s.", e.Title(t), e.DescribeChange(*b))
		e.callAboutBonus(t, b)
	}
	return nil
}

// callAboutBonus calls the moderators to a dispute. Its window is then the time until they are called again.
func (e *Edit) callAboutBonus(t *Table, b *Bonus) {
	b.Change.Answer = Window{From: e.Now, Ends: e.Now.Add(callInterval), Told: true}
	e.post(Post{Kind: PostBonusDispute, Table: t.ID, Report: b.Change.ID})
}

// SettleBonus is a moderator's ruling that a disputed change stands, or is undone.
func (e *Edit) SettleBonus(t *Table, change int, stands bool) error {
	if err := e.CheckBonuses(t); err != nil {
		return err
	}
	b := t.ChangedBonus(change)
	if b == nil {
		return errBonusFinal
	}
	text := phrase.Say("%s: %s: the change stands: %s.", e.Title(t), e.ruled(t), e.DescribeChange(*b))
	if !stands {
		text, b.Times = phrase.Say("%s: %s: the change is undone. It was: %s.", e.Title(t), e.ruled(t), e.DescribeChange(*b)), b.Change.Was
	}
	b.Change, b.Contested = BonusChange{}, true
	e.announceResult(t.Present(), text)
	return nil
}

// ruleOnBonus sets how often a player has a bonus in all, whoever recorded it, and ends any dispute about it.
func (e *Edit) ruleOnBonus(t *Table, listed settings.Bonus, entry BonusEntry) error {
	earner, had := e.Entrant(entry.Entrant), t.timesOf(listed.Name, entry.Entrant)
	times := timesAfter(had, listed, entry)
	if entry.Times == OneMore && listed.Limit == settings.ByVote {
		times = had + 1
	}
	if times == had && t.bonusWhere(func(b *Bonus) bool { return b.is(listed.Name, earner.ID) && b.Pending() }) == nil {
		return e.refuseUnchanged(listed, earner, times)
	}
	if err := e.askIfTooMany(t, listed, entry); err != nil {
		return err
	}
	excess := max(0, had-times)
	for i := range slices.Backward(t.Bonuses) {
		if b := &t.Bonuses[i]; b.is(listed.Name, earner.ID) {
			if b.By != 0 && !t.Plays(b.By) { // an absentee's record is no part of the total
				b.Times = 0
			}
			cut := min(excess, b.Times)
			b.Times, b.Change, b.Contested, excess = b.Times-cut, BonusChange{}, true, excess-cut
		}
	}
	if own := t.ownBonus(listed.Name, earner.ID, 0); times > had {
		if err := e.makeRoomFor(t, listed, own, own.Times+times-had); err != nil {
			return err
		}
		own.Points, own.Times, own.Contested = listed.Points, own.Times+times-had, true
		t.putBonus(own)
	}
	t.dropEmptyBonuses()
	ruling := phrase.Say("%s does not have %s", earner, listed.Name)
	if times > 0 {
		ruling = phrase.Say("%s has %s ×%s (%s)", earner, listed.Name, times, Signed(times*listed.Points))
	}
	e.announceResult(t.Present(), phrase.Say("%s: %s: %s.", e.Title(t), e.ruled(t), ruling))
	e.checkSeeds(t.Phase)
	return nil
}

// openBonusTime starts the time that a game of open play has for its bonuses.
func (e *Edit) openBonusTime(t *Table) {
	if len(e.SettingsOf(t).Bonuses) > 0 {
		t.BonusTime = e.answerWindow()
		t.BonusTime.Told = true
	}
}

func (t *Table) bonusWindows() (windows []*Window) {
	if !t.BonusTime.Ends.IsZero() {
		windows = append(windows, &t.BonusTime)
	}
	for i, b := range t.Bonuses {
		if b.Pending() {
			windows = append(windows, &t.Bonuses[i].Change.Answer)
		}
	}
	return windows
}

// closeBonuses makes final the undisputed changes that have had their time, or all of them at a moderator's wish.
func (e *Edit) closeBonuses(t *Table, all bool) {
	if all || t.BonusTime.Over {
		t.BonusTime = Window{}
	}
	for i := range t.Bonuses {
		switch b := &t.Bonuses[i]; {
		case b.Disputed() && b.Change.Answer.Over:
			e.callAboutBonus(t, b)
		case !b.Disputed() && (all || b.Change.Answer.Over):
			b.Change = BonusChange{}
		}
	}
	t.dropEmptyBonuses()
}

// repostBonuses tells a new channel of the changes that are not final.
func (e *Edit) repostBonuses(t *Table) {
	t.BonusTime.Told = !t.BonusTime.Ends.IsZero()
	for i := range t.Bonuses {
		switch b := &t.Bonuses[i]; {
		case b.Disputed():
			e.callAboutBonus(t, b)
		case b.Pending():
			e.post(Post{Kind: PostBonus, Table: t.ID, Report: b.Change.ID, Text: phrase.Say("%s: %s.", e.Title(t), e.DescribeChange(*b))})
		}
	}
}

// refuseOpenBonuses is for a cut, while a bonus could still move it.
func (l *League) refuseOpenBonuses(undecided []*Table) error {
	if disputed := filter(undecided, (*Table).BonusDisputed); len(disputed) > 0 {
		return phrase.Refuse("A bonus is disputed at:\n%s\nRule with the buttons of its post or with `/bonus`, then cut again.", l.listTables(disputed))
	}
	var until time.Time
	for _, t := range undecided {
		for _, w := range t.bonusWindows() {
			until = later(until, w.Ends)
		}
	}
	return phrase.Refuse("These tables' bonuses can change until %s:\n%s\nCut then; or now, with `/cut force:True`.", until, l.listTables(undecided))
}

// lookUp is Settings.Bonus for many records of few names.
func lookUp(s *settings.Settings) func(name string) (settings.Bonus, bool) {
	known := map[string]settings.Bonus{}
	return func(name string) (settings.Bonus, bool) {
		if _, asked := known[name]; !asked {
			known[name], _ = s.Bonus(name)
		}
		return known[name], known[name].Name != ""
	}
}

// relistCost says what a new list does to the bonuses that a phase has recorded, if anything.
func (l *League) relistCost(p *Phase, after *settings.Settings) (cost phrase.Phrase) {
	if slices.Equal(p.Settings.Bonuses, after.Bonuses) {
		return cost
	}
	var repriced, left int
	oldList, newList := lookUp(&p.Settings), lookUp(after)
	l.SelectTables().Each(func(t *Table) {
		for _, b := range t.Bonuses {
			listed, stays := newList(b.Name)
			switch _, was := oldList(b.Name); {
			case t.Phase != p.ID || !t.stands(b):
			case stays && listed.Points != b.Points:
				repriced++
			case was && !stays:
				left++
			}
		}
	})
	if repriced > 0 {
		cost = phrase.Say("The new list of bonuses rescores %s of those recorded so far.", repriced)
	}
	if left > 0 {
		cost = phrase.Join(" ", cost, phrase.Say("The new list of bonuses leaves out %s of those recorded so far, and their points stay.", left))
	}
	return cost
}

// relist is for a phase that is about to get a new list. What is recorded or drawn takes the points and the spelling that it has there.
func (e *Edit) relist(p *Phase, after *settings.Settings) {
	if slices.Equal(p.Settings.Bonuses, after.Bonuses) {
		return
	}
	cost, newList := e.relistCost(p, after), lookUp(after)
	for _, t := range e.SelectTables().Where(func(t *Table) bool { return t.Phase == p.ID && len(t.Bonuses) > 0 }) {
		for i, b := range t.Bonuses {
			if listed, stays := newList(b.Name); stays {
				t.Bonuses[i].Name, t.Bonuses[i].Points = listed.Name, listed.Points
			}
		}
	}
	for _, r := range p.Rotations {
		for i, name := range r.Bonuses {
			if listed, stays := newList(name); stays {
				r.Bonuses[i] = listed.Name
			}
		}
	}
	if !cost.Empty() {
		e.announce(nil, cost)
	}
}
