package storage

import (
	"context"
	"net/url"
	"strings"
	"testing"

	"podium/storage/storagetest"
)

func TestMalformedURLsKeepThePasswordSecret(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, address := range []string{
		"postgres://podium:hunter2@127.0.0.1:port/podium",
		"postgres://podium:hunter2%@127.0.0.1/podium",
		"postgres://podium:1/hunter2@127.0.0.1/podium",
		"postgres://podium:1#hunter2@127.0.0.1/podium",
		"postgres://podium:1?hunter2@127.0.0.1/podium",
		"postgres://127.0.0.1/podium?password=hunter2&sslmode=perhaps",
	} {
		_, err := postgresConfig(address)
		wantSecret(t, err)
	}
	for _, address := range []string{"postgre://podium:hunter2@db/podium", "postgres:/podium:hunter2@db/podium", "host=db password=hunter2"} {
		wantSecret(t, checkAddress(address))
	}
	config := must(postgresConfig(" PostgreSQL://podium:a%2Fb@127.0.0.1/podium\n"))
	equal(t, config.Password, "a/b")
}

func TestFailedLoginKeepsThePasswordSecret(t *testing.T) {
	address := must(url.Parse(storagetest.Postgres(t)))
	address.User = url.UserPassword("no_such_role", "hunter2")
	_, err := Open(t.Context(), address.String())
	wantSecret(t, err)
	wantText(t, err, "no_such_role")
}

func wantSecret(t *testing.T, err error) {
	t.Helper()
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want an error without the password", err)
	}
}

func TestLeadEndsWithItsContext(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		ctx, resign := context.WithCancel(s.ctx)
		leading := must(s.Lead(ctx))
		check(t, leading.Err())
		resign()
		<-leading.Done()
		check(t, must(open(t, s.address).Lead(s.ctx)).Err())
	})
}

// cutOff ends the server's side of the test's own connections, as a restart would.
func (s subject) cutOff(only string) {
	ended := s.number(`SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity
		WHERE application_name = current_schema() AND pid <> pg_backend_pid() AND ` + only)
	equal(s.t, ended > 0, true)
}

func TestOneProcessLeads(t *testing.T) {
	first := open(t, storagetest.Postgres(t))
	second := open(t, first.address)
	leading := must(first.Lead(t.Context()))
	check(t, must(open(t, storagetest.Postgres(t)).Lead(t.Context())).Err()) // another schema has its own leader

	impatient, cancel := context.WithTimeout(t.Context(), leadInterval/2)
	defer cancel()
	_, err := second.Lead(impatient)
	wantError(t, err, context.DeadlineExceeded)

	second.cutOff("pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')")
	check(t, must(second.Lead(t.Context())).Err())
	<-leading.Done()
}

func TestWritesGoOnAfterLostConnections(t *testing.T) {
	s := open(t, storagetest.Postgres(t))
	id := s.create("a", 0)
	for n := range 2 * postgresWriters {
		if n == postgresWriters {
			s.cutOff("query = 'commit'")
		}
		s.do(id, add(n))
	}
	equal(t, len(s.stored(id).Entrants), 2*postgresWriters)
}
