package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"gorm.io/gorm"

	"podium/league"
	"podium/storage/storagetest"
)

// Releases before 3.51.3 can corrupt a database in WAL mode.
func TestSQLiteVersionIsPinned(t *testing.T) {
	var version string
	check(t, open(t, storagetest.SQLite(t)).reads.QueryRow("SELECT sqlite_version()").Scan(&version))
	equal(t, version, "3.54.1")
}

func TestLostPragmaIsNoticed(t *testing.T) {
	pool := must(sqlitePool(open(t, storagetest.SQLite(t)).address, 1, "_pragma=synchronous(NORMAL)", "_pragma=foreign_keys(1)"))
	defer pool.Close()
	wantText(t, checkPragmas(t.Context(), pool), "synchronous is 1")
}

func TestOddPathsAndPrivateFiles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these names and modes need a Unix file system")
	}
	for _, name := range []string{"a b?mode=memory&c#d%20é'.db", ":memory:", "file:x.db"} {
		t.Chdir(t.TempDir())
		open(t, name).create("a", 2)
		check(t, Backup(t.Context(), name, name+"~"))
		var names []string
		for _, file := range must(os.ReadDir(".")) {
			names = append(names, file.Name())
			equal(t, must(file.Info()).Mode(), ownerOnly)
		}
		equal(t, names, []string{name, name + "-shm", name + "-wal", name + "~"})
	}
}

func TestWrongFilesAreRefusedUntouched(t *testing.T) {
	folder := t.TempDir()
	text, foreign := filepath.Join(folder, "notes.txt"), filepath.Join(folder, "other.db")
	check(t, os.WriteFile(text, []byte(strings.Repeat("standings\n", 50)), ownerOnly))
	pool := must(sqlitePool(foreign, 1))
	must(pool.Exec("CREATE TABLE recipes (name TEXT)"))
	check(t, pool.Close())
	for path, cause := range map[string]string{
		text: "not a database", foreign: "another program", folder: "folder",
		filepath.Join(folder, "missing", "podium.db"): "missing", " ": "must be the path",
	} {
		before, _ := os.ReadFile(path)
		_, err := Open(t.Context(), path)
		wantText(t, err, cause)
		after, _ := os.ReadFile(path)
		equal(t, after, before)
	}
}

func TestFullDisk(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	id := s.create("a", 256)
	before := s.stored(id)
	check(t, s.exec(fmt.Sprintf("PRAGMA max_page_count = %d", s.number("PRAGMA page_count"))))
	wantError(t, s.Update(s.ctx, by(id), pair), ErrDiskFull)
	equal(t, s.stored(id), before)
	check(t, s.exec("PRAGMA max_page_count = 1000000"))
	s.do(id, pair)
	equal(t, len(s.stored(id).Tables), 128)
	s.checkIntegrity()
}

func (s subject) checkIntegrity() {
	s.t.Helper()
	equal(s.t, s.number("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check <> 'ok'"), 0)
}

func TestBackupWhileWriting(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	id := s.create("a", 0)
	var acknowledged atomic.Int64
	var copied atomic.Bool
	writing, stopped := make(chan struct{}), make(chan error)
	go func() {
		var err error
		for n := 1; err == nil && !copied.Load() && n <= league.MaxPlayers; n++ {
			err = s.Update(s.ctx, by(id), add(n))
			if acknowledged.Add(1) == 5 {
				close(writing)
			}
		}
		stopped <- err
	}()
	<-writing
	file, atLeast := storagetest.SQLite(t), int(acknowledged.Load())
	err := Backup(s.ctx, s.address, file)
	copied.Store(true)
	check(t, errors.Join(err, <-stopped))

	restored := open(t, file)
	restored.checkIntegrity()
	entrants := restored.stored(id).Entrants
	equal(t, entrants, s.stored(id).Entrants[:max(atLeast, len(entrants))])
	equal(t, restored.number("SELECT count(*) FROM log_entries"), 1+len(entrants))
	restored.do(id, pair)
}

func TestBackupRefusals(t *testing.T) {
	s, missing, file := open(t, storagetest.SQLite(t)), storagetest.SQLite(t), storagetest.SQLite(t)
	wantText(t, Backup(s.ctx, missing, file), "there is no database")
	wantText(t, Backup(s.ctx, "postgres://podium@127.0.0.1/podium", file), "pg_dump")
	for _, path := range []string{missing, file} {
		_, err := os.Stat(path)
		wantError(t, err, fs.ErrNotExist)
	}
	check(t, os.WriteFile(file, []byte("precious"), ownerOnly))
	wantText(t, Backup(s.ctx, s.address, file), "already exists")
	equal(t, string(must(os.ReadFile(file))), "precious")
}

func TestDeletedLeagueLeavesTheFile(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	check(t, errors.Join(s.Delete(s.ctx, s.create("a", 200)), s.Close()))
	equal(t, strings.Contains(string(must(os.ReadFile(s.address))), "Player"), false)
}

func TestSeasonsAreIndexed(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	var plan []struct{ Detail string }
	check(t, s.reader.Raw("EXPLAIN QUERY PLAN ?", seasonsOf(s.reader, "server", "1")).Scan(&plan).Error)
	if text := fmt.Sprint(plan); strings.Contains(text, "SCAN") || !strings.Contains(text, "entrants_by_account") {
		t.Error(text)
	}
}

func TestFoldedWritesFailAlone(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	check(t, s.exec("CREATE TABLE late (league_id BIGINT REFERENCES leagues DEFERRABLE INITIALLY DEFERRED)"))
	faults := map[int]string{2: "INSERT INTO late VALUES (99)", 5: "INSERT INTO nowhere VALUES (1)"}
	jobs := make([]job, 8)
	for i := range jobs {
		jobs[i] = job{done: make(chan error, 1), run: func(tx *gorm.DB) error {
			return tx.Exec("INSERT INTO zones VALUES ('server', ?, 'UTC');"+faults[i], strconv.Itoa(i)).Error
		}}
	}
	s.commit(jobs[:4])
	s.commit(jobs[4:])
	for i, j := range jobs {
		err, saved := <-j.done, must(s.Zone(s.ctx, "server", strconv.Itoa(i))) != ""
		equal(t, [3]bool{err == nil, saved, errors.Is(err, errCommit)}, [3]bool{faults[i] == "", faults[i] == "", i == 2})
	}
	s.create("the write lock is free", 0)
}
