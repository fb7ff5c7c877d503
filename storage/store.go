// Package storage keeps leagues, their logs and their unsent posts in SQLite or PostgreSQL.
//
// Leagues are read from a cache, checked against the database's version of each, and changed
// only through Create and Update. Any number of processes may share a database.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
	"gorm.io/gorm/schema"

	"podium/league/people"
	"podium/league/shown/recap"
)

// The errors that callers tell apart.
var (
	ErrNotFound = errors.New("there is no such league")
	ErrRepeated = errors.New("this request has already been carried out")
	ErrDiskFull = errors.New("the database's disk is full, so nothing was saved")
)

var errClosed = errors.New("the database is closed")

// batchRows is the most rows in one statement. The SQLite driver binds n arguments in n² steps.
const batchRows = 16

// Store is an open database. It is safe for concurrent use.
type Store struct {
	database
	reader, writer *gorm.DB

	serverBytes int64
	manyTables  int
	jobs        chan job
	recaps      editionCache[recap.Recap]
	rolls       editionCache[people.Roll]
	cache       cache
	posted      chan struct{}
	pruned      atomic.Int64 // when old requests were last deleted
	forgetting  sync.Mutex

	open    context.Context // ends at Close
	shut    context.CancelFunc
	writers sync.WaitGroup
}

// database is the connections, and all that differs between SQLite and PostgreSQL.
type database struct {
	reads, writes *sql.DB
	dialect       func(*sql.DB) gorm.Dialector

	fold   int    // how many writes may share a transaction
	lock   string // holds a name to the end of a transaction; empty if each excludes all others
	elects bool   // processes compete to lead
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
	s := &Store{database: db, serverBytes: ServerBytes, manyTables: manyTables, jobs: make(chan job), posted: make(chan struct{}, 1)}
	if s.reader, err = openORM(db.dialect(db.reads)); err == nil {
		s.writer, err = openORM(db.dialect(db.writes))
	}
	if err != nil {
		return nil, errors.Join(err, db.close())
	}
	s.cache.entries, s.cache.budget = map[int64]*entry{}, cacheBudget
	s.open, s.shut = context.WithCancel(context.Background())
	for range db.writes.Stats().MaxOpenConnections {
		s.writers.Go(s.serveWrites)
	}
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
	return gorm.Open(dialect, &gorm.Config{
		Logger: logger.Discard, DisableAutomaticPing: true, SkipDefaultTransaction: true, CreateBatchSize: batchRows,
		NamingStrategy: schema.NamingStrategy{NameReplacer: strings.NewReplacer("Row", "")}, // a seatRow is in seats
	})
}

// Close finishes the commits under way and closes the database.
func (s *Store) Close() error {
	s.shut()
	s.writers.Wait()
	return s.close()
}

func (db database) close() error { return errors.Join(db.reads.Close(), db.writes.Close()) }

// Ping checks that the database can be read.
func (s *Store) Ping(ctx context.Context) error { return s.read(ctx).Take(&pulseRow{}).Error }

func (s *Store) read(ctx context.Context) *gorm.DB { return s.reader.WithContext(ctx) }
