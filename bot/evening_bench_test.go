package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"podium/bot"
	"podium/bot/discord"
	"podium/bot/sandbox"
	"podium/league"
	"podium/league/manage"
	"podium/league/roster"
	"podium/league/rules/settings"
	"podium/storage"
)

// BenchmarkEveningPairing runs in real time with Discord's rate limits on. Its figure is the longest
// wait, from the scheduled second of round 1, until the last player has been pinged with their table.
func BenchmarkEveningPairing(b *testing.B) {
	for _, c := range []struct {
		name, preset     string
		players, threads int
	}{
		{"128 in matches", "swiss", 128, 50},
		{"128 in pods", "topdeck", 128, 50},
		{"32 in threads", "swiss", 32, 50},
		{"32 as threads run out", "swiss", 32, 5},
	} {
		b.Run(c.name, func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				longest = max(longest, timeToTell(b, c.preset, c.players, c.threads))
			}
			b.ReportMetric(longest.Seconds(), "s-until-all-told")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func timeToTell(b *testing.B, preset string, count, threads int) time.Duration {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	begins := time.Date(2027, time.January, 8, 19, 0, 0, 0, time.UTC)
	shift := time.Until(begins.Add(-2 * time.Second))
	now := func() time.Time { return time.Now().Add(shift) }

	box, err := sandbox.Start(sandbox.Config{Now: now})
	check(err)
	defer box.Close()
	box.SetQuota(sandbox.NewThreads, threads)
	guild := box.AddGuild("Home")
	players := make([]*sandbox.Member, count)
	for i := range players {
		players[i] = guild.AddMember(fmt.Sprintf("Player with a long name %03d", i+1))
	}

	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	log := slog.New(slog.DiscardHandler)
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: box.URL(), Logger: log, Now: now})
	check(err)
	defer client.Close()
	store, err := storage.Open(ctx, filepath.Join(b.TempDir(), "podium.db"))
	check(err)
	defer func() { check(store.Close()) }()

	rules, err := settings.New(preset)
	check(err)
	rules, err = rules.With(settings.Assignment{Key: "round-minutes", Value: "50"}, settings.Assignment{Key: "check-in", Value: "off"})
	check(err)
	evening := league.New(league.Header{Server: guild.ID, Channel: guild.AddChannel("league").ID, Name: "Friday", Seed: 1}, rules)
	_, err = store.Create(ctx, storage.Write{Now: begins.Add(-time.Minute)}, evening, func(e *league.Edit) error {
		check(manage.Found(e))
		for _, p := range players {
			_, err := roster.AddPlayer(e, league.Member{Account: p.ID, Name: p.Name})
			check(err)
		}
		return manage.Schedule(e, manage.ScheduleChange{Pairings: "fri 19:00", Zone: "UTC"})
	})
	check(err)

	var running sync.WaitGroup
	defer func() { stop(); running.Wait() }()
	podium := bot.New(bot.Config{Store: store, Discord: client, Log: log, Now: now, MergeTime: bot.DefaultMergeTime})
	running.Go(func() { podium.Run(ctx, func() error { return nil }) })
	check(box.WaitFor(ctx, func() bool {
		return !slices.ContainsFunc(players, func(p *sandbox.Member) bool { return p.Pings() == 0 })
	}))
	if violations := box.Violations(); len(violations) > 0 {
		b.Fatal(violations)
	}
	return now().Sub(begins)
}
