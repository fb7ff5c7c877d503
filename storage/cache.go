package storage

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"podium/league"
)

const (
	cacheBudget   = 250_000 // rows, at some 400 bytes each
	leagueWeight  = 20      // what a league with no rows counts for
	idleTime      = 30 * time.Minute
	sweepInterval = time.Minute
)

// cache holds the leagues in use and, within its budget, those used lately.
type cache struct {
	sync.Mutex
	entries        map[int64]*entry
	weight, budget int
}

// entry is the place of one league in the cache.
type entry struct {
	id int64

	// The lock is held from an edit to its commit, so that no reader sees what may be taken back.
	sync.RWMutex
	league *league.League // nil until loaded
	revision

	queue    sync.Mutex
	waiting  []*update
	draining bool

	// Under the cache's lock.
	holders, weight int
	used            time.Time
}

// hold returns a league's entry, which stays in the cache until it is released.
func (c *cache) hold(id int64) *entry {
	c.Lock()
	defer c.Unlock()
	e := c.entries[id]
	if e == nil {
		e = &entry{id: id}
		c.entries[id] = e
	}
	e.holders++
	return e
}

func (c *cache) release(e *entry) {
	c.Lock()
	defer c.Unlock()
	e.holders--
	e.used = time.Now()
	if e.weight == 0 {
		c.evict(e)
	}
}

func (c *cache) evict(e *entry) {
	if e.holders == 0 {
		c.weight -= e.weight
		delete(c.entries, e.id)
	}
}

func (c *cache) forget(id int64) {
	c.Lock()
	defer c.Unlock()
	if e := c.entries[id]; e != nil {
		c.evict(e)
	}
}

// weigh notes the size of a locked league, and makes room for it. No league counts for more
// than half the budget, or the largest would be loaded anew whenever another was used.
func (c *cache) weigh(e *entry) {
	c.Lock()
	defer c.Unlock()
	weight := min(leagueWeight+len(e.league.Entrants)+len(e.league.Tables)+len(e.league.Reports), c.budget/2)
	c.weight += weight - e.weight
	e.weight = weight
	if c.weight <= c.budget {
		return
	}
	for _, oldest := range slices.SortedFunc(maps.Values(c.entries), func(a, b *entry) int { return a.used.Compare(b.used) }) {
		if c.weight > c.budget*9/10 { // with room to spare, so that sorting is rare
			c.evict(oldest)
		}
	}
}

func (c *cache) sweep(ctx context.Context) {
	for ticks := time.Tick(sweepInterval); ; {
		select {
		case now := <-ticks:
			c.evictIdle(now)
		case <-ctx.Done():
			return
		}
	}
}

func (c *cache) evictIdle(now time.Time) {
	c.Lock()
	defer c.Unlock()
	for _, e := range c.entries {
		if now.Sub(e.used) > idleTime {
			c.evict(e)
		}
	}
}

// enqueue reports whether the caller must start draining the queue.
func (e *entry) enqueue(u *update) (start bool) {
	e.queue.Lock()
	defer e.queue.Unlock()
	e.waiting = append(e.waiting, u)
	start, e.draining = !e.draining, true
	return start
}

// busy reports whether updates wait. If none does, the draining is over.
func (e *entry) busy() bool {
	e.queue.Lock()
	defer e.queue.Unlock()
	e.draining = len(e.waiting) > 0
	return e.draining
}

// dequeue claims the next stack of updates, passing over those whose callers have gone.
func (e *entry) dequeue() []*update {
	e.queue.Lock()
	defer e.queue.Unlock()
	n := min(len(e.waiting), maxStack)
	updates := slices.Clone(e.waiting[:n])
	e.waiting = slices.Delete(e.waiting, 0, n)
	return slices.DeleteFunc(updates, func(u *update) bool { return !u.claimed.CompareAndSwap(false, true) })
}
