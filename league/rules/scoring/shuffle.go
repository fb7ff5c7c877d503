package scoring

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// MaxOrderings is how many orderings of the rounds shuffling replays at most: all those
// of eight rounds. Where there are more, it draws this many from the league's seed.
const MaxOrderings = 40320

// An ordering lists positions in wagers.rounds.
type ordering []uint16

// A span is a run of rounds that may swap places: those of one shuffled phase.
type span struct{ from, to int }

func (w *wagers) spans() []span {
	var spans []span
	for i, r := range w.rounds {
		switch {
		case !r.shuffled:
		case i > 0 && w.rounds[i-1].phase == r.phase:
			spans[len(spans)-1].to++
		default:
			spans = append(spans, span{i, i + 1})
		}
	}
	return spans
}

func (w *wagers) countOrderings() (count int, sampled bool) {
	count = 1
	for _, s := range w.spans() {
		for n := 2; n <= s.to-s.from; n++ {
			count *= n
			if count > MaxOrderings {
				return MaxOrderings, true
			}
		}
	}
	return count, false
}

// listOrderings returns the orderings sorted, so that those which begin alike are neighbours.
func (w *wagers) listOrderings() []ordering {
	spans, rounds := w.spans(), len(w.rounds)
	current := make(ordering, rounds)
	for i := range current {
		current[i] = uint16(i)
	}
	random := rand.New(rand.NewPCG(w.seed, uint64(rounds)))
	all, backing := make([]ordering, w.orderings), make(ordering, w.orderings*rounds)
	for i := range all {
		for _, s := range slices.Backward(spans) {
			part := current[s.from:s.to]
			if w.sampled {
				random.Shuffle(len(part), func(a, b int) { part[a], part[b] = part[b], part[a] })
			} else if i == 0 || part.advance() {
				break
			}
		}
		all[i] = backing[i*rounds : (i+1)*rounds]
		copy(all[i], current)
	}
	if w.sampled {
		slices.SortFunc(all, slices.Compare)
	}
	return all
}

// advance steps to the next permutation in sorted order. From the last it wraps to the
// first and reports false.
func (o ordering) advance() bool {
	pivot := len(o) - 2
	for pivot >= 0 && o[pivot] > o[pivot+1] {
		pivot--
	}
	slices.Reverse(o[pivot+1:])
	if pivot < 0 {
		return false
	}
	next := pivot + 1
	for o[next] < o[pivot] {
		next++
	}
	o[pivot], o[next] = o[next], o[pivot]
	return true
}

// batch is how many orderings a core takes at a time: all those of six rounds.
const batch = 720

// totals is each player's final score, summed over the orderings.
func (w *wagers) totals() []uint64 {
	if w.orderings == 1 {
		replay, p := w.newReplay(), w.opening()
		for i := range w.rounds {
			p.give(w.given[i]...)
			w.rounds[i].play(p)
		}
		p.give(w.given[len(w.rounds)]...)
		replay.finish(p)
		return replay.totals
	}
	batches := slices.Collect(slices.Chunk(w.listOrderings(), batch))
	replays := make([]*replay, min(runtime.GOMAXPROCS(0), len(batches)))
	var taken atomic.Int64
	var cores sync.WaitGroup
	for core := range replays {
		cores.Go(func() {
			replays[core] = w.newReplay()
			for i := taken.Add(1); int(i) <= len(batches); i = taken.Add(1) {
				replays[core].walk(batches[i-1], 0, w.opening(), 0)
			}
		})
	}
	cores.Wait()
	totals := replays[0].totals
	for _, other := range replays[1:] {
		for player, total := range other.totals {
			totals[player] += total
		}
	}
	return totals
}

// replay is one core's share of the work.
type replay struct {
	*wagers
	totals []uint64
	spare  []purses // one for each fork on the way to the ordering in hand
}

func (w *wagers) newReplay() *replay {
	return &replay{wagers: w, totals: make([]uint64, w.players)}
}

// walk plays out orderings that share their first rounds, which p has been through.
// A round is played once for all the orderings that agree up to it. Points by hand
// keep their place: those given after two rounds come after whichever two are first.
func (r *replay) walk(orderings []ordering, played int, p purses, forks int) {
	for ; played < len(r.rounds); played++ {
		p.give(r.given[played]...)
		last := orderings[len(orderings)-1][played]
		for next := orderings[0][played]; next != last; next = orderings[0][played] {
			alike := 1
			for orderings[alike][played] == next {
				alike++
			}
			fork := r.fork(p, forks)
			r.rounds[next].play(fork)
			r.walk(orderings[:alike], played+1, fork, forks+1)
			orderings = orderings[alike:]
		}
		r.rounds[last].play(p)
	}
	p.give(r.given[played]...)
	for range orderings { // a sample can hold an ordering twice
		r.finish(p)
	}
}

func (r *replay) fork(p purses, forks int) purses {
	if forks == len(r.spare) {
		r.spare = append(r.spare, r.opening())
	}
	fork := r.spare[forks]
	fork.copyFrom(p)
	return fork
}

func (r *replay) finish(p purses) {
	totals := r.totals
	for player, score := range p.scores[:len(totals)] {
		totals[player] += uint64(score)
	}
}
