package league_test

import (
	"slices"
	"testing"
	"time"

	"podium/league"
	"podium/league/rules/bracket"
)

func TestTheLastRoundDropsNobody(t *testing.T) {
	s := start(t, 4, "swiss rounds=2 cut=4").weekly()
	s.silentWeek()
	s.silentWeek()
	s.want([]any{s.Strikes(s.player("A")), s.Playoff().SeedOf(1) > 0}, []any{2, true})
}

func TestACorrectionTakesBackAStrikeAndItsDrop(t *testing.T) {
	for name, correct := range map[string]func(*season, *league.Table){
		"a ruling":      func(s *season, t *league.Table) { s.do(mod, rule(t, "A", "2-0")) },
		"a late result": func(s *season, t *league.Table) { s.play(t, 0) },
		"a clearing":    func(s *season, t *league.Table) { s.do(mod, clearResult(t)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, 6, "swiss").weekly()
			s.silentWeek()
			s.silentWeek()
			s.want(s.player("A").Status, league.Dropped)
			correct(s, s.TableIn(s.player("A"), 1))
			s.want([]any{s.player("A").Status, s.told("is back in").Players}, []any{league.Active, []int{1}})
		})
	}
}

func TestACorrectionBringsBackNobodyWhoLeftTheServer(t *testing.T) {
	s := start(t, 6, "swiss strikes=1").weekly()
	s.silentWeek()
	s.do(bot, leftServer("A"))
	s.do(mod, rule(s.latest("A"), "A", "2-0"))
	s.want(s.player("A").Status, league.Dropped)
}

func TestAnOfferClearsAStrike(t *testing.T) {
	s := start(t, 6, "swiss").weekly()
	s.silentWeek()
	s.do("A", propose(s.latest("A"), s.now.Add(day)))
	s.want(s.Strikes(s.player("A")), 0)
}

func TestABarForfeitsWhatIsNotFinal(t *testing.T) {
	s := cutTo(t, 2, 4, "swiss")
	s.do("A", reporting(s.latest("A"), "2-0"))
	s.asked(mod, bar("A"), "takes away its report")
	s.want([]any{s.player("A").Badge, s.player("B").Badge}, []any{bracket.Badge(""), bracket.Champion})
}

func TestABarredPlayerCannotTurnALossIntoAWin(t *testing.T) {
	s := cutTo(t, 2, 4, "swiss")
	final := s.latest("A")
	s.do("A", reporting(final, "1-2"))
	s.do(mod, sure(bar("A")))
	s.refused("A", reporting(final, "2-0"), "has removed you")
	s.wait(day)
	s.want([]any{outcomes(final), s.player("B").Badge}, []any{"loss win", bracket.Champion})
}

func TestBarringBothPlayersOfASemifinal(t *testing.T) {
	s := cutTo(t, 4, 4, "swiss")
	s.do(mod, sure(bar("D")))
	s.do(mod, sure(bar("A")))
	s.wins("C")
	s.want([]any{s.badgeCounts(), s.FinalTable().Basis}, []any{map[string]int{"Champion": 1, "Top 4": 1}, league.ByConcession})
}

func TestTheWaitingListEarnsNoByes(t *testing.T) {
	s := start(t, 4, "swiss late-entry=byes max-players=4")
	s.do("A", drop("A"))
	s.do("Z", register)
	s.paired().do("A", register)
	s.do("Z", sure(drop("Z")))
	s.want([]any{s.player("A").Status, s.history("A")}, []any{league.Active, "missed"})
}

// playOut plays the remaining rounds, after which the active players have to have met just once each.
// A skip or an awarded bye stands in for one match.
func (s *season) playOut() {
	s.t.Helper()
	for s.playRound(); !s.PlayedOut(); {
		s.paired().playRound()
	}
	satOut := func(p *league.Entrant) bool {
		return slices.ContainsFunc(s.TablesOf(p), func(t *league.Table) bool { return t.Basis == league.ByPlan })
	}
	active := s.WithStatus(league.Active)
	for i, a := range active {
		for _, b := range active[:i] {
			if met := s.Meetings(a.ID, b.ID, league.MaxRounds); met > 1 || met == 0 && !satOut(a) && !satOut(b) {
				s.t.Fatalf("%s and %s met %d times", a.Name, b.Name, met)
			}
		}
	}
}

func TestARoundRobinFollowsItsField(t *testing.T) {
	for name, c := range map[string]struct {
		players int
		rules   string
		change  func(*season)
	}{
		"a drop from an odd field":  {7, "rounds=7", func(s *season) { s.do("D", sure(drop("D"))) }},
		"a drop from an even field": {6, "rounds=5", func(s *season) { s.do("D", sure(drop("D"))) }},
		"a late entry":              {4, "rounds=3", func(s *season) { s.do(mod, add("Z")); s.want(s.told("everyone plays everyone").Moderators, true) }},
		"a record handed over":      {4, "rounds=3", func(s *season) { s.do("Z", register); s.do(mod, transfer("A", "Z")) }},
		"a skip":                    {4, "rounds=3", func(s *season) { s.do("A", plan("A", league.SitsOut)) }},
		"an awarded bye":            {6, "rounds=5", func(s *season) { s.do(mod, plan("A", league.AwardedBye)) }},
		"a drop and a return": {6, "rounds=5", func(s *season) {
			s.do("D", drop("D"))
			s.paired().playRound()
			s.do(mod, add("D"))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, c.players, "swiss pairing=round-robin "+c.rules)
			s.paired().playRound()
			s.paired().playRound()
			c.change(s)
			s.playOut()
		})
	}
}

func TestTheQueueFindsAnyTableThatCanBeMade(t *testing.T) {
	s := start(t, 0, "mmta pairing=open max-meetings=1")
	s.game("A", "B", "X")
	s.game("A", "C", "Y")
	s.want(s.queued("A", "B", "C", "D", "E").Plays(s.player("A").ID), false)

	s = start(t, 0, "mmta pairing=open")
	for _, name := range []string{"A", "B", "C"} {
		s.do(name, queue)
		s.wait(time.Minute)
	}
	s.do(mod, set("pod-size", "3"))
	s.want([]int{len(s.Tables()), len(s.Queue())}, []int{1, 0})
}
