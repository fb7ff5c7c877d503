package storage

import (
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
)

func inCircuit(name string) func(*league.Edit) error {
	return func(e *league.Edit) error {
		manage.SetCircuit(e, name)
		return nil
	}
}

func (s subject) recapsNow() []*recap.Recap { return must(s.Recaps(s.ctx, "server", s.ctx.Err)) }

func TestAStoredRecapIsThatOfItsLeague(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 5)
		check := func(stored int) {
			t.Helper()
			want := []*recap.Recap{recap.Of(league.FromData(s.stored(id)))}
			equal(t, s.recapsNow(), want)
			equal(t, open(t, s.address).recapsNow(), want)
			equal(t, s.number("SELECT count(*) FROM recaps"), stored)
		}
		s.do(id, pair, ruleAll)
		check(0)
		s.do(id, finish)
		check(1)
		must(s.Forget(s.ctx, "server", league.PersonOf(player(1)), start))
		check(1)
		if err := s.exec("UPDATE recaps SET format = 0"); err != nil {
			t.Fatal(err)
		}
		check(1)
		equal(t, s.number("SELECT format FROM recaps"), recap.Format)
		s.do(id, progress.Reopen)
		check(0)
	})
}

func TestACircuitFollowsItsLeaguesAndGoesWithItsServer(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		before, first, second := s.census(), s.create("a", 2), s.create("b", 2)
		s.do(first, inCircuit("Été"), pair, ruleAll, finish)
		s.do(second, inCircuit("ETE"))
		all := must(s.Circuits(s.ctx, "server"))
		equal(t, len(all), 1)
		c := all[0]
		equal(t, [2]string{c.Name, c.Channel}, [2]string{"Été", "a"})
		equal(t, len(must(s.CircuitRecaps(s.ctx, c.ID, s.ctx.Err))), 2)
		equal(t, must(s.CircuitIn(s.ctx, "server", "b")), c.ID)

		equal(t, len(must(s.CircuitOutbox(s.ctx, start))), 0)
		check(t, s.exec("DELETE FROM posts"))
		equal(t, must(s.CircuitOutbox(s.ctx, start)), []int64{c.ID})
		check(t, s.RecordCircuitPost(s.ctx, c.ID, c.Post.News, CircuitPost{Message: "1", Shown: c.Version}))
		equal(t, len(must(s.CircuitOutbox(s.ctx, start))), 0)
		check(t, s.Delete(s.ctx, first))
		equal(t, must(s.CircuitOutbox(s.ctx, start)), []int64{c.ID})

		w := by(0)
		w.Request = "points"
		award := circuit.Award{Member: player(9), Points: recap.Point, Reason: "for the ninth"}
		check(t, s.Award(s.ctx, w, c.ID, award))
		wantError(t, s.Award(s.ctx, w, c.ID, award), ErrRepeated)
		former := must(s.Forget(s.ctx, "server", league.PersonOf(award.Member), start))
		equal(t, must(s.Awards(s.ctx, c.ID)), []circuit.Award{{Member: league.Member{Name: former}, Points: recap.Point}})
		check(t, s.UpdateCircuit(s.ctx, by(0), c.ID, func(c *Circuit) error { c.Rules.CountBest = 7; return nil }))
		equal(t, must(s.Circuit(s.ctx, c.ID)).Rules.CountBest, 7)
		wantRefusal(t, s.DeleteCircuit(s.ctx, by(0), c.ID), "not erased")

		must(s.ForgetServer(s.ctx, "server"))
		before["requests"]++ // an ID and a time, for an hour
		equal(t, s.census(), before)
	})
}
