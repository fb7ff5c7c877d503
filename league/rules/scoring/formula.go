package scoring

import (
	"cmp"
	"math"
	"slices"
)

// Method is the kind of arithmetic behind a tiebreaker.
type Method uint8

// The methods. The first three read a player's own record.
const (
	Ratio     Method = iota // one total over another
	Count                   // one total
	Running                 // the sum of the running total after each round
	Mean                    // the mean of a figure of each opponent
	Sum                     // the sum of a figure of each opponent
	Encounter               // the points taken from the others who are still tied
)

type flooring uint8

const (
	unfloored flooring = iota
	floored
	flooredInDuels
)

// A formula says how to work out a figure: from the player's own record, or from
// another formula's figure for each opponent.
type formula struct {
	method Method
	own    func(*record, *Rules) Fraction
	of     *formula
	floor  flooring // for a mean, this gives its value with no opponents

	phantoms, distinct    bool
	cutLowest, cutHighest bool
}

// least is a formula's floor, or 0 if it has none.
func (t *tally) least(f *formula) Fraction {
	if f.floor == floored || f.floor == flooredInDuels && t.rules.TableSize == 2 {
		return t.rules.Floor
	}
	return Fraction{0, 1}
}

// own is a figure from the player's own record, and whether the floor raised it.
func (t *tally) own(f *formula, player int) (value Fraction, raised bool) {
	value = f.own(&t.records[player], &t.rules).orZero()
	if least := t.least(f); least.Num > 0 && value.compare(least) < 0 {
		return least, true
	}
	return value, false
}

// scratch is memory that counted reuses from one player to the next.
type scratch struct {
	lines []int
	met   []bool // all false between calls
}

// counted picks the lines of a player's history that a formula over opponents adds up.
// The positions that it returns last until the scratch is used again.
func (t *tally) counted(f *formula, player int, s *scratch) []int {
	history := t.history[player]
	s.lines = slices.Grow(s.lines[:0], len(history))
	lines := s.lines
	for i, m := range history {
		if m.kind == OpponentTerm || m.kind == PhantomTerm && f.phantoms {
			lines = append(lines, i)
		}
	}
	if f.distinct {
		if s.met == nil {
			s.met = make([]bool, len(t.history))
		}
		firsts := lines[:0]
		for _, line := range lines {
			if met := &s.met[history[line].opponent]; !*met {
				*met, firsts = true, append(firsts, line)
			}
		}
		lines = firsts
		for _, line := range lines {
			s.met[history[line].opponent] = false
		}
	}
	cut := func(pick func([]int, func(a, b int) int) int) {
		if len(lines) == 0 {
			return
		}
		values := t.column(f.of)
		line := pick(lines, func(a, b int) int { return cmp.Compare(values[history[a].opponent], values[history[b].opponent]) })
		lines = slices.DeleteFunc(lines, func(i int) bool { return i == line })
	}
	if f.cutLowest {
		cut(slices.MinFunc)
	}
	if f.cutHighest {
		cut(slices.MaxFunc)
	}
	return lines
}

type column struct {
	formula *formula
	values  []float64
}

// column is a formula's figure for every player. It is worked out on first use, and
// Rank uses every column that an explanation can ask for, so later calls only read.
func (t *tally) column(f *formula) []float64 {
	for _, c := range t.columns {
		if c.formula == f {
			return c.values
		}
	}
	values := make([]float64, len(t.records))
	var s scratch
	for player := range values {
		values[player] = t.figure(f, player, &s)
	}
	t.columns = append(t.columns, column{f, values})
	return values
}

// precision is what means are rounded to, so that the order of their terms cannot tip
// a printed digit. Ranks never depend on it.
const precision = 1e13

// figure is a formula's value for one player. That of direct encounter is left to the sorter.
func (t *tally) figure(f *formula, player int, s *scratch) float64 {
	switch {
	case f.own != nil:
		value, _ := t.own(f, player)
		return value.Float()
	case f.of == nil:
		return 0
	}
	figures, least := t.column(f.of), t.least(f).Float()
	history, lines := t.history[player], t.counted(f, player, s)
	total := 0.0
	for _, line := range lines {
		if opponent := history[line].opponent; opponent == nobody {
			total += least
		} else {
			total += figures[opponent]
		}
	}
	switch {
	case len(lines) == 0:
		return least
	case f.method == Mean:
		return math.Round(total/float64(len(lines))*precision) / precision
	}
	return total
}

type figure struct {
	formula *formula
	player  int
}

// exactly works figures out as fractions, for players whose floats are too close to call.
type exactly struct {
	*tally
	scratch scratch
	nested  map[figure]exact // means that other means are made of
}

func (x *exactly) value(f *formula, player int) exact {
	if f.own != nil {
		value, _ := x.own(f, player)
		return exact{small: value}
	}
	lines := x.counted(f, player, &x.scratch)
	if f.of.own == nil {
		lines = slices.Clone(lines) // the terms are means too, and need the scratch
	}
	least := exact{small: x.least(f)}
	total := least
	for i, line := range lines {
		term := least
		if opponent := x.history[player][line].opponent; opponent != nobody {
			term = x.term(f.of, int(opponent))
		}
		if i > 0 {
			term = total.plus(term)
		}
		total = term
	}
	if f.method == Mean && len(lines) > 0 {
		return total.dividedBy(int64(len(lines)))
	}
	return total
}

func (x *exactly) term(f *formula, opponent int) exact {
	if f.own != nil {
		return x.value(f, opponent)
	}
	value, known := x.nested[figure{f, opponent}]
	if !known {
		if x.nested == nil {
			x.nested = map[figure]exact{}
		}
		value = x.value(f, opponent)
		x.nested[figure{f, opponent}] = value
	}
	return value
}
