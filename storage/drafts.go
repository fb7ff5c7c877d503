package storage

import (
	"context"
	"time"
)

// draftLife is how long a command waits for its answer.
const draftLife = 24 * time.Hour

// SaveDraft keeps a command that waits for an answer, so that its buttons outlive the process.
func (s *Store) SaveDraft(ctx context.Context, id, data string, now time.Time) error {
	return s.writer.write(ctx, func(tx *transaction) error {
		if err := tx.exec("DELETE FROM drafts WHERE made < $1 OR id = $2", toMicros(now.Add(-draftLife)), id); err != nil {
			return err
		}
		return tx.exec("INSERT INTO drafts (id, made, data) VALUES ($1, $2, $3)", id, toMicros(now), data)
	})
}

// Draft returns what SaveDraft kept, or "" if it has lapsed.
func (s *Store) Draft(ctx context.Context, id string, now time.Time) (data string, err error) {
	err = s.from(ctx, "drafts").Select("data").Where("id = ? AND made >= ?", id, toMicros(now.Add(-draftLife))).Scan(&data).Error
	return data, err
}

// DeleteDraft forgets a draft.
func (s *Store) DeleteDraft(ctx context.Context, id string) error {
	return s.writer.exec(ctx, "DELETE FROM drafts WHERE id = $1", id)
}
