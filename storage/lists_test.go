package storage

import (
	"testing"
	"time"

	"podium/league"
)

func TestLeaguesAndSeasons(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		first, second, running := s.create("a", 2), s.create("b", 3), s.create("c", 2)
		elsewhere := must(s.Create(s.ctx, by(0), blank("elsewhere", "d"), found(2)))
		s.do(elsewhere, pair, ruleAll, finish)
		s.do(running, pair, ruleAll)
		s.do(second, pair, ruleAll, func(e *league.Edit) error { return e.Move("hidden", true) }, finish)
		s.do(first, pair, ruleAll)
		check(t, s.Update(s.ctx, Write{League: first, Now: start.Add(time.Hour)}, finish))
		equal(t, must(s.Leagues(s.ctx, "server")), []Summary{
			{running, "server", "c", "League c", false, false},
			{second, "server", "hidden", "League b", true, true},
			{first, "server", "a", "League a", false, true},
		})

		data := s.stored(first)
		winner := data.Entrants[data.Tables[0].Seats[0].Entrant-1]
		again := s.stored(second).Entrants[winner.ID-1]
		want := []Season{
			{first, "League a", "a", false, start.Add(time.Hour), 1, 2, winner.Badge},
			{second, "League b", "hidden", true, start, again.FinalRank, 3, again.Badge},
		}
		equal(t, must(s.Seasons(s.ctx, "server", winner.Account)), want)
		s.do(first, (*league.Edit).Reopen)
		equal(t, must(s.Seasons(s.ctx, "server", winner.Account)), want[1:])
		equal(t, must(s.Seasons(s.ctx, "server", "stranger")), nil)
	})
}

func TestDue(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		late, early, idle := s.create("a", 2), s.create("b", 2), s.create("c", 2)
		equal(t, must(s.NextDue(s.ctx)), time.Time{})
		for id, zone := range map[int64]string{late: "Europe/London", early: "Asia/Tokyo"} {
			s.do(id, func(e *league.Edit) error {
				return e.Schedule(league.ScheduleChange{Pairings: "0 18 * * 5", Zone: zone})
			})
		}
		friday := time.Date(2026, 3, 6, 9, 0, 0, 0, time.UTC)
		equal(t, must(s.NextDue(s.ctx)), friday)
		equal(t, must(s.Due(s.ctx, friday.Add(-time.Second))), nil)
		equal(t, must(s.Due(s.ctx, friday)), []int64{early})
		equal(t, must(s.Due(s.ctx, friday.Add(24*time.Hour))), []int64{early, late})

		post, retry := must(s.Posts(s.ctx, idle))[0].ID, start.Add(1500*time.Millisecond)
		check(t, s.SaveProgress(s.ctx, post, Progress{NotBefore: retry}))
		equal(t, must(s.NextDue(s.ctx)), retry)
		check(t, s.SaveProgress(s.ctx, post, Progress{NotBefore: retry, Parked: "no access"}))
		equal(t, must(s.NextDue(s.ctx)), friday)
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
		check(t, s.SaveDraft(s.ctx, "a", "first", start))
		check(t, s.SaveDraft(s.ctx, "a", "second", start))
		equal(t, must(s.Draft(s.ctx, "a", start)), "second")
		equal(t, must(s.Draft(s.ctx, "a", lapsed)), "")
		check(t, s.SaveDraft(s.ctx, "b", "third", lapsed))
		check(t, s.DeleteDraft(s.ctx, "b"))
		equal(t, s.number("SELECT count(*) FROM drafts"), 0)
	})
}

func TestOutbox(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		a, b := s.create("a", 0), s.create("b", 0)
		equal(t, len(s.Posted()), 1)
		<-s.Posted()
		equal(t, must(s.Outbox(s.ctx, start)), []int64{a, b})
		first, second := must(s.Posts(s.ctx, a))[0], must(s.Posts(s.ctx, b))[0]
		equal(t, first, Pending{ID: first.ID, Post: league.Post{Kind: league.PostOpening}, Created: start})

		first.Progress = filled[Progress]()
		check(t, s.SaveProgress(s.ctx, first.ID, first.Progress))
		equal(t, must(s.Posts(s.ctx, a)), []Pending{first})
		check(t, s.Record(s.ctx, Delivery{League: b, Post: second.ID, Progress: Progress{NotBefore: start.Add(time.Minute)}}))
		equal(t, must(s.Outbox(s.ctx, start)), nil)
		equal(t, must(s.Outbox(s.ctx, start.Add(time.Minute))), []int64{b})
		count, oldest, err := s.Backlog(s.ctx)
		check(t, err)
		equal(t, count, 1)
		equal(t, oldest, start)
		equal(t, len(s.Posted()), 0)

		check(t, s.Unpark(s.ctx, a))
		first.Progress.Parked, first.Progress.NotBefore = "", time.Time{}
		equal(t, must(s.Posts(s.ctx, a)), []Pending{first})
		equal(t, must(s.Outbox(s.ctx, start)), []int64{a})
		equal(t, len(s.Posted()), 1)

		check(t, s.Record(s.ctx, Delivery{League: a, Done: []int64{first.ID}}))
		check(t, s.Record(s.ctx, Delivery{League: b, Done: []int64{second.ID}}))
		count, oldest, err = s.Backlog(s.ctx)
		check(t, err)
		equal(t, count, 0)
		equal(t, oldest, time.Time{})
		equal(t, s.number(selectVersion), 1)
	})
}

func TestMessages(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id, other := s.create("a", 0), s.create("b", 0)
		top, rest, moved, rules := Message{"standings", 0, "a", "1"}, Message{"standings", 1, "a", "2"}, Message{"standings", 0, "c", "3"}, Message{"opening", 0, "a", "4"}
		check(t, s.Record(s.ctx, Delivery{League: id, Remember: []Message{rest, top, rules, moved}}))
		equal(t, must(s.Messages(s.ctx, id, "standings")), []Message{moved, rest})
		check(t, s.Record(s.ctx, Delivery{League: id, Forget: "standings", Remember: []Message{top}}))
		equal(t, must(s.Messages(s.ctx, id, "standings")), []Message{top})
		equal(t, must(s.Messages(s.ctx, id, "opening")), []Message{rules})
		equal(t, must(s.Messages(s.ctx, other, "opening")), nil)
	})
}
