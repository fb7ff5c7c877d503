// Package storage keeps leagues, their logs and their unsent posts in SQLite or PostgreSQL.
//
// Leagues are read from a cache, checked against the database's version of each, and changed
// only through Create and Update. Any number of processes may share a database.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// The errors that callers tell apart.
var (
	ErrNotFound = errors.New("there is no such league")
	ErrRepeated = errors.New("this request has already been carried out")
	ErrDiskFull = errors.New("the database's disk is full, so nothing was saved")
)

var errClosed = errors.New("the database is closed")

// Store is an open database. It is safe for concurrent use.
type Store struct {
	database
	writer *writer
	cache  cache
	posted chan struct{}
	bulky  chan struct{} // a semaphore; see takeTurn
	pruned atomic.Int64  // when old requests were last deleted

	open       context.Context // ends at Close
	shut       context.CancelFunc
	background sync.WaitGroup
}

// database is the connections, and all that differs between SQLite and PostgreSQL.
type database struct {
	orm           *gorm.DB // on reads
	reads, writes *sql.DB

	lanes, fold int    // how many transactions may be open, and how many writes each may hold
	begin       string // starts a transaction that will write
	lock        string // holds the name $1 to the end of a transaction; empty if begin excludes all others
	numbered    bool   // arguments must be written $1, $2; SQLite takes those too, but slowly
	elects      bool   // processes compete to lead
}

// Open opens a SQLite file, creating it if need be, or a postgres:// URL, and brings the
// database up to this release's format. A database from a newer release is refused untouched.
func Open(ctx context.Context, address string) (*Store, error) {
	return openWith(ctx, address, releasedMigrations())
}

func openWith(ctx context.Context, address string, migrations []string) (*Store, error) {
	if err := checkAddress(address); err != nil {
		return nil, err
	}
	open := openSQLite
	if isPostgres(address) {
		open = openPostgres
	}
	db, err := open(ctx, address, migrations)
	if err != nil {
		return nil, explain(err)
	}
	s := &Store{database: db, posted: make(chan struct{}, 1), bulky: make(chan struct{}, db.reads.Stats().MaxOpenConnections/2)}
	s.cache.entries, s.cache.budget = map[int64]*entry{}, cacheBudget
	s.open, s.shut = context.WithCancel(context.Background())
	s.writer = &writer{database: db, jobs: make(chan *job), closed: s.open.Done()}
	for range db.lanes {
		s.background.Go(s.writer.serve)
	}
	s.background.Go(func() { s.cache.sweep(s.open) })
	return s, nil
}

var notAPath = regexp.MustCompile(`(?i)://|^\W*postgres(ql)?:|password=`)

// checkAddress keeps a mistyped URL from becoming the name of a file, password and all.
func checkAddress(address string) error {
	if strings.TrimSpace(address) == "" || !isPostgres(address) && notAPath.MatchString(address) {
		return errors.New("the database must be the path of a SQLite file, or a URL that starts with postgres://")
	}
	return nil
}

func openORM(dialect gorm.Dialector) (*gorm.DB, error) {
	return gorm.Open(dialect, &gorm.Config{Logger: logger.Discard, DisableAutomaticPing: true})
}

// Close finishes the commits under way and closes the database.
func (s *Store) Close() error {
	s.shut()
	s.background.Wait()
	return s.close()
}

func (db database) close() error { return errors.Join(db.reads.Close(), db.writes.Close()) }

// Ping checks that the database can be read.
func (s *Store) Ping(ctx context.Context) error {
	var format int
	return s.reads.QueryRowContext(ctx, selectFormat).Scan(&format)
}

// takeTurn is for the reads that come by the thousand at a deadline. It keeps them to half the
// connections, so that commands do not queue behind them.
func (s *Store) takeTurn() (done func()) {
	s.bulky <- struct{}{}
	return func() { <-s.bulky }
}

// query is for the reads that are too frequent for gorm's reflection.
func (s *Store) query(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := s.reads.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	return eachRow(rows, scan)
}

func eachRow(rows *sql.Rows, scan func(*sql.Rows) error) error {
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// explain marks the error of a full disk.
func explain(err error) error {
	if sqliteCode(err) == sqliteFull || postgresCode(err) == postgresDiskFull {
		return fmt.Errorf("%w: %w", ErrDiskFull, err)
	}
	return err
}

func toMicros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

func fromMicros(micros int64) time.Time {
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(micros).UTC()
}

func (s *Store) from(ctx context.Context, table string) *gorm.DB {
	return s.orm.WithContext(ctx).Table(table)
}
