package web

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"podium/storage"
)

// directory answers for the tokens that have no page in the cache. All who wait share one reading of
// the database, so a flood of guesses costs little and cannot crowd out a real link.
type directory struct {
	readings *rate.Limiter
	turn     *semaphore.Weighted

	// Under turn.
	read   time.Time
	tokens []string
}

func newDirectory() *directory {
	const perSecond, atOnce = 4, 40
	return &directory{readings: rate.NewLimiter(perSecond, atOnce), turn: semaphore.NewWeighted(1)}
}

// check returns storage.ErrNotFound unless a token opens a page at some moment after the call.
func (d *directory) check(ctx context.Context, store *storage.Store, token string) error {
	asked := time.Now()
	if err := d.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.turn.Release(1)
	if !d.read.After(asked) {
		if d.readings.Wait(ctx) != nil {
			return errBusy
		}
		began := time.Now()
		tokens, err := store.SharedTokens(ctx)
		if err != nil {
			return err
		}
		d.read, d.tokens = began, tokens
	}
	if !slices.Contains(d.tokens, token) {
		return storage.ErrNotFound
	}
	return nil
}
