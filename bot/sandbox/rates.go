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
)

// rates is the state of the rate limits.
type rates struct {
	lastSecond []time.Time // requests under the global limit
	windows    map[windowKey]*window
	sweepAt    int // the number of windows at which those that ended are dropped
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
		s.counters.PeakRate = max(s.counters.PeakRate, len(r.lastSecond))
		if len(r.lastSecond) > globalLimit && !s.config.Unlimited {
			s.violate("%s: over %d requests in a second", c.route, globalLimit)
			return tooMany(header, time.Second, true)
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
		return tooMany(header, w.ends.Sub(now), false)
	}
	return nil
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
func tooMany(header http.Header, wait time.Duration, global bool) object {
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", "user")
	if global {
		header.Set("X-RateLimit-Scope", "global")
		header.Set("X-RateLimit-Global", "true")
	}
	return object{"message": "You are being rate limited.", "retry_after": roundedUp(wait), "global": global}
}

// roundedUp is d in seconds, to the next millisecond.
func roundedUp(d time.Duration) float64 { return math.Ceil(d.Seconds()*1000) / 1000 }
