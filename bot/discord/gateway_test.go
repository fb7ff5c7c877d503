package discord_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

func (w *world) sessions() [2]int {
	counters := w.box.Counters()
	return [2]int{counters.Identifies, counters.Resumes}
}

// discordgo would answer each close frame with 1000, which ends the session.
func TestAnInteractionDuringAShortGapIsReplayed(t *testing.T) {
	for name, disruption := range map[string]sandbox.Disruption{
		"dropped socket": sandbox.DropSocket, "op 7": sandbox.Reconnect,
		"going away": sandbox.CloseCode(1001), "unknown error": sandbox.CloseCode(4000), "rate limited": sandbox.CloseCode(4008),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorldAt(t, new(clock), new(clock))
			w.serve(w.greet)
			w.box.Disrupt(disruption)
			same(t, w.hello().Message.Content, "Hello")
			same(t, w.sessions(), [2]int{1, 1})
		})
	}
}

func TestALostSessionIsReplaced(t *testing.T) {
	for _, disruption := range []sandbox.Disruption{sandbox.InvalidSession, sandbox.CloseCode(4007), sandbox.CloseCode(4009)} {
		t.Run(fmt.Sprint(disruption), func(t *testing.T) {
			w := newWorld(t)
			w.serve(w.greet)
			w.box.Disrupt(disruption)
			w.waitFor(w.box.Connected)
			w.hello()
			same(t, w.sessions(), [2]int{2, 0})
			same(t, w.box.Counters().Connections, 2)
		})
	}
}

// Op 7 and op 11 deadlock discordgo's Open, and silence hangs it.
func TestAnyFrameMayFollowHello(t *testing.T) {
	for name, disruption := range map[string]sandbox.Disruption{
		"op 1": sandbox.AskHeartbeat, "op 7": sandbox.Reconnect, "op 9": sandbox.InvalidSession,
		"op 11": sandbox.StrayAck, "drop": sandbox.DropSocket, "silence": sandbox.Silence,
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.register()
			w.box.DisruptNext(disruption)
			<-w.start(discord.GatewayConfig{ConnectTimeout: 500 * time.Millisecond}, w.greet).Ready()
			w.hello()
		})
	}
}

func TestSilenceIsNoticed(t *testing.T) {
	w := newWorldAt(t, new(clock), new(clock))
	w.register()
	<-w.start(discord.GatewayConfig{Silence: 500 * time.Millisecond}, w.greet).Ready()
	w.box.Disrupt(sandbox.Silence)
	w.hello()
	same(t, w.sessions()[1] > 0, true)
}

func TestASessionThatWillNotResumeIsGivenUp(t *testing.T) {
	w := newWorld(t)
	w.serve(w.greet)
	w.box.DisruptNext(sandbox.DropSocket)
	w.box.Disrupt(sandbox.DropSocket)
	w.waitFor(w.box.Connected)
	same(t, w.sessions(), [2]int{2, 0})
}

func TestEndlessFailureStaysUnderTheDailyIdentifies(t *testing.T) {
	w := newWorld(t)
	w.box.DisruptNext(slices.Repeat([]sandbox.Disruption{sandbox.InvalidSession}, 24)...)
	w.serve(w.greet)
	var waits []time.Duration
	for line := range strings.Lines(w.log.String()) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), "retry_in=")
		wait, err := time.ParseDuration(text)
		w.ok(err)
		waits = append(waits, wait)
	}
	if len(waits) != 12 || waits[0] != 0 || !slices.IsSorted(waits[:8]) || 2*24*time.Hour/slices.Min(waits[8:]) >= 1000 {
		t.Errorf("waits: %v", waits)
	}
	same(t, w.sessions()[0], 25)                              // discordgo gets to try twice on a connection, and no more
	same(t, w.box.Counters().ByRoute[sandbox.GetGateway], 13) // the allowance was checked each time
}

func TestFatalClosesEndWithAdvice(t *testing.T) {
	for code, advice := range map[int]string{
		4004: "DISCORD_TOKEN", 4010: "restart", 4011: "restart", 4012: "update", 4013: "update", 4014: "Bot page",
	} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			w := newWorld(t)
			w.box.DisruptNext(sandbox.CloseCode(code))
			atStart := w.start(discord.GatewayConfig{}, w.greet).wait()
			later := w.serve(w.greet)
			w.box.DisruptNext(sandbox.CloseCode(code))
			w.box.Disrupt(sandbox.InvalidSession)
			for _, err := range []error{atStart, later.wait()} {
				same(t, strings.Contains(fmt.Sprint(err), advice), true)
			}
			same(t, w.box.Counters().Connections, 3)
		})
	}
}

func TestStartingOutlastsAnOutageButNotABadToken(t *testing.T) {
	w := newWorld(t)
	w.box.Inject(sandbox.Fault{Route: sandbox.GetGateway, Status: 503, Times: 3})
	first := w.serve(w.greet)
	same(t, len(first.sleeps()), 3)
	w.box.RevokeToken()
	w.fails(first.wait(), discord.BadToken)
	w.fails(w.start(discord.GatewayConfig{}, w.greet).wait(), discord.BadToken)
}

func TestAnAddressThatIsNotDiscords(t *testing.T) {
	err := stub(t, http.NotFound).Gateway(discord.GatewayConfig{}).Run(t.Context(), nil)
	same(t, strings.Contains(fmt.Sprint(err), "PODIUM_DISCORD_URL"), true)
}

func TestNoIdentifyIsSpentWhenTheDaysAreUsedUp(t *testing.T) {
	client := stub(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"shards": 1, "session_start_limit": {"total": 1000, "remaining": 1, "reset_after": 3600000}}`)
	})
	ctx, stop := context.WithCancel(t.Context())
	var waited time.Duration
	err := client.Gateway(discord.GatewayConfig{Sleep: func(_ context.Context, d time.Duration) { waited = d; stop() }}).Run(ctx, nil)
	same(t, fmt.Sprint(waited, err), "1h0m0s <nil>")
}

func TestEveryShardIsServedAndMoreAreAdded(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true, Shards: 3}, discord.Config{Unpaced: true})
	gateway := w.serve(w.greet)
	w.ok(gateway.Health())
	if sleeps := gateway.sleeps(); len(sleeps) != 2 || slices.Max(sleeps) < 10*time.Second {
		t.Errorf("identifies are not spaced out: %v", sleeps)
	}
	for _, shards := range []int{3, 5} {
		if shards == 5 {
			w.box.SetShards(shards)
		}
		for range 20 {
			guild := w.box.AddGuild("Guild")
			_, err := guild.AddMember("Bo").Run(t.Context(), guild.AddChannel("league"), "/hello")
			w.ok(err)
		}
	}
	w.waitFor(w.box.Connected)
}

func TestHealthFollowsTheConnection(t *testing.T) {
	w := newWorld(t)
	asleep := make(chan struct{})
	gateway := w.start(discord.GatewayConfig{Sleep: func(ctx context.Context, _ time.Duration) {
		close(asleep)
		<-ctx.Done()
	}}, w.greet)
	<-gateway.Ready()
	w.ok(gateway.Health())
	w.box.Disrupt(sandbox.InvalidSession)
	<-asleep
	same(t, fmt.Sprint(gateway.Health()), "0 of 1 gateway shards are connected")
	gateway.stop()
	w.ok(gateway.wait())
	same(t, w.box.Counters().Connections, 1)
}

func TestARepeatedEventIsHandledOnce(t *testing.T) {
	w := newWorld(t)
	var handled atomic.Int64
	gateway := w.serve(func(ctx context.Context, in *discord.Interaction) {
		handled.Add(1)
		w.greet(ctx, in)
	})
	w.box.RepeatEvents(1)
	w.hello()
	w.hello()
	gateway.stop()
	w.ok(gateway.wait())
	same(t, handled.Load(), 2)
}

func TestAPanicIsLoggedAndSurvived(t *testing.T) {
	w := newWorld(t)
	gateway := w.serve(func(ctx context.Context, in *discord.Interaction) {
		w.greet(ctx, in)
		panic(*in)
	})
	w.hello()
	w.hello()
	gateway.stop()
	w.ok(gateway.wait())
	same(t, strings.Count(w.log.String(), "handler panicked"), 2)
}

func TestShutdownFinishesWorkInHand(t *testing.T) {
	w := newWorld(t)
	stop := make(chan context.CancelFunc, 1)
	gateway := w.serve(func(ctx context.Context, in *discord.Interaction) {
		(<-stop)()
		if w.box.WaitFor(ctx, func() bool { return !w.box.Connected() }) == nil {
			w.greet(ctx, in)
		}
	})
	stop <- gateway.stop
	go func() { _, _ = w.typing("/hello")() }() // the channel shows the outcome
	w.ok(gateway.wait())
	same(t, len(w.channel.Messages(w.ana)), 1)
}

func TestShutdownInterruptsAHandshake(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	client := stub(t, func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			fmt.Fprintf(w, `{"url": "ws://%s"}`, r.Host)
			return
		}
		stop()
		<-r.Context().Done()
	})
	if err := client.Gateway(discord.GatewayConfig{ConnectTimeout: time.Hour}).Run(ctx, nil); err != nil {
		t.Error(err)
	}
}

// These are events that discordgo fails to decode, and logs with their tokens.
func TestEventsNewerThanTheLibrary(t *testing.T) {
	var library lockedBuffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&library)
	identify := make(chan string, 1)
	client := stub(t, func(w http.ResponseWriter, r *http.Request) {
		socket, err := (&websocket.Upgrader{Error: func(http.ResponseWriter, *http.Request, int, error) {
			fmt.Fprintf(w, `{"url": "ws://%s"}`, r.Host)
		}}).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer socket.Close()
		_ = socket.WriteMessage(websocket.TextMessage, []byte(`{"op": 10, "d": {"heartbeat_interval": 40000}}`))
		_, first, err := socket.ReadMessage()
		identify <- string(first)
		for i, event := range []string{
			`"READY", "d": {"session_id": "s", "guilds": [{"id": 1}]}`,
			`"GUILD_CREATE", "d": {"id": "1", "roles": [{"permissions": "1180591620717411305472"}]}`,
			`"BRAND_NEW", "d": {"token": "1-secret-"}`,
			`"INTERACTION_CREATE", "d": {"id": "1", "token": "1-secret-", "type": 5, "user": {"id": "2", "username": "bo"},
			  "app_permissions": "1180591620717411305472", "message": {"id": "3", "components": [{"type": 17}]},
			  "data": {"custom_id": "form", "components": [{"type": 18, "component": {"type": 4, "custom_id": "zone", "value": "UTC"}}]}}`,
		} {
			_ = socket.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op": 0, "s": %d, "t": %s}`, i+1, event))
		}
		for err == nil {
			_, _, err = socket.ReadMessage()
		}
	})
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	got := new(discord.Interaction)
	if err := client.Gateway(discord.GatewayConfig{}).Run(ctx, func(_ context.Context, in *discord.Interaction) { got = in; stop() }); err != nil {
		t.Fatal(err)
	}
	same(t, got, &discord.Interaction{
		ID: "1", Kind: discord.ModalSubmit, Received: got.Received, Caller: discord.User{ID: "2", Name: "bo", Username: "bo"},
		AppPermissions: discord.SendMessages, AttachmentLimit: discord.MaxFileSize,
		CustomID: "form", Fields: map[string]string{"zone": "UTC"}, MessageID: "3",
	})
	same(t, strings.Contains(<-identify, `"intents":1}`), true)
	same(t, library.String(), "")
}
