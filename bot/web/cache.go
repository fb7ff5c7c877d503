package web

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const cacheBytes = 32 << 20

// cache keeps the pages that were last asked for, by token.
type cache struct {
	sync.Mutex
	pages map[string]*entry
	uses  int
}

type entry struct {
	limiter *rate.Limiter
	drawing *semaphore.Weighted
	last    atomic.Pointer[drawing]
	used    int // under the cache's lock

	// Under drawing.
	rested  time.Time // when it may be drawn again
	failure error     // of the last drawing, which stands until then
	layout  knownLayout
}

func (e *entry) size() int {
	if last := e.last.Load(); last != nil {
		return len(last.html) + len(last.zipped)
	}
	return 0
}

func (e *entry) weight() int { return min(1+e.size()/bytesPerRequest, burst) }

// find returns a token's entry, or nil.
func (c *cache) find(token string) *entry {
	c.Lock()
	defer c.Unlock()
	return c.pages[token]
}

// hold returns the entry of a token that is known to open a page.
func (c *cache) hold(token string) *entry {
	c.Lock()
	defer c.Unlock()
	if c.pages[token] == nil {
		c.pages[token] = &entry{limiter: rate.NewLimiter(pageRate, burst), drawing: semaphore.NewWeighted(1)}
	}
	c.uses++
	c.pages[token].used = c.uses
	return c.pages[token]
}

func (c *cache) drop(token string) {
	c.Lock()
	defer c.Unlock()
	delete(c.pages, token)
}

// keep stores a drawing, and lets the least recently read go to make room for it.
func (c *cache) keep(e *entry, d *drawing) {
	e.last.Store(d)
	c.Lock()
	defer c.Unlock()
	room := cacheBytes
	for _, token := range slices.SortedFunc(maps.Keys(c.pages), func(a, b string) int { return c.pages[b].used - c.pages[a].used }) {
		room -= c.pages[token].size()
		if room < 0 && c.pages[token] != e {
			delete(c.pages, token)
		}
	}
}
