package outbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/progress"
	"podium/league/roster"
	"podium/storage"
)

const (
	lateAfter = time.Minute        // a window may then move when its post arrives
	oldAfter  = 7 * 24 * time.Hour // a post that asks for nothing then pings nobody
)

var errRehearsal = errors.New("only a rehearsal")

// announcement is a delivery of news.
type announcement struct {
	*delivery
	kind      view.Kind
	moot      bool     // it is no longer worth sending
	awaited   bool     // someone's time runs from its arrival
	whole     bool     // this try has sent all of it, from one rendering
	mentioned []string // the accounts that Discord has found in what this try sent
}

func (d *delivery) announce(ctx context.Context) error {
	a := &announcement{delivery: d, kind: view.KindOf(d.Post), whole: d.Progress.Part == 0}
	pieces, err := a.prepare(ctx)
	if err != nil {
		return err
	}
	if a.moot {
		return a.abandon(ctx)
	}
	for a.Progress.Part < len(pieces) {
		if err := a.post(ctx, pieces[a.Progress.Part]); err != nil {
			return err
		}
		a.Progress = storage.Progress{Part: a.Progress.Part + 1}
		if a.Progress.Part < len(pieces) || a.awaited && a.waited(lateAfter) { // after which it could not be found by its words
			if err := a.checkpoint(ctx); err != nil {
				return err
			}
		}
	}
	if err := a.callRoll(ctx, pieces); err != nil {
		return err
	}
	if err := a.read(ctx, func(l *league.League) { a.awaited = progress.Awaits(l, a.Post) }); err != nil {
		return err
	}
	if a.awaited {
		if err := a.note(ctx, func(e *league.Edit) { progress.Delivered(e, a.Post) }); err != nil {
			return err
		}
	}
	if a.whole && a.kind.Live {
		a.Covers = a.latest
	}
	return nil
}

func (a *announcement) waited(long time.Duration) bool { return a.Now().Sub(a.Created) > long }

// prepare renders the post, once a table's card has its thread.
func (a *announcement) prepare(ctx context.Context) (pieces []view.Piece, err error) {
	if a.Kind == league.PostTable {
		if err := a.openThread(ctx); err != nil || a.moot {
			return nil, err
		}
	}
	err = a.render(ctx, []league.Post{a.Post}, func(l *league.League) {
		expired := !a.Expires.IsZero() && !a.Now().Before(a.Expires)
		if !expired && view.IsNews(l, a.Post) {
			pieces, a.awaited = a.View.Post(l, a.Post, a.thread().ID), progress.Awaits(l, a.Post)
		}
	})
	a.moot = len(pieces) == 0
	if err != nil || a.moot {
		return nil, err
	}
	switch {
	case a.awaited && a.waited(lateAfter): // it has to give the times that will hold once it has arrived
		err = a.Store.Update(ctx, storage.Write{League: a.league, Now: a.Now()}, func(e *league.Edit) error {
			progress.Delivered(e, a.Post)
			pieces = a.View.Post(e.League, a.Post, a.thread().ID)
			return errRehearsal
		})
		a.moot = len(pieces) == 0
		if !errors.Is(err, errRehearsal) {
			return nil, err
		}
	case !a.kind.Live && a.waited(oldAfter):
		for i := range pieces {
			pieces[i].PingUsers = nil
			if veil := pieces[i].Veil; veil != nil {
				veil.PingUsers = nil
			}
		}
	}
	return pieces, nil
}

// abandon drops a post. If an earlier try got through after all, its message is still kept true.
func (a *announcement) abandon(ctx context.Context) error {
	if a.Progress.Wording == "" || !a.kind.Live {
		return nil
	}
	place := cmp.Or(a.thread().ID, a.channel)
	id, err := a.find(ctx, place, a.Progress.Wording)
	if id != "" {
		a.remember(place, id)
	}
	return err
}

// post sends a message: in its table's thread or, if that will not take it, in the league's channel.
func (a *announcement) post(ctx context.Context, piece view.Piece) error {
	thread := a.thread()
	switch {
	case piece.Content == "" && len(piece.Embeds) == 0:
		return nil
	case thread.ID == "" || piece.InChannel:
		return a.send(ctx, a.channel, piece)
	}
	if err := a.wake(ctx, thread); err != nil {
		return err
	}
	refusal := a.send(ctx, thread.ID, piece)
	if !shutOut(refusal) {
		return refusal
	}
	// The thread is given up only if the fault is its own, and not the whole channel's.
	if !piece.Aside {
		if err := a.send(ctx, a.channel, piece); err != nil {
			return err
		}
	}
	a.giveUp(ctx, thread, refusal)
	return nil
}

func (a *announcement) send(ctx context.Context, place string, piece view.Piece) (err error) {
	var sent discord.Sent
	piece = piece.In(place != a.channel)
	if a.Progress.Uncertain {
		if sent.ID, err = a.find(ctx, place, cmp.Or(a.Progress.Wording, piece.Fingerprint())); err != nil {
			return err
		}
		a.whole = a.whole && sent.ID == ""
	}
	if sent.ID == "" {
		if sent, err = a.sendNew(ctx, place, a.Progress.Part, piece); err != nil {
			return err
		}
	}
	a.mentioned = append(a.mentioned, sent.Mentioned...)
	if a.kind.Pinned { // where that is allowed
		if err := a.Discord.Pin(ctx, place, sent.ID); discord.KindOf(err) == discord.RetryLater {
			a.Progress.Uncertain = true // so that the next try finds the message
			return err
		}
	}
	if a.kind.Live && !piece.Aside || piece.Veil != nil && place == a.channel {
		a.remember(place, sent.ID)
	}
	return nil
}

func (d *delivery) find(ctx context.Context, place, wording string) (string, error) {
	id, err := d.Discord.FindMessage(ctx, place, d.key(place, d.Progress.Part), wording, d.Created)
	if shutOut(err) {
		return "", nil
	}
	return id, err
}

// sendNew leaves no blank message behind, and notes what may have arrived.
func (d *delivery) sendNew(ctx context.Context, place string, part int, piece view.Piece) (sent discord.Sent, err error) {
	if d.embedsInDoubt && len(piece.Embeds) > 0 { // or a blank card would ping its players at every try
		if err := d.tryEmbed(ctx); err != nil {
			return sent, err
		}
	}
	key := d.key(place, part)
	if d.Progress.Cause == string(view.NoEmbeds) {
		key += " again" // Discord may still hold the first for the blank message
	}
	err = d.withPicture(piece, func(message discord.Message) (err error) {
		sent, err = d.Discord.Post(ctx, place, key, message)
		return err
	})
	switch kind := discord.KindOf(err); {
	case err == nil, kind == discord.Uncertain:
		d.Progress.Wording, d.Progress.Uncertain = piece.Fingerprint(), d.Progress.Uncertain || err != nil
	case kind == discord.EmbedsDropped:
		d.discard(ctx, place, sent.ID)
	}
	return sent, err
}

// tryEmbed finds out whether the channel takes embeds again.
func (d *delivery) tryEmbed(ctx context.Context) error {
	id, err := d.Discord.Send(ctx, d.channel, "", d.View.EmbedTrial())
	if id != "" {
		d.discard(ctx, d.channel, id)
	}
	d.embedsInDoubt = err != nil
	return err
}

func (d *delivery) discard(ctx context.Context, place, id string) {
	if err := d.Discord.Delete(ctx, place, id); err != nil {
		d.Log.Warn("a blank message was not deleted", "league", d.league, "error", err)
	}
}

// remember also marks the message's topic, as the message may supersede another or be out of date already.
func (a *announcement) remember(place, id string) {
	a.Remember = append(a.Remember, storage.Message{
		ID: id, Channel: place, Home: a.channel, Post: a.Post, PostID: a.ID, Part: a.Progress.Part, Wording: a.Progress.Wording,
	})
	a.Next = append(a.Next, storage.TopicOf(a.Post).Mark())
}

// callRoll finds out whether those whom the post has pinged are in the server. Discord lists only
// members among a message's mentions, which spares most of the asking.
func (a *announcement) callRoll(ctx context.Context, pieces []view.Piece) error {
	const mostAsked = 400
	if a.kind.Roll == view.NoRoll {
		return nil
	}
	var unseen, doubted []int
	err := a.read(ctx, func(l *league.League) {
		for _, piece := range pieces {
			for _, account := range piece.PingUsers {
				switch p, listed := l.ByAccount(account), slices.Contains(a.mentioned, account); {
				case p == nil:
				case p.Unseen && (listed || !a.whole):
					unseen = append(unseen, p.ID)
				case !p.Unseen && (!listed || a.kind.Roll == view.AskAll):
					doubted = append(doubted, p.ID)
				}
			}
		}
	})
	for _, id := range unseen { // at once, as their time starts with this post only if they are known to be here
		if err == nil {
			err = a.checkMember(ctx, id)
		}
	}
	if err == nil && len(doubted) <= mostAsked {
		for _, id := range doubted {
			a.Next = append(a.Next, league.Post{Kind: storage.RollCall, Players: []int{id}})
		}
	}
	return err
}

// checkMember tells the league if Discord has news of whether an entrant is in the server.
func (d *delivery) checkMember(ctx context.Context, entrant int) error {
	var p league.Entrant
	err := d.read(ctx, func(l *league.League) { p = *cmp.Or(l.Entrant(entrant), &p) })
	if err != nil || p.Account == "" {
		return err
	}
	switch user, err := d.Discord.Member(ctx, d.server, p.Account); {
	case shutOut(err), err == nil && user.Member != p.Unseen:
		return nil
	case err != nil:
		return err
	case user.Member:
		return d.note(ctx, func(e *league.Edit) { roster.NoteInServer(e, p.Account) })
	}
	return d.note(ctx, func(e *league.Edit) { roster.NoteLeftServer(e, p.Account) })
}
