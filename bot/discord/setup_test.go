package discord_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"podium/bot/discord"
	"podium/bot/sandbox"
	"podium/bot/sandbox/openapi"
)

const commands = `[
 {"name": "hello", "description": "d"},
 {"name": "league", "description": "d", "default_member_permissions": "8589934592", "options": [
  {"type": 1, "name": "create", "description": "d", "options": [
   {"type": 3, "name": "name", "description": "d"},
   {"type": 4, "name": "rounds", "description": "d", "autocomplete": true},
   {"type": 3, "name": "player", "description": "d", "autocomplete": true},
   {"type": 5, "name": "force", "description": "d"},
   {"type": 6, "name": "user", "description": "d"},
   {"type": 7, "name": "channel", "description": "d"},
   {"type": 8, "name": "role", "description": "d"},
   {"type": 11, "name": "file", "description": "d"}]}]}]`

var hello = discord.Message{Content: "Hello"}

// world is a client and a sandbox with one server, channel and moderator. At
// the end of a test it checks for violations, and for tokens in logs and errors.
type world struct {
	testing.TB
	box     *sandbox.Sandbox
	client  *discord.Client
	guild   *sandbox.Guild
	channel *sandbox.Channel
	ana     *sandbox.Member
	log     lockedBuffer
	// provokes says that the test means to cause violations.
	provokes bool
}

func newWorld(t testing.TB) *world {
	return newWorldWith(t, sandbox.Config{Unlimited: true}, discord.Config{Unpaced: true})
}

func newWorldWith(t testing.TB, boxConfig sandbox.Config, config discord.Config) *world {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
		boxConfig.Validate = openapi.Reference()
	}
	w := &world{TB: t}
	var err error
	w.box, err = sandbox.Start(boxConfig)
	w.ok(err)
	w.guild = w.box.AddGuild("Friday Magic")
	w.channel = w.guild.AddChannel("league")
	w.ana = w.guild.AddMember("Ana Lima", w.guild.AddRole("Judges", sandbox.ManageEvents))

	config.Token, config.URL = sandbox.Token, w.box.URL()
	config.Logger = slog.New(slog.NewTextHandler(&w.log, nil))
	config.OnError = func(failure *discord.Error) {
		config.Logger.Info("failed", "kind", failure.Kind, "error", failure, "cause", errors.Unwrap(failure))
	}
	w.client, err = discord.New(config)
	w.ok(err)
	t.Cleanup(func() {
		w.client.Close()
		w.box.Close()
		if violations := w.box.Violations(); len(violations) > 0 != w.provokes {
			t.Errorf("violations: %q", violations)
		}
		w.noToken(w.log.String())
	})
	return w
}

func (w *world) noToken(text string) {
	w.Helper()
	if strings.Contains(text, sandbox.Token) || strings.Contains(text, "-secret-") {
		w.Errorf("a token shows in %q", text)
	}
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) fails(err error, kind discord.ErrorKind) discord.Error {
	w.Helper()
	failure, _ := errors.AsType[*discord.Error](err)
	if discord.KindOf(err) != kind {
		w.Fatalf("got %q (%v), want %q", discord.KindOf(err), err, kind)
	}
	return *failure
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(discord.Interaction{})); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func (w *world) send(channelID string, message discord.Message) string {
	w.Helper()
	id, err := w.client.Send(w.Context(), channelID, "", message)
	w.ok(err)
	return id
}

func (w *world) hello() sandbox.Answer {
	w.Helper()
	answer, err := w.typing("/hello")()
	w.ok(err)
	return answer
}

func (w *world) waitFor(condition func() bool) {
	w.Helper()
	w.ok(w.box.WaitFor(w.Context(), condition))
}

func (w *world) register() {
	w.Helper()
	w.ok(w.client.RegisterCommands(w.Context(), sandbox.ApplicationID, []byte(commands)))
}

func (w *world) greet(ctx context.Context, in *discord.Interaction) {
	_ = w.client.Reply(ctx, in, hello) // the member's answer shows a failure
}

// running is a gateway that never sleeps, but notes how long it would have.
type running struct {
	*discord.Gateway
	stop  context.CancelFunc
	wait  func() error
	mu    sync.Mutex
	slept []time.Duration
}

func (w *world) start(config discord.GatewayConfig, handler discord.Handler) *running {
	ctx, stop := context.WithCancel(context.Background())
	r := &running{stop: stop}
	if config.Sleep == nil {
		config.Sleep = func(_ context.Context, d time.Duration) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.slept = append(r.slept, d)
		}
	}
	r.Gateway = w.client.Gateway(config)
	ended := make(chan error, 1)
	go func() { ended <- r.Run(ctx, handler) }()
	r.wait = sync.OnceValue(func() error { return <-ended })
	w.Cleanup(func() {
		stop()
		_ = r.wait() // the tests that care have looked
	})
	return r
}

func (w *world) serve(handler discord.Handler) *running {
	w.register()
	r := w.start(discord.GatewayConfig{}, handler)
	<-r.Ready()
	return r
}

// intercept has the test itself play the handler. Each call of next does act as
// a member, and returns the interaction and a way to wait for the answer.
func (w *world) intercept() (next func(act action) (*discord.Interaction, func() sandbox.Answer)) {
	received := make(chan *discord.Interaction)
	w.serve(func(_ context.Context, in *discord.Interaction) { received <- in })
	return func(act action) (*discord.Interaction, func() sandbox.Answer) {
		w.Helper()
		var answer sandbox.Answer
		ended := make(chan error, 1)
		go func() {
			var err error
			answer, err = act()
			ended <- err
		}()
		select {
		case err := <-ended:
			w.Fatalf("no interaction came: %v", err)
			return nil, nil
		case in := <-received:
			return in, func() sandbox.Answer {
				w.Helper()
				w.ok(<-ended)
				return answer
			}
		}
	}
}

type action func() (sandbox.Answer, error)

func (w *world) typing(line string, files ...sandbox.File) action {
	return func() (sandbox.Answer, error) { return w.ana.Run(w.Context(), w.channel, line, files...) }
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func (r *running) sleeps() []time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.slept
}
