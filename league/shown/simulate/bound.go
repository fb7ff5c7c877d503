package simulate

import (
	"math"
	"slices"

	"podium/league/rules/scoring"
)

// A bound proves verdicts from points alone, in a field of any size. The latest round's tables
// share no player, so each can be taken at its worst for a claim by itself. For any other
// table or round, everyone is allowed the most, or the least, that it can give.
type bound struct {
	*forecast
	latest  openRound
	tableOf []int             // by player, their index in latest, or -1
	after   [][]int64         // the points with each of those tables given its first ending, its second...
	gains   []span            // by player, from everything else
	rounds  []byOutcome[span] // what each round to come can give
	threats map[Verdict]*threat
	spare   []int64
}

type span struct{ least, most int64 }

var nothing = span{math.MaxInt64, math.MinInt64}

func (s span) plus(t span) span { return span{s.least + t.least, s.most + t.most} }

func (s span) or(t span) span { return span{min(s.least, t.least), max(s.most, t.most)} }

// widen takes in what some endings can give one seat, under its outcome and under anyOutcome.
func widen(spans *byOutcome[span], seat int, endings ...*scoring.Ending) {
	for _, e := range endings {
		points := span{e.Points[seat], e.Points[seat]}
		spans[anyOutcome] = spans[anyOutcome].or(points)
		if outcome := e.Table.Seats[seat].Outcome; outcome.Played() {
			spans[outcome] = spans[outcome].or(points)
		}
	}
}

var noSpans = byOutcome[span]{nothing, nothing, nothing, nothing}

// roundSpans is what a round that is still to be paired can give, at any table or with a bye.
func roundSpans(rules *scoring.Rules) byOutcome[span] {
	const smallestPod = 3
	spans, fewest, most := noSpans, 2, 2
	if rules.TableSize > 2 {
		fewest, most = smallestPod, largestPod
	}
	for seats := fewest; seats <= most; seats++ {
		widen(&spans, 0, newMenu(plainEndings, rules, make([]scoring.Seat, seats)).endings...)
	}
	widen(&spans, 0, solo(scoring.Bye, rules))
	return spans
}

// newBound returns nil where wagers are shuffled, where bonuses may yet come, and where scores are
// no plain sums and would build on results that are not yet known.
func (f *forecast) newBound() *bound {
	b := &bound{forecast: f, tableOf: slices.Repeat([]int{-1}, len(f.players)), gains: make([]span, len(f.players))}
	if f.shuffled || f.bonuses != NoMoreBonuses {
		return nil
	}
	earlier := f.openRounds(plainEndings)
	if last := len(earlier) - 1; last >= 0 && earlier[last].index == f.paired()-1 {
		earlier, b.latest = earlier[:last], earlier[last]
	}
	if !f.finalRules().Additive() && len(earlier)+len(f.toCome) > 0 {
		return nil
	}
	for _, r := range earlier {
		for i, t := range r.tables {
			for seat, player := range t.Players {
				spans := noSpans
				widen(&spans, seat, r.menus[i].endings...)
				b.gains[player] = b.gains[player].plus(spans[anyOutcome])
			}
		}
	}
	b.addRoundsToCome()
	b.playLatest()
	b.threats = map[Verdict]*threat{Locked: b.newThreat(Locked), Out: b.newThreat(Out)}
	return b
}

func (b *bound) addRoundsToCome() {
	var spans byOutcome[span]
	for index := b.paired(); index < len(b.event.Rounds); index++ {
		rules := b.rulesOf(index)
		if index == b.paired() || rules != b.rulesOf(index-1) {
			spans = roundSpans(rules)
		}
		b.rounds = append(b.rounds, spans)
		for player, p := range b.players {
			if index >= b.firstFreeRound(player) {
				b.gains[player] = b.gains[player].plus(spans[anyOutcome])
			} else if p.active {
				points := solo(p.planned, rules).Points[0]
				b.gains[player] = b.gains[player].plus(span{points, points})
			}
		}
	}
}

func (b *bound) playLatest() {
	mostEndings := 1
	for i, t := range b.latest.tables {
		mostEndings = max(mostEndings, len(b.latest.menus[i].endings))
		for _, player := range t.Players {
			b.tableOf[player] = i
		}
	}
	for n := range mostEndings {
		for i, m := range b.latest.menus {
			b.latest.tables[i].Ending = m.endings[min(n, len(m.endings)-1)]
		}
		b.projection.Restart()
		b.projection.Suppose(b.latest.index, b.latest.tables)
		b.after = append(b.after, slices.Clone(b.projection.Scores()))
	}
}

// A threat counts the rivals who could spoil one kind of claim. Against a lock, a rival's
// strength is the most points that they can end on. Against being out, it is the least, negated.
type threat struct {
	strength func(points int64, gain span) int64
	// Each table has a list of its strongest player at their strongest, its second strongest at
	// theirs, and so on. As many of those reach a mark as any one ending can bring to it.
	byTable [][]int64
	all     []int64 // every table's, and those of the players at none; all lists are sorted
}

func (b *bound) newThreat(claim Verdict) *threat {
	t := &threat{strength: func(points int64, gain span) int64 { return points + gain.most }}
	if claim == Out {
		t.strength = func(points int64, gain span) int64 { return -(points + gain.least) }
	}
	for _, table := range b.latest.tables {
		strongest := slices.Clone(b.strengths(t, table.Players, b.after[0]))
		for _, points := range b.after[1:] {
			for i, strength := range b.strengths(t, table.Players, points) {
				strongest[i] = max(strongest[i], strength)
			}
		}
		t.byTable, t.all = append(t.byTable, strongest), append(t.all, strongest...)
	}
	for player, table := range b.tableOf {
		if table < 0 {
			t.all = append(t.all, b.strengths(t, []int{player}, b.after[0])...)
		}
	}
	slices.Sort(t.all)
	return t
}

// strengths is those of the contenders among some players, sorted. The list lasts until the next call.
func (b *bound) strengths(t *threat, players []int, points []int64) []int64 {
	strengths := b.spare[:0]
	for _, player := range players {
		if b.contends[player] {
			strengths = append(strengths, t.strength(points[player], b.gains[player]))
		}
	}
	slices.Sort(strengths)
	b.spare = strengths
	return strengths
}

func reaching(mark int64, strengths []int64) int {
	below, _ := slices.BinarySearch(strengths, mark)
	return len(strengths) - below
}

// proves reports whether a claim holds after every ending that gives a player an outcome.
func (b *bound) proves(player int, outcome scoring.Outcome, claim Verdict) bool {
	gain, own := b.gainAfter(player, outcome), b.tableOf[player]
	if own < 0 {
		return b.holds(player, claim, gain, b.after[0])
	}
	seat := slices.Index(b.latest.tables[own].Players, player)
	for n, e := range b.latest.menus[own].endings {
		ruledOut := outcome != anyOutcome && b.asked[player] == b.paired() && e.Table.Seats[seat].Outcome != outcome
		if !ruledOut && !b.holds(player, claim, gain, b.after[n]) {
			return false
		}
	}
	return true
}

// gainAfter narrows a player's gain by the outcome at a table that is not yet paired. Byes can
// put that table off to any later round, whose points may differ.
func (b *bound) gainAfter(player int, outcome scoring.Outcome) span {
	next := b.asked[player] - 1 - b.paired()
	if outcome == anyOutcome || next < 0 {
		return b.gains[player]
	}
	change := nothing
	for _, spans := range b.rounds[next:] {
		change = change.or(span{spans[outcome].least - spans[anyOutcome].least, spans[outcome].most - spans[anyOutcome].most})
	}
	return b.gains[player].plus(change)
}

// holds tests a claim once the player's own table has ended on some points. It counts the
// rivals who could reach the player's total, or who could fail to pass it.
func (b *bound) holds(player int, claim Verdict, gain span, points []int64) bool {
	t := b.threats[claim]
	mark := t.strength(points[player], span{gain.most, gain.least}) // the player at their weakest
	rivals := reaching(mark, t.all) - 1                             // the player reaches it too
	if own := b.tableOf[player]; own >= 0 {
		rivals += reaching(mark, b.strengths(t, b.latest.tables[own].Players, points)) - reaching(mark, t.byTable[own])
	}
	if claim == Locked {
		return rivals < b.cut
	}
	return b.contenders-1-rivals >= b.cut
}
