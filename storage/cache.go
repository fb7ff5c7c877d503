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
	cacheBudget  = 250_000 // entrants and tables, at some 1,000 bytes each
	leagueWeight = 20      // what a league with none counts for
)

// cache holds the leagues in use and, within its budget, those used lately.
type cache struct {
	sync.Mutex
	entries              map[int64]*entry
	weight, budget, uses int
}

// entry is the place of one league in the cache.
type entry struct {
	id      int64
	editing chan struct{} // a lock, held from a draft to its commit and over a load

	// These change only under editing and the write lock together.
	sync.RWMutex
	league *league.League // nil until loaded
	revision

	// Under the cache's lock.
	holders, weight, used int
}

// edit runs work under the edit lock, unless ctx ends first.
func (e *entry) edit(ctx context.Context, work func() error) error {
	if err := e.lock(ctx); err != nil {
		return err
	}
	defer e.unlock()
	return work()
}

func (e *entry) lock(ctx context.Context) error {
	select {
	case e.editing <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *entry) unlock() { <-e.editing }

// holds reports whether the entry has one version of its league.
func (e *entry) holds(version int64) bool {
	e.RLock()
	defer e.RUnlock()
	return e.league != nil && e.Version == version
}

// change alters the entry while nobody reads it.
func (e *entry) change(to revision, alter func()) {
	e.Lock()
	defer e.Unlock()
	alter()
	e.revision = to
}

// hold returns a league's entry, which stays in the cache until it is released.
func (c *cache) hold(id int64) *entry {
	c.Lock()
	defer c.Unlock()
	e := c.entries[id]
	if e == nil {
		e = &entry{id: id, editing: make(chan struct{}, 1)}
		c.entries[id] = e
	}
	e.holders++
	return e
}

func (c *cache) release(e *entry) {
	c.Lock()
	defer c.Unlock()
	c.uses++
	e.holders, e.used = e.holders-1, c.uses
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

// readIfHeld calls read with an edition of a league, and reports whether the cache had it. That does not count as a use.
func (c *cache) readIfHeld(wanted edition, read func(*league.League)) bool {
	c.Lock()
	e := c.entries[wanted.ID]
	c.Unlock()
	if e == nil {
		return false
	}
	e.RLock()
	defer e.RUnlock()
	if e.league == nil || e.Version != wanted.Version {
		return false
	}
	read(e.league)
	return true
}

// forget lets a league go as soon as nobody holds it.
func (c *cache) forget(id int64) {
	e := c.hold(id)
	defer c.release(e)
	c.weigh(e, 0)
}

// weigh notes the size of a held league, and makes room for it. No league counts for more
// than half the budget, or the largest would be loaded anew whenever another was used.
func (c *cache) weigh(e *entry, weight int) {
	c.Lock()
	defer c.Unlock()
	weight = min(weight, c.budget/2)
	c.weight, e.weight = c.weight+weight-e.weight, weight
	if c.weight > c.budget {
		c.shrink(c.budget * 9 / 10) // with room to spare, so that sorting is rare
	}
}

// MakeRoom empties most of the cache, ahead of work that may hold the largest league outside it.
// First it gives large leagues' posts some time to go out, or the outbox would only load those leagues again.
func (s *Store) MakeRoom(ctx context.Context) {
	const patience, pause = time.Minute, 250 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for s.posting(ctx, s.cache.large()) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	for _, id := range s.cache.large() { // ahead of the small ones, which may all fit then
		s.cache.forget(id)
	}
	s.cache.Lock()
	defer s.cache.Unlock()
	s.cache.shrink(s.cache.budget / 4)
}

// posting reports whether some leagues are known to have posts that have not been tried.
func (s *Store) posting(ctx context.Context, leagues []int64) bool {
	var waiting int64
	return len(leagues) > 0 &&
		s.read(ctx).Model(&postRow{}).Where("league_id IN ? AND attempts = 0", leagues).Count(&waiting).Error == nil && waiting > 0
}

// large lists the leagues that would fill the room that MakeRoom leaves.
func (c *cache) large() (ids []int64) {
	c.Lock()
	defer c.Unlock()
	for id, e := range c.entries {
		if e.weight > c.budget/4 {
			ids = append(ids, id)
		}
	}
	return ids
}

func (c *cache) shrink(to int) {
	for _, oldest := range slices.SortedFunc(maps.Values(c.entries), func(a, b *entry) int { return a.used - b.used }) {
		if c.weight > to {
			c.evict(oldest)
		}
	}
}
