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

// save writes an edit's changes, its request and its news, all or none. It gives keep the league's new row before it tells the outbox.
func (s *Store) save(ctx context.Context, w Write, from revision, draft *league.Edit, c *league.Changes, keep func(leagueRow)) (err error) {
	s.prune(ctx, w.Now)
	recap, err := packedRecap(draft.League, c.Header.Was)
	if err != nil {
		return err
	}
	news, to := newsOf(draft, c), from.after(c)
	id, found, rest := c.Header.Is.ID, from, *c
	if tables, ahead := s.tablesAhead(c); ahead != nil {
		id, found.Version, err = s.writeAhead(ctx, w, from, to, c, ahead)
		defer func() {
			if err != nil {
				s.takeBackAhead(ctx, id, found.Version, c.Header.Was)
			}
		}()
		rest.Tables = tables
		if err != nil {
			return err
		}
	}
	var row leagueRow
	err = s.write(ctx, func(tx *gorm.DB) error {
		row = leagueRowOf(c.Header.Is, to)
		row.ID = id
		return inTurn(
			func() error { return s.checkRoom(tx, c, from, to) },
			func() error { return saveLeague(tx, &row, found) },
			func() error { return saveRequest(tx, row.ID, w) },
			func() error {
				if was := c.Header.Was; was.ID == 0 || found != from || row.LastTable <= was.LastTable {
					return nil
				}
				return clearAhead(tx, id, c.Header.Was.LastTable)
			},
			func() error { return saveRows(tx, row.ID, from.Logged, &rest) },
			func() error { return news.save(tx, row.ID) },
			func() error { return saveRecap(tx, &row, c.Header.Was, recap) },
			func() error { return s.followLeague(tx, row.ID, draft, c) },
			func() error { return erase(tx, row.ID, c.Erasure) },
		)
	})
	if err != nil {
		return err
	}
	keep(row)
	if !news.empty() {
		s.signalPosted()
	}
	return nil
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
