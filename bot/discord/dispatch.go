package discord

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// Handler answers one interaction, in a goroutine of its own. Its context
// outlives a shutdown by ten seconds, so that work in hand can finish.
type Handler func(ctx context.Context, in *Interaction)

const (
	shutdownGrace = 10 * time.Second
	// remembered is the least number of interaction ids kept to spot a repeat.
	remembered = 8192
)

// dispatcher runs a handler once per interaction, however it arrived.
type dispatcher struct {
	handler Handler
	logger  *slog.Logger
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu            sync.Mutex
	closed        bool
	recent, older map[string]bool
}

func newDispatcher(ctx context.Context, handler Handler, logger *slog.Logger) *dispatcher {
	d := &dispatcher{handler: handler, logger: logger, recent: map[string]bool{}}
	d.ctx, d.cancel = context.WithCancel(context.WithoutCancel(ctx))
	return d
}

// dispatch starts the handler, unless in is a repeat. It is false after close.
func (d *dispatcher) dispatch(in *Interaction) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed || d.recent[in.ID] || d.older[in.ID] {
		in.markAnswered()
		return !d.closed
	}
	if len(d.recent) == remembered {
		d.older, d.recent = d.recent, map[string]bool{}
	}
	d.recent[in.ID] = true
	d.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				d.logger.Error("handler panicked", "interaction", in.ID, "panic", cause, "stack", string(debug.Stack()))
			}
			in.markAnswered()
		}()
		d.handler(d.ctx, in)
	})
	return true
}

// close waits for the handlers that are running.
func (d *dispatcher) close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	defer d.cancel()
	defer time.AfterFunc(shutdownGrace, d.cancel).Stop()
	d.running.Wait()
}
