package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"podium/storage/storagetest"
)

func (s subject) upgrade(script string) error {
	newer, err := openWith(s.ctx, s.address, append(releasedMigrations(), script))
	if err != nil {
		return err
	}
	return newer.Close()
}

const nextMigration = "CREATE TABLE trophies (name TEXT)"

func TestProcessesStartingTogether(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, address string) {
		s := subject{ctx: t.Context(), address: address}
		check(t, errors.Join(together(4, func(int) error { return s.upgrade(nextMigration) })...))
	})
}

func TestCopyBeforeMigrating(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	id := s.create("a", 4)
	want := s.stored(id)
	equal(t, must(filepath.Glob(s.address+".*.bak")), nil)
	check(t, errors.Join(together(3, func(int) error { return s.upgrade(nextMigration) })...))
	copies := must(filepath.Glob(s.address + ".*.bak"))
	equal(t, len(copies), 1)
	equal(t, open(t, copies[0]).stored(id), want) // this release can open it, so it has the old format
}

func TestFailedMigrationChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 4)
		wantText(t, s.upgrade("DELETE FROM entrants; SELECT nothing FROM nowhere"), "migration")
		if !isPostgres(s.address) {
			wantText(t, s.upgrade("DELETE FROM leagues"), "without their league")
		}
		equal(t, len(open(t, s.address).stored(id).Entrants), 4)
	})
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.create("a", 4)
		check(t, s.upgrade(nextMigration))
		_, err := Open(s.ctx, s.address)
		wantText(t, err, "newer release")
	})
}

func TestNewerFileIsLeftByteForByte(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	s.create("a", 4)
	check(t, s.upgrade(nextMigration))
	crashed, backup := storagetest.SQLite(t), storagetest.SQLite(t)
	copyFile(t, s.address, crashed)
	copyFile(t, s.address+"-wal", crashed+"-wal")
	check(t, Backup(s.ctx, s.address, backup))
	check(t, s.Close())
	for _, path := range []string{s.address, crashed, backup} {
		before := must(os.ReadFile(path))
		_, err := Open(s.ctx, path)
		wantText(t, err, "newer release")
		check(t, Backup(s.ctx, path, storagetest.SQLite(t)))
		equal(t, bytes.Equal(must(os.ReadFile(path)), before), true)
	}
}

func copyFile(t *testing.T, from, to string) {
	check(t, os.WriteFile(to, must(os.ReadFile(from)), ownerOnly))
}
