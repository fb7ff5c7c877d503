package league_test

import (
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// groups spells who is in each group, in entry order: "AD BC".
func (s *season) groups() string {
	var groups []string
	for _, p := range s.Entrants() {
		if g := int(s.GroupOf(p)); g > 0 {
			groups = append(groups, make([]string, max(0, g-len(groups)))...)
			groups[g-1] += p.Name
		}
	}
	return strings.Join(groups, " ")
}

// ruleForEarliest gives each unreported table of the open batch, but for some, to whoever registered first.
func (s *season) ruleForEarliest(except ...*league.Table) {
	s.t.Helper()
	for _, t := range s.Unreported(s.LastRound()) {
		if !slices.Contains(except, t) {
			s.do(mod, giveTo(t, slices.Min(t.Present())))
		}
	}
}

func giveTo(t *league.Table, winner int) operation {
	return func(e *league.Edit) error {
		text := "2-0"
		if e.SettingsOf(t).Pods() {
			text = "win"
		}
		return play.SetResult(e, e.Table(t.ID), league.Typed{Side: winner, Text: text})
	}
}

// inEntryOrder has played a whole round robin, which leaves its players in entry order.
func inEntryOrder(t *testing.T, players int) *season {
	s := startSeeded(t, players, "swiss pairing=round-robin batch=all", 1, unchecked).paired()
	s.ruleForEarliest()
	return s
}

func assigned(pairs ...string) (assignments []settings.Assignment) {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		assignments = append(assignments, settings.Assignment{Key: key, Value: value})
	}
	return assignments
}

func TestGroupsGoByThePreviousTable(t *testing.T) {
	for by, want := range map[string]string{"snake": "AFG BEH CD", "tiers": "ABC DEF GH"} {
		s := inEntryOrder(t, 8)
		s.do(mod, planPhase(manage.PhasePlan{Name: "Groups", Carry: new(false), Settings: assigned("group-size=3", "group-by="+by)}))
		s.want(s.paired().groups(), want)
	}
}

func TestGroupsGoByLastSeason(t *testing.T) {
	last := inEntryOrder(t, 6)
	last.do(mod, sure(finish))
	next, _ := manage.NextSeason(last.League, 2, last.now)
	s := &season{League: next, t: t, now: last.now}
	s.do(mod, manage.Found)
	s.want(s.Settings().Rounds, 0) // the next draw fits them to its own field
	s.do(mod, set("group-size", "3"))
	s.do(mod, set("group-by", "tiers"))
	s.do(bot, func(e *league.Edit) error {
		roster.Forget(e, member("E").Key(), league.Erasure{Account: member("E").Account, Becomes: "Former player 1"}, league.NewMark("secret", member("E").Key()))
		return nil
	})
	s.want(len(s.Phase(1).Draw.Seeding), 5)
	for _, name := range []string{"Z", "F", "D", "C", "B", "A"} {
		s.do(name, register)
	}
	s.want(s.paired().groups(), "CBA ZFD")
}

func TestTheDrawFillsInAroundPlacedPlayers(t *testing.T) {
	s := start(t, 7, "swiss group-size=3 rounds=2")
	for _, name := range []string{"A", "B", "C"} {
		s.do(mod, placeIn(name, "c"))
	}
	s.refused(mod, placeIn("D", "C"), "which is the group-size")
	s.refused(mod, placeIn("D", "3"), "Give a letter")
	s.do(mod, placeIn("D", "E"))
	s.refused(mod, pair, "too few for a table")
	s.do(mod, placeIn("D", "off"))
	drawn := s.paired().groups()
	s.want(s.Phase(1).Draw.Groups.Sizes(), []int{2, 2, 3})
	s.want(strings.HasSuffix(drawn, " ABC"), true)
	s.refused(mod, set("group-size", "4"), "first pairing")

	s.do(mod, undo)
	s.want(s.groups(), "")
	s.want(s.paired().groups(), drawn)
	s.do("H", register)
	s.want(s.GroupOf(s.player("H")).String(), "A")
	s.refused(mod, swap("A", "H"), "groups do not meet")
}

func TestMovingAPlayerKeepsBothRoundRobinsWhole(t *testing.T) {
	s := start(t, 7, "swiss pairing=round-robin group-size=4 batch=all")
	for _, name := range []string{"A", "B", "C", "D"} {
		s.do(mod, placeIn(name, "A"))
	}
	s.paired().asked(mod, placeIn("D", "B"), "takes them from these tables")
	s.want(s.groups(), "ABC DEFG")
	s.want(s.Settings().Rounds, 3)
	s.ruleForEarliest()
	for name, points := range map[string]int{"A": 6, "B": 3, "C": 0, "D": 9, "E": 6, "F": 3, "G": 0} {
		s.want(s.points(name), points)
	}
	s.refused(mod, placeIn("D", "A"), "already played")
}

func TestALateEntrantPlaysThoseWhoAreFreeInAnOpenRoundRobin(t *testing.T) {
	s := start(t, 7, "swiss pairing=round-robin group-size=4 batch=all").paired()
	s.do("H", register)
	s.want(s.history("H"), "- - -")
	s.want(s.PlayedOut(), true)
	for _, table := range s.Tables() {
		s.want(table.Unreported() && table.Deadline.Told, true)
	}
}

func TestALateEntrantsMatchesJoinTheOpenBatchOnceAModeratorAgrees(t *testing.T) {
	s := start(t, 8, "swiss pairing=round-robin group-size=4 batch=all").weekly()
	deadline := s.Deadline()
	s.do("Z", register)
	s.want([]any{s.player("Z").Status, s.told("Waiting to join: Z").Moderators, s.LastRound()}, []any{league.Waiting, true, 3})
	s.do(mod, add("Z"))
	s.want([]any{s.history("Z"), s.LastBatch(), s.Deadline(), s.PlayedOut()}, []any{"- - - -", league.Batch{First: 1, Last: 7}, deadline, true})
}

func TestAPlaceThatOpensInADrawnRoundRobinIsForAModeratorToGive(t *testing.T) {
	s := start(t, 5, "swiss pairing=round-robin rounds=3 max-players=4").paired()
	s.playRound()
	s.do("A", drop("A"))
	s.want([]any{s.player("E").Status, s.told("Waiting to join: E").Moderators, s.Settings().Rounds}, []any{league.Waiting, true, 3})
	s.forget()
	s.paired()
	s.want(slices.ContainsFunc(s.posts, func(p league.Post) bool { return p.Moderators }), false)
}

func TestAGroupThatHasFinishedSitsOut(t *testing.T) {
	s := start(t, 9, "swiss pairing=round-robin group-size=5 rounds=9")
	for !s.PlayedOut() {
		s.paired().ruleForEarliest()
	}
	s.told("takes 5 rounds in place of 9")
	for _, row := range s.Standings().Rows {
		s.want(row.Rounds, map[league.Group]int{1: 4, 2: 3}[row.Group])
	}
	// Both winners took every match. The larger group's extra match gives it no edge, and the seconds go by 9 in 4 against 6 in 3.
	contenders, across := s.Contenders(), s.Standings().Scoring.Across()
	var perTable []float64
	for _, row := range contenders[:4] {
		perTable = append(perTable, across.PerTable(row.Player))
	}
	s.want(perTable, []float64{3, 3, 2.25, 2})
}

func TestABatchEarnsOneStrikeAtMost(t *testing.T) {
	s := start(t, 8, "swiss batch=3 rounds=9").weekly()
	tablesOf := func(name string) []*league.Table { return s.TablesOf(s.player(name))[s.LastRound()-3:] }
	for batch := 1; batch <= 2; batch++ {
		var played *league.Table
		for _, table := range tablesOf("G") {
			if table.Seat(s.player("H").ID) == nil {
				played = table
			}
		}
		s.ruleForEarliest(slices.Concat(tablesOf("H"), tablesOf("G"))...)
		s.play(played, 0)
		s.untilDeadline()
		s.want(s.Strikes(s.player("G")), 0)
		s.want(s.Strikes(s.player("H")), batch)
	}
	s.told("H made no attempt to play in 2 batches")

	s.asked(mod, undo, "what its close decided is taken back")
	s.want(s.LastBatch(), league.Batch{First: 4, Last: 6})
	s.want(s.Round(4).Open && s.player("H").Status == league.Active && tablesOf("H")[0].Unreported(), true)
}

func TestABatchHasOneDeadline(t *testing.T) {
	s := start(t, 6, "swiss batch=3 rounds=4").weekly()
	s.do(mod, extend("2 days"))
	deadline := s.Deadline()
	s.ruleForEarliest(s.TablesIn(1)[0])
	s.until(deadline.Add(-day))
	s.outage(2 * day)
	for _, r := range s.Rounds() {
		s.want(r.Open && r.Deadline.Equal(s.now.Add(day)), true)
	}
	s.want(s.TablesIn(1)[0].Deadline.Ends, s.Deadline())
	s.untilDeadline()
	s.want(s.LastBatch(), league.Batch{First: 4, Last: 4})
}

func TestASkipLastsTheBatchAndAByeOneRound(t *testing.T) {
	s := start(t, 8, "swiss batch=2 rounds=2")
	for name, plan := range map[string]league.Plan{"A": league.SitsOut, "B": league.AwardedBye} {
		s.do(mod, func(e *league.Edit) error { return roster.PlanNext(e, entrant(e, name), plan) })
	}
	s.paired()
	s.want(s.history("A")+", "+s.history("B"), "missed missed, bye -")
	s.do(mod, undo)
	s.want([]league.Plan{s.player("A").Next, s.player("B").Next}, []league.Plan{league.SitsOut, league.AwardedBye})
}

func TestAFreshTableOpensOnTheOldRanks(t *testing.T) {
	s := inEntryOrder(t, 10)
	s.do(mod, func(e *league.Edit) error {
		return play.Adjust(e, entrant(e, "A"), league.Adjustment{Points: 5, Reason: "Sportsmanship"})
	})
	s.refused(mod, planPhase(manage.PhasePlan{Name: "Pods", Preset: "mmta", Carry: new(true)}), "cannot be carried")
	s.do(mod, planPhase(manage.PhasePlan{Name: "Pods", Preset: "mmta", Advance: new(8), Settings: assigned("rounds=1")}))
	s.want(s.points("A"), 32) // the old table stands until the new one is paired
	s.paired()
	for number, want := range []string{"ABCD", "EFGH"} {
		s.want(strings.Join(slices.Sorted(slices.Values(s.names(s.table(number+1).Seated()))), ""), want)
	}
	s.ruleForEarliest()
	s.want([]int{s.points("A"), s.points("B"), len(s.Standings().Rows), len(s.StandingsAfter(9).Rows)}, []int{7, 0, 8, 10})
	s.do(mod, sure(finish))
	s.want([]int{s.player("I").FinalRank, s.player("J").FinalRank}, []int{9, 10})
}

func TestAdvancingWaitsForEveryResult(t *testing.T) {
	s := start(t, 4, "swiss rounds=1")
	s.do(mod, planPhase(manage.PhasePlan{Name: "Finals", Advance: new(2)}))
	s.weekly()
	disputed, a, b := s.match(1)
	s.do(a, reporting(disputed, "2-0"))
	s.do(b, reporting(disputed, "2-0"))
	s.playRound()
	s.untilDeadline()
	s.want(s.LastRound(), 1)
	s.refused(mod, pair, "needs every result")

	s.do(mod, giveTo(disputed, s.player(a).ID))
	s.want(s.LastRound(), 2)
	s.want(s.table(1).Plays(s.player(a).ID), true)
	row, _ := s.Standings().Of(s.player(b))
	s.want(row.Behind && !row.Contends(), true)
	s.refused("Z", register, "Only those who went on")

	s.do(mod, giveTo(disputed, s.player(b).ID))
	s.told("With that change " + b + " would have gone on")
	s.do(mod, func(e *league.Edit) error { return errorOf(roster.AddPlayer(e, member(b))) })
	s.want(s.history(b), "win missed")
}

func TestForceIsNotAdvisedBeforeADrawThatMayFail(t *testing.T) {
	s := start(t, 5, "swiss rounds=1 group-size=4")
	s.do(mod, planPhase(manage.PhasePlan{Name: "Finals", Preset: "casual"}))
	s.paired().refused(mod, pair, "use `/round close`")
}
