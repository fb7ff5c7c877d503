package storage

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"

	"podium/league"
)

// Pending is a post that has not been delivered. IDs are never reused, and rise within a league.
type Pending struct {
	ID int64
	league.Post
	Created  time.Time
	Progress Progress
}

// Progress is how the delivery of a post stands.
type Progress struct {
	Part      int // messages of this post already sent
	Attempts  int
	Uncertain bool   // a send may have arrived
	Wording   string // that send's fingerprint, as the post may read differently by now
	NotBefore time.Time
	Parked    string // the cause, if it cannot be delivered
}

// Message is a message that was sent, remembered so that it can be edited.
type Message struct {
	Subject     string
	Part        int
	Channel, ID string
}

// Delivery is what came of sending some of a league's posts.
type Delivery struct {
	League   int64
	Done     []int64 // posts to delete
	Post     int64
	Progress Progress  // saved for Post, unless that is 0
	Remember []Message // each replaces the one with its subject and part
	Forget   string    // a subject to clear first, unless empty
}

type postRow struct {
	ID, LeagueID, Created int64
	Part, Attempts        int
	Uncertain             bool
	Wording               string
	NotBefore             int64
	Parked                string
	Data                  league.Post `gorm:"serializer:document"`
}

type messageRow struct {
	LeagueID    int64  `gorm:"primaryKey;autoIncrement:false"`
	Subject     string `gorm:"primaryKey"`
	Part        int    `gorm:"primaryKey;autoIncrement:false"`
	Channel, ID string
}

// news is the outbox's share of an edit.
type news struct {
	posts []league.Post
	now   time.Time
}

func newsOf(e *league.Edit, c *league.Changes) news { return news{c.Posts, e.Now} }

func (n news) empty() bool { return len(n.posts) == 0 }

func (n news) save(tx *gorm.DB, id int64) error {
	var rows []postRow
	for _, p := range n.posts {
		rows = append(rows, postRow{LeagueID: id, Created: toMicros(n.now), Data: p})
	}
	return tx.Create(rows).Error
}

// Posted is signalled after this process has added or unparked posts. Signals do not pile up.
func (s *Store) Posted() <-chan struct{} { return s.posted }

func (s *Store) signalPosted() {
	select {
	case s.posted <- struct{}{}:
	default:
	}
}

func (s *Store) unparked(ctx context.Context) *gorm.DB {
	return s.read(ctx).Model(&postRow{}).Where("parked = '' AND league_id NOT IN (?)", s.leaguesAway(ctx))
}

func (s *Store) nextRetry(ctx context.Context) (next int64, err error) {
	err = s.unparked(ctx).Where("not_before <> 0").Select("coalesce(min(not_before), 0)").Scan(&next).Error
	return next, err
}

// Outbox lists the leagues with an unparked post whose time has come, longest waiting first.
func (s *Store) Outbox(ctx context.Context, now time.Time) (ids []int64, err error) {
	err = s.unparked(ctx).Where("not_before <= ?", toMicros(now)).Group("league_id").Order("min(id)").Pluck("league_id", &ids).Error
	return ids, err
}

// Posts lists all of a league's pending posts in order, parked ones too.
func (s *Store) Posts(ctx context.Context, id int64) (posts []Pending, err error) {
	err = loadRows(s.read(ctx).Where("league_id = ?", id), &posts, (*postRow).value)
	return posts, err
}

// FailedPosts lists those of Posts that are parked or have failed. It decodes none of the others.
func (s *Store) FailedPosts(ctx context.Context, id int64) (posts []Pending, err error) {
	err = loadRows(s.read(ctx).Where("league_id = ? AND (parked <> '' OR attempts > 0)", id), &posts, (*postRow).value)
	return posts, err
}

func (r *postRow) value() Pending {
	return Pending{r.ID, r.Data, fromMicros(r.Created), Progress{r.Part, r.Attempts, r.Uncertain, r.Wording, fromMicros(r.NotBefore), r.Parked}}
}

// Backlog counts the unparked posts of all leagues, and says when the oldest was made.
func (s *Store) Backlog(ctx context.Context) (count int, oldest time.Time, err error) {
	var backlog struct{ Count, Oldest int64 }
	err = s.unparked(ctx).Select("count(*) AS count, coalesce(min(created), 0) AS oldest").Scan(&backlog).Error
	return int(backlog.Count), fromMicros(backlog.Oldest), err
}

// SaveProgress notes how a post's delivery stands, if the post is still there.
func (s *Store) SaveProgress(ctx context.Context, postID int64, progress Progress) error {
	return s.write(ctx, func(tx *gorm.DB) error { return progress.write(tx, postID) })
}

func (p Progress) write(tx *gorm.DB, post int64) error {
	return tx.Select("part", "attempts", "uncertain", "wording", "not_before", "parked").Where("id = ?", post).Updates(&postRow{
		Part: p.Part, Attempts: p.Attempts, Uncertain: p.Uncertain, Wording: p.Wording, NotBefore: toMicros(p.NotBefore), Parked: strings.ToValidUTF8(p.Parked, "\uFFFD"),
	}).Error
}

// Unpark makes all of a league's posts ready to be tried again at once.
func (s *Store) Unpark(ctx context.Context, id int64) error {
	return s.unpark(ctx, "league_id = ? AND (parked <> '' OR not_before <> 0)", id)
}

// UnparkAll gives every parked post another try, in case its cause has been put right.
func (s *Store) UnparkAll(ctx context.Context) error { return s.unpark(ctx, "parked <> ''") }

func (s *Store) unpark(ctx context.Context, which string, args ...any) error {
	defer s.signalPosted()
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Select("parked", "not_before").Where(which, args...).Updates(&postRow{}).Error
	})
}

// Messages lists the messages remembered under a subject, by part.
func (s *Store) Messages(ctx context.Context, id int64, subject string) (messages []Message, err error) {
	err = s.read(ctx).Model(&messageRow{}).Where("league_id = ? AND subject = ?", id, subject).Order("part").Scan(&messages).Error
	return messages, err
}

// Record saves a delivery, all of it or none. It gives ErrNotFound if the league has been deleted.
func (s *Store) Record(ctx context.Context, d Delivery) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		// Taking the league's row first, as Delete does, rules out a deadlock with it.
		if err := changedOne(tx.Model(&leagueRow{ID: d.League}).Update("version", gorm.Expr("version")), ErrNotFound); err != nil {
			return err
		}
		if err := tx.Delete(&messageRow{}, "league_id = ? AND subject = ?", d.League, d.Forget).Error; err != nil {
			return err
		}
		if err := d.Progress.write(tx, d.Post); err != nil {
			return err
		}
		for _, m := range d.Remember { // one by one, as a statement may not replace its own rows
			if err := upsert(tx, []messageRow{{d.League, m.Subject, m.Part, m.Channel, m.ID}}); err != nil {
				return err
			}
		}
		return tx.Delete(&postRow{}, "league_id = ? AND id IN ?", d.League, d.Done).Error
	})
}
