// Package lists has the few functions on lists and ranges that the standard library lacks.
package lists

// Count counts the items that match.
func Count[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

// Filter lists the items to keep, and leaves the list that it is given as it is.
func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Without copies a list of IDs but for one.
func Without(ids []int, id int) []int {
	return Filter(ids, func(other int) bool { return other != id })
}

// Between reports whether n is from least to most.
func Between(n, least, most int) bool { return n >= least && n <= most }
