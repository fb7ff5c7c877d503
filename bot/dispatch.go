package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"sync"
	"time"

	"podium/bot/discord"
	"podium/bot/outbox"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

// patience is how long a handler may take before the caller is told that it is thinking.
const patience = 1200 * time.Millisecond

// Handle answers one interaction.
func (b *Bot) Handle(ctx context.Context, in *discord.Interaction) {
	r := &request{Bot: b, ctx: ctx, in: in, now: b.Now().UTC().Truncate(time.Second), once: in.ID}
	r.command = command{Path: in.Path, Options: maps.Clone(in.Options), Users: in.Resolved.Users}
	if in.Kind == discord.Autocomplete {
		r.suggest()
		return
	}
	thinking := time.AfterFunc(patience-time.Since(in.Received), r.think)
	defer thinking.Stop()
	var reply discord.Message
	err := outbox.Guarded(func() (err error) {
		reply, err = r.dispatch()
		return err
	})
	if errors.Is(err, storage.ErrRepeated) && r.once == in.ID {
		return // Discord delivered it twice, and the first got the answer
	}
	if err != nil {
		reply = r.explain(err)
	}
	r.noteUnanswered(r.send(reply))
}

func (r *request) dispatch() (discord.Message, error) {
	if r.in.GuildID == "" {
		return refuse("Podium works in a server, not in direct messages.")
	}
	chosen, known := commands[r.Path]
	if r.in.Kind != discord.Command {
		r.action, _ = view.ParseAction(r.in.CustomID)
		r.League = r.action.League
		chosen, known = buttons[r.action.Verb]
	}
	if !known {
		return refuse("I do not know that one; it may be from another version of me. `/help` lists the commands.")
	}
	return r.follow(chosen)
}

// follow finds a route's league, checks the caller, and runs its handler.
func (r *request) follow(chosen route) (discord.Message, error) {
	if err := r.admit(chosen); err != nil {
		return discord.Message{}, err
	}
	reply, err := chosen.handle(r)
	if question, asked := errors.AsType[league.Question](err); asked {
		return r.askSure(question)
	}
	if err == nil && chosen.moderators && r.League != 0 && r.Path != "league show" && r.form == nil {
		// A channel that takes no posts cannot carry the news that it takes none.
		undelivered, _ := r.undelivered()
		reply = view.WithNote(reply, view.UndeliveredWarning(undelivered))
	}
	return reply, err
}

func (r *request) admit(chosen route) error {
	if chosen.scope != noLeague {
		if err := r.findLeague(chosen); err != nil {
			return err
		}
	}
	if chosen.moderators && !r.moderates(r.League) {
		return league.Refuse("Only moderators can do that: those with Manage Events, Manage Server or the league's mod-role.")
	}
	return nil
}

// explain turns an error into a reply. Only what is not the user's doing is logged.
func (r *request) explain(err error) discord.Message {
	if which, ambiguous := errors.AsType[whichLeague](err); ambiguous {
		var reply discord.Message
		if reply, err = r.askLeague(which); err == nil {
			return reply
		}
	}
	refusal, refused := errors.AsType[league.Refusal](err)
	switch {
	case refused:
		return view.Sentence(refusal.Phrase)
	case errors.Is(err, storage.ErrRepeated):
		return view.Say("That is already done.")
	case errors.Is(err, storage.ErrNotFound):
		return view.Say("That league has been deleted.")
	}
	reference := rand.Text()[:8]
	r.Log.Error("a request failed", "reference", reference, "command", r.Path, "button", r.action.Verb, "server", r.in.GuildID, "league", r.League, "error", err)
	if errors.Is(err, storage.ErrDiskFull) {
		return view.Say("That was not saved, because my disk is full. Please tell whoever hosts me, and try again later.")
	}
	return view.Apology(reference)
}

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

// send answers the caller or, if that is done, follows up.
func (r *request) send(message discord.Message) error {
	r.answer.Lock()
	defer r.answer.Unlock()
	if r.answer.sent {
		return r.Discord.FollowUp(r.ctx, r.in, message)
	}
	r.answer.sent = true
	if r.answer.deferred {
		if r.form != nil {
			message = view.Say("That took me too long. Please try once more.")
		}
		return r.Discord.EditReply(r.ctx, r.in, message)
	}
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
