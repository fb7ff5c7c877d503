// Package bot answers Discord's interactions and runs the leagues' calendars.
//
// A request takes one path: Handle finds its league, checks who is asking and calls a route's
// handler, which reads options, runs one league operation and picks a view.
package bot

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/robfig/cron/v3"
	"golang.org/x/sync/errgroup"

	"podium/bot/discord"
	"podium/bot/outbox"
	"podium/league"
	"podium/storage"
)

// Permissions is all that the bot can use. It cannot run a league without the essential ones.
const (
	Permissions = essential | discord.AttachFiles | discord.ReadMessageHistory | discord.PinMessages |
		discord.CreatePrivateThreads | discord.SendMessagesInThreads
	essential = discord.ViewChannel | discord.SendMessages | discord.EmbedLinks
)

// DefaultMergeTime is the usual wait before a live message is edited.
const DefaultMergeTime = 5 * time.Second

const (
	tickWorkers = 32 // enough leagues at once to share commits
	tickBackoff = time.Minute
)

// Config is what a Bot works with. Only Store and Discord are required.
type Config struct {
	Store   *storage.Store
	Discord *discord.Client
	Log     *slog.Logger
	Now     func() time.Time
	Seed    func() uint64 // for each new league
	// MergeTime is how long a change to a live message waits for others to share its edit.
	MergeTime time.Duration
	// Acknowledged is told how long each interaction waited for its first answer.
	Acknowledged func(time.Duration)
}

// Bot is Podium, as one process runs it.
type Bot struct {
	Config
	upSince time.Time
	sender  *outbox.Sender
	privacy privacyCache
	odds    *oddsDesk
	resting sync.Map // when a league whose tick failed may be tried again, by ID
}

// New makes a Bot.
func New(config Config) *Bot {
	config.Log = cmp.Or(config.Log, slog.Default())
	if config.Now == nil {
		config.Now = time.Now
	}
	if config.Seed == nil {
		config.Seed = rand.Uint64
	}
	if config.Acknowledged == nil {
		config.Acknowledged = func(time.Duration) {}
	}
	return &Bot{
		Config: config, upSince: config.Now(), odds: newOddsDesk(),
		sender: outbox.New(outbox.Config{Store: config.Store, Discord: config.Discord, Log: config.Log, Now: config.Now, MergeTime: config.MergeTime}),
	}
}

// Run does the scheduled work and delivers the posts until ctx ends, then finishes what is in
// hand. Nothing comes due while reachable returns an error, since players could not report then.
func (b *Bot) Run(ctx context.Context, reachable func() error) {
	jobs := cron.New(cron.WithLogger(cron.DiscardLogger), cron.WithChain(cron.SkipIfStillRunning(cron.DiscardLogger)))
	every := func(interval time.Duration, what string, job func(context.Context) error) {
		jobs.Schedule(cron.Every(interval), cron.FuncJob(func() {
			if err := job(ctx); err != nil && ctx.Err() == nil {
				b.Log.Error(what, "error", err)
			}
		}))
	}
	every(time.Second, "cannot find the work that is due", func(ctx context.Context) error {
		if reachable() == nil {
			return b.tick(ctx)
		}
		b.upSince = b.Now() // a deadline that passes meanwhile has passed in an outage
		return nil
	})
	every(time.Hour, "cannot retry parked posts", b.Store.UnparkAll)
	jobs.Start()
	b.sender.Run(ctx)
	<-jobs.Stop().Done()
}

// CatchUp does all the work that is due, delivers its posts and returns. It stands in for Run on a simulated clock.
func (b *Bot) CatchUp(ctx context.Context) error {
	if err := b.tick(ctx); err != nil {
		return err
	}
	return b.sender.Flush(ctx)
}

func (b *Bot) tick(ctx context.Context) error {
	due, err := b.Store.Due(ctx, b.Now())
	var workers errgroup.Group
	workers.SetLimit(tickWorkers)
	for _, id := range due {
		if until, failed := b.resting.Load(id); ctx.Err() == nil && (!failed || b.Now().After(until.(time.Time))) {
			workers.Go(func() error {
				b.tickLeague(context.WithoutCancel(ctx), id)
				return nil
			})
		}
	}
	return cmp.Or(workers.Wait(), err)
}

func (b *Bot) tickLeague(ctx context.Context, id int64) {
	b.resting.Delete(id)
	err := outbox.Guarded(func() error {
		return b.Store.Update(ctx, storage.Write{League: id, Now: b.Now()}, func(e *league.Edit) error {
			e.Tick(b.upSince)
			return nil
		})
	})
	if err != nil {
		b.resting.Store(id, b.Now().Add(tickBackoff))
		b.Log.Error("cannot do a league's scheduled work", "league", id, "error", err)
	}
}
