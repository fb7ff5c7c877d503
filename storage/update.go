package storage

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/progress"
)

const (
	maxAttempts = 50 // at an edit that other processes keep getting ahead of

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

// Update applies operate to a draft of a league, and returns nil once its changes are durable.
//
// operate must not call Read or Update for the league. It is run again if another process got
// in first; only its last run counts. If Update returns ctx's error, nothing was saved.
func (s *Store) Update(ctx context.Context, w Write, operate func(*league.Edit) error) error {
	e := s.cache.hold(w.League)
	defer s.cache.release(e)
	saved := false
	err := e.edit(ctx, func() (err error) {
		for range maxAttempts {
			if saved, err = s.attempt(ctx, e, w, operate); !errors.Is(err, errConflict) {
				break
			}
		}
		return err
	})
	if saved {
		return nil
	}
	return s.unlessRepeated(ctx, w, err)
}

func (s *Store) attempt(ctx context.Context, e *entry, w Write, operate func(*league.Edit) error) (saved bool, err error) {
	if err := s.catchUp(ctx, e); err != nil {
		return false, err
	}
	draft, err := progress.Draft(e.league, w.Actor, w.Now, operate)
	if err != nil {
		return false, err
	}
	changes := draft.Changes()
	if changes.Empty() {
		return false, nil
	}
	err = s.save(ctx, w, e.revision, draft, &changes, func(row leagueRow) { s.commitDraft(e, row.Revision, draft) })
	return err == nil, err
}

// commitDraft has the cache follow a draft that has been saved.
func (s *Store) commitDraft(e *entry, saved revision, draft *league.Edit) {
	e.change(saved, draft.Commit)
	s.cache.weigh(e, leagueWeight+e.league.Size())
}

// updateAll is Update for some leagues of a server, in the order of their IDs, with one more write. It saves all or nothing.
// It makes one attempt, since its caller has to find those leagues anew after a conflict.
func (s *Store) updateAll(ctx context.Context, w Write, ids []int64, operate func(*league.Edit) error, also func(*gorm.DB) error) error {
	edits := map[*entry]*saving{}
	var entries []*entry
	for _, id := range ids {
		e := s.cache.hold(id)
		defer s.cache.release(e)
		if err := e.lock(ctx); err != nil {
			return err
		}
		defer e.unlock()
		if err := s.catchUp(ctx, e); err != nil {
			return err
		}
		draft, err := progress.Draft(e.league, w.Actor, w.Now, operate)
		if err != nil {
			return err
		}
		if edits[e], err = newSaving(e.revision, draft, new(draft.Changes())); err != nil {
			return err
		}
		entries = append(entries, e)
	}
	err := s.write(ctx, func(tx *gorm.DB) error {
		if err := inTurn(func() error { return also(tx) }, func() error { return saveRequest(tx, 0, w) }); err != nil {
			return err
		}
		for _, e := range entries {
			if _, err := s.writeEdit(tx, Write{}, edits[e]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for e, edit := range edits {
		s.commitDraft(e, edit.to, edit.draft)
	}
	s.signalPosted()
	return nil
}

// Create saves a league made by league.New, as operate leaves it, and returns its ID.
// Write.League is ignored, and l is the store's from then on.
func (s *Store) Create(ctx context.Context, w Write, l *league.League, operate func(*league.Edit) error) (int64, error) {
	draft, err := progress.Draft(l, w.Actor, w.Now, operate)
	if err != nil {
		return 0, err
	}
	changes := creation(draft.Data(), draft.Changes())
	changes.Header.Is.ID = 0
	var id int64
	err = s.save(ctx, w, revision{}, draft, &changes, func(row leagueRow) {
		draft.Commit()
		id, l.ID = row.ID, row.ID
		e := s.cache.hold(id)
		defer s.cache.release(e)
		_ = e.edit(ctx, func() error { // or else the first reader loads it
			if e.league == nil {
				e.change(row.Revision, func() { e.league = l })
				s.cache.weigh(e, leagueWeight+l.Size())
			}
			return nil
		})
	})
	if err != nil {
		return 0, s.unlessRepeated(ctx, w, err)
	}
	return id, nil
}

// creation is the changes that make a whole league out of nothing, with another's log and posts.
func creation(d league.Data, told league.Changes) league.Changes {
	return league.Changes{
		Header: league.Change[league.Header]{Was: &league.Header{}, Is: &d.Header}, Log: told.Log, Posts: told.Posts,
		Phases: allNew(d.Phases), Entrants: allNew(d.Entrants), Rounds: allNew(d.Rounds), Tables: allNew(d.Tables),
	}
}

func allNew[Value any](values []*Value) []league.Change[Value] {
	changes := make([]league.Change[Value], len(values))
	for i, value := range values {
		changes[i].Is = value
	}
	return changes
}

type requestRow struct {
	ID             string
	Made, LeagueID int64
}

// CheckFirst returns ErrRepeated if a write's request has made its change already.
func (s *Store) CheckFirst(ctx context.Context, w Write) error { return s.unlessRepeated(ctx, w, nil) }

// unlessRepeated catches the repeat that was refused, or changed nothing, because of its own first time.
func (s *Store) unlessRepeated(ctx context.Context, w Write, err error) error {
	if w.Request != "" && !errors.Is(err, errCommit) && s.read(ctx).Find(&requestRow{ID: w.Request}).RowsAffected > 0 {
		return ErrRepeated
	}
	return err
}

// prune goes by the callers' clock. What it fails to delete, it deletes the next time.
func (s *Store) prune(ctx context.Context, now time.Time) {
	last := s.pruned.Load()
	if now.Sub(fromMicros(last)).Abs() > pruneInterval && s.pruned.CompareAndSwap(last, toMicros(now)) {
		_ = s.write(ctx, func(tx *gorm.DB) error {
			return errors.Join(tx.Delete(&requestRow{}, "made < ?", toMicros(now.Add(-requestMemory))).Error, pruneUnsaved(tx, now))
		})
	}
}
