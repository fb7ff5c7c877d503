package scoring

import (
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"
)

func records(results ...[3]int) (all []Record) {
	for _, r := range results {
		all = append(all, Record{Wins: r[0], Losses: r[1], Draws: r[2]})
	}
	return all
}

func TestWorkedValues(t *testing.T) {
	swiss, printed := swissRules(), swissRules()
	printed.Floor = Fraction{33, 100}
	mw := func(r Record) float64 { return Calculate(swiss, r, nil).MW.Value }
	gw := func(r Record) float64 { return Calculate(swiss, r, nil).GW.Value }
	omw := func(rules Rules, opponents ...[3]int) float64 {
		return Calculate(rules, Record{}, records(opponents...)).OMW.Value
	}
	eight := [][3]int{{4, 4}, {7, 1}, {1, 3, 1}, {3, 3, 1}, {6, 2}, {5, 2, 1}, {4, 3, 1}, {6, 1, 1}}
	withBye := Rank(event(swissRules("mwp"), 2, []Table{all(Bye, 0)},
		[]Table{match(0, 1, 2, 0)}, []Table{match(0, 1, 2, 0)}, []Table{match(0, 1, 0, 2)}, []Table{match(0, 1, 0, 2)}))
	podWinnersOMW := func(rules Rules) float64 {
		rules.Tiebreakers = []string{"omw"}
		return Rank(event(rules, 4, []Table{pod(0, 1, 2, 3)})).Row(0).Values[0]
	}
	for name, c := range map[string]struct{ got, want float64 }{
		"mwp 2-1-1":          {mw(Record{Wins: 2, Losses: 1, Draws: 1}), 7.0 / 12},
		"mwp 4-0-1":          {mw(Record{Wins: 4, Draws: 1}), 13.0 / 15},
		"mwp 5-2-1":          {mw(Record{Wins: 5, Losses: 2, Draws: 1}), 16.0 / 24},
		"mwp 1-3 unfloored":  {Calculate(swiss, Record{Wins: 1, Losses: 3}, nil).MW.Own.Float(), 0.25},
		"mwp 1-3":            {mw(Record{Wins: 1, Losses: 3}), 1.0 / 3},
		"mwp 3-2 with a bye": {withBye.Row(0).Values[0], 0.6},
		"omw with floors":    {omw(swiss, [3]int{3, 1}, [3]int{2, 2}, [3]int{1, 3}, [3]int{0, 4}), 0.4792},
		"omw without":        {omw(swiss, [3]int{3, 1}, [3]int{3, 1}, [3]int{2, 2}, [3]int{2, 2}), 0.625},
		"omw of eight":       {omw(printed, eight...), 0.6164},
		"omw with a bye":     {omw(printed, eight[1:]...), 0.6330},
		"gw 4-3":             {gw(Record{GameWins: 4, GameLosses: 3}), 4.0 / 7},
		"gw 7-3":             {gw(Record{GameWins: 7, GameLosses: 3}), 0.7},
		"gw with a draw":     {gw(Record{GameWins: 2, GameLosses: 1, GameDraws: 1}), 7.0 / 12},
		"ogw":                {Calculate(swiss, Record{}, []Record{{GameWins: 2}, {GameLosses: 2}}).OGW.Value, 2.0 / 3},
		"pod floor at 7":     {podWinnersOMW(mmtaRules()), 1.0 / 7},
		"pod floor at 5":     {podWinnersOMW(topdeckRules()), 1.0 / 5},
	} {
		if math.Abs(c.got-c.want) > 0.00005 {
			t.Errorf("%s = %.5f, want %.4f", name, c.got, c.want)
		}
	}
}

func TestExplainMarksFloorsByesAndPhantoms(t *testing.T) {
	s := Rank(event(mmtaRules(), 3,
		[]Table{pod(1, 0, 2)},
		[]Table{all(Bye, 0)},
		[]Table{all(Missed, 0)}))
	floor := 1.0 / 7
	want := []Term{
		{Kind: OpponentTerm, Opponent: 1, Value: 1, Raw: 1, Counted: true},
		{Kind: OpponentTerm, Opponent: 2, Value: floor, Floored: true, Counted: true},
		{Kind: PhantomTerm, Opponent: -1, Value: floor, Raw: floor, Counted: true},
		{Kind: ByeTerm, Round: 1, Opponent: -1},
		{Kind: MissedTerm, Round: 2, Opponent: -1},
	}
	if got := s.Explain(0, 2); !slices.Equal(got.Terms, want) || got.Counted != 3 || !near(got.Value, 3.0/7) {
		t.Errorf("omw: %+v", got)
	}
	if got := s.Explain(0, 0); got.Own != (Fraction{0, 14}) || got.ByesExcluded != 1 || got.Floored {
		t.Errorf("mwp: %+v", got)
	}
	if got, want := s.Decide(0, 1), (Decision{Ahead: 1, Behind: 0, Reason: ByTiebreaker, AheadValue: 1}); got != want {
		t.Errorf("0 and 1: %+v, want %+v", got, want)
	}
	if got, want := s.Decide(0, 2), (Decision{Ahead: 0, Behind: 2, Reason: ByPoints, Step: -1, AheadValue: 7}); got != want {
		t.Errorf("0 and 2: %+v, want %+v", got, want)
	}
}

func TestAHairsBreadthStillDecides(t *testing.T) {
	rules := swissRules("gw")
	rules.Floor, rules.TiesByEntry = Fraction{333333333333333333, 1e18}, true
	s := Rank(event(rules, 4, []Table{match(0, 2, 0, 2), match(1, 3, 1, 2)}))
	if s.Row(0).Values[0] != s.Row(1).Values[0] {
		t.Fatal("floats tell this floor from 1/3, so the test shows nothing")
	}
	if d := s.Decide(0, 1); d.Ahead != 1 || d.Reason != ByTiebreaker {
		t.Errorf("1/3 should beat the floor: %+v", d)
	}
}

func playersOf(s *Standings) (players []int) {
	for _, row := range s.Rows {
		players = append(players, row.Player)
	}
	return players
}

func TestLotIsFairAndStaysAsOthersJoin(t *testing.T) {
	firsts := make([]int, 4)
	for seed := range uint64(2000) {
		e := event(swissRules(), 4)
		e.Seed = seed
		few := Rank(e)
		e.Players = 9
		if many := slices.DeleteFunc(playersOf(Rank(e)), func(p int) bool { return p >= 4 }); !slices.Equal(playersOf(few), many) {
			t.Fatalf("seed %d: %v became %v", seed, playersOf(few), many)
		}
		if d := few.Decide(0, 1); d.Reason != ByLot {
			t.Fatalf("seed %d: %+v", seed, d)
		}
		firsts[few.Rows[0].Player]++
	}
	if slices.Min(firsts) < 430 || slices.Max(firsts) > 570 {
		t.Errorf("first places by entry order: %v", firsts)
	}
}

func TestNobodyToRank(t *testing.T) {
	for _, rules := range []Rules{swissRules(), hareruyaRules()} {
		if s := Rank(event(rules, 0)); len(s.Rows) != 0 || s.Row(0) != nil {
			t.Errorf("rows: %v", s.Rows)
		}
	}
}

func TestStandingsAreSharedSafely(t *testing.T) {
	var chain []string
	for _, tiebreaker := range Tiebreakers() {
		if found, ok := Lookup(tiebreaker.Key); !ok || !reflect.DeepEqual(found, tiebreaker) {
			t.Errorf("Lookup(%q) = %+v", tiebreaker.Key, found)
		}
		chain = append(chain, tiebreaker.Key)
	}
	for _, rules := range []Rules{swissRules(chain...), hareruyaRules()} {
		e := tidyEvent(rules, 9, 4)
		s, untouched := Rank(e), Rank(tidyEvent(rules, 9, 4))
		for _, round := range e.Rounds {
			clear(round.Tables[0].Seats)
		}
		var readers sync.WaitGroup
		for player := range e.Players {
			readers.Go(func() {
				for step := range s.Chain {
					if got, want := s.Explain(player, step), untouched.Explain(player, step); !reflect.DeepEqual(got, want) {
						t.Errorf("%+v, want %+v", got, want)
					}
				}
				got, _ := s.Ledger(player)
				if want, ok := untouched.Ledger(player); ok != rules.Wagers || !reflect.DeepEqual(got, want) {
					t.Errorf("%+v, want %+v", got, want)
				}
			})
		}
		readers.Wait()
	}
}
