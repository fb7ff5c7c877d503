package outbox

import (
	"context"
	"fmt"
	"slices"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

// delivery is one try at one post.
type delivery struct {
	*courier
	storage.Delivery                 // what has come of it, and is still to be recorded
	stopping         context.Context // ends when no further message should be started
	latest           int64           // the last post that was stored before this try
	slot             chan struct{}

	server, channel string
	threads         []storage.Thread // of its table
}

func (d *delivery) deliver(ctx context.Context) (err error) {
	if d.Table != 0 {
		if d.threads, err = d.Store.ThreadsOf(ctx, d.league, d.Table); err != nil {
			return err
		}
	}
	switch d.Kind {
	case storage.Stale:
		return d.refresh(ctx)
	case storage.AllStale:
		return d.survey(ctx)
	case storage.RollCall:
		return d.checkMember(ctx, d.Players[0])
	default:
		return d.announce(ctx)
	}
}

func (d *delivery) takeSlot() error {
	slots := d.prompt
	if d.Kind == league.PostTable || d.Kind == storage.RollCall {
		slots = d.bulk
	}
	select {
	case slots <- struct{}{}:
		d.slot = slots
		return nil
	case <-d.stopping.Done():
		return d.stopping.Err()
	}
}

func (d *delivery) freeSlot() {
	if d.slot != nil {
		<-d.slot
		d.slot = nil
	}
}

// inTurn does heavy work in its server's turn. Its slot serves another league meanwhile.
func (d *delivery) inTurn(work func() error) error {
	d.freeSlot()
	if err := d.Heavy.Do(d.stopping, fair.Asker{Server: d.server}, work); err != nil {
		return err
	}
	return d.takeSlot()
}

func (d *delivery) read(ctx context.Context, read func(*league.League)) error {
	return d.Store.Read(ctx, d.league, func(l *league.League) error {
		d.server, d.channel = l.Server, l.Channel
		read(l)
		return nil
	})
}

// render is read for rendering some posts. Their slow rankings are made first, outside the league's lock.
func (d *delivery) render(ctx context.Context, posts []league.Post, render func(*league.League)) error {
	const mostTries = 4 // results may come in faster than they are ranked
	for try := 1; ; try++ {
		var slow func()
		err := d.read(ctx, func(l *league.League) {
			slow = view.SlowRanking(l, posts)
			if slow == nil || try == mostTries {
				slow = nil
				render(l)
			}
		})
		if err != nil || slow == nil {
			return err
		}
		if err := d.inTurn(func() error { slow(); return nil }); err != nil {
			return err
		}
	}
}

// note tells the league something that delivery has found out.
func (d *delivery) note(ctx context.Context, note func(*league.Edit)) error {
	return d.Store.Update(ctx, storage.Write{League: d.league, Now: d.Now()}, func(e *league.Edit) error {
		note(e)
		return nil
	})
}

func (d *delivery) record(ctx context.Context) error {
	err := d.Store.Record(ctx, d.Delivery)
	if err == nil {
		d.Next, d.Remember, d.Forget, d.Threads, d.Lost = nil, nil, nil, nil, nil
	}
	return err
}

// checkpoint saves the place between two messages, and ends the try there if the bot is stopping.
func (d *delivery) checkpoint(ctx context.Context) error {
	if err := d.record(ctx); err != nil {
		return err
	}
	return d.stopping.Err()
}

// key is the same at every try of one message, and for no other, though a restored backup gives out IDs again.
func (d *delivery) key(channel string, part int) string {
	return fmt.Sprint(channel, " ", d.ID, " ", part, " ", d.Created.Unix(), " ", d.Digest)
}

// withPicture sends a piece with its picture or, where files are not allowed, without:
// the text says the same.
func (d *delivery) withPicture(piece view.Piece, send func(discord.Message) error) error {
	if piece.Draw == nil {
		return send(piece.Message)
	}
	illustrated := piece.Message
	var undrawn error
	if err := d.inTurn(func() error { illustrated.Files, undrawn = piece.Draw(); return nil }); err != nil {
		return err
	}
	if undrawn == nil {
		if err := send(illustrated); discord.KindOf(err) != discord.NoPermission && discord.KindOf(err) != discord.TooLarge {
			return err
		}
	}
	piece.Embeds = slices.Clone(piece.Embeds)
	for i, embed := range piece.Embeds {
		piece.Embeds[i] = new(*embed)
		piece.Embeds[i].Image = nil
	}
	return send(piece.Message)
}

// shutOut reports whether a failure will last, and is down to the place and not the message.
func shutOut(err error) bool {
	kind := discord.KindOf(err)
	return kind == discord.NoPermission || kind == discord.Gone || kind == discord.Archived || kind == discord.ThreadCap
}
