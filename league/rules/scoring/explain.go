package scoring

// Reason is what put one player above another.
type Reason uint8

// The reasons, in the order in which they are tried.
const (
	ByPoints     Reason = iota // or whatever else sorts first
	ByTiebreaker               // a step of the chain
	ByLot                      // a full tie, settled by the league's seed
	ByEntry                    // a full tie, settled by who registered first
)

// Decision says why one player ranks above another.
type Decision struct {
	Ahead, Behind int // the players
	Reason        Reason
	// Step indexes the chain when Reason is ByTiebreaker, and the players are level on all
	// steps before it. It is -1 for points and the chain's length for a full tie.
	Step                    int
	AheadValue, BehindValue float64 // the scores or the step's values; 0 for a full tie
}

// Decide says which of two players ranks higher, and why.
func (s *Standings) Decide(a, b int) Decision {
	first, second := min(s.places[a], s.places[b]), max(s.places[a], s.places[b])
	ahead, behind := &s.Rows[first], &s.Rows[second]
	d := Decision{Ahead: ahead.Player, Behind: behind.Player, Step: s.decidingStep(first, second)}
	switch {
	case d.Step == pointsStep:
		d.Reason, d.AheadValue, d.BehindValue = ByPoints, ahead.Score, behind.Score
	case d.Step < len(s.Chain):
		d.Reason, d.AheadValue, d.BehindValue = ByTiebreaker, ahead.Values[d.Step], behind.Values[d.Step]
	case s.tally.rules.TiesByEntry:
		d.Reason = ByEntry
	default:
		d.Reason = ByLot
	}
	return d
}

// TermKind is what a line of arithmetic stands for.
type TermKind uint8

// The kinds of term.
const (
	OpponentTerm TermKind = iota
	PhantomTerm           // an imaginary opponent, worth the floor
	ByeTerm               // no opponent; listed so that the player sees it was left out
	MissedTerm            // likewise
	TotalTerm             // the player's own running total after a round
)

// Term is one line of a Working.
type Term struct {
	Kind     TermKind
	Round    int     // index in Event.Rounds
	Opponent int     // -1 unless Kind is OpponentTerm
	Value    float64 // what the line adds, if it is counted
	Raw      float64 // Value before the floor
	Floored  bool    // the floor raised Raw to Value
	// Counted is false for byes and missed rounds, for an opponent that Buchholz cuts,
	// and for a second meeting where each opponent counts once.
	Counted bool
}

// Working is the arithmetic behind one player's value of one tiebreaker.
type Working struct {
	Tiebreaker Tiebreaker
	Method     Method
	Value      float64
	Floor      float64 // the least that Value can be; 0 where no floor applies
	Floored    bool    // Value is the floor, because Own is lower or there is no opponent

	// Own is a Ratio's two totals, unreduced and before the floor: match points over those
	// possible (capped at them), game points over those possible, or losses over rounds.
	Own          Fraction
	BelowZero    bool // the match points are, and Own has 0 for them
	ByesExcluded int  // byes that were left out of Own

	// Terms are in round order, for every method but Ratio and Count. An Encounter has
	// none when it did not apply: nobody was still tied, or not all of them have met.
	Terms   []Term
	Total   float64 // of the counted terms
	Counted int     // how many terms count; a Mean is Total / Counted
}

// Explain shows how a player's value at a step of the chain comes about.
func (s *Standings) Explain(player, step int) Working {
	w := s.tally.explain(definition{s.Chain[step], s.formulas[step]}, player)
	if w.Method == Encounter {
		w.Value = s.Row(player).Values[step]
		for _, m := range s.encountersAt(player, step) {
			w.add(Term{Round: int(m.round), Opponent: int(m.opponent), Value: float64(m.points), Counted: true})
		}
	}
	return w
}

// encountersAt is a player's matches within the group that was still tied at a step.
func (s *Standings) encountersAt(player, step int) []meeting {
	place := s.places[player]
	from := place
	for from > 0 && s.splits[from] >= step {
		from--
	}
	var group []int
	for _, row := range s.Rows[from:s.groupEnd(from, step)] {
		group = append(group, row.Player)
	}
	if matches := s.tally.encounters(group); matches != nil {
		return matches[place-from]
	}
	return nil
}

func (w *Working) add(term Term) {
	if !term.Floored {
		term.Raw = term.Value
	}
	w.Terms = append(w.Terms, term)
	if term.Counted {
		w.Total += term.Value
		w.Counted++
	}
}

func (t *tally) explain(d definition, player int) Working {
	f := d.formula
	w := Working{Tiebreaker: d.Tiebreaker, Method: f.method, Value: t.column(f)[player], Floor: t.least(f).Float()}
	switch f.method {
	case Ratio:
		r := &t.records[player]
		w.Own = f.own(r, &t.rules)
		_, w.Floored = t.own(f, player)
		w.BelowZero = d.Key == "mwp" && matchWinTotals(r, &t.rules).Num < 0
		if t.rules.ExcludeByes && f != gameWin {
			w.ByesExcluded = int(r.byes)
		}
	case Running:
		t.explainRunningTotal(&w, player)
	case Mean, Sum:
		t.explainOpponents(&w, f, player)
	case Count, Encounter:
	}
	return w
}

func (t *tally) explainRunningTotal(w *Working, player int) {
	earned := map[int]float64{}
	for _, m := range t.history[player] {
		earned[int(m.round)] = float64(m.points)
	}
	total := 0.0
	for round := range t.roundsFor(player) {
		total += earned[round]
		if round >= t.scored[0] { // a fresh table has none before
			w.add(Term{Kind: TotalTerm, Round: round, Opponent: nobody, Value: total, Counted: true})
		}
	}
}

func (t *tally) explainOpponents(w *Working, f *formula, player int) {
	history := t.history[player]
	counted := make([]bool, len(history))
	for _, line := range t.counted(f, player, &scratch{}) {
		counted[line] = true
	}
	for line, m := range history {
		term := Term{Kind: m.kind, Round: int(m.round), Opponent: int(m.opponent), Counted: counted[line]}
		switch m.kind {
		case ByeTerm, MissedTerm, TotalTerm:
		case PhantomTerm:
			if !term.Counted {
				continue
			}
			term.Value = w.Floor
		case OpponentTerm:
			term.Value = t.column(f.of)[term.Opponent]
			if f.of.own != nil {
				term.Raw = f.of.own(&t.records[term.Opponent], &t.rules).Float()
				_, term.Floored = t.own(f.of, term.Opponent)
			}
		}
		w.add(term)
	}
	w.Floored = w.Counted == 0 && w.Floor > 0
}
