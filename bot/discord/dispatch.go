package discord

import (
	"context"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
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
	client  *Client
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu            sync.Mutex
	closed        bool
	recent, older map[string]bool
	// The last prompt interaction ties Discord's clock to ours, which may be off by any amount.
	promptCreated, promptArrived time.Time
}

func (c *Client) newDispatcher(ctx context.Context, handler Handler) *dispatcher {
	d := &dispatcher{handler: handler, client: c, recent: map[string]bool{}}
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
				d.client.config.Logger.Error("handler panicked", "interaction", in.ID, "panic", cause, "stack", string(debug.Stack()))
			}
			in.markAnswered()
		}()
		if d.expired(in) {
			d.client.config.Logger.Warn("dropped an interaction that came too late to be answered", "interaction", in.ID)
			return
		}
		d.handler(d.ctx, in)
	})
	return true
}

// expired reports whether an interaction's token died on the way, as in a replay after a gap.
// Its user has seen it fail and may have tried again, so it must not be carried out.
func (d *dispatcher) expired(in *Interaction) bool {
	const prompt = time.Second
	created, arrived := createdAt(in.ID), d.client.config.Now()
	d.mu.Lock()
	first := d.promptArrived.IsZero()
	late := arrived.Sub(d.promptArrived) - created.Sub(d.promptCreated)
	d.mu.Unlock()
	switch {
	case first, late < prompt:
	case late < discordgo.InteractionDeadline:
		return false
	case !d.fresh(created): // or else our clock has drifted
		return true
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.promptCreated, d.promptArrived = created, arrived
	return false
}

// fresh asks Discord's own clock whether something made at that time can still be answered.
func (d *dispatcher) fresh(created time.Time) bool {
	ctx, cancel := context.WithTimeout(d.ctx, discordgo.InteractionDeadline)
	defer cancel()
	var date string
	r := request{op: "read Discord's clock", answered: func(header http.Header) { date = header.Get("Date") }}
	err := d.client.call(ctx, r, func(s *discordgo.Session) error { return errorOf(s.Gateway()) })
	now, unread := http.ParseTime(date) // in whole seconds, so up to one behind
	return err == nil && (unread != nil || now.Add(time.Second).Sub(created) <= discordgo.InteractionDeadline)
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
