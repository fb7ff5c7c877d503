package pairing

import (
	"errors"
	"fmt"
)

// MaxPlayers is the largest field that Pair accepts.
const MaxPlayers = 4096

const (
	smallestPod  = 3
	largestTable = 5
)

// ErrTooFew means that the players do not fill one table: two for 1v1, three for pods.
var ErrTooFew = errors.New("too few players to pair")

// Pair gives every player one seat or a bye. The same request gives the same round on any
// machine: searches count steps rather than time, and decide in whole numbers.
func Pair(r Request) (Round, error) {
	if err := r.check(); err != nil {
		return Round{}, err
	}
	f, err := newField(r)
	if err != nil {
		return Round{}, err
	}
	return f.publish(f.choose()), nil
}

func (r Request) check() error {
	switch r.Mode {
	case Swiss, Power, Random, RoundRobin:
	default:
		return fmt.Errorf("unknown pairing mode %q", r.Mode)
	}
	switch {
	case r.TableSize < 2 || r.TableSize > largestTable:
		return fmt.Errorf("a table seats 2 to %d players, not %d", largestTable, r.TableSize)
	case r.Mode == RoundRobin && r.TableSize > 2:
		return errors.New("round-robin pairs 1v1 only")
	case len(r.Players) < min(r.TableSize, smallestPod):
		return ErrTooFew
	case len(r.Players) > MaxPlayers:
		return fmt.Errorf("cannot pair %d players: the limit is %d", len(r.Players), MaxPlayers)
	}
	return nil
}

// choice is a seating and what is known about it.
type choice struct {
	seating       seating
	fewestRepeats bool    // proven
	best          bool    // proven on every priority
	passedOver    seating // the tighter seating that looking ahead ruled out, if any
}

func (f *field) choose() choice {
	switch {
	case f.Mode == RoundRobin:
		return choice{seating: f.roundRobin(), fewestRepeats: true, best: true}
	case f.Mode == Power && f.TableSize > 2:
		return choice{seating: f.inOrder(), best: true}
	case f.Mode == Power:
		return f.judge(f.powerDuels(), true)
	case f.TableSize == 2:
		return f.lookAhead(f.judge(f.swissDuels(), true))
	}
	return f.lookAhead(f.judge(f.bestPods()))
}

// judge says what is known about a seating, given whether any other costs less.
func (f *field) judge(s seating, cheapest bool) choice {
	clean := f.costOf(s).repeats == 0
	best := cheapest && (clean || f.met.exact)
	return choice{seating: s, fewestRepeats: clean || best, best: best}
}
