package storage

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gorm.io/gorm"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
	"podium/storage/storagetest"
)

var (
	start     = time.Date(2026, 3, 2, 18, 0, 0, 0, time.UTC)
	moderator = league.Member{Account: "mod", Name: "Moderator"}
	sameData  = cmp.Options{cmpopts.EquateEmpty(), cmp.AllowUnexported(settings.Settings{})}
)

// subject is a store under test, with the steps that tests share.
type subject struct {
	*Store
	t       testing.TB
	ctx     context.Context
	address string
}

func open(t testing.TB, address string) subject {
	t.Helper()
	s, err := Open(t.Context(), address)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return subject{s, t, t.Context(), address}
}

func onBoth(t *testing.T, test func(*testing.T, subject)) {
	storagetest.Each(t, func(t *testing.T, address string) { test(t, open(t, address)) })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must is for results whose failure needs no more explanation than a stack trace.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, sameData); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func wantText(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
}

func wantRefusal(t testing.TB, err error, text string) {
	t.Helper()
	if _, ok := errors.AsType[phrase.Refusal](err); !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	wantText(t, err, text)
}

func player(n int) league.Member {
	return league.Member{Account: strconv.Itoa(1000 + n), Name: fmt.Sprintf("Player %d", n)}
}

func by(id int64) Write { return Write{League: id, Actor: moderator, Now: start} }

func blank(server, channel string, set ...settings.Assignment) *league.League {
	header := league.Header{Server: server, Channel: channel, Name: "League " + channel, Seed: 1<<63 + 7}
	return league.New(header, must(must(settings.New("swiss")).With(set...)))
}

func found(players int) func(*league.Edit) error {
	return func(e *league.Edit) error {
		err := manage.Found(e)
		for n := 1; n <= players && err == nil; n++ {
			err = add(n)(e)
		}
		return err
	}
}

func add(n int) func(*league.Edit) error {
	return func(e *league.Edit) error { _, err := roster.AddPlayer(e, player(n)); return err }
}

func pair(e *league.Edit) error { _, err := progress.Pair(e, false); return err }

func undo(e *league.Edit) error { e.Sure = true; return manage.Undo(e) }

func finish(e *league.Edit) error { e.Sure = true; return progress.Finish(e) }

// report has the first player at a table report a score.
func reporting(table int, score string) func(*league.Edit) error {
	return func(e *league.Edit) error {
		t := e.Table(table)
		e.Actor = e.Entrant(t.Seats[0].Entrant).Member
		return report.Submit(e, t, league.Typed{Text: score})
	}
}

func ruleAll(e *league.Edit) error {
	for _, t := range e.Undecided() {
		if err := play.SetResult(e, t, league.Typed{Winner: t.Seats[0].Entrant, Side: t.Seats[0].Entrant, Text: "2-0"}); err != nil {
			return err
		}
	}
	return nil
}

func (s subject) create(channel string, players int, settings ...settings.Assignment) int64 {
	return must(s.Create(s.ctx, by(0), blank("server", channel, settings...), found(players)))
}

func (s subject) do(id int64, operations ...func(*league.Edit) error) {
	s.t.Helper()
	for _, operate := range operations {
		check(s.t, s.Update(s.ctx, by(id), operate))
	}
}

// stored returns a league as the database has it, having checked that the cache agrees.
func (s subject) stored(id int64) league.Data {
	s.t.Helper()
	data, _, err := s.load(id)
	check(s.t, err)
	check(s.t, s.Read(s.ctx, id, func(l *league.League) error {
		if diff := cmp.Diff(data, l.Data(), sameData); diff != "" {
			return fmt.Errorf("(-database +cache)\n%s", diff)
		}
		return nil
	}))
	return data
}

func (s subject) exec(statement string, args ...any) error {
	return s.write(s.ctx, func(tx *gorm.DB) error { return tx.Exec(statement, args...).Error })
}

func reportsIn(d league.Data) (n int) {
	for _, t := range d.Tables {
		n += len(t.Reports)
	}
	return n
}

func moveTo(channel string) func(*league.Edit) error {
	return func(e *league.Edit) error { return manage.Move(e, channel) }
}

func (s subject) number(query string) (n int) {
	s.t.Helper()
	check(s.t, s.reads.QueryRow(query).Scan(&n))
	return n
}

// together runs work n times at once.
func together(n int, work func(i int) error) []error {
	errs := make([]error, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { errs[i] = work(i) })
	}
	all.Wait()
	return errs
}

func failures(errs []error) (failed []error) {
	for _, err := range errs {
		if err != nil {
			failed = append(failed, err)
		}
	}
	return failed
}

func TestClosedStoreFails(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 2)
		check(t, s.Ping(s.ctx))
		leading := must(s.Lead(s.ctx))
		check(t, s.Close())
		<-leading.Done()
		wantText(t, s.Ping(s.ctx), "closed")
		wantText(t, s.Update(s.ctx, by(id), pair), "closed")
		wantError(t, s.SetZone(s.ctx, "server", "1", "UTC"), errClosed)
	})
}
