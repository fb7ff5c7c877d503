package bot

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/report"
	"podium/storage"
)

func queue(r *request) (discord.Message, error) {
	return r.changeQueue(report.ToggleQueue, func(l *league.League) discord.Message {
		return r.view.Queued(l, l.ByAccount(r.in.Caller.ID))
	})
}

// changeQueue is change for an operation that may seat players from the queue, who then leave the server's other queues.
func (r *request) changeQueue(operate func(*league.Edit) error, render func(*league.League) discord.Message) (discord.Message, error) {
	var seated []string
	reply, err := r.change(func(e *league.Edit) error {
		before := e.LastTable
		err := operate(e)
		seated = nil
		for id := before + 1; id <= e.LastTable && err == nil; id++ {
			if t := e.Table(id); t != nil && t.Kind == league.FromQueue {
				for _, entrant := range t.Seated() {
					seated = append(seated, e.Entrant(entrant).Account)
				}
			}
		}
		return err
	}, render)
	if err == nil && len(seated) > 0 {
		r.leaveOtherQueues(seated)
	}
	return reply, err
}

// leaveOtherQueues only logs a failure, as the table that it follows is saved.
func (r *request) leaveOtherQueues(accounts []string) {
	all, err := r.Store.Leagues(r.ctx, r.in.GuildID)
	for _, other := range all {
		if err == nil && !other.Over && other.ID != r.League {
			err = r.Store.Update(r.ctx, storage.Write{League: other.ID, Now: r.now}, func(e *league.Edit) error {
				report.LeaveQueue(e, accounts)
				return nil
			})
		}
	}
	if err != nil {
		r.Log.Warn("cannot take seated players out of other queues", "server", r.in.GuildID, "error", err)
	}
}
