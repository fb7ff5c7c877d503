package league_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

func TestRulings(t *testing.T) {
	// Each ruling is a seat and what is said of it.
	for _, c := range []struct{ rules, rulings, want string }{
		{"swiss", "2:2-1", "loss win"},
		{"swiss", "1:forfeit", "loss win"},
		{"swiss", "1:no_winner", "loss loss"},
		{"swiss", "1:missed", "missed bye"},
		{"swiss", "1:missed 2:missed", "missed missed"},
		{"swiss", "1:missed 1:forfeit", "loss win"},
		{"swiss", "1:missed 2:forfeit", "win loss"},
		{"swiss", "1:missed 2:draw", "draw draw"},
		{"mmta", "2:missed", "- missed - -"},
		{"mmta", "2:forfeit 1:draw", "draw missed draw draw"},
		{"mmta", "1:win 2:missed", "win missed loss loss"},
		{"mmta", "1:win 1:missed", "missed - - -"},
		{"mmta", "1:missed 1:win", "win loss loss loss"},
		{"mmta", "1:missed 2:missed 3:missed", "missed missed missed bye"},
	} {
		t.Run(c.rules+" "+c.rulings, func(t *testing.T) {
			s := start(t, 4, c.rules).paired()
			table := s.table(1)
			at := s.names(table.Present())
			for ruling := range strings.FieldsSeq(c.rulings) {
				s.do(mod, rule(table, at[ruling[0]-'1'], ruling[2:]))
			}
			s.want([]any{outcomes(table), strings.Count(fmt.Sprint(s.notices()), "Mod ruled")}, []any{c.want, strings.Count(c.rulings, ":")})
		})
	}
}

func TestRulingsThatCannotBe(t *testing.T) {
	s := start(t, 5, "swiss").paired()
	table, a, _ := s.match(1)
	bye := s.table(3)
	lucky := s.names(bye.Present())[0]
	s.refused(mod, rule(table, a, "bye"), "has opponents")
	s.refused(mod, rule(table, lucky, "2-0"), "one of the players at that table")
	s.refused(mod, clearResult(table), "no result to clear")
	s.refused(mod, rule(bye, lucky, "2-0"), "only be bye or missed")
	s.refused(mod, clearResult(bye), "cannot be cleared")
	s.do(mod, rule(bye, lucky, "missed"))
	s.want(s.history(lucky), "missed")
	wantError[phrase.Refusal](t, errorOf(play.TableFor(s.League, s.player(a), 2, s.now)), "no table in round 2")
}

func TestRulingOnOnesOwnTableIsLabelled(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table, a, _ := s.match(1)
	s.do(a, rule(table, a, "2-0"))
	s.told(a + " ruled on their own table")
}

func TestCorrectingRoundOneDuringRoundThree(t *testing.T) {
	s := start(t, 8, "hareruya").paired()
	first, a, b, _, _ := s.firstPod()
	for range 2 {
		s.playRound()
		s.paired()
	}
	before, scoreA, scoreB := deepCopy(s.Data()), s.points(a), s.points(b)
	s.do(mod, rule(first, b, "win"))
	s.want([]bool{s.points(a) < scoreA, s.points(b) > scoreB}, []bool{true, true})
	s.want(s.Tables()[1:], before.Tables[1:])
	s.want(s.last.Log[0].Text.String(), s.told("Mod ruled: "+b+" won. It was: "+a+" won.").Text.String())
}

func TestAClearedTableIsBackOnTheClock(t *testing.T) {
	s := start(t, 4, "swiss threads=off").weekly()
	table, a, b := s.match(1)
	s.do(a, reporting(table, "2-0"))
	s.do(b, dispute(version(table, 0)))
	s.do(mod, uphold(version(table, 0)))
	s.do(mod, extend("1 week"))
	s.do(mod, clearResult(table))
	s.want(table.Deadline.Ends, s.OpenRound().Deadline)
	s.until(table.Deadline.Ends.Add(-day))
	s.want([]int{len(s.posted(league.PostOverdue)), len(s.posted(league.PostReminder))}, []int{0, 1})
	s.want(slices.Contains(s.posted(league.PostReminder)[0].Tables, table.ID), true)
}

func TestAClearedTableOfAClosedRoundIsNotForgotten(t *testing.T) {
	s := start(t, 2, "swiss").paired()
	table := s.table(1)
	s.playRound()
	s.paired().do(mod, clearResult(table))
	s.wait(day)
	s.want(s.posted(league.PostOverdue)[0].Tables, []int{table.ID})
	s.play(table, 1)
	s.want(outcomes(table), "loss win")
}

func TestConfirmationRulingAndDeadlineTogether(t *testing.T) {
	for _, order := range []string{"crd", "cdr", "rcd", "rdc", "dcr", "drc"} {
		s := start(t, 2, "swiss").weekly()
		table, a, b := s.match(1)
		s.until(table.Deadline.Ends.Add(-day / 2))
		s.do(a, reporting(table, "2-0"))
		s.now = table.Deadline.Ends
		ops := map[rune]operation{'c': confirm(version(table, 0)), 'r': rule(table, a, "0-2"), 'd': s.ticking}
		for _, step := range order {
			if err := s.try(map[rune]string{'c': b, 'r': mod}[step], ops[step]); err != nil {
				wantError[phrase.Refusal](t, err, "is settled")
			}
		}
		s.tick()
		s.want([]any{outcomes(table), s.LastRound()}, []any{"loss win", 2})
	}
}
