package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"podium/bot/discord"
	"podium/storage"
)

// mostRefusals is how often a post is tried, over some days, before it waits for the next change to its table.
const mostRefusals = 16

// startCircuits sees to the circuits' posts that are due, each apart from the rest, and counts them.
func (s *Sender) startCircuits(ctx context.Context) (int, error) {
	circuits, err := s.Store.CircuitOutbox(ctx, s.Now())
	for _, id := range circuits {
		if _, served := s.circuits.LoadOrStore(id, true); !served {
			s.workers.Go(func() {
				defer s.circuits.Delete(id)
				if err := s.serveCircuit(ctx, id); !errors.Is(err, storage.ErrNoCircuit) {
					s.complain(ctx, "cannot deliver a leaderboard", err, slog.Int64("circuit", id))
				}
			})
		}
	}
	return len(circuits), err
}

// serveCircuit posts a circuit's table if an event has finished, or else keeps the last post true.
func (s *Sender) serveCircuit(ctx context.Context, id int64) error {
	c, err := s.Store.Circuit(ctx, id)
	if err != nil {
		return err
	}
	news, p := c.Post.News, &c.Post
	failure := Guarded(func() error { return s.deliverCircuit(ctx, &c) })
	lasting := causes[discord.KindOf(failure)] != "" || errors.Is(failure, errPanic)
	switch {
	case failure == nil:
		p.Shown, p.Attempts = c.Version, 0
		p.Rest(s.Now().Add(s.MergeTime))
	case ctx.Err() != nil:
	case lasting:
		p.Rest(s.Now().Add(rest << min(p.Attempts, 4)))
		p.Attempts++
		if p.Attempts >= mostRefusals {
			p.Shown = c.Version
		}
	default:
		p.Rest(s.Now().Add(cmp.Or(retryAfter(failure), backoff(p.Attempts))))
		p.Attempts++
	}
	if failure != nil && ctx.Err() == nil {
		s.Log.Warn("a leaderboard was not delivered", "circuit", id, "error", failure)
	}
	return s.Store.RecordCircuitPost(context.WithoutCancel(ctx), id, news, *p)
}

// deliverCircuit notes in c.Post how far it gets.
func (s *Sender) deliverCircuit(stopping context.Context, c *storage.Circuit) error {
	table, err := s.Leaderboards.Load(stopping, "", *c, nil)
	if err != nil {
		return err
	}
	ctx, p := context.WithoutCancel(stopping), &c.Post
	message := s.View.WithRescoring(s.View.LeaderboardPost(table.ID, table.Board), p.RescoredBy)
	if err := s.retire(ctx, p); err != nil {
		return err
	}
	if p.News != 0 {
		if err := s.postCircuit(ctx, c, message); err != nil {
			return errors.Join(err, s.editCircuit(ctx, p, message))
		}
	}
	return errors.Join(s.editCircuit(ctx, p, message), s.retire(ctx, p))
}

func (s *Sender) postCircuit(ctx context.Context, c *storage.Circuit, message discord.Message) (err error) {
	p, id := &c.Post, ""
	key := fmt.Sprint("circuit ", c.ID, " ", c.Channel, " ", p.News, " ", p.Message)
	unsure := p.Tried != "" || p.Since().Before(s.since)
	if unsure {
		if id, err = s.Discord.FindMessage(ctx, c.Channel, key, cmp.Or(p.Tried, message.Fingerprint()), p.Since()); err != nil && !shutOut(err) {
			return err
		}
	}
	if id == "" || id == p.Message {
		id, err = s.Discord.Send(ctx, c.Channel, key, message)
	}
	switch discord.KindOf(err) {
	case discord.Uncertain:
		p.Tried = message.Fingerprint()
	case discord.EmbedsDropped:
		err = errors.Join(err, s.Discord.Delete(ctx, c.Channel, id))
	default:
	}
	if err != nil {
		return err
	}
	p.OldChannel, p.OldMessage = p.Channel, p.Message
	p.News, p.Tried, p.Channel, p.Message, p.Wording = 0, "", c.Channel, id, ""
	if !unsure {
		p.Wording = message.Fingerprint()
	}
	return nil
}

func (s *Sender) editCircuit(ctx context.Context, p *storage.CircuitPost, message discord.Message) error {
	if p.Message == "" || p.Wording == message.Fingerprint() {
		return nil
	}
	err := s.Discord.Edit(ctx, p.Channel, p.Message, message)
	p.Wording = ""
	switch {
	case discord.KindOf(err) == discord.Gone:
		p.Channel, p.Message = "", ""
		return nil
	case err == nil:
		p.Wording = message.Fingerprint()
	}
	return err
}

// retire has the post before the last say that it is replaced, so that no name stays where no correction reaches.
func (s *Sender) retire(ctx context.Context, p *storage.CircuitPost) error {
	if p.OldMessage == "" {
		return nil
	}
	if err := s.Discord.Edit(ctx, p.OldChannel, p.OldMessage, s.View.Superseded()); err != nil && !shutOut(err) {
		return err
	}
	p.OldChannel, p.OldMessage = "", ""
	return nil
}
