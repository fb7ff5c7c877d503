package main

import (
	"context"
	"errors"
	"fmt"

	"podium/league"
	"podium/league/phrase"
	"podium/storage"
)

type forgetCommand struct {
	Server   string `required:"" placeholder:"ID" help:"The server whose leagues, logs and time zones to erase for good."`
	Database string `env:"PODIUM_DATABASE" default:"podium.db" help:"The SQLite file, or a postgres:// URL."`
}

func (c forgetCommand) Run() error {
	if !league.IsAccount(c.Server) {
		return errors.New("--server must be a server's ID, which is all digits; in Discord's developer mode, use Copy Server ID")
	}
	if err := storage.CheckExists(c.Database); err != nil {
		return err
	}
	store, err := storage.Open(context.Background(), c.Database)
	if err != nil {
		return err
	}
	leagues, err := store.ForgetServer(context.Background(), c.Server)
	if err := errors.Join(err, store.Close()); err != nil {
		return err
	}
	_, err = fmt.Println(phrase.Say("Erased all that was stored for server %s: %s {league|leagues}. Backups still hold their copies.",
		c.Server, leagues))
	return err
}
