package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"podium/storage"
)

type backupCommand struct {
	File     string `arg:"" help:"Where to write the copy. It must not exist yet."`
	Database string `env:"PODIUM_DATABASE" default:"podium.db" help:"The SQLite file to copy."`
}

func (c backupCommand) Run() error {
	// An interrupted backup removes its unfinished file.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := storage.Backup(ctx, c.Database, c.File); err != nil {
		return err
	}
	_, err := fmt.Printf("Copied %s to %s.\n", c.Database, c.File)
	return err
}
