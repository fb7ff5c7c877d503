package storage

import (
	"context"
	"maps"
	"slices"
	"sync"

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
	select {
	case e.editing <- struct{}{}:
		defer func() { <-e.editing }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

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

// MakeRoom empties the cache of as much as the largest league takes, ahead of work that may hold one outside it.
func (s *Store) MakeRoom() {
	s.cache.Lock()
	defer s.cache.Unlock()
	s.cache.shrink(s.cache.budget/2 - 1)
}

func (c *cache) shrink(to int) {
	for _, oldest := range slices.SortedFunc(maps.Values(c.entries), func(a, b *entry) int { return a.used - b.used }) {
		if c.weight > to {
			c.evict(oldest)
		}
	}
}
