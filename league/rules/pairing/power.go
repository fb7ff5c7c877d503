package pairing

import "slices"

// powerDuels seats each player, from the top, with the best-ranked opponent that a round with the
// fewest repeats allows.
func (f *field) powerDuels() seating {
	line := f.bestDuels(upTo(len(f.entrants)))
	seated := line[:len(line)&^1]

	// Taking the first new opponent goes wrong only near the bottom, so rework no more than that.
	slices.Sort(seated)
	f.fillGreedily(seated, f.places[:len(seated)/2])
	for size := 4; f.repeatsOf(seated) > 0; size *= 2 {
		tail := seated[max(0, len(seated)-size):]
		slices.Sort(tail)
		copy(tail, f.bestDuels(tail))
		if size >= len(seated) || f.repeatsOf(seated) == 0 {
			f.favourRank(tail)
			break
		}
	}
	return divide(line, f.places)
}

// favourRank rearranges a line of pairs so that each player in turn, from the top, has the
// best-ranked opponent that adds no repeats. The line starts with its best-ranked player.
func (f *field) favourRank(line []int) {
	for ; len(line) > 2; line = line[2:] {
		fewest := f.repeatsOf(line)
		top, others := line[0], slices.Sorted(slices.Values(line[1:]))
		for i, p := range others[:slices.Index(others, line[1])] {
			repeats := f.met.weight(top, p)
			if repeats > fewest {
				continue
			}
			if rest := f.bestDuels(slices.Concat(others[:i], others[i+1:])); repeats+f.repeatsOf(rest) == fewest {
				line[1] = p
				copy(line[2:], rest)
				break
			}
		}
	}
}

// repeatsOf weighs the repeats in a line of pairs.
func (f *field) repeatsOf(line []int) int64 {
	var sum int64
	for i := 0; i < len(line); i += 2 {
		sum += f.met.weight(line[i], line[i+1])
	}
	return sum
}
