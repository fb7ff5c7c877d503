package bot

import (
	"context"
	"time"

	"podium/bot/discord"
)

// watchInterval is the longest that a removal from a server goes unnoticed without a gateway.
const watchInterval = time.Minute

// GatewayConfig has a gateway tell the bot which servers it is in. The leagues of the others wait for it.
func (b *Bot) GatewayConfig(ctx context.Context) discord.GatewayConfig {
	return discord.GatewayConfig{
		InServer: func(server string) { b.clock.notePresence(ctx, server, true) },
		Removed:  func(server string) { b.clock.notePresence(ctx, server, false) },
		Listed: func(absent func(string) bool) {
			servers, err := b.Store.Servers(ctx)
			b.clock.complain(ctx, "cannot list the servers", err)
			for _, server := range servers {
				if absent(server) {
					b.clock.notePresence(ctx, server, false)
				}
			}
		},
	}
}

// WatchServers stands in for GatewayConfig until ctx ends: over HTTP, no event says that the bot was removed or added.
func (b *Bot) WatchServers(ctx context.Context) {
	for ticks := time.Tick(watchInterval); ctx.Err() == nil; {
		b.CheckServers(ctx)
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

// CheckServers asks Discord which servers the bot is in. Without a whole answer, it changes nothing.
func (b *Bot) CheckServers(ctx context.Context) {
	servers, err := b.Store.Servers(ctx) // first, or one that has only just added the bot could seem to lack it
	b.clock.complain(ctx, "cannot list the servers", err)
	if len(servers) == 0 {
		return
	}
	joined, err := b.Discord.Servers(ctx)
	if err != nil {
		if ctx.Err() == nil {
			b.Log.Warn("cannot tell which servers the bot is in", "error", err)
		}
		return
	}
	for _, server := range servers {
		b.clock.notePresence(ctx, server, joined[server])
	}
}

func (c *clock) notePresence(ctx context.Context, server string, present bool) {
	c.pulsing.Lock()
	defer c.pulsing.Unlock()
	c.presence[server] = present
	c.complain(ctx, "cannot record which servers the bot is in", c.savePresence(ctx))
}

func (c *clock) savePresence(ctx context.Context) error {
	for server, present := range c.presence {
		save := c.Store.Removed
		if present {
			save = c.Store.Returned
		}
		if err := save(ctx, server, c.Now()); err != nil {
			return err
		}
		delete(c.presence, server)
	}
	return nil
}
