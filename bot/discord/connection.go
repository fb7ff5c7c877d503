package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var (
	errClosed         = errors.New("the gateway closed the connection, or asked for a new one")
	errInvalidSession = errors.New("the session is no longer valid")
	errNotReady       = errors.New("the gateway did not become ready in time")
)

func (s *shard) newSession(ctx context.Context) *discordgo.Session {
	session := s.gateway.client.session(ctx, &request{op: "find the gateway"})
	session.ShouldReconnectOnError, session.SyncEvents = false, true
	session.Identify.Intents = discordgo.IntentsGuilds
	session.ShardID, session.ShardCount = s.id, s.count
	s.resumeURL.Store(nil)
	return session
}

// connect runs one connection to its end. It returns how long that was ready, and why it ended.
func (s *shard) connect(ctx context.Context, session *discordgo.Session) (uptime time.Duration, cause error) {
	g := s.gateway
	link, end := context.WithCancelCause(context.WithoutCancel(ctx))
	defer end(nil)
	socket := &socket{link: link, end: end, silence: g.config.Silence}
	session.Dialer = &websocket.Dialer{NetDial: socket.dial, Proxy: s.route}
	ready, disconnected := make(chan struct{}), make(chan struct{})
	markReady, markDisconnected := sync.OnceFunc(func() { close(ready) }), sync.OnceFunc(func() { close(disconnected) })
	defer session.AddHandler(func(_ *discordgo.Session, event any) {
		switch event := event.(type) {
		case *discordgo.Connect:
			socket.open.Store(true)
		case *discordgo.Disconnect:
			end(errClosed)
			markDisconnected()
		case *discordgo.Event:
			s.receive(event)
			if event.Type == "READY" || event.Type == "RESUMED" {
				markReady()
			}
		}
	})()
	go func() { // Open has no timeout, and deadlocks for good if op 7 or op 11 follows hello
		if err := session.Open(); err != nil {
			end(err)
		}
	}()
	select {
	case <-ready:
	case <-link.Done():
		return 0, context.Cause(link)
	case <-ctx.Done():
		return 0, ctx.Err()
	case <-time.After(g.config.ConnectTimeout):
		return 0, errNotReady
	}

	readyAt := time.Now()
	if g.connected.Add(1) == g.shards.Load() {
		g.markReady()
	}
	select {
	case <-link.Done():
	case <-ctx.Done():
		socket.parting.Store(true) // Close shows the bot as offline at once, and then sleeps
		go session.Close()
		<-link.Done()
	}
	g.connected.Add(-1)
	uptime = max(time.Since(readyAt), 1)
	select {
	case <-disconnected: // only then can it be opened again
	case <-ctx.Done():
	}
	return uptime, context.Cause(link)
}

// route is the dialer's hook for choosing a proxy, and the one place where a
// resume can be sent to resume_gateway_url, which discordgo ignores.
func (s *shard) route(handshake *http.Request) (*url.URL, error) {
	if to := s.resumeURL.Load(); to != nil {
		handshake.Host, handshake.URL.Host, handshake.URL.Path = to.Host, to.Host, strings.TrimSuffix(to.Path, "/")+"/"
	}
	return http.ProxyFromEnvironment(handshake)
}

// receive reads an event's own JSON, since discordgo passes on half of what it cannot decode.
func (s *shard) receive(event *discordgo.Event) {
	config := s.gateway.config
	type server struct {
		ID          string
		Unavailable bool
	}
	var data struct {
		server
		Guilds    []server
		ResumeURL string `json:"resume_gateway_url"`
	}
	read := func() bool { return json.Unmarshal(event.RawData, &data) == nil }
	switch {
	case event.Type == "INTERACTION_CREATE":
		if in, err := decodeInteraction(event.RawData); err != nil {
			s.gateway.client.config.Logger.Error("dropped an interaction", "error", err)
		} else {
			s.dispatcher.dispatch(in)
		}
	case event.Type == "GUILD_CREATE" && config.InServer != nil && read():
		config.InServer(data.ID)
	case event.Type == "GUILD_DELETE" && config.Removed != nil && read() && !data.Unavailable:
		config.Removed(data.ID)
	case event.Type == "READY" && read():
		if to, err := url.Parse(data.ResumeURL); err == nil && to.Host != "" {
			s.resumeURL.Store(to)
		}
		listed := map[string]bool{}
		for _, guild := range data.Guilds {
			listed[guild.ID] = true
		}
		if config.Listed != nil {
			config.Listed(func(id string) bool { return s.serves(id) && !listed[id] })
		}
	}
}

// serves reports whether a server's events come to this shard.
func (s *shard) serves(serverID string) bool {
	id, err := strconv.ParseUint(serverID, 10, 64)
	return err == nil && id>>22%uint64(s.count) == uint64(s.id)
}

// socket is the network connection under a Session. It closes as soon as its link ends.
type socket struct {
	net.Conn
	link          context.Context
	end           context.CancelCauseFunc
	silence       time.Duration
	open, parting atomic.Bool
}

func (k *socket) dial(network, address string) (_ net.Conn, err error) {
	if k.Conn, err = new(net.Dialer).DialContext(k.link, network, address); err != nil {
		return nil, err
	}
	context.AfterFunc(k.link, func() { k.Close() })
	return k, nil
}

// Read gives up on a silent server, which discordgo would wait on for five heartbeats.
func (k *socket) Read(p []byte) (int, error) {
	_ = k.SetReadDeadline(time.Now().Add(k.silence)) // the read reports a closed socket
	n, err := k.Conn.Read(p)
	if err != nil {
		k.end(err)
	}
	return n, err
}

// Write holds back two of discordgo's answers, and ends the link in their place. It answers a close
// with code 1000, after which nothing can be resumed. It answers op 9 with an identify at once,
// however often, and Discord counts them.
func (k *socket) Write(p []byte) (int, error) {
	switch {
	case !k.open.Load() || k.parting.Load():
	case calledBy("CloseWithCode"):
		k.end(errClosed)
	case calledBy("identify"):
		k.end(errInvalidSession)
	}
	if k.link.Err() != nil {
		return 0, net.ErrClosed
	}
	if k.parting.Load() {
		defer k.end(nil)
	}
	return k.Conn.Write(p)
}

// calledBy reports whether a method of discordgo's Session is making this write. The socket lies
// under TLS, so the bytes cannot tell, and discordgo has no hook between a close and its answer.
func calledBy(method string) bool {
	return bytes.Contains(debug.Stack(), []byte("discordgo.(*Session)."+method+"("))
}
