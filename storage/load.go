package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"gorm.io/gorm"

	"podium/league"
)

// pageRows is how many of a league's rows are read at once, or written at once ahead of a save.
const pageRows = 256

// Read calls read with a league as last committed, by any process. read must not change the
// league, keep any part of it, or call Read or Update for it.
func (s *Store) Read(ctx context.Context, id int64, read func(*league.League) error) error {
	version, err := s.version(ctx, id)
	if err != nil {
		return err
	}
	e := s.cache.hold(id)
	defer s.cache.release(e)
	if !e.holds(version) {
		if err := e.edit(ctx, func() error { return s.catchUp(ctx, e) }); err != nil {
			return err
		}
	}
	e.RLock()
	defer e.RUnlock()
	return read(e.league)
}

func (s *Store) version(ctx context.Context, id int64) (version int64, err error) {
	err = changedOne(s.read(ctx).Model(&leagueRow{}).Select("version").Where("id = ?", id).Scan(&version), ErrNotFound)
	if errors.Is(err, ErrNotFound) {
		s.cache.forget(id)
	}
	return version, err
}

// catchUp loads a league, under its edit lock, unless the cache has the stored version.
// Everyone who waits shares the load, so no one caller's context may cancel it.
func (s *Store) catchUp(ctx context.Context, e *entry) error {
	if e.league != nil {
		if version, err := s.version(ctx, e.id); err != nil || e.holds(version) {
			return err
		}
	}
	data, at, err := s.load(e.id)
	if err != nil {
		return fmt.Errorf("loading league %d: %w", e.id, err)
	}
	l := league.FromData(data)
	e.change(at, func() { e.league = l })
	s.cache.weigh(e, leagueWeight+l.Size())
	return nil
}

// Load reads a league from the database, past the cache.
func (s *Store) Load(id int64) (league.Data, error) {
	data, _, err := s.load(id)
	return data, err
}

func (s *Store) load(id int64) (data league.Data, at revision, err error) {
	err = s.reader.Transaction(func(tx *gorm.DB) error {
		var row leagueRow
		if err := changedOne(tx.Find(&row, id), ErrNotFound); err != nil {
			return err
		}
		data.Header, at = row.value(), row.Revision
		own := tx.Where("league_id = ?", id).Session(&gorm.Session{})
		return inTurn(
			func() error { return loadRows(own, &data.Phases, (*phaseRow).value) },
			func() error { return loadRows(own, &data.Entrants, (*entrantRow).value) },
			func() error { return loadRows(own, &data.Rounds, (*roundRow).value) },
			func() error { return loadTables(own, &data) },
		)
	}, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	return data, at, err
}

func loadRows[Row, Value any](query *gorm.DB, into *[]Value, value func(*Row) Value) error {
	var rows []*Row // or gorm would copy each several times as the list grows
	err := query.Order("id").Find(&rows).Error
	for _, row := range rows {
		*into = append(*into, value(row))
	}
	return err
}

// loadTables goes a page at a time, so that the largest league is never in memory twice.
func loadTables(own *gorm.DB, data *league.Data) error {
	for last := 0; last < data.LastTable; {
		var page []*league.Table
		err := loadRows(own.Where("id > ? AND id <= ?", last, data.LastTable).Limit(pageRows), &page, (*tableRow).value)
		if err != nil || len(page) == 0 {
			return err
		}
		if err := loadSeats(own, page); err != nil {
			return err
		}
		data.Tables, last = append(data.Tables, page...), page[len(page)-1].ID
	}
	return nil
}

func loadSeats(own *gorm.DB, tables []*league.Table) error {
	var rows []*seatRow
	seats := own.Omit("league_id", "seat", "round").Where("table_id BETWEEN ? AND ?", tables[0].ID, tables[len(tables)-1].ID)
	if err := seats.Order("table_id, seat").Find(&rows).Error; err != nil {
		return err
	}
	for _, t := range tables {
		for ; len(rows) > 0 && rows[0].TableID == t.ID; rows = rows[1:] {
			seat, err := rows[0].value()
			if err != nil {
				return err
			}
			t.Seats = append(t.Seats, seat)
		}
	}
	if len(rows) > 0 {
		return fmt.Errorf("table %d has seats, but is missing", rows[0].TableID)
	}
	return nil
}
