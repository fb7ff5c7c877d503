package storage

import (
	"fmt"
	"strings"
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/report"
	"podium/league/roster"
)

// dump is every value in the database.
func (s subject) dump() string {
	var all strings.Builder
	for _, table := range must(s.reader.Migrator().GetTables()) {
		var rows []map[string]any
		check(s.t, s.reader.Table(table).Find(&rows).Error)
		for _, row := range rows {
			fmt.Fprintf(&all, "%s: %s\n", table, row)
		}
	}
	return all.String()
}

func TestForgetLeavesNothingOfAPerson(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		zoe := league.Member{Account: "770077007700", Name: `Zoë "Z" <Q>`, Username: "zoe_quill"}
		as := func(id int64, operate func(*league.Edit) error) {
			check(t, s.Update(s.ctx, Write{League: id, Actor: zoe, Now: start}, operate))
		}
		join := func(e *league.Edit) error {
			p := must(roster.Register(e))
			return roster.SetDeck(e, p, "Secret Storm")
		}
		running, finished, moderated := s.create("a", 3), s.create("b", 3), s.create("c", 2)
		for _, id := range []int64{running, finished} {
			as(id, join)
			s.do(id, pair)
			as(id, func(e *league.Edit) error {
				return report.Submit(e, e.TableIn(e.ByAccount(zoe.Account), 1), league.Typed{Text: "2-0"})
			})
		}
		s.do(finished, finish)
		handedOn := s.create("d", 1)
		s.do(handedOn, func(e *league.Edit) error { return roster.Transfer(e, must(roster.AddPlayer(e, zoe)), player(7)) })
		as(moderated, pair)
		as(running, func(e *league.Edit) error { // the longer name is someone else's
			_, err := roster.AddPlayer(e, league.Member{Account: "5", Name: "zoe_quill jr"})
			return err
		})
		for _, post := range must(s.Posts(s.ctx, running)) {
			check(t, s.Record(s.ctx, Delivery{League: running, Remember: []Message{{ID: fmt.Sprint(post.ID), Post: post.Post}}}))
		}
		check(t, s.SetZone(s.ctx, "server", zoe.Account, "Asia/Yerevan"))
		for id, player := range map[string]string{"by account": "<@" + zoe.Account + ">", "by name": "zoe_quill", "unrelated": "Zoey"} {
			data := fmt.Sprintf(`{"player":%q}`, player)
			check(t, s.SaveDraft(s.ctx, Draft{ID: id, Server: "server", Account: "6", League: running, Data: data}, start))
		}
		answered := Write{League: moderated, Actor: zoe, Now: start, Request: "draft:server:" + zoe.Account + ":1"}
		check(t, s.Update(s.ctx, answered, func(e *league.Edit) error { return manage.Rename(e, "Renamed") }))

		secrets := []string{zoe.Account, "Zoë", "zoe_quill", "Secret Storm", "Yerevan"}
		left := func() string { return strings.ReplaceAll(s.dump(), "zoe_quill jr", "the namesake") }
		for _, secret := range secrets {
			if !strings.Contains(left(), secret) {
				t.Fatalf("%q was never stored", secret)
			}
		}
		namesakes := strings.Count(left(), "the namesake")
		equal(t, must(s.Forget(s.ctx, "server", league.PersonOf(zoe), start)), "Former player 1")
		for line := range strings.Lines(left()) {
			for _, secret := range secrets {
				if strings.Contains(line, secret) {
					t.Errorf("%q is still in %s", secret, line)
				}
			}
		}
		equal(t, strings.Count(left(), "the namesake"), namesakes)
		equal(t, must(s.Draft(s.ctx, "unrelated", start)), `{"player":"Zoey"}`)
	})
}

// The first release kept names in its log as plain text, some of them run together.
func TestForgetReachesWhatTheFirstReleaseWrote(t *testing.T) {
	played1.each(t, func(t *testing.T, s subject) {
		was := s.stored(winter)
		for _, p := range was.Entrants {
			must(s.Forget(s.ctx, was.Server, league.PersonOf(p.Member), lastPlayed))
		}
		for line := range strings.Lines(s.dump()) {
			for _, p := range was.Entrants {
				if strings.Contains(line, p.Account) || strings.Contains(strings.ToUpper(line), p.Name) {
					t.Fatalf("%s is still in %s", p.Name, line)
				}
			}
		}
		for id := int64(autumn); id <= quiet; id++ {
			data := s.stored(id)
			check(t, data.Validate())
		}
	})
}
