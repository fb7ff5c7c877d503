package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"podium/bot/host"
)

// discordFlags say how to reach Discord.
type discordFlags struct {
	TokenFile  string `name:"discord-token-file" env:"DISCORD_TOKEN_FILE" placeholder:"FILE" help:"A file that holds the bot token, in place of DISCORD_TOKEN."`
	DiscordURL string `name:"discord-url" env:"PODIUM_DISCORD_URL" default:"https://discord.com" help:"Where Discord's API is, for a proxy or a stand-in."`
	PublicKey  string `name:"discord-public-key" env:"DISCORD_PUBLIC_KEY" placeholder:"KEY" help:"Take interactions at /interactions, and not over the gateway."`
}

type serveCommand struct {
	Discord    discordFlags `embed:""`
	Database   string       `env:"PODIUM_DATABASE" default:"podium.db" help:"A SQLite file, or a postgres:// URL."`
	Listen     string       `env:"PODIUM_LISTEN" placeholder:"ADDRESS" help:"Serve /healthz and /metrics here, such as :8080."`
	WebListen  string       `env:"PODIUM_WEB_LISTEN" placeholder:"ADDRESS" help:"Serve the pages that moderators share here, such as :8081."`
	PublicURL  string       `name:"public-url" env:"PODIUM_PUBLIC_URL" placeholder:"URL" help:"Where browsers reach those pages, such as https://leagues.example.org."`
	PrivacyURL string       `name:"privacy-url" env:"PODIUM_PRIVACY_URL" placeholder:"URL" help:"Your privacy policy, for /help to link."`
}

func (c serveCommand) Run() error {
	return c.Discord.run(func(ctx context.Context, config host.Config) error {
		config.Database, config.Listen = c.Database, c.Listen
		config.WebListen, config.PublicURL = c.WebListen, strings.TrimSpace(c.PublicURL)
		config.PrivacyURL = strings.TrimSpace(c.PrivacyURL)
		return host.Run(ctx, config)
	})
}

// run does some work with Discord, until a signal asks it to finish.
func (c discordFlags) run(work func(context.Context, host.Config) error) error {
	token, err := c.token()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	return work(ctx, host.Config{
		Token: token, DiscordURL: c.DiscordURL, PublicKey: c.PublicKey, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)), Out: os.Stdout,
	})
}

// token is never a flag, as any user of the machine can read those.
func (c discordFlags) token() (string, error) {
	token := os.Getenv("DISCORD_TOKEN")
	if token == "" && c.TokenFile != "" {
		contents, err := os.ReadFile(c.TokenFile)
		if err != nil { // without the path, which may be a token in the wrong variable
			return "", fmt.Errorf("cannot read the file that DISCORD_TOKEN_FILE names: %w", errors.Unwrap(err))
		}
		token = string(contents)
	}
	token = strings.TrimSpace(token)
	if token == "" {
		return "", errors.New("there is no bot token. Copy it from your application's Bot page " +
			"at https://discord.com/developers/applications, and set DISCORD_TOKEN. To try Podium without one, run: podium demo")
	}
	return token, nil
}
