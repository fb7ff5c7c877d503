package storage

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
)

func TestLeaguesAndSeasons(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		first, second, running := s.create("a", 2), s.create("b", 3), s.create("c", 2)
		elsewhere := must(s.Create(s.ctx, by(0), blank("elsewhere", "d"), found(2)))
		s.do(elsewhere, pair, ruleAll, finish)
		s.do(running, pair, ruleAll)
		s.do(first, pair, ruleAll)
		leader := s.stored(first).Tables[0].Seats[0].Entrant
		s.do(second, pair, ruleAll, moveTo("hidden"), func(e *league.Edit) error { return roster.Drop(e, e.Entrant(leader), false) }, finish)
		check(t, s.Update(s.ctx, Write{League: first, Now: start.Add(time.Hour)}, finish))
		equal(t, must(s.Leagues(s.ctx, "server")), []Summary{
			{running, "server", "c", "League c", false},
			{second, "server", "hidden", "League b", true},
			{first, "server", "a", "League a", true},
		})

		data := s.stored(first)
		winner := data.Entrants[data.Tables[0].Seats[0].Entrant-1]
		again := s.stored(second).Entrants[winner.ID-1]
		want := []Season{
			{first, "League a", "a", start.Add(time.Hour), 1, 2, bracket.Champion, false},
			{second, "League b", "hidden", start, again.FinalRank, 3, again.Badge, true},
		}
		equal(t, must(s.Seasons(s.ctx, "server", winner.Account)), want)
		s.do(first, progress.Reopen)
		equal(t, must(s.Seasons(s.ctx, "server", winner.Account)), want[1:])
		equal(t, must(s.Seasons(s.ctx, "server", "stranger")), nil)
	})
}

func TestDue(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		equal(t, must(s.NextDue(s.ctx)), time.Time{})
		late, early := s.create("a", 2), s.create("b", 2)
		s.create("c", 2, settings.Assignment{Key: "pairing", Value: "open"}) // which waits for nothing
		for id, zone := range map[int64]string{late: "Europe/London", early: "Asia/Tokyo"} {
			s.do(id, func(e *league.Edit) error {
				return manage.Schedule(e, manage.ScheduleChange{Pairings: "0 18 * * 5", Zone: zone})
			})
		}
		friday := time.Date(2026, 3, 6, 9, 0, 0, 0, time.UTC)
		equal(t, must(s.NextDue(s.ctx)), friday)
		equal(t, must(s.Due(s.ctx, friday.Add(-time.Second))), nil)
		equal(t, must(s.Due(s.ctx, friday)), []int64{early})
		equal(t, must(s.Due(s.ctx, friday.Add(24*time.Hour))), []int64{early, late})
	})
}

func TestLogPages(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 1)
		s.create("b", 5)
		s.do(id, add(2), add(3))
		all, total, err := s.Log(s.ctx, id, 0, 10)
		check(t, err)
		equal(t, [2]int{len(all), total}, [2]int{4, 4})
		equal(t, all[0].Text.Args[0].Text, "Player 3")
		for _, page := range []struct{ offset, limit, from, to int }{{1, 2, 1, 3}, {3, 5, 3, 4}, {9, 5, 0, 0}, {0, 0, 0, 0}, {-1, 1, 0, 1}} {
			got, _, err := s.Log(s.ctx, id, page.offset, page.limit)
			check(t, err)
			equal(t, got, all[page.from:page.to])
		}
	})
}

func TestZones(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		check(t, s.SetZone(s.ctx, "server", "1", "UTC"))
		check(t, s.SetZone(s.ctx, "server", "1", "Asia/Tokyo"))
		equal(t, must(s.Zone(s.ctx, "server", "1")), "Asia/Tokyo")
		equal(t, must(s.Zone(s.ctx, "server", "2"))+must(s.Zone(s.ctx, "elsewhere", "1")), "")
	})
}

func TestDrafts(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		lapsed := start.Add(draftLife + time.Second)
		check(t, s.SaveDraft(s.ctx, Draft{ID: "a", Data: "first"}, start))
		check(t, s.SaveDraft(s.ctx, Draft{ID: "a", Data: "second"}, start))
		equal(t, must(s.Draft(s.ctx, "a", start)), "second")
		equal(t, must(s.Draft(s.ctx, "a", lapsed)), "")
		check(t, s.SaveDraft(s.ctx, Draft{ID: "b", Data: "third"}, lapsed))
		check(t, s.DeleteDraft(s.ctx, "b"))
		equal(t, s.number("SELECT count(*) FROM drafts"), 0)
	})
}
