package scoring

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-11*max(1, math.Abs(b)) }

func float(r *big.Rat) float64 {
	f, _ := r.Float64()
	return f
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomPointRules(random *rand.Rand, pods bool) Rules {
	rules := Rules{
		TableSize: 2, BestOf: oneOf(random, 1, 3, 5),
		Win: 2 + random.IntN(5), Draw: 1, Loss: random.IntN(2), Bye: random.IntN(8),
		Floor:       oneOf(random, Fraction{1, 3}, Fraction{33, 100}, Fraction{0, 1}, Fraction{1, 1}, Fraction{333333333333333333, 1e18}),
		ExcludeByes: oneOf(random, true, false), TiesByEntry: oneOf(random, true, false),
	}
	if pods {
		rules.TableSize, rules.Floor = 3+random.IntN(3), Fraction{1, int64(rules.Win)}
		rules.Phantoms = oneOf(random, NoPhantoms, PhantomPerEmptySeat, PhantomsPerBye)
	}
	tiebreakers := Tiebreakers()
	for _, i := range random.Perm(len(tiebreakers)) {
		if tiebreakers[i].Pods || !pods {
			rules.Tiebreakers = append(rules.Tiebreakers, tiebreakers[i].Key)
		}
	}
	rules.Tiebreakers = rules.Tiebreakers[:random.IntN(len(rules.Tiebreakers)+1)]
	return rules
}

// randomHouseRules changes some rules to a mix of negative points, places, a cap and a way of ranking.
func randomHouseRules(random *rand.Rand, rules Rules) Rules {
	rules.Loss, rules.Bye, rules.BonusCap = oneOf(random, 0, 1, -1, -100), oneOf(random, rules.Bye, -2), oneOf(random, 0, 1, 3)
	if rules.TableSize > 2 && random.IntN(4) > 0 {
		rules.Places = oneOf(random, [][]int{{4, 3, 2, 1}, {3, 2, 1}}, [][]int{{2, 1}}, [][]int{{3, 0, -1, -4}, {5, 2, 1, 0, -100}, {9, -2}})
		rules.SharedPlaces, rules.Win = oneOf(random, AverageUp, AverageDown, Higher, Lower), rules.Places[0][0]
	}
	if rules.RankBy = oneOf(random, ByTotal, ByTotal, ByAverage, ByRating); rules.RankBy == ByTotal {
		rules.CountBest = random.IntN(4)
	}
	rules.Elo = oneOf(random, DefaultElo(), Elo{Start: 0, K: 15, Scale: 50}, Elo{Start: 1000, K: 41, Scale: 2000})
	return rules
}

func TestHouseRulesAgreeWithReference(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 3))
		e := Event{Players: 1 + random.IntN(14), Seed: seed}
		for phase := range 1 + random.IntN(2) {
			e.Phases = append(e.Phases, randomHouseRules(random, randomPointRules(random, seed%3 > 0)))
			messyRounds(random, &e, phase, random.IntN(5))
		}
		addHouseRules(random, &e)
		checkAgainstReference(t, e)
	}
}

// checkAccount adds an account up as a player with a pencil would.
func checkAccount(t *testing.T, where string, s *Standings, row Row, ref *reference) {
	t.Helper()
	account := s.Account(row.Player)
	points, rating := account.Given, int64(ref.latest.Elo.Start)
	for _, line := range account.Lines {
		if s.RankBy == ByRating && s.RatingBefore(row.Player, line.Round) != rating {
			t.Fatalf("%s: %+v does not follow from %d", where, line, rating)
		}
		if rating = line.Rating; line.Counted {
			points += line.Total()
		}
	}
	if want := ref.total(row.Player); row.Points != float64(want) || points != int64(want) || s.RankBy == ByRating && float64(rating) != row.Score {
		t.Fatalf("%s: %+v with the account %+v, want %d points", where, row, account, want)
	}
}

func TestPointsAgreeWithReference(t *testing.T) {
	decided := map[string]int{}
	for seed := range uint64(1200) {
		random := rand.New(rand.NewPCG(seed, 0))
		e := Event{Players: 1 + random.IntN(14), Seed: seed}
		for phase := range 1 + random.IntN(3) {
			e.Phases = append(e.Phases, randomPointRules(random, seed%3 == 0))
			messyRounds(random, &e, phase, random.IntN(4))
		}
		s := checkAgainstReference(t, e)
		for place := 1; place < e.Players; place++ {
			if d := s.Decide(s.Rows[place].Player, s.Rows[place-1].Player); d.Reason == ByTiebreaker {
				decided[s.Chain[d.Step].Key]++
			}
		}
	}
	for _, tiebreaker := range Tiebreakers() {
		if n := decided[tiebreaker.Key]; (n == 0) != (tiebreaker.Key == "mp") {
			t.Errorf("%s decided %d places", tiebreaker.Key, n)
		}
	}
}

// Uneven histories give denominators that no machine word holds.
func TestLongSeasonsAgreeWithReference(t *testing.T) {
	for _, key := range []string{"omw", "ogw", "oomw", "oppg"} {
		e := openEvent(swissRules(key), 24, 240)
		for _, round := range e.Rounds { // the same season backwards ties everyone with a twin
			twin := Table{Seats: slices.Clone(round.Tables[0].Seats), GameDraws: round.Tables[0].GameDraws}
			for i := range twin.Seats {
				twin.Seats[i].Player += e.Players
			}
			e.Rounds = slices.Insert(slices.Clip(e.Rounds), 240, Round{Tables: []Table{twin}})
		}
		e.Players *= 2
		checkAgainstReference(t, e)
	}
}

func TestWagersAgreeWithReference(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		e := Event{Players: 1 + random.IntN(14), Seed: seed}
		phases := 1 + random.IntN(3)
		for phase := range phases {
			rules := Rules{
				TableSize: 3 + random.IntN(3), Wagers: true, StartPoints: oneOf[int64](random, 100, 1000, 999_999),
				WagerPercent: 1 + random.Int64N(50), AverageBye: oneOf(random, true, false), Shuffle: oneOf(random, true, false),
			}
			rounds := random.IntN(7 - phases)
			if !rules.Shuffle {
				rounds *= 2
			}
			e.Phases = append(e.Phases, rules)
			messyRounds(random, &e, phase, rounds)
		}
		if seed%2 == 0 {
			addHouseRules(random, &e)
		}
		checkLedgers(t, e, checkAgainstReference(t, e))
	}
}

func checkAgainstReference(t *testing.T, e Event) *Standings {
	t.Helper()
	s, ref := Rank(e), newReference(e)
	chain := ref.latest.Tiebreakers
	if ref.latest.Wagers {
		chain = []string{"wins"}
	}
	figures := ref.figures(chain)
	for place, row := range s.Rows {
		p := row.Player
		where := fmt.Sprintf("seed %d, chain %v, player %d", e.Seed, chain, p)
		got := []int{row.Rank, row.Wins, row.Losses, row.Draws, row.Byes, row.Rounds}
		want := []int{place + 1, ref.count(p, Win, Bye), ref.count(p, Loss, Missed), ref.count(p, Draw), ref.count(p, Bye), len(ref.turns[p])}
		if !slices.Equal(got, want) || s.Row(p) != &s.Rows[place] {
			t.Fatalf("%s: rank and record %v, want %v", where, got, want)
		}
		if !ref.latest.Wagers {
			checkAccount(t, where, s, row, ref)
		}
		values := append([]float64{row.Score}, row.Values...)
		if !slices.EqualFunc(values, figures[p], func(a float64, b *big.Rat) bool { return near(a, float(b)) }) {
			t.Fatalf("%s: figures %v, want %v", where, values, figures[p])
		}
		for step, value := range row.Values {
			if w := s.Explain(p, step); w.Value != value || !near(redo(w), value) {
				t.Fatalf("%s: %+v does not come to %v", where, w, value)
			}
		}
		for _, below := range s.Rows[place+1:] {
			step, ahead := firstDifference(chain, figures[p], figures[below.Player])
			if step == len(chain) {
				ahead = !ref.latest.TiesByEntry || p < below.Player
			}
			d := s.Decide(below.Player, p)
			if !ahead || d.Ahead != p || d.Step != step || s.Tied(p, below.Player) != (step == len(chain)) {
				t.Fatalf("%s: %+v; the reference decides at step %d, same way: %v", where, d, step, ahead)
			}
		}
	}
	return s
}

func firstDifference(chain []string, a, b []*big.Rat) (step int, ahead bool) {
	for i := range a {
		if order := a[i].Cmp(b[i]); order != 0 {
			lowerWins := i > 0 && (chain[i-1] == "mlp" || chain[i-1] == "omlp")
			return i - 1, (order < 0) == lowerWins
		}
	}
	return len(chain), false
}

// redo follows a working as a player with a pencil would.
func redo(w Working) float64 {
	total, counted := 0.0, 0.0
	for _, term := range w.Terms {
		if term.Counted {
			total, counted = total+term.Value, counted+1
		}
	}
	switch {
	case w.Floored:
		return w.Floor
	case w.Method == Count:
		return w.Value
	case w.Method == Ratio:
		return w.Own.Float()
	case w.Method == Mean && counted > 0:
		return total / counted
	}
	return total
}

func checkLedgers(t *testing.T, e Event, s *Standings) {
	t.Helper()
	ref := newReference(e)
	asPlayed := make([]int, len(ref.Rounds))
	for i := range asPlayed {
		asPlayed[i] = i
	}
	for player, want := range ref.replay(asPlayed) {
		ledger, _ := s.Ledger(player)
		score := ledger.Start
		for _, line := range ledger.Lines {
			if line.Before != score || line.After != score+line.Change {
				t.Fatalf("seed %d: %+v does not follow from %d", e.Seed, line, score)
			}
			score = line.After
		}
		ledger.Lines = slices.DeleteFunc(ledger.Lines, func(l LedgerLine) bool { return l.ByHand })
		for i, turn := range ref.turns[player][:min(len(ledger.Lines), len(ref.turns[player]))] {
			checkStakes(t, s, ledger.Lines[i], turn)
		}
		sameOutcomes := slices.EqualFunc(ledger.Lines, ref.turns[player], func(l LedgerLine, t turn) bool { return l.Outcome == t.Outcome })
		if score != want || ledger.Played != want || !sameOutcomes || ledger.Score != s.Row(player).Points {
			t.Fatalf("seed %d, player %d: %+v, want it to end on %d", e.Seed, player, ledger, want)
		}
	}
}

// checkStakes holds a line's opponents against its table, and their wagers against their own ledgers.
func checkStakes(t *testing.T, s *Standings, line LedgerLine, turn turn) {
	t.Helper()
	var opponents []int
	var taken int64
	for _, stake := range line.Opponents {
		theirs, _ := s.Ledger(stake.Player)
		own := theirs.Lines[slices.IndexFunc(theirs.Lines, func(l LedgerLine) bool { return l.Round == line.Round && !l.ByHand })]
		if stake.Wager != own.Wager || stake.Won != (own.Outcome == Win) {
			t.Fatalf("%+v is not as in their own line, %+v", stake, own)
		}
		opponents, taken = append(opponents, stake.Player), taken+stake.Wager
	}
	if slices.Sort(opponents); !slices.Equal(opponents, slices.Sorted(slices.Values(turn.opponents))) || line.Outcome == Win && line.Change != taken {
		t.Fatalf("%+v is not the table %+v", line, turn.table)
	}
}

func TestExactArithmeticOutgrowsWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		got, want := exact{small: Fraction{0, 1}}, new(big.Rat)
		for range 12 {
			f := Fraction{oneOf[int64](random, 1, -1) * random.Int64N(1<<random.IntN(63)), 1 + random.Int64N(1<<random.IntN(30))}
			n := 1 + random.Int64N(3)
			next := got.plus(exact{small: f}).dividedBy(n)
			wantNext := new(big.Rat).Add(want, big.NewRat(f.Num, f.Den))
			wantNext.Quo(wantNext, big.NewRat(n, 1))
			if next.rat().Cmp(wantNext) != 0 || next.compare(got) != wantNext.Cmp(want) {
				t.Fatalf("(%v + %v) / %d = %v, want %v", want, f, n, next.rat(), wantNext)
			}
			got, want = next, wantNext
		}
	}
}
