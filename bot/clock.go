package bot

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"podium/bot/outbox"
	"podium/league"
	"podium/league/progress"
	"podium/storage"
)

const (
	pulseInterval = 5 * time.Second
	shortestGap   = 3 * pulseInterval // between two pulses, that counts as an outage
	shortestLoss  = 3                 // seconds without a connection that count as one, as commands fail by then
	clockSlack    = time.Minute       // by which two machines' clocks may differ

	tickSlots   = 32                     // enough leagues at once to share commits
	tickLease   = 250 * time.Millisecond // after which a slow league's slot goes to the next
	tickBackoff = 15 * time.Second
)

// Run does the scheduled work and delivers the posts until ctx ends, then finishes what is in
// hand. Nothing comes due while reachable returns an error, since players could not report then.
func (b *Bot) Run(ctx context.Context, reachable func() error) {
	var jobs sync.WaitGroup
	every := func(interval time.Duration, what string, job func(context.Context) error) {
		jobs.Go(func() {
			for ticks := time.Tick(interval); ; { // cron's runner would sleep for as long as the clock was put back
				select {
				case <-ticks:
					b.clock.complain(ctx, what, job(ctx))
				case <-ctx.Done():
					return
				}
			}
		})
	}
	every(time.Second, "cannot find the work that is due", func(ctx context.Context) error {
		if reachable() == nil {
			return b.clock.startDue(ctx, shortestGap)
		}
		b.clock.unreached.Add(1)
		return nil
	})
	every(time.Hour, "cannot retry parked posts", b.Store.UnparkAll)
	b.sender.Run(ctx)
	jobs.Wait()
	b.clock.ticks.Wait()
}

// CatchUp does all the work that is due, delivers its posts and returns. It stands in for Run
// on a simulated clock, and the bot counts as up from one call to the next.
func (b *Bot) CatchUp(ctx context.Context) error {
	gap := time.Duration(math.MaxInt64)
	if b.clock.pulsed.IsZero() {
		gap = shortestGap
	}
	if err := b.tickAndFlush(ctx, gap); err != nil {
		return err
	}
	if due, err := b.Store.Due(ctx, b.Now()); err != nil || len(due) == 0 {
		return err
	}
	return b.tickAndFlush(ctx, gap) // a final post can make the next season due
}

func (b *Bot) tickAndFlush(ctx context.Context, gap time.Duration) error {
	err := b.clock.startDue(ctx, gap)
	b.clock.ticks.Wait()
	if err != nil {
		return err
	}
	return b.sender.Flush(ctx)
}

// clock ticks the leagues that are due, and records when the bot could not be reached.
type clock struct {
	Config
	slots chan struct{}
	ticks sync.WaitGroup

	unreached atomic.Int32 // seconds since the last pulse in which there was no connection

	pulsing  sync.Mutex
	pulsed   time.Time
	presence map[string]bool // whether the bot is in some servers, until that has been saved

	mu      sync.Mutex
	ticking map[int64]bool
	failed  map[int64]time.Time
}

func newClock(config Config) *clock {
	return &clock{
		Config: config, slots: make(chan struct{}, tickSlots),
		presence: map[string]bool{}, ticking: map[int64]bool{}, failed: map[int64]time.Time{},
	}
}

func (c *clock) complain(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		c.Log.Error(what, "error", err)
	}
}

// startDue starts the tick of each league that needs one, and waits for none.
func (c *clock) startDue(ctx context.Context, gap time.Duration) error {
	now, err := c.pulse(ctx, gap)
	if err != nil {
		return err
	}
	due, err := c.Store.Due(ctx, now)
	for _, id := range due {
		if c.claim(id, now) {
			c.ticks.Go(func() { c.release(id, c.tick(ctx, id, gap)) })
		}
	}
	return err
}

func (c *clock) claim(id int64, now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ticking[id] || now.Sub(c.failed[id]).Abs() <= tickBackoff {
		return false
	}
	c.ticking[id] = true
	return true
}

func (c *clock) release(id int64, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.ticking, id)
	delete(c.failed, id)
	if err != nil {
		c.failed[id] = c.Now()
		c.Log.Error("cannot do a league's scheduled work", "league", id, "error", err)
	}
}

func (c *clock) tick(ctx context.Context, id int64, gap time.Duration) error {
	select {
	case c.slots <- struct{}{}:
	case <-ctx.Done():
		return nil
	}
	free := sync.OnceFunc(func() { <-c.slots })
	defer free()
	defer time.AfterFunc(tickLease, free).Stop()
	ctx = context.WithoutCancel(ctx)
	now, err := c.pulse(ctx, gap) // the process may have been frozen meanwhile
	if err != nil {
		return err
	}
	outages, err := c.Store.Outages(ctx, id)
	if err != nil {
		return err
	}
	repeats := false
	if err := c.edit(ctx, id, now, func(e *league.Edit) { progress.Tick(e, outages); repeats = e.Repeats() }); err != nil || !repeats {
		return err
	}
	return outbox.Guarded(func() error { return c.repeat(ctx, id, now) })
}

func (c *clock) edit(ctx context.Context, id int64, now time.Time, operate func(*league.Edit)) error {
	return outbox.Guarded(func() error {
		return c.Store.Update(ctx, storage.Write{League: id, Now: now}, func(e *league.Edit) error {
			operate(e)
			return nil
		})
	})
}

// pulse gives a sign of life, and returns a time up to which every outage is on record.
func (c *clock) pulse(ctx context.Context, gap time.Duration) (time.Time, error) {
	c.pulsing.Lock()
	defer c.pulsing.Unlock()
	now := c.Now().UTC() // by the wall clock, which also runs while the machine sleeps
	if c.unreached.Load() >= shortestLoss {
		gap = 0
	}
	if err := c.savePresence(ctx); err != nil || now.Sub(c.pulsed).Abs() < min(gap, pulseInterval) {
		return now, err
	}
	last, err := c.Store.LastPulse(ctx)
	if err == nil && last.Sub(now) > clockSlack {
		c.Log.Warn("the clock has been put back", "from", last, "to", now)
		err = c.rewind(ctx, now)
	}
	if err == nil {
		err = c.Store.Pulse(ctx, now, gap)
	}
	if err == nil {
		c.pulsed = now
		c.unreached.Store(0)
	}
	return now, err
}

// rewind repairs the leagues before the pulse, so that a process that dies halfway leaves the work to the next.
func (c *clock) rewind(ctx context.Context, now time.Time) error {
	ids, err := c.Store.Unfinished(ctx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		c.complain(ctx, "cannot put a league's clock back", c.edit(ctx, id, now, progress.Rewind))
	}
	return c.Store.Rewind(ctx, now)
}
