package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"podium/league"
)

// maxStack is the most edits of one league that share a save.
const maxStack = 64

// Write says who changes which league, and when.
type Write struct {
	League  int64
	Actor   league.Member
	Now     time.Time
	Request string // the interaction's ID, so that a repeat changes nothing; may be empty
}

// update is a call of Update that waits for its league.
type update struct {
	Write
	operate func(*league.Edit) error
	claimed atomic.Bool // by the league's turn or by the caller's giving up, whichever is first
	done    chan outcome
}

type outcome struct {
	saved bool
	err   error
}

// Update applies operate to a league, and returns nil once its changes are durable.
//
// operate has the league to itself, and must not call Read or Update for it. It is run again
// if its changes had to be taken back, as when another process got in first; only its last run
// counts. A panic in it comes back as an error. If Update returns ctx's error, nothing was saved.
func (s *Store) Update(ctx context.Context, w Write, operate func(*league.Edit) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	e := s.cache.hold(w.League)
	defer s.cache.release(e)
	u := &update{Write: w, operate: operate, done: make(chan outcome, 1)}
	if e.enqueue(u) {
		go s.drain(s.cache.hold(w.League))
	}
	var result outcome
	select {
	case result = <-u.done:
	case <-ctx.Done():
		if u.claimed.CompareAndSwap(false, true) {
			return ctx.Err()
		}
		result = <-u.done
	}
	if !result.saved && s.seen(ctx, w.Request) {
		return ErrRepeated
	}
	return result.err
}

// seen catches the repeat that was refused, or changed nothing, because of its own first time.
func (s *Store) seen(ctx context.Context, request string) (found bool) {
	if request != "" { // if this cannot be read, the outcome in hand is still true
		_ = s.query(ctx, func(*sql.Rows) error { found = true; return nil }, "SELECT 1 FROM requests WHERE id = $1", request)
	}
	return found
}

// drain works through a league's waiting updates, a stack at a time.
func (s *Store) drain(e *entry) {
	defer s.cache.release(e)
	for e.busy() {
		e.Lock()
		if updates := e.dequeue(); len(updates) > 0 {
			s.settle(e, updates)
		}
		e.Unlock()
	}
}

// settle answers every update. A refusal waits for the save too, as it may rest on an edit below it.
func (s *Store) settle(e *entry, updates []*update) {
	outcomes, err := s.stack(e, updates)
	for errors.Is(err, errConflict) {
		outcomes, err = s.stack(e, updates)
	}
	if err != nil && outcomes != nil && len(updates) > 1 && !errors.Is(err, errCommit) {
		s.settle(e, updates[:len(updates)/2]) // narrow down whose fault it is
		s.settle(e, updates[len(updates)/2:])
		return
	}
	for i, u := range updates {
		if err != nil {
			u.done <- outcome{err: err}
		} else {
			u.done <- outcomes[i]
		}
	}
}

// stack applies updates one on top of another and saves them together, or leaves the league
// as it was. There are no outcomes if the league could not be read.
func (s *Store) stack(e *entry, updates []*update) ([]outcome, error) {
	version, err := s.version(context.Background(), e.id)
	if err == nil {
		err = s.catchUp(e, version)
	}
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(updates))
	saving := newSaving(e.league.Header, e.revision)
	var rollbacks []func()
	for i, u := range updates {
		rollback, err := apply(e.league, u.Write, u.operate, saving)
		if rollback != nil {
			rollbacks = append(rollbacks, rollback)
		}
		outcomes[i] = outcome{saved: rollback != nil, err: err}
	}
	if len(rollbacks) == 0 {
		return outcomes, nil
	}
	if _, err := s.save(context.Background(), saving); err != nil {
		for _, rollback := range slices.Backward(rollbacks) {
			rollback()
		}
		return outcomes, err
	}
	e.revision = saving.to
	s.cache.weigh(e)
	return outcomes, nil
}

// apply adds an edit to saving. There is a rollback only if that changed something.
// The edit gets a goroutine of its own, so that however it ends, the others go on.
func apply(l *league.League, w Write, operate func(*league.Edit) error, saving *saving) (rollback func(), err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		var changes league.Changes
		var changed, returned bool
		defer func() {
			if cause := recover(); !returned {
				err = fmt.Errorf("panic in an edit: %v\n%s", cause, debug.Stack())
			}
			if !changed && rollback != nil {
				rollback()
				rollback = nil
			}
		}()
		if changes, rollback, err = l.Apply(w.Actor, w.Now, operate); err == nil {
			changed, err = saving.add(w, l, changes)
		}
		returned = true
	}()
	<-done
	return rollback, err
}

func (s *Store) save(ctx context.Context, saving *saving) (id int64, err error) {
	now, pruned := toMicros(saving.edits[0].Now), s.pruned.Load()
	prune := max(now-pruned, pruned-now) > pruneInterval.Microseconds() && s.pruned.CompareAndSwap(pruned, now)
	err = s.writer.write(ctx, func(tx *transaction) (err error) {
		if id, err = saving.write(tx); err != nil || !prune {
			return err
		}
		return tx.exec("DELETE FROM requests WHERE made < $1", now-requestMemory.Microseconds())
	})
	if err == nil && saving.posts {
		s.signalPosted()
	}
	return id, err
}

// Create saves a league made by league.New, as operate leaves it, and returns its ID.
// operate must found or adopt it. Write.League is ignored, and the store does not keep l.
func (s *Store) Create(ctx context.Context, w Write, l *league.League, operate func(*league.Edit) error) (int64, error) {
	saving := newSaving(l.Header, revision{})
	rollback, err := apply(l, w, operate, saving)
	if err == nil && (rollback == nil || !saving.edits[0].replace) {
		err = errors.New("a league's first edit must found or adopt it")
	}
	var id int64
	if err == nil {
		id, err = s.save(ctx, saving)
	}
	if err != nil {
		if rollback != nil {
			rollback()
		}
		return 0, err
	}
	l.ID = id
	return id, nil
}

// Delete erases a league with its log, its posts and what is remembered of its messages.
func (s *Store) Delete(ctx context.Context, id int64) error {
	err := s.writer.write(ctx, func(tx *transaction) error {
		return tx.require(ErrNotFound, "DELETE FROM leagues WHERE id = $1", id)
	})
	if err == nil {
		s.cache.forget(id)
	}
	return err
}
