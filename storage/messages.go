package storage

import (
	"context"

	"gorm.io/gorm"

	"podium/league"
)

// Message is one that is kept true as its league changes, or whose button shows what it hides.
type Message struct {
	ID      string
	Channel string // or thread
	Home    string // the league's channel when it was sent
	Post    league.Post
	PostID  int64 // the same for all parts of a post, and higher for a later one
	Part    int
	Wording string // the fingerprint of what it says, or empty if that is not known
}

// InThread reports whether the message is in a table's thread.
func (m Message) InThread() bool { return m.Channel != m.Home }

type messageRow struct {
	LeagueID      int64  `gorm:"primaryKey;autoIncrement:false"`
	ID            string `gorm:"primaryKey"`
	TableID       int
	Round         int
	Channel, Home string
	PostID        int64
	Part          int
	Wording       string
	Data          league.Post `gorm:"serializer:document"`
}

// Messages lists all of a league's live messages, oldest first.
func (s *Store) Messages(ctx context.Context, id int64) ([]Message, error) {
	return messagesIn(s.read(ctx).Where("league_id = ?", id))
}

// MessagesOn lists those of Messages that have a topic.
func (s *Store) MessagesOn(ctx context.Context, id int64, topic Topic) ([]Message, error) {
	return messagesIn(s.read(ctx).Where("league_id = ? AND table_id = ? AND round = ?", id, topic.Table, topic.Round))
}

func messagesIn(query *gorm.DB) (messages []Message, err error) {
	var rows []messageRow
	err = query.Order("post_id, part").Find(&rows).Error
	for _, r := range rows {
		messages = append(messages, Message{
			ID: r.ID, Channel: r.Channel, Home: r.Home, Post: r.Data, PostID: r.PostID, Part: r.Part, Wording: r.Wording,
		})
	}
	return messages, err
}

func (d *Delivery) saveMessages(tx *gorm.DB) error {
	var rows []messageRow
	for _, m := range d.Remember {
		topic := TopicOf(m.Post)
		rows = append(rows, messageRow{
			LeagueID: d.League, ID: m.ID, TableID: topic.Table, Round: topic.Round,
			Channel: m.Channel, Home: m.Home, PostID: m.PostID, Part: m.Part, Wording: m.Wording, Data: m.Post,
		})
	}
	if err := upsert(tx, rows); err != nil || len(d.Forget) == 0 {
		return err
	}
	return tx.Where("league_id = ? AND id IN ?", d.League, d.Forget).Delete(&messageRow{}).Error
}
