package pairing

import (
	"cmp"
	"slices"
)

// place is somewhere to put players: a table, or the bench of those with a bye.
type place struct {
	size     int
	bye      bool
	leftover bool // a bye or a short pod, which should go round fairly
}

// layOut returns the places of a round, full tables first.
func layOut(players, tableSize int, leftoverByes bool) []place {
	if tableSize == 2 || leftoverByes && players >= tableSize {
		places := slices.Repeat([]place{{size: tableSize}}, players/tableSize)
		if left := players % tableSize; left > 0 {
			places = append(places, place{size: left, bye: true, leftover: true})
		}
		return places
	}
	places := make([]place, min((players+tableSize-1)/tableSize, players/smallestPod))
	for t := range places {
		size := (players + len(places) - 1 - t) / len(places)
		places[t] = place{size: size, leftover: size < min(tableSize, places[0].size)}
	}
	return places
}

// fullSeats counts the seats that are neither byes nor in short pods.
func fullSeats(places []place) int {
	seats := 0
	for _, pl := range places {
		if !pl.leftover {
			seats += pl.size
		}
	}
	return seats
}

// seating lists the players at each of a field's places.
type seating [][]int

// divide cuts a line of players into the places. The seating shares the line's memory.
func divide(line []int, places []place) seating {
	s := make(seating, len(places))
	for t, pl := range places {
		s[t], line = line[:pl.size:pl.size], line[pl.size:]
	}
	return s
}

func (f *field) clone(s seating) seating {
	return divide(slices.Concat(s...), f.places)
}

// cost is what a seating is judged by, in order of priority.
type cost struct{ repeats, burden, spread int64 }

func (c cost) plus(d cost) cost {
	return cost{c.repeats + d.repeats, c.burden + d.burden, c.spread + d.spread}
}

func (c cost) minus(d cost) cost {
	return cost{c.repeats - d.repeats, c.burden - d.burden, c.spread - d.spread}
}

func (c cost) less(d cost) bool {
	if c.repeats != d.repeats {
		return c.repeats < d.repeats
	}
	if c.burden != d.burden {
		return c.burden < d.burden
	}
	return c.spread < d.spread
}

func (f *field) costAt(pl place, players []int) cost {
	var c cost
	if pl.leftover {
		for _, p := range players {
			c.burden += f.burden[p]
		}
	}
	if pl.bye {
		return c
	}
	top, bottom := players[0], players[0]
	for i, p := range players {
		top, bottom = min(top, p), max(bottom, p)
		for _, q := range players[:i] {
			c.repeats += f.met.weight(p, q)
		}
	}
	c.spread = f.spread(f.points[top] - f.points[bottom])
	return c
}

// spread prices the gap between a table's highest and lowest points.
func (f *field) spread(gap int64) int64 {
	if f.TableSize > 2 {
		return gap
	}
	gap >>= f.squareShift
	return gap * gap
}

func (f *field) costOf(s seating) cost {
	var c cost
	for t, players := range s {
		c = c.plus(f.costAt(f.places[t], players))
	}
	return c
}

// inOrder seats the players as if nobody had met.
func (f *field) inOrder() seating {
	full := fullSeats(f.places)
	if full == len(f.entrants) {
		return divide(upTo(full), f.places)
	}
	line := f.byFallingBurden()
	slices.Sort(line[:full])
	slices.Sort(line[full:])
	return divide(line, f.places)
}

// byFallingBurden lists the players, ending with the one most due a bye or a short pod.
func (f *field) byFallingBurden() []int {
	line := upTo(len(f.entrants))
	slices.SortFunc(line, func(a, b int) int { return cmp.Or(cmp.Compare(f.burden[b], f.burden[a]), a-b) })
	return line
}

// idealCost is the cost of the best seating if nobody had met. With oversize pods, which may go
// anywhere, it is not known.
func (f *field) idealCost() (cost, bool) {
	if k := kindsOf(f.places); k.count[1] > 0 && !k.place[1].leftover && f.points[0] > 0 {
		return cost{}, false
	}
	c := f.costOf(f.inOrder())
	c.repeats = 0
	return c, true
}
