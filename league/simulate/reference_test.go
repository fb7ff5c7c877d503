package simulate

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"podium/league"
	"podium/league/scoring"
	"podium/league/settings"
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
	for _, side := range present {
		for _, text := range texts {
			rulings = append(rulings, ruling{league.Typed{Side: side, Text: text}, 0.95 / float64(len(present)*len(texts))})
		}
	}
	return rulings
}

func unsettledTables(l *league.League) []*league.Table {
	return slices.DeleteFunc(slices.Clone(l.Tables), (*league.Table).Settled)
}

// seatsInCut gives each contender their part of a seat, with full ties sharing alike.
func seatsInCut(l *league.League) map[int]float64 {
	contenders, cut, seats := l.Contenders(), l.Settings().Cut, map[int]float64{}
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

func (r reference) enumerate(t *testing.T, l *league.League, weight float64) {
	open := unsettledTables(l)
	if len(open) == 0 {
		r.add(l, len(l.Rounds), weight)
		return
	}
	for _, ruling := range likelyRulings(l, open[0]) {
		rollback := change(t, l, func(e *league.Edit) error { return e.SetResult(open[0], ruling.Typed) })
		r.enumerate(t, l, weight*ruling.chance)
		rollback()
	}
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
	} {
		s := seasonAfter(t, settings+" rounds=3", players, 2, 5)
		l := s.League
		change(t, l, func(e *league.Edit) error { return e.Drop(e.Standings().Rows[1].Entrant, false) })
		check(t, s.pair())
		want := newReference()
		want.enumerate(t, l, 1)
		for _, row := range l.Contenders() {
			odds := oddsOf(t, l, row.Entrant.ID)
			for outcome, got := range chancesOf(odds) {
				if want := want.chance(prospectKey{odds.Entrant, outcome}); !odds.Enumerated || got.Margin != 0 || !(math.Abs(got.Probability-want) < 1e-9) {
					t.Errorf("%s: player %d after %q: got %+v, want exactly %v", settings, odds.Entrant, outcome, got, want)
				}
			}
		}
	}
}

func TestSamplingAgreesWithTheLeague(t *testing.T) {
	for settings, players := range map[string]int{"swiss cut=4": 9, "swiss cut=2 pairing=power": 6, "hareruya cut=4": 9} {
		s := seasonAfter(t, settings+" rounds=3", players, 1, 2)
		l, want := s.League, newReference()
		change(t, l, func(e *league.Edit) error { return e.PlanNext(e.Entrant(1), league.SitsOut) })
		for seed := range uint64(600) {
			l.Seed = seed
			rollback := change(t, l, func(e *league.Edit) error {
				return playOut(e, func(table *league.Table) league.Typed { return drawRuling(s.rng, likelyRulings(l, table)) })
			})
			want.add(l, 2, 1)
			rollback()
		}
		for _, id := range []int{1, 2} {
			odds := oddsOf(t, l, id)
			for outcome, got := range chancesOf(odds) {
				key := prospectKey{id, outcome}
				if n := want.weight[key]; n > 100 && math.Abs(got.Probability-want.chance(key)) > 1.5*math.Hypot(got.Margin, margin(want.chance(key), n)) {
					t.Errorf("%s: player %d after %q: got %+v, want about %v", settings, id, outcome, got, want.chance(key))
				}
			}
		}
	}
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

func playOut(e *league.Edit, rule func(*league.Table) league.Typed) error {
	for {
		for _, table := range unsettledTables(e.League) {
			if err := e.SetResult(table, rule(table)); err != nil {
				return err
			}
		}
		if e.PlayedOut() {
			return nil
		}
		if _, err := e.Pair(false); err != nil {
			return err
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
	return league.Typed{Side: present[rng.IntN(len(present))], Text: texts[rng.IntN(len(texts))]}
}

// messyLeague is near its end, with held tables, absentees, drops, plans and a change of phase.
func messyLeague(t *testing.T, rng *rand.Rand) *league.League {
	kinds := []string{
		"swiss cut=4", "swiss cut=2 tiebreakers=gw,de", "swiss cut=3 loss=1 draw=2 bye=0", "swiss cut=4 bye=5 last-tiebreak=entry",
		"mmta cut=4", "topdeck cut=4 leftovers=byes", "hareruya cut=4 bye-method=average", "hareruya cut=4 shuffle=on",
	}
	l := seasonAfter(t, kinds[rng.IntN(len(kinds))]+" unplayed=hold rounds=9", 7+rng.IntN(4), 1, rng.Uint64()).League
	anyone := func() *league.Entrant { active := l.WithStatus(league.Active); return active[rng.IntN(len(active))] }
	sometimes := func(operate func(*league.Edit) error) {
		if rng.IntN(3) == 0 {
			change(t, l, operate)
		}
	}
	if !l.Settings().Wagers() {
		sometimes(func(e *league.Edit) error { return e.StartPhase("Second", settings.Assignment{Key: "win", Value: "4"}) })
	}
	for _, settled := range []float64{0.9, 0.9, 0.4} {
		change(t, l, func(e *league.Edit) error { _, err := e.Pair(true); return err })
		for _, table := range l.Unreported(len(l.Rounds)) {
			typed := wildRuling(rng, l, table)
			if rng.Float64() > settled {
				if typed.Text = "missed"; len(table.Seats) < 3 || rng.IntN(3) > 0 {
					continue
				}
			}
			change(t, l, func(e *league.Edit) error { return e.SetResult(table, typed) })
		}
	}
	sometimes(func(e *league.Edit) error { return e.Drop(anyone(), false) })
	sometimes(func(e *league.Edit) error { return e.PlanNext(anyone(), league.SitsOut) })
	sometimes(func(e *league.Edit) error { return e.PlanNext(anyone(), league.AwardedBye) })
	change(t, l, func(e *league.Edit) error {
		return e.Set("rounds", fmt.Sprint(e.RoundsIn(e.CurrentPhase())+rng.IntN(3)/2), "")
	})
	return l
}

// verdicts asks for a proof of each claim in turn, so that no estimate can hide an unsound one.
func verdicts(t *testing.T, q question) map[scoring.Outcome]Verdict {
	proved := map[scoring.Outcome]Verdict{}
	for _, probability := range []float64{0, 1} {
		chances := map[scoring.Outcome]*Chance{}
		for outcome := range chancesOf(Odds{Round: q.round}) {
			chances[outcome] = &Chance{Probability: probability}
		}
		check(t, q.prove(t.Context(), chances))
		for outcome, chance := range chances {
			if chance.Verdict != Open {
				proved[outcome] = chance.Verdict
			}
		}
	}
	return proved
}

func TestNoEndingContradictsAVerdict(t *testing.T) {
	tested := map[Verdict]int{}
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		l := messyLeague(t, rng)
		o := outlookOf(t, l)
		proved, rounds := map[int]map[scoring.Outcome]Verdict{}, map[int]int{}
		for _, row := range l.Contenders() {
			q := question{Outlook: o, player: row.Player}
			q.round = q.nextTable()
			proved[row.Entrant.ID], rounds[row.Entrant.ID] = verdicts(t, q), q.round
		}
		for range 60 {
			rollback := change(t, l, func(e *league.Edit) error {
				return playOut(e, func(table *league.Table) league.Typed { return wildRuling(rng, l, table) })
			})
			for id, seat := range seatsInCut(l) {
				outcomes := []scoring.Outcome{anyOutcome}
				if table := l.TableIn(l.Entrant(id), rounds[id]); table != nil {
					outcomes = append(outcomes, table.Seat(id).Outcome)
				}
				for _, outcome := range outcomes {
					verdict := proved[id][outcome]
					if tested[verdict]++; verdict == Locked && seat < 1 || verdict == Out && seat > 0 {
						t.Fatalf("seed %d: player %d had verdict %d after %q, and got %v of a seat", seed, id, verdict, outcome, seat)
					}
				}
			}
			rollback()
		}
	}
	if tested[Locked] < 5000 || tested[Out] < 5000 {
		t.Errorf("too few verdicts were put to the test: %v", tested)
	}
}
