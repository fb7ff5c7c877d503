package bot

import (
	"sync"
	"time"

	"podium/bot/discord"
)

// answerState is how far an interaction has been answered.
type answerState struct {
	sync.Mutex
	deferred, sent bool
}

// replaces reports whether the answer takes the place of the private message whose button was pressed.
func (r *request) replaces() bool { return r.in.MessageEphemeral }

func (r *request) think() {
	r.answer.Lock()
	defer r.answer.Unlock()
	if r.answer.sent || r.answer.deferred {
		return
	}
	wait := r.Discord.DeferReply
	if r.replaces() {
		wait = r.Discord.DeferUpdate
	}
	r.answer.deferred = wait(r.ctx, r.in) == nil
	r.Acknowledged(time.Since(r.in.Received))
}

// lendPress lets the outbox edit the public message whose button was pressed through the press
// itself. The caller's answer then comes as a follow-up.
func (r *request) lendPress() {
	r.answer.Lock()
	defer r.answer.Unlock()
	if r.answer.deferred {
		return
	}
	err := r.Discord.DeferUpdate(r.ctx, r.in)
	r.answer.sent = err == nil || discord.KindOf(err) == discord.AlreadyAnswered
	if r.answer.sent {
		r.Acknowledged(time.Since(r.in.Received))
	}
	if err == nil {
		r.sender.Lend(r.in)
	}
}

// send answers the caller or, if that is done, follows up.
func (r *request) send(message discord.Message) error {
	r.answer.Lock()
	defer r.answer.Unlock()
	if r.answer.sent {
		return r.Discord.FollowUp(r.ctx, r.in, message)
	}
	if r.answer.deferred {
		if r.form != nil {
			message = r.view.Say("That took me too long. Please try once more.")
		}
		err := r.Discord.EditReply(r.ctx, r.in, message)
		r.answer.sent = err == nil
		return err
	}
	r.answer.sent = true
	defer func() { r.Acknowledged(time.Since(r.in.Received)) }()
	switch {
	case r.form != nil:
		return r.Discord.OpenModal(r.ctx, r.in, *r.form)
	case r.replaces():
		return r.Discord.Update(r.ctx, r.in, message)
	}
	return r.Discord.Reply(r.ctx, r.in, message)
}

func (r *request) noteUnanswered(err error) {
	if err != nil {
		r.Log.Warn("an answer did not arrive", "command", r.Path, "button", r.action.Verb, "error", err)
	}
}
