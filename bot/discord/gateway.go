package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	identifyInterval = 5 * time.Second
	// longestBackoff, for each identify, keeps even a shard's endless failures under
	// the 1,000 identifies a day at which Discord resets the token.
	longestBackoff = 2 * time.Minute
	// stableAfter is how long a connection must last to clear the failures before it.
	stableAfter = longestBackoff
	// identifiesPerTry allows for discordgo, which answers a refused identify with another.
	identifiesPerTry = 2
)

const (
	closeBadToken         = 4004
	closeShardingRequired = 4011
)

// fatalCloses are the close codes that no reconnection cures.
var fatalCloses = map[int]string{
	4010: "Discord refused the shard number: restart the bot, and check PODIUM_DISCORD_URL if it is set",
	4011: "Discord wants more shards than its API recommends: restart the bot, and check PODIUM_DISCORD_URL if it is set",
	4012: "Discord no longer serves this version of its gateway: update Podium",
	4013: "Discord refused the Guilds intent as invalid: update Podium",
	4014: "Discord did not grant the Guilds intent: check the Bot page of your application at https://discord.com/developers/applications",
}

// GatewayConfig sets up a [Gateway]. All of it is optional.
type GatewayConfig struct {
	// InServer hears of each server that the bot is in: as it is added, and again with every new
	// session. Removed hears that the bot was taken out of one; an outage is not that. Listed
	// starts each new session with a test for the servers that the bot is not in, which shows a
	// removal while it was away. They run in the order of the events, and hold up the next.
	InServer, Removed func(serverID string)
	Listed            func(absent func(serverID string) bool)

	// Sleep waits between connections, or until ctx ends; nil waits in real time.
	Sleep func(ctx context.Context, d time.Duration)
	// ConnectTimeout bounds the time from dialling to ready; 0 means 15 seconds.
	ConnectTimeout time.Duration
	// Silence is the longest that a live connection says nothing; 0 means a minute,
	// as Discord acknowledges a heartbeat about every 41 seconds.
	Silence time.Duration
}

// Gateway receives interactions over Discord's WebSocket, with the Guilds
// intent only and as many shards as Discord asks for.
type Gateway struct {
	client *Client
	config GatewayConfig

	shards, connected atomic.Int64
	ready             chan struct{}
	markReady         func()
}

// Gateway prepares a gateway; [Gateway.Run] connects it.
func (c *Client) Gateway(config GatewayConfig) *Gateway {
	if config.Sleep == nil {
		config.Sleep = func(ctx context.Context, d time.Duration) { _ = sleep(ctx, d) }
	}
	config.ConnectTimeout, config.Silence = cmp.Or(config.ConnectTimeout, 15*time.Second), cmp.Or(config.Silence, time.Minute)
	ready := make(chan struct{})
	return &Gateway{client: c, config: config, ready: ready, markReady: sync.OnceFunc(func() { close(ready) })}
}

// Ready is closed the first time that every shard is connected.
func (g *Gateway) Ready() <-chan struct{} { return g.ready }

// Health is nil while every shard is connected, and otherwise says how many are.
func (g *Gateway) Health() error {
	connected, shards := g.connected.Load(), max(1, g.shards.Load())
	if connected < shards {
		return fmt.Errorf("%d of %d gateway shards are connected", connected, shards)
	}
	return nil
}

// Run passes interactions to handler, each once, and reconnects for as long as
// that can help. When ctx ends it waits for the handlers in hand and returns
// nil. Any error is final, and is a sentence for whoever hosts the bot.
func (g *Gateway) Run(ctx context.Context, handler Handler) error {
	dispatcher := g.client.newDispatcher(ctx, handler)
	defer dispatcher.close()
	plan, err := g.plan(ctx)
	for err == nil {
		err = g.runShards(ctx, plan, dispatcher)
		if fatal, ok := errors.AsType[fatalClose](err); ok && fatal == closeShardingRequired {
			outgrown := plan.Shards
			if plan, err = g.plan(ctx); err == nil && plan.Shards <= outgrown {
				err = fatal
			}
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

type fatalClose int

func (code fatalClose) Error() string { return fatalCloses[int(code)] }

// plan asks until Discord answers and has identifies left for today, which a
// process that keeps being restarted can use up.
func (g *Gateway) plan(ctx context.Context) (*discordgo.GatewayBotResponse, error) {
	for failures := 1; ctx.Err() == nil; failures++ {
		p, err := fetch(ctx, g.client, request{op: "find the gateway"}, func(s *discordgo.Session) (*discordgo.GatewayBotResponse, error) {
			return s.GatewayBot()
		})
		wait := backoff(failures)
		switch failure, _ := errors.AsType[*Error](err); {
		case failure == nil && p.SessionStartLimit.Total > 0 && p.SessionStartLimit.Remaining <= identifiesPerTry*p.Shards:
			err = errors.New("the connections that Discord allows in a day are used up")
			wait = max(wait, time.Duration(p.SessionStartLimit.ResetAfter)*time.Millisecond)
		case failure == nil:
			p.Shards = max(p.Shards, 1)
			return p, nil
		case failure.Kind == RetryLater:
			wait = max(wait, failure.RetryAfter)
		case failure.Kind == BadToken:
			return p, err
		default:
			return p, fmt.Errorf("%w: check that PODIUM_DISCORD_URL, if set, leads to Discord's API, and that no firewall is in the way", err)
		}
		if ctx.Err() == nil {
			g.client.config.Logger.Warn("cannot connect to the gateway yet", "error", err, "retry_in", wait)
			g.config.Sleep(ctx, wait)
		}
	}
	return nil, ctx.Err()
}

func (g *Gateway) runShards(ctx context.Context, p *discordgo.GatewayBotResponse, dispatcher *dispatcher) error {
	g.shards.Store(int64(p.Shards))
	queues := make([]identifyQueue, max(1, p.SessionStartLimit.MaxConcurrency))
	group, ctx := errgroup.WithContext(ctx)
	for id := range p.Shards {
		s := &shard{gateway: g, id: id, count: p.Shards, dispatcher: dispatcher, queue: &queues[id%len(queues)]}
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

// identifyQueue spaces out the identifies of the shards that share it.
type identifyQueue struct {
	mu   sync.Mutex
	next time.Time
}

// reserve books a turn and returns the time until it.
func (q *identifyQueue) reserve() time.Duration {
	const margin = time.Second // dialling takes longer at some times than at others
	q.mu.Lock()
	defer q.mu.Unlock()
	wait := max(0, time.Until(q.next))
	q.next = time.Now().Add(wait + identifyInterval + margin)
	return wait
}

// shard keeps one connection up.
type shard struct {
	gateway    *Gateway
	id, count  int
	dispatcher *dispatcher
	queue      *identifyQueue
	resumeURL  atomic.Pointer[url.URL] // nil until the session is ready
}

// run supervises the shard's discordgo Sessions, whose own reconnection retries fatal close codes
// for ever. One that was working is opened again, which resumes; any other is left for a new one.
func (s *shard) run(ctx context.Context) error {
	var session *discordgo.Session
	for failures := 0; ; failures++ {
		if session == nil {
			if failures > 0 { // all shards draw on one daily allowance
				if _, err := s.gateway.plan(ctx); KindOf(err) == BadToken {
					return err
				}
			}
			s.pause(ctx, s.queue.reserve())
			session = s.newSession(ctx)
		}
		uptime, err := s.connect(ctx, session)
		switch code := closeCode(err); {
		case ctx.Err() != nil:
			return ctx.Err()
		case code == closeBadToken:
			return &Error{Kind: BadToken, Op: "connect to the gateway"}
		case fatalCloses[code] != "":
			return fatalClose(code)
		case uptime >= stableAfter:
			failures = 0
		}
		wait := backoff(failures)
		if uptime == 0 || errors.Is(err, errInvalidSession) {
			session = nil
		}
		if errors.Is(err, errInvalidSession) {
			wait *= identifiesPerTry
		}
		s.gateway.client.config.Logger.Info("reconnecting to the gateway", "shard", s.id, "cause", err, "retry_in", wait)
		s.pause(ctx, wait)
	}
}

func (s *shard) pause(ctx context.Context, d time.Duration) {
	if d > 0 {
		s.gateway.config.Sleep(ctx, d)
	}
}

// backoff is nothing at first, since interactions expire in three seconds, and
// then doubles from about a second.
func backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	wait := min(time.Second<<min(failures-1, 10), longestBackoff)
	return wait - rand.N(wait/5)
}

func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}
