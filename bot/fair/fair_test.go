package fair

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

// A bench runs work that lasts until it is told to end. Work named "a1x" is for server a's user 1.
type bench struct {
	*testing.T
	queue *Queue

	mu      sync.Mutex
	started []string
	ends    map[string]context.CancelFunc
}

func onBench(t *testing.T, slots int, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{T: t, queue: New(slots), ends: map[string]context.CancelFunc{}}
		test(b)
		for _, end := range b.ends {
			end()
		}
		synctest.Wait()
		if q := b.queue; q.running+len(q.waiting)+len(q.servers)+len(q.users) > 0 {
			t.Errorf("the idle queue still holds something: %+v", q)
		}
	})
}

func (b *bench) askFor(asker Asker, name string) {
	ctx, end := context.WithCancel(b.Context())
	b.ends[name] = end
	go b.queue.Do(ctx, asker, func() error { //nolint:errcheck // what started is the result
		b.mu.Lock()
		b.started = append(b.started, name)
		b.mu.Unlock()
		<-ctx.Done()
		return nil
	})
	synctest.Wait()
}

func (b *bench) ask(names string) {
	for name := range strings.FieldsSeq(names) {
		b.askFor(Asker{name[:1], name[1:2]}, name)
	}
}

func (b *bench) end(names string) {
	for name := range strings.FieldsSeq(names) {
		b.ends[name]()
		synctest.Wait()
	}
}

func (b *bench) wantStarted(want string) {
	b.Helper()
	if got := strings.Join(b.started, " "); got != want {
		b.Errorf("started %q, want %q", got, want)
	}
}

func TestOneServerNeverHasEverySlot(t *testing.T) {
	onBench(t, 3, func(b *bench) {
		b.ask("a1 a2 a3 b1 c1")
		b.wantStarted("a1 a2 b1")
	})
	onBench(t, 1, func(b *bench) {
		b.ask("a1 a2 b1")
		b.wantStarted("a1 b1")
	})
}

func TestServersAndTheirUsersTakeTurns(t *testing.T) {
	onBench(t, 2, func(b *bench) {
		b.ask("z1 a1x a1y a1z a2x b1x b1y c1x")
		b.end("a1x b1x c1x a2x b1y a1y")
		b.wantStarted("z1 a1x b1x c1x a2x b1y a1y a1z")
	})
}

func TestCancelledWorkLeavesTheLine(t *testing.T) {
	onBench(t, 2, func(b *bench) {
		b.ask("a1 a2 a3")
		b.end("a2 a1")
		b.wantStarted("a1 a3")
		ctx, cancel := context.WithCancel(b.Context())
		cancel()
		if _, err := b.queue.Take(ctx, Asker{Server: "b"}); !errors.Is(err, context.Canceled) {
			b.Errorf("with a slot free and the context over: %v", err)
		}
	})
}

func TestYieldLetsOthersGoFirst(t *testing.T) {
	onBench(t, 2, func(b *bench) {
		turn, err := b.queue.Take(b.Context(), Asker{"a", "1"})
		if err != nil || turn.Yield(b.Context()) != nil {
			b.Fatal("alone in the queue, and made to wait")
		}
		b.ask("z1 b1 a1x")
		resumed := make(chan error, 1)
		go func() { resumed <- turn.Yield(b.Context()) }()
		synctest.Wait()
		b.end("b1")
		if b.wantStarted("z1 b1 a1x"); len(resumed) > 0 {
			b.Error("it went on without a slot")
		}
		b.end("a1x")
		if err := <-resumed; err != nil {
			b.Error(err)
		}
		turn.Release()
	})
}

func TestTooMuchWorkIsRefusedAtOnce(t *testing.T) {
	for limit, askerOf := range map[int]func(n string) Asker{
		MaxPerUser:   func(string) Asker { return Asker{"a", "1"} },
		MaxPerServer: func(n string) Asker { return Asker{"a", n} },
		MaxInAll:     func(n string) Asker { return Asker{n, "1"} },
	} {
		onBench(t, 2, func(b *bench) {
			for n := range limit {
				b.askFor(askerOf(fmt.Sprint(n)), fmt.Sprint(n))
			}
			if _, err := b.queue.Take(b.Context(), askerOf("more")); !errors.Is(err, ErrBusy) {
				b.Errorf("past the limit of %d: %v", limit, err)
			}
			if admitted := b.queue.running + len(b.queue.waiting); admitted != limit {
				b.Errorf("admitted %d, want %d", admitted, limit)
			}
		})
	}
}
