package storage

import (
	"context"
	"time"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/rules/bracket"
)

// Summary is enough of a league to choose it by.
type Summary struct {
	ID                    int64
	Server, Channel, Name string
	Over                  bool
}

// Leagues lists a server's leagues, newest first, and those that were filed in a circuit last.
func (s *Store) Leagues(ctx context.Context, server string) (leagues []Summary, err error) {
	err = s.read(ctx).Model(&leagueRow{}).Select(`id, server, channel, name, finished <> 0 AS "over"`).
		Where("server = ?", server).Order("filed, id DESC").Scan(&leagues).Error
	return leagues, err
}

// Unfinished lists the leagues of all servers that have not finished.
func (s *Store) Unfinished(ctx context.Context) (ids []int64, err error) {
	err = s.read(ctx).Model(&leagueRow{}).Where("finished = 0").Pluck("id", &ids).Error
	return ids, err
}

// scheduled is the leagues that will need a tick, soonest first.
func scheduled(db *gorm.DB) *gorm.DB {
	return db.Model(&leagueRow{}).Where("due <> 0 AND server NOT IN (?)", serversAway(db)).Order("due, id")
}

// Due lists the leagues that need a tick, longest waiting first.
func (s *Store) Due(ctx context.Context, now time.Time) (ids []int64, err error) {
	err = scheduled(s.read(ctx)).Where("due <= ?", toMicros(now)).Pluck("id", &ids).Error
	return ids, err
}

// NextDue is the earliest time at which a league needs a tick or a post is to be tried again.
// It is zero if there is neither.
func (s *Store) NextDue(ctx context.Context) (time.Time, error) {
	var tick int64
	if err := scheduled(s.read(ctx)).Select("due").Limit(1).Scan(&tick).Error; err != nil {
		return time.Time{}, err
	}
	for _, next := range []func(context.Context) (int64, error){s.nextRetry, s.nextCircuitRetry} {
		retry, err := next(ctx)
		if err != nil {
			return time.Time{}, err
		}
		if tick == 0 || retry != 0 && retry < tick {
			tick = retry
		}
	}
	return fromMicros(tick), nil
}

// Log returns a page of a league's log, newest first, and the length of the whole log.
func (s *Store) Log(ctx context.Context, id int64, offset, limit int) (entries []league.LogEntry, total int, err error) {
	if err := changedOne(s.read(ctx).Model(&leagueRow{}).Select("logged").Where("id = ?", id).Scan(&total), ErrNotFound); err != nil {
		return nil, 0, err
	}
	page := s.read(ctx).Where("league_id = ? AND id <= ?", id, total-max(offset, 0)).Order("id DESC").Limit(max(limit, 0))
	err = loadRows(page, &entries, (*logEntryRow).value)
	return entries, total, err
}

// Season is how someone did in a finished league.
type Season struct {
	League        int64
	Name, Channel string
	Finished      time.Time
	Rank, Players int // Rank is 0 for someone left unranked; Players counts the ranked
	Badge         bracket.Badge
	Dropped       bool
}

// Seasons lists the finished leagues of a server that an account played in, latest first.
func (s *Store) Seasons(ctx context.Context, server, account string) (seasons []Season, err error) {
	if account == "" { // imported players have none, and are not one person
		return nil, nil
	}
	var rows []struct {
		Season
		Ended  int64
		Status league.Status
	}
	err = seasonsOf(s.read(ctx), server, account).Scan(&rows).Error
	for _, row := range rows {
		row.Finished, row.Dropped = fromMicros(row.Ended), !(&league.Entrant{Status: row.Status}).Contends()
		seasons = append(seasons, row.Season)
	}
	return seasons, err
}

func seasonsOf(db *gorm.DB, server, account string) *gorm.DB {
	ranked := db.Model(&entrantRow{}).Select("count(*)").Where("league_id = l.id AND final_rank > 0")
	seated := db.Model(&seatRow{}).Select("seat").Where("league_id = l.id AND entrant = p.id")
	return db.Table("entrants AS p").Joins("JOIN leagues AS l ON l.id = p.league_id").
		Select("l.id AS league, l.name, l.channel, l.finished AS ended, p.final_rank AS rank, p.badge, p.status, (?) AS players", ranked).
		Where("p.account = ? AND l.server = ? AND l.finished <> 0 AND (p.final_rank > 0 OR EXISTS (?))", account, server, seated).
		Order("l.finished DESC, l.id DESC")
}

type zoneRow struct {
	Server  string `gorm:"primaryKey"`
	Account string `gorm:"primaryKey"`
	Zone    string
}

// Zone returns the time zone that an account gave in a server, or "".
func (s *Store) Zone(ctx context.Context, server, account string) (string, error) {
	var row zoneRow
	err := s.read(ctx).Find(&row, "server = ? AND account = ?", server, account).Error
	return row.Zone, err
}

// SetZone remembers an account's time zone in a server.
func (s *Store) SetZone(ctx context.Context, server, account, zone string) error {
	return s.write(ctx, func(tx *gorm.DB) error { return upsert(tx, []zoneRow{{server, account, zone}}) })
}
