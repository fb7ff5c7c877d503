package storage

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"podium/league"
)

const everyServer = ""

type pulseRow struct{ Alive int64 }

// outageRow is a time in which no process could be reached, or in which the bot was out of one server.
type outageRow struct {
	Server       string
	Began, Ended int64
}

// LastPulse is the last time at which any process could be reached, or zero.
func (s *Store) LastPulse(ctx context.Context) (time.Time, error) {
	var last pulseRow
	err := s.read(ctx).Take(&last).Error
	return fromMicros(last.Alive), err
}

// Pulse records that a process can be reached. The time since the last pulse, of any process, was an outage if it is over gap.
func (s *Store) Pulse(ctx context.Context, now time.Time, gap time.Duration) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		var last pulseRow
		if err := tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Take(&last).Error; err != nil {
			return err
		}
		if last.Alive == 0 { // there was no record, but a running bot would have left no league overdue
			if err := scheduled(tx).Select("due").Limit(1).Scan(&last.Alive).Error; err != nil {
				return err
			}
		}
		if last.Alive != 0 && now.Sub(fromMicros(last.Alive)) > gap {
			if err := tx.Create(&outageRow{everyServer, last.Alive, toMicros(now)}).Error; err != nil {
				return err
			}
		}
		return tx.Model(&last).Where("alive < ?", toMicros(now)).Update("alive", toMicros(now)).Error
	})
}

// Outages lists, in order and without overlaps, the outages that the next tick of a league must know of.
func (s *Store) Outages(ctx context.Context, id int64) (outages []league.Outage, err error) {
	var rows []outageRow
	err = s.read(ctx).Joins("JOIN leagues AS l ON l.id = ? AND outages.server IN (l.server, ?)", id, everyServer).
		Where("l.due <> 0 AND ended > l.due - ?", league.OutageMemory.Microseconds()).Order("began").Find(&rows).Error
	for _, row := range rows {
		next := league.Outage{From: fromMicros(row.Began), To: fromMicros(row.Ended)}
		if last := len(outages) - 1; last < 0 || next.From.After(outages[last].To) {
			outages = append(outages, next)
		} else if next.To.After(outages[last].To) {
			outages[last].To = next.To
		}
	}
	return outages, err
}

// Removed records that the bot is out of a server. Its leagues and their posts wait until it has Returned.
func (s *Store) Removed(ctx context.Context, server string, now time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		if found := leaguesOf(tx, server).Limit(1).Scan(new(int64)); found.RowsAffected == 0 {
			return found.Error
		}
		return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&outageRow{Server: server, Began: toMicros(now)}).Error
	})
}

// Returned records that the bot is in a server. It writes nothing unless the bot was out.
func (s *Store) Returned(ctx context.Context, server string, now time.Time) error {
	if found := serversAway(s.read(ctx)).Where("server = ?", server).Scan(new(string)); found.RowsAffected == 0 {
		return found.Error
	}
	defer s.signalPosted()
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&outageRow{}).Where("server = ? AND ended = 0", server).Update("ended", toMicros(now)).Error
	})
}

// Servers lists the servers that have leagues.
func (s *Store) Servers(ctx context.Context) (servers []string, err error) {
	err = s.read(ctx).Model(&leagueRow{}).Where("server <> ?", unsaved).Distinct().Pluck("server", &servers).Error
	return servers, err
}

func serversAway(db *gorm.DB) *gorm.DB {
	return db.Model(&outageRow{}).Select("server").Where("ended = 0")
}

// leaguesAway is a subquery for the leagues whose servers the bot is out of.
func (s *Store) leaguesAway(ctx context.Context) *gorm.DB {
	return s.read(ctx).Model(&leagueRow{}).Select("id").Where("server IN (?)", serversAway(s.read(ctx)))
}

// Rewind is for when the clock has been put back. Whatever was recorded as later than now, outside the leagues, is dated now.
func (s *Store) Rewind(ctx context.Context, now time.Time) error {
	defer s.signalPosted()
	return s.write(ctx, func(tx *gorm.DB) error {
		for _, dated := range []struct{ table, column string }{
			{"pulses", "alive"}, {"outages", "began"}, {"outages", "ended"}, {"requests", "made"}, {"drafts", "made"},
			{"posts", "created"}, {"posts", "not_before"}, {"circuits", "post_not_before"},
		} {
			ahead := tx.Table(dated.table).Where(clause.Gt{Column: dated.column, Value: toMicros(now)})
			if err := ahead.Update(dated.column, toMicros(now)).Error; err != nil {
				return err
			}
		}
		return nil
	})
}
