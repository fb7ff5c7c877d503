package storage

import (
	"context"
	"encoding/json"
	"hash/fnv"
	"slices"
	"time"

	"gorm.io/gorm"

	"podium/league"
)

// Lane is a line in which a league's posts wait. A post that has to be retried holds up no other lane.
type Lane int

// The lanes.
const (
	ChannelLane Lane = iota // in order, and before the rest
	TableLane               // in order
	EditLane                // of tables' messages
	MergeLane               // of edits that wait for others to share them
)

func laneOf(p league.Post) Lane {
	switch edit := p.Kind == Stale || p.Kind == AllStale; {
	case edit && p.Table == 0:
		return MergeLane
	case edit:
		return EditLane
	case p.Table != 0 || p.Kind == RollCall:
		return TableLane
	}
	return ChannelLane
}

// Pending is a post that has not been delivered. IDs are never reused, and rise within a league.
type Pending struct {
	ID int64
	league.Post
	Lane     Lane
	Digest   int64 // the same for equal posts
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
	Parked    bool   // it waits for someone to put its cause right
	Cause     string // the code of why it was last parked
}

// Delivery is what came of working on one post.
type Delivery struct {
	League int64
	Pending
	Done bool // or else its Progress is saved
	// Covers is the ID up to which equal posts go with it, as it was rendered after they were stored.
	Covers   int64
	Next     []league.Post // to follow it, each unless an equal one is waiting
	Remember []Message
	Forget   []string // messages, by ID
	Threads  []Thread
	Lost     []string // threads, by ID
}

type postRow struct {
	ID, LeagueID             int64
	Lane                     Lane
	Digest, Created, Expires int64
	Part, Attempts           int
	Uncertain, Parked        bool
	Wording, Cause           string
	NotBefore                int64
	Data                     league.Post `gorm:"serializer:document"`
}

func postRowOf(id int64, created time.Time, p league.Post) (postRow, error) {
	digest := fnv.New64a()
	err := json.NewEncoder(digest).Encode(p)
	return postRow{LeagueID: id, Lane: laneOf(p), Digest: int64(digest.Sum64()), Created: toMicros(created), Expires: toMicros(p.Expires),
		Data: p}, err
}

func pendingIn(query *gorm.DB) (posts []Pending, err error) {
	var rows []postRow
	err = query.Order("id").Find(&rows).Error
	for _, r := range rows {
		posts = append(posts, Pending{ID: r.ID, Post: r.Data, Lane: r.Lane, Digest: r.Digest, Created: fromMicros(r.Created), Progress: Progress{
			Part: r.Part, Attempts: r.Attempts, Uncertain: r.Uncertain, Wording: r.Wording,
			NotBefore: fromMicros(r.NotBefore), Parked: r.Parked, Cause: r.Cause,
		}})
	}
	return posts, err
}

func postsOf(db *gorm.DB, id int64) *gorm.DB { return db.Model(&postRow{}).Where("league_id = ?", id) }

// news is what an edit leaves for the outbox.
type news struct {
	posts   []league.Post
	created time.Time
}

func newsOf(e *league.Edit, c *league.Changes) news {
	return news{slices.Concat(c.Posts, stale(e.League, c)), e.Now}
}

func (n news) empty() bool { return len(n.posts) == 0 }

func (n news) save(tx *gorm.DB, id int64) (err error) {
	if n.empty() {
		return nil
	}
	rows := make([]postRow, len(n.posts))
	for i, post := range n.posts {
		if rows[i], err = postRowOf(id, n.created, post); err != nil {
			return err
		}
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

const isDue = "NOT parked AND not_before <= ?"

// unparked finds the posts that are on their way. Those for a server that has removed the bot are not.
func (s *Store) unparked(ctx context.Context) *gorm.DB {
	return s.read(ctx).Model(&postRow{}).Where("NOT parked AND league_id NOT IN (?)", s.leaguesAway(ctx))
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

// NextPosts lists the first few of a league's posts whose time has come: those of the channel's
// lane or, without any, the others. It also gives the ID of the league's latest post.
func (s *Store) NextPosts(ctx context.Context, id int64, now time.Time, limit int) (posts []Pending, latest int64, err error) {
	for _, lanes := range []string{"lane = ?", "lane <> ?"} {
		if posts, err = pendingIn(postsOf(s.read(ctx), id).Where(lanes, ChannelLane).Where(isDue, toMicros(now)).Limit(limit)); err != nil {
			return nil, 0, err
		}
		if len(posts) > 0 {
			err = postsOf(s.read(ctx), id).Select("coalesce(max(id), 0)").Scan(&latest).Error
			break
		}
	}
	return posts, latest, err
}

// Posts lists all of a league's pending posts in order, parked ones too.
func (s *Store) Posts(ctx context.Context, id int64) ([]Pending, error) {
	return pendingIn(postsOf(s.read(ctx), id))
}

// TriedPosts lists those of Posts whose last try failed.
func (s *Store) TriedPosts(ctx context.Context, id int64) ([]Pending, error) {
	return pendingIn(postsOf(s.read(ctx), id).Where("attempts > 0"))
}

// FailedPosts is TriedPosts with the news that is parked behind them.
func (s *Store) FailedPosts(ctx context.Context, id int64) ([]Pending, error) {
	return pendingIn(postsOf(s.read(ctx), id).Where("attempts > 0 OR parked AND lane < ?", EditLane))
}

// IsPending reports whether a post has yet to be delivered whole.
func (s *Store) IsPending(ctx context.Context, post int64) (bool, error) {
	var count int64
	err := s.read(ctx).Model(&postRow{}).Where("id = ?", post).Count(&count).Error
	return count > 0, err
}

// Backlog counts the unparked posts of all leagues, and says when the oldest was made.
// Edits that wait for others to share them are not late.
func (s *Store) Backlog(ctx context.Context) (count int, oldest time.Time, err error) {
	var backlog struct{ Count, Oldest int64 }
	err = s.unparked(ctx).Where("lane <> ?", MergeLane).Select("count(*) AS count, coalesce(min(created), 0) AS oldest").Scan(&backlog).Error
	return int(backlog.Count), fromMicros(backlog.Oldest), err
}

// Postpone puts off those of a lane's posts whose time has come, so that the league is left alone meanwhile.
func (s *Store) Postpone(ctx context.Context, id int64, lane Lane, now, until time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return postsOf(tx, id).Where("lane = ?", lane).Where(isDue, toMicros(now)).Update("not_before", toMicros(until)).Error
	})
}

// Park parks all of a league's posts, and drops the untried ones that have expired.
func (s *Store) Park(ctx context.Context, id int64, cause string, now time.Time) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		if err := postsOf(tx, id).Where("attempts = 0 AND expires BETWEEN 1 AND ?", toMicros(now)).Delete(&postRow{}).Error; err != nil {
			return err
		}
		return postsOf(tx, id).Where("NOT parked").Select("parked", "cause").Updates(postRow{Parked: true, Cause: cause}).Error
	})
}

// Unpark makes all of a league's posts ready to be tried again at once.
func (s *Store) Unpark(ctx context.Context, id int64) error {
	return s.unpark(ctx, func(tx *gorm.DB) *gorm.DB { return postsOf(tx, id) })
}

// UnparkAll is Unpark for every league, in case a cause has been put right.
func (s *Store) UnparkAll(ctx context.Context) error {
	return s.unpark(ctx, func(tx *gorm.DB) *gorm.DB { return tx.Model(&postRow{}) })
}

func (s *Store) unpark(ctx context.Context, posts func(*gorm.DB) *gorm.DB) error {
	defer s.signalPosted()
	return s.write(ctx, func(tx *gorm.DB) error {
		return posts(tx).Where("parked OR not_before <> 0").Select("parked", "not_before").Updates(postRow{}).Error
	})
}

// Record saves a delivery, all of it or none. It gives ErrNotFound if the league has been deleted.
func (s *Store) Record(ctx context.Context, d Delivery) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return inTurn(
			func() error { return lockLeague(tx, d.League) },
			func() error { return d.saveProgress(tx) },
			func() error { return d.saveNext(tx) },
			func() error { return d.saveMessages(tx) },
			func() error { return d.saveThreads(tx) },
		)
	})
}

func (d *Delivery) saveProgress(tx *gorm.DB) error {
	if d.Done && d.Covers != 0 {
		return postsOf(tx, d.League).Where("digest = ? AND id <= ? AND part = 0 AND wording = ''", d.Digest, d.Covers).
			Or("id = ?", d.ID).Delete(&postRow{}).Error
	}
	p, post := d.Progress, postsOf(tx, d.League).Where("id = ?", d.ID)
	if d.Done {
		return post.Delete(&postRow{}).Error
	}
	return post.Select("part", "attempts", "uncertain", "wording", "not_before", "parked", "cause").Updates(postRow{
		Part: p.Part, Attempts: p.Attempts, Uncertain: p.Uncertain, Wording: p.Wording,
		NotBefore: toMicros(p.NotBefore), Parked: p.Parked, Cause: p.Cause,
	}).Error
}

func (d *Delivery) saveNext(tx *gorm.DB) error {
	for _, post := range d.Next {
		var equal int64
		row, err := postRowOf(d.League, d.Created, post)
		if err == nil {
			err = postsOf(tx, d.League).Where("digest = ?", row.Digest).Count(&equal).Error
		}
		if err == nil && equal == 0 {
			err = tx.Create(&row).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}
