package league_test

import (
	"reflect"
	"slices"

	"podium/league"
)

// A store knows a league only from its Changes, as a database does.
type store struct {
	shared league.Data // holds the very slices that the changes came with
	copied league.Data
}

// follow takes the outcome of an edit, and says what is wrong if the league is not as saved.
func (s *store) follow(l *league.League, changes league.Changes, refusal error) (fault string) {
	if part := differs(s.shared, s.copied); part != "" {
		return "an edit wrote into the " + part + " of earlier changes"
	}
	if refusal == nil {
		s.shared = replay(s.shared, changes)
		s.copied = deepCopy(s.shared)
	}
	if part := differs(l.Data, s.copied); part != "" {
		return "the league's " + part + " changed without being saved"
	}
	return ""
}

func replay(d league.Data, c league.Changes) league.Data {
	if c.Replace {
		d = league.Data{}
	}
	d.Header = c.Header
	d.Reports = slices.DeleteFunc(d.Reports, func(r *league.Report) bool { return slices.Contains(c.RemovedTables, r.Table) })
	d.Phases = save(d.Phases, c.RemovedPhases, c.Phases, func(p *league.Phase) int { return p.ID })
	d.Entrants = save(d.Entrants, nil, c.Entrants, func(p *league.Entrant) int { return p.ID })
	d.Rounds = save(d.Rounds, c.RemovedRounds, c.Rounds, func(r *league.Round) int { return r.Number })
	d.Tables = save(d.Tables, c.RemovedTables, c.Tables, func(t *league.Table) int { return t.ID })
	d.Reports = save(d.Reports, nil, c.Reports, func(r *league.Report) int { return r.ID })
	return d
}

func save[Row any](rows []*Row, removed []int, changed []Row, id func(*Row) int) []*Row {
	rows = slices.DeleteFunc(rows, func(row *Row) bool { return slices.Contains(removed, id(row)) })
	for _, row := range changed {
		at, found := slices.BinarySearchFunc(rows, &row, func(a, b *Row) int { return id(a) - id(b) })
		if found {
			rows[at] = &row
		} else {
			rows = slices.Insert(rows, at, &row)
		}
	}
	return rows
}

func deepCopy(d league.Data) league.Data {
	d.Phases = copyRows(d.Phases, func(p *league.Phase) {
		p.Settings.Tiebreakers, p.Settings.Reminders = slices.Clone(p.Settings.Tiebreakers), slices.Clone(p.Settings.Reminders)
		if p.Playoff != nil {
			p.Playoff = &league.Playoff{Style: p.Playoff.Style, Seeds: slices.Clone(p.Playoff.Seeds)}
		}
	})
	d.Entrants = copyRows(d.Entrants, func(*league.Entrant) {})
	d.Rounds = copyRows(d.Rounds, func(*league.Round) {})
	d.Tables = copyRows(d.Tables, func(t *league.Table) {
		t.Seats, t.Disputers, t.NoShows = slices.Clone(t.Seats), slices.Clone(t.Disputers), slices.Clone(t.NoShows)
		t.Proposal.Accepted = slices.Clone(t.Proposal.Accepted)
	})
	d.Reports = copyRows(d.Reports, func(r *league.Report) { r.Confirmed = slices.Clone(r.Confirmed) })
	return d
}

func copyRows[Row any](rows []*Row, detach func(*Row)) (copies []*Row) {
	for _, row := range rows {
		fresh := *row
		detach(&fresh)
		copies = append(copies, &fresh)
	}
	return copies
}

// differs names the first part in which two leagues differ.
func differs(a, b league.Data) string {
	switch {
	case a.Header != b.Header:
		return "header"
	case !sameRows(a.Phases, b.Phases):
		return "phases"
	case !slices.EqualFunc(a.Entrants, b.Entrants, func(a, b *league.Entrant) bool { return *a == *b }):
		return "entrants"
	case !sameRows(a.Rounds, b.Rounds):
		return "rounds"
	case !sameRows(a.Tables, b.Tables):
		return "tables"
	case !sameRows(a.Reports, b.Reports):
		return "reports"
	}
	return ""
}

func sameRows[Row any](a, b []*Row) bool { return len(a)+len(b) == 0 || reflect.DeepEqual(a, b) }
