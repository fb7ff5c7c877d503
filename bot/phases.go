package bot

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/manage"
	"podium/league/roster"
)

func startPhase(r *request) (discord.Message, error) {
	if r.flag("remove") {
		return r.change(func(e *league.Edit) error { return manage.RemovePhase(e, r.text("name")) }, r.view.PhaseRemoved)
	}
	plan := manage.PhasePlan{Name: r.text("name"), Preset: r.text("preset"), Settings: r.assignments("rounds")}
	if r.text("advance") != "" {
		plan.Advance = new(r.number("advance"))
	}
	if r.text("carry") != "" {
		plan.Carry = new(r.flag("carry"))
	}
	var phase *league.Phase
	return r.change(func(e *league.Edit) (err error) {
		phase, err = manage.StartPhase(e, plan)
		return err
	}, func(l *league.League) discord.Message { return r.view.PhaseStarted(l, phase) })
}

func showTable(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		t, p := l.Table(r.action.Number(0)), l.ByAccount(r.in.Caller.ID)
		if t == nil || p == nil || t.Seat(p.ID) == nil {
			return discord.Message{}, errOldButton
		}
		return r.view.TableOfPlayer(l, t, p), nil
	})
}

func placeInGroup(r *request) (discord.Message, error) {
	var phase *league.Phase
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (err error) {
		phase, err = roster.PlaceInGroup(e, p, r.text("group"))
		return err
	}, func(_ *league.League, p *league.Entrant) discord.Message { return r.view.Placed(p, phase) })
}
