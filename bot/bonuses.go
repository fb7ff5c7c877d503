package bot

import (
	"cmp"
	"errors"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
)

// bonus records one, or without a name opens the table's menu.
func bonus(r *request) (discord.Message, error) {
	entry := play.BonusEntry{Times: play.OneMore, Moderator: r.moderates(r.League)}
	if r.text("times") != "" {
		entry.Times = r.number("times")
	}
	inThread, err := r.threadsTable()
	if err != nil {
		return discord.Message{}, err
	}
	if r.text("name") == "" {
		return r.show(func(l *league.League) (discord.Message, error) {
			t, player, err := r.tableForBonus(l, inThread, entry.Moderator)
			if errors.Is(err, errNoBonusTable) {
				return r.view.WithSentence(r.view.BonusList(l, 1), phrase.Say("You have no table that takes bonuses at the moment.")), nil
			} else if err != nil {
				return discord.Message{}, err
			}
			return r.bonusMenu(l, t, entry.Moderator, player, 1, phrase.Phrase{})
		})
	}
	var t *league.Table
	return r.change(func(e *league.Edit) (err error) {
		if t, entry.Entrant, err = r.tableForBonus(e.League, inThread, entry.Moderator); err != nil {
			return err
		}
		entry.Name = view.BonusIn(e.SettingsOf(t), r.text("name"))
		return play.RecordBonus(e, t, entry)
	}, func(l *league.League) discord.Message {
		return r.menuAfter(l, t, entry.Moderator, entry.Entrant, 1)
	})
}

var errNoBonusTable = phrase.Refuse("You have no table to record a bonus at. `/status` shows what comes next.")

// tableForBonus finds the table that /bonus is for, and the player that it names, if any.
func (r *request) tableForBonus(l *league.League, inThread int, moderator bool) (t *league.Table, player int, err error) {
	caller := l.ByAccount(r.in.Caller.ID)
	earner := caller
	if r.text("player") != "" {
		if earner, err = r.entrant(l, "player"); err != nil {
			return nil, 0, err
		}
		player = earner.ID
	}
	switch round := r.number("round"); {
	case r.text(tableOption) != "" || inThread != 0 && round == 0:
		t = l.Table(cmp.Or(r.number(tableOption), inThread))
	case !slices.ContainsFunc(l.Phases(), func(p *league.Phase) bool { return len(p.Settings.Bonuses) > 0 }) && r.text("times") != "0":
		return nil, 0, l.RefuseNoBonuses()
	case earner == nil && moderator && r.text("name") != "":
		return nil, 0, phrase.Refuse("Name the player who earned it.")
	case earner == nil || caller == nil && !moderator:
		return nil, 0, errNoBonusTable
	default:
		t, err = play.TableForBonus(l, caller, earner, round, moderator, r.now)
	}
	if doubt, unsure := errors.AsType[league.WhichTable](err); unsure {
		return nil, 0, chooseTable(l, earner, doubt.Tables, phrase.Say("Which table is that bonus for?"))
	}
	if err == nil && t == nil {
		err = errNoBonusTable
	}
	return t, player, cmp.Or(err, l.CheckBonuses(t))
}

// bonusMenu is for a table's players, and for moderators.
func (r *request) bonusMenu(
	l *league.League, t *league.Table, moderator bool, player, page int, heading phrase.Phrase,
) (discord.Message, error) {
	if err := l.CheckBonuses(t); err != nil {
		return discord.Message{}, err
	}
	viewer := 0
	switch p, err := l.SeatOf(t, r.in.Caller.ID); {
	case err != nil && !moderator:
		return discord.Message{}, err
	case err == nil && (!moderator || l.TakesBonuses(t)):
		viewer = p.ID
	}
	return r.view.BonusMenu(l, t, viewer, cmp.Or(player, viewer), page, heading), nil
}

// menuAfter answers a change, which may have been the last thing that the league was waiting for.
func (r *request) menuAfter(l *league.League, t *league.Table, moderator bool, player, page int) discord.Message {
	menu, err := r.bonusMenu(l, t, moderator, player, page, phrase.Say("Saved, and I am telling the table."))
	if err != nil {
		return r.view.Say("Saved, and I am telling the table.")
	}
	return menu
}

func listBonuses(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) { return r.view.BonusList(l, r.action.Number(1)), nil })
}

func showBonuses(r *request) (discord.Message, error) { return r.buttonsBonusMenu(phrase.Phrase{}) }

func (r *request) buttonsBonusMenu(heading phrase.Phrase) (discord.Message, error) {
	moderator := r.moderates(r.League)
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.bonusMenu(l, l.Table(r.action.Number(0)), moderator, r.action.Number(1), r.action.Number(2), heading)
	})
}

func pickBonuses(r *request) (discord.Message, error) {
	return r.useBonusMenu(func(name string) play.BonusEntry {
		return play.BonusEntry{Entrant: r.action.Number(1), Name: name, Times: play.OneMore}
	})
}

func takeBackBonuses(r *request) (discord.Message, error) { return r.useBonusMenu(view.TakenBack) }

// useBonusMenu records all that was picked, or none. A refusal leaves the menu open.
func (r *request) useBonusMenu(read func(value string) play.BonusEntry) (discord.Message, error) {
	moderator := r.moderates(r.League)
	reply, err := r.change(func(e *league.Edit) error {
		e.Sure = true // the menu shows what is recorded already
		for _, value := range r.in.Values {
			entry := read(value)
			entry.Moderator = moderator
			if e.Entrant(entry.Entrant) == nil {
				return errOldButton
			}
			if err := play.RecordBonus(e, e.Table(r.action.Number(0)), entry); err != nil {
				return err
			}
		}
		return nil
	}, func(l *league.League) discord.Message {
		return r.menuAfter(l, l.Table(r.action.Number(0)), moderator, r.action.Number(1), r.action.Number(2))
	})
	if refusal, refused := errors.AsType[phrase.Refusal](err); refused {
		return r.buttonsBonusMenu(phrase.Say("Nothing was saved. %s", refusal.Phrase))
	}
	return reply, err
}

func disputeBonus(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) error {
		return play.DisputeBonus(e, e.Table(r.action.Number(0)), r.action.Number(1))
	},
		func(*league.League) discord.Message {
			return r.view.Say("Disputed. The change does not count until a moderator rules, and I am calling them.")
		})
}

func settleBonus(r *request) (discord.Message, error) {
	return r.apply(func(e *league.Edit) error {
		return play.SettleBonus(e, e.Table(r.action.Number(0)), r.action.Number(1), r.action.Number(2) == 1)
	}, phrase.Say("Saved. I am posting the ruling."))
}

func givePoints(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) error {
		given := league.Adjustment{Points: r.number("points"), Reason: r.text("reason"), Round: r.number("round")}
		return progress.Correct(e, func() error { return play.Adjust(e, p, given) })
	}, func(_ *league.League, p *league.Entrant) discord.Message {
		return r.view.Say("Saved: %s for %s. I am posting it. To take it back, give the opposite.", league.Signed(r.number("points")), p)
	})
}

// suggestBonuses offers those that can be earned at the caller's tables or, if they have none, the whole list.
func suggestBonuses(r *request, l *league.League, typed string) []discord.Choice {
	listed := l.ScoredPhase().Settings.Bonuses
	if p := l.ByAccount(r.in.Caller.ID); p != nil && r.text("round") == "" {
		if t := l.LatestTable(p); t != nil && l.TakesBonuses(t) {
			listed = l.BonusesAt(t)
		}
	}
	return view.BonusChoices(listed, typed)
}
