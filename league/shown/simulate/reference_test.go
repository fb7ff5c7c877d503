package simulate

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// These tests hold the odds against the league itself, played out by a moderator's rulings.

type ruling struct {
	league.Typed
	chance float64
}

// likelyRulings is the model for a pod or a best-of-three, written out.
func likelyRulings(l *league.League, table *league.Table) []ruling {
	present := table.Present()
	rulings := []ruling{{league.Typed{Side: present[0], Text: "draw"}, 0.05}}
	texts := []string{"2-0", "2-1"}
	if l.Settings().Pods() {
		texts = []string{"win"}
	}
	if l.Settings().ByPlace() {
		orders := ordersOf(present)
		for _, order := range orders {
			rulings = append(rulings, ruling{inOrder(order), 0.95 / float64(len(orders))})
		}
		return rulings
	}
	for _, side := range present {
		for _, text := range texts {
			rulings = append(rulings, ruling{league.Typed{Side: side, Text: text}, 0.95 / float64(len(present)*len(texts))})
		}
	}
	return rulings
}

func ordersOf(players []int) (orders [][]int) {
	for i, first := range players {
		for _, rest := range ordersOf(slices.Delete(slices.Clone(players), i, i+1)) {
			orders = append(orders, append([]int{first}, rest...))
		}
	}
	if orders == nil {
		return [][]int{nil}
	}
	return orders
}

func inOrder(players []int) league.Typed {
	typed := league.Typed{Side: players[0], Text: "win"}
	copy(typed.Next[:], players[1:])
	return typed
}

func unsettledTables(l *league.League) []*league.Table {
	return slices.DeleteFunc(slices.Clone(l.Tables()), (*league.Table).Settled)
}

// seatsInCut gives each contender their part of a seat, with full ties sharing alike.
func seatsInCut(l *league.League) map[int]float64 {
	contenders, cut, seats := l.Contenders(), l.LastPhase().Settings.Cut, map[int]float64{}
	for i, a := range contenders {
		inside, tied := 0.0, 0.0
		for j, b := range contenders {
			if i == j || !l.Settings().TiesByEntry && l.Standings().Tied(a, b) {
				tied++
				if j < cut {
					inside++
				}
			}
		}
		seats[a.Entrant.ID] = inside / tied
	}
	return seats
}

type prospectKey struct {
	entrant int
	outcome scoring.Outcome
}

// reference adds up endings of a league by entrant, overall and by their outcome in a round.
type reference struct{ weight, made map[prospectKey]float64 }

func newReference() reference {
	return reference{map[prospectKey]float64{}, map[prospectKey]float64{}}
}

func (r reference) add(l *league.League, round int, weight float64) {
	for id, seat := range seatsInCut(l) {
		keys := []prospectKey{{id, anyOutcome}}
		if table := l.TableIn(l.Entrant(id), round); table != nil {
			keys = append(keys, prospectKey{id, table.Seat(id).Outcome})
		}
		for _, key := range keys {
			r.weight[key] += weight
			r.made[key] += weight * seat
		}
	}
}

// enumerate tries every ruling on the tables that come after those already ruled on.
func (r reference) enumerate(t *testing.T, l *league.League, ruled ...ruling) {
	if open := unsettledTables(l); len(ruled) < len(open) {
		for _, next := range likelyRulings(l, open[len(ruled)]) {
			r.enumerate(t, l, append(ruled, next)...)
		}
		return
	}
	weight := 1.0
	ended := playOut(t, l, func(*league.Table) league.Typed {
		next := ruled[0]
		ruled, weight = ruled[1:], weight*next.chance
		return next.Typed
	})
	r.add(ended, l.LastRound(), weight)
}

func (r reference) chance(key prospectKey) float64 { return r.made[key] / r.weight[key] }

func chancesOf(odds Odds) map[scoring.Outcome]Chance {
	if odds.Round == 0 {
		return map[scoring.Outcome]Chance{anyOutcome: odds.Overall}
	}
	return map[scoring.Outcome]Chance{anyOutcome: odds.Overall, scoring.Win: odds.Win, scoring.Draw: odds.Draw, scoring.Loss: odds.Loss}
}

func TestEnumerationAgreesWithTheLeague(t *testing.T) {
	for settings, players := range map[string]int{
		"swiss cut=4": 8, "swiss cut=2 tiebreakers=de,bh": 7, "swiss cut=3 tiebreakers=wins last-tiebreak=entry": 6,
		"mmta cut=4": 11, "topdeck cut=7 leftovers=byes": 13, "hareruya cut=4": 12,
		"casual cut=4 bonuses=off": 8, "casual cut=4 bonuses=off count-best=2": 7, "swiss cut=2 rank-by=rating": 7, "swiss cut=3 rank-by=average loss=-1": 7,
	} {
		s := seasonAfter(t, settings+" rounds=3", players, 2, 5)
		l := s.League
		change(t, l, func(e *league.Edit) error { return roster.Drop(e, e.Standings().Rows[1].Entrant, false) })
		check(t, s.pair())
		checkEnumeration(t, settings, l)
	}
}

func TestEnumerationAgreesInABatchAndALaterTable(t *testing.T) {
	for name, plan := range map[string]manage.PhasePlan{
		"a batch":         {Advance: new(4), Settings: []settings.Assignment{{Key: "batch", Value: "2"}, {Key: "tiebreakers", Value: "cmp,de"}}},
		"a fresh table":   {Advance: new(6), Carry: new(false), Settings: []settings.Assignment{{Key: "tiebreakers", Value: "cmp,omw"}}},
		"a carried table": {Advance: new(6)},
		"fresh wagers":    {Advance: new(8), Preset: "hareruya", Settings: []settings.Assignment{{Key: "cut", Value: "4"}}},
	} {
		s := seasonAfter(t, "swiss cut=2 rounds=2", 9, 2, 5)
		l := s.League
		plan.Name = "Finals"
		change(t, l, func(e *league.Edit) error { _, err := manage.StartPhase(e, plan); return err })
		for check(t, s.pair()); !l.PlayedOut(); check(t, s.pair()) {
			for _, table := range unsettledTables(l) {
				change(t, l, func(e *league.Edit) error {
					return play.SetResult(e, e.Table(table.ID), likelyRulings(l, table)[0].Typed)
				})
			}
		}
		checkEnumeration(t, name, l)
	}
}

func checkEnumeration(t *testing.T, name string, l *league.League) {
	want := newReference()
	want.enumerate(t, l)
	all := allOdds(t, l)
	for _, row := range l.Contenders() {
		odds := all[row.Player]
		for outcome, got := range chancesOf(odds) {
			if want := want.chance(prospectKey{odds.Entrant, outcome}); !odds.Enumerated || got.Margin != 0 || !(math.Abs(got.Probability-want) < 1e-9) {
				t.Errorf("%s: player %d after %q: got %+v, want exactly %v", name, odds.Entrant, outcome, got, want)
			}
		}
	}
}

func TestSamplingAgreesWithTheLeague(t *testing.T) {
	for _, c := range []struct {
		plan    string
		players int
		then    string // a further phase
	}{
		{"swiss cut=4 rounds=3", 9, ""},
		{"swiss cut=2 rounds=3 pairing=power", 6, ""},
		{"swiss cut=2 rounds=4 pairing=round-robin", 5, ""},
		{"hareruya cut=4 rounds=3", 9, ""},
		{"mmta cut=4 rounds=3", 11, ""},
		{"casual cut=4 rounds=3 bonuses=off rank-by=rating", 8, ""},
		{"swiss rounds=2", 7, "swiss cut=2 rounds=1 win=7 pairing=random tiebreakers=gw"},
	} {
		s := seasonAfter(t, c.plan, c.players, 1, 2)
		l, want := followedBy(t, s.League, c.then), newReference()
		change(t, l, func(e *league.Edit) error { return roster.PlanNext(e, e.Entrant(1), league.SitsOut) })
		all := allOdds(t, l)
		for l.Seed = range uint64(600) {
			want.add(playOut(t, l, func(table *league.Table) league.Typed { return drawRuling(s.rng, likelyRulings(l, table)) }), 2, 1)
		}
		for _, odds := range all {
			for outcome, got := range chancesOf(odds) {
				key := prospectKey{odds.Entrant, outcome}
				if n := want.weight[key]; n > 100 && math.Abs(got.Probability-want.chance(key)) > 1.5*math.Hypot(got.Margin, margin(want.chance(key), n)) {
					t.Errorf("%s: player %d after %q: got %+v, want about %v", c.plan, odds.Entrant, outcome, got, want.chance(key))
				}
			}
		}
	}
}

// followedBy plans a further phase, if one is given.
func followedBy(t *testing.T, l *league.League, plan string) *league.League {
	if plan == "" {
		return l
	}
	data := l.Data()
	data.Phases = append(slices.Clip(data.Phases), &league.Phase{ID: len(data.Phases) + 1, Name: "Last", Settings: settingsOf(t, plan), Planned: true})
	return league.FromData(data)
}

func drawRuling(rng *rand.Rand, rulings []ruling) league.Typed {
	left := rng.Float64()
	for _, r := range rulings {
		if left -= r.chance; left < 0 {
			return r.Typed
		}
	}
	return rulings[0].Typed
}

// playOut returns the league as it would end, and leaves it as it is.
func playOut(t *testing.T, l *league.League, rule func(*league.Table) league.Typed) *league.League {
	return draft(t, l, ruleToTheEnd(rule)).League
}

func ruleToTheEnd(rule func(*league.Table) league.Typed) func(*league.Edit) error {
	return func(e *league.Edit) error {
		for {
			for _, table := range unsettledTables(e.League) {
				if err := play.SetResult(e, table, rule(table)); err != nil {
					return err
				}
			}
			if e.PlayedOut() {
				return nil
			}
			if _, err := progress.Pair(e, false); err != nil {
				return err
			}
		}
	}
}

// wildRuling is any legal result, with the rare ones made common.
func wildRuling(rng *rand.Rand, l *league.League, table *league.Table) league.Typed {
	texts := []string{"2-0", "2-1", "1-0", "2-1-9", "1-0-9", "1-1", "0-0-9", "forfeit", "no-winner"}
	if l.Settings().Pods() {
		texts = []string{"win", "win", "win", "draw", "no-winner"}
	}
	present := table.Present()
	rng.Shuffle(len(present), func(a, b int) { present[a], present[b] = present[b], present[a] })
	typed := league.Typed{Side: present[0], Text: texts[rng.IntN(len(texts))]}
	switch {
	case typed.Text == "draw":
		typed.Out = present[min(len(present), 2+rng.IntN(3)):]
	case typed.Text == "win" && l.Settings().ByPlace():
		return inOrder(present[:1+rng.IntN(len(present))])
	}
	return typed
}

// messyLeague is near its end, with held tables, absentees, drops, plans, and phases past and to come.
func messyLeague(t *testing.T, rng *rand.Rand) *league.League {
	kinds := []string{
		"swiss cut=4", "swiss cut=2 tiebreakers=gw,de", "swiss cut=3 loss=1 draw=2 bye=0", "swiss cut=4 bye=5 last-tiebreak=entry",
		"mmta cut=4", "topdeck cut=4 leftovers=byes", "hareruya cut=4 bye-method=average", "hareruya cut=4 shuffle=on",
		"casual cut=4 bonuses=off", "mmta cut=4 places=5,0,-1 loss=-2 shared-places=lower", "swiss cut=3 count-best=2 loss=-1",
		"swiss cut=2 rank-by=rating", "casual cut=4 bonuses=off rank-by=average",
	}
	kind := kinds[rng.IntN(len(kinds))]
	l := seasonAfter(t, kind+" unplayed=hold rounds=9", 7+rng.IntN(4), 1, rng.Uint64()).League
	anyone := func() int { active := l.WithStatus(league.Active); return active[rng.IntN(len(active))].ID }
	sometimes := func(operate func(*league.Edit) error) {
		if rng.IntN(3) == 0 {
			change(t, l, operate)
		}
	}
	if !l.Settings().Wagers() && !l.Settings().ByPlace() {
		sometimes(func(e *league.Edit) error {
			_, err := manage.StartPhase(e, manage.PhasePlan{Name: "Second", Settings: []settings.Assignment{{Key: "win", Value: "4"}}})
			return err
		})
	}
	for _, settled := range []float64{0.9, 0.9, 0.4} {
		change(t, l, func(e *league.Edit) error { _, err := progress.Pair(e, true); return err })
		for _, table := range l.Unreported(l.LastRound()) {
			typed := wildRuling(rng, l, table)
			if rng.Float64() > settled {
				if typed = (league.Typed{Side: typed.Side, Text: "missed"}); len(table.Seats) < 3 || rng.IntN(3) > 0 {
					continue
				}
			}
			change(t, l, func(e *league.Edit) error { return play.SetResult(e, e.Table(table.ID), typed) })
		}
	}
	sometimes(func(e *league.Edit) error {
		return play.Adjust(e, e.Entrant(anyone()), league.Adjustment{Points: 4, Reason: "Hosting", Round: 1 + rng.IntN(4)})
	})
	sometimes(func(e *league.Edit) error { return roster.Drop(e, e.Entrant(anyone()), false) })
	sometimes(func(e *league.Edit) error { return roster.PlanNext(e, e.Entrant(anyone()), league.SitsOut) })
	sometimes(func(e *league.Edit) error { return roster.PlanNext(e, e.Entrant(anyone()), league.AwardedBye) })
	change(t, l, set("rounds", fmt.Sprint(l.RoundsIn(l.CurrentPhase())+rng.IntN(3)/2)))
	if !l.Settings().Wagers() && !l.Settings().ByPlace() && rng.IntN(4) == 0 {
		return followedBy(t, l, kind+" rounds=1 win="+[]string{"2", "8"}[rng.IntN(2)])
	}
	return l
}

// provable asks for a proof of each claim in turn, so that no estimate can hide an unsound one.
func provable(t *testing.T, f *forecast) verdicts {
	all := make(verdicts, len(f.players))
	for _, claim := range []Verdict{Out, Locked} {
		claims := slices.Repeat(verdicts{{claim, claim, claim, claim}}, len(all))
		for player, round := range f.asked {
			if round == 0 {
				claims[player] = byOutcome[Verdict]{anyOutcome: claim}
			}
		}
		proved, err := f.prove(claims)
		check(t, err)
		for player := range proved {
			for outcome, verdict := range proved[player] {
				all[player][outcome] = cmp.Or(verdict, all[player][outcome])
			}
		}
	}
	return all
}

func TestNoEndingContradictsAVerdict(t *testing.T) {
	tested := map[Verdict]int{}
	for seed := range uint64(80) {
		rng := rand.New(rand.NewPCG(seed, 0))
		l := messyLeague(t, rng)
		f := outlookOf(t, l).forecast(carryOn)
		proved := provable(t, f)
		for range 60 {
			l := playOut(t, l, func(table *league.Table) league.Typed { return wildRuling(rng, l, table) })
			for id, seat := range seatsInCut(l) {
				outcomes := []scoring.Outcome{anyOutcome}
				if table := l.TableIn(l.Entrant(id), f.asked[id-1]); table != nil && table.Seat(id).Outcome.Played() {
					outcomes = append(outcomes, table.Seat(id).Outcome)
				}
				for _, outcome := range outcomes {
					verdict := proved[id-1][outcome]
					if tested[verdict]++; verdict == Locked && seat < 1 || verdict == Out && seat > 0 {
						t.Fatalf("seed %d: player %d had verdict %d after %q, and got %v of a seat", seed, id, verdict, outcome, seat)
					}
				}
			}
		}
	}
	if tested[Locked] < 5000 || tested[Out] < 5000 {
		t.Errorf("too few verdicts were put to the test: %v", tested)
	}
}
