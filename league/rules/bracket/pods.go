package bracket

import "slices"

const podSize = 4

// podStages cuts the field to 16, to 4 and to 1. A pod removes three players,
// which fixes how many pods a stage needs; the best seeds left over skip it.
func (b *builder) podStages() {
	field := seedRange(1, b.Size)
	targets := slices.DeleteFunc([]int{16, 4, 1}, func(target int) bool { return target >= b.Size })
	var feeders []int
	for i, target := range targets {
		pods := (len(field) - target) / (podSize - 1)
		skipping := len(field) - pods*podSize
		var advanced, played []int
		for _, seeds := range snake(field[skipping:], pods) {
			slot := b.add(Slot{Stage: i + 1, Name: roundName(len(targets) - 1 - i), Seeds: seeds, Feeders: slices.Clone(feeders)})
			advanced, played = append(advanced, slot.Winner), append(played, slot.ID)
		}
		// With several pods to come, one open result can move every winner.
		if target > podSize && slices.Contains(advanced, 0) {
			clear(advanced)
		}
		sortSeeds(advanced)
		field, feeders = append(field[:skipping], advanced...), played
	}
}

// snake deals seeds, best first, to the pods and back again.
func snake(seeds []int, pods int) [][]int {
	dealt := make([][]int, pods)
	for i, seed := range seeds {
		pod := i % pods
		if i/pods%2 == 1 {
			pod = pods - 1 - pod
		}
		dealt[pod] = append(dealt[pod], seed)
	}
	return dealt
}
