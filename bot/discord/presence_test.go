package discord_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

// clock stands still until it is moved.
type clock struct{ atomic.Int64 }

func (c *clock) now() time.Time {
	return time.Date(2027, 1, 4, 19, 0, 0, 0, time.UTC).Add(time.Duration(c.Load()))
}

func (c *clock) move(by time.Duration) { c.Add(int64(by)) }

func newWorldAt(t *testing.T, discords, hosts *clock) *world {
	return newWorldWith(t, sandbox.Config{Unlimited: true, Now: discords.now}, discord.Config{Unpaced: true, Now: hosts.now})
}

func TestAnInteractionThatDiedInAGapIsNotCarriedOut(t *testing.T) {
	for _, offset := range []time.Duration{0, time.Hour, -time.Hour} {
		t.Run(offset.String(), func(t *testing.T) {
			var discords, hosts clock
			hosts.move(offset)
			w := newWorldAt(t, &discords, &hosts)
			w.register()
			var handled atomic.Int64
			held, release := make(chan struct{}), make(chan struct{})
			gateway := w.start(discord.GatewayConfig{Removed: func(string) { close(held); <-release }}, func(ctx context.Context, in *discord.Interaction) {
				handled.Add(1)
				w.greet(ctx, in)
			})
			<-gateway.Ready()
			w.hello()

			w.box.AddGuild("Other").RemoveBot() // which holds back the events after it
			<-held
			impatient, giveUp := context.WithCancel(t.Context())
			giveUp()
			_, _ = w.ana.Run(impatient, w.channel, "/hello") // she sees it fail
			discords.move(10 * time.Second)
			hosts.move(10 * time.Second)
			close(release)
			w.hello()

			w.waitFor(func() bool { return w.box.Counters().ByRoute[sandbox.FindGateway] == 2 })
			gateway.stop()
			w.ok(gateway.wait())
			same(t, handled.Load(), 2)
			same(t, strings.Count(w.log.String(), "too late"), 1)
		})
	}
}

func TestAHostsClockThatJumpsLosesNoInteraction(t *testing.T) {
	var discords, hosts clock
	w := newWorldAt(t, &discords, &hosts)
	w.serve(w.greet)
	for _, jump := range []time.Duration{0, time.Hour, 0, -2 * time.Hour, 0} {
		hosts.move(jump)
		w.hello()
	}
	same(t, w.box.Counters().ByRoute[sandbox.FindGateway], 2) // to connect, and once to read the time
}

func TestTheServersThatTheBotIsIn(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true, Shards: 2}, discord.Config{Unpaced: true})
	guilds := []*sandbox.Guild{w.guild, w.box.AddGuild("Stays"), w.box.AddGuild("Stays too"), w.box.AddGuild("Left")}
	guilds[3].RemoveBot()
	heard := make(chan string, 100)
	note := func(what string) func(string) {
		return func(id string) {
			for _, guild := range guilds {
				if guild.ID == id {
					heard <- what + guild.Name
				}
			}
		}
	}
	expect := func(want ...string) {
		t.Helper()
		w.ok(w.box.Heard(t.Context()))
		var got []string
		for len(heard) > 0 {
			got = append(got, <-heard)
		}
		slices.Sort(got)
		same(t, got, want)
	}
	<-w.start(discord.GatewayConfig{InServer: note("in "), Removed: note("removed from "), Listed: func(absent func(string) bool) {
		for _, guild := range guilds {
			if absent(guild.ID) {
				note("absent from ")(guild.ID)
			}
		}
	}}, w.greet).Ready()
	expect("absent from Left", "in Friday Magic", "in Stays", "in Stays too")
	w.guild.Outage()
	expect("in Friday Magic")
	w.guild.RemoveBot()
	expect("removed from Friday Magic")
	w.guild.RestoreBot()
	expect("in Friday Magic")
}
