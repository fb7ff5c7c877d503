package storage

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// draftLife is how long a command waits for its answer.
const draftLife = 24 * time.Hour

// Draft is a command that waits for an answer. It is erased with its server or its league.
type Draft struct {
	ID, Server, Account string
	League              int64 `gorm:"column:league_id"` // or 0
	Data                string
}

type draftRow struct {
	Draft
	Made int64
}

// SaveDraft keeps a draft, so that its buttons outlive the process.
func (s *Store) SaveDraft(ctx context.Context, d Draft, now time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		if err := tx.Delete(&draftRow{}, "made < ?", toMicros(now.Add(-draftLife))).Error; err != nil {
			return err
		}
		return upsert(tx, []draftRow{{d, toMicros(now)}})
	})
}

// Draft returns the data that SaveDraft kept, or "" if it has lapsed.
func (s *Store) Draft(ctx context.Context, id string, now time.Time) (string, error) {
	var row draftRow
	err := s.read(ctx).Find(&row, "id = ? AND made >= ?", id, toMicros(now.Add(-draftLife))).Error
	return row.Data, err
}

// DeleteDraft forgets a draft.
func (s *Store) DeleteDraft(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Delete(&draftRow{}, "id = ?", id).Error })
}
