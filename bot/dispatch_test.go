package bot_test

import (
	"database/sql"
	"slices"
	"strings"
	"sync"
	"testing"

	"podium/bot/sandbox"
	"podium/league"
	"podium/storage"
)

func TestARepeatedInteractionActsOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Box.RepeatEvents(100)
	w.run("Mod", "/league create name:Duels preset:swiss")
	w.register(2, "P%02d")
	w.run("Mod", "/pair force:True")
	if reply := w.run("P01", "/report result:2-0"); !strings.HasPrefix(reply, "**Saved") {
		t.Errorf("the reply was %q", reply)
	}
	w.run("P01", "/status")
	w.read(func(l *league.League) {
		if len(l.Rounds()) != 1 || l.LastReport != 1 {
			t.Errorf("%d rounds and %d reports, not one of each", len(l.Rounds()), l.LastReport)
		}
	})
}

func TestASlowRequestIsDeferred(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.run("Mod", "/league create name:Duels preset:swiss")
	ana, busy := w.member("Ana"), make(chan struct{})
	thinking := func() bool {
		return slices.ContainsFunc(w.here.Messages(ana), func(m sandbox.Message) bool { return m.Loading })
	}
	var slow sync.WaitGroup
	defer slow.Wait()
	slow.Go(func() {
		if err := w.Store.Update(w.ctx, storage.Write{League: 1, Now: w.Now()}, func(*league.Edit) error {
			close(busy)
			return w.Box.WaitFor(w.ctx, thinking)
		}); err != nil {
			t.Error(err)
		}
	})
	<-busy
	answer, err := w.try("Ana", "/register")
	if reply := w.shown(answer, err); !answer.Deferred || !strings.HasPrefix(reply, "You are in") {
		t.Errorf("deferred is %t, and the reply was %q", answer.Deferred, reply)
	}
}

func TestAFailedSaveLeavesNoRound(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.run("Mod", "/league create name:Duels preset:swiss")
	w.register(6, "P%02d")
	db, err := sql.Open("sqlite", w.database+"?_pragma=busy_timeout(5000)")
	w.check(err)
	defer db.Close()
	_, err = db.Exec("CREATE TRIGGER fail BEFORE INSERT ON posts BEGIN SELECT RAISE(ABORT, 'broken'); END")
	w.check(err)
	w.unchanged(func() {
		reply, logged := w.run("Mod", "/pair"), strings.Join(w.log.take(), "")
		_, reference, _ := strings.Cut(strings.TrimSuffix(reply, ".\n"), "reference: ")
		if !strings.HasPrefix(reply, "Sorry") || strings.Count(logged, "reference="+reference+" ") != 1 {
			t.Errorf("the reply was %q, and the log %q", reply, logged)
		}
	})
	_, err = db.Exec("DROP TRIGGER fail")
	w.check(err)
	if reply := w.run("Mod", "/pair"); !strings.HasPrefix(reply, "Round 1 is paired: 3 tables") {
		t.Errorf("the second try got %q", reply)
	}
}
