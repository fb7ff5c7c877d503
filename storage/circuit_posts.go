package storage

import (
	"context"
	"time"

	"gorm.io/gorm"
)

// CircuitPost is the state of a circuit's one live message, which is its whole outbox.
// It is no league's, as it has to outlive any of them.
type CircuitPost struct {
	News int64 // when an event finished, in microseconds, until the table has been posted for that

	RescoredBy string // the setting whose change is that news instead

	Channel, Message, Wording string // the message, and the fingerprint of what it says
	OldChannel, OldMessage    string // one that it replaces, until that says so
	Shown                     int64  // the circuit's Version when its post was last seen to

	Tried     string // the fingerprint of a send that may have arrived
	Attempts  int
	NotBefore int64 // in microseconds
}

// Since is when the news came.
func (p *CircuitPost) Since() time.Time { return fromMicros(p.News) }

// AnnounceRescoring has the table posted anew, with word that a setting has changed it.
func (p *CircuitPost) AnnounceRescoring(setting string, now time.Time) {
	p.News, p.RescoredBy, p.NotBefore, p.Attempts = toMicros(now), setting, 0, 0
}

// Rest leaves the post alone until some time.
func (p *CircuitPost) Rest(until time.Time) { p.NotBefore = toMicros(until) }

func announceCircuitOf(tx *gorm.DB, league int64, finished time.Time) error {
	return tx.Model(&circuitRow{}).Where("id IN (?)", circuitOf(tx, league)).
		Updates(map[string]any{"post_news": toMicros(finished), "post_rescored_by": "", "post_attempts": 0, "post_not_before": 0}).Error
}

// staleCircuits finds those whose post may have something to catch up with.
func staleCircuits(db *gorm.DB) *gorm.DB {
	return db.Model(&circuitRow{}).Where("post_shown <> version AND (post_news <> 0 OR post_message <> '') AND server NOT IN (?)",
		serversAway(db))
}

// CircuitOutbox lists the circuits whose post is to be seen to. An event's own final post goes first.
func (s *Store) CircuitOutbox(ctx context.Context, now time.Time) (ids []int64, err error) {
	db := s.read(ctx)
	ahead := db.Model(&postRow{}).Select("posts.id").Joins("JOIN events ON events.league_id = posts.league_id").
		Where("circuit_id = circuits.id AND lane = ?", ChannelLane).Where(isDue, toMicros(now))
	err = staleCircuits(db).Where("post_not_before <= ? AND NOT EXISTS (?)", toMicros(now), ahead).Pluck("id", &ids).Error
	return ids, err
}

func (s *Store) nextCircuitRetry(ctx context.Context) (next int64, err error) {
	err = staleCircuits(s.read(ctx)).Where("post_not_before <> 0").Select("coalesce(min(post_not_before), 0)").Scan(&next).Error
	return next, err
}

// RecordCircuitPost saves what has come of a circuit's post, which had some news when it was read. Later news is kept.
func (s *Store) RecordCircuitPost(ctx context.Context, id, news int64, p CircuitPost) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return changedOne(tx.Model(&circuitRow{}).Where("id = ?", id).Updates(map[string]any{
			"post_news":    gorm.Expr("CASE WHEN post_news = ? THEN ? ELSE post_news END", news, p.News),
			"post_channel": p.Channel, "post_message": p.Message, "post_wording": p.Wording,
			"post_old_channel": p.OldChannel, "post_old_message": p.OldMessage, "post_shown": p.Shown,
			"post_tried": p.Tried, "post_attempts": p.Attempts, "post_not_before": p.NotBefore,
		}), ErrNoCircuit)
	})
}
