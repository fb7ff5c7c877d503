// Package host runs the bot as a process: it opens the database, connects to Discord over the
// gateway or HTTP, serves health and metrics, and shuts all that down in order.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"runtime/debug"
	"strings"
	"time"
	"unicode"

	"golang.org/x/sync/errgroup"

	"podium"
	"podium/bot"
	"podium/bot/discord"
	"podium/storage"
)

// Config is the settings of `podium serve`.
type Config struct {
	Token      string
	Database   string
	DiscordURL string
	Listen     string // empty for no HTTP server
	WebListen  string // empty for no live pages
	PublicURL  string // where browsers reach WebListen
	PrivacyURL string // of the privacy policy; empty for no link in /help
	PublicKey  string // if set, interactions arrive over HTTP and not the gateway
	Log        *slog.Logger
	Out        io.Writer // for the invite link
}

const (
	shutdownTime = 15 * time.Second
	maxRetryWait = time.Minute
	// memoryTarget is above what the cache of leagues and a large import hold together. Garbage is collected sooner as it nears.
	memoryTarget = 400 << 20
)

// Run serves until ctx ends or something fails for good, and finishes the work in hand either way.
func Run(ctx context.Context, config Config) error {
	if config.PublicKey != "" && config.Listen == "" {
		return errors.New("with DISCORD_PUBLIC_KEY, interactions arrive over HTTP. " +
			"Set PODIUM_LISTEN to an address such as :8080, or unset the key")
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryTarget)
	}
	if err := cmp.Or(checkPages(config), checkPrivacyURL(config.PrivacyURL)); err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	watch := newMetrics()
	client, err := discord.New(discord.Config{Token: config.Token, URL: config.DiscordURL, Logger: config.Log,
		OnError: func(failure *discord.Error) {
			watch.discordErrors.WithLabelValues(string(failure.Kind)).Inc()
			if failure.Kind == discord.BadToken {
				fail(failure)
			}
		}})
	if err != nil {
		return err
	}
	defer client.Close()
	err = serve(ctx, config, client, watch)
	if cause := context.Cause(ctx); discord.KindOf(cause) == discord.BadToken {
		return cause
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func serve(ctx context.Context, config Config, client *discord.Client, watch *metrics) error {
	store, err := storage.Open(ctx, config.Database)
	if err != nil {
		return err
	}
	defer store.Close()
	application, err := introduce(ctx, config, client)
	if err != nil {
		return err
	}
	b := bot.New(bot.Config{
		Store: store, Discord: client, Log: config.Log, MergeTime: bot.DefaultMergeTime, PublicURL: config.PublicURL,
		PrivacyURL:   config.PrivacyURL,
		Acknowledged: func(wait time.Duration) { watch.acknowledge.Observe(wait.Seconds()) },
	})

	routes := http.NewServeMux()
	reachable := func() error { return nil }
	var gateway *discord.Gateway
	if config.PublicKey == "" {
		gateway = client.Gateway(b.GatewayConfig(ctx))
		reachable = gateway.Health
	} else {
		endpoint, err := client.Endpoint(config.PublicKey, b.Handle)
		if err != nil {
			return err
		}
		defer endpoint.Close()
		routes.Handle("/interactions", endpoint)
	}
	routes.Handle("GET /healthz", health(store, reachable))
	routes.Handle("GET /metrics", watch.handler(store))

	parts, ctx := errgroup.WithContext(ctx)
	if config.Listen != "" {
		listener, err := net.Listen("tcp", config.Listen)
		if err != nil {
			return fmt.Errorf("PODIUM_LISTEN must be a free address, such as :8080: %w", err)
		}
		config.Log.Info("listening", "address", listener.Addr().String())
		parts.Go(func() error { return serveHTTP(ctx, listener, routes) })
	}
	if config.WebListen != "" {
		servePages, err := listenForPages(ctx, config, b.Pages())
		if err != nil {
			return err
		}
		parts.Go(servePages)
	}
	if gateway != nil {
		parts.Go(func() error { return gateway.Run(ctx, b.Handle) })
	} else {
		parts.Go(func() error {
			b.WatchServers(ctx)
			return nil
		})
	}
	parts.Go(func() error {
		b.Run(ctx, reachable)
		return nil
	})
	debug.FreeOSMemory() // an idle bot would hold on to the garbage of its start for minutes
	fmt.Fprintf(config.Out, "Podium is running. Add it to a server with this link:\n%s\n", application.InviteURL(bot.Permissions))
	defer config.Log.Info("stopped")
	return parts.Wait()
}

// introduce proves the token and registers the commands, waiting out any trouble at Discord's end.
func introduce(ctx context.Context, config Config, client *discord.Client) (discord.Application, error) {
	for wait := time.Second; ; wait = min(2*wait, maxRetryWait) {
		application, err := client.Application(ctx)
		if err == nil {
			err = client.RegisterCommands(ctx, application.ID, podium.Commands)
		}
		if err == nil {
			return application, checkDelivery(config, application)
		}
		if kind := discord.KindOf(err); kind != discord.RetryLater && kind != discord.Uncertain {
			return application, fmt.Errorf("cannot register with Discord: %w", err)
		}
		config.Log.Warn("cannot reach Discord; trying again", "wait", wait, "error", err)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return application, ctx.Err()
		}
	}
}

// checkDelivery refuses a set-up in which the bot would run and hear nothing.
func checkDelivery(config Config, application discord.Application) error {
	switch {
	case config.PublicKey == "" && application.EndpointURL != "":
		return errors.New("the application has an Interactions Endpoint URL, so Discord sends nothing over the gateway. " +
			"Clear it in the Developer Portal, or set DISCORD_PUBLIC_KEY and PODIUM_LISTEN")
	case config.PublicKey != "" && application.PublicKey != "" &&
		!strings.EqualFold(strings.TrimSpace(config.PublicKey), application.PublicKey):
		return errors.New("DISCORD_PUBLIC_KEY is not this application's key. Copy it from General Information in the Developer Portal")
	}
	return nil
}

// checkPrivacyURL refuses an address that Discord would refuse in a button, and with it every /help.
func checkPrivacyURL(address string) error {
	if address == "" {
		return nil
	}
	u, err := url.Parse(address)
	onTheWeb := err == nil && (strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")) &&
		strings.Contains(u.Hostname(), ".") && u.User == nil
	if !onTheWeb || strings.ContainsFunc(address, unicode.IsSpace) || discord.Length(address) > discord.MaxButtonURL {
		return fmt.Errorf("PODIUM_PRIVACY_URL must be a public web address of up to %d characters, such as https://example.org/privacy",
			discord.MaxButtonURL)
	}
	return nil
}

func serveHTTP(ctx context.Context, listener net.Listener, routes http.Handler) error {
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	return server.Shutdown(ending)
}
