package storage

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"gorm.io/gorm"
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
		return fmt.Errorf("it was written by a newer release of Podium (format %d; this one reads up to %d); "+
			"upgrade Podium, or restore a backup", format, len(migrations))
	}
	return nil
}

// migrator brings one kind of database up to date.
type migrator struct {
	database
	words  *strings.Replacer
	before func(format int) error // if set, runs before an existing database is changed
	faults string                 // if set, counts the rows that the migrations left unsound
}

// run applies all that is missing or nothing, while other processes wait.
func (m migrator) run(ctx context.Context, migrations []string) error {
	orm, err := openORM(m.dialect(m.writes))
	if err != nil {
		return err
	}
	return orm.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var format int
		err := inTurn(
			func() error { return m.lockName(tx, "migrations") },
			func() error {
				return tx.Exec("CREATE TABLE IF NOT EXISTS podium_migrations (format BIGINT PRIMARY KEY)").Error
			},
			func() error { return tx.Raw(selectFormat).Scan(&format).Error },
		)
		if err != nil || format >= len(migrations) {
			return cmp.Or(err, checkFormat(format, migrations))
		}
		if format > 0 && m.before != nil {
			if err := m.before(format); err != nil {
				return err
			}
		}
		return m.apply(tx, format, migrations)
	})
}

func (m migrator) apply(tx *gorm.DB, from int, migrations []string) error {
	for i := from; i < len(migrations); i++ {
		script := fmt.Sprintf("INSERT INTO podium_migrations VALUES (%d);\n%s", i+1, m.words.Replace(migrations[i]))
		if err := tx.Exec(script).Error; err != nil {
			return fmt.Errorf("migration %d: %w", i+1, err)
		}
	}
	if from < 2 { // last, as it writes today's rows
		if err := upgradeFormat1(tx, time.Now()); err != nil {
			return fmt.Errorf("migration 2: %w", err)
		}
	}
	var faults int
	if m.faults != "" {
		if err := tx.Raw(m.faults).Scan(&faults).Error; err != nil {
			return err
		}
	}
	if faults > 0 {
		return fmt.Errorf("migrating to format %d would leave %d rows without their league", len(migrations), faults)
	}
	return nil
}
