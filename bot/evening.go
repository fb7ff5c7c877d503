package bot

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
)

func removeAbsentee(r *request) (discord.Message, error) {
	var t *league.Table
	absent := r.action.Number(1)
	return r.change(func(e *league.Edit) error {
		t = e.Table(r.action.Number(0))
		return roster.RemoveAbsentee(e, t, absent)
	}, func(l *league.League) discord.Message {
		return r.view.WithSentence(r.view.Ruled(l, t), phrase.Say("%s is dropped.", l.Entrant(absent)))
	})
}
