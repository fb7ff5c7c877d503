package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

var errStopping = errors.New("stopping between two messages of a post")

// delivery is one try at one post.
type delivery struct {
	*courier
	storage.Pending
	stopping context.Context // ends when no further message should be started

	server, channel string
	whole           bool              // every message was sent or edited from one fresh rendering
	unsaved         []storage.Message // sent, and still to be remembered
	forget          string
}

func (d *delivery) deliver(ctx context.Context) error {
	switch {
	case d.Kind == league.PostCloseThread:
		return d.closeThread(ctx)
	case d.Kind == league.PostRollCall:
		return d.callRoll(ctx)
	case d.Kind == league.PostReminder && d.Refresh:
		return d.amendReminders(ctx)
	case d.Threaded:
		if err := d.openThread(ctx); err != nil {
			return err
		}
	}
	var pieces []view.Piece
	err := d.read(ctx, func(l *league.League) { pieces = view.Post(l, d.Post, d.Now()) })
	if err != nil {
		return err
	}
	replaces := d.Progress.Part == 0 && d.Kind != league.PostReminder // reminders add up
	d.whole = replaces && (d.Refresh || len(pieces) > 0)
	if d.Refresh {
		return d.refresh(ctx, slices.DeleteFunc(pieces, func(p view.Piece) bool { return p.Aside }))
	}
	if replaces {
		d.forget = view.Subject(d.Post)
	}
	err = d.eachPart(ctx, len(pieces), func(ctx context.Context, part int) error { return d.post(ctx, pieces[part], part) })
	if err != nil || d.Kind != league.PostPairings || view.Subject(d.Post) == "" {
		return err
	}
	return d.note(ctx, func(e *league.Edit) { e.NotePosted(d.Round) })
}

func (d *delivery) read(ctx context.Context, read func(*league.League)) error {
	return d.Store.Read(ctx, d.league, func(l *league.League) error {
		d.server, d.channel = l.Server, l.Channel
		read(l)
		return nil
	})
}

// note tells the league something that delivery has found out.
func (d *delivery) note(ctx context.Context, note func(*league.Edit)) error {
	return d.Store.Update(ctx, storage.Write{League: d.league, Now: d.Now()}, func(e *league.Edit) error {
		note(e)
		return nil
	})
}

func (d *delivery) record(ctx context.Context, outcome storage.Delivery) error {
	outcome.League, outcome.Remember = d.league, d.unsaved
	if len(d.unsaved) > 0 {
		outcome.Forget, d.forget = d.forget, ""
	}
	d.unsaved = nil
	return d.Store.Record(ctx, outcome)
}

// eachPart goes on from the part that an earlier try reached, saving its place after each.
func (d *delivery) eachPart(ctx context.Context, parts int, do func(context.Context, int) error) error {
	for d.Progress.Part < parts {
		limited, cancel := context.WithTimeout(ctx, sendTimeout)
		err := do(limited, d.Progress.Part)
		cancel()
		if err != nil {
			d.Progress.Uncertain = d.Progress.Uncertain || discord.KindOf(err) == discord.Uncertain
			return err
		}
		d.Progress = storage.Progress{Part: d.Progress.Part + 1}
		if d.Progress.Part == parts {
			break
		}
		if err := d.record(ctx, storage.Delivery{Post: d.ID, Progress: d.Progress}); err != nil {
			return err
		}
		if d.stopping.Err() != nil {
			return errStopping
		}
	}
	return nil
}

// refresh edits the messages of an earlier post to say what pieces do.
func (d *delivery) refresh(ctx context.Context, pieces []view.Piece) error {
	earlier, err := d.Store.Messages(ctx, d.league, view.Subject(d.Post))
	if err != nil {
		return err
	}
	// These two follow the league: if deleted, or left in an old channel, they are posted again.
	follows := d.Kind == league.PostLiveStandings || d.Kind == league.PostBracket
	if len(earlier) == 0 && !follows {
		d.whole = false
		return nil
	}
	return d.eachPart(ctx, max(len(earlier), len(pieces)), func(ctx context.Context, part int) error {
		piece, needed := view.Piece{Message: view.Withdrawn()}, part < len(pieces)
		if needed {
			piece = pieces[part]
		}
		if part >= len(earlier) || follows && needed && earlier[part].Channel != d.channel {
			return d.post(ctx, piece, part)
		}
		err := withPicture(piece, func(message discord.Message) error { return d.edit(ctx, earlier[part], message) })
		switch kind := discord.KindOf(err); {
		case kind == discord.Gone && follows && needed:
			return d.post(ctx, piece, part)
		case kind == discord.Gone, kind == discord.NoPermission && earlier[part].Channel != d.channel:
			return nil
		}
		return err
	})
}

// amendReminders takes the old deadline out of a round's reminders. It leaves closed threads closed.
func (d *delivery) amendReminders(ctx context.Context) error {
	earlier, err := d.Store.Messages(ctx, d.league, view.Subject(d.Post))
	if err != nil {
		return err
	}
	return d.eachPart(ctx, len(earlier), func(ctx context.Context, part int) error {
		if err := d.Discord.Edit(ctx, earlier[part].Channel, earlier[part].ID, view.OutdatedReminder(d.Text)); !shutOut(err) {
			return err
		}
		return nil
	})
}

func (d *delivery) edit(ctx context.Context, sent storage.Message, message discord.Message) error {
	err := d.Discord.Edit(ctx, sent.Channel, sent.ID, message)
	if discord.KindOf(err) != discord.Archived {
		return err
	}
	if err := d.note(ctx, func(e *league.Edit) { e.NoteThreadWoken(sent.Channel) }); err != nil {
		return err
	}
	if err := d.Discord.Unarchive(ctx, sent.Channel); err != nil {
		return err
	}
	return d.Discord.Edit(ctx, sent.Channel, sent.ID, message)
}

// post sends a new message, in the league's channel if its thread will not take it.
func (d *delivery) post(ctx context.Context, piece view.Piece, part int) error {
	if piece.Content == "" && len(piece.Embeds) == 0 {
		return nil
	}
	if piece.Thread == "" {
		err := d.send(ctx, d.channel, piece, part)
		if piece.Aside && discord.KindOf(err) == discord.Refused { // a limit on mentions must not hold up a round
			return nil
		}
		return err
	}
	if err := d.note(ctx, func(e *league.Edit) { e.NoteThreadWoken(piece.Thread) }); err != nil {
		return err
	}
	refusal := d.send(ctx, piece.Thread, piece, part)
	if !shutOut(refusal) {
		return refusal
	}
	// The thread is given up only if the fault is its own, and not the whole channel's.
	if err := d.send(ctx, d.channel, piece, part); err != nil {
		return err
	}
	d.noThreads = d.noThreads || d.Threaded && discord.KindOf(refusal) == discord.NoPermission
	return d.note(ctx, func(e *league.Edit) {
		e.NoteThread(piece.Table, "")
		e.NoteThreadWoken(piece.Thread)
	})
}

func shutOut(err error) bool {
	kind := discord.KindOf(err)
	return kind == discord.NoPermission || kind == discord.Gone || kind == discord.Archived || kind == discord.ThreadCap
}

func (d *delivery) send(ctx context.Context, channel string, piece view.Piece, part int) (err error) {
	key, subject := fmt.Sprint(channel, " ", d.ID, " ", part, " ", d.Created.Unix()), view.Subject(d.Post)
	if d.Kind == league.PostReminder { // remembered after the round's earlier ones
		earlier, err := d.Store.Messages(ctx, d.league, subject)
		if err != nil {
			return err
		}
		part = len(earlier)
	}
	var id string
	if d.Progress.Uncertain {
		d.whole = false // what has arrived may be an older rendering
		id, err = d.Discord.FindMessage(ctx, channel, key, cmp.Or(d.Progress.Wording, piece.Fingerprint()), d.Created)
		if err != nil && !shutOut(err) {
			return err
		}
	}
	if id == "" {
		err = withPicture(piece, func(message discord.Message) (err error) {
			id, err = d.Discord.Send(ctx, channel, key, message)
			return err
		})
		if err == nil || discord.KindOf(err) == discord.Uncertain {
			d.Progress.Wording = piece.Fingerprint()
		}
		if err != nil {
			return err
		}
	}
	if d.Kind == league.PostLiveStandings { // pinned where that is allowed
		if err := d.Discord.Pin(ctx, channel, id); discord.KindOf(err) == discord.RetryLater {
			d.Progress.Uncertain = true // so that the next try finds the message
			return err
		}
	}
	if subject != "" && !piece.Aside {
		d.unsaved = append(d.unsaved, storage.Message{Subject: subject, Part: part, Channel: channel, ID: id})
	}
	return nil
}

// withPicture sends a piece with its picture or, where files are not allowed, without:
// the text says the same.
func withPicture(piece view.Piece, send func(discord.Message) error) error {
	if piece.Draw == nil {
		return send(piece.Message)
	}
	files, err := piece.Draw()
	if err == nil {
		illustrated := piece.Message
		illustrated.Files = files
		if err := send(illustrated); discord.KindOf(err) != discord.NoPermission && discord.KindOf(err) != discord.TooLarge {
			return err
		}
	}
	piece.Embeds = slices.Clone(piece.Embeds)
	for i := range piece.Embeds {
		piece.Embeds[i].Image = ""
	}
	return send(piece.Message)
}
