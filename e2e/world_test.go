//go:build linux

package e2e

import (
	"cmp"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
)

const (
	wrongToken       = "not.the.token"
	interactionToken = "-secret-" // is in each of the sandbox's
	password         = "correct-horse"

	patience = 90 * time.Second // only a failing test waits this long
)

// world is a sandbox and an empty folder to run the bot in.
type world struct {
	testing.TB
	box      *sandbox.Sandbox
	dir      string
	env      map[string]string
	troubled bool // the bot is expected to log errors
}

func newWorld(tb testing.TB, config sandbox.Config) *world {
	w := &world{TB: tb, dir: tb.TempDir(), env: map[string]string{"DISCORD_TOKEN": sandbox.Token, "PODIUM_LISTEN": "127.0.0.1:0"}}
	w.check(install())
	config.Patience = patience
	var err error
	w.box, err = sandbox.Start(config)
	w.check(err)
	tb.Cleanup(w.box.Close)
	return w
}

// newTest makes the world of a test, in which the bot must do nothing that Discord forbids.
func newTest(t *testing.T, config sandbox.Config) *world {
	t.Parallel()
	// The sandbox's clock stands still, so that a busy machine makes no answer late. It stands
	// ahead, as the bot does not search for a post among messages older than that post.
	ahead := time.Now().Add(time.Hour)
	config.Unlimited, config.Now = true, func() time.Time { return ahead }
	w := newWorld(t, config)
	t.Cleanup(func() {
		if violations := w.box.Violations(); len(violations) > 0 {
			t.Errorf("the bot broke Discord's rules: %q", violations)
		}
	})
	return w
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) expect(text string, words ...string) {
	w.Helper()
	for _, word := range words {
		if !strings.Contains(strings.ToLower(text), strings.ToLower(word)) {
			w.Fatalf("%q is missing from: %s", word, text)
		}
	}
}

// await polls, as another process's database and output give no signal.
func (w *world) await(what string, condition func() bool) {
	w.Helper()
	timeout := time.After(patience)
	for pause := time.Millisecond; !condition(); pause = min(2*pause, 50*time.Millisecond) {
		select {
		case <-time.After(pause):
		case <-timeout:
			w.Fatal("waited in vain for ", what)
		}
	}
}

func (w *world) database() string {
	return cmp.Or(w.env["PODIUM_DATABASE"], filepath.Join(w.dir, "podium.db"))
}

// connect opens the database beside the bot. Callers close it soon, or the bot would never
// be the one to recover it after a crash.
func (w *world) connect() *sql.DB {
	driver, address := "pgx", w.database()
	if !strings.Contains(address, "://") {
		driver, address = "sqlite", "file:"+address+"?_pragma=busy_timeout(30000)&_pragma=synchronous(FULL)"
	}
	db, err := sql.Open(driver, address)
	w.check(err)
	db.SetMaxOpenConns(1)
	return db
}

func (w *world) count(query string, args ...any) (n int) {
	w.Helper()
	db := w.connect()
	defer db.Close()
	w.check(db.QueryRow(query, args...).Scan(&n))
	return n
}

func (w *world) execute(statement string) {
	w.Helper()
	db := w.connect()
	defer db.Close()
	_, err := db.Exec(statement)
	w.check(err)
}

func (w *world) checkIntegrity() {
	w.Helper()
	if w.count("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check <> 'ok'")+w.count("SELECT count(*) FROM pragma_foreign_key_check") > 0 {
		w.Error("the database is corrupt")
	}
}

func (w *world) write(name, contents string) string {
	path := filepath.Join(w.dir, name)
	w.check(os.WriteFile(path, []byte(contents), 0o600))
	return path
}
