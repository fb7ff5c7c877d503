package league_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/shown/recap"
)

// A contest is a season in which the stronger player always wins, whoever comes and goes.
type contest struct {
	*season
	*rand.Rand
	strength map[string]int
	unevenly bool // someone has dropped or skipped, which can cost others a match
}

func newContest(t *testing.T, rules string, seed uint64) *contest {
	c := &contest{Rand: rand.New(rand.NewPCG(seed, 22)), strength: map[string]int{}}
	c.season = startSeeded(t, 6+c.IntN(7), rules, seed, unchecked)
	for i, strength := range c.Perm(26) {
		c.strength[nameOf(i)] = strength
	}
	return c
}

func (c *contest) playOut(withDrops bool) {
	for !c.PlayedOut() || len(c.Unreported(c.LastRound())) > 0 {
		open := c.Unreported(c.LastRound())
		switch {
		case c.LastRound() < 12 && c.IntN(6) == 0:
			c.doPaperwork(withDrops)
		case len(open) == 0:
			c.do(mod, sure(pair))
		default:
			at := c.names(open[0].Present())
			c.do(mod, rule(open[0], slices.MaxFunc(at, func(a, b string) int { return c.strength[a] - c.strength[b] }), "2-0"))
		}
	}
}

// doPaperwork ignores refusals, such as of someone who is in already.
func (c *contest) doPaperwork(withDrops bool) {
	name := nameOf(c.IntN(len(c.Entrants()) + 2))
	known := c.player(name) != nil
	rounds, _ := c.RoundsToCome()
	before := c.LastRound() + len(rounds)
	switch n := c.IntN(4); {
	case n == 0:
		_ = c.try(mod, add(name))
		return
	case n == 1:
		_ = c.try(name, register)
	case n == 2 && withDrops && known && c.CountStatus(league.Active) > 5:
		c.unevenly = c.try(name, sure(drop(name))) == nil || c.unevenly
	case n == 3 && withDrops && known:
		c.unevenly = c.try(name, plan(name, league.SitsOut)) == nil || c.unevenly
	}
	rounds, _ = c.RoundsToCome()
	if after := c.LastRound() + len(rounds); c.LastRound() > 0 && after > before && !c.unevenly {
		c.t.Fatalf("%s took the league from %d rounds to %d, with no moderator", name, before, after)
	}
}

// hasBeaten reports whether one player has won a table against another.
func (c *contest) hasBeaten(winner, loser *league.Entrant) bool {
	return slices.ContainsFunc(c.TablesOf(winner), func(t *league.Table) bool {
		return t.Seat(loser.ID) != nil && t.Result().Winner() == winner.ID
	})
}

// checkSweep holds a player who has beaten everyone else in their group to being first in it. One who was there
// from the draw and sat nothing out need only have beaten those who stayed, to be ahead of them all.
func (c *contest) checkSweep(row league.Standing) (swept bool) {
	rivals := slices.DeleteFunc(slices.Clone(c.Standings().Rows), func(other league.Standing) bool {
		return other.Group != row.Group || other.Entrant == row.Entrant
	})
	if row.Entrant.Returned == 0 && row.Entrant.Status == league.Active && row.Losses == 0 {
		rivals = slices.DeleteFunc(rivals, func(other league.Standing) bool { return other.Entrant.Status != league.Active })
	}
	if len(rivals) == 0 || slices.ContainsFunc(rivals, func(other league.Standing) bool { return !c.hasBeaten(row.Entrant, other.Entrant) }) {
		return false
	}
	for _, other := range rivals {
		if other.Points >= row.Points {
			c.t.Fatalf("%s (%s) beat everyone, and is not ahead of %s (%s)",
				row.Entrant.Name, c.history(row.Entrant.Name), other.Entrant.Name, c.history(other.Entrant.Name))
		}
	}
	return true
}

func TestWhoeverBeatsTheirWholeGroupIsFirstInIt(t *testing.T) {
	sweeps := 0
	for _, rules := range []string{
		"group-size=4", "group-size=4 batch=all", "group-size=5 batch=2 late-entry=byes", "batch=all", "rounds=auto max-players=6", "cut=2",
	} {
		for seed := range uint64(10 * *seeds) {
			t.Run(fmt.Sprint(rules, " ", seed), func(t *testing.T) {
				c := newContest(t, "swiss pairing=round-robin "+rules, seed)
				c.do(mod, set("rounds", "auto"))
				c.playOut(seed%2 == 1)
				for _, row := range c.Standings().Rows {
					if c.checkSweep(row) {
						sweeps++
					}
					if !c.unevenly && slices.ContainsFunc(c.TablesOf(row.Entrant), (*league.Table).Solo) {
						t.Fatalf("%s has a result with no meeting behind it: %s", row.Entrant.Name, c.history(row.Entrant.Name))
					}
				}
			})
		}
	}
	if sweeps < 60**seeds {
		t.Errorf("only %d players beat their whole group, too few to check the rule", sweeps)
	}
}

func TestWhoeverLeadsAtTheEndIsChampionUnlessBarred(t *testing.T) {
	for _, rules := range []string{"rounds=3", "rounds=4 max-players=7", "pairing=round-robin rounds=auto", "rounds=4 batch=2"} {
		for seed := range uint64(5 * *seeds) {
			t.Run(fmt.Sprint(rules, " ", seed), func(t *testing.T) {
				c := newContest(t, "swiss "+rules, seed)
				c.playOut(true)
				for _, row := range c.Standings().Rows[:3] {
					name := row.Entrant.Name
					_ = c.try(mod, sure([]operation{drop(name), bar(name), leftServer(name), repost}[c.IntN(4)])) // they may have left already
				}
				c.do(mod, sure(finish))
				c.checkHonours()
			})
		}
	}
}

// checkHonours holds the title and the places of a league that finished with no playoff to its standings.
func (s *season) checkHonours() {
	s.t.Helper()
	played := slices.ContainsFunc(s.Tables(), func(t *league.Table) bool {
		return !t.Solo() && slices.ContainsFunc(t.Seats, func(seat league.Seat) bool {
			return seat.Outcome == scoring.Win || seat.Outcome == scoring.Draw
		})
	})
	var champion *league.Entrant
	if at := slices.IndexFunc(s.Overall(), func(row league.Standing) bool { return row.Entrant.Status != league.Barred }); at >= 0 && played {
		champion = s.Overall()[at].Entrant
	}
	players := recap.Of(s.League).Players
	for i, p := range s.Entrants() {
		if (p.Badge == bracket.Champion) != (p == champion) {
			s.t.Fatalf("%s (%s) finishes as %q, in the standings %q", p.Name, p.Status, p.Badge, spell(s.Standings()))
		}
		if players[i].Place != 0 && (p.Status == league.Barred || !played) {
			s.t.Fatalf("%s (%s) has place %d", p.Name, p.Status, players[i].Place)
		}
	}
}

func TestALeagueWithNoGameHasNoChampionAndNoPlaces(t *testing.T) {
	s := start(t, 3, "swiss rounds=1")
	s.do("A", plan("A", league.SitsOut))
	s.do("B", plan("B", league.SitsOut))
	s.paired().do(mod, sure(finish))
	s.want(s.history("C"), "bye")
	s.checkHonours()
}

func TestARoundRobinWithACutEndsWhenAllHaveMet(t *testing.T) {
	for _, cutFrom := range []int{0, 2} {
		s := start(t, 5, "swiss pairing=round-robin")
		for round := 0; !s.PlayedOut() && round < 9; round++ {
			if round == cutFrom {
				s.do(mod, sure(set("cut", "2")))
			}
			s.paired().playRound()
		}
		s.want(s.LastRound(), 5)
	}
}

func TestASwissWithNoEndMeetsEveryoneBeforeAnyRematch(t *testing.T) {
	for _, players := range []int{5, 6, 7, 8} {
		for seed := range uint64(4) {
			s := startSeeded(t, players, "swiss", seed, unchecked)
			for range league.RoundRobinLength(players) {
				s.paired().playRound()
			}
			for a := range players {
				for b := range a {
					s.want(s.Meetings(a+1, b+1, s.LastRound()+1), 1)
				}
			}
		}
	}
}

func TestTheNextSeasonHasTheRoundsThatWereSet(t *testing.T) {
	s := start(t, 4, "swiss pairing=round-robin rounds=3").paired()
	s.playRound()
	s.do("C", drop("C"))
	s.do("D", drop("D"))
	rounds := func() int {
		next, _ := manage.NextSeason(s.League, 2, s.now)
		return next.Settings().Rounds
	}
	s.want(s.Settings().Rounds < 3, true)
	s.want(rounds(), 3)
	s.do(mod, sure(set("rounds", "5")))
	s.want(rounds(), 5)
}

func TestTiersThatChanceDrewAreFollowedByOverallRank(t *testing.T) {
	s := start(t, 9, "swiss pairing=round-robin group-size=3 group-by=tiers batch=all").paired()
	s.playRound()
	s.do(mod, sure(finish))
	var overall []string
	for _, row := range s.Overall() {
		overall = append(overall, row.Entrant.Account)
	}
	next, _ := manage.NextSeason(s.League, 2, s.now)
	s.want(next.Phase(1).Draw.Seeding, overall)
}
