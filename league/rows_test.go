package league

import (
	"reflect"
	"testing"
	"time"
)

// A list or a pointer that is added to a row, and not to its detached method, would let a draft write to its league.
func TestADetachedRowSharesNothing(t *testing.T) {
	checkDetached[Phase](t)
	checkDetached[Entrant](t)
	checkDetached[Round](t)
	checkDetached[Table](t)
	header := filled[Header]().Elem()
	checkApart(t, "Header", header, header) // it is copied by assignment
}

func checkDetached[Row any, P row[Row]](t *testing.T) {
	original := filled[Row]()
	own := P(original.Interface().(*Row)).Detached()
	if !reflect.DeepEqual(original.Interface(), own) {
		t.Errorf("a detached %s differs from its original", original.Type())
	}
	checkApart(t, original.Type().String(), original, reflect.ValueOf(own))
}

// filled points to a value with something in each of its lists and pointers.
func filled[T any]() reflect.Value {
	v := reflect.New(reflect.TypeFor[T]())
	fill(v.Elem())
	return v
}

func fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet(), v.Type() == reflect.TypeFor[Merge](): // merges nest without end
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	}
}

func checkApart(t *testing.T, path string, a, b reflect.Value) {
	switch kind := a.Kind(); {
	case a.Type() == reflect.TypeFor[time.Time](), a.Type() == reflect.TypeFor[Draw](), a.Type() == reflect.TypeFor[Merge](): // never written to
	case kind == reflect.Struct:
		for i := range a.NumField() {
			checkApart(t, path+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i))
		}
	case kind == reflect.Map, kind == reflect.Interface, (kind == reflect.Pointer || kind == reflect.Slice) && a.Pointer() == b.Pointer():
		t.Errorf("%s is shared, or is of a kind that this test cannot fill", path)
	case kind == reflect.Pointer:
		checkApart(t, path, a.Elem(), b.Elem())
	case kind == reflect.Slice:
		checkApart(t, path, a.Index(0), b.Index(0))
	}
}
