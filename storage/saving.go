package storage

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"podium/league"
)

// revision is how far a league has got. Every save raises its version.
type revision struct{ version, logged int64 }

// saving is the net effect of some stacked edits of one league. It is encoded here, before the
// write lock is taken. Its rows lack the league's ID, which a new league does not have yet.
type saving struct {
	id       int64
	was, now league.Header
	header   string // now, encoded
	from, to revision
	made     int64 // when the last edit was

	replace                                     bool
	removedPhases, removedRounds, removedTables []int

	phases, entrants, rounds map[int]row
	tables                   map[int]tableRow
	reports                  map[int]reportRow
	log, posts, requests     []row
}

type tableRow struct {
	row   row
	seats []row
}

type reportRow struct {
	row   row
	table int
}

// newSaving starts from a league as it is stored. A new league has the zero revision.
func newSaving(header league.Header, from revision) *saving {
	return &saving{
		id: header.ID, was: header, now: header, from: from, to: revision{from.version + 1, from.logged},
		phases: map[int]row{}, entrants: map[int]row{}, rounds: map[int]row{}, tables: map[int]tableRow{}, reports: map[int]reportRow{},
	}
}

// changedBy reports whether an edit did anything.
func (s *saving) changedBy(c league.Changes) bool {
	rows := len(c.Phases) + len(c.Entrants) + len(c.Rounds) + len(c.Tables) + len(c.Reports) + len(c.Log) + len(c.Posts)
	return c.Header != s.now || c.Replace || rows+len(c.RemovedPhases)+len(c.RemovedRounds)+len(c.RemovedTables) > 0
}

// add takes in the edit that has just been applied to l. After an error, s must not be saved.
func (s *saving) add(w Write, l *league.League, c league.Changes) (err error) {
	encode := func(value any) string {
		data, failure := json.Marshal(value)
		err = cmp.Or(err, failure)
		return string(data)
	}
	s.addRemovals(c)
	s.now, s.header, s.made = c.Header, encode(&c.Header), toMicros(w.Now)
	for _, p := range c.Phases {
		s.phases[p.ID] = row{p.ID, encode(&p)}
	}
	for _, p := range c.Entrants {
		played := l.Over() && (p.FinalRank > 0 || len(l.TablesOf(&p)) > 0)
		s.entrants[p.ID] = row{p.ID, p.Account, played, p.FinalRank, p.Badge, encode(&p)}
	}
	for _, r := range c.Rounds {
		s.rounds[r.Number] = row{r.Number, encode(&r)}
	}
	for _, t := range c.Tables {
		seating, seats := strconv.Itoa(t.Round)+":", make([]row, len(t.Seats))
		for i, seat := range t.Seats {
			seating += " " + strconv.Itoa(seat.Entrant)
			seats[i] = row{t.ID, seat.Entrant, t.Round}
		}
		s.tables[t.ID] = tableRow{row{t.ID, seating, t.Thread, encode(&t)}, seats}
	}
	for _, r := range c.Reports {
		s.reports[r.ID] = reportRow{row{r.ID, r.Table, encode(&r)}, r.Table}
	}
	for _, entry := range c.Log {
		s.to.logged++
		s.log = append(s.log, row{s.to.logged, encode(logRow(entry))})
	}
	for _, p := range c.Posts {
		s.posts = append(s.posts, row{s.made, encode(&p)})
	}
	if w.Request != "" {
		s.requests = append(s.requests, row{w.Request, s.made})
	}
	return err
}

func (s *saving) addRemovals(c league.Changes) {
	if c.Replace {
		s.replace = true
		clear(s.phases)
		clear(s.entrants)
		clear(s.rounds)
		clear(s.tables)
		clear(s.reports)
	}
	s.removedPhases = forget(s.phases, s.removedPhases, c.RemovedPhases)
	s.removedRounds = forget(s.rounds, s.removedRounds, c.RemovedRounds)
	s.removedTables = forget(s.tables, s.removedTables, c.RemovedTables)
	if len(c.RemovedTables) > 0 {
		maps.DeleteFunc(s.reports, func(_ int, r reportRow) bool { return slices.Contains(c.RemovedTables, r.table) })
	}
}

// forget drops some rows that were to be written, and adds them to those to be removed.
func forget[Row any](rows map[int]Row, removed, ids []int) []int {
	for _, id := range ids {
		delete(rows, id)
	}
	return append(removed, ids...)
}

// inOrder lists rows by ID, which is the order that the database keeps them in.
func inOrder[Row any](rows map[int]Row) []Row {
	sorted := make([]Row, 0, len(rows))
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		sorted = append(sorted, rows[id])
	}
	return sorted
}

// oldTables lists in order the changed tables that the database already has. New ones have higher IDs.
func (s *saving) oldTables() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.tables)), func(id int) bool { return s.replace || id > s.was.LastTable })
}

// own appends rows to a list, each with the league's ID in front.
func (s *saving) own(list []row, rows ...row) []row {
	for _, r := range rows {
		list = append(list, slices.Concat(row{s.id}, r))
	}
	return list
}
