package storage

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
	"time"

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

var saveMessage = upsertInto("messages", []string{"league_id", "subject", "part"}, "channel", "id")

// Posted is signalled after this process has added or unparked posts. Signals do not pile up.
func (s *Store) Posted() <-chan struct{} { return s.posted }

func (s *Store) signalPosted() {
	select {
	case s.posted <- struct{}{}:
	default:
	}
}

// Outbox lists the leagues with an unparked post whose time has come, longest waiting first.
func (s *Store) Outbox(ctx context.Context, now time.Time) (ids []int64, err error) {
	err = s.from(ctx, "posts").Where("parked = '' AND not_before <= ?", toMicros(now)).Group("league_id").Order("min(id)").Pluck("league_id", &ids).Error
	return ids, err
}

// Posts lists all of a league's pending posts in order, parked ones too.
func (s *Store) Posts(ctx context.Context, id int64) ([]Pending, error) {
	defer s.takeTurn()()
	return s.postsWhere(ctx, id, "TRUE")
}

// FailedPosts lists those of Posts that are parked or have failed. It decodes none of the others.
func (s *Store) FailedPosts(ctx context.Context, id int64) ([]Pending, error) {
	return s.postsWhere(ctx, id, "(parked <> '' OR attempts > 0)")
}

func (s *Store) postsWhere(ctx context.Context, id int64, condition string) ([]Pending, error) {
	var posts []Pending
	err := s.query(ctx, func(row *sql.Rows) error {
		var p Pending
		var created, notBefore int64
		var data []byte
		if err := row.Scan(&p.ID, &created, &p.Progress.Part, &p.Progress.Attempts, &p.Progress.Uncertain, &p.Progress.Wording, &notBefore, &p.Progress.Parked, &data); err != nil {
			return err
		}
		p.Created, p.Progress.NotBefore = fromMicros(created), fromMicros(notBefore)
		err := json.Unmarshal(data, &p.Post)
		posts = append(posts, p)
		return err
	}, "SELECT id, created, part, attempts, uncertain, wording, not_before, parked, data FROM posts WHERE league_id = $1 AND "+condition+" ORDER BY id", id)
	return posts, err
}

// Backlog counts the unparked posts of all leagues, and says when the oldest was made.
func (s *Store) Backlog(ctx context.Context) (count int, oldest time.Time, err error) {
	var backlog struct{ Count, Oldest int64 }
	err = s.from(ctx, "posts").Select("count(*) AS count, coalesce(min(created), 0) AS oldest").Where("parked = ''").Scan(&backlog).Error
	return int(backlog.Count), fromMicros(backlog.Oldest), err
}

// SaveProgress notes how a post's delivery stands, if the post is still there.
func (s *Store) SaveProgress(ctx context.Context, postID int64, progress Progress) error {
	return s.writer.write(ctx, func(tx *transaction) error { return progress.write(tx, postID) })
}

func (p Progress) write(tx *transaction, post int64) error {
	return tx.exec("UPDATE posts SET part = $1, attempts = $2, uncertain = $3, wording = $4, not_before = $5, parked = $6 WHERE id = $7",
		p.Part, p.Attempts, p.Uncertain, p.Wording, toMicros(p.NotBefore), strings.ToValidUTF8(p.Parked, "\uFFFD"), post)
}

// Unpark makes all of a league's posts ready to be tried again at once.
func (s *Store) Unpark(ctx context.Context, id int64) error {
	var freed int64
	err := s.writer.write(ctx, func(tx *transaction) (err error) {
		freed, err = tx.change("UPDATE posts SET parked = '', not_before = 0 WHERE league_id = $1 AND (parked <> '' OR not_before <> 0)", id)
		return err
	})
	if err == nil && freed > 0 {
		s.signalPosted()
	}
	return err
}

// Messages lists the messages remembered under a subject, by part.
func (s *Store) Messages(ctx context.Context, id int64, subject string) ([]Message, error) {
	var messages []Message
	err := s.query(ctx, func(row *sql.Rows) error {
		m := Message{Subject: subject}
		err := row.Scan(&m.Part, &m.Channel, &m.ID)
		messages = append(messages, m)
		return err
	}, "SELECT part, channel, id FROM messages WHERE league_id = $1 AND subject = $2 ORDER BY part", id, subject)
	return messages, err
}

// Record saves a delivery, all of it or none. It gives ErrNotFound if the league has been deleted.
func (s *Store) Record(ctx context.Context, d Delivery) error {
	return s.writer.write(ctx, func(tx *transaction) error {
		// Taking the league's row first, as Delete does, rules out a deadlock with it.
		if err := tx.require(ErrNotFound, "UPDATE leagues SET version = version WHERE id = $1", d.League); err != nil {
			return err
		}
		if d.Forget != "" {
			if err := tx.exec("DELETE FROM messages WHERE league_id = $1 AND subject = $2", d.League, d.Forget); err != nil {
				return err
			}
		}
		if d.Post != 0 {
			if err := d.Progress.write(tx, d.Post); err != nil {
				return err
			}
		}
		for _, m := range d.Remember { // one by one, as a statement may not replace its own rows
			if _, err := tx.run(saveMessage, []row{{d.League, m.Subject, m.Part, m.Channel, m.ID}}); err != nil {
				return err
			}
		}
		return remove(tx, d.League, "posts", "id", d.Done)
	})
}

// UnparkAll gives every parked post another try, in case its cause has been put right.
func (s *Store) UnparkAll(ctx context.Context) error {
	defer s.signalPosted()
	return s.writer.exec(ctx, "UPDATE posts SET parked = '', not_before = 0 WHERE parked <> ''")
}
