package storage

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"testing"
	"time"

	"podium/league"
	"podium/league/phrase"
)

const selectVersion = "SELECT max(version) FROM leagues"

// stacked runs operations in order as one stack, by queueing them while the league is locked.
func (s subject) stacked(w Write, operations ...func(*league.Edit) error) []error {
	e := s.cache.hold(w.League)
	defer s.cache.release(e)
	e.Lock()
	return together(len(operations)+1, func(i int) error {
		for e.queued() < i {
			runtime.Gosched()
		}
		if i == len(operations) {
			e.Unlock()
			return nil
		}
		return s.Update(s.ctx, w, operations[i])
	})
}

func (e *entry) queued() int {
	e.queue.Lock()
	defer e.queue.Unlock()
	return len(e.waiting)
}

func TestStackSharesOneSave(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 4)
		errs := s.stacked(by(id), pair, undo, add(5), add(6), pair, report(3, "2-0"), report(3, "2-1"), report(4, "0-2"))
		check(t, errors.Join(errs...))
		equal(t, s.number(selectVersion), 2)
		equal(t, len(s.stored(id).Reports), 3)
	})
}

func TestBadEditsHarmNobodyElse(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.create("taken", 0)
		id := s.create("a", 0)
		errs := s.stacked(by(id),
			add(1),
			func(e *league.Edit) error { _ = add(7)(e); panic("broken") },
			add(2),
			func(e *league.Edit) error { return e.Move("taken", false) },
			func(e *league.Edit) error { _ = add(8)(e); runtime.Goexit(); return nil },
			func(e *league.Edit) error { _ = add(9)(e); return phrase.Refuse("No.") },
			add(3),
		)
		wantText(t, errs[1], "broken")
		wantRefusal(t, errs[3], "still running")
		wantRefusal(t, errs[5], "No.")
		equal(t, len(failures(errs)), 4)
		var names []string
		for _, p := range s.stored(id).Entrants {
			names = append(names, p.Name)
		}
		equal(t, names, []string{"Player 1", "Player 2", "Player 3"})
	})
}

func TestRepeatedRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		w := by(0)
		w.Request = "create"
		w.League = must(s.Create(s.ctx, w, blank("server", "a"), found(2)))
		_, err := s.Create(s.ctx, w, blank("server", "a"), found(2))
		wantError(t, err, ErrRepeated)

		w.Request = "join"
		errs := s.stacked(w, add(3), add(3), add(4))
		check(t, errs[0])
		wantError(t, errs[1], ErrRepeated) // though the edit itself is refused
		wantError(t, errs[2], ErrRepeated)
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
		check(t, s.Update(s.ctx, w, func(e *league.Edit) error { e.Tick(start); return nil }))
		equal(t, s.number(selectVersion), 1)
		equal(t, s.number("SELECT count(*) FROM requests"), 0)
	})
}

// The other store could not write during operate if that held the database's lock.
func TestConflictRunsOperateAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id, other := s.create("a", 3), open(t, s.address)
		var seen []int
		s.do(id, func(e *league.Edit) error {
			if seen = append(seen, len(e.Entrants)); len(seen) == 1 {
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
		check(t, errors.Join(together(players/2, func(i int) error { return stores[i%2].Update(s.ctx, by(id), report(i+1, "2-0")) })...))
		got := s.stored(id)
		equal(t, stores[1].stored(id), got)
		equal(t, [3]int{len(got.Entrants), len(got.Rounds), len(got.Reports)}, [3]int{players, 1, players / 2})
	})
}

func TestReadersNeverSeeWhatIsTakenBack(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.create("taken", 0)
		id := s.create("a", 0)
		errs := together(200, func(i int) error {
			if i%10 == 0 {
				return s.Update(s.ctx, by(id), func(e *league.Edit) error { return e.Move("taken", false) })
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

func TestCancellingLeavesNoDoubt(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 0)
		ctx, cancel := context.WithCancel(s.ctx)
		check(t, s.Update(ctx, by(id), func(e *league.Edit) error { cancel(); return add(1)(e) }))
		wantError(t, s.Update(ctx, by(id), add(2)), context.Canceled)

		ctx, cancel = context.WithCancel(s.ctx)
		e := s.cache.hold(id)
		e.Lock()
		go func() {
			for e.queued() == 0 {
				runtime.Gosched()
			}
			cancel()
		}()
		wantError(t, s.Update(ctx, by(id), add(3)), context.Canceled)
		e.Unlock()
		s.do(id, add(4))
		equal(t, len(s.stored(id).Entrants), 2)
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
		s.cache.evictIdle(time.Now())
		equal(t, loaded(hot) == leagues[0], true)
		s.cache.evictIdle(time.Now().Add(idleTime + time.Second))
		equal(t, [2]int{len(s.cache.entries), s.cache.weight}, [2]int{})
	})
}
