package storage

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"gorm.io/gorm"

	"podium/league"
)

// A save of very many new tables would keep every other server's writes waiting for seconds. So
// they are written ahead of it, a page to a commit. No load reads a table past the league's
// last_table, which only the save itself raises: until then they are not there, even after a crash.
const (
	manyTables = league.MaxPlayers // more than a round can have
	// unsaved is the server of a new league's row, while it is there only for its tables to refer to.
	unsaved     = "unsaved"
	unsavedLife = 24 * time.Hour
)

// tablesAhead splits off the new tables that are worth writing ahead, if they are all that changes at the tables.
func (s *Store) tablesAhead(c *league.Changes) (rest, ahead []league.Change[league.Table]) {
	first := slices.IndexFunc(c.Tables, func(t league.Change[league.Table]) bool { return t.Was != nil || t.Is.ID > c.Header.Was.LastTable })
	if first < 0 || len(c.Tables)-first <= s.manyTables || c.Tables[first].Was != nil {
		return c.Tables, nil
	}
	return c.Tables[:first], c.Tables[first:]
}

// writeAhead returns the league's ID and the version that the save must find. Any other change in between takes that away.
func (s *Store) writeAhead(
	ctx context.Context, w Write, from, to revision, c *league.Changes, tables []league.Change[league.Table],
) (id, version int64, err error) {
	version = rand.Int64()
	err = s.write(ctx, func(tx *gorm.DB) error {
		id = c.Header.Is.ID
		if id != 0 {
			return inTurn(
				func() error { return s.checkRoom(tx, c, from, to) },
				func() error { return setVersion(tx, id, from.Version, version) },
				func() error { return clearAhead(tx, id, c.Header.Was.LastTable) },
			)
		}
		row := leagueRowOf(&league.Header{Server: unsaved, Created: w.Now, Finished: w.Now}, revision{Version: version})
		err := inTurn(func() error { return s.checkRoom(tx, c, from, to) }, func() error { return tx.Create(&row).Error })
		id = row.ID
		return err
	})
	for page := range slices.Chunk(tables, pageRows) {
		if err != nil {
			break
		}
		err = s.write(ctx, func(tx *gorm.DB) error {
			return inTurn(func() error { return setVersion(tx, id, version, version) }, func() error { return saveTables(tx, id, page) })
		})
	}
	return id, version, err
}

func setVersion(tx *gorm.DB, id, from, to int64) error {
	return changedOne(tx.Model(&leagueRow{}).Where("id = ? AND version = ?", id, from).Update("version", to), errConflict)
}

// clearAhead deletes what a save that never came had written ahead.
func clearAhead(tx *gorm.DB, id int64, lastTable int) error {
	return inTurn(
		func() error { return tx.Delete(&seatRow{}, "league_id = ? AND table_id > ?", id, lastTable).Error },
		func() error { return tx.Delete(&tableRow{}, "league_id = ? AND id > ?", id, lastTable).Error },
	)
}

// takeBackAhead does so at once for a save that has failed, unless the league has moved on. If it cannot, prune or the next new table does.
func (s *Store) takeBackAhead(ctx context.Context, id, version int64, was *league.Header) {
	_ = s.write(context.WithoutCancel(ctx), func(tx *gorm.DB) error {
		if was.ID == 0 {
			return tx.Delete(&leagueRow{}, "id = ? AND version = ?", id, version).Error
		}
		return inTurn(func() error { return setVersion(tx, id, version, version) }, func() error { return clearAhead(tx, id, was.LastTable) })
	})
}

func pruneUnsaved(tx *gorm.DB, now time.Time) error {
	return tx.Delete(&leagueRow{}, "server = ? AND created < ?", unsaved, toMicros(now.Add(-unsavedLife))).Error
}
