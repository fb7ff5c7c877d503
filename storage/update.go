package storage

import (
	"cmp"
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

const (
	maxStack = 64 // edits of one league that share a save

	requestMemory = time.Hour // Discord gives up on an interaction after a quarter of that
	pruneInterval = time.Minute
)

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
	if result.saved {
		return nil
	}
	return s.unlessRepeated(ctx, w, result.err)
}

// unlessRepeated catches the repeat that was refused, or changed nothing, because of its own first time.
func (s *Store) unlessRepeated(ctx context.Context, w Write, err error) error {
	if w.Request != "" && !errors.Is(err, errCommit) { // if this cannot be read, err is still true
		_ = s.query(ctx, func(*sql.Rows) error { err = ErrRepeated; return nil }, "SELECT 1 FROM requests WHERE id = $1", w.Request)
	}
	return err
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
		changes, rollback, refusal := apply(e.league, u.Write, u.operate)
		outcomes[i] = outcome{saved: refusal == nil && saving.changedBy(changes), err: refusal}
		if outcomes[i].saved {
			rollbacks = append(rollbacks, rollback)
			err = cmp.Or(err, saving.add(u.Write, e.league, changes))
		}
	}
	if len(rollbacks) == 0 {
		return outcomes, nil
	}
	if err == nil {
		err = s.save(context.Background(), saving)
	}
	if err != nil {
		for _, rollback := range slices.Backward(rollbacks) {
			rollback()
		}
		return outcomes, err
	}
	e.revision = saving.to
	s.cache.weigh(e)
	return outcomes, nil
}

// apply gives an edit a goroutine of its own, so that however it ends, the others go on.
func apply(l *league.League, w Write, operate func(*league.Edit) error) (changes league.Changes, rollback func(), err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		returned := false
		defer func() {
			if cause := recover(); !returned {
				err = fmt.Errorf("panic in an edit: %v\n%s", cause, debug.Stack())
			}
		}()
		changes, rollback, err = l.Apply(w.Actor, w.Now, operate)
		returned = true
	}()
	<-done
	return changes, rollback, err
}

func (s *Store) save(ctx context.Context, saving *saving) error {
	s.pruneRequests(ctx, saving.made)
	err := s.writer.do(ctx, &job{saving: saving})
	if err == nil && len(saving.posts) > 0 {
		s.signalPosted()
	}
	return err
}

// pruneRequests goes by the callers' clock. What it fails to delete, it deletes the next time.
func (s *Store) pruneRequests(ctx context.Context, now int64) {
	last := s.pruned.Load()
	if max(now-last, last-now) > pruneInterval.Microseconds() && s.pruned.CompareAndSwap(last, now) {
		_ = s.writer.exec(ctx, "DELETE FROM requests WHERE made < $1", now-requestMemory.Microseconds())
	}
}

// Create saves a league made by league.New, as operate leaves it, and returns its ID.
// operate must found or adopt it. Write.League is ignored, and the store does not keep l.
func (s *Store) Create(ctx context.Context, w Write, l *league.League, operate func(*league.Edit) error) (int64, error) {
	saving := newSaving(l.Header, revision{})
	changes, rollback, err := apply(l, w, operate)
	if err != nil {
		return 0, err
	}
	if err = saving.add(w, l, changes); !changes.Replace {
		err = errors.New("a league's first edit must found or adopt it")
	}
	if err == nil {
		err = s.save(ctx, saving)
	}
	if err != nil {
		rollback()
		return 0, s.unlessRepeated(ctx, w, err)
	}
	l.ID = saving.id
	return l.ID, nil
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
