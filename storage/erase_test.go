package storage

import (
	"cmp"
	"strconv"
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/storage/storagetest"
)

// census counts the rows of every table.
func (s subject) census() map[string]int {
	rows := map[string]int{}
	for _, table := range must(s.reader.Migrator().GetTables()) {
		if table != "sqlite_sequence" {
			rows[table] = s.number("SELECT count(*) FROM " + table)
		}
	}
	return rows
}

// busy makes a league that has some of everything, and a time zone for each of its players.
func (s subject) busy(server, channel string, players int) int64 {
	w := by(0)
	w.Request = server + channel
	id := must(s.Create(s.ctx, w, blank(server, channel), found(players)))
	s.do(id, pair, reporting(1, "2-0"))
	check(s.t, s.Record(s.ctx, Delivery{League: id, Remember: []Message{{ID: "1"}}, Threads: []Thread{{ID: "2"}}}))
	check(s.t, s.SaveDraft(s.ctx, Draft{ID: w.Request, Server: server, League: id}, start))
	for n := 1; n <= players; n++ {
		check(s.t, s.SetZone(s.ctx, server, player(n).Account, "UTC"))
	}
	return id
}

func TestDeleteLeavesNothingBehind(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.busy("server", "kept", 2)
		s.busy("elsewhere", "a", 4)
		before, id, other := s.census(), s.busy("server", "a", 4), open(t, s.address)
		other.stored(id)
		lastPost := s.number("SELECT max(id) FROM posts")
		check(t, s.Delete(s.ctx, id))
		equal(t, s.census(), before)
		_, _, err := s.Log(s.ctx, id, 0, 1)
		for _, err := range []error{err, other.Read(s.ctx, id, nil), other.Update(s.ctx, by(id), pair), s.Delete(s.ctx, id), s.Record(s.ctx, Delivery{League: id})} {
			wantError(t, err, ErrNotFound)
		}
		if next := s.create("a", 0); next <= id || must(s.Posts(s.ctx, next))[0].ID <= int64(lastPost) {
			t.Error("an ID was reused")
		}
	})
}

func TestForgetServer(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.busy("elsewhere", "a", 4)
		before := s.census()
		s.busy("server", "a", 4)
		s.do(s.busy("server", "b", 2), finish)
		check(t, s.SaveDraft(s.ctx, Draft{ID: "about no league", Server: "server"}, start))
		check(t, s.Removed(s.ctx, "server", start))
		equal(t, must(s.ForgetServer(s.ctx, "server")), 2)
		equal(t, s.census(), before)
		_, err := s.ForgetServer(s.ctx, "")
		wantText(t, err, "no server")
	})
}

func TestStorageLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.serverBytes = 4 * leagueBytes
		old, running, waiting := s.create("a", 2), s.create("b", 2), s.create("c", 2)
		s.do(old, finish)
		s.do(running, pair)
		_, err := s.Create(s.ctx, by(0), blank("server", "d"), found(2))
		wantRefusal(t, err, "storage limit")
		must(s.Create(s.ctx, by(0), blank("elsewhere", "d"), found(2)))

		chatter := func(e *league.Edit) (err error) {
			for n := 0; n < 100 && err == nil; n++ {
				err = manage.Rename(e, strconv.Itoa(n))
			}
			return err
		}
		edits := 0
		for err = nil; err == nil && edits < 100; edits++ {
			err = s.Update(s.ctx, by(running), chatter)
		}
		wantRefusal(t, err, "storage limit")
		equal(t, s.number("SELECT sum(size) FROM leagues WHERE server = 'server'") > 7*leagueBytes, true)
		wantRefusal(t, s.Update(s.ctx, by(waiting), pair), "storage limit")
		s.do(running, func(e *league.Edit) error { return cmp.Or(chatter(e), chatter(e), finish(e)) })
		check(t, s.Delete(s.ctx, running))
		s.do(waiting, pair)
	})
}

func TestSizeIsCloseToTheFiles(t *testing.T) {
	s := open(t, storagetest.SQLite(t))
	const inFile = "SELECT page_size * (page_count - freelist_count) FROM pragma_page_size, pragma_page_count, pragma_freelist_count"
	empty, id := s.number(inFile), s.create("a", 200)
	for range 4 {
		s.do(id, pair, func(e *league.Edit) (err error) {
			for _, table := range e.Undecided() {
				err = cmp.Or(err, reporting(table.ID, "2-1")(e))
			}
			return cmp.Or(err, progress.CloseRound(e))
		}, ruleAll)
	}
	check(t, s.exec("DELETE FROM posts"))
	if ratio := float64(s.number("SELECT size FROM leagues")-leagueBytes) / float64(s.number(inFile)-empty); ratio < 0.67 || ratio > 1.5 {
		t.Errorf("the estimate is %.2f of the real size", ratio)
	}
}
