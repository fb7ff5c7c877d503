package discord

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
)

// These tests run on synctest's clock, so no real time passes.

func pass(t *testing.T, l *limits, r *request, header http.Header, failure *Error) {
	t.Helper()
	done, refused := l.admit(t.Context(), r)
	if refused != nil {
		t.Fatal(refused)
	}
	done(header, failure)
}

func TestFiftyRequestsASecondAndNoFewer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start := newLimits(), time.Now()
		for i := range 500 {
			pass(t, l, &request{major: strconv.Itoa(i)}, nil, nil)
			pass(t, l, &request{interaction: new(Interaction)}, nil, nil)
			if got, want := time.Since(start), time.Duration(i/50)*time.Second; got != want {
				t.Fatalf("request %d went at %v, want %v", i, got, want)
			}
		}
	})
}

var exhausted = http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"2.5"}}

func TestBucketsHoldBackAndAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start, r := newLimits(), time.Now(), &request{major: "1"}
		pass(t, l, r, exhausted, nil)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, refused := l.admit(ctx, r); !errors.Is(refused, context.DeadlineExceeded) || time.Since(start) != time.Second {
			t.Errorf("a deadline gave %v after %v", refused, time.Since(start))
		}
		pass(t, l, r, exhausted, nil)
		if waited := time.Since(start); waited != 2500*time.Millisecond {
			t.Errorf("waited %v", waited)
		}
		time.Sleep(3 * time.Second)
		l.mu.Lock()
		defer l.mu.Unlock()
		if len(l.buckets)+len(l.slots) > 0 {
			t.Errorf("%d buckets and %d slots are left", len(l.buckets), len(l.slots))
		}
	})
}

func TestInvalidRequestsStopWellShortOfABan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start, r := newLimits(), time.Now(), &request{}
		for range invalidBudget {
			pass(t, l, r, nil, &Error{Status: http.StatusForbidden})
		}
		_, refused := l.admit(t.Context(), r)
		if refused == nil || refused.RetryAfter != invalidWindow-time.Since(start) {
			t.Fatalf("got %#v", refused)
		}
		pass(t, l, &request{interaction: new(Interaction)}, nil, nil)
		time.Sleep(refused.RetryAfter)
		pass(t, l, r, nil, nil)
	})
}

func TestRememberedInteractionsAreBounded(t *testing.T) {
	client := &Client{config: Config{Now: func() time.Time { return time.Unix(0, 0) }}}
	d := client.newDispatcher(t.Context(), func(context.Context, *Interaction) {})
	defer d.close()
	for i := range 2*remembered + 1 {
		d.dispatch(&Interaction{ID: strconv.Itoa(i)})
	}
	if kept := len(d.recent) + len(d.older); kept != remembered+1 {
		t.Errorf("%d ids are kept", kept)
	}
}

func FuzzDecodeInteraction(f *testing.F) {
	f.Add(`{"id":"1","token":"t","type":4,"member":{"permissions":"8"},"data":{"options":[{"type":4,"value":null}]}}`)
	f.Add(`{"id":"1","token":"t","type":2,"data":{"resolved":{"users":{"1":null},"members":{"1":null}}}}`)
	f.Add(`{"id":"1","token":"t","type":5,"message":null,"data":{"components":[null,{"component":null}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		if in, err := decodeInteraction([]byte(text)); err == nil && in.Kind != discordgo.InteractionPing && (in.ID == "" || *in.token == "") {
			t.Errorf("%q decodes to an interaction that cannot be answered", text)
		}
	})
}
