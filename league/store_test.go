package league_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"podium/league"
	"podium/league/progress"
)

// A store knows a league only from its Changes, as a database does.
type store struct{ league.Data }

// storeOf is a store that has a league already.
func storeOf(l *league.League) *store { return &store{Data: deepCopy(l.Data())} }

func (s *season) save(changes league.Changes) {
	s.t.Helper()
	if s.saved == nil {
		return
	}
	c, d := deepCopy(changes), &s.saved.Data
	s.want(*c.Header.Was, d.Header)
	d.Header = *c.Header.Is
	replay(s, &d.Phases, c.Phases, func(p *league.Phase) int { return p.ID })
	replay(s, &d.Entrants, c.Entrants, func(p *league.Entrant) int { return p.ID })
	replay(s, &d.Rounds, c.Rounds, func(r *league.Round) int { return r.Number })
	replay(s, &d.Tables, c.Tables, func(t *league.Table) int { return t.ID })
}

func replay[Row any](s *season, rows *[]*Row, changes []league.Change[Row], key func(*Row) int) {
	s.t.Helper()
	find := func(row *Row) (int, bool) {
		return slices.BinarySearchFunc(*rows, row, func(a, b *Row) int { return key(a) - key(b) })
	}
	for _, change := range changes {
		if change.Was != nil {
			at, found := find(change.Was)
			s.want(found, true)
			s.want(change.Was, (*rows)[at])
			*rows = slices.Delete(*rows, at, at+1)
		}
		if change.Is != nil {
			at, found := find(change.Is)
			s.want(found, false)
			*rows = slices.Insert(*rows, at, change.Is)
		}
	}
}

// checkSaved holds the league and its indexes to what has been saved.
func (s *season) checkSaved(after string) {
	s.t.Helper()
	if s.saved == nil {
		return
	}
	if part := differs(s.Data(), s.saved.Data); part != "" {
		s.t.Fatalf("after %s, the league's %s are not as saved", after, part)
	}
	fresh := league.FromData(s.saved.Data)
	same := func(a, b []*league.Table) bool {
		return slices.EqualFunc(a, b, func(a, b *league.Table) bool { return a == s.Table(b.ID) })
	}
	sound := same(s.Undecided(), fresh.Undecided()) && same(s.PlayoffTables(), fresh.PlayoffTables())
	for round := range 2 * league.MaxRounds {
		sound = sound && same(s.TablesIn(round), fresh.TablesIn(round))
	}
	for _, p := range s.Entrants() {
		sound = sound && same(s.TablesOf(p), fresh.TablesOf(p)) && (p.Account == "" || s.ByAccount(p.Account) == p)
	}
	for i := range mostNames {
		sound = sound && (s.player(nameOf(i)) == nil) == (fresh.ByAccount(member(nameOf(i)).Account) == nil)
	}
	if !sound {
		s.t.Fatalf("after %s, the indexes are not those of the saved league", after)
	}
}

func (s *season) checkCommitted() {
	s.t.Helper()
	if s.saved == nil {
		return
	}
	s.checkSaved("a commit")
	if err := s.validate(); err != nil {
		s.t.Fatalf("the league would not import: %v", err)
	}
	s.checkIdle("proceeding again", s.now, func(e *league.Edit) error { e.Data(); return nil })
	early := s.Due.Add(-time.Second)
	if s.Due.IsZero() {
		early = s.now.Add(100 * week)
	}
	if !early.Before(s.now) {
		s.checkIdle("a tick before the league is due", early, s.ticking)
	}
}

// checkIdle fails if an edit has anything to do.
func (s *season) checkIdle(what string, at time.Time, op operation) {
	s.t.Helper()
	e, _ := progress.Draft(s.League, member(bot), at, op)
	changes := e.Changes()
	if changes.Header.Is.Due = s.Due; !changes.Empty() {
		s.t.Fatalf("%s did something: %s", what, asJSON(changes))
	}
}

func (s *season) validate() error { return new(s.Data()).Validate() }

// deepCopy goes by reflection, so that it owes nothing to the league's own copying.
func deepCopy[T any](value T) T {
	unshare(reflect.ValueOf(&value).Elem())
	return value
}

func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet() || v.Type() == reflect.TypeFor[time.Time]():
	case kind == reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	case kind == reflect.Pointer && !v.IsNil():
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		v.Set(own)
		unshare(own.Elem())
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	}
}

// differs names the first part in which two leagues differ.
func differs(a, b league.Data) string {
	switch {
	case a.Header != b.Header:
		return "header's fields"
	case !sameRows(a.Phases, b.Phases):
		return "phases"
	case !slices.EqualFunc(a.Entrants, b.Entrants, func(a, b *league.Entrant) bool { return reflect.DeepEqual(a, b) }):
		return "entrants"
	case !sameRows(a.Rounds, b.Rounds):
		return "rounds"
	case !sameRows(a.Tables, b.Tables):
		return "tables"
	}
	return ""
}

func sameRows[Row any](a, b []*Row) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }

func asJSON[T any](value T) []byte {
	text, _ := json.Marshal(value)
	return text
}
