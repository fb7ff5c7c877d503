package league_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"podium/league"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
)

// stir plays a league out by rulings, while players drop, come back, join late and skip.
func stir(t *testing.T, rules string, seed uint64, afterPairing func(*season)) *season {
	rng := rand.New(rand.NewPCG(seed, 16))
	players := 8 + rng.IntN(12)
	s := startSeeded(t, players, rules, seed, unchecked)
	for !s.PlayedOut() {
		s.do(mod, sure(forcePair))
		afterPairing(s)
		for _, table := range slices.Clone(s.Unreported(s.LastRound())) {
			switch name := nameOf(rng.IntN(players)); {
			case s.LastRound() > 12:
			case rng.IntN(30) == 0 && s.CountStatus(league.Active) > 7:
				_ = s.try(name, sure(func(e *league.Edit) error { return roster.Drop(e, entrant(e, name), false) })) // they may have dropped already
			case rng.IntN(40) == 0:
				_ = s.try(name, register) // or be playing
			case rng.IntN(40) == 0:
				s.do(mod, add(nameOf(players)))
				players++
			}
			if table.Unreported() {
				results := []string{s.win(), s.win(), s.win(), "draw"}
				typed := league.Typed{Side: table.Present()[rng.IntN(len(table.Present()))], Text: results[rng.IntN(len(results))]}
				s.do(mod, func(e *league.Edit) error { return play.SetResult(e, e.Table(table.ID), typed) })
			}
		}
	}
	return s
}

func TestNobodyMeetsTwiceInAGroupsRoundRobin(t *testing.T) {
	for _, rules := range []string{"group-size=4", "group-size=6 batch=all", "group-size=5 batch=2", "batch=all"} {
		for seed := range uint64(6) {
			s := stir(t, "swiss pairing=round-robin "+rules, seed, func(*season) {})
			for _, a := range s.Entrants() {
				for _, b := range s.Entrants()[:a.ID-1] {
					met, mates := s.Meetings(a.ID, b.ID, s.LastRound()+1), s.GroupOf(a) == s.GroupOf(b)
					if met > 1 || met == 1 && !mates || met == 0 && mates && a.Contends() && b.Contends() {
						t.Fatalf("%s, seed %d: %s (group %s) and %s (group %s) met %d times", rules, seed, a.Name, s.GroupOf(a), b.Name, s.GroupOf(b), met)
					}
				}
			}
		}
	}
}

// canAvoid reports whether some players can all be paired off with no pair that is barred.
func canAvoid(players []int, barred func(a, b int) bool) bool {
	if len(players) == 0 {
		return true
	}
	for i := 1; i < len(players); i++ {
		if !barred(players[0], players[i]) && canAvoid(slices.Concat(players[1:i], players[i+1:]), barred) {
			return true
		}
	}
	return false
}

func TestASwissBatchRepeatsOnlyWhatItMust(t *testing.T) {
	for _, rules := range []string{"batch=4 rounds=8", "group-size=6 batch=3 rounds=9", "group-size=8 rounds=6", "pairing=random group-size=7 batch=2 rounds=6"} {
		for seed := range uint64(6) {
			stir(t, "swiss "+rules, seed, func(s *season) {
				b := s.LastBatch()
				for round := b.First; round <= b.Last; round++ {
					for since, what := range map[int]string{1: "league", b.First: "batch"} {
						met := func(a, c int) bool { return s.Meetings(a, c, round) > s.Meetings(a, c, since) }
						seated, repeats := map[league.Group][]int{}, map[league.Group]bool{}
						for _, table := range s.TablesIn(round) {
							if at, g := table.Seated(), s.GroupAt(table); len(at) == 2 {
								seated[g], repeats[g] = append(seated[g], at...), repeats[g] || met(at[0], at[1])
							}
						}
						for g, players := range seated {
							if repeats[g] && canAvoid(players, met) {
								t.Fatalf("%s, seed %d: round %d of group %s has a needless repeat in the %s", rules, seed, round, g, what)
							}
						}
					}
				}
			})
		}
	}
}

// alone is a group's players and tables as a league of their own.
func alone(s *season, g league.Group) *league.League {
	whole := deepCopy(s.Data())
	own, ids := league.Data{Header: whole.Header, Phases: whole.Phases}, map[int]int{}
	own.Phases[0].Draw, own.Phases[0].Settings.GroupSize = league.Draw{}, 0
	for _, p := range whole.Entrants {
		if s.GroupOf(p) == g {
			ids[p.ID] = len(own.Entrants) + 1
			p.ID, own.Entrants = ids[p.ID], append(own.Entrants, p)
		}
	}
	for _, table := range whole.Tables {
		if s.GroupAt(table) == g {
			for i := range table.Seats {
				table.Seats[i].Entrant = ids[table.Seats[i].Entrant]
			}
			own.Tables = append(own.Tables, table)
		}
	}
	own.Rounds = whole.Rounds
	return league.FromData(own)
}

func TestAGroupsTableIsThatOfALeagueOfItsOwn(t *testing.T) {
	figures := func(row league.Standing) string {
		return fmt.Sprint(row.Rank, row.Entrant.Name, row.Points, row.Score, row.Wins, row.Losses, row.Draws, row.Byes, row.Values)
	}
	for _, rules := range []string{
		"swiss pairing=round-robin group-size=5 tiebreakers=de,cmp,ocmp", "swiss group-size=6 rounds=4 batch=2", "swiss group-size=4 rounds=2 tiebreakers=de,bh-c1 rank-by=average",
		"swiss group-size=8 rounds=3 rank-by=rating", "mmta group-size=9 rounds=3", "topdeck group-size=8 rounds=4 batch=2", "hareruya group-size=8 rounds=3 shuffle=on",
	} {
		for seed := range uint64(5) {
			s := stir(t, rules+" last-tiebreak=entry", seed, func(*season) {})
			var got, want []string
			for _, row := range s.Standings().Rows {
				got = append(got, figures(row))
			}
			for g := range s.Phase(1).Draw.Groups.Count() {
				for _, row := range alone(s, league.Group(g+1)).Standings().Rows {
					want = append(want, figures(row))
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s, seed %d:\ngot  %q\nwant %q", rules, seed, got, want)
			}
		}
	}
}

func TestTheCutTakesPlacesInTurnAndSpreadsEachGroup(t *testing.T) {
	for rules, sizes := range map[string][]int{"swiss group-size=4 rounds=2": {4, 6, 7}, "swiss group-size=7 rounds=1": {4, 5, 6}, "mmta group-size=8 rounds=1": {4, 7, 10}} {
		for seed := range uint64(9) {
			s := stir(t, rules, seed, func(*season) {})
			contenders, size := s.Contenders(), sizes[seed%3]
			if len(contenders) < size {
				continue
			}
			s.do(mod, sure(cutWith(progress.CutRequest{Size: size})))
			for i, row := range contenders {
				if in := s.Playoff().SeedOf(row.Entrant.ID) != 0; in != (i < size) || i > 0 && row.Place < contenders[i-1].Place {
					t.Fatalf("%s, seed %d: %s, in place %d of their group, is in the cut: %t", rules, seed, row.Entrant.Name, row.Place, in)
				}
			}
			first := s.TablesIn(s.LastRound() + 1)
			for g := range s.Phase(1).Draw.Groups.Count() {
				var seated []int
				for _, table := range first {
					seated = append(seated, len(slices.DeleteFunc(table.Seated(), func(id int) bool { return s.GroupOf(s.Entrant(id)) != league.Group(g+1) })))
				}
				if slices.Max(seated)-slices.Min(seated) > 1 {
					t.Fatalf("%s, seed %d: group %d sits %v at the first tables", rules, seed, g+1, seated)
				}
			}
		}
	}
}
