// Package outbox delivers the posts that leagues have stored: in order within a league, at
// least once and in practice once, and with no league holding up another. It keeps live
// messages true, and looks after the tables' threads.
package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/leaderboard"
	"podium/bot/view"
	"podium/storage"
)

// How many posts are under way at once. Discord's limit is shared out in this ratio, so
// every league's pairings are out long before the last league's threads.
const (
	promptSlots = 64
	bulkSlots   = 8
)

const pollInterval = time.Second // finds retries that are due, and other processes' posts

// Config is what a Sender works with.
type Config struct {
	Store        *storage.Store
	Discord      *discord.Client
	Heavy        *fair.Queue // for pictures and slow rankings
	Leaderboards *leaderboard.Source
	View         view.Writer
	Log          *slog.Logger
	Now          func() time.Time
	// MergeTime is how long a change to a live message waits for others to share its edit.
	MergeTime time.Duration
}

// Sender delivers posts.
type Sender struct {
	Config
	prompt, bulk chan struct{} // semaphores, first come first served

	mu      sync.Mutex
	busy    map[int64]bool // leagues being served, and whether more has come for them since
	since   time.Time      // an earlier sender may have sent a post from before this and not lived to record it
	failed  sync.Map       // leagues whose last visit failed, and so may have sent a post without recording it
	workers sync.WaitGroup

	threadless sync.Map // channels of a type that has no private threads
	presses    sync.Map // loans, by message
	circuits   sync.Map // that are being served
}

// New makes a Sender.
func New(config Config) *Sender {
	return &Sender{
		Config: config, busy: map[int64]bool{}, since: config.Now(),
		prompt: make(chan struct{}, promptSlots), bulk: make(chan struct{}, bulkSlots),
	}
}

// Run delivers posts whenever this process is the one that may, until ctx ends. Messages
// that are on their way by then are finished and recorded.
func (s *Sender) Run(ctx context.Context) {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for ctx.Err() == nil {
		leading, err := s.Store.Lead(ctx)
		if err == nil {
			s.lead(leading, poll.C)
			continue
		}
		s.complain(ctx, "cannot take over the outbox", err)
		select {
		case <-poll.C:
		case <-ctx.Done():
		}
	}
}

func (s *Sender) lead(ctx context.Context, poll <-chan time.Time) {
	defer s.workers.Wait()
	s.since = s.Now()
	for {
		began := time.Now()
		_, err := s.startWorkers(ctx)
		s.complain(ctx, "cannot read the outbox", err)
		// Searching a long backlog after every commit would starve the commands.
		select {
		case <-time.After(min(50*time.Since(began), pollInterval)):
		case <-ctx.Done():
		}
		select {
		case <-s.Store.Posted():
		case <-poll:
		case <-ctx.Done():
			return
		}
	}
}

// Flush delivers all that can be delivered now, and returns. It stands in for Run on a simulated clock.
func (s *Sender) Flush(ctx context.Context) error {
	for range 100 { // a delivery can lead to further posts, but not without end
		found, err := s.startWorkers(ctx)
		s.workers.Wait()
		if err != nil || found == 0 {
			return err
		}
	}
	return errors.New("the outbox does not empty")
}

func (s *Sender) startWorkers(ctx context.Context) (int, error) {
	leagues, err := s.Store.Outbox(ctx, s.Now())
	circuits, failure := s.startCircuits(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range leagues {
		_, served := s.busy[id]
		s.busy[id] = served
		if !served {
			s.workers.Go(func() { s.serve(ctx, id) })
		}
	}
	return len(leagues) + circuits, errors.Join(err, failure)
}

func (s *Sender) serve(ctx context.Context, id int64) {
	for again := true; again; {
		_, unsure := s.failed.LoadAndDelete(id)
		err := Guarded(func() error {
			return (&courier{Sender: s, league: id, unsure: unsure, held: map[storage.Lane]time.Time{}}).work(ctx)
		})
		if err != nil && !errors.Is(err, storage.ErrNotFound) {
			s.failed.Store(id, true)
			s.complain(ctx, "cannot deliver posts", err, slog.Int64("league", id))
		}
		s.mu.Lock()
		again = s.busy[id] && err == nil && ctx.Err() == nil
		s.busy[id] = false
		if !again {
			delete(s.busy, id)
		}
		s.mu.Unlock()
	}
}

var errPanic = errors.New("panic")

// Guarded turns a panic in work into an error, so that one league cannot end the process.
func Guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack())
		}
	}()
	return work()
}

func (s *Sender) complain(ctx context.Context, what string, err error, details ...slog.Attr) {
	if err != nil && ctx.Err() == nil {
		s.Log.LogAttrs(ctx, slog.LevelError, what, append(details, slog.String("error", err.Error()))...)
	}
}
