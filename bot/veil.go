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
	message, err := pressedMessage(r, storage.TopicOf(post))
	if err != nil {
		return none, err
	}
	threads, err := r.Store.Threads(r.ctx, r.League, post.Table)
	if err != nil {
		return none, err
	}
	moderator := r.moderates(r.League)
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.view.Unveiled(l, message.Post, message.Part, threads[post.Table], l.ByAccount(r.in.Caller.ID), moderator), nil
	})
}

// pressedMessage finds the message whose button was pressed. One that Discord has not been heard to take is still in the outbox.
func pressedMessage(r *request, topic storage.Topic) (none storage.Message, err error) {
	pending, err := r.Store.Posts(r.ctx, r.League) // first, as a post may be recorded in between
	if err != nil {
		return none, err
	}
	messages, err := r.Store.MessagesOn(r.ctx, r.League, topic)
	if err != nil {
		return none, err
	}
	if at := slices.IndexFunc(messages, func(m storage.Message) bool { return m.ID == r.in.MessageID }); at >= 0 {
		return messages[at], nil
	}
	for _, p := range pending {
		if p.Lane < storage.EditLane && storage.TopicOf(p.Post) == topic {
			return storage.Message{Post: p.Post, Part: p.Progress.Part}, nil
		}
	}
	return none, errOldButton
}
