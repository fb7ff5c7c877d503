package league_test

import (
	"fmt"
	"slices"
	"testing"

	"podium/league"
	"podium/league/progress"
	"podium/league/rules/settings"
)

// sizes spells how many sit at each table of the latest round.
func (s *season) sizes() (sizes string) {
	for _, t := range s.TablesIn(s.LastRound()) {
		sizes += fmt.Sprint(len(t.Seats))
	}
	return sizes
}

func TestEverySmallField(t *testing.T) {
	for rules, want := range map[string][]string{
		"swiss":               {"", "2", "21", "22", "221"},
		"mmta":                {"", "", "3", "4", "5", "33", "43", "44", "333", "433", "443", "444", "4333"},
		"mmta leftovers=byes": {"", "", "3", "4", "41", "411", "4111", "44", "441", "4411", "44111", "444", "4441"},
	} {
		for i, sizes := range want {
			if s := start(t, i+1, rules); sizes == "" {
				s.refused(mod, pair, "needs at least")
			} else {
				s.want(s.paired().sizes(), sizes)
			}
		}
	}
}

func TestAwardedByesPlaceEveryoneOnce(t *testing.T) {
	for awarded, want := range map[int]string{1: "221", 4: "11111"} {
		s := start(t, 5, "swiss")
		for i := range awarded {
			s.do(mod, plan(nameOf(i), league.AwardedBye))
		}
		s.want([]any{s.paired().sizes(), s.history("A")}, []any{want, "bye"})
		for _, p := range s.Entrants() {
			s.want(len(s.TablesOf(p)), 1)
		}
	}
}

func TestPairListsUnreportedTables(t *testing.T) {
	s := start(t, 4, "swiss rounds=2").paired()
	table, a, b := s.match(2)
	s.playRound(table)
	s.refused(mod, pair, "Round 1 has 1 table with no result:\n- Round 1, table 2: "+a+", "+b)
	s.do(mod, forcePair)
	s.want(outcomes(table), "loss loss")
	s.refused(mod, forcePair, "Round 2 is the last")
}

func TestAFailedSaveLeavesNoRound(t *testing.T) {
	s := start(t, 8, "swiss")
	failed, err := progress.Draft(s.League, member(mod), s.now, pair)
	s.want([]any{err, s.LastRound(), len(s.TablesIn(1))}, []any{nil, 0, 0})
	changes := deepCopy(failed.Changes())
	s.want(s.paired().last.Posts, changes.Posts)
	s.want(s.table(1).Seats, changes.Tables[0].Is.Seats)
}

func TestAPanicLeavesTheLeagueAsItWas(t *testing.T) {
	s := start(t, 4, "swiss")
	defer func() { s.want([]any{recover(), differs(s.Data(), s.saved.Data)}, []any{"halfway", ""}) }()
	s.do(mod, func(e *league.Edit) error {
		s.want(pair(e), nil)
		panic("halfway")
	})
}

func TestNobodyMeetsTwiceWhileThatIsPossible(t *testing.T) {
	for rules, players := range map[string]int{"swiss rounds=11": 12, "swiss pairing=round-robin rounds=7": 7, "mmta rounds=5": 16} {
		s := startSeeded(t, players, rules, 1, unchecked)
		for !s.PlayedOut() {
			s.paired().playRound()
		}
		for a := 1; a <= players; a++ {
			for b := 1; b < a; b++ {
				s.want(s.Meetings(a, b, league.MaxRounds), 1)
			}
		}
	}
}

func TestEntryOrderPredictsNeitherByesNorTies(t *testing.T) {
	var byes, leads [5]int
	for seed := range uint64(500) {
		s := startSeeded(t, 5, "swiss", seed, unchecked)
		leads[s.Standings().Rows[0].Player]++
		byes[s.paired().table(3).Seats[0].Entrant-1]++
	}
	if all := append(byes[:], leads[:]...); slices.Min(all) < 70 || slices.Max(all) > 130 {
		t.Errorf("of 500, byes went %v and full ties %v", byes, leads)
	}
}

func TestSwap(t *testing.T) {
	s := start(t, 7, "swiss").paired()
	old, a, b := s.match(1)
	_, c, d := s.match(2)
	played, e, _ := s.match(3)
	lucky := s.names(s.table(4).Present())[0]
	s.play(played, 0)
	s.refused(mod, swap(a, e), "Clear it")
	s.refused(mod, swap(a, a), "two different players")
	s.do(mod, swap(b, c))
	s.do(mod, swap(a, lucky))
	s.want(s.names(slices.Concat(s.table(1).Present(), s.table(2).Present())), []string{lucky, c, b, d})
	s.want(s.history(a), "bye")
	s.refused(b, reporting(old, "2-0"), "no longer exists")
}

func TestUndoKeepsResultsInTheLog(t *testing.T) {
	s := start(t, 5, "swiss")
	s.refused(mod, undo, "No round")
	s.do("E", plan("E", league.SitsOut))
	table, a, b := s.paired().match(1)
	s.play(table, 0)
	s.do("Z", register)
	s.asked(mod, undo, "removes 1 result")
	s.want(s.last.Log[0].Text.String(), fmt.Sprintf("Round 1, table 1 (%s, %s): removed with its result: %[1]s won 2-0.", a, b))
	s.want([]any{len(s.Tables()), s.player("E").Next, len(s.Standings().Rows)}, []any{0, league.SitsOut, 6})
	s.paired().refused(b, confirm(version(table, 0)), "no longer exists")
	s.want(s.Tables()[0].ID > table.ID, true)
}

func TestALeagueHasRoomForSoManyRounds(t *testing.T) {
	s := startSeeded(t, 2, "swiss", 1, unchecked)
	for range league.MaxRounds {
		s.do(mod, sure(forcePair))
	}
	s.refused(mod, forcePair, "64 rounds at most")
	s.refused(mod, phase("More"), "64 rounds at most")
}

func TestThreadsFallBackToTheChannel(t *testing.T) {
	for _, c := range []struct {
		rules            string
		players, threads int
	}{{"swiss", 200, 100}, {"swiss", 202, 0}, {"swiss threads=off", 4, 0}} {
		s := startSeeded(t, c.players, c.rules, 1, unchecked).paired()
		s.want(len(s.posted(league.PostTable)), c.threads)
	}
}

func TestSharingExpires(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	s.do("A", func(e *league.Edit) error { progress.Share(e, league.PostStandings, 1); return nil })
	post := s.posted(league.PostStandings)[0]
	s.want([]any{post.Round, post.Text.String(), post.Expires.After(s.now)}, []any{1, "Shared by A", true})
}

func TestPhasesShareOneTable(t *testing.T) {
	s := start(t, 2, "swiss rounds=1")
	s.do(mod, phase("Draft"))
	table, a, _ := s.paired().match(1)
	s.play(table, 0)
	s.refused(mod, phase("draft"), "already a phase called Draft")
	s.refused(mod, phase("Open", settings.Assignment{Key: "pairing", Value: "open"}), "cannot change")
	s.do(mod, phase("Constructed", settings.Assignment{Key: "win", Value: "5"}))
	s.do(mod, rule(s.paired().table(1), a, "2-0"))
	s.want([]any{len(s.Phases()), s.points(a), s.StandingsAfter(s.PreviousRound()).Rows[0].Points}, []any{2, 8, 3.0})
	s.asked(mod, setIn("draft", "win", "4"), "in Draft")
	s.do(mod, set("confirm-hours", "12"))
	s.want([]int{s.points(a), int(s.Phase(1).Settings.Confirm.Hours())}, []int{9, 12})

	s.do(mod, sure(undo))
	s.want(s.CurrentPhase().Name, "Constructed")
	s.asked(mod, undo, "with its settings: Constructed")
	s.want(s.CurrentPhase().Name, "Draft")
}
