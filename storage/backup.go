package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a SQLite database, which may be in use, to a new file. The database is left as it is.
func Backup(ctx context.Context, address, file string) error {
	if err := CheckExists(address); err != nil {
		return err
	}
	if isPostgres(address) {
		return errors.New("only a SQLite database can be copied this way; back up PostgreSQL with pg_dump")
	}
	switch format, err := sqliteFormat(ctx, address); {
	case err != nil:
		return fmt.Errorf("cannot read the database %s: %w", address, err)
	case format == 0:
		return fmt.Errorf("the database %s is empty", address)
	}
	return copySQLite(ctx, address, file)
}

// CheckExists refuses an address at which Open would make a new SQLite file.
func CheckExists(address string) error {
	if err := checkAddress(address); err != nil || isPostgres(address) {
		return err
	}
	if _, err := os.Stat(address); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no database at %s; name it with --database or PODIUM_DATABASE", address)
	}
	return nil
}

func copySQLite(ctx context.Context, path, file string) error {
	switch err := createPrivate(file); {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s already exists, and a backup never overwrites; choose another name", file)
	case err != nil:
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	if err := vacuumInto(ctx, path, file); err != nil {
		return errors.Join(fmt.Errorf("cannot write the backup %s: %w", file, err), os.Remove(file))
	}
	return nil
}

func vacuumInto(ctx context.Context, path, file string) error {
	file, err := filepath.Abs(file) // or a name that starts with file: would be read as a URL
	if err != nil {
		return err
	}
	pool, err := sqlitePool(path, 1, readOnly, durable)
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pool.ExecContext(ctx, "VACUUM INTO $1", file)
	return cmp.Or(err, ctx.Err()) // the driver can skip a cancelled statement in silence
}
