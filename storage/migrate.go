package storage

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

// A database's format is the number of these files that it has been through. A released file
// is never edited. In them, {serial} is a key that is never reused, and {clustered} asks for
// rows to be kept in the order of their key.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

const selectFormat = "SELECT coalesce(max(format), 0) FROM podium_migrations"

func releasedMigrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // embedded files cannot fail
	scripts := make([]string, len(names))
	for i, name := range names {
		script, _ := migrationFiles.ReadFile(name)
		scripts[i] = string(script)
	}
	return scripts
}

func checkFormat(format int, migrations []string) error {
	if format > len(migrations) {
		return fmt.Errorf("it was written by a newer release of Podium (format %d; this one reads up to %d); upgrade Podium, or restore a backup", format, len(migrations))
	}
	return nil
}

// migrator brings one kind of database up to date.
type migrator struct {
	words  *strings.Replacer
	lock   string                 // as in database
	before func(format int) error // if set, runs before an existing database is changed
	faults string                 // if set, counts the rows that the migrations left unsound
}

// run applies all that is missing or nothing, while other processes wait.
func (m migrator) run(ctx context.Context, pool *sql.DB, migrations []string) error {
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if m.lock != "" {
		if _, err := tx.ExecContext(ctx, m.lock, "migrations"); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, "CREATE TABLE IF NOT EXISTS podium_migrations (format BIGINT PRIMARY KEY)"); err != nil {
		return err
	}
	var format, faults int
	if err := tx.QueryRowContext(ctx, selectFormat).Scan(&format); err != nil {
		return err
	}
	if format >= len(migrations) {
		return checkFormat(format, migrations)
	}
	if format > 0 && m.before != nil {
		if err := m.before(format); err != nil {
			return err
		}
	}
	for _, script := range migrations[format:] {
		format++
		script = fmt.Sprintf("INSERT INTO podium_migrations VALUES (%d);\n%s", format, m.words.Replace(script))
		if _, err := tx.ExecContext(ctx, script); err != nil {
			return fmt.Errorf("migration %d: %w", format, err)
		}
	}
	if m.faults != "" {
		if err := tx.QueryRowContext(ctx, m.faults).Scan(&faults); err != nil {
			return err
		}
	}
	if faults > 0 {
		return fmt.Errorf("migrating to format %d would leave %d rows without their league", format, faults)
	}
	return tx.Commit()
}
