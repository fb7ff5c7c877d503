package storage

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"podium/league"
)

// errConflict says that another process changed the league first.
var errConflict = errors.New("the league kept being changed by another process")

// saving is an edit on its way to the database.
type saving struct {
	draft    *league.Edit
	changes  *league.Changes
	from, to revision
	news     news
	recap    []byte

	// Writing tables ahead changes these.
	id     int64
	found  revision // what the league's row must still be at
	tables []league.Change[league.Table]
}

func newSaving(from revision, draft *league.Edit, c *league.Changes) (*saving, error) {
	recap, err := packedRecap(draft.League, c.Header.Was)
	return &saving{draft, c, from, from.after(c), newsOf(draft, c), recap, c.Header.Is.ID, from, c.Tables}, err
}

// save writes an edit's changes, its request and its news, all or none. It gives keep the league's new row before it tells the outbox.
func (s *Store) save(ctx context.Context, w Write, from revision, draft *league.Edit, c *league.Changes, keep func(leagueRow)) (err error) {
	s.prune(ctx, w.Now)
	edit, err := newSaving(from, draft, c)
	if err != nil {
		return err
	}
	if tables, ahead := s.tablesAhead(c); ahead != nil {
		edit.id, edit.found.Version, err = s.writeAhead(ctx, w, from, edit.to, c, ahead)
		defer func() {
			if err != nil {
				s.takeBackAhead(ctx, edit.id, edit.found.Version, c.Header.Was)
			}
		}()
		edit.tables = tables
		if err != nil {
			return err
		}
	}
	var row leagueRow
	err = s.write(ctx, func(tx *gorm.DB) (err error) {
		row, err = s.writeEdit(tx, w, edit)
		return err
	})
	if err != nil {
		return err
	}
	keep(row)
	if !edit.news.empty() {
		s.signalPosted()
	}
	return nil
}

// writeEdit returns the league's new row.
func (s *Store) writeEdit(tx *gorm.DB, w Write, edit *saving) (leagueRow, error) {
	c, rest := edit.changes, *edit.changes
	row := leagueRowOf(c.Header.Is, edit.to)
	row.ID, rest.Tables = edit.id, edit.tables
	err := inTurn(
		func() error { return s.checkRoom(tx, c, edit.from, edit.to) },
		func() error { return saveLeague(tx, &row, edit.found) },
		func() error { return saveRequest(tx, row.ID, w) },
		func() error {
			if was := c.Header.Was; was.ID == 0 || edit.found != edit.from || row.LastTable <= was.LastTable {
				return nil
			}
			return clearAhead(tx, row.ID, c.Header.Was.LastTable)
		},
		func() error { return saveRows(tx, row.ID, edit.from.Logged, &rest) },
		func() error { return edit.news.save(tx, row.ID) },
		func() error { return saveRecap(tx, &row, c.Header.Was, edit.recap) },
		func() error { return s.followLeague(tx, row.ID, edit.draft, c) },
		func() error { return erase(tx, row.ID, c.Erasure) },
	)
	return row, err
}

func (r revision) after(c *league.Changes) revision {
	return revision{rand.Int64(), r.Logged + len(c.Log), max(r.Size, leagueBytes) + growth(c)}
}

// saveLeague claims the league's next version, or gives a new league its ID.
func saveLeague(tx *gorm.DB, row *leagueRow, from revision) error {
	if row.ID == 0 {
		return tx.Create(row).Error
	}
	return changedOne(tx.Select("*").Where("version = ?", from.Version).Updates(row), errConflict)
}

// lockLeague takes a league's row. An edit takes that before any other, and the same order rules out a deadlock.
func lockLeague(tx *gorm.DB, id int64) error {
	return changedOne(tx.Model(&leagueRow{}).Where("id = ?", id).Update("version", gorm.Expr("version")), ErrNotFound)
}

func saveRequest(tx *gorm.DB, id int64, w Write) error {
	if w.Request == "" {
		return nil
	}
	return changedOne(tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&requestRow{w.Request, toMicros(w.Now), id}), ErrRepeated)
}

func saveRows(tx *gorm.DB, id int64, logged int, c *league.Changes) error {
	log := make([]logEntryRow, len(c.Log))
	for i, entry := range c.Log {
		log[i] = logEntryRow{key{id, logged + i + 1}, toMicros(entry.At), entry.Actor, entry.Text}
	}
	return inTurn(
		func() error {
			return saveChanged(tx, id, c.Phases, phaseRowOf, func(p *league.Phase) int { return p.ID })
		},
		func() error {
			return saveChanged(tx, id, c.Entrants, entrantRowOf, func(p *league.Entrant) int { return p.ID })
		},
		func() error {
			return saveChanged(tx, id, c.Rounds, roundRowOf, func(r *league.Round) int { return r.Number })
		},
		func() error { return saveTables(tx, id, c.Tables) },
		func() error { return tx.Create(log).Error },
	)
}

func saveTables(tx *gorm.DB, id int64, changes []league.Change[league.Table]) error {
	if err := saveChanged(tx, id, changes, tableRowOf, func(t *league.Table) int { return t.ID }); err != nil {
		return err
	}
	return saveSeats(tx, id, changes)
}

func saveChanged[Value, Row any](
	tx *gorm.DB, id int64, changes []league.Change[Value], rowOf func(int64, *Value) Row, keyOf func(*Value) int,
) error {
	var gone []int
	var rows []Row
	for _, c := range changes {
		if c.Is == nil {
			gone = append(gone, keyOf(c.Was))
		} else {
			rows = append(rows, rowOf(id, c.Is))
		}
	}
	if err := remove[Row](tx, id, "id", gone); err != nil {
		return err
	}
	return upsert(tx, rows)
}

// saveSeats clears every seat that changes before it writes any, or two players who swap would each have two.
func saveSeats(tx *gorm.DB, id int64, changes []league.Change[league.Table]) error {
	var cleared []int
	var seated []*league.Table
	for _, c := range changes {
		if c.Was != nil && c.Is != nil && c.Was.Round == c.Is.Round && slices.Equal(c.Was.Seats, c.Is.Seats) {
			continue
		}
		if c.Was != nil {
			cleared = append(cleared, c.Was.ID)
		}
		if c.Is != nil {
			seated = append(seated, c.Is)
		}
	}
	if err := remove[seatRow](tx, id, "table_id", cleared); err != nil {
		return err
	}
	return tx.Create(seatRowsOf(id, seated)).Error
}

// remove deletes those of a league's rows that have one of some values in a column.
func remove[Row any](tx *gorm.DB, id int64, column string, values []int) error {
	for some := range slices.Chunk(values, pageRows) {
		if err := tx.Where(map[string]any{"league_id": id, column: some}).Delete(new(Row)).Error; err != nil {
			return err
		}
	}
	return nil
}
