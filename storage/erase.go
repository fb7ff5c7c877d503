package storage

import (
	"context"
	"errors"

	"gorm.io/gorm"
)

// Delete erases a league with all that is kept for it, and the time zones of those who are now in none of its server's.
func (s *Store) Delete(ctx context.Context, id int64) error {
	defer s.cache.forget(id)
	return s.write(ctx, func(tx *gorm.DB) error {
		var row leagueRow
		if err := changedOne(tx.Find(&row, id), ErrNotFound); err != nil {
			return err
		}
		remaining := tx.Model(&entrantRow{}).Select("account").Where("league_id IN (?)", leaguesOf(tx, row.Server))
		return inTurn(
			func() error { return lockLeague(tx, id) },
			func() error { return touchCircuitOf(tx, id) },
			func() error { return changedOne(tx.Delete(&row), ErrNotFound) }, // its own rows go with it
			func() error { return tx.Delete(&requestRow{}, "league_id = ?", id).Error },
			func() error { return tx.Delete(&draftRow{}, "league_id = ?", id).Error },
			func() error {
				return tx.Delete(&zoneRow{}, "server = ? AND account NOT IN (?)", row.Server, remaining).Error
			},
		)
	})
}

// ForgetServer erases all that is kept for a server, and counts its leagues.
func (s *Store) ForgetServer(ctx context.Context, server string) (int, error) {
	if server == everyServer {
		return 0, errors.New("no server was named")
	}
	leagues, err := s.Leagues(ctx, server)
	if err != nil {
		return 0, err
	}
	for i, l := range leagues { // one by one, so that other servers' writes get their turns
		if err := s.Delete(ctx, l.ID); err != nil && !errors.Is(err, ErrNotFound) {
			return i, err
		}
	}
	return len(leagues), s.write(ctx, func(tx *gorm.DB) error {
		return inTurn(
			func() error { return tx.Delete(&zoneRow{}, "server = ?", server).Error },
			func() error { return tx.Delete(&draftRow{}, "server = ?", server).Error },
			func() error { return tx.Delete(&circuitRow{}, "server = ?", server).Error },
			func() error { return tx.Delete(&outageRow{}, "server = ?", server).Error },
		)
	})
}

func leaguesOf(db *gorm.DB, server string) *gorm.DB {
	return db.Model(&leagueRow{}).Select("id").Where("server = ?", server)
}
