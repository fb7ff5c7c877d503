// Package fair makes heavy work take turns, so that no server and no user can slow the others.
package fair

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
)

// The most work that may be waiting or running. Past these, Take refuses at once.
const (
	MaxPerUser   = 8
	MaxPerServer = 32
	MaxInAll     = 512
)

// ErrBusy means that the asker, their server or the whole queue has too much work waiting.
var ErrBusy = errors.New("too much heavy work is waiting")

// Asker is who some work is for. A server's own work, such as a scheduled post, has no User.
type Asker struct{ Server, User string }

// Queue runs a few pieces of work at once. Servers take turns, and so do one server's users.
// Work must not wait for a turn while it holds another, or a lock that other work needs.
type Queue struct {
	slots int

	mu      sync.Mutex
	running int
	waiting []*Turn // in order of arrival
	servers map[string]*share
	users   map[Asker]*share
	clock   uint64
}

// A share is the part that one server or user has in the queue, for as long as they have work in it.
type share struct {
	admitted int
	running  int    // counted for servers only
	since    uint64 // when they joined the back of the line
}

// New makes a queue that runs so many pieces of work at once. It has at least two slots,
// because one server never gets them all.
func New(slots int) *Queue {
	return &Queue{slots: max(2, slots), servers: map[string]*share{}, users: map[Asker]*share{}}
}

// Do runs work in its turn. It returns the error of Take, or else that of the work.
func (q *Queue) Do(ctx context.Context, asker Asker, work func() error) error {
	turn, err := q.Take(ctx, asker)
	if err != nil {
		return err
	}
	defer turn.Release()
	return work()
}

// Turn is one piece of work's hold on a slot. It belongs to one goroutine.
type Turn struct {
	queue        *Queue
	asker        Asker
	server, user *share
	running      bool
	granted      chan struct{}
}

// Take waits for a turn, which the caller must release. It fails with ErrBusy or the context's error.
func (q *Queue) Take(ctx context.Context, asker Asker) (*Turn, error) {
	t, err := q.admit(asker)
	if err != nil {
		return nil, err
	}
	if err := t.wait(ctx); err != nil {
		t.Release()
		return nil, err
	}
	return t, nil
}

// Yield lets those who are waiting go first, and is never refused. Long work calls it often.
// After the context's error the work must stop, and still release its turn.
func (t *Turn) Yield(ctx context.Context) error {
	q := t.queue
	q.mu.Lock()
	q.withdraw(t)
	q.waiting = append(q.waiting, t)
	q.dispatch()
	q.mu.Unlock()
	return t.wait(ctx)
}

// Release ends the turn. It is called once.
func (t *Turn) Release() {
	q := t.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	q.withdraw(t)
	t.server.admitted--
	if t.server.admitted == 0 {
		delete(q.servers, t.asker.Server)
	}
	t.user.admitted--
	if t.user.admitted == 0 {
		delete(q.users, t.asker)
	}
	q.dispatch()
}

func (t *Turn) wait(ctx context.Context) error {
	select {
	case <-t.granted:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func (q *Queue) admit(asker Asker) (*Turn, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.clock++
	t := &Turn{
		queue: q, asker: asker, granted: make(chan struct{}, 1),
		server: cmp.Or(q.servers[asker.Server], &share{since: q.clock}),
		user:   cmp.Or(q.users[asker], &share{since: q.clock}),
	}
	if t.user.admitted == MaxPerUser || t.server.admitted == MaxPerServer || q.running+len(q.waiting) == MaxInAll {
		return nil, ErrBusy
	}
	q.servers[asker.Server], q.users[asker] = t.server, t.user
	t.server.admitted++
	t.user.admitted++
	q.waiting = append(q.waiting, t)
	q.dispatch()
	return t, nil
}

// withdraw takes a turn out of its slot, or out of the line.
func (q *Queue) withdraw(t *Turn) {
	if !t.running {
		q.waiting = slices.DeleteFunc(q.waiting, func(other *Turn) bool { return other == t })
		return
	}
	t.running = false
	q.running--
	t.server.running--
	q.sendToBack(t)
}

// dispatch fills the free slots.
func (q *Queue) dispatch() {
	for q.running < q.slots {
		var next *Turn
		for _, t := range q.waiting {
			if t.server.running < q.slots-1 && (next == nil || t.before(next)) {
				next = t
			}
		}
		if next == nil {
			return
		}
		q.withdraw(next)
		next.running = true
		q.running++
		next.server.running++
		q.sendToBack(next)
		next.granted <- struct{}{}
	}
}

func (q *Queue) sendToBack(t *Turn) {
	q.clock++
	t.server.since, t.user.since = q.clock, q.clock
}

func (t *Turn) before(other *Turn) bool {
	return cmp.Or(cmp.Compare(t.server.since, other.server.since), cmp.Compare(t.user.since, other.user.since)) < 0
}
