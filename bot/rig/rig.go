// Package rig joins the real bot, over real discordgo and a real database, to a sandbox on a
// simulated clock. The stories and the demo both play on it.
package rig

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"podium"
	"podium/bot"
	"podium/bot/discord"
	"podium/bot/sandbox"
	"podium/league/phrase"
	"podium/storage"
)

// Config sets up a Rig.
type Config struct {
	Database  string
	Start     time.Time      // what the clock reads at first
	Sandbox   sandbox.Config // its clock and rate limits are the rig's to set
	MergeTime time.Duration
	Timeout   time.Duration // in real time, for one request to the sandbox; 0 for the usual
	Log       *slog.Logger
	Printer   phrase.Printer // the bot's language
	PublicURL string         // of Pages; empty for no live links
	OverHTTP  bool           // interactions arrive at an endpoint, and there is no gateway
}

// Rig is a sandbox and a bot. Nothing happens by itself: call CatchUp after acting in the
// sandbox, to have the bot do what is due and deliver its posts. Its methods must not be
// called from several goroutines at once, except Now.
type Rig struct {
	Box   *sandbox.Sandbox
	Store *storage.Store // nil while the bot is down
	Pages http.Handler   // those that the latest bot serves

	config Config
	clock  atomic.Int64
	seeds  atomic.Uint64
	bot    *bot.Bot
	client *discord.Client
	hangUp func() error // ends the gateway or the endpoint
	busy   sync.RWMutex // read-locked by each interaction that the bot has in hand
}

// Start brings up the sandbox and the bot.
func Start(ctx context.Context, config Config) (*Rig, error) {
	r := &Rig{config: config}
	r.clock.Store(config.Start.UnixNano())
	config.Sandbox.Now, config.Sandbox.Unlimited = r.Now, true
	var err error
	if r.Box, err = sandbox.Start(config.Sandbox); err != nil {
		return nil, err
	}
	if err := r.Up(ctx); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Now reads the simulated clock.
func (r *Rig) Now() time.Time { return time.Unix(0, r.clock.Load()).UTC() }

// Up starts a bot that knows only what is in the database, and waits until it is connected.
func (r *Rig) Up(ctx context.Context) error {
	client, err := discord.New(discord.Config{
		Token: sandbox.Token, URL: r.Box.URL(), Logger: r.config.Log, Timeout: r.config.Timeout, Unpaced: true, Now: r.Now,
	})
	if err != nil {
		return err
	}
	store, err := storage.Open(ctx, r.config.Database)
	if err != nil {
		return err
	}
	r.Store, r.bot = store, bot.New(bot.Config{
		Store: store, Discord: client, Log: r.config.Log, Now: r.Now, MergeTime: r.config.MergeTime, PublicURL: r.config.PublicURL,
		Printer: r.config.Printer,
		Seed:    func() uint64 { return rand.NewPCG(r.seeds.Add(1), 0).Uint64() },
	})
	r.Pages = r.bot.Pages()
	r.client = client
	if err := client.RegisterCommands(ctx, sandbox.ApplicationID, podium.Commands); err != nil {
		return err
	}
	podiumBot := r.bot
	handle := func(ctx context.Context, in *discord.Interaction) {
		r.busy.RLock()
		defer r.busy.RUnlock()
		podiumBot.Handle(ctx, in)
	}
	if r.config.OverHTTP {
		return r.listen(handle)
	}
	return r.connect(ctx, handle)
}

func (r *Rig) connect(ctx context.Context, handle discord.Handler) error {
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	gateway := r.client.Gateway(r.bot.GatewayConfig(running))
	wait := sync.OnceValue(func() error { return gateway.Run(running, handle) })
	r.hangUp = func() error {
		cancel()
		return wait()
	}
	failed := make(chan error, 1)
	go func() { failed <- wait() }()
	select {
	case <-gateway.Ready():
		return r.Box.Heard(ctx)
	case err := <-failed:
		return err
	}
}

func (r *Rig) listen(handle discord.Handler) error {
	endpoint, err := r.client.Endpoint(r.Box.PublicKey(), handle)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: endpoint, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // ends at Close
	r.hangUp = func() error {
		defer endpoint.Close()
		return server.Close()
	}
	r.Box.DeliverTo("http://" + listener.Addr().String())
	return nil
}

// Down stops the bot, if it is up.
func (r *Rig) Down() error {
	if r.bot == nil {
		return nil
	}
	var err error
	if r.hangUp != nil {
		err = r.hangUp()
	}
	err = errors.Join(err, r.Store.Close())
	r.client.Close()
	r.hangUp, r.client, r.bot, r.Store = nil, nil, nil, nil
	return err
}

// Close stops the bot and the sandbox.
func (r *Rig) Close() error {
	defer r.Box.Close()
	return r.Down()
}

// CatchUp has the bot, if it is up, do what is due and deliver its posts.
func (r *Rig) CatchUp(ctx context.Context) error {
	if r.bot == nil {
		return nil
	}
	if r.config.OverHTTP {
		r.bot.CheckServers(ctx)
	}
	return r.bot.CatchUp(ctx)
}

// Settle is CatchUp once the bot has finished with every interaction, as it may go on after its first answer.
func (r *Rig) Settle(ctx context.Context) error {
	r.busy.Lock()
	defer r.busy.Unlock()
	return r.CatchUp(ctx)
}

// Next is the next time at which the bot has something to check, or zero.
func (r *Rig) Next(ctx context.Context) (time.Time, error) {
	if r.bot == nil {
		return time.Time{}, nil
	}
	return r.Store.NextDue(ctx)
}

// Jump sets the clock to any time at one stroke, as a fault of the host does. Call it while the bot is down.
func (r *Rig) Jump(to time.Time) { r.clock.Store(to.UnixNano()) }

// AdvanceTo moves the clock on, stopping wherever the bot has something to do on the way.
func (r *Rig) AdvanceTo(ctx context.Context, to time.Time) error {
	for {
		if err := r.CatchUp(ctx); err != nil {
			return err
		}
		if !to.After(r.Now()) {
			return nil
		}
		next, err := r.Next(ctx)
		switch {
		case err != nil:
			return err
		case next.IsZero() || next.After(to):
			next = to
		case !next.After(r.Now()):
			return errors.New("work that is due does not get done")
		}
		r.clock.Store(next.UnixNano())
	}
}
