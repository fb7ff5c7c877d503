package outbox

import (
	"context"
	"errors"
	"log/slog"
	"slices"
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
)

// courier works through one league's posts, for as long as any is ready.
type courier struct {
	*Sender
	league  int64
	pending []storage.Pending

	// What this visit has learned, so that a hundred tables do not each ask and get refused.
	blocked   string // why the channel takes no posts
	noThreads bool
	reached   bool // a post has arrived in the channel
}

func (c *courier) work(ctx context.Context) (err error) {
	for {
		if c.pending, err = c.Store.Posts(ctx, c.league); err != nil {
			return err
		}
		wasParked := slices.ContainsFunc(c.pending, func(p storage.Pending) bool { return p.Progress.Parked != "" })
		if c.reached && wasParked && c.blocked == "" {
			return c.Store.Unpark(ctx, c.league)
		}
		ready, err := c.ready(ctx)
		if err != nil || len(ready) == 0 {
			return err
		}
		for _, post := range ready[:min(len(ready), batchSize)] {
			if !slices.ContainsFunc(c.pending, func(p storage.Pending) bool { return p.ID == post.ID }) {
				continue // it went out with an earlier one
			}
			sent, err := c.attempt(ctx, post)
			if err != nil {
				return err
			}
			if !sent {
				break
			}
		}
		if c.blocked != "" && !wasParked {
			c.tellModerators(ctx)
		}
	}
}

// atTable reports whether a post is thread work, which waits for the channel's own posts.
func atTable(p league.Post) bool {
	switch p.Kind {
	case league.PostReport, league.PostReminder, league.PostCloseThread, league.PostRollCall:
		return true
	}
	return p.Table != 0 && p.Kind != league.PostDispute
}

// live reports whether a post edits a message that changes often.
func live(p league.Post) bool {
	return p.Refresh && (p.Kind == league.PostLiveStandings || p.Kind == league.PostBracket || p.Kind == league.PostOpening)
}

// ready lists the posts to send now, in order. Each of the others is told how long to wait:
// a retry holds up what comes after it in its lane, and a live message waits to be merged.
func (c *courier) ready(ctx context.Context) ([]storage.Pending, error) {
	now := c.Now()
	var channel, threads []storage.Pending
	var channelWait, threadWait time.Time
	var postponed []storage.Pending
	for _, post := range c.pending {
		lane, wait := &channel, &channelWait
		if atTable(post.Post) {
			lane, wait = &threads, &threadWait
		}
		at := post.Progress.NotBefore
		if post.Progress.Parked != "" {
			continue
		}
		if merged := post.Created.Add(c.MergeTime); live(post.Post) && merged.After(at) {
			at = merged
		}
		if !post.Refresh && at.After(*wait) {
			*wait = at
		}
		if wait.After(at) {
			at = *wait
		}
		switch {
		case !at.After(now):
			*lane = append(*lane, post)
		case !post.Progress.NotBefore.After(now):
			post.Progress.NotBefore = at
			postponed = append(postponed, post)
		}
	}
	if ready := append(channel, threads...); len(ready) > 0 {
		return ready, nil
	}
	for _, post := range postponed {
		if err := c.Store.SaveProgress(ctx, post.ID, post.Progress); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// attempt tries one post, and records how that went. It reports whether the next may follow.
func (c *courier) attempt(ctx context.Context, post storage.Pending) (bool, error) {
	slots := c.prompt
	if post.Threaded || post.Kind == league.PostCloseThread || post.Kind == league.PostRollCall {
		slots = c.bulk
	}
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	d := &delivery{courier: c, Pending: post, stopping: ctx}
	d.Progress.Uncertain = d.Progress.Uncertain || post.Created.Before(c.since)
	ctx = context.WithoutCancel(ctx)

	var failure error
	switch {
	case !post.Expires.IsZero() && !c.Now().Before(post.Expires):
	case c.blocked != "" && post.Kind != league.PostCloseThread:
		d.Progress.Parked = c.blocked
	default:
		failure = Guarded(func() error { return d.deliver(ctx) })
	}
	if errors.Is(failure, storage.ErrNotFound) || errors.Is(failure, errStopping) {
		return false, failure
	}
	if failure != nil {
		c.judge(ctx, &d.Progress, post.Kind, failure)
	}
	if failure != nil || d.Progress.Parked != "" {
		return d.Progress.Parked != "", d.record(ctx, storage.Delivery{Post: post.ID, Progress: d.Progress})
	}
	return true, d.record(ctx, storage.Delivery{Done: c.take(d)})
}

// take removes a delivered post from the pending ones, with those that it has made needless:
// it was rendered after they were stored, so it already says what they would.
func (c *courier) take(d *delivery) (done []int64) {
	subject := view.Subject(d.Post)
	c.pending = slices.DeleteFunc(c.pending, func(other storage.Pending) bool {
		covered := subject != "" && d.whole && other.Kind == d.Kind && view.Subject(other.Post) == subject &&
			other.Progress.Part == 0 && (other.Refresh || !d.Refresh && other.Threaded == d.Threaded)
		if covered || other.ID == d.ID {
			done = append(done, other.ID)
		}
		return covered || other.ID == d.ID
	})
	return done
}

// judge decides whether a failed post is retried or parked.
func (c *courier) judge(ctx context.Context, progress *storage.Progress, kind league.PostKind, failure error) {
	const retry = " Then use `/round repost`."
	switch discord.KindOf(failure) {
	case discord.NoPermission:
		c.blocked = "I need View Channel, Send Messages and Embed Links in the league's channel. Allow them in its permissions." + retry
		progress.Parked = c.blocked
	case discord.Gone:
		c.blocked = "The league's channel no longer exists. Give it another with `/league move`."
		progress.Parked = c.blocked
	case discord.Refused:
		progress.Parked = "Discord blocked it, most likely through AutoMod. Exempt me from that rule." + retry
	case discord.Bug, discord.TooLarge:
		progress.Parked = ourFault
	}
	if errors.Is(failure, errPanic) {
		progress.Parked = ourFault
	}
	level := slog.LevelWarn
	if progress.Parked == ourFault {
		level = slog.LevelError
	}
	c.Log.Log(ctx, level, "a post was not delivered", "league", c.league, "kind", kind, "parked", progress.Parked != "", "error", failure)
	if progress.Parked != "" {
		return
	}
	wait := min(firstBackoff<<min(progress.Attempts, 16), maxBackoff)
	if refused, ok := errors.AsType[*discord.Error](failure); ok && refused.RetryAfter > 0 {
		wait = refused.RetryAfter
	}
	progress.Attempts++
	progress.NotBefore = c.Now().Add(wait)
}

const ourFault = "That is a fault of mine. Please tell whoever hosts me."

// tellModerators tries plain text, which gets through where only embeds are forbidden.
// Otherwise they hear of it in the reply to their next command.
func (c *courier) tellModerators(ctx context.Context) {
	var channel string
	var message discord.Message
	err := c.Store.Read(ctx, c.league, func(l *league.League) error {
		channel, message = l.Channel, view.Trouble(l, c.blocked)
		return nil
	})
	if err == nil {
		_, _ = c.Discord.Send(ctx, channel, "", message)
	}
}
