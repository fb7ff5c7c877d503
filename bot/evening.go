package bot

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

func removeAbsentee(r *request) (discord.Message, error) {
	var t *league.Table
	absent := r.action.Number(1)
	return r.change(func(e *league.Edit) error {
		t = e.Table(r.action.Number(0))
		return e.RemoveAbsentee(t, absent)
	}, func(l *league.League) discord.Message {
		return r.view.WithSentence(r.view.Ruled(l, t), phrase.Say("%s is dropped.", l.Entrant(absent)))
	})
}
