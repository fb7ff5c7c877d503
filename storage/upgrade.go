package storage

import (
	"errors"

	"gorm.io/gorm"
)

func upgradeFormat1(tx *gorm.DB) error {
	if tx.Limit(1).Find(&leagueRow{}).RowsAffected > 0 {
		return errors.New("leagues of format 1 cannot be converted yet")
	}
	return tx.Exec("DROP TABLE format1_rows; DROP TABLE format1_posts; DROP TABLE format1_messages").Error
}
