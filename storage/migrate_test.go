package storage

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/storage/storagetest"
)

var newFixture = flag.Bool("new-fixture", false, "write the current format's files in testdata")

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

// TestFixturesOpenWhole opens a database of each format that was ever released, and finds in it
// every value listed in the text file beside it. Fields may be added, but none renamed or lost.
//
// After adding a migration, write the new format's pair of files and keep the older ones:
//
//	go test ./storage -run Fixtures -new-fixture
func TestFixturesOpenWhole(t *testing.T) {
	formats := len(releasedMigrations())
	if *newFixture {
		writeFixture(t, fixtureName(formats))
	}
	for format := 1; format <= formats; format++ {
		path := storagetest.SQLite(t)
		copyFile(t, fixtureName(format)+".db", path)
		s := open(t, path)
		equal(t, s.schema(), open(t, storagetest.SQLite(t)).schema()) // or a released migration was edited
		found := map[string]bool{}
		for _, line := range s.contents() {
			found[line] = true
		}
		for line := range strings.Lines(string(must(os.ReadFile(fixtureName(format) + ".txt")))) {
			if !found[strings.TrimSpace(line)] {
				t.Errorf("format %d has lost %s", format, line)
			}
		}
		s.do(1, ruleAll, finish)
		s.stored(1)
	}
}

func (s subject) schema() (statements []string) {
	check(s.t, s.from(s.ctx, "sqlite_schema").Where("sql IS NOT NULL").Order("name").Pluck("sql", &statements).Error)
	return statements
}

func fixtureName(format int) string { return fmt.Sprintf("testdata/format-%d", format) }

func writeFixture(t *testing.T, name string) {
	s := open(t, storagetest.SQLite(t))
	running, finished, full := s.create("a", 9), s.create("b", 3), s.create("c", 0)
	playSeason(s, running)
	s.do(finished, pair, report(1, "2-1"), finish)
	s.saveFilled(newSaving(league.Header{ID: full}, revision{1, 1}))
	var sent []int64
	for _, post := range must(s.Posts(s.ctx, running)) {
		sent = append(sent, post.ID)
	}
	check(t, s.Record(s.ctx, Delivery{
		League: running, Done: sent[1:], Post: sent[0], Progress: filled[Progress](), Remember: []Message{{"opening", 0, "a", "77"}},
	}))
	check(t, s.SetZone(s.ctx, "server", player(1).Account, "Asia/Tokyo"))
	check(t, s.SaveDraft(s.ctx, "question", "command", start))
	_ = os.Remove(name + ".db")
	check(t, Backup(s.ctx, s.address, name+".db"))
	check(t, os.WriteFile(name+".txt", []byte(strings.Join(s.contents(), "\n")+"\n"), ownerOnly))
}

// contents lists what can be read from a fixture, a value a line.
func (s subject) contents() (lines []string) {
	list := func(name string, value any) { lines = append(lines, leaves(name, reflect.ValueOf(value))...) }
	for id := int64(1); id <= 3; id++ {
		log, _, err := s.Log(s.ctx, id, 0, 1000)
		check(s.t, err)
		list(fmt.Sprint("league", id), s.stored(id))
		list(fmt.Sprint("log", id), log)
		list(fmt.Sprint("posts", id), must(s.Posts(s.ctx, id)))
	}
	list("leagues", must(s.Leagues(s.ctx, "server")))
	list("messages", must(s.Messages(s.ctx, 1, "opening")))
	list("seasons", must(s.Seasons(s.ctx, "server", player(1).Account)))
	list("draft", must(s.Draft(s.ctx, "question", start)))
	list("zone", must(s.Zone(s.ctx, "server", player(1).Account)))
	return lines
}

func leaves(path string, v reflect.Value) (lines []string) {
	switch {
	case v.IsZero():
	case v.Kind() == reflect.Pointer:
		return leaves(path, v.Elem())
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			lines = append(lines, leaves(fmt.Sprintf("%s[%d]", path, i), v.Index(i))...)
		}
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]():
		for field, value := range v.Fields() {
			lines = append(lines, leaves(path+"."+field.Name, value)...)
		}
	default:
		return []string{fmt.Sprintf("%s = %v", path, v)}
	}
	return lines
}
