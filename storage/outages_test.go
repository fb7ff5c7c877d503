package storage

import (
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
)

func after(hours time.Duration) time.Time { return start.Add(hours * time.Hour) }

// weekly makes a league whose first pairing is 96 hours after start.
func (s subject) weekly(server string) int64 {
	id := must(s.Create(s.ctx, by(0), blank(server, "a"), found(2)))
	s.do(id, func(e *league.Edit) error {
		return manage.Schedule(e, manage.ScheduleChange{Pairings: "0 18 * * 5", Zone: "UTC"})
	})
	return id
}

func TestAnOutageIsWhenNoProcessCouldBeReached(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id, stores := s.weekly("server"), []subject{s, open(t, s.address)}
		for i, hours := range []time.Duration{0, 10, 11, 12, 60, 61, 62, 63, 62, 100, 101, 900} {
			check(t, stores[i%2].Pulse(s.ctx, after(hours), time.Hour))
		}
		// The first ended too long before the pairing to matter, and the league has been waiting ever since.
		equal(t, must(s.Outages(s.ctx, id)), []league.Outage{{From: after(12), To: after(60)}, {From: after(63), To: after(100)}, {From: after(101), To: after(900)}})

		check(t, s.Update(s.ctx, Write{League: id, Now: after(900), Request: "ahead"}, add(3)))
		check(t, s.Rewind(s.ctx, after(102)))
		equal(t, must(s.LastPulse(s.ctx)), after(102))
		equal(t, must(s.Outages(s.ctx, id))[2], league.Outage{From: after(101), To: after(102)})
		check(t, s.Update(s.ctx, Write{League: id, Now: after(104)}, add(4)))
		equal(t, s.number("SELECT count(*) FROM requests"), 0)
	})
}

func TestAnOverdueLeagueDatesTheOutageBeforeTheFirstPulse(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.weekly("server")
		check(t, s.Pulse(s.ctx, after(98), time.Minute))
		equal(t, must(s.Outages(s.ctx, id)), []league.Outage{{From: after(96), To: after(98)}})
	})
}

func TestAServerThatRemovedTheBotWaits(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		away, other := s.weekly("away"), s.weekly("other")
		for _, hours := range []time.Duration{70, 71} {
			check(t, s.Removed(s.ctx, "away", after(hours)))
			check(t, s.Removed(s.ctx, "one without leagues", after(hours)))
			check(t, s.Pulse(s.ctx, after(hours*20-1340), time.Hour)) // out from 60 to 80
		}
		equal(t, [][]int64{must(s.Due(s.ctx, after(99))), must(s.Outbox(s.ctx, after(99)))}, [][]int64{{other}, {other}})
		check(t, s.Returned(s.ctx, "away", after(99)))
		check(t, s.Returned(s.ctx, "away", after(100)))
		equal(t, [][]int64{must(s.Due(s.ctx, after(99))), must(s.Outbox(s.ctx, after(99)))}, [][]int64{{away, other}, {away, other}})
		equal(t, must(s.Outages(s.ctx, away)), []league.Outage{{From: after(60), To: after(99)}})
		equal(t, must(s.Outages(s.ctx, other)), []league.Outage{{From: after(60), To: after(80)}})
		equal(t, s.number("SELECT count(*) FROM outages"), 2)
	})
}
