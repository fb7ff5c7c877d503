package sandbox

import (
	"hash/crc32"
	"maps"
	"math"
	"net/http"
	"strconv"
	"time"
)

const (
	globalLimit = 50 // a second
	routeLimit  = 5  // a window

	scopeUser   = "user"
	scopeGlobal = "global"
	scopeShared = "shared"

	codeOldEdits = 30046
)

// Quota is a slow limit that the usual headers do not foretell. It runs on [Config.Now].
type Quota int

// The quotas, whose sizes Discord does not publish.
const (
	// NewThreads is on the threads made in a server: 50 in five minutes.
	NewThreads Quota = iota
	// OldEdits is on a channel's edits of messages over an hour old: 5 in 15 seconds, and then error 30046.
	OldEdits
)

// allowance is how many requests a quota takes in a window; 0 means any number.
type allowance struct {
	count  int
	window time.Duration
	spent  map[string]*window // by server or channel
}

// SetQuota changes how many requests a quota takes in its window, even in a sandbox
// that is otherwise [Config.Unlimited]. 0 lifts it.
func (s *Sandbox) SetQuota(quota Quota, count int) {
	defer s.write()()
	s.rates.quotas[quota].count = count
}

// rates is the state of the rate limits.
type rates struct {
	lastSecond []time.Time // requests under the global limit
	windows    map[windowKey]*window
	sweepAt    int // the number of windows at which those that ended are dropped
	quotas     map[Quota]*allowance
}

func newRates(unlimited bool) rates {
	r := rates{windows: map[windowKey]*window{}, quotas: map[Quota]*allowance{
		NewThreads: {count: 50, window: 5 * time.Minute, spent: map[string]*window{}},
		OldEdits:   {count: 5, window: 15 * time.Second, spent: map[string]*window{}},
	}}
	if unlimited {
		r.quotas[NewThreads].count, r.quotas[OldEdits].count = 0, 0
	}
	return r
}

type windowKey struct {
	route Route
	major string
}

type window struct {
	used int
	ends time.Time
}

// throttle counts a request and sets its rate-limit headers. If it is one too
// many, it returns the body of the 429.
func (s *Sandbox) throttle(header http.Header, c *call) object {
	now, r := time.Now(), &s.rates
	if c.token == "" {
		for len(r.lastSecond) > 0 && now.Sub(r.lastSecond[0]) >= time.Second {
			r.lastSecond = r.lastSecond[1:]
		}
		r.lastSecond = append(r.lastSecond, now)
		s.counters.Global++
		s.counters.PeakRate = max(s.counters.PeakRate, len(r.lastSecond))
		if len(r.lastSecond) > globalLimit && !s.config.Unlimited {
			s.violate("%s: over %d requests in a second", c.route, globalLimit)
			return tooMany(header, time.Second, scopeGlobal, 0)
		}
	}
	if s.config.Unlimited || c.route == AnswerInteraction {
		return nil
	}
	length := s.config.RouteWindow
	if c.route != SendMessage && c.route != EditMessage {
		length /= 5
	}
	w := r.window(windowKey{c.route, c.token + c.PathValue("channel_id") + c.PathValue("guild_id")}, now, length)
	w.used++
	header.Set("X-RateLimit-Bucket", strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(c.route))), 16))
	header.Set("X-RateLimit-Limit", strconv.Itoa(routeLimit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, routeLimit-w.used)))
	header.Set("X-RateLimit-Reset", strconv.FormatFloat(float64(w.ends.UnixMilli()+1)/1000, 'f', 3, 64))
	header.Set("X-RateLimit-Reset-After", strconv.FormatFloat(roundedUp(w.ends.Sub(now)), 'f', 3, 64))
	if w.used > routeLimit {
		return tooMany(header, w.ends.Sub(now), scopeUser, 0)
	}
	return nil
}

// ration is throttle for the quotas.
func (s *Sandbox) ration(header http.Header, c *call) object {
	now, channel, message := s.config.Now(), s.channels[c.PathValue("channel_id")], s.messages[c.PathValue("message_id")]
	switch {
	case c.route == CreateThread && channel != nil:
		if wait := s.rates.quotas[NewThreads].spend(channel.Guild.ID, now); wait > 0 {
			return tooMany(header, wait, scopeUser, 0)
		}
	case c.route == EditMessage && message != nil && now.Sub(message.SentAt) > time.Hour:
		if wait := s.rates.quotas[OldEdits].spend(message.ChannelID, now); wait > 0 {
			return tooMany(header, wait, scopeShared, codeOldEdits)
		}
	}
	return nil
}

// spend counts a request, and returns how long it has to wait if it is one too many.
func (a *allowance) spend(major string, now time.Time) time.Duration {
	if a.count == 0 {
		return 0
	}
	w := a.spent[major]
	if w == nil || !now.Before(w.ends) {
		w = &window{ends: now.Add(a.window)}
		a.spent[major] = w
	}
	w.used++
	if w.used > a.count {
		return w.ends.Sub(now)
	}
	return 0
}

func (r *rates) window(key windowKey, now time.Time, length time.Duration) *window {
	if w := r.windows[key]; w != nil && now.Before(w.ends) {
		return w
	}
	if len(r.windows) >= r.sweepAt {
		maps.DeleteFunc(r.windows, func(_ windowKey, w *window) bool { return !now.Before(w.ends) })
		r.sweepAt = 2*len(r.windows) + 100
	}
	r.windows[key] = &window{ends: now.Add(length)}
	return r.windows[key]
}

// tooMany sets the headers of a 429 and returns its body.
func tooMany(header http.Header, wait time.Duration, scope string, code int) object {
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", scope)
	if scope == scopeGlobal {
		header.Set("X-RateLimit-Global", "true")
	}
	body := object{"message": "You are being rate limited.", "retry_after": roundedUp(wait), "global": scope == scopeGlobal}
	if code != 0 {
		body["code"] = code
	}
	return body
}

// roundedUp is d in seconds, to the next millisecond.
func roundedUp(d time.Duration) float64 { return math.Ceil(d.Seconds()*1000) / 1000 }
