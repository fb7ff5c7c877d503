package storage

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"slices"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/people"
	"podium/league/shown/recap"
)

// recapRow spares loading a finished league. It is derived, holds for one version of that league alone, and has no names.
type recapRow struct {
	LeagueID int64 `gorm:"primaryKey;autoIncrement:false"`
	Version  int64
	Format   int
	Data     []byte
}

func packRecap(r *recap.Recap) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(r.WithPeople(nil))
	return data.Bytes(), err
}

// packedRecap is what to store beside a league, which is nothing until it has finished. A large
// one's is not made again at each later edit, but by whoever next needs it, in their turn.
func packedRecap(l *league.League, was *league.Header) ([]byte, error) {
	const large = 5000 // entrants and tables
	if !l.Over() || was.Over() && l.Size() > large {
		return nil, nil
	}
	return packRecap(recap.Of(l))
}

func saveRecap(tx *gorm.DB, row *leagueRow, was *league.Header, data []byte) error {
	switch {
	case data != nil:
		return upsert(tx, []recapRow{{row.ID, row.Revision.Version, recap.Format, data}})
	case was.Over():
		return tx.Delete(&recapRow{LeagueID: row.ID}).Error
	}
	return nil
}

// Recaps gives those of all of a server's leagues, as last committed. Before each piece of slow work it calls pause.
func (s *Store) Recaps(ctx context.Context, server string, pause func() error) ([]*recap.Recap, error) {
	return s.recapsOf(ctx, s.read(ctx).Where("server = ?", server), pause)
}

// CircuitRecaps is Recaps for the leagues of a circuit.
func (s *Store) CircuitRecaps(ctx context.Context, circuit int64, pause func() error) ([]*recap.Recap, error) {
	return s.recapsOf(ctx, s.read(ctx).Where("id IN (?)", eventsOf(s.read(ctx), circuit)), pause)
}

func (s *Store) recapsOf(ctx context.Context, leagues *gorm.DB, pause func() error) (recaps []*recap.Recap, err error) {
	editions, err := editionsOf(leagues)
	if err != nil {
		return nil, err
	}
	rolls, err := s.rollsOf(ctx, slices.DeleteFunc(slices.Clone(editions), func(e edition) bool { return s.recaps.get(e) != nil }))
	if err != nil {
		return nil, err
	}
	for _, e := range editions {
		r := s.recaps.get(e)
		if r == nil {
			if err = pause(); err == nil {
				r, err = s.loadRecap(ctx, e, rolls[e.ID])
			}
			if errors.Is(err, ErrNotFound) { // deleted meanwhile
				continue
			} else if err != nil {
				return nil, err
			}
			s.recaps.put(e, r, weightOfRecap(r))
		}
		recaps = append(recaps, r)
	}
	return recaps, nil
}

// loadRecap gives the recap of an edition, or of a later one. A stored one takes its names from the roll.
func (s *Store) loadRecap(ctx context.Context, e edition, roll *people.Roll) (r *recap.Recap, err error) {
	var row recapRow
	if err := s.read(ctx).Find(&row, "league_id = ? AND version = ? AND format = ?", e.ID, e.Version, recap.Format).Error; err != nil {
		return nil, err
	}
	if roll != nil && gob.NewDecoder(bytes.NewReader(row.Data)).Decode(&r) == nil {
		r.League = e.ID // which a new league did not have yet
		return r.WithPeople(roll.Records), nil
	}
	var rank func()
	if err := s.Read(ctx, e.ID, func(l *league.League) error { rank = l.SlowRanking(l.LastRound()); return nil }); err != nil {
		return nil, err
	}
	if rank != nil {
		rank()
	}
	if err = s.Read(ctx, e.ID, func(l *league.League) error { r = recap.Of(l); return nil }); err == nil && r.Over() {
		s.backfill(ctx, e, r)
	}
	return r, err
}

// backfill stores a finished league's recap where there was none, or one of another format. If that fails, it is only made again.
func (s *Store) backfill(ctx context.Context, e edition, r *recap.Recap) {
	if data, err := packRecap(r); err == nil {
		_ = s.write(ctx, func(tx *gorm.DB) error {
			unchanged := tx.Model(&leagueRow{}).Where("id = ? AND version = ?", e.ID, e.Version).Update("version", e.Version)
			if unchanged.RowsAffected == 0 {
				return unchanged.Error
			}
			return upsert(tx, []recapRow{{e.ID, e.Version, recap.Format, data}})
		})
	}
}

func weightOfRecap(r *recap.Recap) int {
	weight := leagueWeight + personWeight*len(r.Players)
	for _, game := range r.Games {
		weight += len(game.Seats)
	}
	return weight
}
