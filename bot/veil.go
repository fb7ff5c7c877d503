package bot

import (
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/storage"
)

// unveil shows in private what a post keeps out of the channel while the standings are hidden.
func unveil(r *request) (none discord.Message, err error) {
	post := league.Post{Table: r.action.Number(0), Round: r.action.Number(1)}
	messages, err := r.Store.MessagesOn(r.ctx, r.League, storage.TopicOf(post))
	if err != nil {
		return none, err
	}
	at := slices.IndexFunc(messages, func(m storage.Message) bool { return m.ID == r.in.MessageID })
	if at < 0 {
		return none, errOldButton
	}
	threads, err := r.Store.Threads(r.ctx, r.League, post.Table)
	if err != nil {
		return none, err
	}
	moderator := r.moderates(r.League)
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.view.Unveiled(l, messages[at].Post, messages[at].Part, threads[post.Table], l.ByAccount(r.in.Caller.ID), moderator), nil
	})
}
