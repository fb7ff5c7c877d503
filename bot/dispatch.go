package bot

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"time"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/outbox"
	"podium/bot/view"
	"podium/league/phrase"
	"podium/storage"
)

// patience is how long a handler may take before the caller is told that it is thinking.
const patience = 1200 * time.Millisecond

// Handle answers one interaction.
func (b *Bot) Handle(ctx context.Context, in *discord.Interaction) {
	r := &request{Bot: b, view: view.Writer{Printer: b.Printer}, ctx: ctx, in: in, now: b.Now().UTC().Truncate(time.Second), once: in.ID}
	r.command = command{Path: in.Path, Options: maps.Clone(in.Options), Resolved: in.Resolved}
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
	err = r.send(reply)
	r.noteUnanswered(err)
	if err != nil && len(reply.Files) > 0 {
		r.noteUnanswered(r.send(r.view.Say("Discord did not take the files. Please try again.")))
	}
}

func (r *request) dispatch() (discord.Message, error) {
	if r.in.GuildID == "" {
		return refuse("Podium works in a server, not in direct messages.")
	}
	if r.in.Kind == discord.Command {
		return r.follow(commands[r.Path])
	}
	r.action = view.ParseAction(r.in.CustomID)
	r.League = r.action.League
	if buttons[r.action.Verb].edits && !r.in.MessageEphemeral {
		r.lendPress()
	}
	return r.follow(buttons[r.action.Verb])
}

// follow finds a route's league, checks the caller, and runs its handler.
func (r *request) follow(chosen route) (discord.Message, error) {
	if chosen.handle == nil && r.in.Kind != discord.Command {
		return discord.Message{}, errOldButton
	} else if chosen.handle == nil {
		return refuse("I do not know that one; it may be from another version of me. " +
			"`/status` shows where things stand, and `/help` lists the commands.")
	}
	var reply discord.Message
	err := r.orUnread(r.admit(chosen))
	if err == nil {
		r.readLabels()
		reply, err = chosen.handle(r)
	}
	if question, asked := questionIn(err); asked {
		reply, err = r.ask(question)
	}
	if err == nil && chosen.moderators && r.League != 0 && r.Path != "league show" {
		// A channel that takes no posts cannot carry the news that it takes none.
		undelivered, _ := r.undelivered()
		reply = view.WithNote(r.view.InLeague(reply, r.away), r.view.UndeliveredWarning(undelivered))
	}
	return reply, err
}

func (r *request) admit(chosen route) error {
	if chosen.managers && !r.moderates(0) {
		return errNotManager
	}
	if chosen.scope != noLeague {
		if err := r.findLeague(chosen); err != nil {
			return err
		}
	}
	if chosen.moderators && !r.moderates(r.League) {
		return phrase.Refuse("Only moderators can do that: those with Manage Events or the league's mod-role.")
	}
	return nil
}

// explain turns an error into a reply. Only what is not the user's doing is logged.
func (r *request) explain(err error) discord.Message {
	refusal, refused := errors.AsType[phrase.Refusal](err)
	switch {
	case refused:
		return r.view.Sentence(refusal.Phrase)
	case errors.Is(err, storage.ErrRepeated):
		return r.view.Say("That is already done.")
	case errors.Is(err, fair.ErrBusy):
		return r.view.Say("I have too much heavy work waiting. Please try again in a moment.")
	case errors.Is(err, storage.ErrNotFound):
		return r.view.Say("That league has been deleted.")
	}
	reference := rand.Text()[:8]
	r.Log.Error("a request failed", "reference", reference,
		"command", r.Path, "button", r.action.Verb, "server", r.in.GuildID, "league", r.League, "error", err)
	if errors.Is(err, storage.ErrDiskFull) {
		return r.view.Say("That was not saved, because my disk is full. Please tell whoever hosts me, and try again later.")
	}
	return r.view.Apology(reference)
}
