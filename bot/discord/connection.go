package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
)

// rawPrefix goes before the name of each event, so that discordgo takes it for
// one that it does not know and hands it over undecoded.
const rawPrefix = "RAW_"

var (
	errReconnect      = errors.New("asked to reconnect")
	errInvalidSession = errors.New("the session is no longer valid")
	errNotReady       = errors.New("the gateway did not become ready in time")
)

// gatewaySession is what a later connection needs in order to resume.
type gatewaySession struct {
	mu       sync.Mutex
	id, url  string
	sequence int64
}

func (s *gatewaySession) state() (id, url string, sequence int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.id, s.url, s.sequence
}

func (s *gatewaySession) resumable() bool {
	id, _, _ := s.state()
	return id != ""
}

func (s *gatewaySession) note(event *discordgo.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sequence = max(s.sequence, event.Sequence)
	if event.Type == rawPrefix+"READY" {
		var ready struct {
			ID  string `json:"session_id"`
			URL string `json:"resume_gateway_url"`
		}
		_ = json.Unmarshal(event.RawData, &ready) // without an id the next connection identifies
		s.id, s.url = ready.ID, ready.URL
	}
}

// connect runs one connection to its end. It returns how long that was ready,
// and why it ended.
//
// discordgo identifies, heartbeats and dispatches, on a Session used only once.
// It talks to the socket through a relay, which withholds what it mishandles:
//   - op 7 or op 11 straight after hello deadlocks Open for good;
//   - op 9 makes it identify again at once, without limit;
//   - it hides close codes, and answers any error with the close code 1000,
//     which destroys the session, and then a one-second sleep;
//   - it decodes every event, fails on newer ones and panics on a null server;
//   - it never times out a silent server, and ignores resume_gateway_url.
func (s *shard) connect(ctx context.Context, session *gatewaySession) (uptime time.Duration, cause error) {
	g := s.gateway
	link, end := context.WithCancelCause(ctx)
	defer end(nil)
	deadline := time.AfterFunc(g.config.ConnectTimeout, func() { end(errNotReady) })
	defer deadline.Stop()

	_, resumeURL, _ := session.state()
	address := strings.TrimSuffix(cmp.Or(resumeURL, s.plan.URL), "/") + "/?encoding=json&v=" + discordgo.APIVersion
	socket, err := dialGateway(link, address)
	if err != nil {
		return 0, err
	}
	defer socket.Close()
	socket.SetCloseHandler(func(int, string) error { return nil }) // echoing 1000 or 1001 would end the session

	ready := make(chan struct{})
	library := s.library(session, sync.OnceFunc(func() { close(ready) }))
	local, err := openOnPipe(link, library)
	if err != nil {
		return 0, err
	}
	defer local.Close()
	go func() { end(relayIn(socket, local)) }()
	go func() { end(relayOut(local, socket, session, library.Token)) }()

	select {
	case <-link.Done():
		return 0, context.Cause(link)
	case <-ready:
	}
	deadline.Stop()
	readyAt := time.Now()
	if g.connected.Add(1) == g.shards.Load() {
		g.markReady()
	}
	defer g.connected.Add(-1)
	<-link.Done()
	if ctx.Err() != nil { // a normal close shows the bot as offline at once
		goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
		_ = socket.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second))
	}
	return max(time.Since(readyAt), 1), context.Cause(link)
}

// dialGateway gives up as soon as ctx ends, even in the middle of the handshake.
func dialGateway(ctx context.Context, address string) (*websocket.Conn, error) {
	keep := func() bool { return false }
	dialer := websocket.Dialer{
		Proxy: http.ProxyFromEnvironment,
		NetDialContext: func(ctx context.Context, network, host string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, host)
			if err == nil {
				keep = context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	socket, _, err := dialer.DialContext(ctx, address, nil)
	keep()
	return socket, err
}

func (s *shard) library(session *gatewaySession, ready func()) *discordgo.Session {
	client := s.gateway.client
	library := newSession(client.session.Token)
	library.ShouldReconnectOnError = false // its own loop retries fatal codes and cannot be stopped
	library.SyncEvents = true
	library.Compress = false // the relay reads the frames
	library.Identify.Intents = discordgo.IntentsGuilds
	library.ShardID, library.ShardCount = s.id, s.plan.Shards
	library.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		session.note(event)
		switch event.Type {
		case rawPrefix + "READY", rawPrefix + "RESUMED":
			ready()
		case rawPrefix + "INTERACTION_CREATE":
			in, err := decodeInteraction(event.RawData)
			if err != nil {
				client.logger.Error("dropped an interaction", "error", err)
				return
			}
			s.dispatcher.dispatch(in)
		}
	})
	return library
}

// relayIn passes Discord's frames to the library until the connection has to end.
func relayIn(socket, local *websocket.Conn) error {
	var silence time.Duration // the longest that a live connection says nothing
	opened := false           // the library's Open has had the dispatch that it waits for
	for {
		_, data, err := socket.ReadMessage()
		if err != nil {
			return err
		}
		var frame struct {
			Op       *int            `json:"op"`
			Data     json.RawMessage `json:"d"`
			Event    string          `json:"t"`
			Sequence int64           `json:"s"`
		}
		if err := json.Unmarshal(data, &frame); err != nil || frame.Op == nil {
			return errors.New("the gateway sent an unreadable frame")
		}
		switch *frame.Op {
		case opReconnect:
			return errReconnect
		case opInvalidSession:
			if string(frame.Data) == "true" { // it can be resumed
				return errReconnect
			}
			return errInvalidSession
		case opHello:
			var hello struct {
				Interval time.Duration `json:"heartbeat_interval"`
			}
			if err := json.Unmarshal(frame.Data, &hello); err != nil || hello.Interval <= 0 {
				return errors.New("the gateway's hello has no heartbeat interval")
			}
			silence = hello.Interval * time.Millisecond * 3 / 2 // every heartbeat is acknowledged
		case opDispatch:
			opened = true
			data = fmt.Appendf(nil, `{"op":0,"s":%d,"t":%q,"d":%s}`, frame.Sequence, rawPrefix+frame.Event, cmp.Or(string(frame.Data), "null"))
		default:
			if !opened {
				continue
			}
		}
		if opened {
			_ = socket.SetReadDeadline(time.Now().Add(silence)) // the read reports a closed socket
		}
		if err := local.WriteMessage(websocket.TextMessage, data); err != nil {
			return fmt.Errorf("discordgo stopped reading: %w", err)
		}
	}
}

// relayOut passes the library's frames to Discord, except its close. A Session
// cannot be given another's place, so its identify becomes a resume here.
func relayOut(local, socket *websocket.Conn, session *gatewaySession, token string) error {
	for first := true; ; first = false {
		_, data, err := local.ReadMessage()
		if err != nil {
			// Not wrapped: the library's close code must not pass for Discord's.
			return errors.New("discordgo hung up: " + err.Error())
		}
		// A failed write is for relayIn to report, with the close code if one came.
		if id, _, sequence := session.state(); first && id != "" {
			_ = socket.WriteJSON(map[string]any{
				"op": opResume, "d": map[string]any{"token": token, "session_id": id, "seq": sequence},
			})
		} else {
			_ = socket.WriteMessage(websocket.TextMessage, data)
		}
	}
}
