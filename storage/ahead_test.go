package storage

import (
	"testing"

	"podium/league"
	"podium/league/restore"
)

func TestManyTablesAreSavedAllOrNone(t *testing.T) {
	const players, rounds = 2 * (pageRows/4 + 1), 4
	onBoth(t, func(t *testing.T, s subject) {
		s.manyTables = pageRows
		adopt := func(e *league.Edit) error {
			data := played("", players, rounds).Data()
			data.Name, e.Sure = "Large", true
			return restore.Adopt(e, data)
		}
		tables := func() int { return s.number("SELECT count(*) FROM tables") }

		// A request that was made before fails only in the last step.
		id, w := s.create("a", 0), by(0)
		w.League, w.Request = id, "once"
		check(t, s.Update(s.ctx, w, add(1)))
		_, err := s.Create(s.ctx, w, blank("server", "b"), adopt)
		wantError(t, err, ErrRepeated)
		equal(t, [2]int{tables(), s.number("SELECT count(*) FROM leagues")}, [2]int{0, 1})

		check(t, s.Update(s.ctx, by(id), adopt))
		check(t, s.Read(s.ctx, id, func(l *league.League) error {
			equal(t, s.stored(id).Tables, l.Tables())
			equal(t, len(l.Tables()) > s.manyTables, true)
			return nil
		}))
	})
}

func TestTablesLeftAheadByACrashAreNotThere(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 4)
		before, ghosts := s.stored(id), played("", 4, 2).Data()
		from := revision{Version: must(s.version(s.ctx, id))}
		changes := league.Changes{Header: league.Change[league.Header]{Was: &before.Header, Is: &before.Header}}
		_, _, err := s.writeAhead(s.ctx, by(id), from, from, &changes, allNew(ghosts.Tables))
		check(t, err)
		equal(t, s.stored(id), before)
		s.do(id, pair)
		equal(t, [2]int{len(s.stored(id).Tables), s.number("SELECT count(*) FROM seats")}, [2]int{2, 4})
	})
}
