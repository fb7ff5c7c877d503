package storage

import (
	"context"
	"crypto/rand"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// Subject is what a page shows: a league or a circuit, and 0 for the other.
type Subject struct {
	League  int64 `gorm:"column:league_id;default:null"`
	Circuit int64 `gorm:"column:circuit_id;default:null"`
}

// shareRow lets whoever has its token read a page. It is no part of a league, so no export and no next season has it.
type shareRow struct {
	Token string `gorm:"primaryKey"`
	Subject
}

// Share returns the token of a subject's page, and whether it had to make one.
func (s *Store) Share(ctx context.Context, subject Subject) (token string, made bool, err error) {
	err = s.write(ctx, func(tx *gorm.DB) error {
		added := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&shareRow{rand.Text(), subject})
		made = added.RowsAffected > 0
		if added.Error != nil {
			return added.Error
		}
		return tx.Model(&shareRow{}).Where(&shareRow{Subject: subject}).Select("token").Scan(&token).Error
	})
	return token, made, err
}

// Unshare revokes the token of a subject's page, and reports whether there was one.
func (s *Store) Unshare(ctx context.Context, subject Subject) (revoked bool, err error) {
	err = s.write(ctx, func(tx *gorm.DB) error {
		deleted := tx.Delete(&shareRow{}, "league_id = ? OR circuit_id = ?", subject.League, subject.Circuit)
		revoked = deleted.RowsAffected > 0
		return deleted.Error
	})
	return revoked, err
}

// Shared is what a token opens.
type Shared struct {
	Subject
	Server  string
	Version int64 // differs after any change to what the page shows
}

const sharedServer = "coalesce(l.server, c.server)"

// liveShares leaves out those of servers that the bot is out of, where nobody could revoke them.
func liveShares(db *gorm.DB) *gorm.DB {
	return db.Table("shares").Joins("LEFT JOIN leagues AS l ON l.id = league_id LEFT JOIN circuits AS c ON c.id = circuit_id").
		Where(sharedServer+" NOT IN (?)", serversAway(db))
}

// Shared looks a token up.
func (s *Store) Shared(ctx context.Context, token string) (shared Shared, err error) {
	found := liveShares(s.read(ctx)).Where("token = ?", token).
		Select("league_id, circuit_id, " + sharedServer + " AS server, coalesce(l.version, c.version) AS version").Scan(&shared)
	return shared, changedOne(found, ErrNotFound)
}

// SharedTokens lists every token that Shared would find.
func (s *Store) SharedTokens(ctx context.Context) (tokens []string, err error) {
	err = liveShares(s.read(ctx)).Pluck("token", &tokens).Error
	return tokens, err
}
