package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	unsure  bool // any of them may have been sent already

	// What this visit has learned, so that a hundred tables do not each ask and get refused.
	blocked   string // why the channel takes no posts
	noThreads bool
	parked    bool // Discord has refused a post
}

// Why a post is parked, as the moderators read it.
const (
	tryAgain     = " I try again every hour, or at once after `/round repost`."
	noPermission = "I need View Channel, Send Messages and Embed Links in the league's channel. Allow them in its permissions." + tryAgain
	noChannel    = "The league's channel no longer exists. Give it another with `/league move`."
	autoMod      = "Discord blocked it, most likely through AutoMod. Exempt me from that rule." + tryAgain
	ourFault     = "That is a fault of mine. Please tell whoever hosts me."
)

func (c *courier) work(ctx context.Context) (err error) {
	defer c.tellModerators(ctx)
	for {
		if c.pending, err = c.Store.Posts(ctx, c.league); err != nil {
			return err
		}
		ready, postponed := c.sort()
		if len(ready) == 0 {
			return c.postpone(ctx, postponed)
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

// sort lists the posts to send now, in order, and those that have newly to wait: a retry holds up
// its subject and, unless it is an edit, the rest of its lane; a live message waits to be merged.
// Posts that the channel once refused go first, in case it has been put right.
func (c *courier) sort() (ready, postponed []storage.Pending) {
	type lane struct {
		ready       []storage.Pending
		wait, edits time.Time // until its posts, and its edits, are retried
	}
	var channel, threads lane
	retries := map[string]time.Time{} // by subject
	now := c.Now()
	for _, post := range c.pending {
		if cause := post.Progress.Parked; cause != "" && (c.blocked != "" || cause != noPermission && cause != noChannel) {
			continue
		}
		lane, subject := &channel, view.Subject(post.Post)
		if atTable(post.Post) {
			lane = &threads
		}
		at := slices.MaxFunc([]time.Time{post.Progress.NotBefore, lane.wait, retries[subject]}, time.Time.Compare)
		if merged := post.Created.Add(c.MergeTime); live(post.Post) && merged.After(at) {
			at = merged
		}
		if post.Kind == league.PostCloseThread && lane.edits.After(at) {
			at = lane.edits // or they would open the thread again
		} else if !post.Refresh {
			lane.wait = at
		} else if post.Progress.Attempts > 0 {
			retries[subject], lane.edits = at, at
		}
		switch {
		case !at.After(now):
			lane.ready = append(lane.ready, post)
		case !post.Progress.NotBefore.After(now):
			post.Progress.NotBefore = at
			postponed = append(postponed, post)
		}
	}
	return append(channel.ready, threads.ready...), postponed
}

// postpone saves when posts are due, so that the league is left alone until then.
func (c *courier) postpone(ctx context.Context, posts []storage.Pending) error {
	for _, post := range posts {
		post.Progress.Parked = ""
		if err := c.Store.SaveProgress(ctx, post.ID, post.Progress); err != nil {
			return err
		}
	}
	return nil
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
	d.Progress.Uncertain = d.Progress.Uncertain || c.unsure || post.Created.Before(c.since)
	d.Progress.Parked = ""
	ctx = context.WithoutCancel(ctx)

	var failure error
	switch {
	case !post.Expires.IsZero() && !c.Now().Before(post.Expires):
	case c.blocked != "" && post.Kind != league.PostCloseThread:
		d.Progress.Parked = c.blocked
		return true, c.Store.SaveProgress(ctx, post.ID, d.Progress)
	default:
		failure = Guarded(func() error { return d.deliver(ctx) })
	}
	if errors.Is(failure, storage.ErrNotFound) || errors.Is(failure, errStopping) {
		return false, failure
	}
	if failure != nil {
		c.judge(ctx, &d.Progress, post.Kind, failure)
		return false, d.record(ctx, storage.Delivery{Post: post.ID, Progress: d.Progress})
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
	switch discord.KindOf(failure) {
	case discord.NoPermission:
		c.blocked, progress.Parked = noPermission, noPermission
	case discord.Gone:
		c.blocked, progress.Parked = noChannel, noChannel
	case discord.Refused:
		progress.Parked = autoMod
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
		c.parked = true
		return
	}
	wait := min(firstBackoff<<min(progress.Attempts, 16), maxBackoff)
	if refused, ok := errors.AsType[*discord.Error](failure); ok && refused.RetryAfter > 0 {
		wait = refused.RetryAfter
	}
	progress.Attempts++
	progress.NotBefore = c.Now().Add(wait)
}

// tellModerators says once, in plain text, why posts are parked. That gets through where only embeds
// or some words are forbidden. Otherwise they hear of it in the reply to their next command.
func (c *courier) tellModerators(ctx context.Context) {
	at := slices.IndexFunc(c.pending, func(p storage.Pending) bool { return p.Progress.Parked != "" })
	if !c.parked || at < 0 {
		return
	}
	oldest := c.pending[at]
	sent := storage.Message{Subject: fmt.Sprint("trouble:", oldest.ID)}
	if told, err := c.Store.Messages(ctx, c.league, sent.Subject); err != nil || len(told) > 0 {
		return
	}
	var message discord.Message
	err := c.Store.Read(ctx, c.league, func(l *league.League) error {
		sent.Channel, message = l.Channel, view.Trouble(l, cmp.Or(c.blocked, oldest.Progress.Parked))
		return nil
	})
	if err == nil {
		sent.ID, err = c.Discord.Send(ctx, sent.Channel, sent.Subject, message)
	}
	if err == nil {
		c.complain(ctx, "cannot note a warning", c.Store.Record(ctx, storage.Delivery{League: c.league, Remember: []storage.Message{sent}}))
	}
}

// Trouble says why a post is stuck, and what to do. It is empty for one that is on its way.
func Trouble(progress storage.Progress) string {
	const worrying = 6 // failed tries, which take about a minute
	if progress.Parked == "" && progress.Attempts >= worrying {
		return "Discord keeps failing to take it. I try again every few minutes, and `/round repost` tries now."
	}
	return progress.Parked
}
