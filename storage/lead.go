package storage

import (
	"cmp"
	"context"
	"database/sql"
	"time"
)

const (
	leadInterval = 250 * time.Millisecond // between tries for the lead, and between checks on it
	leadTimeout  = 5 * time.Second

	tryLead = "SELECT pg_try_advisory_lock(hashtextextended(" + lockPrefix + " || $1, 0))"
)

// Lead waits until this process is the one that may send posts, and returns a context that
// ends when it no longer is. The lead is given up when ctx ends or the store is closed.
func (s *Store) Lead(ctx context.Context) (context.Context, error) {
	if s.open.Err() != nil {
		return nil, errClosed
	}
	leading, resign := context.WithCancel(ctx)
	unwatch := context.AfterFunc(s.open, resign)
	context.AfterFunc(leading, func() { unwatch() })
	if !s.elects {
		return leading, ctx.Err()
	}
	conn, err := s.awaitLead(leading)
	if err != nil {
		resign()
		return nil, err
	}
	go func() {
		defer discard(conn) // the lock goes with the connection
		defer resign()
		for pause(leading) == nil && alive(leading, conn) {
		}
	}()
	return leading, nil
}

// awaitLead polls, because a statement left waiting would keep the server from vacuuming.
func (s *Store) awaitLead(ctx context.Context) (*sql.Conn, error) {
	conn, err := s.reads.Conn(ctx)
	if err != nil {
		return nil, err
	}
	for err == nil {
		var won bool
		if err = conn.QueryRowContext(ctx, tryLead, "lead").Scan(&won); won {
			return conn, nil
		}
		if err == nil {
			err = pause(ctx)
		}
	}
	discard(conn)
	return nil, cmp.Or(ctx.Err(), err)
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(leadInterval):
	}
	return ctx.Err()
}

func alive(ctx context.Context, conn *sql.Conn) bool {
	ctx, cancel := context.WithTimeout(ctx, leadTimeout)
	defer cancel()
	return conn.PingContext(ctx) == nil
}
