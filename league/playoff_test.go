package league_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/progress"
	"podium/league/rules/bracket"
)

// ranked is a league after one round of draws, so that A is first, B second and so on.
func ranked(t testing.TB, players int, preset string, checks bool) *season {
	t.Helper()
	s := startSeeded(t, players, preset+" last-tiebreak=entry", 1, checks)
	for _, table := range s.paired().Unreported(1) {
		s.do(mod, rule(table, s.names(table.Present())[0], "draw"))
	}
	return s
}

func cutTo(t testing.TB, size, players int, preset string) *season {
	t.Helper()
	s := ranked(t, players, preset, checked)
	s.asked(mod, cut(size), "1. A\n2. B")
	return s
}

func (s *season) openPlayoffTables() []*league.Table {
	return slices.DeleteFunc(slices.Clone(s.PlayoffTables()), (*league.Table).Settled)
}

// lineups spells who sits at the playoff's open tables: "AD BC".
func (s *season) lineups() string {
	var tables []string
	for _, t := range s.openPlayoffTables() {
		tables = append(tables, strings.Join(s.names(t.Present()), ""))
	}
	return strings.Join(tables, " ")
}

func (s *season) latest(name string) *league.Table {
	tables := s.TablesOf(s.player(name))
	return tables[len(tables)-1]
}

// wins has each of some one-letter players win their latest table.
func (s *season) wins(names string) {
	s.t.Helper()
	for name := range strings.SplitSeq(names, "") {
		t := s.latest(name)
		s.play(t, slices.Index(t.Present(), s.player(name).ID))
	}
}

// playPlayoff has the best seed win every table.
func (s *season) playPlayoff() {
	s.t.Helper()
	for len(s.openPlayoffTables()) > 0 {
		s.play(s.openPlayoffTables()[0], 0)
	}
}

func (s *season) badgeCounts() map[string]int {
	counts := map[string]int{}
	for _, p := range s.Entrants() {
		if p.Badge != "" {
			counts[p.Badge.String()]++
		}
	}
	return counts
}

func TestEveryCutYieldsOneChampion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for style, preset := range map[bracket.Style]string{bracket.Single: "swiss", bracket.Double: "swiss", bracket.Pods: "mmta"} {
		for _, size := range bracket.Sizes(style) {
			t.Run(fmt.Sprint(style, size), func(t *testing.T) {
				s := ranked(t, size+1, preset, unchecked)
				s.do(mod, sure(cutWith(progress.CutRequest{Size: size, Style: style})))
				frozen := spell(s.Standings())
				for !s.Over() {
					open := s.openPlayoffTables()
					table := open[random.IntN(len(open))]
					s.play(table, random.IntN(len(table.Seats)))
				}
				badges := 0
				for _, n := range s.badgeCounts() {
					badges += n
				}
				s.want([]any{s.badgeCounts()["Champion"], badges, s.validate()}, []any{1, size, nil})
				s.want(spell(league.FromData(s.Data()).Standings()), frozen)
			})
		}
	}
}

func TestADropBeforeTheCutMovesNinthUp(t *testing.T) {
	s := ranked(t, 10, "swiss", checked)
	s.do("C", drop("C"))
	s.do(mod, set("max-players", "9"))
	s.do("C", register) // only onto the waiting list
	s.do(mod, sure(cut(8)))
	s.want(s.lineups(), "AI EF BH DG")
	s.refused("Z", register, "reached its playoff")
	s.playPlayoff()
	s.want(s.badgeCounts(), map[string]int{"Champion": 1, "Finalist": 1, "Top 4": 2, "Top 8": 4})
}

func TestCutsThatCannotBe(t *testing.T) {
	start(t, 4, "swiss").refused(mod, cut(4), "Nothing has been played")
	s := ranked(t, 6, "swiss", checked)
	s.refused(mod, cut(8), "Only 6 players")
	s.refused(mod, cut(1), "from 2 to 64")
	s.refused(mod, cutWith(progress.CutRequest{Size: 4, Style: bracket.Pods}), "single or double")
	s.do(mod, sure(cut(4)))
	s.refused(mod, cut(4), "already been cut")
	s.refused(mod, pair, "in its playoff")
	s.refused("A", reporting(s.latest("A"), "1-1"), "must send someone on")
	s.refused(mod, rule(s.latest("A"), "A", "no-winner"), "must send someone on")
	s.want(len(s.ChoicesAt(s.latest("A"), []int{1, 4}, league.Typed{Side: 1})), 4)
	ranked(t, 8, "mmta", unchecked).refused(mod, cut(8), "4, 7, 10, 13, 16, 40 or 64")
}

func TestACutWaitsForEveryResult(t *testing.T) {
	s := start(t, 4, "swiss").paired()
	table, a, _ := s.match(1)
	s.playRound(table)
	s.refused(mod, cut(2), "needs every result")
	wantError[league.Question](t, s.try(mod, cutWith(progress.CutRequest{Size: 2, Force: true})), "a loss for everyone")
	s.do(a, reporting(table, "2-0"))
	s.refused(mod, cut(2), "can be disputed until")
	s.do(mod, sure(cutWith(progress.CutRequest{Size: 2, Force: true})))
	s.want([]any{table.Final, s.Playoff().SeedOf(s.player(a).ID) > 0}, []any{true, true})
}

func TestAnAutomaticCutWaitsAndShrinks(t *testing.T) {
	s := start(t, 8, "mmta rounds=1 cut=16").weekly()
	table, a, _, _, _ := s.firstPod()
	s.playRound(table)
	s.until(table.Deadline.Ends.Add(-day / 2))
	s.do(a, reporting(table, "win"))
	s.untilDeadline()
	s.want([]any{s.Hold, s.Playoff() == nil}, []any{league.Ending, true})
	s.wait(day / 2)
	s.want(len(s.Playoff().Seeds), 7)
}

func TestMoreRoundsCallOffAnEnding(t *testing.T) {
	s := start(t, 2, "swiss rounds=1").weekly()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.do(b, dispute(version(table, 0)))
	s.untilDeadline()
	s.do(mod, phase("Constructed"))
	s.do(mod, uphold(version(table, 0)))
	s.wait(week)
	s.want([]any{s.Over(), s.LastRound()}, []any{false, 2})
}

func TestATieOnTheLine(t *testing.T) {
	s := ranked(t, 6, "swiss", checked)
	advance := func(names ...string) operation {
		request := progress.CutRequest{Size: 2}
		for _, name := range names {
			request.Advance = append(request.Advance, s.player(name))
		}
		return cutWith(request)
	}
	wantError[league.Question](t, s.try(mod, cut(2)), "Fully tied on the line: A, B, C, D, E, F")
	s.refused(mod, advance("D", "E", "F"), "Only 2 of the tied")
	s.asked(mod, advance("F"), "1. F\n2. A")
	s.do(mod, rule(s.Tables()[0], s.names(s.Tables()[0].Present())[0], "draw"))
	s.want(slices.ContainsFunc(s.posts, func(p league.Post) bool { return p.Moderators }), false)

	s.do(mod, undo)
	s.do(mod, rule(s.TableIn(s.player("A"), 1), "A", "2-0"))
	s.refused(mod, advance("A"), "not in a full tie")
}

func TestAnAutomaticCutShowsATieOnTheLine(t *testing.T) {
	s := start(t, 8, "swiss rounds=1 cut=2").weekly()
	s.playRound()
	s.untilDeadline()
	s.want(s.told("Fully tied on the line").Moderators, true)
}

func TestRescoringAfterTheCutLeavesTheBracket(t *testing.T) {
	s := cutTo(t, 2, 12, "swiss")
	s.asked(mod, set("last-tiebreak", "random"), "rescores")
	s.want(s.lineups(), "AB")
	s.do(mod, set("best-of", "5")) // for the playoff alone
	s.want([]int{s.Phase(1).Settings.BestOf, s.Settings().BestOf}, []int{3, 5})
}

func TestThePlayoffAdvancesOnlyOnFinalResults(t *testing.T) {
	s := cutTo(t, 4, 4, "swiss")
	s.refused(mod, hurry, "No playoff report")
	s.wins("A")
	s.do("C", reporting(s.latest("C"), "2-0"))
	s.want(s.lineups(), "BC")
	s.do(mod, hurry)
	s.want(s.lineups(), "AC")
}

func TestCorrectingAPlayoffResult(t *testing.T) {
	s := cutTo(t, 4, 4, "swiss")
	semifinal := s.latest("A")
	s.wins("AB")
	s.do(mod, rule(semifinal, "D", "2-1"))
	s.want(s.lineups(), "BD")
	s.do("B", reporting(s.latest("B"), "2-0"))
	s.refused(mod, rule(semifinal, "A", "2-0"), "Final (B, D) depends on that table")
	s.do(mod, clearResult(s.latest("B")))
	s.do(mod, clearResult(semifinal))
	s.want(s.lineups(), "AD")
}

func TestCorrectingASwissResultLeavesTheBracket(t *testing.T) {
	s := cutTo(t, 2, 4, "swiss")
	s.do(mod, rule(s.TableIn(s.player("D"), 1), "D", "2-0"))
	s.want([]any{s.Standings().Rows[0].Entrant.Name, s.lineups()}, []any{"D", "AB"})
	s.want(s.told("the seeds would have been: D").Moderators, true)
}

func TestADropAfterTheCutForfeits(t *testing.T) {
	s := cutTo(t, 4, 6, "swiss")
	s.wins("A")
	s.asked("A", drop("A"), "no way back in")
	s.asked("B", drop("B"), "forfeits the match")
	s.want([]any{s.Over(), s.player("C").Badge, s.player("A").Badge, s.player("E").Badge}, []any{true, bracket.Champion, bracket.Finalist, bracket.Badge("")})
}

func TestDoubleEliminationWithASecondFinal(t *testing.T) {
	s := ranked(t, 2, "swiss", checked)
	s.do(mod, sure(cutWith(progress.CutRequest{Size: 2, Style: bracket.Double})))
	s.wins("AB")
	s.want([]any{s.Over(), s.lineups()}, []any{false, "AB"})
	s.wins("B")
	s.want([]any{s.player("B").Badge, s.player("A").Badge}, []any{bracket.Champion, bracket.Finalist})
}

func TestTopTenPods(t *testing.T) {
	s := cutTo(t, 10, 12, "mmta")
	s.want(s.lineups(), "CFGJ DEHI")
	s.wins("J")
	s.do(mod, rule(s.latest("H"), "H", "draw"))
	s.want(s.lineups(), "ABDJ")
	s.wins("J")
	s.want([]any{s.badgeCounts(), s.player("J").FinalRank}, []any{map[string]int{"Champion": 1, "Finalist": 3, "Top 10": 6}, 10})
}

func TestAnAbsenteeDoesNotAdvanceOnADraw(t *testing.T) {
	s := cutTo(t, 7, 8, "mmta")
	pod := s.latest("D")
	s.do("E", noShow(pod, "D"))
	s.do("E", reporting(pod, "draw"))
	s.do("F", confirm(version(pod, 0)))
	s.wait(day)
	s.refused(mod, hurry, "No playoff report")
	s.want([]any{len(s.PlayoffTables()), s.posted(league.PostOverdue)[0].Tables}, []any{1, []int{pod.ID}})
	s.do("D", answerNoShow(pod, true))
	s.want(s.lineups(), "ABCE")
}

func TestAnUnplayedPlayoffTableWaitsForAModerator(t *testing.T) {
	s := start(t, 2, "swiss rounds=1 cut=2").weekly()
	s.playRound()
	s.wait(2*week + day)
	final := s.PlayoffTables()[0]
	s.want([]any{outcomes(final), len(s.posted(league.PostReminder)), len(s.posted(league.PostOverdue))}, []any{"- -", 2, 2})
	s.do(mod, extend("3 days"))
	s.wait(2 * day)
	s.want(len(s.posted(league.PostOverdue)), 2)
}

func TestTakingBackAnAutomaticCut(t *testing.T) {
	s := start(t, 4, "swiss rounds=1 cut=4").weekly()
	s.playRound()
	s.untilDeadline()
	s.play(s.PlayoffTables()[0], 0)
	s.asked(mod, undo, "the cut removes 1 result")
	s.told("paused until a moderator runs `/league schedule`")
	s.wait(3 * week)
	s.want([]int{len(s.Phases()), len(s.Tables())}, []int{1, 2})
}

func TestReopeningToCorrectTheFinal(t *testing.T) {
	s := cutTo(t, 2, 4, "swiss")
	s.wins("A")
	s.refused(mod, rule(s.latest("B"), "B", "2-0"), "`/league reopen`")
	s.do(mod, reopen)
	s.do(mod, rule(s.latest("B"), "B", "2-0"))
	s.want([]any{s.Over(), len(s.badgeCounts())}, []any{false, 0})
	s.do(mod, finish)
	s.want(s.player("B").Badge, bracket.Champion)
}
