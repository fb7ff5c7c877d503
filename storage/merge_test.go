package storage

import (
	"strconv"
	"testing"

	"podium/league"
)

// playEvenings finishes more leagues than a merge edits one by one. Players 1 to 4 are in each.
func (s subject) playEvenings() (ids []int64) {
	for i := range recentLeagues + 3 {
		id := s.create(strconv.Itoa(i), 4)
		s.do(id, pair, ruleAll, finish)
		ids = append(ids, id)
	}
	return ids
}

func (s subject) everyLeague(ids []int64) (all []league.Data) {
	for _, id := range ids {
		all = append(all, s.stored(id))
	}
	return all
}

func into(giver, taker league.Member) map[string]league.Person {
	return map[string]league.Person{giver.Key(): league.PersonOf(taker)}
}

func TestAMergeReachesOldAndRecentLeaguesAlike(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		ids := s.playEvenings()
		before := s.everyLeague(ids)
		check(t, s.Merge(s.ctx, by(0), "server", into(player(1), player(9)), nil))
		for _, data := range s.everyLeague(ids) {
			p := data.Entrants[0]
			equal(t, append(p.Formerly, p.Member), []league.Member{player(1), player(9)})
			equal(t, p, s.stored(ids[0]).Entrants[0])
		}
		check(t, s.Split(s.ctx, by(0), "server", player(9).Key(), player(1)))
		equal(t, s.everyLeague(ids), before)
	})
}

func TestAMergeThatFailsChangesNoLeague(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		ids := s.playEvenings()
		last := s.create("last", 1)
		s.do(last, add(9), pair)
		ids = append(ids, last)
		before := s.everyLeague(ids)
		wantRefusal(t, s.Merge(s.ctx, by(0), "server", into(player(1), player(9)), nil), "sat at one table in League last")
		equal(t, s.everyLeague(ids), before)

		// The points by hand are written last.
		check(t, s.exec("ALTER TABLE awards RENAME TO hidden"))
		wantText(t, s.Merge(s.ctx, by(0), "server", into(player(1), player(8)), nil), "awards")
		equal(t, s.everyLeague(ids), before)
	})
}
