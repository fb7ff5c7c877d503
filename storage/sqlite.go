package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	driver "github.com/glebarez/go-sqlite"
	"github.com/glebarez/sqlite"
	"gorm.io/gorm"
)

const (
	sqliteBusy = 5
	sqliteFull = 13

	sqliteReaders = 8
	sqliteFold    = 64 // more would save little, and keep the first write waiting
	busyTimeout   = 30 * time.Second
	ownerOnly     = 0o600

	immediate = "_txlock=immediate"
	readOnly  = "mode=ro"
	existing  = "mode=rw"
	durable   = "_pragma=synchronous(FULL)"
	reading   = "_pragma=query_only(1)&_pragma=cache_size(-256)" // KiB; every commit empties a reader's cache anyway
	erasing   = "_pragma=secure_delete(1)" +                     // what is deleted does not linger in free pages
		"&_pragma=temp_store(MEMORY)" // a container may have no temporary folder
	writing = erasing + "&_pragma=foreign_keys(1)" +
		"&_pragma=wal_autocheckpoint(4000)" + // pages; a busy one is copied once for many commits
		"&_pragma=journal_size_limit(33554432)"
)

func sqliteCode(err error) int {
	if cause, ok := errors.AsType[*driver.Error](err); ok {
		return cause.Code() & 0xff // without the extended part
	}
	return 0
}

// sqlitePool connects to a file that exists, whatever characters are in its name.
func sqlitePool(path string, size int, options ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	options = append([]string{fmt.Sprintf("_pragma=busy_timeout(%d)", busyTimeout.Milliseconds())}, options...)
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: strings.Join(options, "&")}
	pool, err := sql.Open(sqlite.DriverName, address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

func openSQLite(ctx context.Context, path string, migrations []string) (db database, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot open the database %s: %w", path, err)
		}
	}()
	// SQLite gives its side files the mode of this one.
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return db, err
	}
	if err := migrateSQLite(ctx, path, migrations); err != nil {
		return db, err
	}
	db = database{dialect: sqliteDialect, fold: sqliteFold}
	db.writes, err = sqlitePool(path, 1, existing, durable, immediate, writing)
	if err != nil {
		return db, err
	}
	if db.reads, err = sqlitePool(path, sqliteReaders, existing, reading); err != nil {
		return db, errors.Join(err, db.writes.Close())
	}
	if err = checkPragmas(ctx, db.writes); err != nil {
		return db, errors.Join(err, db.close())
	}
	return db, nil
}

func sqliteDialect(pool *sql.DB) gorm.Dialector { return sqlite.Dialector{Conn: pool} }

func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, ownerOnly)
	if err != nil {
		return err
	}
	return file.Close()
}

// checkPragmas is needed because SQLite ignores a setting that it cannot honour.
func checkPragmas(ctx context.Context, pool *sql.DB) error {
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var got string
		if err := pool.QueryRowContext(ctx, "PRAGMA "+pragma).Scan(&got); err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("SQLite's %s is %s and must be %s; keep the file on a local disk", pragma, got, want)
		}
	}
	return nil
}

// sqliteFormat reads a file's format without changing a byte of it. An empty database has format 0.
func sqliteFormat(ctx context.Context, path string) (format int, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return 0, errors.New("it is a folder; name a file in it")
	}
	pool, err := sqlitePool(path, 1, readOnly)
	if err != nil {
		return 0, err
	}
	defer pool.Close()
	var all, ours int
	err = pool.QueryRowContext(ctx, "SELECT count(*), count(*) FILTER (WHERE name = 'podium_migrations') FROM sqlite_schema").Scan(&all, &ours)
	switch {
	case err != nil || all == 0:
		return 0, err
	case ours == 0:
		return 0, errors.New("it belongs to another program")
	}
	err = pool.QueryRowContext(ctx, selectFormat).Scan(&format)
	return format, err
}

func migrateSQLite(ctx context.Context, path string, migrations []string) error {
	format, err := sqliteFormat(ctx, path)
	if err != nil {
		return err
	}
	if err := checkFormat(format, migrations); err != nil {
		return err
	}
	// Foreign keys stay off here: with them, rebuilding a table would empty those that refer to it.
	pool, err := sqlitePool(path, 1, existing, durable, immediate, erasing)
	if err != nil {
		return err
	}
	defer pool.Close()
	if err := useWAL(ctx, pool); err != nil || format == len(migrations) {
		return err
	}
	return migrator{
		database: database{writes: pool, dialect: sqliteDialect},
		words:    strings.NewReplacer("{serial}", "INTEGER PRIMARY KEY AUTOINCREMENT", "{clustered}", "WITHOUT ROWID"),
		before: func(format int) error {
			return copySQLite(ctx, path, fmt.Sprintf("%s.format-%d.%s.bak", path, format, time.Now().UTC().Format("20060102-150405.000")))
		},
		faults: "SELECT count(*) FROM pragma_foreign_key_check",
	}.run(ctx, migrations)
}

// useWAL does its own waiting: SQLite does not when two processes make this change at once.
func useWAL(ctx context.Context, pool *sql.DB) error {
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		_, err := pool.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if sqliteCode(err) != sqliteBusy || time.Since(start) > busyTimeout {
			return err
		}
	}
}
