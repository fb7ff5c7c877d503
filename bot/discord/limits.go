package discord

import (
	"context"
	"net/http"
	"sync"
	"time"
)

const (
	requestsPerSecond = 50
	// longestWait is the longest rate limit that a call sits out.
	longestWait = 5 * time.Second
	// Discord bans an address at 10,000 invalid requests in ten minutes. Posts
	// stop at half of that, which leaves room for replies and other processes.
	invalidBudget = 5000
	invalidWindow = 10 * time.Minute
	// badTokenRest is how long a rejected token is not tried again.
	badTokenRest = time.Minute
)

// limits keeps a client within Discord's rate limits.
type limits struct {
	// slots holds one entry per request, until a second after its answer. No
	// delay on the way can then bring more than 50 to Discord in one second.
	slots chan struct{}

	mu            sync.Mutex
	buckets       map[bucketKey]*bucket
	pausedUntil   time.Time
	badTokenUntil time.Time
	invalid       []time.Time // the latest invalid requests, oldest first
}

type bucketKey struct{ op, major string }

// bucket is one route's limit. Its requests go one at a time, so that each
// knows what the last answer said.
type bucket struct {
	turn    chan struct{}
	users   int
	opensAt time.Time
}

func newLimits() *limits {
	return &limits{slots: make(chan struct{}, requestsPerSecond), buckets: map[bucketKey]*bucket{}}
}

// admit waits until r may be sent. The caller then passes the outcome to done.
func (l *limits) admit(ctx context.Context, r *request) (done func(http.Header, *Error), refused *Error) {
	key := bucketKey{r.op, r.major}
	b := l.join(key)
	select {
	case b.turn <- struct{}{}:
	case <-ctx.Done():
		l.leave(key, b)
		return nil, r.failed(RetryLater, ctx.Err())
	}
	release := func() {
		<-b.turn
		l.leave(key, b)
	}
	if refused := l.await(ctx, r, b); refused != nil {
		release()
		return nil, refused
	}
	return func(header http.Header, failure *Error) {
		l.learn(b, header, failure)
		if r.interaction == nil {
			time.AfterFunc(time.Second, func() { <-l.slots })
		}
		release()
	}, nil
}

// await sits out the limits on r and, unless r is exempt, takes a slot.
func (l *limits) await(ctx context.Context, r *request, b *bucket) *Error {
	for {
		wait, refused := l.delay(r, b)
		if refused != nil {
			return refused
		}
		if err := sleep(ctx, wait); err != nil {
			failure := r.failed(RetryLater, err)
			failure.RetryAfter = wait
			return failure
		}
		if r.interaction != nil {
			return nil
		}
		select {
		case l.slots <- struct{}{}:
		case <-ctx.Done():
			return r.failed(RetryLater, ctx.Err())
		}
		if wait, refused := l.delay(r, b); wait == 0 && refused == nil {
			return nil
		}
		<-l.slots // a pause began while r was queueing
	}
}

// delay is how long r has to wait, or why it is not to be sent now.
func (l *limits) delay(r *request, b *bucket) (time.Duration, *Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := max(0, time.Until(b.opensAt))
	if r.interaction == nil {
		if time.Now().Before(l.badTokenUntil) {
			return 0, &Error{Kind: BadToken, Op: r.op}
		}
		wait = max(wait, time.Until(l.pausedUntil))
		if len(l.invalid) == invalidBudget {
			wait = max(wait, time.Until(l.invalid[0].Add(invalidWindow)))
		}
	}
	if wait > longestWait {
		return 0, &Error{Kind: RetryLater, Op: r.op, Message: "held back by a rate limit", RetryAfter: wait}
	}
	return wait, nil
}

func (l *limits) learn(b *bucket, header http.Header, failure *Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if header.Get("X-RateLimit-Remaining") == "0" {
		b.opensAt = now.Add(headerSeconds(header, "X-RateLimit-Reset-After"))
	}
	if failure == nil {
		return
	}
	switch failure.Status {
	case http.StatusTooManyRequests:
		b.opensAt = now.Add(failure.RetryAfter)
		if failure.global && b.opensAt.After(l.pausedUntil) {
			l.pausedUntil = b.opensAt
		}
		if header.Get("X-RateLimit-Scope") != "shared" {
			l.countInvalid(now)
		}
	case http.StatusUnauthorized, http.StatusForbidden:
		l.countInvalid(now)
	}
	if failure.Kind == BadToken {
		l.badTokenUntil = now.Add(badTokenRest)
	}
}

func (l *limits) countInvalid(now time.Time) {
	l.invalid = append(l.invalid, now)
	l.invalid = l.invalid[max(0, len(l.invalid)-invalidBudget):]
}

func (l *limits) join(key bucketKey) *bucket {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.buckets[key]
	if b == nil {
		b = &bucket{turn: make(chan struct{}, 1)}
		l.buckets[key] = b
	}
	b.users++
	return b
}

// leave forgets a bucket once nobody uses it and it holds nothing back.
func (l *limits) leave(key bucketKey, b *bucket) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if closedFor := time.Until(b.opensAt); b.users == 1 && closedFor > 0 {
		time.AfterFunc(closedFor, func() { l.leave(key, b) })
		return
	}
	b.users--
	if b.users == 0 {
		delete(l.buckets, key)
	}
}

// sleep waits for d, and returns ctx's error as soon as it has one.
func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
