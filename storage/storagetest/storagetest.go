// Package storagetest gives tests the addresses of empty databases that are removed afterwards.
package storagetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// SQLite returns the path of a database file that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "podium.db") }

// Postgres returns the URL of a new schema in the database at $PODIUM_TEST_POSTGRES.
// It skips the test if that is not set.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("PODIUM_TEST_POSTGRES")
	if server == "" {
		t.Skip("PODIUM_TEST_POSTGRES is not set")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal("PODIUM_TEST_POSTGRES is not a URL")
	}
	schema := "test_" + strings.ToLower(rand.Text())
	Execute(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Execute(t, server, "DROP SCHEMA "+schema+" CASCADE") })
	options := address.Query()
	options.Set("search_path", schema)
	options.Set("application_name", schema)
	address.RawQuery = options.Encode()
	return address.String()
}

// Each runs a test once on SQLite and once on PostgreSQL.
func Each(t *testing.T, test func(t *testing.T, address string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Execute runs some SQL on PostgreSQL.
func Execute(t testing.TB, server, statement string) {
	t.Helper()
	ctx := context.Background() // the test's own has ended by the time of its cleanup
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, statement); err != nil {
		t.Fatal(err)
	}
}
