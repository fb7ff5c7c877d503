// Package bot answers Discord's interactions and runs the leagues' calendars.
//
// A request takes one path: Handle finds its league, checks who is asking and calls a route's
// handler, which reads options, runs one league operation and picks a view.
package bot

import (
	"cmp"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"time"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/leaderboard"
	"podium/bot/outbox"
	"podium/bot/view"
	"podium/league/phrase"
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

// Config is what a Bot works with. Only Store and Discord are required.
type Config struct {
	Store   *storage.Store
	Discord *discord.Client
	Log     *slog.Logger
	Now     func() time.Time
	Seed    func() uint64 // for each new league
	// Printer writes all that the bot says. The zero Printer writes English.
	Printer phrase.Printer
	// MergeTime is how long a change to a live message waits for others to share its edit.
	MergeTime time.Duration
	// PublicURL is where browsers reach Pages. Without it, no live link is given.
	PublicURL string
	// PrivacyURL is where the host's privacy policy is, for /help to link. It may be empty.
	PrivacyURL string
	// Acknowledged is told how long each interaction waited for its first answer.
	Acknowledged func(time.Duration)
}

// Bot is Podium, as one process runs it.
type Bot struct {
	Config
	clock *clock
	heavy *fair.Queue
	// largeImports runs one at a time, as all are one server's to it. Its users are the servers.
	largeImports *fair.Queue
	sender       *outbox.Sender
	privacy      privacyCache
	leaderboards *leaderboard.Source
	odds         *oddsDesk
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
	heavy := fair.New(runtime.GOMAXPROCS(0) / 2)
	leaderboards := &leaderboard.Source{Store: config.Store, Discord: config.Discord, Heavy: heavy}
	return &Bot{
		Config: config, clock: newClock(config), heavy: heavy, leaderboards: leaderboards, largeImports: fair.New(2), odds: newOddsDesk(),
		sender: outbox.New(outbox.Config{
			Store: config.Store, Discord: config.Discord, Heavy: heavy, Leaderboards: leaderboards,
			View: view.Writer{Printer: config.Printer}, Log: config.Log, Now: config.Now, MergeTime: config.MergeTime,
		}),
	}
}
