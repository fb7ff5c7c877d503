package storage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/files/format1"
)

// upgradeFormat1 converts what migration 2 has set aside.
func upgradeFormat1(tx *gorm.DB, now time.Time) error {
	var leagues []leagueRow
	if err := tx.Order("id").Find(&leagues).Error; err != nil {
		return err
	}
	for _, row := range leagues {
		u := upgrade{tx: tx, row: row, now: now, threads: map[int]string{}, halfSent: map[string]int64{}}
		if err := inTurn(u.read, u.saveLeague, u.savePosts, u.saveMessages, u.saveThreads); err != nil {
			return fmt.Errorf("league %d: %w", row.ID, err)
		}
	}
	return tx.Exec("DROP TABLE format1_rows; DROP TABLE format1_posts; DROP TABLE format1_messages").Error
}

// upgrade is the conversion of one league.
type upgrade struct {
	tx  *gorm.DB
	row leagueRow
	now time.Time

	old     format1.League
	log     []*format1.LogEntry
	posts   []oldPost
	threads map[int]string // by table

	today    *league.League
	halfSent map[string]int64 // the new IDs of posts, by the subject of their first messages
}

type oldPost struct {
	Created   int64
	Part      int
	Uncertain bool
	Wording   string
	Data      *format1.Post `gorm:"serializer:document"`
}

func (u *upgrade) aside(table string) *gorm.DB {
	return u.tx.Table("format1_"+table).Where("league_id = ?", u.row.ID)
}

func (u *upgrade) read() error {
	var rows []struct {
		ID                 int
		Kind, Data, Thread string
	}
	if err := u.aside("rows").Order("kind, id").Find(&rows).Error; err != nil {
		return err
	}
	readers := map[string]func(string) error{
		"league": func(data string) error { return decode(data, &u.old.Header) },
		"phase":  appendTo(&u.old.Phases), "entrant": appendTo(&u.old.Entrants), "round": appendTo(&u.old.Rounds),
		"table": appendTo(&u.old.Tables), "report": appendTo(&u.old.Reports), "log": appendTo(&u.log),
	}
	for _, row := range rows {
		if err := readers[row.Kind](row.Data); err != nil {
			return fmt.Errorf("%s %d: %w", row.Kind, row.ID, err)
		}
		if row.Thread != "" {
			u.threads[row.ID] = row.Thread
		}
	}
	return u.aside("posts").Order("id").Find(&u.posts).Error
}

func appendTo[Row any](rows *[]*Row) func(string) error {
	return func(data string) error {
		*rows = append(*rows, new(Row))
		return decode(data, (*rows)[len(*rows)-1])
	}
}

func (u *upgrade) saveLeague() error {
	var waiting []*format1.Post
	for _, p := range u.posts {
		waiting = append(waiting, p.Data)
	}
	data := u.old.Convert(waiting, u.now)
	data.ID, data.Channel, data.Creator, data.Due = u.row.ID, u.row.Channel, u.row.Creator, fromMicros(u.row.Due)
	for _, t := range data.Tables { // offers and claims used to need no tick
		answers := []league.Window{t.Offer.Answer}
		for _, claim := range t.NoShows {
			answers = append(answers, claim.Answer)
		}
		for _, w := range answers {
			if !data.Over() && !t.Final && w.Told && !w.Over && (data.Due.IsZero() || w.Ends.Before(data.Due)) {
				data.Due = w.Ends
			}
		}
	}
	u.today = league.FromData(data)
	changes := creation(data, league.Changes{Log: u.old.ConvertLog(u.log)})
	row := leagueRowOf(&data.Header, revision{}.after(&changes))
	return inTurn(
		func() error { return saveLeague(u.tx, &row, u.row.Revision) },
		func() error { return saveRows(u.tx, row.ID, 0, &changes) },
	)
}

// savePosts leaves none parked: the next try finds the cause again. One survey stands for all
// the upkeep, and also gives the messages that are in play today's buttons.
func (u *upgrade) savePosts() error {
	survey := league.Post{Kind: AllStale}
	for _, old := range u.posts {
		if !old.Data.IsNews() {
			survey.Tables = append(survey.Tables, old.Data.Table)
			continue
		}
		for _, post := range u.old.ConvertPost(old.Data, u.today) {
			row, err := postRowOf(u.row.ID, fromMicros(old.Created), post)
			if post.Kind != league.PostReminder { // which is now cut up in another way
				row.Part, row.Uncertain, row.Wording = old.Part, old.Uncertain, old.Wording
			}
			if err := cmp.Or(err, u.tx.Create(&row).Error); err != nil {
				return err
			}
			if row.Part > 0 {
				u.halfSent[old.Data.Subject()] = row.ID
			}
		}
	}
	if u.today.Over() && len(survey.Tables) == 0 {
		return nil
	}
	survey.Tables = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(survey.Tables))), func(id int) bool { return id == 0 })
	var made time.Time
	for _, entry := range u.log {
		made = entry.At
	}
	return news{[]league.Post{survey}, made}.save(u.tx, u.row.ID)
}

func (u *upgrade) saveMessages() error {
	var old []struct {
		Subject, Channel, ID string
		Part                 int
	}
	if err := u.aside("messages").Order("subject, part").Find(&old).Error; err != nil {
		return err
	}
	threads, kept, number := slices.Collect(maps.Values(u.threads)), Delivery{League: u.row.ID}, int64(0)
	for i, m := range old {
		if i == 0 || m.Subject != old[i-1].Subject {
			number-- // below that of any post to come
		}
		home := m.Channel
		if slices.Contains(threads, m.Channel) {
			home = u.row.Channel
		}
		for _, post := range u.old.ConvertPost(format1.PostOn(m.Subject), u.today) {
			kept.Remember = append(kept.Remember, Message{
				ID: m.ID, Channel: m.Channel, Home: home, Post: post, PostID: cmp.Or(u.halfSent[m.Subject], number), Part: m.Part,
			})
		}
	}
	return kept.saveMessages(u.tx)
}

func (u *upgrade) saveThreads() error {
	kept := Delivery{League: u.row.ID}
	for id, thread := range u.threads {
		closing := slices.ContainsFunc(u.posts, func(p oldPost) bool { return p.Data.Thread == thread })
		open := closing || !u.today.Over() && !u.today.Table(id).Final
		kept.Threads = append(kept.Threads, Thread{ID: thread, Table: id, Channel: u.row.Channel, Open: open})
	}
	return kept.saveThreads(u.tx)
}
