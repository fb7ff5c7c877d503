package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11

	closeUnknownOp        = 4001
	closeUndecodable      = 4002
	closeBadToken         = 4004
	closeAlreadyIn        = 4005
	closeBadSequence      = 4007
	closeRateLimited      = 4008
	closeBadShard         = 4010
	closeShardingRequired = 4011
	closeIntentsDenied    = 4014

	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	identifiesPerDay  = 1000
	identifyInterval  = 5 * time.Second
	// backlog is how many events a session can replay, and a socket can lag.
	backlog = 4096
)

// gateway is the state of the WebSocket side.
type gateway struct {
	shards       []*session // the newest session of each, or nil
	sockets      map[*socket]bool
	upcoming     []Disruption
	lastIdentify time.Time
}

func newGateway(shards int) gateway {
	return gateway{shards: make([]*session, shards), sockets: map[*socket]bool{}}
}

func (g *gateway) shardOf(guild *Guild) int {
	id, _ := strconv.ParseUint(guild.ID, 10, 64) // the sandbox made it
	return int(id / idMillisecond % uint64(len(g.shards)))
}

func (g *gateway) sessionOf(guild *Guild) *session { return g.shards[g.shardOf(guild)] }

func (g *gateway) forget(old *session) {
	if index := slices.Index(g.shards, old); index >= 0 {
		g.shards[index] = nil
	}
}

// session outlives its sockets, and keeps the latest events for a resume.
type session struct {
	id       string
	sequence int
	events   [][]byte
	socket   *socket // nil between connections
}

func (s *session) dispatch(event string, data []byte) {
	s.sequence++
	frame := fmt.Appendf(nil, `{"op":0,"s":%d,"t":%q,"d":%s}`, s.sequence, event, data)
	s.events = append(s.events[max(0, len(s.events)+1-backlog):], frame)
	if s.socket != nil {
		s.socket.queue(websocket.TextMessage, frame)
	}
}

// socket is one connection. Its frames are written outside the sandbox's lock.
type socket struct {
	conn         *websocket.Conn
	out          chan outgoing
	session      *session
	muted        bool
	pings, pongs int
}

type outgoing struct {
	kind int
	data []byte
}

func (k *socket) queue(kind int, data []byte) {
	select {
	case k.out <- outgoing{kind, data}:
	default:
		k.conn.Close() // the bot has stopped reading
	}
}

func (k *socket) send(op int, data any) {
	if !k.muted {
		k.queue(websocket.TextMessage, mustJSON(object{"op": op, "d": data}))
	}
}

// mute stops all traffic but for what is queued; events wait for a resume.
func (k *socket) mute() {
	k.muted = true
	if k.session != nil && k.session.socket == k {
		k.session.socket = nil
	}
}

func (s *Sandbox) closeSocket(k *socket, code int) {
	if code == closeBadToken || code >= closeBadSequence && code != closeRateLimited {
		s.gateway.forget(k.session)
	}
	k.queue(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
	k.mute()
}

// Connected reports whether the bot is listening on every shard.
func (s *Sandbox) Connected() bool {
	defer s.read()()
	return !slices.ContainsFunc(s.gateway.shards, func(shard *session) bool { return shard == nil || shard.socket == nil })
}

// Heard returns once the bot has read every event that was sent on its open connections.
func (s *Sandbox) Heard(ctx context.Context) error {
	unlock := s.read()
	awaited := map[*socket]int{}
	for k := range s.gateway.sockets {
		k.pings++
		awaited[k] = k.pings
		k.queue(websocket.PingMessage, nil)
	}
	unlock()
	return s.WaitFor(ctx, func() bool {
		defer s.read()()
		maps.DeleteFunc(awaited, func(k *socket, ping int) bool { return k.muted || k.pongs >= ping })
		return len(awaited) == 0
	})
}

// SetShards changes how many shards the gateway asks for, and closes the open
// connections as Discord does when a bot has outgrown its shards.
func (s *Sandbox) SetShards(count int) {
	defer s.write()()
	s.gateway.shards = make([]*session, max(count, 1))
	for k := range s.gateway.sockets {
		s.closeSocket(k, closeShardingRequired)
	}
}

func (s *Sandbox) gatewayURL() string { return "ws" + strings.TrimPrefix(s.url, "http") + "/gateway" }

func (s *Sandbox) findGateway(*call) (any, *refusal) { return object{"url": s.gatewayURL()}, nil }

func (s *Sandbox) getGateway(*call) (any, *refusal) {
	return object{"url": s.gatewayURL(), "shards": len(s.gateway.shards), "session_start_limit": object{
		"total": identifiesPerDay, "remaining": max(0, identifiesPerDay-s.counters.Identifies),
		"reset_after": (24 * time.Hour).Milliseconds(), "max_concurrency": 1,
	}}, nil
}

func (s *Sandbox) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	defer conn.Close()
	defer context.AfterFunc(s.ctx, func() { conn.Close() })()
	conn.SetReadLimit(4096)
	k := &socket{conn: conn, out: make(chan outgoing, 2*backlog)}
	conn.SetPongHandler(func(string) error {
		defer s.write()()
		k.pongs++
		return nil
	})
	go func() {
		for frame := range k.out {
			_ = conn.WriteMessage(frame.kind, frame.data) // the reader notices a broken socket
		}
	}()
	unlock := s.write()
	s.counters.Connections++
	s.gateway.sockets[k] = true
	k.send(opHello, object{"heartbeat_interval": s.config.Heartbeat.Milliseconds()})
	unlock()

	for err == nil {
		var data []byte
		if _, data, err = conn.ReadMessage(); err == nil {
			s.receive(k, data, strings.HasPrefix(r.URL.Path, "/gateway/resume"))
		}
	}
	defer s.write()()
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && closed.Code <= websocket.CloseGoingAway {
		s.gateway.forget(k.session)
	}
	k.mute()
	delete(s.gateway.sockets, k)
	close(k.out)
}

// greeting is the data of an identify or a resume.
type greeting struct {
	Token     string  `json:"token"`
	Intents   int     `json:"intents"`
	Shard     *[2]int `json:"shard"`
	SessionID string  `json:"session_id"`
	Sequence  int     `json:"seq"`
}

func (s *Sandbox) receive(k *socket, data []byte, atResumeURL bool) {
	defer s.write()()
	var frame struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	var hello greeting
	err := json.Unmarshal(data, &frame)
	if frame.Op == opIdentify {
		s.counters.Identifies++
	}
	switch {
	case k.muted:
	case err == nil && frame.Op == opHeartbeat:
		k.send(opAck, nil)
	case err == nil && frame.Op != opIdentify && frame.Op != opResume:
		s.expel(k, closeUnknownOp, "an op that the sandbox does not serve")
	case err != nil || json.Unmarshal(frame.Data, &hello) != nil:
		s.expel(k, closeUndecodable, "an unreadable frame")
	case k.session != nil:
		s.expel(k, closeAlreadyIn, "a second identify or resume on one connection")
	case !s.accepts("Bot " + strings.TrimPrefix(hello.Token, "Bot ")):
		s.closeSocket(k, closeBadToken)
	case frame.Op == opResume && !atResumeURL:
		s.expel(k, closeBadSequence, "a resume away from resume_gateway_url")
	case frame.Op == opResume:
		s.resume(k, hello)
	default:
		s.identify(k, hello)
	}
}

func (s *Sandbox) expel(k *socket, code int, blame string) {
	s.violate("gateway: %s", blame)
	s.closeSocket(k, code)
}

// survives applies the next queued disruption and reports whether k can go on.
func (s *Sandbox) survives(k *socket) bool {
	g := &s.gateway
	if len(g.upcoming) == 0 {
		return true
	}
	next := g.upcoming[0]
	g.upcoming = g.upcoming[1:]
	s.disrupt(k, next)
	return !k.muted && next != InvalidSession
}

func (s *Sandbox) identify(k *socket, hello greeting) {
	g := &s.gateway
	shard := *cmp.Or(hello.Shard, &[2]int{0, 1})
	switch {
	case hello.Intents&privilegedIntents != 0:
		s.expel(k, closeIntentsDenied, "a privileged intent")
	case shard[0] < 0 || shard[0] >= shard[1]:
		s.expel(k, closeBadShard, "a shard that does not exist")
	case shard[1] != len(g.shards):
		s.closeSocket(k, closeShardingRequired)
	case !s.config.Unlimited && time.Since(g.lastIdentify) < identifyInterval:
		s.disrupt(k, InvalidSession)
		return
	}
	if k.muted || !s.survives(k) {
		return
	}
	k.session = &session{id: rand.Text(), socket: k}
	g.shards[shard[0]], g.lastIdentify = k.session, time.Now()
	var guilds []*Guild
	stubs := []object{}
	for _, guild := range s.guilds {
		if g.shardOf(guild) == shard[0] && !guild.Bot.gone {
			guilds, stubs = append(guilds, guild), append(stubs, object{"id": guild.ID, "unavailable": true})
		}
	}
	k.session.dispatch("READY", mustJSON(object{
		"v": 9, "user": botUser, "application": object{"id": ApplicationID}, "guilds": stubs, "shard": shard,
		"session_id": k.session.id, "resume_gateway_url": s.gatewayURL() + "/resume",
	}))
	for _, guild := range guilds {
		k.session.dispatch("GUILD_CREATE", mustJSON(guild.wire()))
	}
}

func (s *Sandbox) resume(k *socket, hello greeting) {
	index := slices.IndexFunc(s.gateway.shards, func(old *session) bool { return old != nil && old.id == hello.SessionID })
	if index < 0 {
		s.disrupt(k, InvalidSession)
		return
	}
	old := s.gateway.shards[index]
	k.session = old
	switch missed := old.sequence - hello.Sequence; {
	case !s.survives(k):
	case missed < 0:
		s.expel(k, closeBadSequence, "a resume from an event that was never sent")
	case missed > len(old.events):
		s.disrupt(k, InvalidSession)
	default:
		s.counters.Resumes++
		old.socket = k
		for _, frame := range old.events[len(old.events)-missed:] {
			k.queue(websocket.TextMessage, frame)
		}
		old.dispatch("RESUMED", []byte("{}"))
	}
}
