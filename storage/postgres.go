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
	"gorm.io/gorm"
)

const (
	postgresDiskFull = "53100"

	postgresReaders = 8
	postgresWriters = 4
	connectTimeout  = 10 * time.Second

	// Advisory locks span a database, so their names take in the schema.
	lockPrefix   = "'podium ' || current_schema() || ' '"
	postgresLock = "SELECT pg_advisory_xact_lock(hashtextextended(" + lockPrefix + " || ?, 0))"
)

// postgresDefaults have the server give up, within half a minute, the locks of a machine that has vanished.
// The locks and the versions count on each statement seeing what was committed before it.
const postgresDefaults = "SET default_transaction_isolation = 'read committed'; SET tcp_keepalives_idle = 15; " +
	"SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 30000"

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
	if err != nil || strings.Contains(parsed.Path+parsed.Fragment, "@") ||
		parsed.User == nil && parsed.Path == "" && strings.Contains(parsed.RawQuery, "@") {
		return nil, errors.New("the PostgreSQL URL is malformed; write it as postgres://user:password@host:5432/database, " +
			"with any of / ? # % in the password percent-encoded")
	}
	_, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	config, err := pgx.ParseConfig("postgres://" + rest)
	if err != nil {
		return nil, errors.New("the PostgreSQL URL cannot be used; check its port, its options such as sslmode, and any files that they name")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	return config, nil
}

func postgresPool(config *pgx.ConnConfig, size int, options ...stdlib.OptionOpenDB) *sql.DB {
	pool := stdlib.OpenDB(*config, append(options, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, postgresDefaults)
		return err
	}))...)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool
}

func openPostgres(ctx context.Context, address string, migrations []string) (database, error) {
	config, err := postgresConfig(address)
	if err != nil {
		return database{}, err
	}
	// The server may have restarted since the last write.
	checked := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return true })
	db := database{
		reads: postgresPool(config, postgresReaders), writes: postgresPool(config, postgresWriters, checked),
		dialect: func(pool *sql.DB) gorm.Dialector { return postgres.New(postgres.Config{Conn: pool}) },
		fold:    1, // PostgreSQL shares commits by itself, and folded transactions could deadlock between processes
		lock:    postgresLock, elects: true,
	}
	words := strings.NewReplacer("{serial}", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", "{clustered}", "")
	err = migrator{database: db, words: words}.run(ctx, migrations)
	if err != nil {
		return db, errors.Join(fmt.Errorf("cannot open the PostgreSQL database: %w", err), db.close())
	}
	return db, nil
}

// discard closes a connection for good, where Close would hand it back to its pool.
func discard(conn *sql.Conn) { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }
