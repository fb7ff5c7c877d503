package sandbox

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// The bot's credentials, the same in every sandbox.
const (
	Token         = "sandbox.bot.token"
	ApplicationID = "900000000000000001"
	BotID         = "900000000000000002"
	BotName       = "Podium"
)

// Config sets up a [Sandbox]. The zero value behaves like Discord.
type Config struct {
	// Now dates ids and messages, and judges the three-second and 15-minute
	// deadlines and a thread's silence; nil means time.Now. It must not call the
	// sandbox. Signatures, and rate limits other than a [Quota], use real time.
	Now func() time.Time
	// Unlimited turns off all rate limits, as a simulated clock needs.
	// [Sandbox.SetQuota] turns the slow ones back on.
	Unlimited bool
	// MentionableRoles makes each new role mentionable.
	MentionableRoles bool
	// RouteWindow is the time in which a channel takes five posts or five edits;
	// other routes allow five times as much. 0 means five seconds.
	RouteWindow time.Duration
	// Validate, if set, is a further check of each request, such as openapi.Reference gives.
	Validate func(route string, body []byte) error
	// Shards is how many the gateway asks for; 0 means one.
	Shards int
	// Heartbeat is the gateway's interval; 0 means Discord's 41.25 seconds.
	Heartbeat time.Duration
	// ThreadCap is the most active threads in a server; 0 means 1,000.
	ThreadCap int
	// Patience is how long, in real time, users and [Sandbox.WaitFor] wait;
	// 0 means 20 seconds.
	Patience time.Duration
	// Keep is how many interactions, with their private replies, are remembered
	// in all, and how many posts in each channel; 0 means 10,000.
	Keep int
}

// Counters tell how the bot has used the sandbox.
type Counters struct {
	Requests int           // all REST requests
	ByRoute  map[Route]int // the same, by route
	// Global counts the requests under the global limit: all but answers to interactions.
	Global int
	// PeakRate is the most requests under the global limit in any one second.
	PeakRate int
	// Invalid counts the answers 401, 403 and 429, towards Discord's ban. A shared 429 is not one.
	Invalid     int
	RateLimited int // all 429s
	Connections int // to the gateway
	Identifies  int
	Resumes     int
}

// Sandbox is one running stand-in.
type Sandbox struct {
	config Config
	url    string
	server *http.Server
	key    ed25519.PrivateKey
	poster *http.Client
	ctx    context.Context // ends at Close
	stop   context.CancelFunc

	mu           sync.Mutex
	changed      chan struct{} // nil while nobody waits
	lastID       uint64
	guilds       map[string]*Guild
	channels     map[string]*Channel
	messages     map[string]*Message
	nonces       recent[*Message]
	interactions recent[*interaction]
	uploads      recent[[]byte]
	commands     []Command
	endpoints    []string
	deliveries   int
	repeats      int
	gateway      gateway
	rates        rates
	nextIdle     time.Time // no thread falls idle before this
	faults       []*Fault
	tokenRevoked bool
	counters     Counters
	violations   []string
}

// Start listens on a free loopback port.
func Start(config Config) (*Sandbox, error) {
	if config.Now == nil {
		config.Now = time.Now
	}
	config.RouteWindow = cmp.Or(config.RouteWindow, 5*time.Second)
	config.Heartbeat = cmp.Or(config.Heartbeat, 41250*time.Millisecond)
	config.ThreadCap = cmp.Or(config.ThreadCap, 1000)
	config.Patience = cmp.Or(config.Patience, 20*time.Second)
	config.Keep = cmp.Or(config.Keep, 10_000)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	_, key, _ := ed25519.GenerateKey(nil) // the system's randomness never fails
	s := &Sandbox{
		config:   config,
		url:      "http://" + listener.Addr().String(),
		key:      key,
		poster:   &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
		guilds:   map[string]*Guild{},
		channels: map[string]*Channel{},
		messages: map[string]*Message{},
		gateway:  newGateway(max(config.Shards, 1)),
		rates:    newRates(config.Unlimited),
		counters: Counters{ByRoute: map[Route]int{}},
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.server = &http.Server{Handler: s.handler(), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }() // ends at Close
	return s, nil
}

// Close stops the sandbox and drops every connection.
func (s *Sandbox) Close() {
	s.stop()
	s.server.Close()
	s.poster.CloseIdleConnections()
}

// URL is the value for PODIUM_DISCORD_URL.
func (s *Sandbox) URL() string { return s.url }

// PublicKey is the value for DISCORD_PUBLIC_KEY.
func (s *Sandbox) PublicKey() string { return hex.EncodeToString(s.key.Public().(ed25519.PublicKey)) }

// Violations lists the first hundred things that the bot should never have done.
func (s *Sandbox) Violations() []string {
	defer s.read()()
	return slices.Clone(s.violations)
}

func (s *Sandbox) violate(format string, args ...any) {
	if len(s.violations) < 100 {
		s.violations = append(s.violations, fmt.Sprintf(format, args...))
	}
}

// Counters is a snapshot of the counts since Start.
func (s *Sandbox) Counters() Counters {
	defer s.read()()
	counters := s.counters
	counters.ByRoute = maps.Clone(counters.ByRoute)
	return counters
}

// Changed is closed at the next request or change of any kind. Take it before
// looking at the sandbox, so as to miss nothing.
func (s *Sandbox) Changed() <-chan struct{} {
	defer s.read()()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// WaitFor returns once condition holds, trying it after every change. It fails
// when ctx or [Config.Patience] runs out.
func (s *Sandbox) WaitFor(ctx context.Context, condition func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, s.config.Patience)
	defer cancel()
	for {
		changed := s.Changed()
		if condition() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("the awaited change did not come: %w", ctx.Err())
		}
	}
}

// read locks the sandbox and returns the unlock.
func (s *Sandbox) read() func() {
	s.mu.Lock()
	s.archiveIdle()
	return s.mu.Unlock
}

// write locks the sandbox and returns an unlock that wakes those who wait.
func (s *Sandbox) write() func() {
	s.mu.Lock()
	s.archiveIdle()
	return func() {
		if s.changed != nil {
			close(s.changed)
			s.changed = nil
		}
		s.mu.Unlock()
	}
}

const (
	discordEpoch  = 1420070400000
	idMillisecond = 1 << 22
)

// newID makes a snowflake that is larger than all before it.
func (s *Sandbox) newID() string {
	s.lastID = max(s.lastID+1, uint64(max(1, s.config.Now().UnixMilli()-discordEpoch))*idMillisecond)
	return strconv.FormatUint(s.lastID, 10)
}

func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// recent is a map that forgets its oldest keys.
type recent[V any] struct {
	values map[string]V
	order  []string
}

// put returns the value that had to go to stay within limit, if any.
func (r *recent[V]) put(key string, value V, limit int) (forgotten V) {
	if r.values == nil {
		r.values = map[string]V{}
	}
	if _, known := r.values[key]; !known {
		r.order = append(r.order, key)
	}
	r.values[key] = value
	if len(r.order) > limit {
		forgotten = r.values[r.order[0]]
		delete(r.values, r.order[0])
		r.order = r.order[1:]
	}
	return forgotten
}

// object is a piece of Discord's JSON on its way out.
type object = map[string]any
