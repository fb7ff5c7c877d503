package sheet

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// exercise does to a league that validates all that the bot would: it must rank, tick, play on and export.
func exercise(t testing.TB, file File) {
	l := league.FromData(file.Data)
	for _, table := range l.Tables() {
		l.Title(table)
		l.Describe(table.Result())
		for _, r := range table.Reports {
			l.Describe(r.Result)
		}
	}
	l.StandingsAfter(l.PreviousRound())
	l.Upcoming(3)
	written(t, WriteStandingsText, l)
	mustRead(t, written(t, WriteLeague, l), Options{})
	written(t, WriteResults, l)
	s, err := adopt(t, file, opening)
	if err != nil && strings.Contains(err.Error(), "has a time in the year") {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	for range 12 {
		s.now = s.now.Add(48 * time.Hour)
		s.step()
	}
	if _, err := Export(s.League, MaxSize); err != nil {
		t.Fatal(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	for i, kind := range kinds {
		s := newSeason(f, kind, uint64(i))
		for range 40 {
			s.step()
		}
		f.Add([]byte(written(f, WriteResults, s.League)))
		f.Add([]byte(written(f, WriteLeague, s.League)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := Read(bytes.NewReader(text), Options{})
		if err == nil {
			exercise(t, file)
		} else if _, refused := errors.AsType[phrase.Refusal](err); !refused {
			t.Fatalf("%v is not a refusal", err)
		}
	})
}

// fields lists every value in a league that a file can set.
func fields(v reflect.Value) (found []reflect.Value) {
	switch v.Interface().(type) {
	case settings.Settings:
		return nil
	case time.Time:
		return []reflect.Value{v}
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Tag.Get("json") != "-" {
				found = append(found, fields(v.Field(i))...)
			}
		}
		return found
	case reflect.Slice:
		for i := range v.Len() {
			found = append(found, fields(v.Index(i))...)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			found = fields(v.Elem())
		}
	default:
	}
	return append(found, v)
}

func (s *season) tamper(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.Int:
		v.SetInt(pick(s, 0, 1, -1, v.Int()+1, v.Int()-1, 1<<40))
	case reflect.Uint8:
		v.SetUint(s.Uint64N(6))
	case reflect.String:
		v.SetString(pick(s, "", "report", "deadline", "plan", "ending", "overdue", "paused", "dropped", "waiting", "active", "bye", "double", "pods", "daily 09:00"))
	case reflect.Struct:
		v.Set(reflect.ValueOf(pick(s, time.Time{}, opening, opening.AddDate(-120, 0, 0), opening.AddDate(6900, 0, 0), opening.AddDate(7972, 11, 27))))
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Int && s.IntN(2) == 0 {
			v.Set(reflect.Append(v, reflect.ValueOf(s.IntN(9)).Convert(v.Type().Elem())))
		} else {
			v.SetLen(max(0, v.Len()-1))
		}
	default:
		v.SetZero()
	}
}

// FuzzValidate edits a few fields of a real league, which reaches further than editing its bytes.
func FuzzValidate(f *testing.F) {
	for seed := range uint64(2 * len(kinds)) {
		f.Add(seed, uint8(seed*13))
	}
	f.Fuzz(func(t *testing.T, seed uint64, steps uint8) {
		s := newSeason(t, kinds[seed%uint64(len(kinds))], seed)
		for range steps {
			s.step()
		}
		text := written(t, WriteLeague, s.League)
		for range 20 {
			file := mustRead(t, text, Options{})
			byType := map[reflect.Type][]reflect.Value{} // so that rare kinds of field get their turn
			var types []reflect.Type
			for _, field := range fields(reflect.ValueOf(&file.Data).Elem()) {
				if byType[field.Type()] = append(byType[field.Type()], field); !slices.Contains(types, field.Type()) {
					types = append(types, field.Type())
				}
			}
			types = append(types, slices.Repeat([]reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[time.Time](), reflect.TypeFor[bool]()}, 4)...)
			for range 1 + s.IntN(2) {
				if candidates := byType[pick(s, types...)]; len(candidates) > 0 {
					s.tamper(pick(s, candidates...))
				}
			}
			if file.Data.Validate() == nil {
				exercise(t, file)
			}
		}
	})
}
