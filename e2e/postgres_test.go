//go:build linux

package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/storage/storagetest"
)

func TestTwoProcessesShareTheWorkWhicheverDies(t *testing.T) {
	address, err := url.Parse(storagetest.Postgres(t))
	w := newTest(t, sandbox.Config{})
	w.check(err)
	if _, given := address.User.Password(); !given {
		address.User = url.UserPassword(address.User.Username(), password)
	}
	w.env["PODIUM_DATABASE"], w.env["DISCORD_PUBLIC_KEY"] = address.String(), w.box.PublicKey()
	balance := func(processes ...*process) {
		var urls []string
		for _, p := range processes {
			urls = append(urls, p.address+"/interactions")
		}
		w.box.DeliverTo(urls...)
	}

	sender := w.serve()
	balance(sender)
	clubs := []*club{w.newClub(4).found("preset:swiss")}
	sender.drain() // so it is the one that sends
	other := w.serve()
	balance(sender, other)
	clubs = append(clubs, w.newClub(5).found("preset:swiss"), w.newClub(7).found("preset:mmta"))
	for _, c := range clubs {
		c.schedule()
		c.run(c.moderator, "/league set setting:threads value:off")
		c.run(c.moderator, "/pair")
	}

	// deadline has every table report, and the round end in a moment.
	round := 1
	deadline := func(beforehand func()) {
		for _, c := range clubs {
			c.reportRound()
		}
		sender.drain() // or late pairings would earn the players a longer round
		beforehand()
		at := time.Now().Add(time.Second)
		for _, c := range clubs {
			c.edit(endRoundAt(at))
		}
		round++
	}
	awaitPairings := func(clubs ...*club) {
		t.Helper()
		for _, c := range clubs {
			_, err := c.awaitPost(t.Context(), pairingsOf(round))
			w.check(err)
		}
	}

	deadline(func() {})
	awaitPairings(clubs[0])
	other.kill()
	awaitPairings(clubs...)
	other = w.serve()
	balance(sender, other)

	// The sender dies between posting a message and recording it, and then so does its heir.
	for range 2 {
		sent := 0
		deadline(func() {
			sent = len(clubs[0].channel.Messages(nil))
			w.box.Inject(sandbox.Fault{Route: sandbox.SendMessage, ChannelID: clubs[0].channel.ID, After: true, Hang: true})
		})
		w.await("the next round", func() bool { return w.count("SELECT max(id) FROM rounds") == round })
		w.await("the post that hangs", func() bool { return len(clubs[0].channel.Messages(nil)) > sent })
		sender.kill()
		awaitPairings(clubs...)
		sender, other = other, w.serve()
		balance(sender, other)
	}

	sender.drain()
	for _, c := range clubs {
		l := c.league()
		if len(l.Rounds()) != round {
			t.Errorf("%d rounds were paired, want %d", len(l.Rounds()), round)
		}
		c.checkRounds(l)
		c.checkPosts(l)
	}
	unsigned, err := http.Post(other.address+"/interactions", "application/json", strings.NewReader(`{"type":1}`))
	w.check(err)
	defer unsigned.Body.Close()
	if unsigned.StatusCode != http.StatusUnauthorized || w.box.Counters().Connections != 0 {
		t.Errorf("an unsigned request got %s, and the gateway had %d connections", unsigned.Status, w.box.Counters().Connections)
	}
	sender.stop()
	other.stop()
}
