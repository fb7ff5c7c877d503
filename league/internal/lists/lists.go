package lists

func Count[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func Without(ids []int, id int) []int {
	return Filter(ids, func(other int) bool { return other != id })
}

func Between(n, least, most int) bool { return n >= least && n <= most }
