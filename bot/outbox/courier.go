package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

const (
	batchSize    = 16 // posts sent before looking for more urgent ones
	firstBackoff = time.Second
	maxBackoff   = 5 * time.Minute
	// rest is how long new posts are parked untried after the channel has refused one.
	// Every refusal counts toward a ban that all servers would share.
	rest = 15 * time.Minute
)

// courier works through one league's posts, for as long as any is ready.
type courier struct {
	*Sender
	league int64
	unsure bool // any of them may have been sent already

	held      map[storage.Lane]time.Time // until its first post is retried
	warned    bool                       // the moderators have been told of parked posts
	noThreads bool                       // so that a hundred tables do not each ask and get refused
	// embedsInDoubt says that the channel has dropped an embed, and has taken none since.
	embedsInDoubt bool
}

func (c *courier) work(ctx context.Context) error {
	if blocked, err := c.recall(ctx); blocked || err != nil {
		return err
	}
	for {
		posts, latest, err := c.Store.NextPosts(ctx, c.league, c.Now(), batchSize)
		if err != nil || len(posts) == 0 {
			return err
		}
		if err := c.deliverAll(ctx, posts, latest); err != nil {
			return err
		}
	}
}

// recall learns from the posts that have failed before. If the channel has refused one, new posts
// are parked behind it or, after a rest, all are tried again.
func (c *courier) recall(ctx context.Context) (blocked bool, err error) {
	tried, err := c.Store.TriedPosts(ctx, c.league)
	if err != nil {
		return false, err
	}
	for _, post := range tried {
		p := post.Progress
		cause := view.Cause(p.Cause)
		c.warned, c.embedsInDoubt = c.warned || cause != "", c.embedsInDoubt || cause == view.NoEmbeds
		if !p.Parked {
			c.hold(post)
		} else if blocks(cause) && p.NotBefore.After(c.Now()) {
			return true, c.Store.Park(ctx, c.league, p.Cause, c.Now())
		}
		blocked = blocked || p.Parked && blocks(cause)
	}
	if blocked {
		err = c.Store.Unpark(ctx, c.league)
	}
	return false, err
}

// hold keeps the rest of a lane that is in order behind a post that is to be retried.
func (c *courier) hold(post storage.Pending) {
	if post.Lane < storage.EditLane && post.Progress.NotBefore.After(c.held[post.Lane]) {
		c.held[post.Lane] = post.Progress.NotBefore
	}
}

// deliverAll stops at the first post that fails or has to wait, as that changes which are next.
func (c *courier) deliverAll(ctx context.Context, posts []storage.Pending, latest int64) error {
	covered := map[int64]bool{} // by digest
	for _, post := range posts {
		if covered[post.Digest] {
			continue
		}
		due := c.held[post.Lane]
		if post.Lane == storage.MergeLane {
			due = post.Created.Add(c.MergeTime)
		}
		if now := c.Now(); due.After(now) {
			return c.Store.Postpone(ctx, c.league, post.Lane, now, due)
		}
		d := &delivery{courier: c, stopping: ctx, latest: latest, Delivery: storage.Delivery{League: c.league, Pending: post}}
		if err := d.attempt(); err != nil || !d.Done {
			return err
		}
		covered[post.Digest] = d.Covers != 0
	}
	return nil
}

// attempt tries a post, and records how that went.
func (d *delivery) attempt() error {
	if err := d.takeSlot(); err != nil {
		return err
	}
	defer d.freeSlot()
	ctx := context.WithoutCancel(d.stopping)
	d.Progress.Uncertain = d.Progress.Uncertain || d.unsure || d.Created.Before(d.since)
	failure := Guarded(func() error { return d.deliver(ctx) })
	if errors.Is(failure, storage.ErrNotFound) {
		return failure
	}
	d.Done = failure == nil
	if d.Done || d.stopping.Err() != nil {
		return errors.Join(d.record(ctx), d.stopping.Err())
	}
	cause := d.judge(ctx, failure)
	if err := d.record(ctx); err != nil || cause == "" {
		return err
	}
	d.warn(ctx, cause)
	if blocks(cause) {
		return d.Store.Park(ctx, d.league, string(cause), d.Now())
	}
	return nil
}

var causes = map[discord.ErrorKind]view.Cause{
	discord.NoPermission: view.NoPermission, discord.EmbedsDropped: view.NoEmbeds,
	discord.Gone: view.NoChannel, discord.WrongChannelType: view.NoChannel,
	discord.Refused: view.AutoMod, discord.Bug: view.OurFault, discord.TooLarge: view.OurFault,
}

// blocks reports whether a cause is the channel's, and so stops all of a league's posts.
func blocks(cause view.Cause) bool {
	return cause == view.NoPermission || cause == view.NoEmbeds || cause == view.NoChannel
}

// judge has a failed post retried, or parks it and says why.
func (d *delivery) judge(ctx context.Context, failure error) view.Cause {
	cause, level, p := causes[discord.KindOf(failure)], slog.LevelWarn, &d.Progress
	if errors.Is(failure, errPanic) || cause == view.OurFault {
		cause, level = view.OurFault, slog.LevelError
	}
	d.Log.Log(ctx, level, "a post was not delivered", "league", d.league, "kind", d.Kind, "parked", cause != "", "error", failure)
	wait := backoff(p.Attempts)
	if asked := retryAfter(failure); asked > 0 {
		wait = asked
	}
	p.Attempts++
	if cause != "" {
		p.Parked, p.Cause, p.NotBefore = true, string(cause), d.Now().Add(rest)
		return cause
	}
	p.NotBefore = d.Now().Add(wait)
	d.hold(d.Pending)
	return ""
}

func backoff(attempts int) time.Duration { return min(firstBackoff<<min(attempts, 16), maxBackoff) }

func retryAfter(err error) time.Duration {
	if refused, ok := errors.AsType[*discord.Error](err); ok {
		return refused.RetryAfter
	}
	return 0
}

// warn says once, in plain text, why posts are parked. That gets through where only embeds or
// some words are forbidden. Otherwise the moderators hear of it in the reply to their next command.
func (d *delivery) warn(ctx context.Context, cause view.Cause) {
	if d.warned || cause == view.NoChannel {
		return
	}
	d.warned = true
	var message discord.Message
	err := d.read(ctx, func(l *league.League) { message = d.View.Trouble(l, cause) })
	if err == nil {
		_, err = d.Discord.Send(ctx, d.channel, fmt.Sprint("trouble ", d.key(d.channel, 0)), message)
	}
	if err != nil {
		d.Log.Warn("the moderators could not be told of a parked post", "league", d.league, "error", err)
	}
}

// Trouble says why a post is stuck. It is empty for one that is on its way.
func Trouble(progress storage.Progress) view.Cause {
	const worrying = 6 // failed tries, which take about a minute
	switch {
	case progress.Parked:
		return view.Cause(progress.Cause)
	case progress.Attempts >= worrying && !progress.NotBefore.IsZero():
		return view.Failing
	}
	return ""
}
