package pairing

import "slices"

// circleRound returns the next round of the circle method, or false if the history does not follow
// it, as after a drop or a late entry.
func (f *field) circleRound() (seating, bool) {
	circle := f.circle()
	var best []int
	var least cost
	line := make([]int, 0, len(circle))
	for turn := range len(circle) - 1 {
		line = turnCircle(line[:0], circle, turn, len(f.entrants))
		for i := 2; i+1 < len(line); i += 2 {
			if f.met.times(line[i], line[i+1]) != f.met.times(line[0], line[1]) {
				return nil, false
			}
		}
		c := cost{repeats: int64(f.met.times(line[0], line[1]))}
		if len(line)%2 == 1 {
			c.burden = f.burden[line[len(line)-1]]
		}
		if best == nil || c.less(least) {
			best, least = slices.Clone(line), c
		}
	}
	return divide(best, f.places), true
}

// circle places the players so that turn 0 is the first round that they played. The last place is
// the hub. With an odd number, one place holds a number past the field: its opponent has the bye.
func (f *field) circle() []int {
	size := len(f.entrants) + len(f.entrants)%2
	order := make([]int, 0, size)
	placed := make([]bool, size)
	add := func(p int) {
		if !placed[p] {
			placed[p] = true
			order = append(order, p)
		}
	}
	for _, table := range f.History {
		for _, id := range table {
			if p, active := f.position[id]; active {
				add(p)
			}
		}
	}
	for p := range size {
		add(p)
	}
	circle := make([]int, size)
	for t := range size / 2 {
		circle[t], circle[size-1-t] = order[2*t], order[2*t+1]
	}
	return circle
}

// turnCircle appends the pairs of one turn to line, and then the bye.
func turnCircle(line, circle []int, turn, players int) []int {
	rim := len(circle) - 1
	var bye []int
	for t := range len(circle) / 2 {
		a, b := circle[(turn+t)%rim], circle[(turn+rim-t)%rim]
		if t == 0 {
			b = circle[rim]
		}
		if max(a, b) == players {
			bye = append(bye, min(a, b))
		} else {
			line = append(line, a, b)
		}
	}
	return append(line, bye...)
}
