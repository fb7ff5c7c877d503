package play

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// This file makes a change to a bonus final, by time or by a ruling.

var errBonusFinal = phrase.Refuse("That change is final, or has been replaced. " +
	"If a bonus is wrong, a moderator can correct it with `/bonus`.")

// DisputeBonus objects to a change, which then does not count until a moderator rules or its recorder gives way.
func DisputeBonus(e *league.Edit, t *league.Table, change int) error {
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
		e.Note("%s: disputed a change: %s.", e.Title(t), e.DescribeChange(*b))
		callAboutBonus(e, t, b)
	}
	return nil
}

// callAboutBonus calls the moderators to a dispute. Its window is then the time until they are called again.
func callAboutBonus(e *league.Edit, t *league.Table, b *league.Bonus) {
	b.Change.Answer = league.Window{From: e.Now, Ends: e.Now.Add(league.CallInterval), Told: true}
	e.Post(league.Post{Kind: league.PostBonusDispute, Table: t.ID, Report: b.Change.ID})
}

// SettleBonus is a moderator's ruling that a disputed change stands, or is undone.
func SettleBonus(e *league.Edit, t *league.Table, change int, stands bool) error {
	if err := e.CheckBonuses(t); err != nil {
		return err
	}
	b := t.ChangedBonus(change)
	if b == nil {
		return errBonusFinal
	}
	text := phrase.Say("%s: %s: the change stands: %s.", e.Title(t), whoRuled(e, t), e.DescribeChange(*b))
	if !stands {
		text, b.Times = phrase.Say("%s: %s: the change is undone. It was: %s.", e.Title(t), whoRuled(e, t), e.DescribeChange(*b)), b.Change.Was
	}
	b.Change, b.Contested = league.BonusChange{}, true
	e.AnnounceResult(t.Present(), text)
	return nil
}

// ruleOnBonus sets how often a player has a bonus in all, whoever recorded it, and ends any dispute about it.
func ruleOnBonus(e *league.Edit, t *league.Table, listed settings.Bonus, entry BonusEntry) error {
	earner, had := e.Entrant(entry.Entrant), timesOf(t, listed.Name, entry.Entrant)
	times := timesAfter(had, listed, entry)
	if entry.Times == OneMore && listed.Limit == settings.ByVote {
		times = had + 1
	}
	if times == had && t.BonusWhere(func(b *league.Bonus) bool { return isRecordOf(b, listed.Name, earner.ID) && b.Pending() }) == nil {
		return refuseUnchanged(listed, earner, times)
	}
	if err := askIfTooMany(e, t, listed, entry); err != nil {
		return err
	}
	excess := max(0, had-times)
	for i := range slices.Backward(t.Bonuses) {
		if b := &t.Bonuses[i]; isRecordOf(b, listed.Name, earner.ID) {
			if b.By != 0 && !t.Plays(b.By) { // an absentee's record is no part of the total
				b.Times = 0
			}
			cut := min(excess, b.Times)
			b.Times, b.Change, b.Contested, excess = b.Times-cut, league.BonusChange{}, true, excess-cut
		}
	}
	if own := ownBonus(t, listed.Name, earner.ID, 0); times > had {
		if err := makeRoomFor(e, t, listed, own, own.Times+times-had); err != nil {
			return err
		}
		own.Points, own.Times, own.Contested = listed.Points, own.Times+times-had, true
		putBonus(t, own)
	}
	dropEmptyBonuses(t)
	ruling := phrase.Say("%s does not have %s", earner, listed.Name)
	if times > 0 {
		ruling = phrase.Say("%s has %s ×%s (%s)", earner, listed.Name, times, league.Signed(times*listed.Points))
	}
	e.AnnounceResult(t.Present(), phrase.Say("%s: %s: %s.", e.Title(t), whoRuled(e, t), ruling))
	CheckSeeds(e, t.Phase)
	return nil
}

// openBonusTime starts the time that a game of open play has for its bonuses.
func openBonusTime(e *league.Edit, t *league.Table) {
	if len(e.SettingsOf(t).Bonuses) > 0 {
		t.BonusTime = e.AnswerWindow()
		t.BonusTime.Told = true
	}
}

// CloseBonuses makes final the undisputed changes that have had their time, or all of them at a moderator's wish.
func CloseBonuses(e *league.Edit, t *league.Table, all bool) {
	if all || t.BonusTime.Over {
		t.BonusTime = league.Window{}
	}
	for i := range t.Bonuses {
		switch b := &t.Bonuses[i]; {
		case b.Disputed() && b.Change.Answer.Over:
			callAboutBonus(e, t, b)
		case !b.Disputed() && (all || b.Change.Answer.Over):
			b.Change = league.BonusChange{}
		}
	}
	dropEmptyBonuses(t)
}

// RepostBonuses tells a new channel of the changes that are not final.
func RepostBonuses(e *league.Edit, t *league.Table) {
	t.BonusTime.Told = !t.BonusTime.Ends.IsZero()
	for i := range t.Bonuses {
		switch b := &t.Bonuses[i]; {
		case b.Disputed():
			callAboutBonus(e, t, b)
		case b.Pending():
			e.Post(league.Post{Kind: league.PostBonus, Table: t.ID, Report: b.Change.ID,
				Text: phrase.Say("%s: %s.", e.Title(t), e.DescribeChange(*b))})
		}
	}
}

func isRecordOf(b *league.Bonus, name string, entrant int) bool {
	return b.Name == name && b.Entrant == entrant
}

func putBonus(t *league.Table, own league.Bonus) {
	if b := t.BonusWhere(func(b *league.Bonus) bool { return isRecordOf(b, own.Name, own.Entrant) && b.By == own.By }); b != nil {
		*b = own
	} else {
		t.Bonuses = append(t.Bonuses, own)
	}
	dropEmptyBonuses(t)
}

func dropEmptyBonuses(t *league.Table) {
	t.Bonuses = lists.Filter(t.Bonuses, func(b league.Bonus) bool { return b.Times > 0 || b.Pending() || b.Contested })
}
