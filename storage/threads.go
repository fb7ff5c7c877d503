package storage

import (
	"context"

	"gorm.io/gorm"
)

// Thread is a table's private thread. A table has at most one in each channel that its league has had.
type Thread struct {
	ID      string
	Table   int
	Channel string
	Open    bool   // the bot has not archived it, though Discord may have
	Roster  string // a digest of the accounts that were let in
}

type threadRow struct {
	LeagueID int64  `gorm:"primaryKey;autoIncrement:false"`
	ID       string `gorm:"primaryKey"`
	TableID  int
	Channel  string
	Open     bool
	Roster   string
}

// ThreadsOf lists the threads of some tables in any channel or, given no table, all that are open.
func (s *Store) ThreadsOf(ctx context.Context, id int64, tables ...int) ([]Thread, error) {
	return threadsIn(s.read(ctx), id, tables)
}

// Threads has, by table, those of ThreadsOf that are in the league's channel.
func (s *Store) Threads(ctx context.Context, id int64, tables ...int) (map[int]string, error) {
	channel := s.read(ctx).Model(&leagueRow{}).Select("channel").Where("id = ?", id)
	threads, err := threadsIn(s.read(ctx).Where("channel = (?)", channel), id, tables)
	byTable := map[int]string{}
	for _, thread := range threads {
		byTable[thread.Table] = thread.ID
	}
	return byTable, err
}

func threadsIn(query *gorm.DB, id int64, tables []int) (threads []Thread, err error) {
	query = query.Where("league_id = ?", id)
	if len(tables) == 0 {
		query = query.Where("open")
	} else {
		query = query.Where("table_id IN ?", tables)
	}
	var rows []threadRow
	err = query.Order("table_id, id").Find(&rows).Error
	for _, r := range rows {
		threads = append(threads, Thread{ID: r.ID, Table: r.TableID, Channel: r.Channel, Open: r.Open, Roster: r.Roster})
	}
	return threads, err
}

// TableOfThread is the table that a thread was made for, or 0.
func (s *Store) TableOfThread(ctx context.Context, id int64, thread string) (table int, err error) {
	err = s.read(ctx).Model(&threadRow{}).Select("table_id").Where("league_id = ? AND id = ?", id, thread).Scan(&table).Error
	return table, err
}

func (d *Delivery) saveThreads(tx *gorm.DB) error {
	for _, t := range d.Threads { // one by one, as a statement may not replace its own rows
		if err := upsert(tx, []threadRow{
			{LeagueID: d.League, ID: t.ID, TableID: t.Table, Channel: t.Channel, Open: t.Open, Roster: t.Roster},
		}); err != nil {
			return err
		}
	}
	if len(d.Lost) == 0 {
		return nil
	}
	return tx.Where("league_id = ? AND id IN ?", d.League, d.Lost).Delete(&threadRow{}).Error
}
