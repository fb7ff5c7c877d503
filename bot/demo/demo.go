// Package demo lets one try Podium in a browser: the real bot on a stand-in for Discord, with
// sample players and a simulated clock.
//
// It holds no league logic. Everyone in it types the bot's commands and presses its buttons.
package demo

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"

	"podium/bot/rig"
	"podium/bot/sandbox"
)

// Demo is a server in mid-season, and the page that shows it.
type Demo struct {
	folder string

	mu         sync.Mutex // held for each request, as the rig does one thing at a time
	rig        *rig.Rig
	guild      *sandbox.Guild
	moderator  *sandbox.Member
	organisers *sandbox.Role     // the moderator's
	samples    []*sandbox.Member // a visitor begins as the first
	luck       *rand.Rand
	commands   map[string]string         // the command that each reply answers, by message ID
	forms      map[string]*sandbox.Modal // the open form, by member ID
	read       map[bookmark]int          // how many posts have been shown
}

type bookmark struct{ member, channel string }

// Start plays the sample leagues up to about today, in a database that Close removes.
// Address is the URL at which Handler will be served, for the links to shared pages.
func Start(ctx context.Context, address string, today time.Time, log *slog.Logger) (*Demo, error) {
	folder, err := os.MkdirTemp("", "podium-demo-")
	if err != nil {
		return nil, err
	}
	d := &Demo{
		folder: folder, luck: rand.New(rand.NewPCG(1, 2)),
		commands: map[string]string{}, forms: map[string]*sandbox.Modal{}, read: map[bookmark]int{},
	}
	d.rig, err = rig.Start(ctx, rig.Config{
		Database: filepath.Join(folder, "podium.db"), Start: seasonStart(today), Log: log, PublicURL: address,
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	if err := d.playToMidSeason(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot play the sample leagues: %w", err), d.Close())
	}
	return d, nil
}

// Close stops the bot and removes its database.
func (d *Demo) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return errors.Join(d.rig.Close(), os.RemoveAll(d.folder))
}
