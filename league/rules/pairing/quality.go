package pairing

import (
	"math"
	"slices"
)

// Quality says how good a round is, and why it is no better.
type Quality struct {
	Repeats     int     // pairs seated together who have met before
	PairDowns   int     // tables with unequal points
	MeanSpread  float64 // a table's highest points minus its lowest, averaged
	SquaredGaps float64 // the same differences, squared and summed
	Proven      bool    // no round is better, later rounds aside
	Notes       []Note  // in table order
}

// Note explains a rematch, or a pair-down in 1v1 Swiss. A table may have one of each.
type Note struct {
	Table   int   // index into Round.Tables
	Players []int // the IDs of those concerned, in seat order
	Reason  Reason
}

// Reason is why a rematch or a pair-down happened.
type Reason string

// The reasons for a rematch.
const (
	// UnavoidableRepeat means that no round that shares the byes evenly has fewer repeats.
	UnavoidableRepeat Reason = "unavoidable-repeat"
	// RepeatNotAvoided means that the search found no round with fewer, but one may exist.
	RepeatNotAvoided Reason = "repeat-not-avoided"
	// RepeatByRank means that power pods follow the standings whoever has met.
	RepeatByRank Reason = "repeat-by-rank"
)

// The reasons for a pair-down.
const (
	// OddGroup means that someone had to play down even if nobody had met.
	OddGroup Reason = "odd-group"
	// AvoidsRepeat means that closer tables would need more repeats, here or at another table.
	AvoidsRepeat Reason = "avoids-repeat"
	// KeepsLaterRoundsClean means that closer tables left no way that the search could find to
	// play as many later rounds without repeats.
	KeepsLaterRoundsClean Reason = "keeps-later-rounds-clean"
)

// span is a table's highest and lowest points.
type span struct{ high, low int64 }

func (f *field) spanOf(table []int) span {
	s := span{high: math.MinInt64, low: math.MaxInt64}
	for _, p := range table {
		s = span{max(s.high, f.entrants[p].Points), min(s.low, f.entrants[p].Points)}
	}
	return s
}

func (f *field) measure(tables [][]int) Quality {
	var q Quality
	for _, table := range tables {
		for i, a := range table {
			for _, b := range table[:i] {
				q.Repeats += min(1, f.met.times(a, b))
			}
		}
		if s := f.spanOf(table); s.high != s.low {
			gap := float64(uint64(s.high - s.low))
			q.PairDowns++
			q.MeanSpread += gap
			q.SquaredGaps += float64(gap * gap) // the conversion stops some processors from fusing the two steps
		}
	}
	q.MeanSpread /= float64(max(1, len(tables)))
	return q
}

func (f *field) explain(tables [][]int, c choice) []Note {
	repeatReason := RepeatNotAvoided
	if f.Mode == Power && f.TableSize > 2 {
		repeatReason = RepeatByRank
	} else if c.fewestRepeats {
		repeatReason = UnavoidableRepeat
	}
	pairDowns := f.pairDownReasons(tables, c.passedOver)
	var notes []Note
	for t, table := range tables {
		var again []int
		for _, a := range table {
			if slices.ContainsFunc(table, func(b int) bool { return a != b && f.met.times(a, b) > 0 }) {
				again = append(again, a)
			}
		}
		if again != nil {
			notes = append(notes, Note{t, f.toIDs(again), repeatReason})
		}
		if reason, down := pairDowns[t]; down {
			notes = append(notes, Note{t, f.toIDs(slices.Clone(table)), reason})
		}
	}
	return notes
}

// pairDownReasons blames each pair-down, by table, on the first step that has one like it: pairing
// neighbours in the standings, then avoiding repeats now, then looking ahead.
func (f *field) pairDownReasons(tables [][]int, passedOver seating) map[int]Reason {
	if f.Mode != Swiss || f.TableSize > 2 {
		return nil
	}
	line := slices.Concat(tables...)
	slices.Sort(line)
	amongNeighbours := f.countPairDowns(divide(line, f.places[:len(tables)]))
	beforeLookingAhead := f.countPairDowns(passedOver)
	reasons := map[int]Reason{}
	for t, table := range tables {
		s := f.spanOf(table)
		if s.high == s.low {
			continue
		}
		switch {
		case amongNeighbours[s] > 0:
			reasons[t] = OddGroup
		case passedOver == nil || beforeLookingAhead[s] > 0:
			reasons[t] = AvoidsRepeat
		default:
			reasons[t] = KeepsLaterRoundsClean
		}
		amongNeighbours[s]--
		beforeLookingAhead[s]--
	}
	return reasons
}

func (f *field) countPairDowns(tables seating) map[span]int {
	counts := map[span]int{}
	for _, table := range tables {
		if s := f.spanOf(table); s.high != s.low {
			counts[s]++
		}
	}
	return counts
}
