package storage

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"podium/league"
	"podium/league/files/sheet"
	"podium/storage/storagetest"
)

// fixture is a database that a release wrote, on SQLite and on PostgreSQL, with what that release made of it.
type fixture struct {
	path     string // without its ending
	released map[string]string
}

func readFixture(name string) fixture {
	f := fixture{"testdata/" + name, map[string]string{}}
	for _, file := range must(txtar.ParseFile(f.path + ".txtar")).Files {
		f.released[file.Name] = string(file.Data)
	}
	return f
}

// each runs a test on a copy of each of the two databases.
func (f fixture) each(t *testing.T, test func(*testing.T, subject)) {
	storagetest.Each(t, func(t *testing.T, address string) {
		if isPostgres(address) {
			storagetest.Execute(t, address, string(must(os.ReadFile(f.path+".sql"))))
		} else {
			copyFile(t, f.path+".db", address)
		}
		test(t, open(t, address))
	})
}

// file is one of those that the release gave for a league.
func (f fixture) file(id int64, name string) string { return f.released[fmt.Sprint(id, "/", name)] }

func (f fixture) sameExports(t *testing.T, id int64, data league.Data) {
	t.Helper()
	check(t, data.Validate())
	for _, file := range must(sheet.Export(league.FromData(data), sheet.MaxSize))[:2] {
		sameCSV(t, file.Data, f.file(id, file.Name))
	}
}

// sameCSV lets a file have gained columns at its end.
func sameCSV(t *testing.T, file []byte, released string) {
	t.Helper()
	got := must(csv.NewReader(bytes.NewReader(file)).ReadAll())
	want := must(csv.NewReader(strings.NewReader(released)).ReadAll())
	for i, cells := range got {
		got[i] = cells[:min(len(cells), len(want[0]))]
	}
	equal(t, got, want)
}

func (s subject) logText(id int64) (text string) {
	log, _, err := s.Log(s.ctx, id, 0, 1000)
	check(s.t, err)
	for _, entry := range log {
		text += fmt.Sprintf("%s %s: %s\n", entry.At.Format(time.RFC3339), entry.Actor.Name, entry.Text)
	}
	return text
}
