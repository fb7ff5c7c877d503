package scoring

import (
	"math/bits"
	"slices"
)

// Cut is who takes the top places of a projection. Its lists last until the next one is made.
type Cut struct {
	In    []int // those who have a place whatever becomes of the tie
	Tied  []int // those whom the line runs through
	Seats int   // the places left for them
	Line  int64 // the last player in has this of Scores
}

// Cut gives some places to the best of those who contend, who must be at least as many.
// It goes by points and the first steps of the chain, and breaks a tie only while somebody in it matters.
func (p *Projection) Cut(places int, contends []bool, steps int, matters func(player int) bool) *Cut {
	points, c := p.Scores(), &p.cut
	contending := p.spare[:0]
	for player, own := range points {
		if contends[player] {
			contending = append(contending, own)
		}
	}
	p.spare = contending
	*c = Cut{In: c.In[:0], Tied: c.Tied[:0], Line: nthHighest(contending, places)}

	// Those who do not contend stay in the tie, because direct encounter counts them.
	from, to := 0, 0
	for player, own := range points {
		switch {
		case own < c.Line:
		case own == c.Line:
			p.entries[to].player, p.splits[to] = player, len(p.Chain)
			to++
		case contends[player]:
			c.In = append(c.In, player)
		}
	}
	if to < len(p.splits) {
		p.splits[to] = pointsStep
	}
	clear(p.exactly.nested)

	// narrow lets in the groups that fit, and leaves from and to around the first that does not.
	narrow := func(step int) {
		for from < to && len(c.In) < places {
			end, before := p.groupEnd(from, step+1), len(c.In)
			for _, e := range p.entries[from:end] {
				if contends[e.player] {
					c.In = append(c.In, e.player)
				}
			}
			if len(c.In) > places {
				c.In, to = c.In[:before], end
				return
			}
			from = end
		}
		to = from
	}
	narrow(pointsStep)
	worthBreaking := func(e entry) bool { return matters(e.player) }
	for step := 0; step < steps && slices.ContainsFunc(p.entries[from:to], worthBreaking); step++ {
		settled := p.roughly(from, to, step)
		narrow(step)
		if !settled && from < to {
			p.byFraction(from, to, step)
			narrow(step)
		}
	}
	for _, e := range p.entries[from:to] {
		if contends[e.player] {
			c.Tied = append(c.Tied, e.player)
		}
	}
	c.Seats = places - len(c.In)
	return c
}

// nthHighest counts from 1, and spoils the values. It keeps only the band that holds the answer,
// over and over, which takes a few passes where sorting would take most of a playout's time.
func nthHighest(values []int64, n int) int64 {
	const bandBits = 6
	for {
		highest, lowest := values[0], values[0]
		for _, value := range values {
			highest, lowest = max(highest, value), min(lowest, value)
		}
		shift := max(0, bits.Len64(uint64(highest-lowest))-bandBits)
		var counts [1 << bandBits]int32
		for _, value := range values {
			counts[(highest-value)>>shift]++
		}
		var band int64
		for ; n > int(counts[band]); band++ {
			n -= int(counts[band])
		}
		if shift == 0 {
			return highest - band
		}
		kept := values[:0]
		for _, value := range values {
			if (highest-value)>>shift == band {
				kept = append(kept, value)
			}
		}
		values = kept
	}
}
