package bot_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"podium/bot/rig"
	"podium/bot/sandbox"
	"podium/league"
)

// halfReported is a round over HTTP in which one table has a result, so that a deadline would forfeit the other.
func halfReported(t *testing.T) *world {
	t.Parallel()
	w := newWorld(t, func(config *rig.Config) { config.OverHTTP = true })
	w.run("Mod", "/league create name:Winter preset:swiss")
	w.register(4, "P%02d")
	w.run("Mod", "/league schedule pairings:mon 19:00 timezone:UTC")
	w.check(w.AdvanceTo(w.ctx, start.Add(7*time.Hour)))
	w.play("P01")
	w.posts()
	return w
}

func TestOverHTTPNobodyForfeitsWhileTheBotIsOutOfTheServer(t *testing.T) {
	w := halfReported(t)
	w.here.Guild.RemoveBot()
	w.check(w.AdvanceTo(w.ctx, start.Add(500*time.Hour)))
	w.here.Guild.RestoreBot()
	w.check(w.AdvanceTo(w.ctx, w.Now().Add(time.Minute)))
	w.read(func(l *league.League) {
		if l.LastRound() != 1 || !l.Round(1).Open {
			t.Errorf("round 1 was closed, and the league is in round %d", l.LastRound())
		}
	})
	if posts := w.posts(); !strings.Contains(posts, "I was offline over the deadline") {
		t.Errorf("the posts after its return are:\n%s", posts)
	}
}

func TestAListOfServersThatFailsStopsNoLeague(t *testing.T) {
	w := halfReported(t)
	w.Box.Inject(sandbox.Fault{Route: sandbox.ListGuilds, Status: http.StatusServiceUnavailable, Times: -1})
	w.check(w.AdvanceTo(w.ctx, start.Add(176*time.Hour)))
	if posts := w.posts(); !strings.Contains(posts, "Round 2") {
		t.Errorf("the posts after the deadline are:\n%s", posts)
	}
}
