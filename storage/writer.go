package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// writer is the one way in for writes. It folds those that are waiting into one commit.
type writer struct {
	database
	jobs   chan *job
	closed <-chan struct{}
}

// job is one write: a league's saving, or else run. It may be made again after a rollback.
type job struct {
	saving *saving
	run    func(*transaction) error
	done   chan error
}

// errCommit marks a failure of the commit itself. The write must not be made again blindly:
// a connection can break after its commit has gone through.
var errCommit = errors.New("the commit failed")

func (w *writer) write(ctx context.Context, run func(*transaction) error) error {
	return w.do(ctx, &job{run: run})
}

// do returns once a job is durable or has failed. ctx counts only until the job's turn has come.
func (w *writer) do(ctx context.Context, j *job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j.done = make(chan error, 1)
	select {
	case w.jobs <- j:
		return explain(<-j.done)
	case <-ctx.Done():
		return ctx.Err()
	case <-w.closed:
		return errClosed
	}
}

// exec is write for a single statement.
func (w *writer) exec(ctx context.Context, query string, args ...any) error {
	return w.write(ctx, func(tx *transaction) error { return tx.exec(query, args...) })
}

func (w *writer) serve() {
	tx := &transaction{database: w.database}
	defer tx.disconnect()
	for {
		select {
		case first := <-w.jobs:
			tx.settle(w.gather(first))
		case <-w.closed:
			return
		}
	}
}

func (w *writer) gather(first *job) []*job {
	jobs := []*job{first}
	for len(jobs) < w.fold {
		select {
		case j := <-w.jobs:
			jobs = append(jobs, j)
		default:
			return jobs
		}
	}
	return jobs
}

// transaction is a writing connection, used for one transaction after another. It takes no
// context: once a write has begun, it is seen through. Nor does it prepare statements: pgx
// does that by itself, and the SQLite driver parses a prepared statement anew each time.
type transaction struct {
	database
	conn *sql.Conn
}

// settle commits jobs together if it can. A job fails only when it has failed on its own.
// Only SQLite folds jobs, and there even a failed commit is certain to have been undone.
func (tx *transaction) settle(jobs []*job) {
	err := tx.start()
	if err == nil {
		if err = tx.commit(jobs); err != nil && len(jobs) > 1 {
			tx.settle(jobs[:len(jobs)/2])
			tx.settle(jobs[len(jobs)/2:])
			return
		}
	}
	for _, j := range jobs {
		j.done <- err
	}
}

func (tx *transaction) commit(jobs []*job) (err error) {
	defer func() {
		// A failed COMMIT can leave the transaction open, and with it the write lock.
		if err != nil && tx.exec("ROLLBACK") != nil {
			tx.disconnect()
		}
	}()
	var savings []*saving
	for _, j := range jobs {
		if j.saving != nil {
			savings = append(savings, j.saving)
		} else if err := j.run(tx); err != nil {
			return err
		}
	}
	if err := tx.save(savings); err != nil {
		return err
	}
	if err := tx.exec("COMMIT"); err != nil {
		return fmt.Errorf("%w: %w", errCommit, err)
	}
	return nil
}

func (tx *transaction) start() (err error) {
	if tx.conn != nil {
		if err := tx.exec(tx.begin); err == nil || sqliteCode(err) == sqliteBusy {
			return err
		}
		tx.disconnect() // the server may have restarted since the last write
	}
	if tx.conn, err = tx.writes.Conn(context.Background()); err != nil {
		return err
	}
	return tx.exec(tx.begin)
}

func (tx *transaction) disconnect() {
	if tx.conn != nil {
		discard(tx.conn)
		tx.conn = nil
	}
}

// change runs a statement and counts the rows that it changed.
func (tx *transaction) change(query string, args ...any) (int64, error) {
	result, err := tx.conn.ExecContext(context.Background(), query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (tx *transaction) exec(query string, args ...any) error {
	_, err := tx.change(query, args...)
	return err
}

// require runs a statement, and fails with missing if it changed no row.
func (tx *transaction) require(missing error, query string, args ...any) error {
	changed, err := tx.change(query, args...)
	if err == nil && changed == 0 {
		return missing
	}
	return err
}

// row is for the rare statement that answers.
func (tx *transaction) row(query string, args ...any) *sql.Row {
	return tx.conn.QueryRowContext(context.Background(), query, args...)
}
