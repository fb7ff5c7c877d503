package league

import (
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"

	"podium/internal/lists"
)

// row is a phase, an entrant, a round or a table.
type row[Row any] interface {
	*Row
	key() int
	Detached() *Row // a copy that shares nothing which an edit may write to
}

// Change is one row as it was before an edit and as it is after. Was is nil for a new row, and Is for a removed one.
type Change[Row any] struct{ Was, Is *Row }

// rows is one kind of row, in the order of its keys. A draft shares the list with its league, and
// copies a row when it first hands it out. So whatever an edit can write to is a copy, and
// comparing the copies with their originals finds every change, at a cost that does not grow with the league.
type rows[Row any, P row[Row]] struct {
	list    []*Row
	copies  map[*Row]*Row // by listed row, where a new row is its own copy; nil outside a draft
	removed []*Row
}

func (r *rows[Row, P]) draft() rows[Row, P] {
	return rows[Row, P]{list: r.list, copies: map[*Row]*Row{}}
}

// hand gives out a listed row.
func (r *rows[Row, P]) hand(listed *Row) *Row {
	if r.copies == nil || listed == nil {
		return listed
	}
	if r.copies[listed] == nil {
		r.copies[listed] = P(listed).Detached()
	}
	return r.copies[listed]
}

func (r *rows[Row, P]) handAll(listed []*Row) []*Row {
	if r.copies == nil {
		return listed
	}
	return r.where(listed, func(*Row) bool { return true })
}

// look yields some listed rows as they now are, only to be read.
func (r *rows[Row, P]) look(listed []*Row) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for _, row := range listed {
			if !yield(r.peek(row)) {
				return
			}
		}
	}
}

func (r *rows[Row, P]) peek(listed *Row) *Row {
	if own, handed := r.copies[listed]; handed {
		return own
	}
	return listed
}

// where hands out those of some listed rows that pass a test.
func (r *rows[Row, P]) where(listed []*Row, test func(*Row) bool) (passed []*Row) {
	for _, row := range listed {
		if test(r.peek(row)) {
			passed = append(passed, r.hand(row))
		}
	}
	return passed
}

func (r *rows[Row, P]) count(listed []*Row, test func(*Row) bool) int {
	return lists.Count(listed, func(row *Row) bool { return test(r.peek(row)) })
}

// listed returns the listed row that has a key, or nil.
func (r *rows[Row, P]) listed(key int) *Row {
	at, found := r.search(key)
	if !found {
		return nil
	}
	return r.list[at]
}

func (r *rows[Row, P]) search(key int) (at int, found bool) {
	return slices.BinarySearchFunc(r.list, key, func(row *Row, key int) int { return cmp.Compare(P(row).key(), key) })
}

// inHand lists the rows that a draft has handed out, which are all that it can have changed.
func (r *rows[Row, P]) inHand() []*Row {
	return slices.SortedFunc(maps.Values(r.copies), func(a, b *Row) int { return P(a).key() - P(b).key() })
}

// add may write past the end of the league's own list, where no reader looks.
func (r *rows[Row, P]) add(row *Row) *Row {
	r.list, r.copies[row] = append(r.list, row), row
	return row
}

// insert is add for a row whose key may not be the highest.
func (r *rows[Row, P]) insert(row *Row) *Row {
	at, _ := r.search(P(row).key())
	r.list, r.copies[row] = slices.Insert(slices.Clip(r.list), at, row), row
	return row
}

func (r *rows[Row, P]) remove(listed ...*Row) {
	for _, row := range listed {
		if r.copies[row] != row {
			r.removed = append(r.removed, row)
		}
		delete(r.copies, row)
	}
	r.list = withoutRows(r.list, listed)
}

// withoutRows copies a list but for some of its rows. It searches from the end, where they nearly always are.
func withoutRows[Row any](list, rows []*Row) []*Row {
	gone, from := make(map[*Row]bool, len(rows)), len(list)
	for _, row := range rows {
		gone[row] = true
	}
	for left := len(gone); left > 0; {
		from--
		if gone[list[from]] {
			left--
		}
	}
	return slices.Concat(list[:from], lists.Filter(list[from:], func(row *Row) bool { return !gone[row] }))
}

// replace takes the rows over: a copy of the largest league would double the memory of its import.
func (r *rows[Row, P]) replace(all []*Row) {
	r.remove(r.list...)
	for _, row := range all {
		r.add(row)
	}
}

// changes lists the removed rows, and then the new and the changed ones in order.
func (r *rows[Row, P]) changes() (changes []Change[Row]) {
	for _, row := range r.removed {
		changes = append(changes, Change[Row]{Was: row})
	}
	for listed, own := range r.copies {
		if listed == own {
			changes = append(changes, Change[Row]{Is: own})
		} else if !reflect.DeepEqual(listed, own) {
			changes = append(changes, Change[Row]{Was: new(*listed), Is: own})
		}
	}
	slices.SortFunc(changes[len(r.removed):], func(a, b Change[Row]) int { return P(a.Is).key() - P(b.Is).key() })
	return changes
}

// adopt makes a draft's rows the league's own.
func (r *rows[Row, P]) adopt(draft *rows[Row, P]) {
	for listed, own := range draft.copies {
		*listed = *own
	}
	r.list = draft.list
}

// index finds listed rows by some key. A draft lays its own entries over the league's.
type index[Key comparable, Value any] struct{ shared, own map[Key]Value }

func newIndex[Key comparable, Value any](size int) index[Key, Value] {
	return index[Key, Value]{own: make(map[Key]Value, size)}
}

func (x index[Key, Value]) draft() index[Key, Value] {
	return index[Key, Value]{shared: x.own, own: map[Key]Value{}}
}

func (x index[Key, Value]) get(key Key) Value {
	if value, found := x.own[key]; found {
		return value
	}
	return x.shared[key]
}

// merged is what a draft's index leaves the league with.
func (x index[Key, Value]) merged() index[Key, Value] {
	if x.shared == nil {
		return x
	}
	maps.Copy(x.shared, x.own)
	return index[Key, Value]{own: x.shared}
}
