package main

import (
	"context"

	"podium/bot/host"
)

type checkCommand struct {
	Channel string       `required:"" placeholder:"ID" help:"The channel to try. With Discord's Developer Mode on, right-click it and choose Copy Channel ID."`
	Member  string       `placeholder:"ID" help:"Someone to ping in the trial thread, to see that a mention lets players in."`
	Discord discordFlags `embed:""`
}

func (c checkCommand) Run() error {
	return c.Discord.run(func(ctx context.Context, config host.Config) error {
		return host.Check(ctx, config, c.Channel, c.Member)
	})
}
