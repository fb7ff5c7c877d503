package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

const (
	identifyInterval = 5 * time.Second
	// longestBackoff keeps even a shard's endless failures under the 1,000
	// identifies a day at which Discord resets the token.
	longestBackoff = 2 * time.Minute
	// stableAfter is how long a connection must last to clear the failures before it.
	stableAfter = longestBackoff
	// resumeAttempts is how often a session is tried before a new one is started.
	resumeAttempts = 3
)

const (
	closeBadToken         = 4004
	closeBadSequence      = 4007
	closeSessionTimedOut  = 4009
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

// GatewayConfig tunes a [Gateway]. The zero value is right outside tests.
type GatewayConfig struct {
	// Sleep waits between connections, or until ctx ends; nil waits in real time.
	Sleep func(ctx context.Context, d time.Duration)
	// ConnectTimeout bounds the time from dialling to ready; 0 means 30 seconds.
	ConnectTimeout time.Duration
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
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 30*time.Second)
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
	dispatcher := newDispatcher(ctx, handler, g.client.logger)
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

// plan is Discord's advice on how to connect.
type plan struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Total          int `json:"total"`
		Remaining      int `json:"remaining"`
		ResetAfter     int `json:"reset_after"` // milliseconds
		MaxConcurrency int `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// plan asks until Discord answers and has identifies left for today, which a
// process that keeps being restarted can use up.
func (g *Gateway) plan(ctx context.Context) (plan, error) {
	for failures := 1; ctx.Err() == nil; failures++ {
		var p plan
		err := g.client.call(ctx, &request{op: "find the gateway", method: http.MethodGet, path: "/gateway/bot"}, &p)
		p.Shards = max(p.Shards, 1)
		wait := backoff(failures)
		switch failure, _ := errors.AsType[*Error](err); {
		case failure == nil && p.Limit.Total > 0 && p.Limit.Remaining <= p.Shards:
			err = errors.New("the connections that Discord allows in a day are used up")
			wait = max(wait, time.Duration(p.Limit.ResetAfter)*time.Millisecond)
		case failure == nil:
			return p, nil
		case failure.Kind == RetryLater:
			wait = max(wait, failure.RetryAfter)
		case failure.Kind == BadToken:
			return p, err
		default:
			return p, fmt.Errorf("%w: check that PODIUM_DISCORD_URL, if set, leads to Discord's API, and that no firewall is in the way", err)
		}
		if ctx.Err() == nil {
			g.client.logger.Warn("cannot connect to the gateway yet", "error", err, "retry_in", wait)
			g.config.Sleep(ctx, wait)
		}
	}
	return plan{}, ctx.Err()
}

func (g *Gateway) runShards(ctx context.Context, p plan, dispatcher *dispatcher) error {
	g.shards.Store(int64(p.Shards))
	queues := make([]identifyQueue, max(1, p.Limit.MaxConcurrency))
	group, ctx := errgroup.WithContext(ctx)
	for id := range p.Shards {
		s := &shard{gateway: g, id: id, plan: p, dispatcher: dispatcher, queue: &queues[id%len(queues)]}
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
	id         int
	plan       plan
	dispatcher *dispatcher
	queue      *identifyQueue
}

func (s *shard) run(ctx context.Context) error {
	var session *gatewaySession
	failures, failedResumes := 0, 0
	for {
		if session == nil || !session.resumable() || failedResumes == resumeAttempts {
			if failures > 0 {
				s.replan(ctx)
			}
			session, failedResumes = new(gatewaySession), 0
			s.pause(ctx, s.queue.reserve())
		}
		uptime, err := s.connect(ctx, session)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		switch code := closeCode(err); {
		case code == closeBadToken:
			return &Error{Kind: BadToken, Op: "connect to the gateway"}
		case fatalCloses[code] != "":
			return fatalClose(code)
		case code == closeBadSequence, code == closeSessionTimedOut, errors.Is(err, errInvalidSession):
			session = nil
		case uptime == 0:
			failedResumes++
		default:
			failedResumes = 0
		}
		if uptime >= stableAfter {
			failures = 0
		}
		wait := backoff(failures)
		failures++
		s.gateway.client.logger.Info("reconnecting to the gateway", "shard", s.id, "cause", err, "retry_in", wait)
		s.pause(ctx, wait)
	}
}

// replan waits for an identify to spare, as all shards draw on one daily
// allowance. If Discord refuses to say, the connection will show why.
func (s *shard) replan(ctx context.Context) {
	if p, err := s.gateway.plan(ctx); err == nil {
		s.plan.URL = p.URL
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
