package storage

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/storage/storagetest"
)

const selectVersion = "SELECT max(version) FROM leagues"

func TestRepeatedRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		w := by(0)
		w.Request = "create"
		w.League = must(s.Create(s.ctx, w, blank("server", "a"), found(2)))
		_, err := s.Create(s.ctx, w, blank("server", "a"), found(2))
		wantError(t, err, ErrRepeated)

		w.Request = "join"
		check(t, s.Update(s.ctx, w, add(3)))
		wantError(t, s.Update(s.ctx, w, add(3)), ErrRepeated) // though the edit itself is refused
		wantError(t, s.Update(s.ctx, w, add(4)), ErrRepeated)
		wantError(t, open(t, s.address).Update(s.ctx, w, add(5)), ErrRepeated)
		equal(t, len(s.stored(w.League).Entrants), 3)

		w.Request, w.Now = "soon", start.Add(requestMemory/2)
		check(t, s.Update(s.ctx, w, add(6)))
		equal(t, s.number("SELECT count(*) FROM requests"), 3)
		w.Request, w.Now = "later", start.Add(requestMemory+time.Second)
		check(t, s.Update(s.ctx, w, add(7)))
		equal(t, s.number("SELECT count(*) FROM requests"), 2)
	})
}

func TestEditThatChangesNothingWritesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		w := by(s.create("a", 2))
		w.Request = "idle"
		version := s.number(selectVersion)
		check(t, s.Update(s.ctx, w, func(e *league.Edit) error { progress.Tick(e, nil); return nil }))
		equal(t, s.number(selectVersion), version)
		equal(t, s.number("SELECT count(*) FROM requests"), 0)
	})
}

// The other store could not write during operate if that held the database's lock.
func TestConflictRunsOperateAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id, other := s.create("a", 3), open(t, s.address)
		var seen []int
		s.do(id, func(e *league.Edit) error {
			if seen = append(seen, len(e.Entrants())); len(seen) == 1 {
				return errors.Join(other.Update(s.ctx, by(id), add(4)), pair(e))
			}
			return pair(e)
		})
		equal(t, seen, []int{3, 4})
		equal(t, len(other.stored(id).Tables[1].Seats), 2)
	})
}

func TestTwoStoresRacing(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		const players = 60
		id, stores := s.create("a", 0), []subject{s, open(t, s.address)}
		check(t, errors.Join(together(players, func(i int) error {
			if err := stores[i%2].Update(s.ctx, by(id), add(i)); err != nil {
				return err
			}
			return stores[1-i%2].Read(s.ctx, id, func(l *league.League) error { _, err := l.Player(player(i).Account); return err })
		})...))
		refused := failures(together(8, func(i int) error { return stores[i%2].Update(s.ctx, by(id), pair) }))
		equal(t, len(refused), 7)
		check(t, errors.Join(together(players/2, func(i int) error { return stores[i%2].Update(s.ctx, by(id), reporting(i+1, "2-0")) })...))
		got := s.stored(id)
		equal(t, stores[1].stored(id), got)
		equal(t, [3]int{len(got.Entrants), len(got.Rounds), reportsIn(got)}, [3]int{players, 1, players / 2})
	})
}

func TestReadersNeverSeeWhatIsTakenBack(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.create("taken", 0)
		id := s.create("a", 0)
		errs := together(200, func(i int) error {
			if i%10 == 0 {
				return s.Update(s.ctx, by(id), moveTo("taken"))
			}
			return s.Read(s.ctx, id, func(l *league.League) error {
				if l.Channel != "a" {
					t.Error("a reader saw a move that was refused")
				}
				return nil
			})
		})
		equal(t, len(failures(errs)), 20)
	})
}

func TestCacheIsBounded(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.cache.budget = 5 * leagueWeight
		loaded := func(id int64) (cached *league.League) {
			check(t, s.Read(s.ctx, id, func(l *league.League) error { cached = l; return nil }))
			return cached
		}
		hot := s.create("hot", 0)
		leagues := make([]*league.League, 20)
		together(len(leagues), func(i int) error { leagues[i] = loaded(hot); return nil })
		for i, first := range leagues {
			loaded(s.create(strconv.Itoa(i), 0))
			if loaded(hot) != first || len(s.cache.entries) > 5 {
				t.Fatalf("with %d leagues cached, the one in use was loaded again, or too many are kept", len(s.cache.entries))
			}
		}
		wantError(t, s.Read(s.ctx, 999, nil), ErrNotFound)
		equal(t, s.cache.weight, len(s.cache.entries)*leagueWeight)
	})
}

func TestBadEditsHarmNobodyElse(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.create("taken", 0)
		id := s.create("a", 1)
		func() {
			defer func() { equal(t, recover(), "broken") }()
			_ = s.Update(s.ctx, by(id), func(e *league.Edit) error { _ = add(7)(e); panic("broken") })
		}()
		s.do(id, add(2))
		wantRefusal(t, s.Update(s.ctx, by(id), func(e *league.Edit) error { _ = add(8)(e); return manage.Move(e, "taken") }), "still running")
		wantRefusal(t, s.Update(s.ctx, by(id), func(e *league.Edit) error { _ = add(9)(e); return phrase.Refuse("No.") }), "No.")
		s.do(id, add(3))
		var names []string
		for _, p := range s.stored(id).Entrants {
			names = append(names, p.Name)
		}
		equal(t, names, []string{"Player 1", "Player 2", "Player 3"})
	})
}

func TestCancellingLeavesNoDoubt(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 0)
		ctx, cancel := context.WithCancel(s.ctx)
		s.do(id, func(e *league.Edit) error {
			cancel()
			wantError(t, s.Update(ctx, by(id), add(3)), context.Canceled) // as it waits for the league
			return add(1)(e)
		})
		ctx, cancel = context.WithCancel(s.ctx)
		wantError(t, s.Update(ctx, by(id), func(e *league.Edit) error { cancel(); return add(2)(e) }), context.Canceled)
		equal(t, len(s.stored(id).Entrants), 1)
	})
}

func TestReadersGoOnDuringAnEdit(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 1)
		s.do(id, func(e *league.Edit) error {
			err := add(2)(e)
			equal(t, len(s.stored(id).Entrants), 1)
			return err
		})
	})
}

func TestRestoreUnderARunningProcess(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id, other := s.create("a", 1), open(t, s.address)
		restore := func(version int) {
			check(t, s.exec("DELETE FROM entrants WHERE id > 1; DELETE FROM log_entries WHERE id > 2"))
			check(t, s.exec("UPDATE leagues SET version = ?, logged = 2", version))
		}
		backup := s.number(selectVersion)
		s.do(id, add(2))
		restore(backup)
		equal(t, len(s.stored(id).Entrants), 1)

		s.do(id, add(3))
		restore(backup)
		other.do(id, add(4)) // as many saves as were lost
		s.do(id, add(5))
		equal(t, s.stored(id).Entrants[1].Member, player(4))

		restore(1)
		s.do(id, add(6))
		equal(t, len(s.stored(id).Entrants), 2)
	})
}

func TestConflictsAreNotRetriedForEver(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	id, runs := s.create("a", 0), 0
	ctx, cancel := context.WithCancel(s.ctx)
	overtaken := func(e *league.Edit) error {
		if runs++; runs == maxAttempts+3 {
			cancel()
		}
		return errors.Join(s.exec("UPDATE leagues SET version = ?", runs), add(1)(e))
	}
	wantError(t, s.Update(ctx, by(id), overtaken), errConflict)
	equal(t, runs, maxAttempts)
	wantError(t, s.Update(ctx, by(id), overtaken), context.Canceled)
	equal(t, runs, maxAttempts+3)
}
