package storage

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"podium/league"
	"podium/league/phrase"
)

// Summary is enough of a league to choose it by.
type Summary struct {
	ID                    int64
	Server, Channel, Name string
	Private, Over         bool
}

// Leagues lists a server's leagues, newest first.
func (s *Store) Leagues(ctx context.Context, server string) ([]Summary, error) {
	var leagues []Summary
	err := s.query(ctx, func(row *sql.Rows) error {
		l := Summary{Server: server}
		err := row.Scan(&l.ID, &l.Channel, &l.Name, &l.Private, &l.Over)
		leagues = append(leagues, l)
		return err
	}, "SELECT id, channel, name, private, finished <> 0 FROM leagues WHERE server = $1 ORDER BY id DESC", server)
	return leagues, err
}

// Due lists the leagues that need a tick, longest waiting first.
func (s *Store) Due(ctx context.Context, now time.Time) (ids []int64, err error) {
	err = s.from(ctx, "leagues").Where("due <> 0 AND due <= ?", toMicros(now)).Order("due, id").Pluck("id", &ids).Error
	return ids, err
}

// NextDue is the earliest time at which a league needs a tick or an unparked post is to be
// tried again. It is zero if there is neither.
func (s *Store) NextDue(ctx context.Context) (time.Time, error) {
	var next int64
	err := s.orm.WithContext(ctx).Raw(`SELECT coalesce(min(due), 0) FROM (
		SELECT min(due) AS due FROM leagues WHERE due <> 0
		UNION ALL SELECT min(not_before) FROM posts WHERE parked = '' AND not_before <> 0) AS times`).Scan(&next).Error
	return fromMicros(next), err
}

// logRow fixes the stored names of a log entry's fields.
type logRow struct {
	At    time.Time     `json:"at"`
	Actor league.Member `json:"actor,omitzero"`
	Text  phrase.Phrase `json:"text"`
}

// Log returns a page of a league's log, newest first, and the length of the whole log.
func (s *Store) Log(ctx context.Context, id int64, offset, limit int) (entries []league.LogEntry, total int, err error) {
	found := s.from(ctx, "leagues").Select("logged").Where("id = ?", id).Scan(&total)
	if found.Error != nil {
		return nil, 0, found.Error
	}
	if found.RowsAffected == 0 {
		return nil, 0, ErrNotFound
	}
	var page []string
	err = s.from(ctx, "log_entries").Where("league_id = ? AND id <= ?", id, total-max(offset, 0)).Order("id DESC").Limit(max(limit, 0)).Pluck("data", &page).Error
	for _, data := range page {
		var row logRow
		if err := json.Unmarshal([]byte(data), &row); err != nil {
			return nil, 0, err
		}
		entries = append(entries, league.LogEntry(row))
	}
	return entries, total, err
}

// Season is how someone did in a finished league.
type Season struct {
	League        int64
	Name, Channel string
	Private       bool
	Finished      time.Time
	Rank, Players int // Rank is 0 for someone left unranked; Players counts the ranked
	Badge         string
}

// Seasons lists the finished leagues of a server that an account played in, latest first.
func (s *Store) Seasons(ctx context.Context, server, account string) ([]Season, error) {
	if account == "" { // imported players have none, and are not one person
		return nil, nil
	}
	var seasons []Season
	err := s.query(ctx, func(row *sql.Rows) error {
		var season Season
		var finished int64
		err := row.Scan(&season.League, &season.Name, &season.Channel, &season.Private, &finished, &season.Rank, &season.Badge, &season.Players)
		season.Finished = fromMicros(finished)
		seasons = append(seasons, season)
		return err
	}, selectSeasons, server, account)
	return seasons, err
}

const selectSeasons = `SELECT l.id, l.name, l.channel, l.private, l.finished, p.final_rank, p.badge,
		(SELECT count(*) FROM entrants WHERE league_id = l.id AND final_rank > 0)
	FROM entrants p CROSS JOIN leagues l
	WHERE l.id = p.league_id AND l.server = $1 AND l.finished <> 0 AND p.account = $2 AND p.played
	ORDER BY l.finished DESC, l.id DESC`

// Zone returns the time zone that an account gave in a server, or "".
func (s *Store) Zone(ctx context.Context, server, account string) (zone string, err error) {
	err = s.from(ctx, "zones").Select("zone").Where("server = ? AND account = ?", server, account).Scan(&zone).Error
	return zone, err
}

// SetZone remembers an account's time zone in a server.
func (s *Store) SetZone(ctx context.Context, server, account, zone string) error {
	return s.writer.exec(ctx, `INSERT INTO zones (server, account, zone) VALUES ($1, $2, $3)
		ON CONFLICT (server, account) DO UPDATE SET zone = excluded.zone`, server, account, zone)
}
