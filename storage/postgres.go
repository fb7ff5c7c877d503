package storage

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
)

const (
	postgresDiskFull = "53100"

	postgresReaders = 8
	postgresWriters = 4
	connectTimeout  = 10 * time.Second

	// Advisory locks span a database, so their names take in the schema.
	lockKey      = "hashtextextended('podium ' || current_schema() || ' ' || $1, 0)"
	postgresLock = "SELECT pg_advisory_xact_lock(" + lockKey + ")"
)

// postgresDefaults have the server give up, within half a minute, the locks of a machine that has vanished.
const postgresDefaults = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 30000"

func isPostgres(address string) bool {
	scheme, _, isURL := strings.Cut(strings.ToLower(strings.TrimSpace(address)), "://")
	return isURL && (scheme == "postgres" || scheme == "postgresql")
}

func postgresCode(err error) string {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		return cause.Code
	}
	return ""
}

// postgresConfig never quotes the URL: in a malformed one, the password could be anywhere.
func postgresConfig(address string) (*pgx.ConnConfig, error) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || strings.Contains(parsed.Path+parsed.Fragment, "@") || parsed.User == nil && parsed.Path == "" && strings.Contains(parsed.RawQuery, "@") {
		return nil, errors.New("the PostgreSQL URL is malformed; write it as postgres://user:password@host:5432/database, with any of / ? # % in the password percent-encoded")
	}
	_, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	config, err := pgx.ParseConfig("postgres://" + rest)
	if err != nil {
		return nil, errors.New("the PostgreSQL URL cannot be used; check its port, its options such as sslmode, and any files that they name")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	return config, nil
}

func postgresPool(config *pgx.ConnConfig, size int) *sql.DB {
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, postgresDefaults)
		return err
	}))
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool
}

func openPostgres(ctx context.Context, address string, migrations []string) (database, error) {
	config, err := postgresConfig(address)
	if err != nil {
		return database{}, err
	}
	// PostgreSQL shares commits by itself, and folded transactions could deadlock between processes.
	db := database{
		reads: postgresPool(config, postgresReaders), writes: postgresPool(config, postgresWriters),
		lanes: postgresWriters, fold: 1, begin: "BEGIN ISOLATION LEVEL READ COMMITTED", lock: postgresLock, numbered: true, elects: true,
	}
	err = migrator{
		words: strings.NewReplacer("{serial}", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", "{clustered}", ""),
		lock:  postgresLock,
	}.run(ctx, db.writes, migrations)
	if err == nil {
		db.orm, err = openORM(postgres.New(postgres.Config{Conn: db.reads}))
	}
	if err != nil {
		return db, errors.Join(fmt.Errorf("cannot open the PostgreSQL database: %w", err), db.close())
	}
	return db, nil
}

// discard closes a connection for good, where Close would hand it back to its pool.
func discard(conn *sql.Conn) { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }
